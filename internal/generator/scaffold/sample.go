package scaffold

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/generator/children"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/crdschema"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func (w *workload) sampleName() string { return w.Singular() + "-sample" }

func (w *workload) sampleNamespace() string {
	if w.clusterScoped {
		return ""
	}
	return metav1.NamespaceDefault
}

func (w *workload) sample() []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "apiVersion: %s\nkind: %s\nmetadata:\n  name: %s\n",
		w.GroupVersion(), plainOrQuoted(w.Kind), w.sampleName())
	if !w.clusterScoped {
		fmt.Fprintf(&text, "  namespace: %s\n", w.sampleNamespace())
	}
	if w.helm != nil {
		w.writeChartSample(&text)
		return text.Bytes()
	}
	if w.collection == nil {
		w.spec.writeSample(&text, "")
		return text.Bytes()
	}

	fmt.Fprintf(&text, "spec:\n  # collection:\n  #   name: %s\n", w.collection.sampleName())
	if !w.collection.clusterScoped {
		fmt.Fprintf(&text, "  #   namespace: %s\n", w.collection.sampleNamespace())
	}
	for _, m := range w.spec.members {
		m.writeSample(&text, "  ")
	}
	return text.Bytes()
}

// writeChartSample sets no default, since the object would then keep it.
func (w *workload) writeChartSample(text *bytes.Buffer) {
	spec, _ := w.sampleSpec().(map[string]any)
	fmt.Fprintf(text, "# kubectl explain %s.spec lists the values.\nspec:", w.Singular())
	if len(spec) == 0 {
		text.WriteString(" {}")
	}
	for _, key := range slices.Sorted(maps.Keys(spec)) {
		fmt.Fprintf(text, "\n  %s: %s", plainOrQuoted(key), inline(spec[key]))
	}
	text.WriteString("\n")
}

func (w *workload) sampleSpec() any {
	if w.helm == nil {
		return w.spec.example()
	}
	fields, _ := w.spec.example().(map[string]any)
	return fromJSON(toJSON(chart.Overlay(fields, w.chart.sample.value)))
}

func (m *member) writeSample(text *bytes.Buffer, indent string) {
	switch key := plainOrQuoted(m.name); {
	case m.field != nil && m.example() == nil:
		fmt.Fprintf(text, "%s# %s: %s\n", indent, key, hintOf(m.field))
	case m.field != nil || len(m.members) == 0:
		fmt.Fprintf(text, "%s%s: %s\n", indent, key, inline(m.example()))
	default:
		fmt.Fprintf(text, "%s%s:\n", indent, key)
		for _, inner := range m.members {
			inner.writeSample(text, indent+"  ")
		}
	}
}

// hintOf shows what a field that the sample leaves out may hold.
func hintOf(f *marker.Field) string {
	switch {
	case len(f.Written) > 0:
		return inline(f.Written[0])
	case typeOf(fieldSchema(f)) == "any":
		return "any YAML"
	}
	return "any " + typeOf(fieldSchema(f))
}

func (m *member) example() any {
	if m.field != nil {
		value, _ := exampleOf(m.field)
		return value
	}
	group := map[string]any{}
	for _, inner := range m.members {
		if value := inner.example(); value != nil {
			group[inner.name] = value
		}
	}
	return group
}

// sampleObject returns nil for no workload.
func (w *workload) sampleObject() *unstructured.Unstructured {
	if w == nil {
		return nil
	}
	obj := &unstructured.Unstructured{Object: map[string]any{"spec": w.sampleSpec()}}
	obj.SetGroupVersionKind(w.GroupVersionKind)
	obj.SetName(w.sampleName())
	obj.SetNamespace(w.sampleNamespace())
	return obj
}

// trySample renders the sample, and counts its children by kind.
func (r *run) trySample(w *workload) map[string]int {
	for _, f := range w.fields {
		if _, err := exampleOf(f); err != nil {
			r.problems.Warnf(f.Position, "the sample will be invalid, and its test fail, "+
				"until field %s has a default, or a value in the manifest, that keeps its rules: %v", f.Name, err)
		}
	}
	r.admitSample(w)
	own := w.sampleObject()
	ofChart := r.tryChart(w, own)
	rendered, err := w.children.Render(children.Inputs{
		Own: own, OwnSchema: w.fitSchema(), OfChart: ofChart,
		Collection: w.collection.sampleObject(), CollectionSchema: w.collection.fitSchema(), Scope: r.scope,
		Live:     func(phaseline.Child) (*unstructured.Unstructured, error) { return nil, nil },
		Conceal:  func(string) {},
		Generate: func(_ string, length int) (string, error) { return strings.Repeat("x", length), nil },
	})
	if err != nil {
		r.problems.Warnf(w.kind.at, "the sample cannot be rendered, and its test will fail: %v", err)
	}
	count := map[string]int{}
	isLast := func(id string) bool {
		return slices.ContainsFunc(rendered, func(c phaseline.Child) bool {
			return c.ID == id && c.Run == phaseline.OnDelete
		})
	}
	for _, c := range rendered {
		servesLife := len(c.Serves) == 0 || slices.ContainsFunc(c.Serves, func(id string) bool { return !isLast(id) })
		if c.Fault == nil && c.Run != phaseline.OnDelete && servesLife {
			count[c.Object.GetObjectKind().GroupVersionKind().Kind]++
		}
	}
	return count
}

// admitSample warns of a rule of the config that the sample breaks.
func (r *run) admitSample(w *workload) {
	schema, err := crdschema.New(w.crd, w.Version)
	if len(w.validations) == 0 || err != nil {
		return
	}
	if admitter, err := schema.NewAdmitter(); err == nil {
		_, invalid := admitter.Admit(context.Background(), w.sampleObject())
		for _, fault := range invalid {
			r.problems.Warnf(w.validations[0].at, "the sample will be invalid, and its test fail, "+
				"until the defaults keep the validations: %s", fault.Detail)
		}
	}
}

// inline writes JSON data as YAML on one line.
func inline(value any) string {
	var parts []string
	switch value := value.(type) {
	case string:
		// YAML has all of Go's escapes.
		return strconv.Quote(value)
	case []any:
		for _, item := range value {
			parts = append(parts, inline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			entry := inline(value[key])
			if text, isText := value[key].(string); isText {
				entry = plainOrQuoted(text)
			}
			parts = append(parts, plainOrQuoted(key)+": "+entry)
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return string(toJSON(value).Raw)
}

var plainWord = regexp.MustCompile(`^[A-Za-z][\w./-]*$`)

// plainOrQuoted quotes a string unless YAML is sure to read it as that string.
func plainOrQuoted(text string) string {
	var read any
	if plainWord.MatchString(text) && yaml.Unmarshal([]byte(text), &read) == nil && read == text {
		return text
	}
	return strconv.Quote(text)
}
