package rpaas

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/internal/engine/child"
	. "github.com/phaseline/phaseline/internal/harness"
)

// leave creates a child as the operators before this one do: with an update, and with no mark but its owner.
func (f *fixture) leave(obj, owner *unstructured.Unstructured) *unstructured.Unstructured {
	f.T.Helper()
	obj.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())})
	f.As("manager").Create(obj)
	return obj
}

func TestATakeoverIsASystemRolloutThatAlsoClearsUp(t *testing.T) {
	t.Parallel()
	f := prepare(t, "rpaas")
	f.create("Secret", "unlabelled", "stringData: {tls.crt: a, tls.key: b}")
	owner := f.create("RpaasInstance", "web",
		"spec: {planName: basic, configHistoryLimit: 1, tls: [{secretName: unlabelled}]}")
	f.PatchStatus(owner, "{status: {observedGeneration: 1, revisionHash: theirs, nginxUpdated: true}}")
	config := f.leave(f.object("ConfigMap", "web-config-0123456789",
		"metadata: {labels: {type: config, instance: web}}"), owner)
	theirs := f.leave(f.object("Nginx", "web",
		"spec: {config: {kind: ConfigMap, name: web-config-0123456789}, service: {}}"), owner)
	budget := f.leave(f.object("PodDisruptionBudget", "web", "spec: {maxUnavailable: 1}"), owner)

	f.operator.Start()
	i := &v1alpha1.RpaasInstance{ObjectMeta: f.meta("web")}
	f.awaitTurn(i, "a new program")
	f.operator.Quiet(i)
	Must(t, Same(theirs.GetResourceVersion(), f.nginx("web").ResourceVersion))

	f.options.SystemRollouts.Operations = 1
	f.operator.Restart()
	f.rolledOut(i)
	f.awaitEvent(i, applied)
	f.Intact(theirs)
	Must(t, has(theirs, "spec.service", "<nil>"))
	f.AwaitGone(config, budget)
}

func TestATakeoverKeepsAnAutoscaledCountTheNodePortsAndThePods(t *testing.T) {
	t.Parallel()
	f := start(t, "nginx")
	n := f.create("Nginx", "web",
		`spec: {service: {type: NodePort}, cache: {path: /c, size: 1Gi}, config: {kind: Inline, value: text},
		podTemplate: {hostNetwork: true, serviceAccountName: own,
			containers: [{name: s, image: s, ports: [{containerPort: 1}]}]}}`)
	made := []*unstructured.Unstructured{f.await("Deployment", "web"), f.await("Service", "web-service")}
	f.operator.Stop()

	Must(t, unstructured.SetNestedField(made[0].Object, int64(4), "spec", "replicas"))
	var theirs []*unstructured.Unstructured
	for _, obj := range made {
		f.Delete(obj)
		f.AwaitGone(obj)
		unmarked := f.named(obj.GetKind(), obj.GetName())
		unmarked.Object["spec"] = obj.Object["spec"]
		theirs = append(theirs, f.leave(unmarked, n))
	}
	f.operator.Start()
	for _, before := range theirs {
		after := f.named(before.GetKind(), before.GetName())
		f.Await(after, func() error { return Expect(child.IsLabelled(after), "it has not been taken over") })
		Must(t, Same(before.Object["spec"], after.Object["spec"]))
	}
}

// restore creates the sample in the test's namespace, and returns what the original operators made of it.
func (f *fixture) restore(sample string) []*unstructured.Unstructured {
	f.T.Helper()
	inputs := Read(f.T, Compat(f.T, "rpaas/samples/"+sample+".yaml"))
	outputs := Read(f.T, Compat(f.T, "rpaas/expected/"+sample+".yaml"))
	f.Delete(f.plan)
	for _, obj := range slices.Concat(inputs, outputs) {
		obj.SetNamespace(f.ns)
		if obj.GetKind() == "Deployment" {
			Must(f.T, unstructured.SetNestedField(obj.Object, f.ns, "spec", "template", "metadata", "namespace"))
		}
	}
	for _, obj := range inputs {
		Must(f.T, client.IgnoreAlreadyExists(f.Client.Create(f.T.Context(), obj)))
	}
	return outputs
}

func TestTakingOverTheOriginalsDeploymentsRestartsNoPod(t *testing.T) {
	t.Parallel()
	for _, sample := range []string{"nginx-simple", "nginx-tls", "nginx-autoscaling", "rpaas-full"} {
		t.Run(sample, func(t *testing.T) {
			f := prepare(t, "nginx")
			outputs := f.restore(sample)
			outputs = slices.DeleteFunc(outputs, func(obj *unstructured.Unstructured) bool {
				return obj.GetKind() == "Certificate"
			})
			var owner *unstructured.Unstructured
			for _, obj := range outputs {
				reference := obj.GetOwnerReferences()[0]
				owner = f.await(reference.Kind, reference.Name)
				f.leave(obj, owner)
			}
			f.operator.Start()
			f.awaitReason(f.nginx(owner.GetName()), "Progressing")
			for _, before := range outputs {
				after := f.await(before.GetKind(), before.GetName())
				Must(t, Same(before.Object["spec"], after.Object["spec"]))
			}
			f.operator.Quiet(owner)
		})
	}
}

func TestTheFullSampleGivesTheOriginalsObjects(t *testing.T) {
	t.Parallel()
	f := prepare(t)
	expected := f.restore("rpaas-full")
	f.operator.Start()
	i := &v1alpha1.RpaasInstance{ObjectMeta: f.meta("my-instance")}
	f.awaitReason(i, "CertificateNotReady")
	f.lacks("Nginx", "my-instance")
	f.PatchStatus(f.named("Certificate", "my-instance-cert-manager-self-signed"),
		"{status: {conditions: [{type: Ready, status: 'True'}]}}")
	f.awaitReason(i, "Progressing", "0 of 2")
	Must(t, Mentions(f.config("my-instance"), "# My custom root block", "# My custom HTTP block",
		"# My custom server block"))

	ours := strings.NewReplacer("my-instance-config-4e8dcbd014", f.nginx("my-instance").Spec.Config.Name)
	for _, want := range expected {
		got := f.await(want.GetKind(), ours.Replace(want.GetName()))
		for _, field := range []string{"clusterIP", "clusterIPs"} {
			unstructured.RemoveNestedField(got.Object, "spec", field)
		}
		Must(t, Same(ours.Replace(Field(want, "spec")),
			regexp.MustCompile(` nodePort:\d+`).ReplaceAllString(Field(got, "spec"), "")))
		for _, pairs := range [][2]map[string]string{
			{want.GetLabels(), got.GetLabels()},
			{want.GetAnnotations(), got.GetAnnotations()},
		} {
			maps.DeleteFunc(pairs[1], func(key, _ string) bool { return strings.HasPrefix(key, "phaseline.io/") })
			Must(t, Same(ours.Replace(fmt.Sprint(pairs[0])), fmt.Sprint(pairs[1])))
		}
	}
}

func TestTheOriginalsValidationPodIsReplaced(t *testing.T) {
	t.Parallel()
	f := prepare(t, "rpaas")
	v := f.validation("web", "")
	f.await("ServiceAccount", "default")
	theirs := f.leave(f.object("Pod", "validation-web", `metadata: {finalizers: [test.phaseline.io/hold]},
		spec: {containers: [{name: a, image: a}]}`), f.await("RpaasValidation", "web"))

	f.operator.Start()
	f.awaitReason(v, "Terminating", "Pod "+f.ns+"/validation-web")
	f.operator.Settle(v)
	f.lacks("ConfigMap", "validation-web")
	f.Run("patch", "pod", theirs.GetName(), "-n", f.ns, "-p", `{"metadata": {"finalizers": null}}`)
	f.AwaitReplaced(theirs)
	f.finish(theirs, "containerStatuses", "validation", 0, "")
	f.awaitResult(v, true)
}
