package fleet

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/test/rollouts"
)

func TestEachShardHaltsABadPlanAtOneOfItsOwn(t *testing.T) {
	f := prepare(t)
	f.startShard("shard=one")
	f.startShard("!shard")
	f.apply(plan(rollouts.First), instance("a, labels: {shard: one}", ""), instance("b, labels: {shard: one}", ""),
		instance("c", ""), instance("d", ""))
	a := f.named("RpaasInstance", "a")
	fleet := &rollouts.Fleet{
		Admin: f.Admin, Namespace: f.ns, Reporting: []schema.GroupVersionKind{a.GroupVersionKind()},
	}
	fleet.Play()
	fleet.AwaitCalm()

	f.apply(plan(rollouts.Bad))
	for _, waiting := range []string{"b", "d"} {
		f.awaitField("RpaasInstance", waiting, "status.rolloutTurn.reason", status.ReasonRolloutHalted)
	}
	Must(t, Same([]string{"a", "c"}, fleet.With(rollouts.Bad)))

	// A workload that moves joins the halt of its new shard.
	f.Patch(f.named("RpaasInstance", "b"), "metadata: {labels: {shard: null}}")
	f.awaitField("RpaasInstance", "c", "status.rollouts.0.waiting", "2")
	Must(t, Same([]string{"a", "c"}, fleet.With(rollouts.Bad)))

	f.apply(plan(rollouts.Good))
	fleet.AwaitImage(rollouts.Good, 4)
	fleet.AwaitCalm()
}
