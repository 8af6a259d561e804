package conformance

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// state is what two runs have to agree on. Each object is its name, and then its YAML.
type state struct{ Objects, Ledger []string }

// compare is nil if got is the same state.
func (s state) compare(got state) error {
	if slices.Equal(s.Objects, got.Objects) && slices.Equal(s.Ledger, got.Ledger) {
		return nil
	}
	return mismatch{s, got}
}

// mismatch works out its diff only when it is printed. Most are never, as the run is still on its way.
type mismatch struct{ want, got state }

func (m mismatch) Error() string {
	var text strings.Builder
	want, got := byName(m.want.Objects), byName(m.got.Objects)
	want[ledgerName], got[ledgerName] = lines(m.want.Ledger), lines(m.got.Ledger)
	for _, name := range sets.List(sets.KeySet(want).Union(sets.KeySet(got))) {
		text.WriteString(udiff.Unified(name+", as expected", name+", as found", want[name], got[name]))
	}
	return fmt.Sprint("\n", &text)
}

const ledgerName = "what was created, deleted and rewritten"

func lines(all []string) string { return strings.Join(append(slices.Clip(all), ""), "\n") }

// byName joins objects whose names are masked, and so the same.
func byName(objects []string) map[string]string {
	found := map[string]string{}
	for _, described := range objects {
		name, text, _ := strings.Cut(described, "\n")
		found[name] += text
	}
	return found
}

// isCompared leaves out the operator's store of generated values. The children show what it holds, and after a crash
// it may outlast its workload until the next sweep.
func isCompared(obj *unstructured.Unstructured) bool { return !workload.HoldsValues(obj) }

func (w *witness) state(withStatus bool) state {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := state{Ledger: slices.Sorted(slices.Values(w.ledger))}
	for _, obj := range w.objects {
		if !isCompared(obj) {
			continue
		}
		key := description{obj, withStatus}
		if w.described[key] == "" {
			w.described[key] = w.describe(obj.DeepCopy(), withStatus)
		}
		s.Objects = append(s.Objects, w.described[key])
	}
	slices.Sort(s.Objects)
	return s
}

func (w *witness) describe(obj *unstructured.Unstructured, withStatus bool) string {
	obj.SetResourceVersion("")
	if !withStatus {
		obj.SetGeneration(0)
		delete(obj.Object, "status")
	}
	if slices.ContainsFunc(child.PoliciesOn(obj), func(p child.Policy) bool { return p.Shared }) {
		// Whichever of its workloads comes first writes it.
		unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", child.OwnerAnnotation)
	}
	// These tell how the object has come to its state, and when.
	unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", child.RenderedFromAnnotation)
	if reported, _ := obj.Object["status"].(map[string]any); areComplete(reported[rollout.StatusField]) {
		delete(reported, rollout.StatusField)
	}
	if w.masks.Mask != nil {
		w.masks.Mask(obj)
	}
	if obj.GroupVersionKind().GroupKind() == object.Secret {
		decodeData(obj)
	}
	text, _ := yaml.Marshal(withoutTexts(obj.Object, w.generated)) // It came out of a JSON decoder.
	return w.steady(object.RefTo(obj).String() + "\n" + string(text))
}

// areComplete reports whether no rollout in a status is under way.
func areComplete(rollouts any) bool {
	all, _ := rollouts.([]any)
	return !slices.ContainsFunc(all, func(r any) bool {
		fields, _ := r.(map[string]any)
		return fields["state"] != string(status.RolloutComplete)
	})
}

// decodeData lets generated values be found in a Secret.
func decodeData(secret *unstructured.Unstructured) {
	data, _ := secret.Object["data"].(map[string]any)
	for key, value := range data {
		if decoded, err := base64.StdEncoding.DecodeString(fmt.Sprint(value)); err == nil && utf8.Valid(decoded) {
			data[key] = string(decoded)
		}
	}
}

// Masks hide what differs between two runs by design. Each may be nil.
type Masks struct {
	// Mask edits a copy of each object.
	Mask func(*unstructured.Unstructured)
	// Unsteady matches text, in names too.
	Unsteady *regexp.Regexp
}

var clusterIP = regexp.MustCompile(`10\.0\.0\.\d+`)

// unsteady matches what is drawn or allocated anew in each run, and the hashes of that.
var unsteady = regexp.MustCompile(strings.Join([]string{
	`\d{4}-\d\d-\d\d([T ][\d:.]+Z?)?`, `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`,
	clusterIP.String(), `[nN]odePort: \d+`,
	`phaseline.io/(digest|id|stamp): .*`, `phaseline.io/owner-[0-9a-f-]+`, `kube-api-access-\w+`,
}, "|"))

func (m Masks) steady(text string) string {
	if m.Unsteady != nil {
		text = m.Unsteady.ReplaceAllString(text, "*")
	}
	return unsteady.ReplaceAllString(text, "*")
}
