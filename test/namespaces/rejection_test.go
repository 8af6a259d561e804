package namespaces

import (
	"fmt"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestARefusalThatIsWordedAnewEachTimeIsRetriedWithBackOff(t *testing.T) {
	f := start(t)
	const admission = "admissionregistration.k8s.io/v1"
	f.create(admission, "ValidatingAdmissionPolicy", "ID", `spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [resourcequotas]}]
  validations: [{expression: "object.metadata.name != 'ID'", messageExpression: "'request ' + object.metadata.uid"}]`)
	enforcement := f.create(admission, "ValidatingAdmissionPolicyBinding", "ID",
		"spec: {policyName: ID, validationActions: [Deny]}")
	Eventually(t, func() error {
		return Expect(f.Client.Create(t.Context(), f.core("ResourceQuota", "default", "ID"), client.DryRunAll) != nil,
			"the policy is not in force")
	})
	pool := f.pool("ID", "size: 1, resourcequotas: {items: [{metadata: {name: ID}}]}")
	f.awaitPool(pool, "0/1/0", "ApplyFailed", "denied request: request")

	since := time.Now()
	f.operator.Take()
	Eventually(t, func() error {
		return Expect(len(f.operator.Peek().Matching(Write, "/resourcequotas/"+f.id)) >= 3,
			"it is not retried")
	})
	Must(t, Expect(time.Since(since) > 750*time.Millisecond, "three attempts came within %s", time.Since(since)))

	f.Delete(enforcement)
	f.awaitPool(pool, "1/0/0", "Succeeded")
}

func TestAServiceThatTurnsHeadlessIsMadeAgain(t *testing.T) {
	f := start(t)
	const service = "resources: [{apiVersion: v1, kind: Service, metadata: {name: db}, " +
		"spec: {clusterIP: %q, ports: [{port: 80}]}}]"
	pool := f.pool("ID", "size: 1, "+fmt.Sprintf(service, ""))
	f.awaitPool(pool, "1/0/0", "Succeeded")
	name := f.awaitIdle(pool)

	f.Patch(pool, "spec: {"+service+"}", "None")
	f.awaitField(f.core("Service", name, "db"), "spec.clusterIP", "None")
	f.awaitPool(pool, "1/0/0", "Succeeded")
}

func TestAKindThatTheOperatorHasNoRightsToCanBeTakenOutAgain(t *testing.T) {
	f := start(t)
	pool := f.pool("ID", "size: 1")
	f.awaitPool(pool, "1/0/0", "Succeeded")
	name := f.awaitIdle(pool)

	f.Patch(pool, "spec: {resources: [{apiVersion: v1, kind: PodTemplate, metadata: {name: a}}]}")
	f.awaitPool(pool, "0/1/0", "ApplyFailed", "podtemplates", "forbidden")
	f.Patch(pool, "spec: {resources: null}")
	f.awaitPool(pool, "1/0/0", "Succeeded")
	Must(t, Same([]string{name}, f.idle(pool)))
}
