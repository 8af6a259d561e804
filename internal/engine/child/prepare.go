package child

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// Prepared is a child with its identity, policy and wave settled.
type Prepared struct {
	Child
	Ref    object.Ref
	Policy Policy
	// Body is the normalised object, without marks. It is shared: do not change it.
	Body *unstructured.Unstructured
	// Ceded and Exclusive are the parsed paths.
	Ceded, Exclusive []Path
	// Collapsed names the lists that had two items of one key.
	Collapsed []string
	// Autoscalers has the kinds of those of its siblings that scale it.
	Autoscalers []schema.GroupKind
	// Level is above that of every child that this one comes After.
	Level int
	// Name is the rendered one. A Job that runs once has another in Ref, and its time to live in ExpiresAfter.
	Name         string
	ExpiresAfter *int64
	// RenderedFrom, if set, is a mark that is written with the child's next change.
	RenderedFrom string

	// digests is shared by the copies of a Prepared.
	digests *digests
}

// Prepare normalises rendered children and gives each its place. Their order stays.
func Prepare(children []Child, owner Owner, scheme *runtime.Scheme, scope object.Scope) ([]Prepared, error) {
	bodies := make([]*unstructured.Unstructured, len(children))
	for i, c := range children {
		body, err := normalize(c, scheme)
		if err != nil {
			return nil, fmt.Errorf("child %d: %w", i+1, err)
		}
		bodies[i] = body
	}

	scope = scope.With(bodies)
	prepared := make([]Prepared, len(children))
	seen := make(map[object.ID]bool, len(children))
	for i, body := range bodies {
		if children[i].Fault != nil {
			prepared[i] = children[i].faulty(body, owner, children[i].Fault)
			continue
		}
		ceded, exclusive, err := children[i].check()
		runErr := children[i].CheckRun(object.RefTo(body).GroupKind())
		if err := cmp.Or(place(body, owner, scope), err, runErr); err != nil {
			return nil, fmt.Errorf("%s: %w", object.RefTo(body), err)
		}
		collapsed, fault := collapseDuplicates(body)
		if fault != nil {
			prepared[i] = children[i].faulty(body, owner, fault)
			continue
		}
		p := Prepared{Child: children[i], Ref: object.RefTo(body), Body: body, Collapsed: collapsed}
		p.Name, p.Ceded, p.Exclusive = body.GetName(), ceded, exclusive
		if p.Run != "" {
			if p, err = p.asRun(owner); err != nil {
				return nil, err
			}
		}
		if seen[p.Ref.ID] {
			return nil, fmt.Errorf("%s is rendered twice", p.Ref)
		}
		seen[p.Ref.ID] = true

		prepared[i] = p.withDefaults(owner)
	}
	noteAutoscalers(prepared)
	followRenames(prepared)
	return prepared, setLevels(prepared)
}

func (p Prepared) withDefaults(owner Owner) Prepared {
	kind := p.Ref.GroupKind()
	isFoundation := UsualWave(kind) == WaveFoundation
	p.digests = &digests{}
	p.Write = cmp.Or(p.Write, Apply)
	p.Wave = cmp.Or(p.Wave, UsualWave(kind))
	p.Await = p.Await || isFoundation
	p.Shared = p.Shared || isFoundation && !p.Preempt
	p.Policy = p.chosenPolicy().forKind(kind)
	if p.IfExists == Update && owner.Controls {
		p.IfExists = Borrow
	}
	if kind == object.Secret {
		p.Ceded, p.Exclusive = inData(p.Ceded), inData(p.Exclusive)
	}
	return p
}

// faulty returns a child that is held for what is wrong with it.
func (c Child) faulty(body *unstructured.Unstructured, owner Owner, fault error) Prepared {
	held := Child{Fault: fault, Write: Hold, Wave: WaveRest, ID: c.ID, Run: c.Run}
	p := Prepared{Child: held, Ref: object.RefTo(body), Name: body.GetName(), Body: body}
	if p.HasRunName() {
		p.Ref.Name = p.runName(owner)
	}
	return p
}

func (c Child) chosenPolicy() Policy {
	return Policy{OnRemove: c.OnRemove, Shared: c.Shared, Detached: c.Detached}
}

// inData follows a Secret's stringData into data.
func inData(paths []Path) []Path {
	moved := slices.Clone(paths)
	for i, path := range moved {
		if len(path) > 0 && path[0] == "stringData" {
			moved[i] = append(Path{"data"}, path[1:]...)
		}
	}
	return moved
}

func place(body *unstructured.Unstructured, owner Owner, scope object.Scope) error {
	if !scope(body.GroupVersionKind()) {
		body.SetNamespace("")
		return nil
	}
	body.SetNamespace(cmp.Or(body.GetNamespace(), owner.Namespace))
	if body.GetNamespace() == "" {
		return errors.New("metadata.namespace is required")
	}
	return nil
}

// NeedsFinalizer reports whether deleting the workload leaves work that the garbage collector will not do.
func (p Prepared) NeedsFinalizer(owner Owner) bool {
	if !owner.Controls || p.Detached || p.Write == Hold || p.Write == CreateAndForget {
		return false
	}
	return p.IfExists == Borrow || p.Policy.Deletes() && !owner.References(p.Policy, p.Ref.Namespace)
}

// Marked returns the child as it is applied: with the owner reference and the marks that its policy calls for.
func (p Prepared) Marked(owner Owner) *unstructured.Unstructured {
	obj := p.Body.DeepCopy()
	addLabels(obj, p.shardLabels(owner))
	if p.Write == CreateAndForget {
		return obj
	}
	annotations := labels.Set{DigestAnnotation: p.Digest()}
	if p.Wave != UsualWave(p.Ref.GroupKind()) {
		annotations[waveAnnotation] = strconv.Itoa(int(p.Wave))
	}
	if owner.StandInKey != "" && !p.Policy.IsForeign() && !owner.CanReference(p.Ref.Namespace) {
		annotations[owner.StandInKey] = owner.standInValue
	}
	addAnnotations(obj, annotations)
	SetRenderedFrom(obj, p.RenderedFrom)
	owner.Mark(obj, p.Policy)
	owner.Sign(obj)
	return obj
}
