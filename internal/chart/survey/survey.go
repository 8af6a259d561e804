// Package survey finds out what a chart can render, for the role of its kind.
//
// No set of values reaches every branch, so it reads the templates' text. That misses what is computed, so it also
// renders them: with the defaults, and with every switch on.
package survey

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/template/catalog"
)

// Findings are what a chart can do.
type Findings struct {
	// Kinds are all that it can render, and Reads those that it looks up.
	Kinds, Reads sets.Set[schema.GroupVersionKind]
	// Rules are those of its roles. Bound are the roles that it binds and does not have.
	Rules []rbacv1.PolicyRule
	Bound sets.Set[rbacv1.RoleRef]
	// IDs has the kind of each id, or the zero value where that depends on the values.
	IDs map[string]schema.GroupVersionKind
	// Usual is what the defaults give, and CRDs are those in its folders crds and in that.
	Usual, CRDs []chart.Manifest
	HasHooks    bool
}

// trialName is that of the release and of its namespace. What has it in its name differs for each workload.
const trialName = "zqtrial"

// Of surveys a chart with the platform team's own values.
func Of(c *chart.Chart, own map[string]any) (*Findings, error) {
	f := &Findings{
		Kinds: sets.New[schema.GroupVersionKind](), Reads: sets.New[schema.GroupVersionKind](),
		Bound: sets.New[rbacv1.RoleRef](), IDs: map[string]schema.GroupVersionKind{},
	}
	root, defaults, err := c.Whole(own)
	if err != nil {
		return nil, err
	}
	var files []string
	definitions := definitionsIn(root)
	for part := range chart.Parts(root) {
		for _, file := range part.Templates {
			name := path.Join(part.ChartFullPath(), file.Name)
			if source := string(file.Data); !chart.IsTestFile(source) && path.Base(name) != "NOTES.txt" {
				f.scan(name, withHeaders(source, valuesOf(part, defaults), definitions))
				files = append(files, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.CRDs)) {
		f.note(c.CRDs[name], true)
	}

	f.Usual = f.try(c, own, files)
	f.note(f.Usual, true)
	allOn, _ := switchedOn(defaults).(map[string]any)
	f.note(f.try(c, allOn, files), false)
	return f, nil
}

// maxFailures is how many files a trial leaves out before it gives up. Some need more than a switch.
const maxFailures = 10

// try returns what the files give that can be rendered.
func (f *Findings) try(c *chart.Chart, values map[string]any, files []string) []chart.Manifest {
	var apis []string
	for kind := range f.Kinds {
		apis = append(apis, kind.GroupVersion().String(), kind.GroupVersion().String()+"/"+kind.Kind)
	}
	in := chart.Input{
		Release: client.ObjectKey{Namespace: trialName, Name: trialName}, Values: values, IsTrial: true,
		Only: map[string]bool{},
		Lookup: func(l chart.Lookup) (map[string]any, error) {
			f.Reads.Insert(l.Kind)
			return map[string]any{}, nil
		},
	}
	in.Capabilities, _ = chart.CapabilitiesOf(&catalog.Server{APIs: apis}) // Its version is our own.
	for _, name := range files {
		in.Only[name] = true
	}
	for range maxFailures {
		out, err := c.Render(context.Background(), in)
		if err == nil {
			return slices.DeleteFunc(out.Manifests, func(m chart.Manifest) bool {
				events := object.Field[string](m.Object, "metadata", "annotations", chart.HookAnnotation)
				return strings.HasPrefix(events, "test")
			})
		}
		maps.DeleteFunc(in.Only, func(name string, _ bool) bool { return strings.Contains(err.Error(), name) })
	}
	return nil
}

func switchedOn(value any) any {
	switch value := value.(type) {
	case bool:
		return true
	case map[string]any:
		fields := map[string]any{}
		for key, field := range value {
			fields[key] = switchedOn(field)
		}
		return fields
	}
	return value
}

// note takes what a trial has given. The usual one says which kind each id has.
func (f *Findings) note(manifests []chart.Manifest, isUsual bool) {
	ids := chart.IDs{}
	for _, m := range manifests {
		kind := m.GroupVersionKind()
		f.Kinds.Insert(kind)
		id := ids.Next(m.File)
		if own := child.ChoicesIn(m.Object)[child.IDAnnotation]; own != "" {
			id = own
		}
		if _, isKnown := f.IDs[id]; isUsual || !isKnown {
			f.IDs[id] = kind
		}
		if kind.GroupKind() == object.CRD {
			f.CRDs = append(f.CRDs, m)
		}
		f.noteRights(m)
	}
}

func (f *Findings) noteRights(m chart.Manifest) {
	if m.GroupVersionKind().Group != rbacv1.GroupName {
		return
	}
	isOfRelease := func(name string) bool { return strings.Contains(name, trialName) }
	var role rbacv1.ClusterRole
	if object.Into(m.Unstructured, &role) == nil {
		for _, rule := range role.Rules {
			if slices.ContainsFunc(rule.ResourceNames, isOfRelease) {
				rule.ResourceNames = nil
			}
			f.Rules = append(f.Rules, rule)
		}
	}
	var binding rbacv1.RoleBinding
	isBinding := object.Into(m.Unstructured, &binding) == nil && binding.RoleRef.Name != ""
	if isBinding && !isOfRelease(binding.RoleRef.Name) {
		f.Bound.Insert(rbacv1.RoleRef{Kind: binding.RoleRef.Kind, Name: binding.RoleRef.Name})
	}
}
