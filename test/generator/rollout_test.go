package generator

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/test/rollouts"
)

func TestABadCollectionReachesOneComponentOfTwelve(t *testing.T) {
	t.Parallel()
	const group = "park.test.phaseline.io"
	admin := cluster.For(t)
	park := named(t, group+"/v1", "Park", "park", "park")
	admin.Create(Namespace("park"), park)
	keeper := named(t, group+"/v1", "Keeper", "park", "")
	for n := range rollouts.Size {
		keeper = named(t, group+"/v1", "Keeper", "park", fmt.Sprintf("keeper-%02d", n))
		admin.Create(keeper)
	}

	// A process that is killed keeps its lease, and the next would have to wait for that to run out.
	user, flags := account(admin, group), []string{"--modules", group, "--rollout-soak=100ms", "--leader-elect=false"}
	running := start(t, user, flags...)
	fleet := &rollouts.Fleet{
		Admin: admin, Namespace: "park", Input: park,
		Reporting: []schema.GroupVersionKind{park.GroupVersionKind(), keeper.GroupVersionKind()},
		Change:    func(image string) { admin.Patch(park, "spec: {image: %q}", image) },
		Kill: func() {
			admin.Await(keeper, ready(keeper), has(keeper, "status.conditions",
				"reason:RolloutHalted state:Complete status:False type:UpToDate", "place 12 of 12"))
			Must(t, running.Kill())
			start(t, user, flags...)
		},
	}
	fleet.Check()
	fleet.AwaitCounts(status.RolloutComplete, rollouts.Size, 0, 0)
	admin.Await(park, has(park, "status.rollouts", "updated:12"))
}
