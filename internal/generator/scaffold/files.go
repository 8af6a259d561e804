package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/generator/controllergen"
	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/generator/project"
)

// files says what the project should have, by path.
type files struct {
	// content is nil for a file that should not exist.
	content map[string][]byte
	// released are files of the author's that may be deleted all the same.
	released map[string]bool
	err      error
}

func newFiles() *files { return &files{content: map[string][]byte{}, released: map[string]bool{}} }

// yours returns a function that takes the first content of a file which is its author's to edit.
func (f *files) yours(name string) func([]byte, error) {
	return func(content []byte, err error) {
		f.content[name] = content
		f.err = errors.Join(f.err, err)
	}
}

// stamped returns a function that takes a generated file's content.
func (f *files) stamped(name string) func([]byte, error) {
	return func(content []byte, err error) {
		switch path.Ext(name) {
		case ".go", ".mod":
			f.content[name] = embedded.Stamp("//", append([]byte("\n"), content...))
		default:
			f.content[name] = embedded.Stamp("#", content)
		}
		f.err = errors.Join(f.err, err)
	}
}

func (r *run) files(retired []*installed) *files {
	f := newFiles()
	for _, old := range retired {
		r.clearFiles(f, old.identity)
		if r.successor(old) == nil && r.exists(old.hooksFile()) {
			f.stamped(old.goModFile())(execute("go.mod", old.identity))
		}
	}
	var added []identity
	for _, w := range r.workloads {
		added = append(added, w.identity)
		r.clearFiles(f, w.identity)
		r.addKind(f, w)
	}
	r.addShared(f, added...)
	if f.err == nil {
		r.checkGoNames(f.content)
	}
	return f
}

func (r *run) exists(name string) bool {
	_, err := os.Lstat(r.Path(name))
	return err == nil
}

// clearFiles marks a kind's generated files for deletion. Those that are still wanted are added again.
func (r *run) clearFiles(f *files, id identity) {
	copies, err := fs.Glob(os.DirFS(r.Root), id.manifestDir()+"/[^._]*")
	for _, name := range append(copies, id.typesFile(), id.kindFile(), id.testFile(), id.goModFile(),
		id.crdFile(), id.roleFile(), id.sampleFile(), id.componentFile(), id.bundleFile()) {
		f.content[name] = nil
	}
	f.err = errors.Join(f.err, err)
}

type kindData struct {
	identity
	project.Project
	// Arguments are those that new kind was run with.
	Doc, Arguments string
	Types          *goTypes
	HasManifests   bool
	HasChart       bool
	Collection     *identity
	Dependencies   []identity
	ClusterScoped  []schema.GroupKind
	Children       map[string]int
	Status         map[string]string
}

func (r *run) addKind(f *files, w *workload) {
	data := kindData{
		identity: w.identity, Project: r.Project, Doc: w.doc(), Arguments: r.arguments(),
		Types: newGoTypes(w), HasManifests: len(w.manifests) > 0, HasChart: w.helm != nil, Dependencies: w.needs,
		ClusterScoped: r.clusterScopedKinds(w), Children: r.trySample(w), Status: map[string]string{},
	}
	for _, f := range w.status {
		data.Status[f.name.text] = f.source
	}
	if w.collection != nil {
		data.Collection = &w.collection.identity
	}
	f.stamped(w.typesFile())(execute("types.go", data))
	f.stamped(w.kindFile())(execute("kind.go", data))
	f.stamped(w.testFile())(execute("kind_test.go", data))
	f.stamped(w.crdFile())(controllergen.Print(w.crd))
	f.stamped(w.roleFile())(r.roles(w.identity, w.rules, w.crd))
	f.stamped(w.sampleFile())(w.sample(), nil)
	for i, file := range w.manifests {
		f.stamped(path.Join(w.manifestDir(), copyName(file.Name, i+1, len(w.manifests))))([]byte(file.Text), nil)
	}
	if w.helm != nil {
		f.stamped(w.bundleFile())(yaml.Marshal(w.helm.bundle))
	}
	if !r.exists(w.hooksFile()) {
		f.yours(w.hooksFile())(execute("hooks.go", data))
	}
}

// arguments is empty for a config outside the project, whose path would mean nothing to others.
func (r *run) arguments() string {
	switch source := r.source(); {
	case source == "":
		return ""
	case r.Lenient:
		return "--lenient --workload-config " + shellWord(source)
	default:
		return "--workload-config " + shellWord(source)
	}
}

var unsafeInName = regexp.MustCompile(`[^\w./-]+`)

func shellWord(text string) string {
	if unsafeInName.MatchString(text) {
		return strconv.Quote(text)
	}
	return text
}

// copyName numbers the copy of a manifest, so that the order of names is that of the config.
func copyName(original string, n, of int) string {
	stem := strings.TrimSuffix(filepath.Base(original), filepath.Ext(original))
	if stem == builtName {
		stem = "kustomization"
	}
	stem = unsafeInName.ReplaceAllString(strings.Trim(stem, "."), "-")
	return fmt.Sprintf("%0*d-%.100s.yaml", len(strconv.Itoa(of)), n, stem)
}
