package scaffold

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/phaseline/phaseline/internal/generator/marker"
)

// goTypes is a spec in Go.
type goTypes struct {
	Structs []goStruct
	// Copies are the statements that make a shallow copy of the spec a deep one.
	Copies  []string
	Imports map[string]bool
}

type goStruct struct {
	Name, Doc string
	Fields    []goField
}

type goField struct{ Name, Type, Tag, Doc string }

// goForms gives the Go type of a field, the statement that copies it, and what those import. Scalars are pointers,
// and lists and maps are left out only when nil, so that 0, false, "" and empty are values like any other.
var goForms = map[marker.Type]struct{ goType, copying, imports string }{
	marker.String:      {goType: "*string", copying: copyPointer},
	marker.Int:         {goType: "*int64", copying: copyPointer},
	marker.Bool:        {goType: "*bool", copying: copyPointer},
	marker.Float:       {goType: "*float64", copying: copyPointer},
	marker.StringArray: {"[]string", "out.%[1]s = slices.Clone(in.%[1]s)", "slices"},
	marker.StringMap:   {"map[string]string", "out.%[1]s = maps.Clone(in.%[1]s)", "maps"},
	marker.Auto:        {"*apiextensionsv1.JSON", "out.%[1]s = in.%[1]s.DeepCopy()", "apiextensionsv1"},
	marker.Any:         {"*apiextensionsv1.JSON", "out.%[1]s = in.%[1]s.DeepCopy()", "apiextensionsv1"},
}

const copyPointer = "if in.%[1]s != nil {\nout.%[1]s = new(*in.%[1]s)\n}"

func newGoTypes(w *workload) *goTypes {
	g := &goTypes{Imports: map[string]bool{}}
	if w.helm != nil {
		// A chart takes keys that it does not declare, which a struct would lose.
		g.Copies = []string{"out.Spec = runtime.DeepCopyJSON(in.Spec)"}
		return g
	}
	g.addStruct(w.spec, w.Kind, "", "spec")
	if w.collection == nil {
		return g
	}
	reference := w.Kind + "CollectionRef"
	field := goField{exported(collectionKey), "*" + reference, collectionKey + ",omitempty", collectionDoc}
	g.Structs[0].Fields = slices.Insert(g.Structs[0].Fields, 0, field)
	g.Copies = append(g.Copies, fmt.Sprintf(copyPointer, "Spec."+field.Name))
	g.Structs = append(g.Structs, goStruct{reference, "names a " + w.collection.Kind + ".", []goField{
		{"Name", "string", "name", collectionNameDoc},
		{"Namespace", "string", "namespace,omitempty", collectionNamespaceDoc},
	}})
	return g
}

// addStruct adds the type of a group and those of the groups in it, and returns its name.
func (g *goTypes) addStruct(group *member, outerType, outerSelector, path string) string {
	name := outerType + exported(group.name)
	selector := outerSelector + exported(group.name) + "."
	// Both a.bC and aB.c would give ABC.
	for n := 2; slices.ContainsFunc(g.Structs, func(s goStruct) bool { return s.Name == name }); n++ {
		name = outerType + exported(group.name) + strconv.Itoa(n)
	}
	at := len(g.Structs)
	g.Structs = append(g.Structs, goStruct{Name: name, Doc: "holds the fields of " + path + "."})

	for _, m := range group.members {
		field := goField{Name: exported(m.name), Tag: m.name + ",omitzero"}
		if m.field == nil {
			field.Type = g.addStruct(m, name, selector, path+"."+m.name)
		} else {
			form := goForms[m.field.Type]
			field.Type = form.goType
			field.Doc = describe(m.field)
			g.Copies = append(g.Copies, fmt.Sprintf(form.copying, selector+field.Name))
			g.Imports[form.imports] = true
		}
		g.Structs[at].Fields = append(g.Structs[at].Fields, field)
	}
	return name
}

const commentWidth = 110

// comment makes Go comment lines of any text.
func comment(text string) string {
	var lines []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(text, "\ufeff", ""), "\n") {
		line := "//"
		for word := range strings.FieldsSeq(paragraph) {
			// At the start of a line, +word would be a marker to controller-gen or to go build.
			switch isMarker := strings.HasPrefix(word, "+"); {
			case isMarker && line == "//":
				word = `\` + word
			case !isMarker && line != "//" && len(line)+len(word) >= commentWidth:
				lines = append(lines, line)
				line = "//"
			}
			line += " " + word
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

var typeDeclaration = regexp.MustCompile(`(?m)^type (\w+)`)

// checkGoNames refuses kinds of one package whose Go types would have the same name, as Web and WebSpec would.
func (r *run) checkGoNames(wanted map[string][]byte) {
	type declaration struct{ dir, name string }
	owners := map[declaration]string{}
	for _, kind := range r.installed {
		source, _ := os.ReadFile(r.Path(kind.typesFile())) // A file that is missing declares nothing.
		for _, found := range typeDeclaration.FindAllSubmatch(source, -1) {
			owners[declaration{kind.APIDir(), string(found[1])}] = kind.Kind
		}
	}
	for _, w := range r.workloads {
		for _, found := range typeDeclaration.FindAllSubmatch(wanted[w.typesFile()], -1) {
			declared := declaration{w.APIDir(), string(found[1])}
			if other, taken := owners[declared]; taken {
				r.problems.Errorf(w.kind.at, "%s and %s would both have the Go type %s; choose another kind",
					w.Kind, other, declared.name)
			}
			owners[declared] = w.Kind
		}
	}
}
