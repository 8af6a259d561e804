package fleet

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/controllers/namespaces"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/operator/module"
)

const (
	pause  = `{metadata: {annotations: {phaseline.io/paused: "true"}}}`
	resume = `{metadata: {annotations: {phaseline.io/paused: null}}}`
	image  = "spec.template.spec.containers.0.image"
)

// awaitReason waits until the condition Ready has the reason, and mentions all the parts.
func (f *fixture) awaitReason(obj *unstructured.Unstructured, reason string, parts ...string) {
	f.T.Helper()
	f.Await(obj, func() error {
		ready, err := ReadyCondition(obj)
		if err != nil || ready.Reason != reason {
			return Expect(false, "want %s, got %+v, %v", reason, ready, err)
		}
		return Mentions(strings.ReplaceAll(ready.Message, obj.GetNamespace()+"/", "NS/"), parts...)
	})
}

func TestAHandEditOfAPausedInstancesDeploymentStays(t *testing.T) {
	f := start(t)
	f.apply(plan("nginx:1"), instance("a", ""), instance("b", ""))
	a, nginx := f.named("RpaasInstance", "a"), f.named("Nginx", "a")
	deployment := f.awaitField("Deployment", "a", image, "nginx:1")

	f.Patch(a, pause)
	f.awaitReason(nginx, "Paused", "paused with RpaasInstance NS/a")
	for _, name := range []string{"a", "b"} {
		f.awaitField("Deployment", name, image, "nginx:1")
		f.Run("set", "image", "-n", f.ns, "deployment/"+name, "nginx=nginx:hotfix")
	}
	f.awaitField("Deployment", "b", image, "nginx:1")
	f.operator.QuietRestart(a, nginx)
	Must(t, f.Check(deployment, func() error { return Same("nginx:hotfix", Field(deployment, image)) }))
	Must(t, Mentions(strings.Join(strings.Fields(f.Run("get", "nginx", "a", "-n", f.ns)), " "),
		"READY REASON", "False Paused"))

	// The child's own pause outlasts its parent's, which ends while no operator runs.
	f.Patch(nginx, pause)
	f.operator.Stop()
	f.Patch(a, resume)
	f.operator.Start()
	f.Await(nginx, func() error { return Same("", nginx.GetAnnotations()["phaseline.io/paused-by"]) })
	f.operator.Settle(nginx)
	f.awaitReason(nginx, "Paused", "paused by the annotation phaseline.io/paused")
	Must(t, f.Check(deployment, func() error { return Same("nginx:hotfix", Field(deployment, image)) }))

	f.Patch(nginx, resume)
	f.awaitField("Deployment", "a", image, "nginx:1")
}

func TestAPauseGoesDownThroughWorkloadsThatAreNobodyElses(t *testing.T) {
	f := start(t)
	const common = "{apiVersion: nginx.tsuru.io/v1alpha1, kind: Nginx, metadata: {name: common}}"
	other := strings.Replace(template(common), "name: NS", "name: NS-other", 1)
	f.apply(plan("nginx:1"), source("s", ""), other, template(common, `{apiVersion: extensions.tsuru.io/v1alpha1,
		kind: RpaasInstance, metadata: {name: made}, spec: {planName: basic}}`))
	parent, grandchild, shared := f.named("Template", f.ns), f.named("Nginx", "made"), f.named("Nginx", "common")
	f.awaitReason(grandchild, "Progressing")
	f.awaitReason(shared, "Progressing")
	f.awaitReason(f.named("Template", f.ns+"-other"), "Progressing")

	f.Patch(parent, pause)
	f.awaitReason(f.named("RpaasInstance", "made"), "Paused", "paused with Template "+f.ns)
	f.awaitReason(grandchild, "Paused", "paused with RpaasInstance NS/made")
	f.operator.Quiet(parent, shared)
	f.awaitReason(shared, "Progressing")

	f.Patch(parent, resume)
	f.awaitReason(grandchild, "Progressing")

	// A Template leaves its children behind, and nobody would be left to resume them.
	f.Patch(parent, pause)
	f.awaitReason(grandchild, "Paused")
	f.Delete(parent)
	f.awaitReason(grandchild, "Progressing")
}

func TestAPausedPoolPausesTheWorkloadsInItsNamespaces(t *testing.T) {
	f := prepare(t)
	f.operator.Modules = append(f.operator.Modules, module.Module(namespaces.Module))
	f.operator.Start()
	f.apply(document("NamespacePool", "NS",
		"spec: {size: 1, resources: [{apiVersion: nginx.tsuru.io/v1alpha1, kind: Nginx, metadata: {name: NS}}]}"))
	pool, nginx := f.named("NamespacePool", f.ns), f.named("Nginx", f.ns)
	Eventually(t, func() error {
		nginx.SetNamespace(f.Run("get", "namespaces", "-l", "pool="+f.ns, "-o", "jsonpath={.items[*].metadata.name}"))
		return Expect(nginx.GetNamespace() != "", "the pool has no namespace")
	})
	f.awaitReason(nginx, "Progressing")

	f.Patch(pool, pause)
	f.awaitReason(nginx, "Paused", "paused with Namespace "+nginx.GetNamespace())
	f.Patch(pool, resume)
	f.awaitReason(nginx, "Progressing")
	f.Delete(pool)
	f.Delete(nginx)
}
