package child

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/phaseline/phaseline/internal/kube/object"
)

var serverSetMetadata = []string{
	"uid", "resourceVersion", "generation", "selfLink", "managedFields",
	"creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
}

func normalize(c Child, scheme *runtime.Scheme) (*unstructured.Unstructured, error) {
	body, err := object.ToUnstructured(c.Object, scheme)
	if err != nil || c.Fault != nil {
		return body, err
	}
	if body.GetName() == "" {
		return nil, fmt.Errorf("%s: metadata.name is required", body.GetKind())
	}

	if !c.KeepStatus {
		delete(body.Object, "status")
	}
	for _, field := range serverSetMetadata {
		unstructured.RemoveNestedField(body.Object, "metadata", field)
	}
	DropNulls(body.Object)
	// The choices go, whoever wrote them.
	for key := range ChoicesIn(body.Object) {
		unstructured.RemoveNestedField(body.Object, "metadata", "annotations", key)
	}
	if err := checkStringMaps(body); err != nil {
		return nil, fmt.Errorf("%s: %w", object.RefTo(body), err)
	}
	StripMarks(body)
	FoldStringData(body)
	return body, nil
}

// DropNulls removes fields that nobody set. Empty values stay: emptyDir: {} and replicas: 0 mean something.
func DropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			if field == nil {
				delete(value, key)
			}
			DropNulls(field)
		}
	case []any:
		for _, item := range value {
			DropNulls(item)
		}
	}
}

// checkStringMaps refuses values that are not strings. The accessors of Unstructured would drop the
// entire map for one, and the API server would quote it in its error, even from a Secret.
func checkStringMaps(body *unstructured.Unstructured) error {
	paths := []Path{{"metadata", "labels"}, {"metadata", "annotations"}}
	if object.RefTo(body).GroupKind() == object.Secret {
		paths = append(paths, Path{"data"}, Path{"stringData"})
	}
	for _, path := range paths {
		value, found, _ := unstructured.NestedFieldNoCopy(body.Object, path...)
		pairs, isMap := value.(map[string]any)
		if found && !isMap {
			return fmt.Errorf("%s must be a map", path)
		}
		for _, key := range slices.Sorted(maps.Keys(pairs)) {
			if _, ok := pairs[key].(string); !ok {
				return fmt.Errorf("%s[%s] must be a string", path, key)
			}
		}
	}
	return nil
}

// FoldStringData moves a Secret's stringData into data. Otherwise no apply would remove a key, until this is fixed:
// https://github.com/kubernetes/kubernetes/issues/108008
func FoldStringData(body *unstructured.Unstructured) {
	if object.RefTo(body).GroupKind() != object.Secret {
		return
	}
	plain, _, err := unstructured.NestedStringMap(body.Object, "stringData")
	if err != nil {
		return
	}
	if body.Object["data"] == nil {
		delete(body.Object, "data")
	}
	delete(body.Object, "stringData")
	for key, value := range plain {
		// It fails only where data is not a map, which whoever decodes the Secret reports.
		_ = unstructured.SetNestedField(body.Object, base64.StdEncoding.EncodeToString([]byte(value)), "data", key)
	}
}
