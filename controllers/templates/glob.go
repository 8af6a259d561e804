package templates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"github.com/phaseline/phaseline/pkg/phaseline"
)

const fieldGlob = fieldRepository + ".glob"

func compileGlob(req *templateRequest, pattern string) (glob.Glob, error) {
	pattern = cmp.Or(pattern, "**")
	compiled, err := glob.Compile(pattern, '/')
	if err != nil {
		return nil, fmt.Errorf("%s: %w", fieldGlob, err)
	}
	startsWith := func(prefix string) bool { return strings.HasPrefix(pattern, prefix) }
	// Where "**" or a slash comes first, a path matches with its leading slash if it does without.
	if !slices.ContainsFunc([]string{"/", "{/", "**"}, startsWith) {
		edit := "remove the Template, which matched no file"
		if startsWith("*/") {
			edit = fmt.Sprintf("set %s to %q", fieldGlob, pattern[1:])
		}
		req.NoteChangedDefault(phaseline.RefTo(req.Object),
			"its glob now matches paths without their leading slash too", edit)
	}
	return compiled, nil
}

// matchFiles waits if there is none. That is far more often a mistake than a wish to prune all children.
func (t *compiledTemplate) matchFiles() error {
	repository := t.spec.Source.GitRepository
	t.files = t.archive.matching(repository.Glob, t.glob)
	if len(t.files) > 0 {
		return nil
	}
	return phaseline.Wait(phaseline.ReasonInputMissing,
		"%s: %q matches no file of GitRepository %s/%s, so nothing is pruned",
		fieldGlob, cmp.Or(repository.Glob, "**"), repository.Namespace, repository.Name)
}
