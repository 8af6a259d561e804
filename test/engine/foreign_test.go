package engine

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
	"github.com/phaseline/phaseline/test/widget"
)

const fence = "test.phaseline.io/writing"

// lodger works on foreign objects, and reports in an annotation.
type lodger struct{ rendering }

func (lodger) ReportStatus(_ context.Context, p *pass) error {
	metav1.SetMetaDataAnnotation(&p.Object.ObjectMeta, "lodger", p.Outcome().Reason)
	delete(p.Object.Annotations, fence)
	return nil
}

func setFence(_ context.Context, p *pass) error {
	p.BeforeWrite(func(ctx context.Context) error {
		return p.Update(ctx, p.Object, func() { metav1.SetMetaDataAnnotation(&p.Object.ObjectMeta, fence, "true") })
	})
	return nil
}

func TestAControllerOfForeignObjectsFencesItsWritesAndLeavesWhatItNoLongerSelects(t *testing.T) {
	f := prepare(t)
	f.kind.Report = phaseline.InMetadata
	f.kind.Selects = func(w metav1.Object) bool { return w.GetLabels()["taken"] == "" }
	f.steps = []step{{Name: "fence", Before: phaseline.DependencyPhase, Run: setFence}}
	first, second := f.configMap("first", "1"), f.configMap("second", "2")
	detached := phaseline.Child{Detached: true}
	annotated := func(key, want string) func() error {
		return func() error { return Same(want, f.widget.Annotations[key]) }
	}
	f.start(lodger{rendering{renderFunc: revisions(as(detached, first), as(detached, second))}})
	f.Await(f.widget, annotated("lodger", "Succeeded"), annotated(fence, ""))
	Must(t, Same(widget.Status{}, f.widget.Status))

	lift := f.operator.Hold(Write, "/configmaps/second")
	f.revise(1)
	f.Await(f.widget, annotated(fence, "true"))
	lift()
	f.AwaitGone(first)
	f.Await(f.widget, annotated(fence, ""))

	f.Get(second)
	f.Patch(f.widget, `{metadata: {labels: {taken: "true"}}, spec: {revision: 2}}`)
	f.operator.Restart()
	other := f.newWidget("other")
	f.Create(other)
	f.operator.Settle(other)
	f.Intact(second)
	Must(t, Same(nil, second.GetOwnerReferences()))
}

func TestAWakeUpTimeHoldsHoweverThePassEnds(t *testing.T) {
	f := prepare(t)
	var passes atomic.Int32
	run := func(_ context.Context, p *pass) error {
		if passes.Add(1) > 3 {
			return nil
		}
		p.RequeueAt(p.Now.Add(time.Hour))
		p.RequeueAt(p.Now.Add(50 * time.Millisecond))
		return phaseline.Stall("Early", "nothing but the time will change")
	}
	f.steps = []step{{Name: "alarm", Before: phaseline.DependencyPhase, Run: run}}
	f.bringUp(revisions())
}
