package chart

import (
	"fmt"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestTheAPIServerRefusesWhatTheChartCouldNotMean(t *testing.T) {
	c := shared.For(t)
	for spec, cause := range map[string]string{
		`{replicas: three}`:            "spec.replicas in body must be of type integer",
		`{tls: {enabled: "yes"}}`:      "spec.tls.enabled in body must be of type boolean",
		`{users: {name: a}}`:           "spec.users in body must be of type array",
		`{podLabels: [a]}`:             "spec.podLabels in body must be of type object",
		`{sessions: {policy: oldest}}`: `supported values: "lru", "lfu"`,
		`{carts: {megabytes: 2}}`:      "greater than or equal to 8",
		`{replicas: 10}`:               "nine replicas are enough",
		`{image: {tag: latest}}`:       `failed rule: self.image.tag != "latest"`,
	} {
		err := c.Client.Create(t.Context(), shopIn(t, "default", spec), client.DryRunAll)
		Must(t, Mentions(fmt.Sprint(err), cause))
	}

	const open = `{podLabels: {tier: null, own: x}, nodeName: {any: thing}, users: [1, {a: b}], maxUnavailable: "10%",
		resources: {requests: {cpu: 100m, memory: 1Gi}}, image: {pullPolicy: Always}, team: a}`
	shop, want := shopIn(t, "default", open), shopIn(t, "default", open)
	Must(t, c.Client.Create(t.Context(), shop, client.DryRunAll, client.FieldValidation("Strict")))
	Must(t, Same(want.Object["spec"], shop.Object["spec"]))

	Eventually(t, func() error {
		text, err := c.Kubectl(t.Context(), "explain", "shop.spec", "--recursive=false")
		return Mentions(text+fmt.Sprint(err), "How many pods serve the shop.", "It passes through tpl.", "(Default: 1)")
	})
}

func TestStatusScaleAndFurtherResources(t *testing.T) {
	c := start(t, "api")
	playAll(t)
	shop, notes, service := c.shop(`{}`), c.child("ConfigMap", "-notes"), c.child("Service", "")
	c.Create(shop)
	c.awaitReady(shop)
	// The one default is that of the marker's field.
	Must(t, Same("map[team:nobody] 1", Field(shop, "spec")+" "+Field(shop, "status.wanted")))
	c.Get(notes)
	c.Get(service)
	Must(t, Same("map[address:"+Field(service, "spec.clusterIP")+" tag:2.1 team:nobody]", Field(notes, "data")))

	c.Run("scale", "shop", "-n", "api", "api", "--replicas=4")
	c.awaitField(shop, "status.replicas", "4")
	Must(t, Mentions(c.Run("get", "shops", "-n", "api"), "REPLICAS", " 4 "))

	c.Patch(shop, `{spec: {replicsa: 2}}`)
	c.awaitField(shop, "status.warnings", "[spec.replicsa is no value of the chart; did you mean replicas?]")
	Must(t, Mentions(program("", "status", "-n", "api", "--kubeconfig", c.Admin.Admin.Kubeconfig).Stdout, "Deployment"))
}

func TestAChartsRefusalIsTheWorkloadsMessage(t *testing.T) {
	c := start(t, "refusal")
	playAll(t)
	shop := c.shop(`{licence: pirated}`)
	c.Create(shop)
	c.awaitMessage(shop, "RenderFailed", "shop/templates/NOTES.txt:1", "buy a licence")
	c.Patch(shop, `{spec: {licence: free, image: {tag: ""}}}`)
	c.awaitMessage(shop, "shop/templates/deployment.yaml:28", "name the image's tag")
	c.Patch(shop, `{spec: {image: null}}`)
	c.awaitReady(shop)

	// The message of a template that quotes a password does not.
	pods := c.pods()
	c.Patch(shop, `{spec: {greeting: '{{ fail (lookup "v1" "Secret" "refusal" "refusal").data.password }}'}}`)
	c.awaitMessage(shop, "RenderFailed", ": ***")
	Must(t, Same(pods, c.pods()))
}
