package phaseline

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// Options of [Request.Reader].
var (
	// AnyNamespace lets a namespaced workload read in any namespace. Never use it for a read whose namespace the
	// workload's author can choose: that would show them what they have no right to read.
	AnyNamespace interface {
		client.GetOption
		client.ListOption
	} = workload.AnyNamespace
	// ConfirmAbsence has the API server confirm that an object which the cache lacks does not exist.
	ConfirmAbsence client.GetOption = cluster.ConfirmAbsence
	// IdentityOnly reads no more than the name, UID, labels and owners, so that the kind's bodies are not cached, and
	// no other change requeues the workload.
	IdentityOnly interface {
		client.GetOption
		client.ListOption
	} = cluster.IdentityOnly
)

// Index finds the objects of one kind by values in their bodies, with no scan. Declare it as a package variable.
// It needs no registration: the cache builds it for its first reader.
type Index struct{ index *object.Index }

// NewIndex returns an Index. Its name has to be unique among those of the kind.
func NewIndex[O any, P interface {
	*O
	client.Object
}](name string, values func(P) []string) Index {
	return Index{object.NewIndex(name, values)}
}

// Has lists the objects that have a value. The workload is requeued only for objects that have it, or had it.
func (i Index) Has(value string) client.ListOption { return i.index.Has(value) }

// Input tunes the cache for a kind that a workload reads. None is needed to read a kind.
type Input struct {
	Kind schema.GroupVersionKind
	// IgnoreStatus spares the workload a pass when only the status of such an object changes.
	IgnoreStatus bool
	// OnlyByCRD says that only a CRD can bring the kind, so that it costs no discovery request while it is absent.
	OnlyByCRD bool
	// SpecManagers keeps the managedFields entries of those who have written the spec. The cache drops all others.
	SpecManagers bool
}
