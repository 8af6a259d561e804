package templates

import (
	"testing"

	"github.com/phaseline/phaseline/internal/catalog"
	"github.com/phaseline/phaseline/internal/fit"
	"github.com/phaseline/phaseline/internal/readiness"
	. "github.com/phaseline/phaseline/test/harness"
)

func TestTheReadinessTable(t *testing.T) {
	builtIn, custom := catalog.Kind{}, catalog.Kind{Custom: true, StatusSubresource: true}
	statusless := catalog.Kind{Custom: true, StatusSubresource: true, Schema: &fit.Schema{Type: "object"}}
	const other = "apiVersion: a.test/v1, kind: Other, status: "
	for _, c := range []struct {
		kind  catalog.Kind
		ready bool
		text  string
	}{
		{builtIn, true, "apiVersion: v1, kind: ServiceAccount"},
		{builtIn, true, "apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Pending}"},
		{builtIn, true, "apiVersion: v1, kind: Namespace, status: {phase: Active}"},
		{builtIn, false, "apiVersion: v1, kind: Service, spec: {type: LoadBalancer}"},
		{builtIn, false, "apiVersion: v1, kind: Pod, status: {phase: Running}"},
		{builtIn, true, "apiVersion: v1, kind: Pod, status: {phase: Succeeded}"},
		{builtIn, true, "apiVersion: v1, kind: Pod, status: {conditions: [{type: Ready, status: 'True'}]}"},
		{builtIn, false, "apiVersion: batch/v1, kind: Job"},
		{builtIn, false, "apiVersion: apps/v1, kind: Deployment, spec: {replicas: 0}, status: {}"},
		{builtIn, true, "apiVersion: apps/v1, kind: Deployment, status: {observedGeneration: 2, readyReplicas: 1}"},
		{builtIn, false, "apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 2}, status: {observedGeneration: 2, readyReplicas: 1}"},
		{builtIn, false, "apiVersion: apps/v1, kind: DaemonSet, status: {observedGeneration: 2, desiredNumberScheduled: 2, numberReady: 1}"},

		{statusless, true, "apiVersion: a.test/v1, kind: Other"},
		{catalog.Kind{Custom: true}, true, "apiVersion: a.test/v1, kind: Other"},
		{custom, true, "apiVersion: a.test/v1, kind: Canary"},
		{custom, true, "apiVersion: a.test/v1, kind: PerconaServerMongoDB, status: {state: ready}"},
		{custom, true, "apiVersion: a.test/v1, kind: ConstraintTemplate, status: {created: true}"},
		{custom, true, "apiVersion: kpack.io/v1alpha1, kind: Image, status: {latestImage: a}"},
		{custom, false, "apiVersion: kpack.io/v1alpha1, kind: Builder, status: {conditions: [{type: Ready, status: 'True'}]}"},
		{custom, true, "apiVersion: templating.flanksource.com/v1, kind: REST, status: {observedGeneration: '2'}"},
		{custom, false, "apiVersion: templating.flanksource.com/v1, kind: REST, status: {observedGeneration: '1'}"},
		{custom, false, other + "{}"},
		{custom, false, other + "{conditions: [{type: A, status: 'True'}, {type: Ready, status: 'False'}]}"},
		{custom, true, other + "{conditions: [{type: SyncFailed, status: 'True'}, {type: Ready, status: 'True'}]}"},
		{custom, true, other + "{conditions: [{type: A, status: Ready}, {type: DiskPressure, status: 'False'}]}"},
		{custom, false, other + "{conditions: [{type: A, status: Ready}, {type: B, status: NotReady}]}"},
		{custom, false, other + "{conditions: [{type: A, status: 'True'}, {type: SyncFailed, status: Unknown}]}"},
	} {
		obj := Object(t, "{metadata: {name: a, generation: 2}, %s}", c.text)
		verdict := readiness.Check(obj, readinessOf(t.Context(), nil, obj.GroupVersionKind().GroupKind(), c.kind))
		Must(t, Expect((verdict == nil) == c.ready, "%s: %v", c.text, verdict))
	}
}
