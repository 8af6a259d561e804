package crdinstall

import (
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"

	"github.com/phaseline/phaseline/internal/kube/crdschema"
)

type props = apiextensionsv1.JSONSchemaProps

// comparison is what the schema of an installed CRD lets objects hold, and ours does not.
type comparison struct {
	// dropped has the paths of the declared fields that ours would prune.
	dropped []string
	// narrowed says that the installed schema keeps undeclared fields and ours does not, so objects have to be read.
	narrowed bool
}

func compare(installed, ours *props) comparison {
	var c comparison
	c.walk("", installed, ours)
	return c
}

func (c *comparison) walk(path string, installed, ours *props) {
	if installed == nil {
		return
	}
	isResource := path == "" || ours.XEmbeddedResource
	for _, name := range slices.Sorted(maps.Keys(installed.Properties)) {
		if isResource && slices.Contains(objectHeader, name) {
			continue
		}
		field := crdschema.ValuesOf(ours)
		if declared, ok := ours.Properties[name]; ok {
			field = &declared
		}
		if field != nil {
			c.walk(path+"."+name, new(installed.Properties[name]), field)
		} else if !keepsUnknown(ours) {
			c.dropped = append(c.dropped, strings.TrimPrefix(path+"."+name, "."))
		}
	}
	if installed.Items != nil && ours.Items != nil && ours.Items.Schema != nil {
		c.walk(path+"[]", installed.Items.Schema, ours.Items.Schema)
	}
	if was, is := crdschema.ValuesOf(installed), crdschema.ValuesOf(ours); was != nil && is != nil {
		c.walk(path+".*", was, is)
	} else if keepsUnknown(installed) || installed.AdditionalProperties != nil {
		c.narrowed = true
	}
}

// objectHeader is what the API server keeps of a resource whatever the schema says.
var objectHeader = []string{"apiVersion", "kind", "metadata"}

func keepsUnknown(schema *props) bool { return ptr.Deref(schema.XPreserveUnknownFields, false) }
