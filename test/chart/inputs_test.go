package chart

import (
	"crypto/tls"
	"crypto/x509"
	"testing"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestRandomValuesStandStill(t *testing.T) {
	c := start(t, "random")
	playAll(t)
	shop := c.shop(`{tls: {enabled: true}, users: [{name: ann}, {name: bo}], widget: true}`)
	c.Create(shop)
	c.awaitReady(shop)
	c.Quiet(shop)
	deployment := c.child("Deployment", "")
	c.Get(deployment)
	// The chart spells its Secret otherwise once that exists.
	Must(t, Same(1, deployment.GetGeneration()))
	pods, secrets := c.pods(), c.secrets("", "-tls", "-once")

	c.Restart()
	c.Settle(shop)
	Must(t, Same(nil, c.Take().Writes()))
	c.Quiet(shop)

	c.Patch(shop, `{spec: {replicas: 2, greeting: Hello, sessions: {enabled: false}}}`)
	c.awaitReady(shop)
	Must(t, Same(pods, c.pods()))

	for _, suffix := range []string{"", "-tls", "-once"} {
		secret := c.child("Secret", suffix)
		c.Get(secret)
		c.Delete(secret)
		c.AwaitReplaced(secret)
	}
	c.Settle(shop)
	Must(t, Same(secrets, c.secrets("", "-tls", "-once")))
	Must(t, Same(pods, c.pods()))

	// A password follows its user, and a certificate its hosts.
	c.Patch(shop, `{spec: {users: [{name: cy}, {name: bo}], tls: {hosts: [new.example]}}}`)
	c.awaitReady(shop)
	next := c.secrets("", "-tls")
	Must(t, Same(secrets["user-bo"]+secrets["-tls ca.crt"], next["user-bo"]+next["-tls ca.crt"]))
	Must(t, Expect(next["user-cy"] != secrets["user-ann"], "a new user has the password of one who has left"))
	Must(t, verify(next, "new.example"))

	c.Patch(shop, `{metadata: {annotations: {phaseline.io/regenerate: token@1}}}`)
	Eventually(t, func() error { return Expect(c.secrets("")["url"] != secrets["url"], "the token is the old one") })
	Must(t, Same(secrets["user-bo"], c.secrets("")["user-bo"]))
}

// verify checks the certificate with its key and its authority.
func verify(secrets map[string]string, host string) error {
	pair, err := tls.X509KeyPair([]byte(secrets["-tls tls.crt"]), []byte(secrets["-tls tls.key"]))
	if err != nil {
		return err
	}
	options := x509.VerifyOptions{DNSName: host, Roots: x509.NewCertPool()}
	options.Roots.AppendCertsFromPEM([]byte(secrets["-tls ca.crt"]))
	_, err = pair.Leaf.Verify(options)
	return err
}

func TestChildrenFollowLookupsAndCapabilities(t *testing.T) {
	c := start(t, "inputs")
	playAll(t)
	shop, config, theme := c.shop(`{theme: inputs-theme}`), c.child("ConfigMap", ""), c.child("ConfigMap", "-theme")
	c.Create(shop)
	c.awaitField(config, "data.colour", "grey")
	Must(t, Mentions(c.Run("version"), "Server Version: "+Field(config, "data.kubernetes")))

	theme.Object["data"] = map[string]any{"colour": "red"}
	c.Create(theme)
	c.awaitField(config, "data.colour", "red")
	c.Patch(theme, `{data: {colour: blue}}`)
	c.awaitField(config, "data.colour", "blue")

	Must(t, Same("false", Field(config, "data.monitored")))
	probes := Object(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
		metadata: {name: probes.monitoring.example}, spec: {group: monitoring.example, scope: Namespaced,
		names: {kind: Probe, plural: probes},
		versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`)
	c.Create(probes)
	c.awaitField(config, "data.monitored", "true")
	c.Delete(probes)
	c.awaitField(config, "data.monitored", "false")

	c.Patch(config, `{data: {greeting: Go away}}`)
	c.awaitField(config, "data.greeting", "Welcome to inputs")
}

func TestWhatIsKeptOutlivesItsWorkload(t *testing.T) {
	c := start(t, "kept")
	playAll(t)
	shop := c.shop(`{persistence: {enabled: true}, rbac: {create: true}, ingressClass: {enabled: true}, licence: gold}`)
	c.Create(shop)
	c.awaitReady(shop)
	role := Object(t, "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: kept}}")
	c.Get(role)
	Must(t, Same("[nodes persistentvolumes]", Field(role, "rules.0.resources")))

	c.Delete(shop)
	scratch := c.child("PersistentVolumeClaim", "-scratch")
	Eventually(t, func() error {
		return Expect(!c.Exists(scratch) || scratch.GetDeletionTimestamp() != nil, "the scratch claim stays")
	})
	c.AwaitGone(shop, role, c.child("Deployment", ""))
	c.Intact(c.child("ConfigMap", "-ledger"), c.child("PersistentVolumeClaim", "-data"),
		Object(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
			metadata: {name: widgets.parts.example}}`))
}
