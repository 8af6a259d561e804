package namespaces

import (
	"net/http"
	"testing"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	. "github.com/phaseline/phaseline/internal/harness"
)

func TestAFailedHandOverKeepsItsClaimAndBlocksNobody(t *testing.T) {
	f := start(t)
	f.secret("ID/own", vault, "v")
	pool := f.pool("ID", "size: 1, allowedSecretSourceNamespaces: [ID]")
	lift := f.operator.Refuse(http.MethodPost, "/secrets", http.StatusForbidden)
	first := f.reserve("a", "secretSourceNamespace: ID")
	f.awaitState(first, cloudv1.StateWaiting, "HandOverFailed", "Secret", "refused by the test")
	Must(t, Expect(Metric(t, "failed_pool_reservations_total", "pool", f.id) > 0, "no failure was counted"))
	f.borrow("b", "")
	f.awaitPool(pool, "1/0/2", "Succeeded")
	f.Await(pool, func() error { return Same(0, pool.Status.Waiting) })

	f.operator.Restart()
	lift()
	f.awaitState(first, cloudv1.StateActive, "Succeeded")
	f.awaitPool(pool, "1/0/2", "Succeeded")
	Must(t, Same(map[string]string{"own": "v"}, f.secrets(first.Status.Namespace)))
}

func TestAClaimWithoutAStatusIsResumedInItsOwnPool(t *testing.T) {
	f := start(t)
	pool, other := f.pool("ID", "size: 1"), f.pool("ID-other", "size: 1")
	f.awaitPool(pool, "1/0/0", "Succeeded")
	f.awaitPool(other, "1/0/0", "Succeeded")
	name := f.awaitIdle(pool)
	lift := f.operator.Refuse(http.MethodPatch, "/r/status", http.StatusForbidden)
	r := f.reserve("r", "")
	f.awaitRequest(http.MethodPatch, "/r/status")
	f.operator.Stop()
	lift()

	f.Patch(r, "spec: {pool: %s}", other.Name)
	f.operator.Start()
	f.awaitState(r, cloudv1.StateActive, "Succeeded")
	Must(t, Same([]string{name, pool.Name}, []string{r.Status.Namespace, r.Status.Pool}))
	f.awaitPool(other, "1/0/0", "Succeeded")
}

// claimUnseen does what another process would, while the operator's cache still shows the namespace idle.
func (f *fixture) claimUnseen(name string) {
	f.T.Helper()
	rival := f.reserve("rival", "pool: elsewhere")
	f.operator.DelayWatches("/namespaces")
	f.Patch(Namespace(name), `metadata: {annotations: {reserved: "true"},
		ownerReferences: [{apiVersion: cloud.redhat.com/v1alpha1, kind: NamespaceReservation,
			name: rival, uid: %s, controller: true}]}`, rival.UID)
}

func TestAStaleCacheNeitherLendsNorChangesNorDeletesAClaimedNamespace(t *testing.T) {
	for name, act := range map[string]func(*fixture, *cloudv1.NamespacePool){
		"lend": func(f *fixture, _ *cloudv1.NamespacePool) { f.borrow("r", "") },
		"change": func(f *fixture, pool *cloudv1.NamespacePool) {
			f.Patch(pool, "spec: {resourcequotas: {items: [{metadata: {name: new}}]}}")
		},
		"delete": func(f *fixture, pool *cloudv1.NamespacePool) { f.Patch(pool, "spec: {size: 0}") },
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			pool := f.pool("ID", "size: 1, "+podsQuota)
			f.awaitPool(pool, "1/0/0", "Succeeded")
			claimed := Namespace(f.awaitIdle(pool))
			f.claimUnseen(claimed.Name)
			act(f, pool)
			f.Await(pool, func() error { return Expect(pool.Status.Reserved > 0, "the claim has not been noticed") })
			f.operator.Settle(pool)
			f.Intact(claimed, f.core("ResourceQuota", claimed.Name, "pods"))
			Must(t, Same("rival", claimed.OwnerReferences[0].Name))
			Must(t, Expect(!f.Exists(f.core("ResourceQuota", claimed.Name, "new")),
				"a claimed namespace was changed"))
		})
	}
}

func TestNoClaimComesBeforeAnApplyThatIsUnderWay(t *testing.T) {
	f := start(t)
	pool := f.pool("ID", "size: 1, sizeLimit: 1, "+podsQuota)
	f.awaitPool(pool, "1/0/0", "Succeeded")
	name := f.awaitIdle(pool)

	f.operator.Take()
	send := f.operator.Hold(Write, "/resourcequotas/pods")
	f.Patch(pool, `spec: {resourcequotas: {items: [{metadata: {name: pods}, spec: {hard: {pods: "5"}}}]}}`)
	f.awaitRequest(Write, "/resourcequotas/pods")
	r := f.reserve("r", "")
	f.awaitState(r, cloudv1.StateWaiting, "Queued")
	f.operator.Settle(r)
	Must(t, Same("false", f.awaitStage(name, cloudv1.StageReady).Annotations[cloudv1.ReservedAnnotation]))

	send()
	f.awaitState(r, cloudv1.StateActive, "Succeeded")
	quota := f.core("ResourceQuota", name, "pods")
	f.Get(quota)
	Must(t, Same("5", Field(quota, "spec.hard.pods")))
	Must(t, Same("", f.awaitStage(name, cloudv1.StageReady).Annotations["phaseline.io/writing"]))
}
