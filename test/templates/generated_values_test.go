package templates

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
)

// plain returns a value of a Secret, once that exists.
func (f *fixture) plain(secret, key string) string {
	f.T.Helper()
	obj := f.secret(secret)
	f.Await(obj)
	decoded, err := base64.StdEncoding.DecodeString(Field(obj, "data."+key))
	Must(f.T, err)
	return string(decoded)
}

// valueStores returns the Secrets that hold the generated values of the test's sources and RESTs.
func (f *fixture) valueStores() []corev1.Secret {
	f.T.Helper()
	var secrets corev1.SecretList
	f.List(&secrets, client.InNamespace("phaseline-system"), client.HasLabels{"phaseline.io/generated-values"})
	return slices.DeleteFunc(secrets.Items, func(s corev1.Secret) bool {
		owner := s.Annotations["phaseline.io/values-of"]
		return !strings.Contains(owner, `"`+f.ns+`"`) && !strings.Contains(owner, `"`+f.ns+"-")
	})
}

func (f *fixture) awaitPlain(secret, key, want string) {
	f.T.Helper()
	Eventually(f.T, func() error { return Same(want, f.plain(secret, key)) })
}

const logins = `
- forEach: .spec.users
  apiVersion: v1
  kind: Secret
  metadata: {name: "{{ .metadata.name }}-{{ .each }}"}
  stringData: {dsn: "db://{{ .each }}:{{ random.AlphaNum 16 }}@{{ .spec.host }}", token: "{{ random.AlphaNum 16 }}"}`

func TestRandomValuesSurviveRestartsEditsAndTheLossOfTheirChild(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("logins-NS", fromApps+"resources:"+logins)
	one := f.app("one", "{host: a, users: [ann, bob]}")
	f.app("two", "{host: a, users: [ann]}")
	f.awaitReady(template, 2)
	dsn, token := f.plain("one-ann", "dsn"), f.plain("one-ann", "token")
	Must(t, Expect(len(token) == 16 && !strings.Contains(dsn, token), "%q and %q", dsn, token))
	Must(t, Expect(token != f.plain("one-bob", "token") && token != f.plain("two-ann", "token"), "a token is shared"))
	f.quiet(template)

	f.Patch(one, `{spec: {host: b, users: [cat, bob, ann]}}`)
	f.awaitPlain("one-ann", "dsn", strings.TrimSuffix(dsn, "a")+"b")
	f.Run("patch", "template", template.Name, "--type=json",
		`--patch=[{"op": "add", "path": "/spec/resources/0", "value":
		{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "{{ .metadata.name }}"},
		"data": {"id": "{{ uuid.V4 }}"}}}]`)
	Must(t, Same(36, len(f.plain("one", "id"))))

	f.operator.Stop()
	f.Delete(f.secret("one-ann"))
	f.operator.Start()
	Must(t, Same(token, f.plain("one-ann", "token")))
	f.Patch(f.secret("one-ann"), `{stringData: {token: edited}}`)
	f.awaitPlain("one-ann", "token", token)
	shown := f.Run("get", "apps."+f.ns+".test,events,templates", "-n", f.ns, "-o", "yaml") + f.operator.Log()
	Must(t, Expect(!strings.Contains(shown, token), "the value is in: %s", shown))

	Must(t, Same(2, len(f.valueStores())))
	f.Delete(one)
	Eventually(t, func() error { return Same(1, len(f.valueStores())) })
}

func TestAnAnnotationMakesValuesAnew(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("logins-NS", fromApps+"resources:"+logins)
	one := f.app("one", "{users: [ann]}")
	dsn, token := f.plain("one-ann", "dsn"), f.plain("one-ann", "token")
	awaitOther := func(key, old string) string {
		Eventually(t, func() error { return Expect(f.plain("one-ann", key) != old, "%s is still %s", key, old) })
		return f.plain("one-ann", key)
	}

	f.Patch(one, `{metadata: {annotations: {phaseline.io/regenerate: token@1}}}`)
	token = awaitOther("token", token)
	Must(t, Same(dsn, f.plain("one-ann", "dsn")))
	f.Patch(template, `{metadata: {annotations: {phaseline.io/regenerate: now}}}`)
	awaitOther("token", token)
	awaitOther("dsn", dsn)
	f.awaitReady(template, 1)
	f.quiet(template)
}

func TestNoChildIsWrittenBeforeItsValueIsStored(t *testing.T) {
	f := prepare(t)
	f.defineApps()
	writes := f.operator.LoseReplies(http.MethodPost, "/phaseline-system/secrets")
	f.operator.Start()
	template := f.template("pair-NS", fromApps+`
resourcesTemplate: |
  {{ $password := random.AlphaNum 20 }}
  {apiVersion: v1, kind: Secret, metadata: {name: server},
    stringData: {hash: "{{ $password | sha256sum | trunc 9 }}", plain: {{ $password | quote }} }}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: client}, stringData: {plain: "{{ $password }}"}}`)
	clients := f.operator.Refuse(Write, "/secrets/client", http.StatusInternalServerError)
	f.app("one", "{}")
	password := f.plain("server", "plain")
	Must(t, Mentions(string(f.valueStores()[0].Data["values.json"]), password))

	f.operator.Stop()
	writes()
	clients()
	f.operator.Start()
	f.awaitReady(template, 1)
	Must(t, Same([]string{password, password}, []string{f.plain("server", "plain"), f.plain("client", "plain")}))
}

func TestValuesInExistingChildrenAreTakenOverButNotFromAnUnownedObject(t *testing.T) {
	f := prepare(t)
	f.defineApps()
	one := f.app("one", "{host: a, users: [ann]}")
	f.create("v1", "Secret", "one-ann", fmt.Sprintf(`
metadata: {ownerReferences: [{apiVersion: NS.test/v1, kind: App, name: one, uid: %s}]}
stringData: {dsn: "db://ann:OriginalPassword@a", token: OriginalToken123}`, one.GetUID()))
	f.app("two", "{host: a, users: [ann]}")
	planted := f.create("v1", "Secret", "two-ann", `stringData: {token: ChosenByStranger}`)
	template := f.template("logins-NS", fromApps+"resources:"+logins+`
- {apiVersion: v1, kind: ConfigMap, metadata: {name: "job-{{ randAlpha 6 | toLower }}"},
   data: {sum: "{{ uuidv4 | sha1sum }}"}}`)
	f.operator.Start()
	f.await(template, "Conflict", "two-ann")
	f.Delete(planted)
	f.awaitReady(template, 2)
	Must(t, Same("db://ann:OriginalPassword@a", f.plain("one-ann", "dsn")))
	Must(t, Same("OriginalToken123", f.plain("one-ann", "token")))
	Must(t, Expect(f.plain("two-ann", "token") != "ChosenByStranger", "somebody else has chosen the token"))

	// This is how an earlier release has left its children: marked, and with nothing stored.
	f.operator.Stop()
	for _, store := range f.valueStores() {
		f.Delete(&store)
	}
	f.operator.Take()
	f.operator.Start()
	Eventually(t, func() error { return Same(2, len(f.valueStores())) })
	f.operator.Settle(template)
	for _, write := range f.operator.Take().Writes() {
		Must(t, Expect(write.Match(http.MethodPost, "/phaseline-system/secrets"), "unexpected: %s", write))
	}
}

func TestValuesNeedNoRightOfTheAccountAndAreNoSource(t *testing.T) {
	f := start(t)
	f.create("v1", "ServiceAccount", "deployer", "")
	f.Run("create", "role", "deployer", "-n", f.ns, "--verb=get,create,patch", "--resource=secrets")
	f.Run("create", "rolebinding", "deployer", "-n", f.ns, "--role=deployer", "--serviceaccount="+f.ns+":deployer")
	source := f.create("v1", "Secret", "source", "metadata: {labels: {test: NS}}")
	template := f.template("account-NS", `
serviceAccount: {namespace: NS, name: deployer}
source: {apiVersion: v1, kind: Secret, labelSelector: {matchLabels: {test: NS}}}
patches: ['metadata: {annotations: {id: "{{ uuid.V4 }}"}}']
resources: [{apiVersion: v1, kind: Secret, metadata: {name: made}, data: {key: "{{ randBytes 32 }}"}}]`)
	f.awaitReady(template, 1)
	f.Get(source)
	Must(t, Same(36, len(source.GetAnnotations()["id"])))
	f.quiet(template)

	all := f.template("all-NS",
		`source: {apiVersion: v1, kind: Secret, fieldSelector: type=phaseline.io/generated-values}`)
	f.awaitReady(all, 0)
}

func TestValuesOfAClusterScopedSourceGoWithItUnlessItsDataIsKept(t *testing.T) {
	f := start(t)
	f.define("Team", "Cluster", withStatus)
	template := f.template("teams-NS", `
source: {apiVersion: NS.test/v1, kind: Team}
resources:
- {apiVersion: v1, kind: Secret, metadata: {name: db, namespace: NS}, data: {password: "{{ randAlphaNum 16 }}"}}
- {when: "{{ .spec.disk }}", apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: db, namespace: NS},
   spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
	live := func(spec string) string {
		team := f.create("NS.test/v1", "Team", "/NS", "spec: "+spec)
		f.awaitReady(template, 1)
		password := f.plain("db", "password")
		f.Delete(team)
		f.AwaitGone(f.secret("db"))
		f.awaitReady(template, 0)
		return password
	}
	first, second := live("{}"), live("{disk: true}")
	Must(t, Expect(first != second, "a new source has the password of the last"))
	Must(t, Same(second, live("{disk: true}")))
}

func TestARetriedCallSendsTheSameValuesAndNamesNoSecretHost(t *testing.T) {
	var mu sync.Mutex
	var queries []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		queries = append(queries, r.URL.RawQuery)
		w.WriteHeader(http.StatusBadGateway)
	}))
	defer server.Close()
	awaitCalls := func(count int) []string {
		Eventually(t, func() error {
			mu.Lock()
			defer mu.Unlock()
			return Expect(len(queries) >= count, "%d calls", len(queries))
		})
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(queries)
	}

	f := prepare(t)
	Must(t, f.options.AllowedHosts.Set("127.0.0.1"))
	f.operator.Start()
	f.create("v1", "Secret", "hook", "stringData: {url: '"+server.URL+"/path'}")
	rest := f.create("templating.flanksource.com/v1", "REST", "/NS",
		`spec: {update: {method: POST, url: '{{ kget "secret/NS/hook" "url" }}?key={{ uuid.V4 }}'}}`)
	f.Await(rest, func() error { return Mentions(Field(rest, "status.lastError"), "*** answered 502") })
	f.operator.Stop()
	before := len(awaitCalls(1))
	f.operator.Start()
	sent := slices.Compact(awaitCalls(before + 1))
	Must(t, Expect(len(sent) == 1 && len(sent[0]) == len("key=")+36, "sent: %v", sent))
}

func TestTextDerivedFromASecretReachesNoStatusEventOrLog(t *testing.T) {
	f := start(t)
	f.defineApps()
	f.create("v1", "Secret", "input", "metadata: {labels: {test: NS}}\n"+
		`stringData: {key: "qzx/wvk+ jyf", more: "a: *qzxwvk"}`)
	f.app("one", `{host: "db:54x2"}`)
	const key = `(kget "secret/NS/input" "key")`
	child := func(rest string) string { return "resources: [{apiVersion: v1, kind: ConfigMap, " + rest + "}]" }
	var templates []client.Object
	for i, c := range []struct{ spec, reason, cause string }{
		{
			fromApps + child(`metadata: {name: a},
  data: {a: '{{ urlParse (print "db://a:" (urlquery `+key+`) "@" .spec.host) }}'}`),
			"RenderFailed", "spec.resources[0].data.a: urlParse: it has failed",
		},
		{
			fromApps + child(`metadata: {name: b, labels: {a: '{{ `+key+` | upper | trunc 9 }}'}}`),
			"Rejected", "metadata.labels: Invalid value: ***",
		},
		{
			fromApps + `resourcesTemplate: '{{ kget "secret/NS/input" "more" | indent 0 }}'`,
			"RenderFailed", "unknown anchor ***",
		},
		{
			"source: {apiVersion: v1, kind: Secret, labelSelector: {matchLabels: {test: NS}}}\n" +
				`resourcesTemplate: '{{ fail (print .metadata.name ": " (.data.key | b64dec | kebabcase)) }}'`,
			"RenderFailed", "fail: ***",
		},
	} {
		template := f.template(fmt.Sprint("leak-NS-", i), c.spec)
		f.await(template, c.reason, c.cause)
		templates = append(templates, template)
	}
	f.operator.Settle(templates...)
	shown := f.Run("get", "apps."+f.ns+".test,events,templates", "-n", f.ns, "-o", "yaml") + f.operator.Log()
	Must(t, Expect(!strings.Contains(strings.ToLower(shown), "qzx"), "the value is in: %s", shown))
}
