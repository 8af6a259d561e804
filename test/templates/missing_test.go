package templates

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestAMissingValueOrAnUnknownFieldWidensNoRestriction(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("teams-NS", fromApps+`
resources:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ .metadata.name }}"}}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: "{{ .metadata.name }}"}
  spec: {podSelector: {}, ingress: [{from: [{podSelector: {matchLabels: {team: "{{ .spec.team }}"}}}]}]}`)
	const team = "spec.ingress.0.from.0.podSelector.matchLabels.team"
	app := f.app("one", "{}")
	policy := f.object("networking.k8s.io/v1", "NetworkPolicy", "one", "")
	f.await(template, "RenderFailed", "NetworkPolicy NS/one", "matchLabels.team: .spec.team is missing")
	f.absent(policy, f.configMap("one"))

	f.Patch(app, `{spec: {team: blue}}`)
	f.awaitReady(template, 1)
	f.Patch(app, `{spec: {team: null}}`)
	f.await(template, "RenderFailed", ".spec.team is missing")
	f.awaitFields(policy, team, "blue")

	f.Patch(template,
		`[{op: replace, path: /spec/resources/1/spec/ingress/0/from/0/podSelector, value: {matchLabel: {team: red}}}]`)
	f.await(template, "RenderFailed", "podSelector.matchLabel is not in the schema")
	f.awaitFields(policy, team, "blue")
}

func TestWhileKgetFindsNothingOnlyAbsentChildrenAreMade(t *testing.T) {
	f := start(t)
	f.defineApps()
	const data = `data: {cache: "true", size: "3"}`
	settings := f.create("v1", "ConfigMap", "settings", data)
	template := f.template("settings-NS", fromApps+`
patches: ['spec: {size: "{{ kget "cm/NS/settings" "data.size" }}"}']
resources:
- {when: '{{ kget "cm/NS/settings" "data.cache" }}', apiVersion: v1, kind: Secret,
  metadata: {name: "{{ .metadata.name }}"}}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: "{{ .metadata.name }}"}
  data: {size: '{{ kget "cm/NS/settings" "data.size" }}',
    zone: '{{ kget "cm/NS/other" "data.zone" | trimSpace | default "a" }}'}`)
	app := f.app("one", "{}")
	cache := f.secret("one")
	sized := f.configMap("one")
	f.awaitReady(template, 1)
	f.Get(cache)
	f.operator.Take()

	f.Patch(settings, `{data: {size: null}}`)
	f.await(template, "InputMissing", `"data.size" in ConfigMap NS/settings`)
	f.Delete(settings)
	f.await(template, "InputMissing", "does not find ConfigMap NS/settings")
	f.quiet(template)
	f.Intact(cache)
	f.awaitFields(sized, "data", "map[size:3 zone:a]")
	f.awaitFields(app, "spec.size", "3")

	f.app("two", "{}")
	f.awaitFields(f.configMap("two"), "data", "map[size: zone:a]")

	// A value that is there, and empty, is no missing input.
	f.create("v1", "ConfigMap", "settings", `data: {cache: "", size: "4"}`)
	f.awaitReady(template, 2)
	f.awaitFields(f.configMap("two"), "data.size", "4")
	f.AwaitGone(cache)
}

func TestAChildCanSupplyWhatItsSiblingsKget(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("siblings-NS", fromApps+`
resources:
- {apiVersion: v1, kind: Service, metadata: {name: web},
  spec: {ports: [{port: 80}], selector: {app: '{{ kget "cm/NS/names" (print "data." .spec.key) }}'}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: names}, data: {"{{ .spec.key }}": "{{ .spec.key }}-pods"}}`)
	app := f.app("one", "{key: a}")
	service := f.object("v1", "Service", "web", "")
	f.awaitFields(service, "spec.selector.app", "a-pods")
	Must(t, Same(1, len(f.operator.Take().Matching(Write, "/services/web"))))
	f.Patch(app, `{spec: {key: b}}`)
	f.awaitFields(service, "spec.selector.app", "b-pods")
	f.awaitReady(template, 1)
}

func TestAnExpiredJobDoesNotRunAgainForAMissingInput(t *testing.T) {
	f := start(t)
	f.defineApps()
	const data = "data: {tag: a}"
	settings := f.create("v1", "ConfigMap", "settings", data)
	template := f.template("jobs-NS", fromApps+`
resources:
- {apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {ttlSecondsAfterFinished: 0,
   template: {spec: {restartPolicy: Never,
     containers: [{name: c, image: 'c{{ kget "cm/NS/settings" "data.tag" }}'}]}}}}`)
	f.app("one", "{}")
	job := f.object("batch/v1", "Job", "j", "")
	f.Await(job)
	f.PatchStatus(job,
		`{status: {startTime: "2020-01-01T00:00:00Z", completionTime: "2020-01-01T00:01:00Z", succeeded: 1,
		conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]}}`)
	f.awaitReady(template, 1)
	f.Run("delete", "job", "-n", f.ns, "j")
	f.Delete(settings)
	f.await(template, "InputMissing")
	f.absent(job)
	f.create("v1", "ConfigMap", "settings", data)
	f.awaitReady(template, 1)
	f.absent(job)
}

func TestASourcesGroupAndVersionAreNeverSwapped(t *testing.T) {
	f := start(t)
	f.namespace("NS-far", "")
	f.create("v1", "Service", "db", "spec: {ports: [{port: 80}]}")
	foreign := f.template("foreign-NS", "source: {apiVersion: serving.NS.test/v1, kind: Service}\n"+onePerSource)
	f.await(foreign, "KindNotServed", "serving.NS.test/v1")
	f.absent(f.configMap("for-db"))

	crd := f.define("Site", "Namespaced", schemaless)
	f.create("NS.test/v1", "Site", "one", "spec: {size: 3}")
	// The child is in another namespace. The garbage collector may take one whose owner's version is no longer served.
	template := f.template("sites-NS", `
source: {apiVersion: NS.test/v1, kind: Site}
copyToNamespaces: {namespaces: [NS-far]}
resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "for-{{.metadata.name}}", namespace: NS-far}}]`)
	f.awaitReady(template, 1)
	f.operator.Take()
	f.Patch(crd, `{spec: {versions: [{name: v1, served: false, storage: false, %s}, `+
		`{name: v2, served: true, storage: true, %s}]}}`, schemaless, schemaless)
	f.await(template, "KindNotServed", "Site in NS.test/v1, only in NS.test/v2")
	f.operator.Settle(template)
	f.Intact(f.configMap("NS-far/for-one"))
	Must(t, Same(nil, f.operator.Take().Matching(http.MethodDelete, "")))

	f.Patch(template, `{spec: {source: {apiVersion: %s.test/v2}}}`, f.ns)
	f.awaitReady(template, 1)
}

func TestDeletingTheSourcesCRDPrunesNothingUntilItIsBack(t *testing.T) {
	f := start(t)
	f.namespace("NS-far", "")
	crd := f.define("App", "Namespaced", schemaless)
	template := f.template("topics-NS", perTopic)
	far := f.configMap("NS-far/test-a")
	f.app("one", "{topics: [a], in: NS-far}")
	f.awaitReady(template, 1)
	f.Delete(crd)
	f.AwaitGone(crd)
	f.await(template, "KindNotServed", "spec.source")
	f.Intact(far)

	f.define("App", "Namespaced", schemaless)
	f.AwaitGone(far)
}

func TestAFieldSelectorOnAPathThatTheKindLacksStalls(t *testing.T) {
	f := start(t)
	f.create("v1", "Secret", "one", "metadata: {labels: {test: NS}}")
	template := f.template("fields-NS", `
source: {apiVersion: v1, kind: Secret, fieldSelector: "metadata.labels.test=NS,tipe!=Opaque"}
`+onePerSource)
	f.await(template, "RenderFailed", "spec.source.fieldSelector: a Secret in v1 has no field tipe")
	f.absent(f.configMap("for-one"))

	f.Patch(template, `{spec: {source: {fieldSelector: "metadata.labels.test=%s,type=Opaque"}}}`, f.ns)
	f.awaitReady(template, 1)
	f.Patch(template, `{spec: {patchTarget: {apiVersion: v1, kind: Service, fieldSelector: spec.type.name!=a}}}`)
	f.await(template, "RenderFailed", "spec.patchTarget.fieldSelector", "spec.type.name")
	f.Intact(f.configMap("for-one"))
}

func TestASourceCannotTurnItsTemplateOffUnlessThatAllowsIt(t *testing.T) {
	f := start(t)
	f.define("App", "Namespaced", schemaless)
	f.namespace("NS-far", "")
	template := f.template("guards-NS", fromApps+"copyToNamespaces: {namespaces: [NS-far]}\n"+onePerSource)
	app := f.app("one", "{size: 1}")
	guard := f.configMap("for-one")
	f.awaitReady(template, 1)
	f.Patch(app, `{metadata: {annotations: {phaseline.io/paused: "true", template-operator-owner-ref: other/one}}, `+
		`spec: {size: 2}}`)
	f.awaitFields(guard, "data.size", "2")
	f.AwaitGone(f.object("NS.test/v1", "App", "NS-far/one", ""))

	f.Patch(template, `{spec: {allowSourcePause: true}}`)
	f.await(template, "Paused", "App NS/one")
	f.Patch(app, `{spec: {size: 3}}`)
	f.operator.Settle(template)
	f.awaitFields(guard, "data.size", "2")
	f.Patch(app, `{metadata: {annotations: null}}`)
	f.awaitFields(guard, "data.size", "3")
}

func TestARESTFailsOnARedirectToALoginPageAndWaitsForItsInputs(t *testing.T) {
	f := prepare(t)
	var posts, others atomic.Int32
	server := &mock{Server: httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.URL.Path != "/blue" {
			others.Add(1)
		} else if posts.Add(1) == 1 {
			http.Redirect(w, r, "/login", http.StatusFound)
		}
	}))}
	t.Cleanup(server.Close)
	Must(t, f.options.AllowedHosts.Set(server.Listener.Addr().String()))
	f.operator.Start()
	rest := f.rest("login-NS", server, `update: {method: POST, url: 'URL/{{ kget "cm/NS/settings" "data.team" }}'}`)
	f.awaitFields(rest, "status.lastError", "spec.update.url: kget does not find ConfigMap NS/settings")

	f.create("v1", "ConfigMap", "settings", "data: {team: blue}")
	f.Await(rest, func() error { return Same("1", Field(rest, "status.observedGeneration")) })
	Must(t, Same([]int32{2, 0}, []int32{posts.Load(), others.Load()}))
	Eventually(t, func() error {
		return Mentions(strings.Join(f.Events(rest, corev1.EventTypeWarning), "\n"),
			"302 Found, which redirects the POST into a GET")
	})
}
