package templates

import (
	"fmt"
	"testing"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestScenario09APatchThatRepeatsNeedsOnceoff(t *testing.T) {
	f := start(t)
	ingress := f.create("networking.k8s.io/v1", "Ingress", "shop", "spec: {rules: [{host: shop}]}")
	f.create("v1", "ConfigMap", "settings", "data: {domain: example.org}")
	template := f.template("hosts", `
source: {apiVersion: extensions/v1beta1, kind: Ingress, fieldSelector: metadata.namespace=NS}
jsonPatches:
- {object: {kind: Service}, patch: '[{"op": "test", "path": "/never", "value": 1}]'}
- patch: |
    [{"op": "replace", "path": "/spec/rules/0/host",
      "value": "{{ jsonPath .source "spec.rules.0.host" }}.{{ kget "cm/NS/settings" "data.domain" }}"},
     {"op": "remove", "path": "/spec/tls/0"}]
resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: seen},
  data: {host: "{{ (index .spec.rules 0).host }}"}}]`)
	f.await(template, "PatchNotIdempotent", "Ingress NS/shop")
	Must(t, Mentions(template.Status.Warnings[0], "using Ingress in networking.k8s.io/v1"))
	f.awaitFields(ingress, "spec.rules.0.host", "shop", "metadata.annotations", "<nil>")

	f.Patch(template, `{spec: {onceoff: true}}`)
	f.awaitReady(template, 1)
	Must(t, Same(1, len(f.operator.Take().Matching(Write, "/ingresses/shop"))))
	f.quiet(template)
	f.awaitFields(ingress, "spec.rules.0.host", "shop.example.org")
	f.awaitFields(f.configMap("seen"), "data.host", "shop.example.org")
	Must(t, Same(map[string]string{"platform.flanksource.com/template-operator__hosts": "true"},
		ingress.GetAnnotations()))
}

func TestPatchesReachTheirTargetsAndAreKeptUp(t *testing.T) {
	f := start(t)
	f.defineApps()
	f.namespace("NS-far", "")
	const pods = `metadata: {labels: {patch: me}}
spec: {selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: web, image: old}, {name: side, image: side}]}}}`
	near, far := f.create("apps/v1", "Deployment", "web", pods), f.create("apps/v1", "Deployment", "NS-far/web", pods)
	template := f.template("a-name-that-is-far-too-long-for-the-key-of-an-annotation", fromApps+`
patchTarget: {apiVersion: apps/v1, kind: Deployment, labelSelector: {matchLabels: {patch: me}}}
patches:
- |
  spec:
    replicas: "{{ .source.spec.replicas }}"
    template:
      spec:
        containers: [{name: web, image: "{{ .source.spec.image }}-for-{{ .target.metadata.name }}",
          resources: {limits: {cpu: 0.5}}}]`)
	f.app("one", "{replicas: 3, image: new}")
	patched := []string{
		"spec.replicas", "3", "spec.template.spec.containers.0.image", "new-for-web",
		"spec.template.spec.containers.1.image", "side",
	}
	f.awaitFields(near, patched...)
	f.awaitReady(template, 1)
	f.quiet(template)
	f.awaitFields(far, "spec.replicas", "1")

	f.Patch(near, `{spec: {replicas: 9}}`)
	f.awaitFields(near, patched...)
	f.Patch(template,
		`{spec: {patchTarget: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s-far}}}}}`, f.ns)
	f.awaitFields(far, patched...)
}

func TestTemplatesThatUndoEachOthersPatchesSlowDown(t *testing.T) {
	f := start(t)
	f.defineApps()
	f.app("one", "{}")
	first := f.template("first", fromApps+`patches: ["spec: {colour: red}"]`)
	second := f.template("second", fromApps+`patches: ["spec: {colour: blue}"]`)
	Eventually(t, func() error {
		f.Get(first)
		f.Get(second)
		return Mentions(fmt.Sprint(first.Status, second.Status), "Contested")
	})
	Must(t, Expect(len(f.operator.Take().Matching(Write, "/apps/one")) < 40,
		"the fight was not slowed down"))
}

func TestAPatchOfTheStatusTakesEffectOrIsRefused(t *testing.T) {
	f := start(t)
	f.defineApps()
	f.define("Note", "Namespaced", schemaless)
	app := f.app("one", "{}")
	note := f.create("NS.test/v1", "Note", "one", "spec: {}")
	const patch = `patches: ["{spec: {a: b}, status: {phase: Done}}"]`
	refused := f.template("conditions-NS", fromApps+`patches: ["{spec: {c: d}, status: {conditions: [{type: Mine}]}}"]`)
	f.template("status-NS", fromApps+patch)
	taken := f.template("note-NS", "source: {apiVersion: NS.test/v1, kind: Note}\n"+patch)

	f.await(refused, "RenderFailed", "spec.patches[0]: status")
	f.awaitFields(app, "spec.a", "b", "status.phase", "Done", "spec.c", "<nil>")
	f.awaitReady(taken, 1)
	f.awaitFields(note, "status.phase", "Done")
}

func TestASourceIsPatchedWhileItsChildIsNotReady(t *testing.T) {
	f := start(t)
	f.defineApps()
	app := f.app("one", "{}")
	template := f.template("early-NS", fromApps+`patches: ["spec: {colour: blue}"]
resources:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: never, annotations: {child.phaseline.io/ready: "false"}}
  data: {colour: "{{ .spec.colour }}"}`)

	f.await(template, "Progressing", "ConfigMap NS/never")
	f.awaitFields(app, "spec.colour", "blue")
	f.awaitFields(f.configMap("never"), "data.colour", "blue")
}
