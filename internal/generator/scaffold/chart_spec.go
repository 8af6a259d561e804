package scaffold

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/conversion"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// expose settles which of a chart's values a spec has.
func (r *run) expose(w *workload) {
	h := w.helm
	h.exposed = h.all
	if len(w.chart.expose) == 0 {
		return
	}
	var paths [][]string
	for _, entry := range w.chart.expose {
		path, isKnown := r.pathOf(h, entry)
		if isKnown {
			paths = append(paths, path)
		}
	}
	h.exposed = props{Type: "object"}
	// The shortest come first, and stand for those within them.
	slices.SortStableFunc(paths, func(a, b []string) int { return len(a) - len(b) })
	for _, path := range paths {
		if !h.isExposed(path) {
			value, _ := schemaAtPath(h.all, path)
			value.Description = cmp.Or(value.Description, "A value of the chart.")
			setAtPath(&h.exposed, path, value)
			h.bundle.Expose = append(h.bundle.Expose, path)
		}
	}
}

// pathOf splits an entry of expose. A key may have dots itself, as grafana.ini has.
func (r *run) pathOf(h *helmChart, entry word) (path []string, isKnown bool) {
	place, rest := h.all, entry.text
	for rest != "" {
		name, _, _ := strings.Cut(rest, ".")
		for key := range place.Properties {
			if strings.HasPrefix(rest+".", key+".") && len(key) > len(name) {
				name = key
			}
		}
		inner, isDeclared := place.Properties[name]
		isOpen := place.XPreserveUnknownFields != nil || place.AdditionalProperties != nil
		// An empty map takes any key. Otherwise a template has to name it, or it is a slip.
		if !isDeclared && (name == "" || !isOpen || len(place.Properties) > 0 && !h.Vocabulary.Fields.Has(name)) {
			advice := strings.Join(path, ".") + " has none"
			if len(place.Properties) > 0 {
				advice = "did you mean " + diagnostic.Nearest(name, slices.Sorted(maps.Keys(place.Properties))) + "?"
			}
			r.problems.Errorf(entry.at, "spec.chart.expose: %s is no value of the chart; %s", entry.text, advice)
			return nil, false
		}
		if place = inner; !isDeclared {
			place = anyValue()
		}
		path, rest = append(path, name), strings.TrimPrefix(rest[len(name):], ".")
	}
	return path, true
}

func anyValue() props { return props{XPreserveUnknownFields: new(true), Nullable: true} }

func (h *helmChart) isExposed(path []string) bool {
	return slices.ContainsFunc(h.bundle.Expose, func(outer []string) bool {
		return len(outer) <= len(path) && slices.Equal(outer, path[:len(outer)])
	})
}

func schemaAtPath(place props, path []string) (_ props, isDeclared bool) {
	for _, name := range path {
		if place, isDeclared = place.Properties[name]; !isDeclared {
			return anyValue(), false
		}
	}
	return place, true
}

// setAtPath makes the groups on the way. They take no null, which would remove the values beside an exposed one.
func setAtPath(group *props, path []string, value props) {
	group.Properties = maps.Clone(group.Properties)
	if group.Properties == nil {
		group.Properties = map[string]props{}
	}
	if len(path) > 1 {
		inner, exists := group.Properties[path[0]]
		if !exists {
			inner = props{Type: "object", Description: conversion.GroupDoc}
		}
		setAtPath(&inner, path[1:], value)
		value = inner
	}
	group.Properties[path[0]] = value
}

// placeFields sorts the fields of markers and of spec.fields into values of the chart, and the kind's own.
func (r *run) placeFields(w *workload) {
	h := w.helm
	if h == nil {
		return
	}
	if w.collection != nil {
		h.bundle.Fields = append(h.bundle.Fields, []string{collectionKey})
	}
	for _, f := range w.fields {
		path := strings.Split(f.Name, ".")
		value, isValue := schemaAtPath(h.all, path)
		isDeclared := slices.ContainsFunc(w.declared, func(d placed[namedSchema]) bool {
			return d.value.name == f.Name
		})
		switch _, isExposed := schemaAtPath(h.exposed, path); {
		case !isValue && (!isDeclared || !h.Vocabulary.Fields.Has(path[len(path)-1])):
			h.bundle.Fields = append(h.bundle.Fields, path)
		case !isExposed && len(h.bundle.Expose) > 0:
			r.problems.Errorf(f.Position,
				"field %s is a value of the chart; add it to spec.chart.expose, or rename it", f.Name)
		case !isDeclared && f.Default != nil:
			r.problems.Errorf(f.DefaultAt,
				"field %s is a value of the chart, so its default goes into spec.chart.values", f.Name)
		case !isDeclared:
			f.Optional, f.Schema, f.Purpose = true, &value, value.Description
			f.Description = marker.Description{}
		}
	}
}

// specWith returns the schema of the exposed values with that of the kind's fields.
func (h *helmChart) specWith(own props) props {
	spec := h.exposed
	spec.Description, spec.Default = "Spec holds values of the chart "+h.Root.Name()+".", own.Default
	addFields(&spec, own)
	return spec
}

func addFields(group *props, own props) {
	group.Properties = maps.Clone(group.Properties)
	if group.Properties == nil {
		group.Properties = map[string]props{}
	}
	group.Required = own.Required
	for name, field := range own.Properties {
		value, isValue := group.Properties[name]
		if isValue && field.Description == conversion.GroupDoc {
			addFields(&value, field)
			if hasDefaults(field) {
				value.Default = field.Default
			}
			field = value
		}
		group.Properties[name] = field
	}
}

func hasDefaults(group props) bool {
	for _, field := range group.Properties {
		isGroup := field.Description == conversion.GroupDoc
		if isGroup && hasDefaults(field) || !isGroup && field.Default != nil {
			return true
		}
	}
	return false
}

// reading matches the strings and the tests of presence in CEL, which stay, and then a read of the spec.
var reading = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\bhas\([^()]*\)|\b(self|oldSelf)(\.\w+)+\(?`)

// withDefaults has a rule see the chart's default for a value that is not set, as it would for any other kind.
func (h *helmChart) withDefaults(rule apiextensionsv1.ValidationRule, spec props) apiextensionsv1.ValidationRule {
	if h == nil {
		return rule
	}
	rewrite := func(text string) string {
		return reading.ReplaceAllStringFunc(text, func(found string) string { return h.readWithDefault(found, spec) })
	}
	if rule.Message == "" && rule.MessageExpression == "" {
		rule.Message = "failed rule: " + strings.Join(strings.Fields(rule.Rule), " ")
	}
	rule.Rule, rule.MessageExpression = rewrite(rule.Rule), rewrite(rule.MessageExpression)
	return rule
}

func (h *helmChart) readWithDefault(read string, spec props) string {
	steps, method := strings.Split(read, "."), ""
	if steps[0] != "self" && steps[0] != "oldSelf" {
		return read
	}
	if last := len(steps) - 1; strings.HasSuffix(read, "(") {
		steps, method = steps[:last], "."+steps[last]
	}
	field, isDeclared := schemaAtPath(spec, steps[1:])
	usual := object.At(h.defaults, steps[1:]...)
	if !isDeclared || usual == nil || field.Type == "object" || field.Default != nil {
		return read
	}
	literal, _ := json.Marshal(usual) // It came out of a JSON decoder.
	if field.Type == "number" {
		literal = []byte("double(" + string(literal) + ")")
	}
	return strings.Join(steps, ".?") + ".orValue(" + string(literal) + ")" + method
}
