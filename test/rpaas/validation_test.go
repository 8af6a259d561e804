package rpaas

import (
	"net/http"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/controllers/rpaas"
	"github.com/phaseline/phaseline/internal/cli"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/operator/module"
)

func (f *fixture) validation(name, text string) *v1alpha1.RpaasValidation {
	f.T.Helper()
	f.create("RpaasValidation", name, "spec: {planName: basic, %s}", text)
	return &v1alpha1.RpaasValidation{ObjectMeta: f.meta(name)}
}

// finish stands in for the kubelet. list is containerStatuses or initContainerStatuses.
func (f *fixture) finish(pod *unstructured.Unstructured, list, container string, code int, message string) {
	f.T.Helper()
	f.PatchStatus(pod, "{status: {phase: %s, %s: [{name: %s, state: {terminated: {exitCode: %d, message: %q}}}]}}",
		map[bool]string{true: "Succeeded", false: "Failed"}[code == 0], list, container, code, message)
}

func (f *fixture) awaitResult(v *v1alpha1.RpaasValidation, valid bool, parts ...string) {
	f.T.Helper()
	f.Await(v, func() error {
		return Expect(v.Status.Valid != nil && v.Status.ObservedGeneration == v.Generation, "it is not finished")
	})
	Must(f.T, Expect(*v.Status.Valid == valid && valid == (v.Status.Error == "") &&
		len(v.Status.RevisionHash) == 52, "the status is %+v", v.Status))
	Must(f.T, Mentions(v.Status.Error, parts...))
	f.AwaitGone(f.named("Pod", "validation-"+v.Name))
}

func TestAValidationHasItsPodsResult(t *testing.T) {
	t.Parallel()
	f := start(t, "rpaas")
	v := f.validation("web",
		"blocks: {http: {value: 'nonsense {{ .Instance.Name }};'}}, tlsSessionResumption: {sessionTicket: {}}")
	pod := f.await("Pod", "validation-web", "spec.containers.0.image", "nginx:1", "spec.volumes.0.secret.secretName",
		"validation-web")
	config := f.await("ConfigMap", "validation-web")
	Must(t, Mentions(Field(config, "data"), "nonsense web;"))

	f.Patch(f.plan, "{spec: {config: {user: nginx}}}")
	f.AwaitReplaced(pod)
	f.awaitReason(v, "Progressing")
	Must(t, Same(0, v.Status.ObservedGeneration))
	f.finish(pod, "containerStatuses", "validation", 1, `unknown directive "nonsense"`)
	f.awaitResult(v, false)
	Must(t, Same(`unknown directive "nonsense"`, v.Status.Error))
	f.AwaitGone(f.named("Secret", "validation-web"))
	f.Intact(config)

	f.Patch(f.plan, "{spec: {image: 'nginx:2'}}")
	f.operator.QuietRestart(v)
	f.create("Secret", "web-session-tickets", "stringData: {ticket.0.key: '%048d'}", 0)
	f.Patch(v, "{spec: {blocks: null}}")
	pod = f.await("Pod", "validation-web", "spec.volumes.0.secret.secretName", "web-session-tickets")
	f.finish(pod, "containerStatuses", "validation", 0, "the test is successful")
	f.awaitResult(v, true)
}

func TestStatusShowsAValidationsFailedPodAsFailed(t *testing.T) {
	t.Parallel()
	f := start(t, "rpaas")
	v := f.validation("web", "")
	pod := f.await("Pod", "validation-web")
	f.awaitReason(v, "Progressing")
	// A running operator would remove the pod at once.
	f.operator.Stop()
	f.finish(pod, "containerStatuses", "validation", 1, "nonsense")

	command := cli.Root("phaseline", module.SetOf(rpaas.Module(rpaas.DefaultOptions())))
	tree := Execute(command, "", "status", "rpaasvalidation/web", "-n", v.Namespace,
		"--kubeconfig", shared.Admin.Kubeconfig)
	Must(t, Mentions(tree.Stdout+tree.Stderr, "✗ Pod"))
}

func TestWhatTheSpecIsToBlameForIsInvalid(t *testing.T) {
	t.Parallel()
	f := start(t, "rpaas")
	f.awaitResult(f.validation("flavor", "flavors: [none]"), false, "RpaasFlavor")
	f.awaitResult(f.validation("template", "blocks: {root: {value: '{{'}}"), false, "spec.blocks.root")
	v := f.validation("init", "podTemplate: {initContainers: [{name: fetch, image: a}]}")
	f.finish(f.await("Pod", "validation-init"), "initContainerStatuses", "fetch", 2, "")
	f.awaitResult(v, false, "init container fetch failed: exit status 2")

	v = f.validation("hanging", "")
	f.PatchStatus(f.await("Pod", "validation-hanging"),
		"{status: {phase: Running, containerStatuses: [{name: validation, state: {running: {startedAt: %q}}}]}}",
		time.Now().Add(-time.Hour).Format(time.RFC3339))
	f.awaitResult(v, false, "nginx -t has not finished within 5m0s")
}

// The rpaas API gives a validation the annotations of its instance, and polls for a result:
// https://github.com/tsuru/rpaas-operator/blob/faa0646e033d/internal/pkg/rpaas/validation/manager.go#L308-L380
func TestAValidationThatInheritsAPauseGetsItsResult(t *testing.T) {
	t.Parallel()
	f := start(t, "rpaas")
	f.create("RpaasValidation", "web",
		"metadata: {annotations: {phaseline.io/paused: 'true'}}, spec: {planName: basic}")
	f.finish(f.await("Pod", "validation-web"), "containerStatuses", "validation", 0, "")
	f.awaitResult(&v1alpha1.RpaasValidation{ObjectMeta: f.meta("web")}, true)
}

// For a spec that it has seen before, the rpaas API repeats the stored result. See waitController, linked above.
func TestTroubleInTheClusterIsNoResult(t *testing.T) {
	t.Parallel()
	f := prepare(t, "rpaas")
	f.options.ValidationTimeout = time.Second
	f.operator.Start()
	lift := f.operator.Refuse(Write, "/pods/validation-refused", http.StatusForbidden)
	slow, refused := f.validation("slow", ""), f.validation("refused", "")
	blocked, evicted := f.validation("blocked", ""), f.validation("evicted", "")

	earlier := f.await("Pod", "validation-blocked")
	f.Patch(earlier, "{metadata: {finalizers: [test.phaseline.io/hold]}}")
	f.Patch(blocked, "{spec: {replicas: 2}}")
	f.PatchStatus(f.await("Pod", "validation-slow"),
		"{status: {containerStatuses: [{name: validation, state: {waiting: {reason: ImagePullBackOff}}}]}}")
	pod := f.await("Pod", "validation-evicted")
	const killed = "containerStatuses: [{name: validation, state: {terminated: {exitCode: 137}}}]"
	for _, end := range []string{
		"reason: OutOfcpu", "reason: Evicted, " + killed,
		"conditions: [{type: DisruptionTarget, status: 'True'}], " + killed,
	} {
		f.PatchStatus(pod.DeepCopy(), "{status: {phase: Failed, %s}}", end)
		f.AwaitReplaced(pod)
	}

	f.awaitReason(slow, "PodNotStarted", "has not started within 1s: ImagePullBackOff")
	f.awaitEvent(slow, "PodNotStarted")
	Must(t, Same(slow.Generation, slow.Status.ObservedGeneration)) // Otherwise kstatus overlooks the stall.
	f.awaitReason(refused, "Forbidden", "refused by the test")
	f.awaitReason(blocked, "Terminating")
	all := []*v1alpha1.RpaasValidation{slow, refused, blocked, evicted}
	for _, v := range all {
		f.Get(v)
		Must(t, Expect(v.Status.Valid == nil && v.Status.Error == "", "%s has the status %+v", v.Name, v.Status))
	}

	lift()
	f.operator.Restart() // This ends the back-off.
	f.Run("patch", "pod", earlier.GetName(), "-n", f.ns, "-p", `{"metadata": {"finalizers": null}}`)
	f.AwaitReplaced(earlier)
	for _, v := range all {
		f.finish(f.await("Pod", "validation-"+v.Name), "containerStatuses", "validation", 0, "")
		f.awaitResult(v, true)
	}
}
