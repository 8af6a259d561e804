package fleet

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/controllers"
	"github.com/phaseline/phaseline/internal/cli/overview"
	. "github.com/phaseline/phaseline/internal/harness"
)

func (f *fixture) status(args string) Result {
	return f.phaseline(strings.Fields(f.expand("status " + args))...)
}

func TestStatusGroupsCausesAndTellsScripts(t *testing.T) {
	f := start(t)
	f.apply(plan("nginx:1"), instance("good, labels: {team: red}", ""), instance("slow", ""),
		document("RpaasInstance", "a, labels: {team: blue}", "spec: {planName: absent}"),
		document("RpaasInstance", "b", "spec: {planName: absent}"))
	f.rollOut("good")
	shown := f.awaitStatus("-n NS", "Causes\n    2 ", "absent", "\n        RpaasInstance NS/a, RpaasInstance NS/b\n",
		"    1 … Deployment: 0 of 1 replicas are ready\n        RpaasInstance NS/slow\n", "Ready: 1 of 4")
	Must(t, Expect(strings.HasPrefix(shown, "Causes\n"), "the causes do not come first:\n%s", shown))
	t.Log("\n" + shown)

	shown = f.awaitStatus("-n NS --not-ready", "Deployment NS/slow", "Ready: 1 of 4")
	Must(t, Expect(!strings.Contains(shown, "/good") && !strings.Contains(shown, "─ ✓"), "some are ready:\n%s", shown))
	var found overview.Overview
	Must(t, json.Unmarshal([]byte(f.status("-n NS -l team --not-ready -o json").Stdout), &found))
	Must(t, Same([]int{1, 2, 1, 1}, []int{found.Ready, found.Total, len(found.Workloads), len(found.Causes)}))

	for args, want := range map[string]int{
		"-n NS":                           0,
		"-n NS --exit-code":               1,
		"-l team=red --exit-code":         0,
		"-l team=blue --exit-code":        1,
		"-l team=nobody --exit-code":      1,
		"-l team=(":                       1,
		"-l team=( --exit-code":           2,
		"rpaasinstance/z --exit-code":     2,
		"-l team=red --exit-code --watch": 0,
	} {
		result := f.status(args)
		Must(t, Expect(result.Status == want, "status %s: want %d, got %+v", args, want, result))
	}
}

func TestStatusDoesNotBlameAPodForAFailedWrite(t *testing.T) {
	f := start(t)
	f.operator.Refuse(Write, "/services/a-service", http.StatusInternalServerError)
	f.apply(document("Nginx", "a", ""),
		document("Pod", "a-1, labels: {nginx.tsuru.io/app: nginx, nginx.tsuru.io/resource-name: a}",
			"spec: {containers: [{name: nginx, image: i}]}"))
	shown := f.awaitStatus("nginx/a -n NS", "✗ create-resources (Failed)", "… Pod NS/a-1")
	first, _, _ := strings.Cut(shown, "\n")
	Must(t, Mentions(first, f.expand("Service NS/a-service")))
}

func TestStatusWorksWithATenantsRights(t *testing.T) {
	f := start(t)
	f.apply(plan("nginx:1"), instance("a", ""))
	f.rollOut("a")
	var err error
	f.user, err = f.AddUser(f.ns)
	Must(t, err)
	f.Run("config", "set-context", "--current", "--namespace", f.ns, "--kubeconfig", f.user.Kubeconfig)
	bind := func(role string) {
		f.Run("create", "rolebinding", role, "-n", f.ns, "--clusterrole", role, "--user", f.ns)
	}

	bind("phaseline-rpaasinstance-viewer-role")
	f.awaitStatus("-n NS", "✓ RpaasInstance NS/a\n", "you may not read these kinds, so they are left out: ACL, ")
	Must(t, Same(2, f.status("-n NS --exit-code").Status))
	Must(t, Same(0, f.status("rpaasinstance -n NS --exit-code").Status))
	f.says("status -n NS --watch", 2, "cannot tell whether a rollout is under way")

	bind("view")
	bind("phaseline-viewer")
	f.awaitStatus("-n NS", "✓ Nginx NS/a\n", "✓ Deployment NS/a\n", "they are left out: Secret\n")
	f.awaitStatus("", "✓ Deployment NS/a\n", "so this is only NS\n")
	Must(t, Same(0, f.status("--exit-code").Status))
}

func TestStatusCostsNoRequestForEachWorkload(t *testing.T) {
	f := start(t)
	config, requests := rest.CopyConfig(shared.Admin.Config), 0
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return RoundTripper(func(req *http.Request) (*http.Response, error) {
			requests++
			return next.RoundTrip(req)
		})
	})
	made := 0
	// Each workload has a namespace of its own, and a Deployment whose pods have to be looked at.
	costOf := func(workloads int) int {
		for ; made < workloads; made++ {
			nginx := f.named("Nginx", fmt.Sprint("w", made, ", labels: {fleet: NS}"))
			nginx.SetNamespace(fmt.Sprint(f.ns, "-", made))
			f.Create(Namespace(nginx.GetNamespace()), nginx)
		}
		f.awaitStatus("-l fleet=NS", fmt.Sprint(workloads, " … Deployment: 0 of 1 replicas are ready"))
		reader, err := client.New(config, client.Options{})
		Must(t, err)
		requests = 0
		_, err = overview.Read(t.Context(), reader, controllers.Modules, overview.Query{Selector: "fleet=" + f.ns})
		Must(t, err)
		return requests
	}
	defer f.Run("delete", "nginxes", "-A", "-l", "fleet="+f.ns, "--wait=false")
	Must(t, Same(costOf(21), costOf(30)))
}
