package conformance

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/spf13/pflag"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/controllers"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/test/dnsserver"
	"github.com/phaseline/phaseline/test/standin"
)

type services struct {
	api *httptest.Server
	dns *dnsserver.Server
}

// outside starts the services that modules call, on loopback, and points the modules' flags at them. They last as long as the process.
var outside = sync.OnceValue(func() services {
	routes := http.NewServeMux()
	for route, reply := range map[string]string{
		"/listings/":                      `{"id": "7"}`,
		"/apps/orders":                    `{"name": "orders", "pool": "main", "routers": [{"address": "198.51.100.2"}]}`,
		"/services/rpaas/instances/proxy": `{"CustomInfo": {"Address": "203.0.113.9"}}`,
		"/":                               `[{"RuleID": "r", "Destination": {"ExternalIP": {"IP": "192.0.2.9"}}}]`,
	} {
		routes.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, reply) })
	}
	dns, err := dnsserver.Start()
	if err != nil {
		log.Fatal(err)
	}
	dns.Answer("a.test", "192.0.2.10")
	dns.Answer("b.test", "192.0.2.11")
	s := services{httptest.NewServer(routes), dns}

	flags := pflag.NewFlagSet("modules", pflag.ExitOnError)
	for _, m := range controllers.Modules {
		if m.Flags != nil {
			m.Flags(flags)
		}
	}
	// An error ends the process.
	_ = flags.Parse([]string{
		"--templates-allowed-hosts=127.0.0.1", "--internal-api-address=0", "--acl-dns-server=" + dns.Address, "--acl-gc-delay=1h",
		"--tsuru-api-address=" + s.api.URL, "--tsuru-api-token=t", "--acl-api-address=" + s.api.URL, "--acl-api-user=u", "--acl-api-password=p",
	})
	return s
})

// standIn does for one object what a node or another operator would. What fails is tried again at the next look.
func standIn(ctx context.Context, admin client.Client, obj *unstructured.Unstructured) {
	var deployment appsv1.Deployment
	created, _, _ := unstructured.NestedBool(obj.Object, "status", "created")
	phase, _, _ := unstructured.NestedString(obj.Object, "status", "phase")
	switch obj.GetKind() {
	case "Deployment":
		if object.Into(obj, &deployment) == nil && deployment.Status.ObservedGeneration != deployment.Generation {
			_ = standin.Deployment(ctx, admin, &deployment, true)
		}
	case "Pod":
		if phase == "Pending" {
			_ = admin.Status().Patch(ctx, obj.DeepCopy(), client.RawPatch(types.MergePatchType, fmt.Appendf(nil,
				`{"metadata": {"uid": %q}, "status": {"phase": "Succeeded", "containerStatuses": [{"name": "validation", "state": {"terminated": {"exitCode": 0}}}]}}`, obj.GetUID())))
		}
	case "Ingress":
		if addresses, _, _ := unstructured.NestedSlice(obj.Object, "status", "loadBalancer", "ingress"); len(addresses) == 0 {
			_ = admin.Status().Patch(ctx, obj.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"status": {"loadBalancer": {"ingress": [{"ip": "192.0.2.80"}]}}}`)))
		}
	}
	for _, kind := range standin.CapabilityKinds {
		if obj.GroupVersionKind() == kind && !created {
			_ = standin.Capability(ctx, admin, kind, true)
		}
	}
}
