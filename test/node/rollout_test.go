package node

import (
	"slices"

	"github.com/phaseline/phaseline/apis/status"
	. "github.com/phaseline/phaseline/internal/harness"
)

// The node can pull no image, so any other than its own is a bad one.
func aBadPlanHaltsAtOneInstance(f *fixture) {
	plan, names := f.plan(), []string{"a", "b", "c"}
	for _, name := range names {
		f.create("RpaasInstance", name,
			`{planName: basic, replicas: 1, blocks: {server: {value: 'location /edition { return 200 "1"; }'}}}`)
	}
	pods := map[string][]string{}
	for _, name := range names {
		f.awaitEdition(name, "1")
		pods[name] = f.podNames(name)
	}
	// Kubernetes then gives the first one up sooner than after ten minutes.
	deployment, canary := f.named("Deployment", "a"), f.named("RpaasInstance", "a")
	f.Patch(deployment, "spec: {progressDeadlineSeconds: 15}")
	// That edit leaves it not ready for a moment, and one that is not ready is no canary.
	f.await(deployment, "status.observedGeneration", Field(deployment, "metadata.generation"))
	for _, kind := range []string{"Nginx", "RpaasInstance"} {
		f.Run("wait", "--namespace", f.ns, "--for=condition=Ready", kind, "--all")
	}

	f.Patch(plan, "spec: {image: 'example.invalid/nginx:missing'}")
	f.await(canary, "status.rollouts.0.state", string(status.RolloutHalted))
	f.T.Logf("the rollout: %s", Field(canary, "status.rollouts.0"))
	Must(f.T, Same("2", Field(canary, "status.rollouts.0.waiting")))
	Must(f.T, Mentions(f.AwaitEvents(plan, "Warning", 1)[0], status.ReasonRolloutHalted, "RpaasInstance halt/a"))
	for _, name := range names[1:] {
		f.await(f.named("RpaasInstance", name), "status.rolloutTurn.reason", status.ReasonRolloutHalted)
	}

	f.Patch(plan, "spec: {image: %q}", nginxImage)
	for _, name := range names {
		f.awaitEdition(name, "1")
		f.until(func() error {
			return Expect(slices.Equal(pods[name], f.podNames(name)), "%s has the pods %v", name, f.podNames(name))
		})
	}
}
