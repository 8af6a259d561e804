package project

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/controlplane"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/object"
)

func checkOwnProgram(t *testing.T, depot string) {
	t.Helper()
	ours := regexp.MustCompile(modulePath + `/(controllers|config|apis/[^s]|internal/(harness|controlplane)).*`)
	Must(t, Same(nil, ours.FindAllString(run(t, depot, "go", "list", "-deps", "./cmd/depot"), -1)))
	Must(t, Mentions(run(t, depot, "dist/depot", "version"), "depot v0.1.0 "))
	Must(t, Same(2, len(Result{Stdout: run(t, depot, "bin/depot", "crds", "--force")}.Objects(t))))
	commands := []string{"help", "run", "render", "plan", "status", "rollout", "sample", "crds", "version"}
	for _, command := range commands {
		help := run(t, depot, "bin/depot", command, "--help")
		Must(t, Expect(!regexp.MustCompile(`phaseline|tsuru|acl-`).MatchString(help), "%s says:\n%s", command, help))
	}
	Must(t, Mentions(run(t, depot, "bin/depot", "render", "-f", "config/samples"), "phaseline.io/child-depot"))
}

func checkOverlays(t *testing.T, depot string) {
	t.Helper()
	admin := OwnCluster(t, nil, func(plane *controlplane.ControlPlane, ctx context.Context) error {
		return plane.Apply(ctx, Read(t, Path(t, "test/install/testdata/prometheus_crds.yaml")))
	})
	for _, folder := range []string{"default", "overlays/dev", "overlays/ha", "overlays/monitoring"} {
		admin.Run("apply", "--server-side", "--warnings-as-errors", "-k", depot+"/config/"+folder)
		for _, obj := range kustomize(t, depot, folder) {
			isCRD := obj.GroupVersionKind().GroupKind() == object.CRD
			Must(t, Expect(isCRD || strings.HasPrefix(obj.GetName(), "depot-"), "%s has %s", folder, object.RefTo(obj)))
			Must(t, Expect(!strings.Contains(Field(obj, "rules"), "*"), "%s has a wildcard", object.RefTo(obj)))
			if obj.GetKind() == "Deployment" {
				var deployment appsv1.Deployment
				Must(t, object.Into(obj, &deployment))
				Must(t, Same(folder == "overlays/ha", *deployment.Spec.Replicas == 2))
				Must(t, Same(folder == "overlays/dev",
					slices.Contains(deployment.Spec.Template.Spec.Containers[0].Args, "--zap-devel")))
				// The namespace admits only restricted pods.
				pod := &corev1.Pod{Spec: deployment.Spec.Template.Spec}
				pod.Namespace, pod.Name = "depot-system", "trial"
				Must(t, admin.Client.Create(t.Context(), pod, client.DryRunAll))
			}
		}
	}

	const account = "--as=system:serviceaccount:depot-system:depot-controller-manager"
	for _, question := range []string{"get secrets -n default", "create buckets.store.corp.example", "create roles"} {
		_, err := admin.Kubectl(t.Context(), append([]string{"auth", "can-i", account}, strings.Fields(question)...)...)
		Must(t, Expect(err != nil, "the operator may %s", question))
	}
}
