// Package apply creates, updates or repairs one child, with the outcome of a server-side apply. Its invariants:
//
//   - A child that is up to date costs no request. It is up to date while it has the digest of the render and
//     our field manager still owns every rendered field (see package ownership).
//   - Every write carries the UID and resource version that it was decided on.
//   - Somebody else's object is written only if the child's IfExists allows it. A label alone proves no ownership.
//   - A child is deleted only to be recreated, after a dry run has accepted the new one. Data never is.
package apply

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/engine/rejection"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
)

const maxAttempts = 3

// Action is what happened to a child.
type Action string

// The actions, named as their events are.
const (
	Unchanged Action = ""
	Created   Action = "Created"
	Updated   Action = "Updated"
	Deleted   Action = "Deleted"
)

// Result is what one Sync did.
type Result struct {
	Action Action
	// Repaired is the edit that the action has undone. IsNewRender is set if it has followed the render instead.
	Repaired    *Edit
	IsNewRender bool
	// Live is the child as last seen, or nil if there is none to wait for.
	Live     *unstructured.Unstructured
	Warnings []string
	// Edits are those that were not repaired.
	Edits []Edit
	// Refused is set if somebody else's object has the child's name.
	Refused bool
	// IsServedElsewhere is set if another operator has made the child for this very workload.
	IsServedElsewhere bool
	// IsWithheld is set for a child whose change waits for the workload's turn in a rollout.
	IsWithheld bool
	// NowKept is set for data that an earlier release would have deleted with its workload.
	NowKept bool
	Err     error
}

// Cluster is what an Applier needs of a cluster.Tracker.
type Cluster interface {
	Child(context.Context, object.Ref) (*unstructured.Unstructured, error)
	Identity(context.Context, object.Ref) (metav1.Object, error)
	IsTaken(context.Context, object.Ref) (bool, error)
	ListCached(context.Context, client.ObjectList, ...client.ListOption) error
	Resolve(context.Context, schema.GroupVersionKind) (cluster.Mapping, error)
	AnyVersion(context.Context, schema.GroupVersionKind) (schema.GroupVersionKind, error)
	HasChildLabel(metav1.Object) bool
	AwaitUnlabelled(context.Context, *unstructured.Unstructured) error

	Fetch(context.Context, object.Ref) (*unstructured.Unstructured, error)
	FetchAsOperator(context.Context, object.Ref) (*unstructured.Unstructured, error)
	Full(context.Context, *unstructured.Unstructured) (*unstructured.Unstructured, error)
	TryCreate(context.Context, *unstructured.Unstructured) error
	TryChange(ctx context.Context, before, after *unstructured.Unstructured) error

	CreateStrictly(context.Context, *unstructured.Unstructured, string) (*unstructured.Unstructured, error)
	Apply(context.Context, *unstructured.Unstructured, string) (*unstructured.Unstructured, error)
	SetValues(context.Context, *unstructured.Unstructured, map[string]any, string) (*unstructured.Unstructured, error)
	Quietly(object.ID, cluster.Write) (*unstructured.Unstructured, error)
	EditShared(context.Context, *unstructured.Unstructured, string, cluster.Edit) (*unstructured.Unstructured, error)
	Patch(
		context.Context, *unstructured.Unstructured, client.Patch, string, ...string,
	) (*unstructured.Unstructured, error)
	Change(
		ctx context.Context, before, after *unstructured.Unstructured, manager string,
	) (*unstructured.Unstructured, error)
	Delete(context.Context, *unstructured.Unstructured) error
}

// Inputs is what a render has read, as a cluster.Reader records it.
type Inputs interface {
	VersionOf(object.ID) (version string, read bool)
	Fingerprint(except object.ID) uint64
}

// Applier syncs the children of one workload in one pass. It is safe for concurrent use.
type Applier struct {
	Cluster Cluster
	Owner   child.Owner
	// FormerManagers wrote the children with Update before we did.
	FormerManagers []string
	// LeavesEdits has edits reported, and not repaired.
	LeavesEdits bool
	// Departed, if set, reports whether a writer has given up its children.
	Departed func(child.Writer) bool

	// Inputs and Revision stand for all that the children were rendered from.
	Inputs   Inputs
	Revision string

	History *History
	Now     time.Time
	// Resync is how long History may hold a write back.
	Resync time.Duration

	askedForOwner sync.Once
	ownerGone     bool
}

// Presence is what the caller knows of a child's existence.
type Presence int

const (
	// Unseen is created without a read if the cache lacks it.
	Unseen Presence = iota
	// SeenBefore is read if the cache lacks it, since it may only have lost its label.
	SeenBefore
	// SeenNow existed earlier in this pass, which is superseded if it has gone.
	SeenNow
)

// Sync creates, updates or repairs a child.
func (a *Applier) Sync(ctx context.Context, want child.Prepared, presence Presence) Result {
	s := &syncer{Applier: a, want: want, presence: presence, past: a.History.of(want.Ref.ID)}
	switch want.Write {
	case child.Hold:
		s.Err = want.Fault
	case child.CreateAndForget:
		s.Err = s.createAndForget(ctx)
	default:
		s.Err = s.run(ctx)
		if s.Err == nil {
			s.Err = s.reportAdditions()
		}
		s.dropPayload(ctx)
	}
	return s.Result
}

// dropPayload replaces a reply by what the cache has made of it. A pass keeps each Result to its end, and may have
// hundreds of copies of one large Secret.
func (s *syncer) dropPayload(ctx context.Context) {
	if !s.isFull || s.Live == nil {
		return
	}
	cached, _ := s.Cluster.Child(ctx, s.want.Ref) // Without it, the reply stays.
	if cached != nil && cached.GetResourceVersion() == s.Live.GetResourceVersion() {
		s.Live = cached
	}
}

// syncer is one Sync under way.
type syncer struct {
	*Applier
	Result
	want     child.Prepared
	presence Presence
	past     *record
	// fields is the managedFields of Live. After the write that ends a Sync it is nil, until parseFields.
	fields *ownership.Fields
	// isFull is set if Live came from the API server. The cache leaves payloads out.
	isFull bool
	// policy is the one that Live has to have, given its origin.
	policy child.Policy
	// displaced is the controller reference that Live has to lose.
	displaced *metav1.OwnerReference
	// ceded are the fields of other controllers.
	ceded []child.Path
	// replicas is the field that an autoscaler would set.
	replicas child.Path
}

func (s *syncer) run(ctx context.Context) (err error) {
	s.Live, err = s.Cluster.Child(ctx, s.want.Ref)
	if err != nil {
		return err
	}
	readAt, _ := s.Inputs.VersionOf(s.want.Ref.ID)
	mayBeUnlabelled := s.Live == nil && (s.presence != Unseen || s.past.unlabelled || readAt != "")
	for attempt := range maxAttempts {
		if attempt > 0 || mayBeUnlabelled {
			if err := s.refetch(ctx); err != nil {
				return err
			}
		}
		err := s.converge(ctx)
		if apierrors.IsConflict(err) {
			continue
		}
		s.past.unlabelled = s.Live != nil && !s.Cluster.HasChildLabel(s.Live)
		if s.past.unlabelled {
			return outcome.Join(err, s.Cluster.AwaitUnlabelled(ctx, s.Live))
		}
		return err
	}
	return outcome.Supersede("%s keeps changing", s.want.Ref)
}

// refetch reads the child from the API server. If it has gone meanwhile, its workload may have too.
func (s *syncer) refetch(ctx context.Context) (err error) {
	existed := s.Live != nil
	s.isFull = true
	s.Live, err = s.Cluster.Fetch(ctx, s.want.Ref)
	if err != nil || s.Live != nil || !existed || s.Owner.GroupKind() == object.File {
		return err
	}
	return s.confirmOwnerExists(ctx)
}

// setLive takes a reply of the API server.
func (s *syncer) setLive(reply *unstructured.Unstructured, err error) error {
	if err != nil {
		return err
	}
	s.Live, s.isFull = reply, true
	return s.parseFields()
}

func (s *syncer) parseFields() (err error) {
	s.fields, err = ownership.Of(s.Live, s.Owner.FieldManager)
	return err
}

// loadFull gives Live its payload, with at most one read.
func (s *syncer) loadFull(ctx context.Context) error {
	if s.isFull {
		return nil
	}
	full, err := s.Cluster.Full(ctx, s.Live)
	if err == nil && (full == nil || full.GetResourceVersion() != s.Live.GetResourceVersion()) {
		return outcome.Supersede("%s has changed meanwhile", s.want.Ref)
	}
	return s.setLive(full, err)
}

func (s *syncer) converge(ctx context.Context) error {
	s.ceded = cededFields(s.want)
	if s.Live == nil {
		return s.create(ctx)
	}
	if s.Live.GetDeletionTimestamp() != nil {
		return readiness.Terminating(s.want.Ref.ID)
	}

	ours, err := s.claim(ctx)
	if !ours {
		return err
	}
	want := s.want
	want.Policy = s.policy
	s.NowKept = want.OnRemove == "" && s.policy.OnRemove == child.Keep && s.Owner.KeepsByNewDefault(s.Live)
	if want.Write == child.CreateOnly {
		marked := object.WithOwnMetadata(s.Live)
		s.Owner.Sign(marked)
		return s.mark(ctx, marked)
	}
	digest := want.Digest()
	hasNoRepair := len(s.past.edits) == 0 || s.LeavesEdits
	if s.past.isSettled(s.Live, digest) && hasNoRepair && want.HasShardLabels(s.Owner, s.Live) {
		s.Edits = s.past.edits
		return nil
	}
	if err := s.parseFields(); err != nil {
		return err
	}
	if err := s.cedeRenderedReplicas(ctx, digest); err != nil {
		return err
	}
	c := s.compare(want, digest)
	if c == nil {
		s.past.settle(s.Live, digest)
		return nil
	}
	if left, err := s.leaveEdits(ctx, c); left || err != nil {
		return err
	}
	if send, err := s.shouldSend(ctx, c); !send {
		return err
	}
	return s.update(ctx, c)
}

func (s *syncer) update(ctx context.Context, c *change) error {
	if s.dropsHeadless(c.desired) {
		refusal := rejection.Headless(s.want.Ref.ID, s.adviceInsteadOfRecreating())
		return s.recordWrite(ctx, c, Updated, s.recreateOr(ctx, refusal, refusal))
	}
	for _, prepare := range []func(context.Context, *change) error{
		s.foldCreationIfNeeded, s.dropRestorers, s.takeOverPredecessors, s.correctStringData, s.takeOverUnwanted,
		s.handOverReplicas, s.carryCeded,
	} {
		if err := prepare(ctx, c); err != nil {
			return err
		}
	}
	s.resetDerived(c.desired)
	isSent, err := s.setValues(ctx, c)
	if !isSent {
		err = s.send(ctx, c.desired)
	}
	if mayBeObstructed(err) {
		err = s.clearObstacles(ctx, c, err)
	}
	if rejection.MayBeImmutable(err) {
		err = s.recreateIfImmutable(ctx, c.desired, err)
	}
	return s.recordWrite(ctx, c, Updated, err)
}

// send applies desired if Live is still current. Without the UID, an apply would recreate a deleted object.
func (s *syncer) send(ctx context.Context, desired *unstructured.Unstructured) error {
	desired = object.WithOwnMetadata(desired)
	desired.SetResourceVersion(mustNotExist)
	if s.Live != nil {
		desired.SetUID(s.Live.GetUID())
		desired.SetResourceVersion(s.Live.GetResourceVersion())
	}
	return s.write(func() (*unstructured.Unstructured, error) {
		return s.Cluster.Apply(ctx, desired, s.Owner.FieldManager)
	})
}

// write sends the child. The pass goes on with the reply, so the write brings no other unless the render has read the
// child, and may come out otherwise now.
func (s *syncer) write(send cluster.Write) error {
	if _, isInput := s.Inputs.VersionOf(s.want.Ref.ID); !isInput {
		loud := send
		send = func() (*unstructured.Unstructured, error) { return s.Cluster.Quietly(s.want.Ref.ID, loud) }
	}
	reply, err := send()
	if err == nil {
		s.Live, s.isFull, s.fields = reply, true, nil
	}
	return err
}
