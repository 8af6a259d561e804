// Package generator tests generated kinds as their authors get them: in a copy of the repository that is rebuilt,
// and on a real control plane with exactly the generated rights.
//
// A rebuild is what costs, so all kinds go into one copy, and the tests that change it further take turns.
package generator

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/phaseline/phaseline/controllers"
	"github.com/phaseline/phaseline/internal/controlplane"
	"github.com/phaseline/phaseline/internal/generator/project"
	"github.com/phaseline/phaseline/internal/generator/scaffold"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
)

var (
	cluster *Cluster
	// checkout is the copy, and binary was built in it with all the kinds.
	checkout, binary string
)

const (
	fixtures = "test/generator/testdata/"
	// noDebugInfo shortens a link, and has no bearing on what is compiled.
	noDebugInfo = "-ldflags=-w"
)

// samples are the original's valid ones. Some share kinds, so the second of each pair moves to another domain.
var samples = map[string]string{
	"standalone": "acme.com", "getting-started": "acme.org", "edge-standalone": "acme.com",
	"collection": "acme.com", "edge-collection": "acme.org", "tutorial": "nukleros.io",
}

func TestMain(m *testing.M) {
	ExitIfShort()
	dir, err := os.MkdirTemp("", "phaseline-generator-")
	if err != nil {
		log.Fatal(err)
	}
	checkout, binary = filepath.Join(dir, "checkout"), filepath.Join(dir, "phaseline")
	code := 1
	err = setUp(context.Background())
	if err == nil {
		code = m.Run()
		err = cluster.Stop()
	}
	if err := errors.Join(err, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// copyScript leaves out the kinds that were generated here, but for the example: the samples may be among them.
const copyScript = `mkdir "$0"
cp -R go.mod go.sum Makefile apis cmd config controllers examples internal pkg test "$0"
cd "$0"
for dir in controllers/*.*/; do
  group=$(basename "$dir")
  [ "$group" = examples.phaseline.io ] ||
    rm -rf "$dir" "apis/$group" "config/components/$group" config/samples/"$group"_*
done`

func setUp(ctx context.Context) error {
	root, err := controlplane.RepositoryRoot()
	if err != nil {
		return err
	}
	// The copy is built with the usual flags, so all that is not the project's own comes from the build cache.
	if _, err := run(ctx, root, "sh", "-ec", copyScript, checkout); err != nil {
		return err
	}
	configs, err := copySamples(filepath.Join(root, "..", "shared", "compat", "generator", "samples"))
	if err != nil {
		return err
	}
	found, err := project.Find(checkout)
	if err != nil {
		return err
	}
	for _, name := range append(configs, fixtures+"zoo/workload.yaml", fixtures+"after/prequel.yaml",
		fixtures+"after/workload.yaml", fixtures+"park/workload.yaml") {
		var problems diagnostic.List
		options := scaffold.Options{
			Project: found, Config: filepath.Join(checkout, name), Modules: controllers.Modules,
			Lenient: strings.Contains(name, "tutorial"),
		}
		changes, err := scaffold.Diff(options, &problems)
		if err := cmp.Or(err, Expect(!problems.Failed(), "%s", &problems), changes.Apply(checkout)); err != nil {
			return err
		}
	}
	if _, err := run(ctx, checkout, "go", "build", noDebugInfo, "-o", binary, "./cmd/phaseline"); err != nil {
		return err
	}

	cluster, err = StartCluster(ctx, controllers.Modules,
		func(plane *controlplane.ControlPlane, ctx context.Context) error {
			if _, err := plane.Kubectl(ctx, "apply", "--server-side", "-k",
				filepath.Join(checkout, "config", "default")); err != nil {
				return err
			}
			return plane.AwaitCRDs(ctx)
		})
	return err
}

// copySamples puts the original's samples into the checkout, if they are here, and returns their configs.
func copySamples(from string) (configs []string, err error) {
	if _, err := os.Stat(from); errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	err = os.CopyFS(filepath.Join(checkout, "samples"), os.DirFS(from))
	for name, domain := range samples {
		configs = append(configs, "samples/"+name+"/workload.yaml")
		err = errors.Join(err, edit(configs[len(configs)-1], "acme.com", domain))
	}
	const replace = "{name: replace, kind: StandaloneWorkload, " +
		"spec: {api: {domain: acme.com, group: docs, version: v1, kind: Replace}, resources: [replace.yaml]}}"
	configs = append(configs, "samples/doc-manifests/workload.yaml")
	return configs, errors.Join(err,
		os.WriteFile(filepath.Join(checkout, configs[len(configs)-1]), []byte(replace), 0o644))
}

// edit replaces text in a file of the checkout.
func edit(name string, oldAndNew ...string) error {
	content, err := os.ReadFile(filepath.Join(checkout, name))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(checkout, name),
		[]byte(strings.NewReplacer(oldAndNew...).Replace(string(content))), 0o644)
}

func run(ctx context.Context, dir, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return string(output), nil
}

// execute runs a build of phaseline in the checkout.
func execute(t *testing.T, program, stdin string, args ...string) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = checkout
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

func sample(t *testing.T, args ...string) string {
	t.Helper()
	result := execute(t, binary, "", append([]string{"sample"}, args...)...)
	Must(t, Same("", result.Stderr))
	return "---\n" + result.Stdout
}

func render(t *testing.T, input string) Result {
	t.Helper()
	return execute(t, binary, input, "render", "-f", "-")
}

// account returns a user who has the base roles and the generated roles of some API groups, and nothing else.
func account(admin *Admin, groups ...string) controlplane.User {
	name := strings.ToLower(admin.T.Name())
	var roles rbacv1.ClusterRoleList
	admin.List(&roles)
	for _, role := range roles.Items {
		if _, group, _ := strings.Cut(role.Name, "."); role.Name == "phaseline-manager-role" ||
			slices.Contains(groups, group) {
			admin.Run("create", "clusterrolebinding", name+"-"+role.Name, "--clusterrole", role.Name, "--user", name)
		}
	}
	admin.Run("create", "rolebinding", name, "-n", "phaseline-system",
		"--role", "phaseline-leader-election-role", "--user", name)
	user, err := admin.AddUser(name)
	Must(admin.T, err)
	return user
}

// operate runs the modules of some API groups until the test ends.
func operate(t *testing.T, groups ...string) *Admin {
	t.Helper()
	t.Parallel()
	admin := cluster.For(t)
	start(t, account(admin, groups...), "--modules", strings.Join(groups, ","))
	return admin
}

// start runs the operator until the test ends.
func start(t *testing.T, user controlplane.User, flags ...string) *os.Process {
	t.Helper()
	var output bytes.Buffer
	cmd := exec.CommandContext(t.Context(), binary, "run", "--kubeconfig", user.Kubeconfig, "--metrics-bind-address",
		"0", "--health-probe-bind-address", "0")
	cmd.Args = append(cmd.Args, flags...)
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait()
		if t.Failed() {
			t.Log(output.String())
		}
	})
	return cmd.Process
}
