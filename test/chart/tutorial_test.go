package chart

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	. "github.com/phaseline/phaseline/internal/harness"
)

// asPhaselineVariable has this test's program act as phaseline, which saves linking that.
const asPhaselineVariable = "TEST_AS_PHASELINE"

const prelude = `phaseline() {
	if [ "$1" = init ]; then set -- "$@" --framework "$CHECKOUT"; fi
	` + asPhaselineVariable + `=1 "$TEST_PROGRAM" "$@"
}
`

// epilogue runs the generated test, and shows that the program no longer links Helm once its chart has gone.
const epilogue = `go test -vet=off -run TheSample ./controllers/web.corp.example/site
go list -deps ./cmd/sites | grep -q helm.sh/helm
phaseline remove kind Site
test -z "$(go list -deps ./cmd/sites | grep helm.sh)"
`

func TestTheTutorial(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(checkout, "docs/write/from-a-chart.md"))
	Must(t, err)
	script := prelude
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		script += block[1]
	}
	self, err := os.Executable()
	Must(t, err)
	log, err := os.Create(filepath.Join(t.TempDir(), "output"))
	Must(t, err)
	defer log.Close()

	shell := exec.CommandContext(t.Context(), "sh", "-exc", script+epilogue)
	shell.Dir, shell.Stdout, shell.Stderr = t.TempDir(), log, log
	path := []string{
		filepath.Dir(shared.Program("kubectl")), filepath.Dir(Tool(t, checkout, "helm")), os.Getenv("PATH"),
	}
	shell.Env = append(MakeEnv(), "KUBECONFIG="+shared.Admin.Kubeconfig, "KUBECACHEDIR="+t.TempDir(),
		"PATH="+strings.Join(path, ":"), "CHECKOUT="+checkout, "TEST_PROGRAM="+self)
	// The group holds the operator that the script starts, should the script end before it stops that.
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	Must(t, shell.Start())
	defer func() { _ = syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }()
	playAll(t)
	failure := shell.Wait()

	output, err := os.ReadFile(log.Name())
	Must(t, err)
	Must(t, Expect(failure == nil, "%v: %s", failure, output))
	Must(t, Mentions(string(output), "memory: 128Mi", "must be of type integer", "(Default: 1)", "No pod restarts."))
}
