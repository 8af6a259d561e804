package namespaces

import (
	"net/http"
	"strings"
	"testing"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	. "github.com/phaseline/phaseline/test/harness"
)

func TestScenario08Secrets(t *testing.T) {
	f := start(t)
	rotated := f.secret("ID/vault", vault, "first-value")
	f.create("v1", "Secret", "ID/cert", `metadata: {labels: {a: b}, annotations: {qontract.integration: openshift-rhcs-certs}}
type: example.com/cert
immutable: true
stringData: {key: pool}`)
	f.secret("ID/plain", "{}", "x")
	f.secret("ID/ignored", `{qontract.integration: openshift-vault-secrets, bonfire.ignore: "true"}`, "x")
	f.create("v1", "Secret", "ID/token", `metadata: {annotations: {qontract.integration: openshift-vault-secrets, kubernetes.io/service-account.name: default}}
type: kubernetes.io/service-account-token`)
	f.secret("ID-other/cert", vault, "other")
	f.secret("ID-other/b", vault, "other")
	f.secret("ephemeral-hcm-ai/a", "{}", "team")
	f.pool("ai-development", "size: 0, teams: [{name: ml, secrets: [{name: a, destName: b}, {name: absent}]}]")
	pool := f.pool("ID", "size: 1, defaultSecretSourceNamespace: ID")
	f.awaitPool(pool, "1/0/0", "Succeeded")

	first := f.awaitIdle(pool)
	Must(t, Same(map[string]string{"vault": "first-value", "cert": "pool"}, f.secrets(first)))
	cert := f.core("Secret", first, "cert")
	f.Get(cert)
	Must(t, Same("example.com/cert true <nil>", Field(cert, "type")+" "+Field(cert, "immutable")+" "+Field(cert, "metadata.labels.a")))
	Must(t, Same("", cert.GetAnnotations()["qontract.integration"]))

	r, reserved := f.borrow("r", "secretSourceNamespace: ID-other, team: ml")
	given := map[string]string{"vault": "first-value", "cert": "other", "b": "team"}
	Must(t, Same(given, f.secrets(reserved)))
	f.awaitEvent(r, "Warning", "SecretNotFound", "ephemeral-hcm-ai/absent")
	teamless, _ := f.borrow("teamless", "team: nobody, secretSourceNamespace: 'not/there'")
	f.awaitEvent(teamless, "Warning", "TeamNotFound", "nobody")

	f.awaitPool(pool, "1/0/2", "Succeeded")
	idle := f.awaitIdle(pool)
	f.Patch(rotated, "stringData: {key: second-value}")
	f.Delete(f.core("Secret", f.id, "cert"))
	f.secret("ID/cert", vault, "renewed")
	Within(t, promptly, func() error {
		return Same(map[string]string{"vault": "second-value", "cert": "renewed"}, f.secrets(idle))
	})
	f.Patch(rotated, `metadata: {annotations: {bonfire.ignore: "true"}}`)
	Within(t, promptly, func() error { return Same(map[string]string{"cert": "renewed"}, f.secrets(idle)) })
	Must(t, Same(given, f.secrets(reserved)))
	Must(t, Expect(!strings.Contains(f.operator.Log(), "-value"), "the log has the value of a Secret"))

	f.operator.Settle(f.workloads(pool, r)...)
	f.operator.Restart()
	f.operator.Settle(f.workloads(pool, r)...)
	Must(t, Same(nil, f.operator.Take().Writes()))
}

func TestSecretControl(t *testing.T) {
	f := start(t)
	f.create("v1", "Secret", "ID/picked", "metadata: {labels: {share: 'yes'}}\nstringData: {key: pool}")
	f.create("v1", "Secret", "ID-allowed/unpicked", "metadata: {labels: {share: 'yes'}}")
	f.secret("ID-teams/key", "{}", "team")
	f.secret("ID-private/key", vault, "private")
	pool := f.pool("ID", `size: 1, defaultSecretSourceNamespace: ID, secretSelector: {matchLabels: {share: 'yes'}},
		allowedSecretSourceNamespaces: [ID-allowed], teamSecretSourceNamespace: ID-teams, teams: [{name: qa, secrets: [{name: key}]}]`)

	refused := f.reserve("refused", "secretSourceNamespace: ID-private")
	f.awaitState(refused, cloudv1.StateError, "SecretSourceNotAllowed", f.id+"-private")
	_, namespace := f.borrow("allowed", "secretSourceNamespace: ID-allowed, team: qa")
	Must(t, Same(map[string]string{"picked": "pool", "key": "team"}, f.secrets(namespace)))
	f.borrow("own", "secretSourceNamespace: ID")
	f.awaitPool(pool, "1/0/2", "Succeeded")

	// Only a GET of one Secret, or a list in one namespace, brings a body that is not a child's.
	for _, r := range f.operator.Take().Matching(http.MethodGet, "") {
		Must(t, Expect(!strings.Contains(r.Path, "-private/"), "the operator has read %s", r))
	}
}
