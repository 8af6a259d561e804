package rpaas

import (
	"net/http"
	"testing"

	"k8s.io/apimachinery/pkg/labels"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestAnNginxConvergesOnItsOwnFields(t *testing.T) {
	t.Parallel()
	f := start(t, "nginx")
	n := f.create("Nginx", "web",
		`spec: {podTemplate: {serviceAccountName: own, containers: [{name: s, image: s, env: [{name: A}, {name: A}]}]},
		service: {type: LoadBalancer, externalTrafficPolicy: Local, annotations: {a: b}},
		ingress: {annotations: {a: b, nginx.tsuru.io/allocate-gcp-ipv6: 'true'}}}`)
	deployment := f.await("Deployment", "web", "spec.replicas", "1")
	service, ipv6 := f.await("Service", "web-service"), f.await("Ingress", "web-ipv6")
	f.awaitEvent(n, "ServiceCreated")
	f.awaitEvent(n, "GCPIPv6NotReserved", "web-ipv6")
	address, nodePort := Field(service, "spec.clusterIP"), Field(service, "spec.ports.0.nodePort")

	f.Patch(deployment, "[{op: replace, path: /spec/template/spec/containers/0/image, value: by-hand}]")
	f.await("Deployment", "web", "spec.template.spec.containers.0.image", "nginx:latest")
	f.Patch(service, "{metadata: {annotations: {theirs: x}}}")
	f.Patch(n, `{spec: {podTemplate: {serviceAccountName: null, ports: [{name: proxy-http, containerPort: 9080}]},
		service: {annotations: null, labels: {new: label}}, ingress: {annotations: null}}}`)
	f.await("Service", "web-service", "metadata.annotations.a", "<nil>", "metadata.annotations.theirs", "x",
		"metadata.labels.new", "label",
		"spec.clusterIP", address, "spec.ports.0.nodePort", nodePort, "spec.ports.0.name", "proxy-http", "spec.ports.1",
		"<nil>")
	f.await("Deployment", "web", "spec.template.spec.serviceAccountName", "<nil>")
	ingress := f.await("Ingress", "web", "metadata.annotations.a", "<nil>", "spec.defaultBackend.service.port.name",
		"proxy-http")
	f.AwaitGone(ipv6)
	f.awaitEvent(n, "ServiceUpdated")

	f.create("Service", "more", `metadata: {labels: {nginx.tsuru.io/app: nginx, nginx.tsuru.io/resource-name: web}},
		spec: {ports: [{port: 1}]}`)
	f.PatchStatus(ingress, "{status: {loadBalancer: {ingress: [{ip: 192.0.2.2}, {ip: 192.0.2.1}]}}}")
	f.await("Nginx", "web", "status.ingresses", "[map[ips:[192.0.2.1 192.0.2.2] name:web]]",
		"status.services", "[map[name:more] map[name:web-service]]", "status.deployments", "[map[name:web]]")
	f.runPods()
	f.awaitReason(f.nginx("web"), "Succeeded")
	f.operator.QuietRestart(n)

	f.Patch(n, "{spec: {service: {type: ClusterIP}, ingress: null}}")
	f.await("Service", "web-service", "spec.type", "ClusterIP", "spec.clusterIP", address, "spec.externalTrafficPolicy",
		"<nil>")
	f.AwaitGone(ingress)
}

func TestAServiceKeepsItsNetworkTierAndReportsFailures(t *testing.T) {
	t.Parallel()
	f := start(t, "nginx")
	lift := f.operator.Refuse(Write, "/services/web-service", http.StatusForbidden)
	n := f.create("Nginx", "web", "spec: {service: {annotations: {cloud.google.com/network-tier: Standard}}}")
	f.awaitEvent(n, "ServiceCreationFailed")
	lift()
	service := f.await("Service", "web-service")
	f.Patch(n, "{spec: {service: {annotations: {cloud.google.com/network-tier: Premium}}}}")
	f.awaitEvent(n, "GCPNetworkTierNoChange")
	f.Get(service)
	Must(t, Same("Standard", service.GetAnnotations()["cloud.google.com/network-tier"]))
	f.Patch(n, "{spec: {service: {type: Nonsense}}}")
	f.awaitEvent(n, "ServiceUpdateFailed", "spec.type")

	// The status changes, but the failure is no news.
	f.operator.Settle(n)
	f.runPods()
	f.await("Nginx", "web", "status.currentReplicas", "1")
	f.operator.Settle(n)
	Must(t, Same(1, len(f.events(n, "ServiceUpdateFailed"))))
}

func TestOnlyTheChosenNginxesAreWorkedOn(t *testing.T) {
	t.Parallel()
	f, elsewhere := prepare(t, "nginx"), prepare(t)
	f.nginxOptions.AnnotationFilter = labels.SelectorFromSet(labels.Set{"class": "ours"})
	f.operator.Start()
	other := f.create("Nginx", "other", "")
	elsewhere.create("Nginx", "web", "metadata: {annotations: {class: ours}}")
	f.operator.Settle(f.create("Nginx", "web", "metadata: {annotations: {class: ours}}"))
	f.lacks("Deployment", "other")
	elsewhere.lacks("Deployment", "web")
	f.Patch(other, "{metadata: {annotations: {class: ours}}}")
	f.await("Deployment", "other")
}
