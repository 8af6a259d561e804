package conformance

import (
	"context"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/harness"
)

// forbidEarlyStages returns a stand-in that looks at the Deployments of the scenario "rollout". The end of a run does
// not show in what order they have changed. Each is a stage of its own, so a soak has to lie between any two turns.
func forbidEarlyStages(t *testing.T) func(context.Context, client.Client, *unstructured.Unstructured) {
	t.Helper()
	var mu sync.Mutex
	turns := map[string]int64{}
	return func(_ context.Context, _ client.Client, deployment *unstructured.Unstructured) {
		mu.Lock()
		defer mu.Unlock()
		name, at := deployment.GetName(), rollout.MarkOf(deployment).Turn.At
		if deployment.GetLabels()["scenario"] != "rollout" || at == turns[name] {
			return
		}
		for other, otherAt := range turns {
			apart := (time.Duration(at-otherAt) * time.Millisecond).Abs()
			if at != 0 && other != name && apart < harness.Soak {
				t.Errorf("the turns of %s and %s are only %s apart", other, name, apart)
			}
		}
		turns[name] = at
	}
}
