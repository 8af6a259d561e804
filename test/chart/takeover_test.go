package chart

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestTakingOverARelease(t *testing.T) {
	const values = `{global: {region: north}, replicas: 3, tls: {enabled: true}, users: [{name: ann}],
		hooks: {enabled: true}, rbac: {create: true}, podLabels: {old: label}}`
	// Helm 3 wrote with updates, and Helm 4 applies.
	for name, flag := range map[string]string{"updated": "--server-side=false", "applied": "--server-side=true"} {
		t.Run(name, func(t *testing.T) {
			c := start(t, name)
			playAll(t)
			helm(t, values, "install", name, testdata("shop"), "--namespace", name, "--values=-", flag)
			if name == "updated" {
				// An upgrade would delete the Secret that the chart renders only while it is absent.
				c.Patch(c.child("Secret", "-once"), `{metadata: {annotations: {helm.sh/resource-policy: keep}}}`)
				helm(t, values, "upgrade", name, testdata("shop"), "--namespace", name, "--values=-", flag)
			}
			pods, secrets, jobs := c.pods(), c.secrets("", "-tls", "-once"), c.jobs()

			shop := c.shop(`{}`)
			c.Create(shop)
			c.awaitMessage(shop, "Conflict", "Helm has a release", "phaseline.io/take-over")
			c.Patch(shop, `{metadata: {annotations: {phaseline.io/take-over: "true"}}}`)
			c.awaitMessage(shop, "Conflict", "hooks.enabled", "podLabels.old")
			Must(t, Same(nil, c.Take().Writes().Matching("PATCH", "/deployments/"+name)))

			asked := c.shop(values)
			asked.SetAnnotations(shop.GetAnnotations())
			input, err := json.Marshal(asked)
			Must(t, err)
			plan := program(string(input), "plan", "-f", "-", "--kubeconfig", c.Admin.Admin.Kubeconfig)
			Must(t, Mentions(plan.Stdout, "Deployment "+name+"/"+name, "meta.helm.sh/release-name",
				"sh.helm.release.v1."+name, "No pod restarts."))
			for _, unwanted := range []string{"Job ", secrets["password"]} {
				Must(t, Expect(!strings.Contains(plan.Stdout, unwanted), "the plan has %q", unwanted))
			}

			c.Apply(asked)
			c.awaitReady(shop)
			Eventually(t, func() error { return Same("", helm(t, "", "list", "--short", "--namespace", name)) })
			c.Patch(shop, `{metadata: {annotations: {phaseline.io/take-over: null}}}`)
			c.Settle(shop)
			c.Take()
			c.Restart()
			c.Settle(shop)
			Must(t, Same(nil, c.Take().Writes()))
			Must(t, Same(pods, c.pods()))
			Must(t, Same(secrets, c.secrets("", "-tls", "-once")))
			Must(t, Same(jobs, c.jobs()))

			// The passwords are now the workload's own, and so are the fields that Helm has set.
			c.Delete(c.child("Secret", ""))
			c.Patch(shop, `{spec: {licence: gold, podLabels: null, tls: {hosts: [new.example]}}}`)
			c.awaitReady(shop)
			next := c.secrets("", "-tls", "-once")
			Must(t, verify(next, "new.example"))
			for _, key := range []string{"url", "cut"} {
				secrets[key] = strings.TrimSuffix(secrets[key], "free") + "gold"
			}
			for _, all := range []map[string]string{secrets, next} {
				maps.DeleteFunc(all, func(key, _ string) bool { return strings.HasPrefix(key, "-tls") })
			}
			Must(t, Same(secrets, next))
			Must(t, Expect(!strings.Contains(c.pods(), "old:label"), "a label that Helm has set is left"))
			jobs = c.jobs()
			Must(t, Expect(jobs["backup"] != nil && jobs["seed"] == nil, "the Jobs are %v", jobs))
		})
	}
}

func TestAnotherReleasesObjectIsNotTakenOver(t *testing.T) {
	c := start(t, "taker")
	playAll(t)
	helm(t, "{global: {region: north}}", "install", "taker", testdata("shop"), "--namespace=taker", "--values=-")
	theirs := Object(t, `{apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: a.example/b},
		metadata: {name: taker,
		annotations: {meta.helm.sh/release-name: taker, meta.helm.sh/release-namespace: other}}}`)
	shop := c.shop(`{ingressClass: {enabled: true}}`)
	shop.SetAnnotations(map[string]string{"phaseline.io/take-over": "true"})
	c.Create(theirs, shop)
	c.awaitMessage(shop, "Conflict", "IngressClass taker already exists")
	Must(t, Same("taker\n", helm(t, "", "list", "--short", "--namespace=taker")))
}

func TestAReleaseOfAnotherChartIsNotTakenOver(t *testing.T) {
	c := start(t, "stranger")
	helm(t, "", "install", "stranger", testdata("shop/charts/cache"), "--namespace=stranger", "--set=global.region=a")
	shop := c.shop(`{}`)
	shop.SetAnnotations(map[string]string{"phaseline.io/take-over": "true"})
	c.Create(shop)
	c.awaitMessage(shop, "Conflict", "is of the chart cache, and this kind has shop")
}
