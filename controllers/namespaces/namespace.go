package namespaces

import (
	"cmp"
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// fenceAnnotation keeps reservations from claiming a namespace. It is a stored format.
const fenceAnnotation = "phaseline.io/writing"

type (
	namespaceRequest = phaseline.Request[*corev1.Namespace]
	namespacePass    = phaseline.Pass[*corev1.Namespace]
)

// idleNamespace is the workload of a Namespace until it is claimed. From then on its children stay as they are.
type idleNamespace struct {
	phaseline.Base[*corev1.Namespace]
}

func (idleNamespace) Render(ctx context.Context, req *namespaceRequest) (phaseline.Desired, error) {
	pool, err := findPool(ctx, req.Reader, poolLabelOf(req.Object))
	if err != nil {
		return phaseline.Desired{}, err
	}
	if pool == nil || !isOwnedBy(req.Object, pool) {
		return phaseline.Desired{}, postpone("the pool of namespace %s is gone", req.Object.Name)
	}
	if err := checkPool(ctx, req, pool); err != nil {
		return phaseline.Desired{}, err
	}
	c := contents{namespaceRequest: req, pool: pool}
	if err := c.render(ctx); err != nil {
		return phaseline.Desired{}, err
	}
	err = c.holdCopies(ctx)
	return c.desired, err
}

// previewNamespace renders only the new namespace of a pool's preview, which stands for all that exist.
func previewNamespace(ctx context.Context, req *namespaceRequest) (phaseline.Desired, error) {
	if existing, err := findNamespace(ctx, req.Reader, req.Object.Name); existing != nil || err != nil {
		return phaseline.Desired{}, err
	}
	return idleNamespace{}.Render(ctx, req)
}

// fence keeps a write to a child from arriving after a claim. A ready namespace can be claimed at any moment, so it
// carries fenceAnnotation until the pass reports. For any other, it is enough that it has not changed.
func fence(ctx context.Context, pass *namespacePass) error {
	if stageOf(pass.Object) != cloudv1.StageReady {
		return pass.ConfirmCurrent(ctx)
	}
	return pass.Update(ctx, pass.Object, func() { annotate(pass.Object, fenceAnnotation, "true") })
}

type namespaceFacts struct {
	pool    *cloudv1.NamespacePool
	missing missingSource
}

// followPool renders the contents. While the pool is paused or invalid, which its own status shows, the namespace
// stays as it is.
func followPool(ctx context.Context, pass *namespacePass) error {
	pass.BeforeWrite(func(ctx context.Context) error { return fence(ctx, pass) })
	err := pass.Render(ctx)
	end := phaseline.OutcomeOf(err)
	pool, poolErr := findPool(ctx, pass.Reader, poolLabelOf(pass.Object))
	isPaused := pool != nil && phaseline.IsPaused(pool)
	if isPaused {
		pass.PauseChildren()
	}
	if end.Reason == reasonInvalidSpec || end.Reason == reasonMissingAPI {
		return phaseline.Wait(phaseline.ReasonPaused, "%v", err).After(end.RequeueAfter)
	}
	if pool == nil {
		return phaseline.Join(err, poolErr)
	}
	if isPaused {
		if end.State == phaseline.Failed || end.State == phaseline.Superseded {
			return err
		}
		return phaseline.Wait(phaseline.ReasonPaused, "pool %s is paused", pool.Name)
	}
	if pool.Annotations[phaseline.DriftAnnotation] == "report" {
		pass.ReportDrift()
	}
	// A ready namespace stays ready while a source cannot be read.
	if stageOf(pass.Object) == cloudv1.StageCreating || end.State != phaseline.Failed {
		missing, _ := pass.Facts().(missingSource)
		pass.SetFacts(namespaceFacts{pool: pool, missing: missing})
	}
	if deadline, limited := creationDeadline(pass.Object, pool); limited && deadline.After(pass.Now) {
		pass.RequeueAt(deadline)
	}
	return err
}

func creationDeadline(namespace *corev1.Namespace, pool *cloudv1.NamespacePool) (deadline time.Time, limited bool) {
	since, err := time.Parse(time.RFC3339, namespace.Annotations[cloudv1.CreatingSinceAnnotation])
	if err != nil {
		since = namespace.CreationTimestamp.Time
	}
	timeout, _ := creationTimeout(pool)
	return since.Add(timeout), timeout > 0 && stageOf(namespace) == cloudv1.StageCreating
}

// ReportStatus lifts the fence, and moves the namespace between the stages creating, ready and error.
func (idleNamespace) ReportStatus(_ context.Context, pass *namespacePass) error {
	namespace := pass.Object
	annotate(namespace, fenceAnnotation, "")
	end := pass.Outcome()
	facts, known := pass.Facts().(namespaceFacts)
	if !known || end.Reason == phaseline.ReasonPaused || end.Reason == phaseline.ReasonRecordingKinds {
		return nil
	}
	label(namespace, facts.pool)
	now := pass.Now.UTC().Format(time.RFC3339)

	if pass.Ready() {
		completed := cmp.Or(namespace.Annotations[cloudv1.CompletedAnnotation], now)
		annotate(namespace, cloudv1.CompletedAnnotation, completed)
		annotate(namespace, cloudv1.CreatingSinceAnnotation, "")
		reason := ""
		if facts.missing != "" {
			reason = reasonSourceMissing
		}
		setStage(namespace, cloudv1.StageReady, reason, string(facts.missing))
		return nil
	}
	if stageOf(namespace) == cloudv1.StageReady {
		annotate(namespace, cloudv1.CreatingSinceAnnotation, now)
	}
	isApplied := pass.Phase() == phaseline.CheckReadyPhase
	switch deadline, limited := creationDeadline(namespace, facts.pool); {
	case limited && !pass.Now.Before(deadline):
		timeout, _ := creationTimeout(facts.pool)
		message := fmt.Sprintf("it was not ready after %s: %s", timeout, end.Message)
		setStage(namespace, cloudv1.StageError, reasonCreationTimedOut, message)
	case end.Reason == phaseline.ReasonChildFailed, end.State == phaseline.Stalled && isApplied:
		setStage(namespace, cloudv1.StageCreating, end.Reason, end.Message)
	case end.IsFailure() && !isApplied:
		setStage(namespace, cloudv1.StageCreating, reasonApplyFailed, end.Message)
	default:
		setStage(namespace, cloudv1.StageCreating, phaseline.ReasonProgressing, end.Message)
	}
	return nil
}

func setStage(namespace *corev1.Namespace, stage cloudv1.Stage, reason, message string) {
	annotate(namespace, cloudv1.StageAnnotation, string(stage))
	annotate(namespace, cloudv1.ReasonAnnotation, reason)
	annotate(namespace, cloudv1.MessageAnnotation, message)
}

// lastOutcome reverses ReportStatus, for a namespace that has a pool.
func lastOutcome(namespace client.Object) (_ phaseline.Outcome, hasPool bool) {
	hasPool = ownerOf(namespace, cloudv1.PoolKind) != nil
	annotations := namespace.GetAnnotations()
	reason := cmp.Or(annotations[cloudv1.ReasonAnnotation], phaseline.ReasonProgressing)
	message := cmp.Or(annotations[cloudv1.MessageAnnotation], "its stage is "+string(stageOf(namespace)))
	switch {
	case stageOf(namespace) == cloudv1.StageReady:
		return phaseline.OutcomeOf(nil), hasPool
	case reason == phaseline.ReasonProgressing || reason == reasonSourceMissing:
		return phaseline.Wait(reason, "%s", message), hasPool
	}
	return phaseline.Stall(reason, "%s", message), hasPool
}
