// Package conversion converts the objects of a generated kind between the versions of its API.
//
// Only the spec differs. A field is renamed, or else is in some versions only. An object keeps the values of the
// fields that its version lacks in an annotation, so that nothing is lost on the way there and back.
package conversion

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// RenamesAnnotation is on a CRD that has earlier versions, and has the Renames of each as JSON.
	RenamesAnnotation = "phaseline.io/earlier-versions"

	// DroppedAnnotation lists, between spaces, the versions that a CRD once had.
	DroppedAnnotation = "phaseline.io/dropped-versions"

	// Path is where the operator serves conversions.
	Path        = "/convert"
	servicePort = 443
)

type props = apiextensionsv1.JSONSchemaProps

// Renames has today's name for each field or group that had another. A name is a path under spec.
type Renames map[string]string

// Forward returns today's name of an earlier field. isOwn is false if that name has gone to another field.
func (r Renames) Forward(name string) (today string, isOwn bool) {
	today = r.apply(name)
	return today, r.inverse().apply(today) == name
}

// Back reverses Forward.
func (r Renames) Back(today string) (name string, isOwn bool) { return r.inverse().Forward(today) }

func (r Renames) apply(name string) string {
	for group := name; ; group = group[:strings.LastIndex(group, ".")] {
		if renamed, isRenamed := r[group]; isRenamed {
			return renamed + name[len(group):]
		}
		if !strings.Contains(group, ".") {
			return name
		}
	}
}

func (r Renames) inverse() Renames {
	inverse := make(Renames, len(r))
	for name, today := range r {
		inverse[today] = name
	}
	return inverse
}

// Declare has the API server convert a CRD's objects through the operator's Service.
func Declare(
	crd *apiextensionsv1.CustomResourceDefinition, renames map[string]Renames, service apiextensionsv1.ServiceReference,
) {
	encoded, _ := json.Marshal(renames) // It holds only strings.
	metav1.SetMetaDataAnnotation(&crd.ObjectMeta, RenamesAnnotation, string(encoded))
	service.Path, service.Port = new(Path), new(int32(servicePort))
	crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{
		Strategy: apiextensionsv1.WebhookConverter,
		Webhook: &apiextensionsv1.WebhookConversion{
			ConversionReviewVersions: []string{"v1"},
			ClientConfig:             &apiextensionsv1.WebhookClientConfig{Service: &service},
		},
	}
}

// RenamesIn returns what Declare has recorded, by version.
func RenamesIn(crd metav1.Object) (renames map[string]Renames) {
	if json.Unmarshal([]byte(crd.GetAnnotations()[RenamesAnnotation]), &renames) != nil {
		return nil
	}
	return renames
}

// WebhookOf returns where the API server has a CRD's objects converted, or nil unless Declare has said so.
func WebhookOf(crd *apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.WebhookClientConfig {
	if crd == nil || RenamesIn(crd) == nil || crd.Spec.Conversion == nil || crd.Spec.Conversion.Webhook == nil {
		return nil
	}
	return crd.Spec.Conversion.Webhook.ClientConfig
}

// Leaf is a field that is converted as a whole.
type Leaf struct {
	Schema props
	// IsRequired is set if no valid object lacks it.
	IsRequired bool
	// path is the name in steps. A key of a chart's values may have dots of its own.
	path []string
}

// Leaves returns those of a spec, by name.
func Leaves(spec props) map[string]Leaf { return leavesOf(spec, nil, true) }

func leavesOf(group props, prefix []string, isRequired bool) map[string]Leaf {
	leaves := map[string]Leaf{}
	for name, field := range group.Properties {
		isRequired := isRequired && slices.Contains(group.Required, name)
		if path := append(slices.Clip(prefix), name); isGroup(field) {
			maps.Copy(leaves, leavesOf(field, path, isRequired))
		} else {
			leaves[strings.Join(path, ".")] = Leaf{field, isRequired, path}
		}
	}
	return leaves
}

// GroupDoc describes a group: an object that the dots in the names of fields have made.
const GroupDoc = "A group of fields."

// isGroup goes by the description. A field whose value is an object has its own, and earlier releases gave groups none.
func isGroup(field props) bool {
	return len(field.Properties) > 0 && (field.Description == GroupDoc || field.Description == "")
}

// FieldAt returns the schema of a leaf or a group.
func FieldAt(spec props, name string) (field apiextensionsv1.JSONSchemaProps, exists bool) {
	field = spec
	for i, step := range strings.Split(name, ".") {
		if i > 0 && !isGroup(field) {
			return props{}, false
		}
		if field, exists = field.Properties[step]; !exists {
			return props{}, false
		}
	}
	return field, true
}
