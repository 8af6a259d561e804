package chart

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/kube/manifest"
)

// The annotations that Helm reads.
const (
	HookAnnotation           = "helm.sh/hook"
	HookWeightAnnotation     = "helm.sh/hook-weight"
	HookDeleteAnnotation     = "helm.sh/hook-delete-policy"
	ResourcePolicyAnnotation = "helm.sh/resource-policy"
)

// Manifest is an object with the full name of the file that it comes from.
type Manifest struct {
	File string
	*unstructured.Unstructured
}

const blank = " \t\r\n"

// separator is Helm's, which unlike YAML's may have the next document on its line. Charts trim their way there.
var separator = regexp.MustCompile(`(?m)^---[ \t]*`)

// ParseManifests reads rendered text as Helm does: by the rules of YAML 1.1, and with the last of two equal keys.
func ParseManifests(file, text string) (all []Manifest, _ error) {
	for _, document := range separator.Split(strings.TrimLeft(text, blank), -1) {
		var content any
		// Helm adds a line break, which shows in a block of text at the end of a file.
		encoded, err := yaml.YAMLToJSON([]byte(strings.TrimLeft(document, blank) + "\n"))
		if err == nil {
			err = utiljson.Unmarshal(encoded, &content)
		}
		if err != nil {
			return nil, fmt.Errorf("%s gives invalid YAML: %w", file, err)
		}
		items, isList := manifest.ItemsOf(content)
		if !isList {
			items = []any{content}
		}
		for _, item := range items {
			fields, isMap := item.(map[string]any)
			obj := &unstructured.Unstructured{Object: fields}
			switch {
			case item == nil || isMap && len(fields) == 0:
			case obj.GetAPIVersion() == "" || obj.GetKind() == "":
				return nil, fmt.Errorf("%s gives a document that has no apiVersion or no kind", file)
			default:
				all = append(all, Manifest{file, obj})
			}
		}
	}
	return all, nil
}

var (
	notInID      = regexp.MustCompile(`\W+`)
	folderInName = regexp.MustCompile(`(^|/)(charts|templates)/`)
)

// IDs names objects after their files.
type IDs map[string]int

// Next returns the id of a file's next object. templates/master/service.yaml gives master_service, master_service_2,
// and so on.
func (counts IDs) Next(file string) string {
	_, name, _ := strings.Cut(strings.TrimSuffix(file, path.Ext(file)), "/")
	// The second round is for two such folders in a row, which share their slash.
	name = folderInName.ReplaceAllString(folderInName.ReplaceAllString(name, "$1"), "$1")
	name = notInID.ReplaceAllString(name, "_")
	if counts[name]++; counts[name] > 1 {
		return fmt.Sprint(name, "_", counts[name])
	}
	return name
}

var (
	hookLine = regexp.MustCompile(`helm\.sh/hook["']?:(.*)`)
	testHook = regexp.MustCompile(`^[\s"']*test(-success|-failure)?[\s"']*$`)
	kindLine = regexp.MustCompile(`(?m)^kind:`)
)

// IsTestFile reports whether a template plainly holds nothing but test hooks.
func IsTestFile(source string) bool {
	hooks := hookLine.FindAllStringSubmatch(source, -1)
	isOther := func(found []string) bool { return !testHook.MatchString(found[1]) }
	objects := len(kindLine.FindAllString(source, -1))
	return len(hooks) >= max(objects, 1) && !slices.ContainsFunc(hooks, isOther)
}
