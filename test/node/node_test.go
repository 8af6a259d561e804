// Package node runs the image of the operator on a real node, installed by the overlay ha. Start it with make e2e.
package node

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
)

const (
	system = "phaseline-system"
	// patience allows for pods on a busy machine.
	patience = 4 * time.Minute
)

var (
	operatorImage = flag.String("image", "", "tarball of the image phaseline:dev")
	// address is the node's. It is set only inside isolate.sh.
	address = os.Getenv("PHASELINE_NODE_ADDRESS")
)

func TestOnARealNode(t *testing.T) {
	if address == "" {
		t.Skip("make e2e runs this")
	}
	cluster := startNode(t)
	cluster.Run("apply", "--server-side", "-k", Path(t, "config/overlays/ha"))
	cluster.Run("rollout", "status", "deployment", "--namespace", system, "--timeout", patience.String())
	t.Log(cluster.Run("get", "pods,leases,poddisruptionbudgets", "--namespace", system))

	for _, scenario := range []struct {
		name string
		play func(*fixture)
	}{
		{"proxy", anInstanceProxiesAndARouteEditRollsIt},
		{"validation", aValidationRunsNginx},
		{"pool", aPoolWaitsForItsPodAndLendsTheNamespace},
		{"templates", templatesActWithTheirOwnAccount},
		{"status", statusNamesThePodThatCannotPull},
		{"halt", aBadPlanHaltsAtOneInstance},
		{"failover", theStandbyFinishesARollout},
	} {
		t.Run(scenario.name, func(t *testing.T) {
			f := &fixture{Admin: cluster.For(t), ns: scenario.name}
			defer f.review()
			f.Create(Namespace(f.ns))
			scenario.play(f)
		})
	}
}

// fixture is a scenario's namespace.
type fixture struct {
	*Admin
	ns string
}

// review fails a scenario in which an operator lacked a right or crashed, and shows the cluster after any failure.
func (f *fixture) review() {
	for _, pod := range f.pods(system, nil) {
		if pod.Status.Phase != corev1.PodRunning {
			f.T.Errorf("%s is %s", pod.Name, pod.Status.Phase)
			continue
		}
		log := f.Run("logs", "--namespace", system, pod.Name)
		for line := range strings.Lines(log) {
			if strings.Contains(line, "is forbidden: User") {
				f.T.Errorf("%s lacks a right: %s", pod.Name, line)
				break
			}
		}
		if status := pod.Status.ContainerStatuses[0]; status.RestartCount > 0 {
			f.T.Errorf("%s has restarted: %v", pod.Name, status.LastTerminationState.Terminated)
		}
		if f.T.Failed() {
			f.T.Logf("the end of the log of %s:\n%s", pod.Name, lastLines(log))
		}
	}
	if f.T.Failed() {
		f.T.Log(f.Run("get", "pods,rpaasinstances,events", "--namespace", f.ns))
	}
}

var apiVersions = map[string]string{
	"RpaasInstance": "extensions.tsuru.io/v1alpha1", "RpaasPlan": "extensions.tsuru.io/v1alpha1",
	"RpaasValidation": "extensions.tsuru.io/v1alpha1",
	"NamespacePool":   "cloud.redhat.com/v1alpha1", "NamespaceReservation": "cloud.redhat.com/v1alpha1",
	"Nginx": "nginx.tsuru.io/v1alpha1", "Deployment": "apps/v1", "Pod": "v1", "Service": "v1", "Secret": "v1",
	"ServiceAccount": "v1",
}

// named returns a handle on an object of the scenario.
func (f *fixture) named(kind, name string) *unstructured.Unstructured {
	return Object(f.T, "{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s}}", apiVersions[kind], kind, f.ns,
		name)
}

// create takes the spec as YAML.
func (f *fixture) create(kind, name, spec string, args ...any) *unstructured.Unstructured {
	f.T.Helper()
	obj := Object(f.T,
		"{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s, labels: {name: %[4]s}}, spec: %s}",
		apiVersions[kind], kind, f.ns, name, fmt.Sprintf(spec, args...))
	f.Create(obj)
	return obj
}

// await waits until there is a value at a path.
func (f *fixture) await(obj *unstructured.Unstructured, path, want string) {
	f.T.Helper()
	f.until(func() error {
		f.Exists(obj)
		return Expect(Field(obj, path) == want, "%s of %s is not %s; its status is %s", path, obj.GetName(), want,
			Field(obj, "status"))
	})
}

// awaitReady waits until a workload is ready with its current spec.
func (f *fixture) awaitReady(obj *unstructured.Unstructured) {
	f.T.Helper()
	f.await(obj, "status.observedGeneration", fmt.Sprint(obj.GetGeneration()))
	f.await(obj, "status.phase", "Complete")
}

// until polls more slowly than the harness, which would take the processor from the pods.
func (f *fixture) until(check func() error) {
	f.T.Helper()
	pace := time.NewTicker(250 * time.Millisecond)
	defer pace.Stop()
	Within(f.T, patience, func() error {
		<-pace.C
		return check()
	})
}

// pods returns those that have the labels, and are not being deleted.
func (f *fixture) pods(namespace string, labels client.MatchingLabels) []corev1.Pod {
	f.T.Helper()
	var list corev1.PodList
	f.List(&list, client.InNamespace(namespace), labels)
	return slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil })
}

// hostOf returns the address and the first port of a Service, for the cluster has no DNS.
func (f *fixture) hostOf(service *unstructured.Unstructured) string {
	f.T.Helper()
	f.Get(service)
	return net.JoinHostPort(Field(service, "spec.clusterIP"), Field(service, "spec.ports.0.port"))
}

// awaitPage waits until a path of a Service gives the text.
func (f *fixture) awaitPage(service *unstructured.Unstructured, path, want string) {
	f.T.Helper()
	url := "http://" + f.hostOf(service) + path
	f.until(func() error {
		got, err := fetch(f.T.Context(), url)
		if err != nil {
			return err
		}
		return Same(want, got)
	})
	f.T.Logf("GET %s through Service %s: %q", path, service.GetName(), want)
}

func fetch(ctx context.Context, url string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return "", err
	}
	// A connection that was kept would stay with one pod.
	direct := &http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := direct.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return strings.TrimSpace(string(body)), err
}
