// Package chart tests a kind that is generated from a Helm chart: beside Helm itself, and on a control plane with
// exactly its own rights.
package chart

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/cli"
	"github.com/phaseline/phaseline/internal/controlplane"
	"github.com/phaseline/phaseline/internal/generator"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/operator/module"
	"github.com/phaseline/phaseline/pkg/chart"
	"github.com/phaseline/phaseline/pkg/generated"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

const (
	operatorName = "retail"
	kindDir      = "controllers/retail.corp.example/shop"
)

var (
	// checkout is the repository. The tests run in a project that has the kind.
	checkout, project string
	kind              phaseline.Module
	shared            *Cluster
	account           controlplane.Account
)

func TestMain(m *testing.M) {
	if os.Getenv(asPhaselineVariable) != "" {
		os.Exit(cli.Execute(generatorRoot()))
	}
	ExitIfShort()
	var err error
	project, err = os.MkdirTemp("", "chart")
	if err == nil {
		err = enterProject()
	}
	if err == nil {
		shared, err = StartCluster(context.Background(), modules(), install)
	}
	if err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	if err := shared.Stop(); err != nil {
		log.Fatal(err)
	}
	if err := os.RemoveAll(project); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func install(plane *controlplane.ControlPlane, ctx context.Context) (err error) { //nolint:revive // It is an Install.
	account, err = plane.InstallOperator(ctx, "config/default")
	return err
}

// enterProject makes one, and generates the kind in it.
func enterProject() (err error) {
	if checkout, err = controlplane.RepositoryRoot(); err != nil {
		return err
	}
	programs, err := controlplane.Programs(context.Background(), os.Stderr)
	if err != nil {
		return err
	}
	if err := os.Setenv(controlplane.FromVariable, programs); err != nil {
		return err
	}
	if err := os.Chdir(project); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"init", "--module", "corp.example/" + operatorName, "--framework", checkout},
		{"new", "kind", "--workload-config", testdata("workload.yaml")},
	} {
		if result := Execute(generatorRoot(), "", args...); result.Status != 0 || result.Stderr != "" {
			return fmt.Errorf("%s: %+v", args[0], result)
		}
	}

	bundle, err := os.ReadFile(filepath.Join(project, kindDir, "bundle.yaml"))
	kind = kindOf(bundle)
	return err
}

// kindOf sets the kind up from its files as its kind.go does. That saves building a program.
func kindOf(bundle []byte) phaseline.Module {
	definition := generated.Definition[*Shop, generated.NoCollection]{
		Files: generated.Files{
			Config: os.DirFS(filepath.Join(project, "config")),
			Group:  shopKind.Group, Singular: "shop", Plural: "shops",
		},
		AddToScheme: addToScheme, Manifests: os.DirFS(filepath.Join(project, kindDir)), Chart: chart.New[*Shop](bundle),
		Status: map[string]string{"replicas": "children.deployment.status.replicas", "wanted": "self.spec.replicas"},
	}
	return generated.Register(definition, definition.NewReconciler)
}

func modules() module.Set { return module.SetOf(kind) }

func testdata(name string) string { return filepath.Join(checkout, "test/chart/testdata", name) }

func generatorRoot() *cobra.Command {
	root := cli.Root("phaseline", nil)
	root.AddCommand(generator.Commands(nil)...)
	return root
}

// program runs a command of the project's operator.
func program(stdin string, args ...string) Result {
	return Execute(cli.Root(operatorName, modules()), stdin, args...)
}

// helm runs Helm's own program, and returns what it printed.
func helm(tb testing.TB, stdin string, args ...string) string {
	tb.Helper()
	command := exec.CommandContext(tb.Context(), Tool(tb, checkout, "helm"), args...)
	var stderr strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	command.Env = []string{"HOME=" + tb.TempDir(), "KUBECONFIG=" + shared.Admin.Kubeconfig}
	output, err := command.Output()
	Must(tb, Expect(err == nil, "helm %s: %v: %s", args[0], err, &stderr))
	return string(output)
}

func shopIn(tb testing.TB, namespace, spec string) *unstructured.Unstructured {
	tb.Helper()
	return Object(tb,
		"{apiVersion: retail.corp.example/v1, kind: Shop, metadata: {namespace: %s, name: %[1]s}, spec: %s}",
		namespace, spec)
}

var shopKind = schema.GroupVersionKind{Group: "retail.corp.example", Version: "v1", Kind: "Shop"}

// Shop and ShopList are the types that new kind writes.
type (
	Shop struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata,omitzero"`
		status.WithPhased `json:",inline"`

		Spec map[string]any `json:"spec,omitzero"`
	}
	ShopList struct {
		metav1.TypeMeta `json:",inline"`
		metav1.ListMeta `json:"metadata,omitzero"`

		Items []Shop `json:"items"`
	}
)

func (*Shop) GetWorkloadGVK() schema.GroupVersionKind { return shopKind }

func (in *Shop) DeepCopyObject() runtime.Object {
	out := &Shop{TypeMeta: in.TypeMeta, ObjectMeta: *in.ObjectMeta.DeepCopy(), Spec: runtime.DeepCopyJSON(in.Spec)}
	in.Status.DeepCopyInto(&out.Status)
	return out
}

func (in *ShopList) DeepCopyObject() runtime.Object {
	out := &ShopList{TypeMeta: in.TypeMeta, ListMeta: *in.DeepCopy()}
	for _, item := range in.Items {
		copied, _ := item.DeepCopyObject().(*Shop)
		out.Items = append(out.Items, *copied)
	}
	return out
}

func addToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(shopKind.GroupVersion(), &Shop{}, &ShopList{})
	metav1.AddToGroupVersion(scheme, shopKind.GroupVersion())
	return nil
}
