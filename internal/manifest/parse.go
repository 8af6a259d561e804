package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	yaml "go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	sigsjson "sigs.k8s.io/json"
	sigsyaml "sigs.k8s.io/yaml"
)

type parser struct {
	documents []Document
	// room is how many bytes aliases may still add.
	room int
}

func (p *parser) parse(f file) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), f.content)
	if err != nil {
		return fmt.Errorf("%s: %w; save it as UTF-8", f.name, err)
	}
	// YAML cannot read all JSON: not several values in a row, as jq prints them, nor escaped surrogate pairs.
	if values, isJSON := splitJSON(text); isJSON {
		err = p.addJSON(values, f.name)
	} else {
		err = p.eachYAMLDocument(text, func(document *yaml.Node) error { return p.addYAML(document, f.name) })
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}

func splitJSON(text []byte) (values []json.RawMessage, isJSON bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return values, errors.Is(err, io.EOF)
		}
		values = append(values, value)
	}
}

func (p *parser) addJSON(values []json.RawMessage, source string) error {
	for n, value := range values {
		var content any
		repeated, err := sigsjson.UnmarshalStrict(value, &content, sigsjson.DisallowDuplicateFields)
		if err = errors.Join(append(repeated, err, checkDepth(content, 1))...); err == nil {
			err = p.add(content, source)
		}
		if err != nil {
			return fmt.Errorf("value %d: %w", n+1, err)
		}
	}
	return nil
}

// addYAML converts with kubectl's own library, so that a value such as "no" means here what it means there.
func (p *parser) addYAML(document *yaml.Node, source string) error {
	var content any
	text, err := yaml.Marshal(document)
	if err == nil {
		text, err = sigsyaml.YAMLToJSON(text)
	}
	if err == nil {
		err = utiljson.Unmarshal(text, &content)
	}
	line := document.Content[0].Line
	if err == nil {
		err = p.add(content, fmt.Sprintf("%s:%d", source, line))
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	return nil
}

// add takes in an object, or the items of a list. An empty document is nothing.
func (p *parser) add(content any, source string) error {
	if items, isList := itemsOf(content); isList {
		for i, item := range items {
			if err := p.add(item, source); err != nil {
				return fmt.Errorf("item %d: %w", i+1, err)
			}
		}
		return nil
	}
	fields, isObject := content.(map[string]any)
	if content == nil || isObject && len(fields) == 0 {
		return nil
	}
	if !isObject {
		return errors.New("it is not a Kubernetes object")
	}

	obj := &unstructured.Unstructured{Object: fields}
	if err := checkHeader(obj); err != nil {
		return err
	}
	p.documents = append(p.documents, Document{Object: obj, Source: source})
	return nil
}

func itemsOf(content any) ([]any, bool) {
	fields, isObject := content.(map[string]any)
	if !isObject {
		items, isList := content.([]any)
		return items, isList
	}
	kind, _ := fields["kind"].(string)
	items, hasItems := fields["items"].([]any)
	if kind != "List" && (!strings.HasSuffix(kind, "List") || !hasItems) {
		return nil, false
	}
	// The API server leaves apiVersion and kind out of the items of its own lists.
	for _, item := range items {
		if item, ok := item.(map[string]any); ok && kind != "List" && item["kind"] == nil {
			item["apiVersion"], item["kind"] = fields["apiVersion"], strings.TrimSuffix(kind, "List")
		}
	}
	return items, hasItems || fields["items"] == nil
}

func checkHeader(obj *unstructured.Unstructured) error {
	described := strings.TrimSpace(obj.GetKind() + " " + obj.GetName())
	if described != "" {
		described += ": "
	}
	for _, path := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}} {
		value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, path...)
		text, isText := value.(string)
		if value != nil && !isText {
			return fmt.Errorf("%s%s must be a string; put it in quotes", described, strings.Join(path, "."))
		}
		if text == "" && len(path) == 1 {
			return fmt.Errorf("%s%s is missing", described, path[0])
		}
	}
	if _, err := schema.ParseGroupVersion(obj.GetAPIVersion()); err != nil {
		return fmt.Errorf("%sapiVersion: %w", described, err)
	}
	return nil
}
