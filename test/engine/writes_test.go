package engine

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// keepAccount creates an account that is no child at revision 0, labels it at revision 1 and deletes it at revision 2.
func keepAccount(ctx context.Context, p *pass) error {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: p.Object.Namespace, Name: "theirs"}}
	err := p.Reader.Get(ctx, client.ObjectKeyFromObject(account), account)
	switch revision := p.Object.Spec.Revision; {
	case client.IgnoreNotFound(err) != nil:
		return err
	case err != nil && revision == 0:
		return p.Create(ctx, account)
	case err == nil && revision == 1:
		return p.Update(ctx, account, func() { metav1.SetMetaDataLabel(&account.ObjectMeta, "seen", "yes") })
	case err == nil && revision == 2:
		return p.Delete(ctx, account)
	}
	return nil
}

func TestAKindsOwnWritesObeyThePauseShowInEventsAndCostNothingWhenIdle(t *testing.T) {
	f := prepare(t)
	account := f.account("theirs")
	// A step that runs during a pause still cannot write.
	f.steps = []step{{Name: "account", Before: phaseline.DependencyPhase, ReadOnly: true, Run: keepAccount}}
	f.bringUp(revisions())
	f.Await(account)

	f.Patch(f.widget, `{metadata: {annotations: {%s: "true"}}, spec: {revision: 1}}`, phaseline.PausedAnnotation)
	f.await(phaseline.ReasonPaused)
	f.awaitField(account, "metadata.labels", "<nil>")
	f.Patch(f.widget, `{metadata: {annotations: null}}`)
	f.awaitField(account, "metadata.labels.seen", "yes")
	f.AwaitEvents(f.widget, corev1.EventTypeNormal, 2)
	f.operator.Quiet(f.widget)

	f.revise(2)
	f.AwaitGone(account)
	Eventually(t, func() error {
		return Mentions(strings.Join(f.Events(f.widget, corev1.EventTypeNormal), "\n"),
			"Created ServiceAccount theirs", "Updated ServiceAccount theirs", "Deleted ServiceAccount theirs")
	})
}

func TestAWriteThatLosesARaceIsDecidedAgainAndIsNoFailure(t *testing.T) {
	f := prepare(t)
	account := f.account("theirs")
	f.steps = []step{{Name: "account", Run: keepAccount}}
	f.bringUp(revisions())

	f.operator.Take()
	lift := f.operator.Hold(Write, "/serviceaccounts/theirs")
	var decisions atomic.Int32
	f.operator.Stop()
	f.steps[0].Run = func(ctx context.Context, p *pass) error {
		p.BeforeWrite(func(context.Context) error { decisions.Add(1); return nil })
		return keepAccount(ctx, p)
	}
	f.revise(1)
	f.operator.Start()
	Eventually(t, func() error { return Same(1, decisions.Load()) })
	f.Patch(account, `{metadata: {labels: {other: kept}}}`)
	lift()

	f.awaitField(account, "metadata.labels", "map[other:kept seen:yes]")
	f.awaitReady()
	Must(t, Same(2, decisions.Load()))
	Must(t, Same(nil, f.Events(f.widget, corev1.EventTypeWarning)))
}

func TestAPatchThatIsAlwaysSentDoesNotWaitForAChild(t *testing.T) {
	f := prepare(t)
	theirs := f.account("theirs")
	f.Create(theirs)
	f.start(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		before := &corev1.ServiceAccount{}
		err := req.Reader.Get(ctx, client.ObjectKey{Namespace: f.namespace, Name: "theirs"}, before)
		after := before.DeepCopy()
		after.Annotations = map[string]string{"patched": "yes"}
		return phaseline.Desired{
			Children: as(phaseline.Child{ReadyWhen: "false"}, f.configMap("settings", "x")),
			Patches:  []phaseline.Patch{{Before: before, After: after, Always: true}},
		}, err
	}))
	f.await(phaseline.ReasonProgressing)
	f.awaitField(theirs, "metadata.annotations.patched", "yes")
	Must(t, Same("Check-Ready", f.widget.Status.Phase))
}
