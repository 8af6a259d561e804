package fanout

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/report"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// slowPass is the time from which a parent's sources get only half of the workers, so that they starve no others.
const slowPass = 3 * time.Second

// sourceOrigin is the Origin of the sources.
type sourceOrigin[P client.Object, S any] struct{ *FanOut[P, S] }

// sourceMemory is what Close needs to know of a source's pass, and of the one before.
type sourceMemory[S any] struct {
	source   *Source[S]
	group    *group[S]
	assigned *Assignment[S]
	// isFirst is set in the first pass of a source that was there when the assignment came.
	isFirst     bool
	lastMessage string
}

func (o sourceOrigin[P, S]) SetUp() (string, error) {
	gvk, err := object.KindOf(o.parents.Kind.NewObject(), o.sources.Manager.GetScheme())
	return gvk.Kind, err
}

func (o sourceOrigin[P, S]) Start(context.Context) { close(o.started) }

func (sourceOrigin[P, S]) Preview(
	context.Context, *unstructured.Unstructured, workload.World,
) ([]*workload.Rendered, error) {
	return nil, errors.New("a source is previewed with its parent")
}

func (o sourceOrigin[P, S]) Open(ctx context.Context, key client.ObjectKey) (*workload.Pass, error) {
	namespace, name, _ := strings.Cut(key.Namespace, "/")
	id := child.ParseSource(key.Name)

	o.mu.Lock()
	g := o.groups[client.ObjectKey{Namespace: namespace, Name: name}]
	if g == nil {
		o.mu.Unlock()
		return nil, nil
	}
	hasItsShare := g.isSlow && g.busy >= max(1, o.sources.Manager.Workers/2)
	if hasItsShare || g.assigned.lacksFile(id) && g.isAwaitingFiles() {
		o.mu.Unlock()
		return nil, outcome.Supersede("other sources of %s go first", name).After(time.Second)
	}
	g.busy++
	g.member(id).isBusy, g.member(id).isFoundAgain = true, false
	assigned, parent, record, isFirst := g.assigned, g.owner, g.record.DeepCopy(), g.member(id).isAwaited
	o.mu.Unlock()

	pass := o.sources.NewPass(ctx, key)
	source, err := o.find(ctx, pass, assigned, parent, id)
	if source == nil {
		source = namedSource[S](id, Selected)
	}
	source.Spec = assigned.Spec
	if err == nil && source.State == Terminating {
		err = outcome.Wait(outcome.ReasonTerminating, "the source is terminating")
	}

	// The deletion and the finalizers of a source are its own controller's business, so the engine does not see them.
	current := object.Blank(object.RefTo(source))
	current.SetUID(source.GetUID())
	current.SetResourceVersion(source.GetResourceVersion())
	pass.Bind(source, current, parent.ForSource(source, o.kind.OwnerAnnotation),
		func() (status.Record, []report.Child) {
			return status.Record{FinishedJobs: record.FinishedJobs}, nil
		})
	pass.Record.ChildKinds, pass.StoredJobs = record.ChildKinds, record.FinishedJobs
	pass.Record.Shard = pass.Shard().String() // The parent has entered it.
	pass.OpenValues(workload.ValueOptions{Parent: parent, PerUID: true, Requests: map[string]string{
		"workload": assigned.regenerate, "source": source.GetAnnotations()[workload.RegenerateAnnotation],
	}})
	pass.Obstacle, pass.LeavesEdits, pass.IgnoresPause = err, assigned.leavesEdits, !assigned.SourcesMayPause
	pass.Revision = assigned.Revision + source.GetResourceVersion()
	if source.State != Selected {
		pass.Rendered, pass.Record.Warnings = &workload.Rendered{Owner: pass.Owner}, nil
	} else if err == nil {
		pass.OwnRevision = o.kind.Revision(source)
		pass.Content = assigned.Revision + pass.OwnRevision
	}
	pass.GivenInputs, pass.Host = []rollout.Input{assigned.input}, o.parents.RolloutKey(g.key)
	// A file that has moved may well render the same child.
	pass.Departed = func(writer child.Writer) bool {
		return writer.ID == parent.ID && assigned.lacksFile(writer.Source())
	}

	m := workload.Remember[sourceMemory[S]](pass.Request)
	m.source, m.group, m.assigned, m.isFirst = source, g, assigned, isFirst
	return pass, nil
}

// find reads a source. It uses a reader of its own: as an input of the render, each report on it would be a change.
func (o sourceOrigin[P, S]) find(
	ctx context.Context, pass *workload.Pass, assigned *Assignment[S], parent child.Owner, id object.ID,
) (*Source[S], error) {
	if err := pass.Cluster.ActAs(assigned.User); err != nil {
		return nil, err
	}
	switch {
	case assigned.Withdraw:
		return namedSource[S](id, Withdrawn), nil
	case assigned.lacksFile(id):
		return namedSource[S](id, Gone), nil
	case id.GroupKind() == FileKind:
		return namedSource[S](id, Selected), nil
	}

	gvk, err := versionToRead(ctx, pass, assigned.Kind, id)
	if cluster.IsNotServed(err) && gvk != assigned.Kind {
		// The parent has moved on to another kind, and would never hear of this one's return.
		return namedSource[S](id, Gone), nil
	}
	if err != nil {
		return nil, err
	}
	reader := pass.Cluster.NewReader(pass.Secrets)
	candidate := &metav1.PartialObjectMetadata{}
	candidate.SetGroupVersionKind(gvk)
	err = reader.Get(ctx, id.Key(), candidate)
	if apierrors.IsNotFound(err) {
		return namedSource[S](id, Gone), nil
	}
	if err != nil {
		return nil, err
	}
	return o.classify(ctx, reader, assigned, parent.ForSource(candidate, o.kind.OwnerAnnotation), candidate)
}

// namedSource returns a source that has nothing but its name, for when no object was read.
func namedSource[S any](id object.ID, state State) *Source[S] {
	return &Source[S]{Unstructured: object.Blank(object.Ref{ID: id, Version: "v1"}), State: state}
}

// versionToRead returns the version to read a source at. The assigned kind is read at no other version, and not while
// its CRD is being deleted: its sources would seem to match no more, or to be gone, and would lose their children.
func versionToRead(
	ctx context.Context, pass *workload.Pass, assigned schema.GroupVersionKind, id object.ID,
) (schema.GroupVersionKind, error) {
	if id.GroupKind() != assigned.GroupKind() {
		return pass.ServedVersion(ctx, id.GroupKind().WithVersion(cmp.Or(assigned.Version, "v1")))
	}
	mapping, err := pass.Cluster.Definition(ctx, assigned)
	if err == nil && mapping.Definition != nil && mapping.Definition.DeletionTimestamp != nil {
		err = outcome.Wait(outcome.ReasonKindNotServed, "CRD %s is being deleted", mapping.Definition.Name)
	}
	return assigned, err
}

// classify returns an existing object as a source, with its State.
func (f *FanOut[P, S]) classify(
	ctx context.Context, reader client.Reader, assigned *Assignment[S], owner child.Owner,
	candidate *metav1.PartialObjectMetadata,
) (*Source[S], error) {
	source := &Source[S]{object.Blank(object.RefTo(candidate)), assigned.Spec, Unselected}
	source.SetUID(candidate.UID)
	source.SetLabels(candidate.Labels)
	if candidate.DeletionTimestamp != nil {
		source.State = Terminating
		return source, nil
	}
	if candidate.GroupVersionKind() != assigned.Kind || !assigned.isCandidate(candidate) ||
		owner.HasSiblingOn(candidate) {
		return source, nil
	}
	selected, err := f.kind.Select(ctx, reader, assigned.Spec, candidate)
	if apierrors.IsNotFound(err) {
		return nil, outcome.Supersede("%s has gone meanwhile", owner.Ref)
	}
	if err != nil {
		return nil, err
	}
	if selected != nil {
		source.Unstructured, source.State = selected, Selected
	}
	return source, nil
}
