package rollout

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"unique"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// StatusField is where an input has the counts of its rollouts. They are no change of the input.
const StatusField = "rollouts"

// Input is an object as a render has read it, or the program.
type Input struct {
	object.Ref
	UID             types.UID
	ResourceVersion string
	IsProgram       bool
	// Revision stands for all that users write, but the Controls.
	Revision string
	Controls Controls

	statusRevision string
	// isDigested is set if the revisions are the same in every process, and for the same content.
	isDigested bool
}

// digest stands for JSON values. It is short, since a Mark has many.
func digest(values ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(values) // They came out of a JSON decoder.
	return hex.EncodeToString(hash.Sum(nil)[:5])
}

// NewInput describes an object whose revision the caller knows, as a fan-out knows that of its parent.
func NewInput(obj *unstructured.Unstructured, revision string) Input {
	in := identify(obj)
	in.Revision, in.isDigested = digest(revision), true
	return in
}

// Program describes the program, whose controls are on its Namespace.
func Program(namespace, build string) Input {
	ref := object.Named(object.Namespace.WithVersion("v1"), namespace)
	return Input{Ref: ref, IsProgram: true, Revision: digest(build)}
}

func identify(obj *unstructured.Unstructured) Input {
	return Input{
		Ref: object.RefTo(obj), UID: obj.GetUID(), ResourceVersion: obj.GetResourceVersion(),
		Controls: ControlsIn(obj.GetAnnotations()),
	}
}

// versioned describes an object at no cost, for a workload that only has to say why its children change.
func versioned(obj *unstructured.Unstructured) Input {
	in := identify(obj)
	in.Revision, in.statusRevision = in.ResourceVersion, in.ResourceVersion
	if generation := obj.GetGeneration(); generation != 0 {
		in.Revision = string(in.UID) + strconv.FormatInt(generation, 10)
	}
	return in
}

func digested(obj *unstructured.Unstructured) Input {
	annotations := obj.GetAnnotations()
	for _, control := range []string{StagesAnnotation, PausedAnnotation, PromotedAnnotation} {
		delete(annotations, control)
	}
	content := maps.Clone(obj.Object)
	reported, _ := content["status"].(map[string]any)
	reported = maps.Clone(reported)
	delete(reported, StatusField)
	delete(content, "status")
	delete(content, "metadata")
	if len(annotations) > 0 {
		content["metadata"] = annotations
	}

	in := identify(obj)
	if in.GroupKind() == object.Secret {
		// Without this, whoever sees a revision could try out guesses at the Secret's values.
		content["uid"] = in.UID
	}
	in.Revision, in.isDigested = digest(content, obj.GetLabels()), true
	if len(reported) > 0 {
		in.statusRevision = digest(reported)
	}
	return in
}

// inputKey stands for an Input's identity. It is a stored format.
type inputKey string

func (in Input) key() inputKey {
	if in.IsProgram {
		return programKey
	}
	return inputKey(digest(in.ID))
}

const programKey inputKey = "program"

func (in Input) forStatus() status.RolloutInput {
	return status.RolloutInput{
		APIVersion: in.GVK().GroupVersion().String(), Kind: in.Kind, Namespace: in.Namespace, Name: in.Name,
		Program: in.IsProgram,
	}
}

func inputOf(stored status.RolloutInput) Input {
	gvk := schema.FromAPIVersionAndKind(stored.APIVersion, stored.Kind)
	key := types.NamespacedName{Namespace: stored.Namespace, Name: stored.Name}
	return Input{Ref: object.NewRef(gvk, key), IsProgram: stored.Program}
}

// Inputs are all that one render has read, in order. Workloads that have read the same object share its memory.
type Inputs []unique.Handle[Input]

func (all Inputs) find(id object.ID) (Input, bool) {
	at, found := slices.BinarySearchFunc(all, id, func(in unique.Handle[Input], id object.ID) int {
		return in.Value().Compare(id)
	})
	if !found {
		return Input{}, false
	}
	return all[at].Value(), true
}

// next describes the objects of the next render. It digests only those that have changed.
func (all Inputs) next(read []*unstructured.Unstructured, given []Input, needsDigests bool) Inputs {
	next := make(Inputs, 0, len(given)+len(read))
	for _, in := range given {
		next = append(next, unique.Make(in))
	}
	for _, obj := range read {
		in, _ := all.find(object.RefTo(obj).ID)
		isSame := in.Kind != "" && in.ResourceVersion == obj.GetResourceVersion() && in.UID == obj.GetUID()
		switch {
		case isSame && (in.isDigested || !needsDigests):
		case needsDigests:
			in = digested(obj)
		default:
			in = versioned(obj)
		}
		next = append(next, unique.Make(in))
	}
	slices.SortStableFunc(next, func(a, b unique.Handle[Input]) int { return a.Value().Compare(b.Value().ID) })
	return slices.CompactFunc(next, func(a, b unique.Handle[Input]) bool { return a.Value().ID == b.Value().ID })
}
