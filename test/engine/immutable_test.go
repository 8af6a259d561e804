package engine

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
	"github.com/phaseline/phaseline/test/widget"
)

var recreating = phaseline.Child{Ready: phaseline.Exists, Recreate: true}

// lockCRD defines the kind Lock, whose rules on changes are worded as no built-in kind's are.
func (f *fixture) lockCRD() *unstructured.Unstructured {
	return Object(f.T,
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: locks.%[1]s},
spec: {group: %[1]s, scope: Namespaced, names: {kind: Lock, plural: locks},
  versions: [{name: v1, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object,
    x-kubernetes-validations: [
      {rule: "has(self.root) == has(oldSelf.root) && (!has(self.root) || self.root == oldSelf.root)"}],
    properties: {root: {type: string, maxLength: 3}, spec: {type: object,
      x-kubernetes-validations: [{rule: "!has(self.left) || !has(self.right)", message: the side is immutable}],
      properties: {left: {type: string}, right: {type: string},
        key: {type: string, maxLength: 3, x-kubernetes-validations: [{rule: self == oldSelf, message: hands off}]},
        size: {type: integer, minimum: 0,
          x-kubernetes-validations: [{rule: self >= oldSelf, reason: FieldValueForbidden,
            message: nur wachsen}]}}}}}}}]}}`,
		f.gadgetGroup())
}

func TestAnImmutableFieldIsKnownWhateverItsWording(t *testing.T) {
	f := prepare(t)
	f.install(f.lockCRD())
	const (
		pod      = "spec: {restartPolicy: Never, containers: [{name: c, image: c, workingDir: %s}]}"
		template = "template: {metadata: {labels: {a: one, b: one}}, spec: {containers: [{name: c, image: c}]}}"
		storage  = "storage.k8s.io/v1"
	)
	lock := f.gadgetGroup() + "/v1"
	cases := []struct{ apiVersion, kind, body, field, before, after, invalid string }{
		{"v1", "Secret", "immutable: true\ndata: {%s: YQ==}", "data", "a", "b", "a/b"},
		{"v1", "Secret", "type: %s", "type", "Opaque", "example.com/own", "kubernetes.io/tls"},
		{"v1", "ConfigMap", "immutable: true\ndata: {%s: a}", "data", "a", "b", "a/b"},
		{"v1", "Pod", strings.Replace(pod, "%s", "/, ports: [{containerPort: %s}]", 1), "spec", "80", "81", "99999"},
		{
			"v1", "Service", "spec: {ports: [{port: 80}], %s}", "spec.clusterIPs[0]", "", "clusterIP: None",
			"clusterIP: x",
		},
		{
			"v1", "Service", "spec: {type: LoadBalancer, loadBalancerClass: %s, ports: [{port: 80, nodePort: 30001}]}",
			"spec.loadBalancerClass", "a", "b", "'-'",
		},
		{"v1", "ResourceQuota", "spec: {scopes: [%s]}", "spec.scopes", "Terminating", "NotTerminating", "Other"},
		{"batch/v1", "Job", "spec: {template: {" + pod + "}}", "spec.template", "/a", "/b", "/b, imagePullPolicy: x"},
		{
			"apps/v1", "DaemonSet", "spec: {selector: {matchLabels: {%s: one}}, " + template + "}", "spec.selector",
			"a",
			"b", "c",
		},
		{
			"apps/v1", "StatefulSet",
			"spec: {podManagementPolicy: %s, selector: {matchLabels: {a: one}}, " + template + "}",
			"spec", "Parallel", "OrderedReady", "Other",
		},
		{
			"rbac.authorization.k8s.io/v1", "RoleBinding",
			"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: r}",
			"roleRef", "Role", "ClusterRole", "Other",
		},
		{storage, "StorageClass", "provisioner: a.b/c\nparameters: {%s: x}", "parameters", "a", "b", `""`},
		{
			storage, "StorageClass", "provisioner: a.b/c\nreclaimPolicy: %s", "reclaimPolicy", "Delete", "Retain",
			"Other",
		},
		{
			storage, "CSIDriver", "spec: {volumeLifecycleModes: [%s]}", "spec.volumeLifecycleModes", "Persistent",
			"Ephemeral", "x",
		},
		{"scheduling.k8s.io/v1", "PriorityClass", "value: %s", "value", "1", "2", "2000000001"},
		{"node.k8s.io/v1", "RuntimeClass", "handler: %s", "handler", "a", "b", "A_"},
		{"networking.k8s.io/v1", "IngressClass", "spec: {controller: %s}", "spec.controller", "a.b/c", "a.b/d", "x"},
		{"discovery.k8s.io/v1", "EndpointSlice", "addressType: %s", "addressType", "IPv4", "IPv6", "Other"},
		{lock, "Lock", "spec: {key: %s}", "spec.key", "a", "b", "long"},
		{lock, "Lock", "spec: {size: %s}", "spec.size", "2", "1", "-1"},
		{lock, "Lock", "root: %s", "a field", "a", "b", "long"},
	}

	widgets, objs := make([]*widget.Widget, len(cases)), make([]*unstructured.Unstructured, len(cases))
	renders := map[string]renderFunc{}
	for i, c := range cases {
		name := fmt.Sprintf("%s-%d", f.namespace, i)
		with := func(value string) *unstructured.Unstructured {
			return f.object(c.apiVersion, c.kind, name, c.body, value)
		}
		widgets[i], objs[i] = f.newWidget(name), with(c.before)
		renders[name] = revisions(
			as(running, objs[i]), as(running, with(c.after)), as(recreating, with(c.invalid)),
			as(recreating, with(c.after)))
		f.Create(widgets[i])
	}
	f.startOperator(renderFunc(func(ctx context.Context, req *request) (phaseline.Desired, error) {
		return renders[req.Object.Name](ctx, req)
	}))
	advance := func(revision int, reason string, check func(i int, message string)) {
		for _, w := range widgets {
			f.Patch(w, `{spec: {revision: %d}}`, revision)
		}
		for i, w := range widgets {
			f.awaitOf(w, reason)
			check(i, meta.FindStatusCondition(w.Status.Conditions, status.ConditionReady).Message)
		}
	}

	advance(0, outcome.ReasonSucceeded, func(i int, _ string) { f.Get(objs[i]) })
	advance(1, outcome.ReasonRejected, func(i int, message string) {
		isRight := strings.HasPrefix(message, cases[i].field+" of "+cases[i].kind+" ") && len(message) < 700
		Must(t, Expect(isRight, "want a short message that begins with %s, got: %s", cases[i].field, message))
		Must(t, Mentions(message, "child.phaseline.io/recreate"))
		f.Intact(objs[i])
	})
	advance(2, outcome.ReasonRejected, func(i int, message string) {
		Must(t, Mentions(message, "was rejected"))
		f.Intact(objs[i])
	})
	advance(3, outcome.ReasonSucceeded, func(i int, _ string) { f.AwaitReplaced(objs[i]) })
}

func TestAFieldOfSomebodyElsesIsNoReasonToRecreate(t *testing.T) {
	f := prepare(t)
	f.install(f.lockCRD())
	lock := func(spec string) *unstructured.Unstructured {
		return f.object(f.gadgetGroup()+"/v1", "Lock", "lock", "spec: {%s}", spec)
	}
	first := lock("size: 1")
	f.bringUp(revisions(as(recreating, first), as(recreating, lock("size: 1, left: ours"))))
	// Without the key, an update is refused too, but for another field.
	f.Patch(first, `{spec: {right: theirs, key: a}}`)
	f.revise(1)
	f.operator.Settle(f.widget)
	f.Intact(first)
	Must(t, Same(nil, f.written(http.MethodDelete)))
}

// enforce has an admission policy validate an operation on the namespace's ConfigMaps. validation is YAML.
func (f *fixture) enforce(operation, validation string) {
	f.T.Helper()
	const group = "admissionregistration.k8s.io/v1"
	f.Create(Object(f.T, `{apiVersion: %s, kind: ValidatingAdmissionPolicy, metadata: {name: %s}, spec: {
  matchConstraints: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[2]s}},
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [%q], resources: [configmaps]}]},
  validations: [{%s}]}}`, group, f.namespace, operation, validation),
		Object(f.T, `{apiVersion: %s, kind: ValidatingAdmissionPolicyBinding, metadata: {name: %s},
  spec: {policyName: %[2]s, validationActions: [Deny]}}`, group, f.namespace))
}

// deny has an admission policy refuse updates of the namespace's ConfigMaps, and waits until it does.
func (f *fixture) deny(probe *unstructured.Unstructured, message string) {
	f.T.Helper()
	f.enforce("UPDATE", fmt.Sprintf(`expression: "object.data == oldObject.data", message: %q`, message))
	Eventually(f.T, func() error {
		err := f.Client.Update(f.T.Context(), f.configMap(probe.GetName(), "probe"), client.DryRunAll)
		return Mentions(fmt.Sprint(err), message)
	})
}

func TestAPolicyAgainstUpdatesIsNotGotRoundByADeletion(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "old")
	f.bringUp(revisions(as(recreating, settings), as(recreating, f.configMap("settings", "new"))))
	f.Get(settings)
	f.deny(settings, "nothing may be changed until Monday")
	f.revise(1)
	f.await(outcome.ReasonFailed, "until Monday")
	f.operator.Settle(f.widget)
	f.Intact(settings)
}

func TestAPolicyMayMakeAFieldImmutable(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "old")
	f.bringUp(revisions(as(recreating, settings), as(recreating, f.configMap("settings", "new"))))
	f.Get(settings)
	f.deny(settings, "data is immutable")
	f.revise(1)
	f.AwaitReplaced(settings)
	f.awaitReady()
}

func TestAServiceIsNotDeletedForAnAddressThatIsTaken(t *testing.T) {
	f := prepare(t)
	stranger, web := f.service("stranger", "", ""), f.service("web", "", "")
	f.Create(stranger)
	taken := f.service("web", "clusterIP: "+Field(stranger, "spec.clusterIP"), "")
	f.bringUp(revisions(as(recreating, web), as(recreating, taken)))
	f.Get(web)
	f.revise(1)
	f.await(outcome.ReasonFailed, "already allocated")
	f.Intact(web)
}
