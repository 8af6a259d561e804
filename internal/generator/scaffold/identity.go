package scaffold

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/generator/embedded"
)

const componentsDir = "config/components"

// identity decides the paths of a kind's files. The exported methods are for the templates.
type identity struct {
	schema.GroupVersionKind
	Plural string
}

func (id identity) crdName() string { return id.Plural + "." + id.Group }

func (id identity) Singular() string   { return strings.ToLower(id.Kind) }
func (id identity) Package() string    { return packageName(id.Singular()) }
func (id identity) APIPackage() string { return packageName(id.Version) }
func (id identity) APIDir() string     { return path.Join("apis", id.Group, id.APIPackage()) }
func (id identity) Dir() string        { return path.Join("controllers", id.Group, id.Package()) }

// ControllerName is part of the marks on children.
func (id identity) ControllerName() string { return embedded.ControllerName(id.GroupKind()) }

func (id identity) typesFile() string   { return path.Join(id.APIDir(), id.Singular()+".go") }
func (id identity) kindFile() string    { return path.Join(id.Dir(), "kind.go") }
func (id identity) testFile() string    { return path.Join(id.Dir(), "kind_test.go") }
func (id identity) hooksFile() string   { return path.Join(id.Dir(), "hooks.go") }
func (id identity) bundleFile() string  { return path.Join(id.Dir(), "bundle.yaml") }
func (id identity) manifestDir() string { return path.Join(id.Dir(), embedded.ManifestDir) }

// goModFile excludes what its author wrote for a removed kind from the build.
func (id identity) goModFile() string { return path.Join(id.Dir(), "go.mod") }

func (id identity) componentFile() string {
	return path.Join(componentsDir, id.Group, "kustomization.yaml")
}

func (id identity) crdFile() string { return "config/" + embedded.CRDFile(id.Group, id.Plural) }

func (id identity) roleFile() string {
	return path.Join(componentsDir, id.Group, id.Singular()+"_role.yaml")
}

func (id identity) sampleFile() string {
	return "config/" + embedded.SampleFile(id.Group, id.Version, id.Singular())
}

// packageName avoids the names that mean something to Go, as a package or as a folder.
func packageName(word string) string {
	word = strings.ReplaceAll(word, "-", "")
	reserved := []string{"main", "init", "internal", "vendor", "testdata", "documentation"}
	if token.IsKeyword(word) || slices.Contains(reserved, word) {
		return word + "pkg"
	}
	return word
}

// exported makes a Go name of a part of a field's name: max-age becomes MaxAge.
func exported(segment string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(segment, func(r rune) bool { return r == '-' || r == '_' }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String()
}
