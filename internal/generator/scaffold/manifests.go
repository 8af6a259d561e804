package scaffold

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/phaseline/phaseline/internal/generator/children"
	"github.com/phaseline/phaseline/internal/generator/expression"
	"github.com/phaseline/phaseline/internal/generator/kustomization"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
)

func (r *run) readManifests() {
	for _, w := range r.workloads {
		options := marker.Options{Role: marker.Role(w.role.text), Lenient: r.Lenient}
		r.eachManifest(w.resources, options, func(name string, content []byte) {
			file := marker.Parse(name, content, options, r.problems)
			if !file.Unreadable && strings.TrimSpace(file.Text) == "" {
				r.problems.Warnf(diagnostic.Position{File: name, Line: 1}, "this manifest is empty")
			}
			w.manifests = append(w.manifests, file)
		})
		w.children = children.NewManifests(w.documents())
	}
}

// builtName is that of a kustomization's output, in its folder.
const builtName = "(kustomize build)"

// eachManifest is eachFile, except that an entry which names a kustomization gives what that builds.
func (r *run) eachManifest(entries []word, options marker.Options, handle func(name string, content []byte)) {
	seen := map[string]bool{}
	for _, entry := range entries {
		path := entry.text
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(entry.at.File), path)
		}
		dir, isKustomization := kustomization.DirOf(path)
		if !isKustomization {
			r.eachNewFile(entry, seen, handle)
			continue
		}
		builder := kustomization.Builder{Options: options, Dir: dir, ReadFile: r.read, Problems: r.problems}
		var built []byte
		if r.problems.Passes(func() {
			var err error
			if built, err = builder.Build(); err != nil {
				r.problems.Errorf(entry.at, "%s: %v", entry.text, err)
			}
		}) {
			handle(filepath.Join(dir, builtName), built)
		}
	}
}

func (w *workload) documents() (documents []*marker.Document) {
	for _, file := range w.manifests {
		documents = append(documents, file.Documents...)
	}
	return documents
}

// owner returns the workload whose object a marker of this one reads.
func (w *workload) owner(ofCollection bool) *workload {
	if ofCollection {
		return w.collection
	}
	return w
}

// declareFields gives each workload its fields, and checks all that refers to one.
func (r *run) declareFields() {
	marks := map[*workload][]*marker.Mark{}
	var files []*marker.File
	for _, w := range r.workloads {
		files = append(files, w.manifests...)
		for _, file := range w.manifests {
			for _, m := range file.Marks {
				owner := w.owner(m.OfCollection)
				marks[owner] = append(marks[owner], m)
				if m.Parent == marker.ParentNamespace && owner.clusterScoped {
					r.problems.Warnf(m.Position, "%s is always empty, since %s is cluster-scoped", m.Parent, owner.Kind)
				}
			}
		}
	}
	for _, w := range r.workloads {
		w.fields = marker.Declare(append(marks[w], r.declaredMarks(w, marks[w])...), r.problems)
	}
	for _, w := range r.workloads {
		r.resolveAuto(w)
	}
	r.findPurposes()
	for _, w := range r.workloads {
		w.spec = r.newSpec(w)
		r.placeFields(w)
		r.checkConditions(w, files)
	}
}

func (r *run) checkConditions(w *workload, all []*marker.File) {
	for _, file := range w.manifests {
		for _, c := range file.Conditions {
			fields := w.owner(c.OfCollection).fields
			// Another error may be why the field is missing.
			mayHide := func(f *marker.File) bool { return f.Unreadable || slices.Contains(f.Faulty, c.Field) }
			if fields.Named(c.Field) != nil || !slices.ContainsFunc(all, mayHide) {
				c.Check(fields, r.problems)
			}
		}
	}
}

// defaults renders what the generator has to know, such as rights. A field without one stays as it is written.
func (w *workload) defaults(ref marker.Ref, _ marker.Type) (any, error) {
	if f := w.owner(ref.OfCollection).fields.Named(ref.Field()); f != nil {
		return f.Default, nil
	}
	return nil, nil
}

// placeholders are values that are equal only where they come from the same field.
func placeholders(ref marker.Ref, _ marker.Type) (any, error) {
	if ref.OfCollection {
		return "<collection " + ref.Path + ">", nil
	}
	return "<" + ref.Path + ">", nil
}

func placeholderOf(e *expression.Expression, _ any) (any, error) {
	return "<" + strings.TrimPrefix(e.Text, "self.") + ">", nil
}
