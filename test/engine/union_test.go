package engine

import (
	"fmt"
	"slices"
	"testing"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
)

const (
	podSpec   = "/spec/template/spec"
	container = podSpec + "/containers/0"
)

// installUnions defines a Gadget with a union by oneOf, one by a CEL rule, and one with a discriminator in a keyed
// list.
// Its serial can be set once, and its floor only rises.
func (f *fixture) installUnions() *unstructured.Unstructured {
	f.T.Helper()
	const member = "{type: object, properties: {url: {type: string}, retries: {type: integer, default: 3}}}"
	crd := f.gadgetCRD("v1")
	schema := Object(f.T,
		`{apiVersion: v1, kind: Schema, openAPIV3Schema: {type: object, properties: {spec: {type: object,
		x-kubernetes-validations: [
			{rule: "has(self.git) != has(self.oci)", message: choose one source},
			{rule: "!has(oldSelf.serial) || has(self.serial)", message: the serial stays}],
		properties: {
			size: {type: integer}, note: {type: string}, serial: {type: string}, git: %[1]s, oci: %[1]s,
			floor: {type: integer, x-kubernetes-validations: [{rule: "self >= oldSelf", message: it only rises}]},
			store: {type: object, oneOf: [{required: [s3]}, {required: [gcs]}],
				properties: {s3: %[1]s, gcs: %[1]s, region: {type: string}}},
			sinks: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], items: {
				type: object, required: [id, type],
				x-kubernetes-validations: [{rule: "has(self.http) == (self.type == 'HTTP')"}],
				properties: {id: {type: string}, type: {type: string, maxLength: 9}, http: %[1]s}}}}}}}}`, member)
	versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
	version, _ := versions[0].(map[string]any)
	version["schema"] = map[string]any{"openAPIV3Schema": schema.Object["openAPIV3Schema"]}
	Must(f.T, unstructured.SetNestedSlice(crd.Object, versions, "spec", "versions"))
	f.install(crd)
	return f.object(f.gadgetGroup()+"/v1", "Gadget", "g",
		"spec: {size: 1, floor: 7, git: {url: a}, store: {s3: {url: a}}, "+
			"sinks: [{id: a, type: Log}, {id: b, type: Log}]}")
}

// podsWithUnions returns a Deployment or a StatefulSet with a member of each of several unions.
func (f *fixture) podsWithUnions(kind, spec string) *unstructured.Unstructured {
	return f.object("apps/v1", kind, "web", `spec: {replicas: 2, %s, selector: {matchLabels: {app: web}}, template: {
		metadata: {labels: {app: web}}, spec: {
			volumes: [{name: scratch, emptyDir: {}}, {name: keys, secret: {secretName: keys}}],
			initContainers: [{name: first, image: first}, {name: second, image: second}],
			containers: [{name: web, image: web, args: [a, b], livenessProbe: {httpGet: {path: /, port: 80}},
				env: [{name: A, value: a}, {name: B, valueFrom: {secretKeyRef: {name: keys, key: b}}}],
				ports: [{name: http, containerPort: 80}, {name: dns, containerPort: 53, protocol: UDP}],
				volumeMounts: [{name: scratch, mountPath: /scratch}], resources: {limits: {cpu: "2"}},
				securityContext: {runAsUser: 5, allowPrivilegeEscalation: false}}]}}}`, spec)
}

func (f *fixture) serviceWithUnions() *unstructured.Unstructured {
	return f.object("v1", "Service", "web",
		"spec: {type: ClusterIP, selector: {app: web}, "+
			"ports: [{name: http, port: 80, targetPort: http}, {name: dns, port: 53}]}")
}

// set is a JSON patch operation that puts a value, in YAML, in place.
func set(pointer, value string) string {
	return fmt.Sprintf("{op: add, path: %q, value: %s}", pointer, value)
}

func replace(pointer, value string) string {
	return fmt.Sprintf("{op: replace, path: %q, value: %s}", pointer, value)
}

func unset(pointer string) string { return fmt.Sprintf("{op: remove, path: %q}", pointer) }

// swap is an edit that an apply alone cannot undo. It brings the field gone, which has to go.
type swap struct{ operations, gone string }

var podSwaps = []swap{
	{replace(container+"/livenessProbe", "{exec: {command: [x]}}"), container + "/livenessProbe/exec"},
	{
		replace(container+"/env/0", "{name: A, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}"),
		container + "/env/0/valueFrom",
	},
	{replace(container+"/env/1", "{name: B, value: b}"), container + "/env/1/value"},
	{
		replace(container+"/env/1/valueFrom", "{configMapKeyRef: {name: a, key: b}}"),
		container + "/env/1/valueFrom/configMapKeyRef",
	},
	{replace(podSpec+"/volumes/0", "{name: scratch, hostPath: {path: /}}"), podSpec + "/volumes/0/hostPath"},
	{replace(podSpec+"/volumes/1", "{name: keys, configMap: {name: a}}"), podSpec + "/volumes/1/configMap"},
	{
		replace(container+"/securityContext", "{runAsUser: 5, privileged: true}"),
		container + "/securityContext/privileged",
	},
	{replace(container+"/resources", "{limits: {cpu: '8'}, requests: {cpu: '4'}}"), container + "/resources/requests"},
	{set(container+"/ports/0/protocol", "SCTP"), container + "/ports/2"},
}

// swaps has those of each kind.
var swaps = map[string][]swap{
	"Deployment": append([]swap{
		{
			replace("/spec/strategy", "{type: RollingUpdate, rollingUpdate: {maxSurge: 3}}"),
			"/spec/strategy/rollingUpdate",
		},
		{replace("/spec/strategy", "{type: RollingUpdate}"), "/spec/strategy/rollingUpdate"},
	}, podSwaps...),
	"StatefulSet": append([]swap{{
		replace("/spec/updateStrategy", "{type: RollingUpdate, rollingUpdate: {partition: 1}}"),
		"/spec/updateStrategy/rollingUpdate",
	}}, podSwaps...),
	"Service": {
		{set("/spec/type", "NodePort"), "/spec/ports/0/nodePort"},
		{
			set("/spec/type", "LoadBalancer") + "," + set("/spec/loadBalancerSourceRanges", "[192.0.2.0/24]"),
			"/spec/loadBalancerSourceRanges",
		},
		{
			set("/spec/type", "LoadBalancer") + "," +
				set("/metadata/annotations/service.beta.kubernetes.io~1load-balancer-source-ranges", "192.0.2.0/24"),
			"/metadata/annotations/service.beta.kubernetes.io~1load-balancer-source-ranges",
		},
		{set("/spec/type", "ExternalName") + "," + set("/spec/externalName", "example.test"), "/spec/externalName"},
		{replace("/spec/ports/0/port", "81"), "/spec/ports/2"},
	},
	"Gadget": {
		{unset("/spec/git") + "," + set("/spec/oci", "{url: b}"), "/spec/oci"},
		{unset("/spec/store/s3") + "," + set("/spec/store/gcs", "{}"), "/spec/store/gcs"},
		{replace("/spec/sinks/1", "{id: b, type: HTTP, http: {url: b}}"), "/spec/sinks/1/http"},
	},
}

// awaitRendered waits until a child has all that was rendered, and nothing at the pointers.
func (f *fixture) awaitRendered(want *unstructured.Unstructured, gone ...string) *unstructured.Unstructured {
	f.T.Helper()
	live := want.DeepCopy()
	f.Await(live, func() error {
		errs := []error{covers(want.GetKind(), want.Object, live.Object)}
		for _, pointer := range pointers("", live.Object) {
			errs = append(errs, Expect(!slices.Contains(gone, pointer), "%s stays", pointer))
		}
		return outcome.Join(errs...)
	})
	return live
}

func TestASwappedMemberOfAUnionIsUndoneWithAllOtherDrift(t *testing.T) {
	f := prepare(t)
	wanted := []*unstructured.Unstructured{
		f.podsWithUnions("Deployment", "strategy: {type: Recreate}"),
		f.podsWithUnions("StatefulSet", "updateStrategy: {type: OnDelete}"),
		f.serviceWithUnions(), f.installUnions(),
	}
	for _, want := range wanted {
		want.SetLabels(map[string]string{"a": "rendered", "b": "rendered"})
	}
	// Being allowed to recreate a child is no reason to.
	f.bringUp(revisions(as(f.chosen("recreate", "true"), wanted...)))

	for _, want := range wanted {
		live := f.awaitRendered(want)
		for i, swap := range swaps[want.GetKind()] {
			// One field that is edited again and again would slow the repairs down.
			label := []string{"a", "b"}[i%2]
			f.Patch(want.DeepCopy(), "[%s, %s]", swap.operations, set("/metadata/labels/"+label, "edited"))
			f.awaitRendered(want, swap.gone)
		}
		f.Intact(live)
	}
	f.awaitReady()
	f.operator.QuietRestart(f.widget)
}

func TestOnlyWhatStandsInTheWayOfARepairIsRemoved(t *testing.T) {
	f := prepare(t)
	web, gadget := f.podsWithUnions("Deployment", "minReadySeconds: 1"), f.installUnions()
	f.bringUp(revisions(as(running, web, gadget)))

	f.Patch(web.DeepCopy(), "[%s, %s, %s, %s, %s]", podSwaps[0].operations, podSwaps[1].operations,
		podSwaps[7].operations,
		set(container+"/livenessProbe/initialDelaySeconds", "9"),
		set(podSpec+"/containers/-", "{name: mesh, image: mesh}"))
	live := f.awaitRendered(web, podSwaps[0].gone, podSwaps[1].gone, podSwaps[7].gone)
	Must(t, Same("9", Field(live, "spec.template.spec.containers.0.livenessProbe.initialDelaySeconds")))
	Must(t, Same("mesh", Field(live, "spec.template.spec.containers.1.name")))
	Eventually(t, func() error {
		return Mentions(fmt.Sprint(f.Events(f.widget, corev1.EventTypeWarning)),
			`livenessProbe.exec, which manager "person"`)
	})

	// The serial stands beside the other member, and cannot be removed.
	f.Patch(gadget.DeepCopy(), "spec: {git: null, oci: {}, serial: x, note: x}")
	live = f.awaitRendered(gadget, "/spec/oci")
	Must(t, Same("x x", Field(live, "spec.serial")+" "+Field(live, "spec.note")))
	f.operator.QuietRestart(f.widget)
}

func TestASwapIsUndoneAfterTheManagedFieldsWereReset(t *testing.T) {
	f := prepare(t)
	web := f.podsWithUnions("Deployment", "minReadySeconds: 1")
	f.bringUp(revisions(as(running, web)))
	f.Patch(web.DeepCopy(), "[%s, %s]", podSwaps[0].operations, replace("/metadata/managedFields", "[{}]"))
	f.awaitRendered(web, podSwaps[0].gone)
	f.operator.QuietRestart(f.widget)
}

func TestAnInvalidRenderRemovesNobodysFields(t *testing.T) {
	f := prepare(t)
	web := f.deployment("", "")
	invalid, valid := f.deployment("replicas: -1", ""), f.deployment("replicas: 2", "")
	f.bringUp(revisions(as(running, web), as(running, invalid), as(running, valid)))
	f.Patch(web, "spec: {minReadySeconds: 4}")
	f.revise(1)
	f.await(outcome.ReasonRejected, "spec.replicas")
	f.operator.Quiet(f.widget)
	f.revise(2)
	f.awaitField(web, "spec.replicas", "2")
	Must(t, Same("4", Field(web, "spec.minReadySeconds")))
}

func TestReorderedItemsArePutBack(t *testing.T) {
	f := prepare(t)
	web := f.podsWithUnions("Deployment", "minReadySeconds: 1")
	f.bringUp(revisions(as(running, web)))
	f.Patch(web, "[{op: move, from: %[1]s/initContainers/0, path: %[1]s/initContainers/-}]", podSpec)
	f.awaitField(web, "spec.template.spec.initContainers.0.name", "first")
	f.Patch(web, "[{op: move, from: %[1]s/env/0, path: %[1]s/env/-}]", container)
	f.awaitField(web, "spec.template.spec.containers.0.env.0.name", "A")

	f.operator.Settle(f.widget)
	f.operator.Take()
	f.Patch(web, "[%s]", set(container+"/env/1", "{name: BETWEEN}"))
	f.operator.Settle(f.widget)
	Must(t, Same(nil, f.written(Write)))
}

func TestAWebhooksOrderAndCountAreNoDrift(t *testing.T) {
	f := prepare(t)
	f.mutateDeployments(
		jsonpatch.NewOperation("add", container+"/env", []corev1.EnvVar{{Name: "B"}, {Name: "A"}}),
		jsonpatch.NewOperation("add", "/spec/replicas", 9),
		jsonpatch.NewOperation("add", "/spec/template/metadata/labels/injected", "yes"),
	)
	f.bringUp(revisions(as(running, f.deployment("replicas: 2", "env: [{name: A}, {name: B}]"))))
	f.operator.Quiet(f.widget)
	f.operator.Restart()
	f.operator.Quiet(f.widget)
}
