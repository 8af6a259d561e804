package apply

import (
	"cmp"
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// mustNotExist is a resource version with which an apply creates an absent object and conflicts with a present one.
// It saves a read for every new child.
const mustNotExist = "1"

func (s *syncer) create(ctx context.Context) error {
	if s.presence == SeenNow {
		return gone(s.want.Ref)
	}
	if err := s.awaitNamespace(ctx); err != nil {
		return err
	}
	c := &change{desired: s.want.Marked(s.Owner), digest: s.want.Digest()}
	if c.digest == s.past.digest {
		c.drift = &Edit{}
	}
	c.isNewRender = c.drift == nil
	if send, err := s.shouldSend(ctx, c); !send {
		return err
	}
	if s.past.digest != "" && s.Owner.IsReferencedBy(c.desired) && s.isOwnerGone(ctx) {
		return gone(s.Owner.Ref)
	}
	return s.recordWrite(ctx, c, Created, s.sendNew(ctx, c.desired))
}

func gone(ref object.Ref) error { return outcome.Supersede("%s has gone meanwhile", ref) }

// isOwnerGone asks the API server once a pass, since the cache may show a garbage-collected child's deletion before
// its owner's. Without an answer the repair goes ahead.
func (a *Applier) isOwnerGone(ctx context.Context) bool {
	a.askedForOwner.Do(func() {
		owner, err := a.Cluster.FetchAsOperator(ctx, a.Owner.Ref)
		a.ownerGone = err == nil && (owner == nil || owner.GetUID() != a.Owner.UID)
	})
	return a.ownerGone
}

func (s *syncer) createAndForget(ctx context.Context) error {
	if found, err := s.Cluster.Identity(ctx, s.want.Ref); err != nil || found != nil {
		return err
	}
	if err := s.awaitNamespace(ctx); err != nil {
		return err
	}
	err := s.sendNew(ctx, s.want.Marked(s.Owner))
	s.Live = nil
	if apierrors.IsConflict(err) {
		return nil
	}
	if err == nil {
		s.Action = Created
	}
	return explain(s.want.Ref, err)
}

func (s *syncer) sendNew(ctx context.Context, desired *unstructured.Unstructured) error {
	omitPlaceholders(desired, nil)
	isSent, err := s.post(ctx, desired)
	if !isSent {
		err = s.send(ctx, desired)
	}
	s.past.lacksNamespace = blamesNamespace(err)
	return cmp.Or(s.awaitNamespace(ctx), err)
}

func blamesNamespace(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	return ok && (apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) ||
		apierrors.IsNotFound(err) && status.ErrStatus.Details != nil && status.ErrStatus.Details.Kind == "namespaces")
}

// awaitNamespace watches the namespace that a create has failed for, instead of retrying.
func (s *syncer) awaitNamespace(ctx context.Context) error {
	if !s.past.lacksNamespace {
		return nil
	}
	ref := s.want.Ref
	namespace, err := s.Cluster.Identity(ctx, object.Named(object.Namespace.WithVersion("v1"), ref.Namespace))
	switch {
	case err != nil:
		// Without the right to watch namespaces, the create is retried as any other failure.
	case namespace == nil:
		return outcome.Wait(outcome.ReasonDependencyNotReady,
			"%s cannot be created: namespace %s does not exist", ref, ref.Namespace)
	case namespace.GetDeletionTimestamp() != nil:
		return terminatingNamespace(ref)
	}
	s.past.lacksNamespace = false
	return nil //nolint:nilerr // See the first case.
}

func terminatingNamespace(ref object.Ref) outcome.Outcome {
	return outcome.Wait(outcome.ReasonTerminating,
		"%s cannot be created: namespace %s is terminating", ref, ref.Namespace)
}
