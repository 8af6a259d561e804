package scaffold

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/generator/children"
	"github.com/phaseline/phaseline/internal/generator/expression"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
	"github.com/phaseline/phaseline/internal/template/fit"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// formulaCheck checks the CEL of one workload, in its markers and its status.
type formulaCheck struct {
	*run
	w     *workload
	scope map[string]*fit.Schema
	// items has the schema of each under every forEach.
	items map[*marker.Formula]*fit.Schema
	// generated has the first call for each name.
	generated map[string]placed[int]
}

func (r *run) checkFormulas(w *workload) {
	c := &formulaCheck{run: r, w: w, items: map[*marker.Formula]*fit.Schema{}, generated: map[string]placed[int]{}}
	c.scope = map[string]*fit.Schema{
		expression.Self: children.SchemaOfVariable(w.fitSchema()), expression.Children: c.childrenSchema(),
	}
	if w.collection != nil {
		c.scope[expression.Collection] = children.SchemaOfVariable(w.collection.fitSchema())
	}
	for _, document := range w.documents() {
		for _, use := range document.Uses() {
			if use.Formula != nil {
				c.checkUse(document, use)
			}
		}
		c.checkNamesDiffer(document)
	}
	for _, f := range w.status {
		c.checkStatusField(f)
	}
}

// fitSchema returns nil for no workload.
func (w *workload) fitSchema() *fit.Schema {
	if w == nil {
		return nil
	}
	spec, _ := fit.FromCRD(w.specSchema()) // It is JSON data.
	spec.IsResource = false
	return spec
}

func (c *formulaCheck) childrenSchema() *fit.Schema {
	all := &fit.Schema{Type: "object", Properties: map[string]*fit.Schema{}}
	for id, kind := range c.w.helm.ids() {
		all.Properties[id] = cmp.Or(c.schemaOf(kind), &fit.Schema{})
	}
	for id, documents := range c.w.children.ByID {
		known := cmp.Or(c.schemaOf(documents[0].Kind), &fit.Schema{})
		if slices.ContainsFunc(documents, func(d *marker.Document) bool { return d.Kind != documents[0].Kind }) {
			known = &fit.Schema{}
		}
		if documents[0].ForEach() != nil {
			known = &fit.Schema{Type: "array", Items: known}
		}
		all.Properties[id] = known
	}
	return all
}

// check returns the type of an expression, and reports whether it is valid.
func (c *formulaCheck) check(
	e *expression.Expression, loop *marker.Formula, at diagnostic.Position, what string,
) (result *fit.Schema, valid bool) {
	valid = c.problems.Passes(func() {
		for _, id := range e.ChildIDs() {
			c.checkReadable(id, at, what)
		}
		for _, call := range e.Generates {
			c.checkLength(call, at)
		}
	})
	if !valid {
		return nil, false
	}
	scope := maps.Clone(c.scope)
	if loop != nil {
		scope[expression.Each] = c.items[loop]
	}
	result, err := e.Check(scope)
	if err != nil {
		c.problems.Errorf(at, "%s: %v", what, err)
	}
	return result, err == nil
}

func (c *formulaCheck) checkReadable(id string, at diagnostic.Position, what string) {
	documents := c.w.children.ByID[id]
	isAmbiguous := func(d *marker.Document) bool { return !d.IsConditional() || d.ForEach() != nil }
	switch {
	case documents == nil && c.w.helm.hasID(id):
	case documents == nil:
		c.problems.Errorf(at, "%s reads children.%s, but %v", what, id, c.w.unknownID(id))
	case len(documents) > 1 && slices.ContainsFunc(documents, isAmbiguous):
		c.problems.Errorf(at, "%s reads children.%s, which is the id of both %s and %s",
			what, id, documents[0].Position, documents[1].Position)
	case c.w.children.ChoicesOf(documents[0]).Run == phaseline.OnDelete:
		c.problems.Errorf(at, "%s reads children.%s, which exists only while the workload is deleted", what, id)
	}
}

func (w *workload) unknownID(id string) error {
	known := slices.AppendSeq(slices.Collect(maps.Keys(w.helm.ids())), maps.Keys(w.children.ByID))
	return child.UnknownID(id, slices.Sorted(slices.Values(known)))
}

func (c *formulaCheck) checkLength(call expression.Generated, at diagnostic.Position) {
	first, isKnown := c.generated[call.Name]
	if !isKnown {
		c.generated[call.Name] = placed[int]{call.Length, at}
	} else if call.Name != "" && first.value != call.Length {
		c.problems.Errorf(at, "the generated value %q has the length %d here, but %d at %s",
			call.Name, call.Length, first.value, first.at)
	}
}

func (c *formulaCheck) checkUse(document *marker.Document, use marker.Use) {
	f := use.Formula
	result, valid := c.check(f.Expression, use.Loop, f.Position, f.Name)
	if !valid {
		return
	}
	wanted := []string{"boolean"}
	switch f.Name {
	case marker.ForEach:
		wanted, c.items[f] = []string{"array", "object"}, itemOf(result)
	case marker.Value:
		wanted = typesFitting(schemaAt(c.schemaOf(document.Kind), use.Path))
	}
	if found := typeName(result); found != "" && wanted != nil && !slices.Contains(wanted, found) {
		c.problems.Errorf(f.Position, "%s: its result has the type %s, where %s is needed",
			f.Name, found, strings.Join(wanted, " or "))
	}

	switch isName := isIdentity(use.Path); {
	case isName && len(use.Path) == 1:
		c.problems.Errorf(f.Position, "a value marker cannot stand for all of metadata; put it on the fields in it")
	case (isName || f.Name != marker.Value) && c.w.children.IsSecret(f.Expression):
		c.problems.Errorf(f.Position, "%s: a secret value cannot decide which objects there are, or their names, "+
			"since the status shows those", f.Name)
	case isName && f.Uses(expression.Children):
		c.problems.Errorf(f.Position, "a child's name and namespace cannot depend on another child")
	}
}

func isIdentity(path []string) bool {
	return slices.Contains([]string{"metadata", "metadata.name", "metadata.namespace"}, strings.Join(path, "."))
}

// typeName returns "" for a schema that allows several types.
func typeName(s *fit.Schema) string {
	if s == nil || s.IntOrString || s.IsQuantity() {
		return ""
	}
	return s.Type
}

// typesFitting returns nil for a place that takes any type.
func typesFitting(place *fit.Schema) []string {
	switch {
	case place.IsText():
		return []string{"string", "integer", "number", "boolean"}
	case place.IsQuantity():
		return []string{"string", "integer", "number"}
	case place != nil && place.IntOrString:
		return []string{"string", "integer"}
	case typeName(place) == "number":
		return []string{"number", "integer"}
	case typeName(place) != "":
		return []string{place.Type}
	}
	return nil
}

func itemOf(s *fit.Schema) *fit.Schema {
	switch typeName(s) {
	case "array":
		return s.Items
	case "object":
		return &fit.Schema{Type: "object", Properties: map[string]*fit.Schema{
			"key": {Type: "string"}, "value": cmp.Or(s.Values, &fit.Schema{}),
		}}
	}
	return nil
}

func (c *formulaCheck) checkNamesDiffer(document *marker.Document) {
	usesEach := func(use marker.Use) bool {
		return isIdentity(use.Path) && use.Formula != nil && use.Formula.Uses(expression.Each)
	}
	if loop := document.ForEach(); loop != nil && !slices.ContainsFunc(document.Uses(), usesEach) {
		c.problems.Errorf(loop.Position, "every object of this forEach would have the same name; "+
			"give metadata.name a value marker that reads each")
	}
}

var statusName = regexp.MustCompile(`^[A-Za-z]\w*$`)

func (c *formulaCheck) checkStatusField(f *statusField) {
	what := "status." + f.name.text
	_, isTaken := modelCRD().Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["status"].Properties[f.name.text]
	switch {
	case !statusName.MatchString(f.name.text):
		c.problems.Errorf(f.name.at, "%s: the name must be a letter, and then letters, digits and _", what)
	case isTaken:
		c.problems.Errorf(f.name.at, "%s is written by the operator itself; choose another name", what)
	case c.w.children.IsSecret(f.Expression):
		c.problems.Errorf(f.name.at, "%s may hold a generated value or one of a Secret, which no status shows; "+
			"report the Secret's name, or read only the fields that hold no such value", what)
	default:
		f.result, _ = c.check(f.Expression, nil, f.name.at, what)
	}
}
