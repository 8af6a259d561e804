package harness

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// Object parses a YAML object.
func Object(tb testing.TB, text string, args ...any) *unstructured.Unstructured {
	tb.Helper()
	obj := &unstructured.Unstructured{}
	Must(tb, yaml.Unmarshal(fmt.Appendf(nil, text, args...), obj))
	return obj
}

// Namespace returns a handle on a namespace.
func Namespace(name string) *corev1.Namespace {
	namespace := &corev1.Namespace{}
	namespace.Name = name
	return namespace
}

// Field prints what stands at a path such as spec.ports.0.name, or "<nil>".
func Field(obj *unstructured.Unstructured, path string) string {
	var value any = obj.Object
	for name := range strings.SplitSeq(path, ".") {
		fields, _ := value.(map[string]any)
		items, _ := value.([]any)
		value = fields[name]
		if i, err := strconv.Atoi(name); err == nil && i < len(items) {
			value = items[i]
		}
	}
	return fmt.Sprint(value)
}
