package templates

import (
	"encoding/base64"
	"net/http"
	"testing"

	. "github.com/phaseline/phaseline/internal/harness"
)

const withPassword = fromApps + `
resources:
- apiVersion: v1
  kind: Secret
  metadata: {name: login, labels: {revision: "{{ .spec.revision }}"}}
  stringData: {password: '{{ kget "secret/NS/login" "password" | default (random.AlphaNum 16) }}'}`

func TestScenario04APasswordIsStable(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("login", withPassword)
	app := f.app("one", "{revision: 1}")
	secret := f.secret("login")
	f.awaitReady(template, 1)
	f.Get(secret)
	password := Field(secret, "data.password")
	plain, err := base64.StdEncoding.DecodeString(password)
	Must(t, Expect(err == nil && len(plain) == 16, "the password has %d characters: %v", len(plain), err))

	f.quiet(template)
	f.Patch(app, `{spec: {revision: 2}}`)
	f.awaitFields(secret, "metadata.labels.revision", "2", "data.password", password)

	f.Patch(secret, `{stringData: {password: rotated}}`)
	f.Patch(app, `{spec: {revision: 3}}`)
	f.awaitFields(secret, "metadata.labels.revision", "3", "data.password", "cm90YXRlZA==")
}

func TestAPasswordSurvivesALaggingCacheAKillAndAFailedRead(t *testing.T) {
	f := prepare(t)
	f.defineApps()
	defer f.operator.DelayWatches("/secrets")()
	replies := f.operator.LoseReplies(Write, "/secrets/login")
	f.operator.Start()
	template := f.template("login", withPassword)
	app := f.app("one", "{revision: 1}")
	secret := f.secret("login")
	f.Await(secret)
	password := Field(secret, "data.password")

	// It never learns that its write arrived, and its watch shows nothing.
	f.Patch(app, `{spec: {revision: 2}}`)
	f.awaitFields(secret, "metadata.labels.revision", "2", "data.password", password)
	f.operator.Stop()
	replies()

	reads := f.operator.Refuse(http.MethodGet, "/secrets/login", http.StatusInternalServerError)
	f.Patch(app, `{spec: {revision: 3}}`)
	f.operator.Start()
	f.await(template, "Failed", "read Secret NS/login")
	reads()
	f.awaitReady(template, 1)
	f.awaitFields(secret, "metadata.labels.revision", "3", "data.password", password)
}

func TestSecretValuesReachNoStatusEventOrLog(t *testing.T) {
	f := start(t)
	f.create("v1", "Secret", "input", `metadata: {labels: {test: NS}}`+"\n"+`stringData: {key: "Hunter 2!"}`)
	const source = "source: {apiVersion: v1, kind: Secret, labelSelector: {matchLabels: {test: NS}}}\n"
	f.await(f.template("rejected-NS",
		source+`resources: [{apiVersion: v1, kind: ConfigMap, `+
			`metadata: {name: c, labels: {a: "{{ .data.key | b64dec }}"}}}]`), "Rejected", "***")
	f.await(f.template("failing-NS", source+`resourcesTemplate: '{{ fail (kget "secret/NS/input" "key") }}'`),
		"RenderFailed", "***")
	shown := f.Run("get", "events,templates", "-n", f.ns, "-o", "yaml") + f.operator.Log()
	Must(t, Expect(Mentions(shown, "Hunter") != nil, "the value is in: %s", shown))
}
