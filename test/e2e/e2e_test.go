// Package e2e tests the built programs from outside.
package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/phaseline/phaseline/controllers/platform"
	"github.com/phaseline/phaseline/internal/controlplane"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/operator/module"
)

var bin string

func TestMain(m *testing.M) {
	ExitIfShort()
	var err error
	if bin, err = os.MkdirTemp("", "phaseline-bin-"); err != nil {
		log.Fatal(err)
	}
	if output, err := exec.CommandContext(context.Background(), "go", "build", "-ldflags=-s", "-o", bin+"/",
		"../../cmd/phaseline", "../../hack/demo").CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, output)
	}
	code := m.Run()
	if err := os.RemoveAll(bin); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// process is a program that runs until the test interrupts it.
type process struct {
	cmd    *exec.Cmd
	mu     sync.Mutex
	output bytes.Buffer
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

func (p *process) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func start(t *testing.T, kubeconfig, program string, args ...string) *process {
	t.Helper()
	p := &process{cmd: exec.CommandContext(t.Context(), filepath.Join(bin, program), args...)}
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.Env = p, p, append(os.Environ(), "KUBECONFIG="+kubeconfig)
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(os.Interrupt) }
	Must(t, p.cmd.Start())
	t.Cleanup(func() { _ = p.cmd.Wait() })
	return p
}

func (p *process) await(t *testing.T, parts ...string) {
	t.Helper()
	Within(t, 2*Patience, func() error { return Mentions(p.String(), parts...) })
}

func (p *process) stop(t *testing.T, signal os.Signal) {
	t.Helper()
	Must(t, p.cmd.Process.Signal(signal))
	err := p.cmd.Wait()
	Must(t, Expect(err == nil, "%v: %s", err, p))
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	Must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func awaitPage(t *testing.T, url string, parts ...string) {
	t.Helper()
	Eventually(t, func() error {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, http.NoBody)
		Must(t, err)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		Must(t, err)
		return Mentions(fmt.Sprint(response.Status, " ", string(body)), append(parts, "200 OK")...)
	})
}

func TestTheOperatorServesAndHandsOverItsLeaseFrozenOrStopped(t *testing.T) {
	t.Parallel()
	admin := NewCluster(t, module.SetOf(platform.Module))
	Must(t, admin.Install(t.Context())) // The samples are of every module.
	account, err := admin.AddUser(controlplane.OperatorAccount)
	Must(t, err)
	metrics, probes := freeAddress(t), freeAddress(t)
	run := []string{"run", "--modules", "platform"}
	leader := start(t, account.Kubeconfig, "phaseline",
		append(run, "--metrics-bind-address", metrics, "--health-probe-bind-address", probes)...)

	admin.Run("apply", "-k", Path(t, "config/samples"))
	leader.await(t, `"msg":"Created `, `"kind":"PlatformConfig"`, `"name":"platformconfig-sample"`)
	awaitPage(t, "http://"+probes+"/healthz")
	awaitPage(t, "http://"+probes+"/readyz")
	awaitPage(t, "http://"+metrics+"/metrics",
		`controller_runtime_reconcile_total{controller="platformconfig"`,
		`phaseline_applies_total{controller="platformoperators",result="made"} 21`,
		`leader_election_master_status{name="phaseline-platform"} 1`)
	admin.Get(&coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{
		Namespace: "phaseline-system",
		Name:      "phaseline-platform",
	}})

	standby := start(t, account.Kubeconfig, "phaseline",
		append(run, "--metrics-addr", "0", "--health-probe-bind-address", "0", "--zap-encoder", "console")...)
	standby.await(t, "Standing by")

	// The frozen leader's watch has the deletion waiting for it, and then the standby's repair.
	Must(t, leader.cmd.Process.Signal(syscall.SIGSTOP))
	t.Cleanup(func() { _ = leader.cmd.Process.Signal(syscall.SIGCONT) })
	admin.Run("delete", "clusterrole", "identity-operator-manager-role")
	standby.await(t, "Created ClusterRole identity-operator-manager-role")
	frozenAt := len(leader.String())
	Must(t, leader.cmd.Process.Signal(syscall.SIGCONT))
	leader.await(t, "Standing by")
	awaitPage(t, "http://"+metrics+"/metrics", `leader_election_master_status{name="phaseline-platform"} 0`,
		`phaseline_applies_total{controller="platformoperators",result="made"} 21`)
	Must(t, Expect(!strings.Contains(leader.String()[frozenAt:], "Created"), "the thawed leader wrote: %s", leader))

	standby.stop(t, syscall.SIGTERM)
	admin.Run("delete", "clusterrole", "identity-operator-manager-role")
	Within(t, 10*time.Second, func() error { return Mentions(leader.String()[frozenAt:], "Created ClusterRole") })
	leader.stop(t, os.Interrupt)
}

// follow runs the shell blocks of a page of the manual.
func follow(t *testing.T, demo *process, page string) {
	t.Helper()
	text, err := os.ReadFile(Path(t, page))
	Must(t, err)
	var script string
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(text), -1)
	Must(t, Expect(len(blocks) > 0, "%s has no commands", page))
	for _, block := range blocks {
		script += block[1]
	}
	inTerminal(t, demo, page, script)
}

// inTerminal runs a script in a terminal that was set up as the demo says.
func inTerminal(t *testing.T, demo *process, title, script string) {
	t.Helper()
	exports := strings.Join(regexp.MustCompile(`export .*\n`).FindAllString(demo.String(), -1), "")
	shell := exec.CommandContext(t.Context(), "sh", "-ec", exports+script)
	shell.Dir = t.TempDir()
	shell.Env = append(os.Environ(), "HOME="+shell.Dir)
	output, err := shell.CombinedOutput()
	Must(t, Expect(err == nil, "%s: %v: %s", title, err, output))
}

func TestTheDemoGetsReadyCarriesTheTutorialAndCleansUpOnCtrlC(t *testing.T) {
	t.Parallel()
	own := filepath.Join(t.TempDir(), "kubeconfig")
	demo := start(t, own, "demo", "--operator", filepath.Join(bin, "phaseline"))
	demo.await(t, "stands in for", "[x] Complete", "team-token", "reservation-sample", "shop-service",
		"198.51.100.10/32,198.51.100.11/32", "Press Ctrl-C")

	kubeconfig := regexp.MustCompile(`KUBECONFIG="(.+)"`).FindStringSubmatch(demo.String())[1]
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	Must(t, err)
	server := discovery.NewDiscoveryClientForConfigOrDie(config)
	_, err = server.ServerVersion()
	Must(t, err)

	// The tutorials run operators of their own beside the demo, and a newcomer's first look has to find no failure.
	inTerminal(t, demo, "the demo", `kubectl create deployment other --image other
		kubectl wait deployment/other --for=condition=Available
		phaseline status --not-ready > found; if grep ✗ found; then exit 1; fi`)
	follow(t, demo, "docs/try.md")
	follow(t, demo, "docs/write/as-a-template.md")
	follow(t, demo, "docs/modules/templates.md")
	follow(t, demo, "docs/modules/rpaas.md")
	follow(t, demo, "docs/modules/nginx.md")
	follow(t, demo, "docs/modules/namespaces.md")

	demo.stop(t, os.Interrupt)
	_, err = server.ServerVersion()
	Must(t, Expect(err != nil, "the API server still answers"))
	for _, path := range []string{filepath.Dir(kubeconfig), own} {
		_, err := os.Stat(path)
		Must(t, Expect(os.IsNotExist(err), "%s exists", path))
	}
}
