package chart

import (
	"maps"
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/standin"
)

// running returns the hooks whose Jobs have not ended.
func (c *cluster) running() []string {
	jobs := c.jobs()
	maps.DeleteFunc(jobs, func(_ string, job *batchv1.Job) bool { return len(job.Status.Conditions) > 0 })
	return slices.Sorted(maps.Keys(jobs))
}

// finish waits until a hook is the only one that runs, and ends it.
func (c *cluster) finish(shop *unstructured.Unstructured, hook string, state standin.State, meanwhile func()) {
	c.T.Helper()
	Eventually(c.T, func() error { return Same([]string{hook}, c.running()) })
	c.Settle(shop)
	Must(c.T, Same([]string{hook}, c.running()))
	meanwhile()
	job, err := object.ToUnstructured(c.jobs()[hook], c.Scheme)
	Must(c.T, err)
	standin.Play(c.T.Context(), c.Client, job, state)
}

func (c *cluster) bringUpPods() {
	deployment := c.child("Deployment", "")
	c.Await(deployment)
	standin.Play(c.T.Context(), c.Client, deployment, standin.Ready)
}

func TestHooksRunInHelmsOrder(t *testing.T) {
	c := start(t, "hooks")
	shop, deployment := c.shop(`{hooks: {enabled: true}}`), c.child("Deployment", "")
	account, lastAccount := c.child("ServiceAccount", "-hooks"), c.child("ServiceAccount", "-export")
	const image = "spec.template.spec.containers.0.image"
	c.Create(shop)

	c.finish(shop, "seed", standin.Ready, func() { c.Get(account) })
	c.finish(shop, "migrate", standin.Ready, func() {
		Must(t, Expect(!c.Exists(deployment), "the Deployment has not waited for the hooks"))
	})
	c.Await(deployment)
	c.Settle(shop)
	Must(t, Same(nil, c.running()))
	c.bringUpPods()
	c.finish(shop, "announce", standin.Failed, func() {})
	c.awaitMessage(shop, "hooks-announce", "phaseline.io/retry")
	Eventually(t, func() error { return Same([]string{"migrate"}, slices.Collect(maps.Keys(c.jobs()))) })
	c.Patch(shop, `{metadata: {annotations: {phaseline.io/retry: "1"}}}`)
	c.finish(shop, "announce", standin.Ready, func() {})
	c.awaitReady(shop)
	c.AwaitGone(account, lastAccount)
	c.Restart()
	c.Settle(shop)
	Must(t, Same([]string{"announce", "migrate"}, slices.Sorted(maps.Keys(c.jobs()))))
	c.Quiet(shop)

	c.Patch(shop, `{spec: {image: {tag: "3"}}}`)
	c.finish(shop, "backup", standin.Ready, func() { c.Get(account) })
	c.finish(shop, "migrate", standin.Ready, func() { c.awaitField(deployment, image, "shop:2.1") })
	c.awaitField(deployment, image, "shop:3")
	c.bringUpPods()
	c.awaitReady(shop)
	c.AwaitGone(account)
	Must(t, Same(nil, c.running()))

	// They run again for a ConfigMap that they read, and not for any other edit.
	c.Patch(shop, `{spec: {greeting: Hello}}`)
	c.awaitReady(shop)
	c.Patch(shop, `{spec: {sessions: {megabytes: 64}}}`)
	c.finish(shop, "backup", standin.Ready, func() {})
	c.finish(shop, "migrate", standin.Ready, func() {})
	c.awaitReady(shop)

	c.Delete(shop)
	c.finish(shop, "export", standin.Ready, func() { c.Intact(deployment, lastAccount) })
	c.AwaitGone(shop, deployment, lastAccount)

	// The generated values outlive the workload, since its CRD does. A new one is a new install all the same.
	shop = c.shop(`{hooks: {enabled: true}}`)
	c.Create(shop)
	c.finish(shop, "seed", standin.Ready, func() {})
}
