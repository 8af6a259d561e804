package generator

import (
	"net/http"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/phaseline/phaseline/controllers"
	. "github.com/phaseline/phaseline/test/harness"
)

func TestTheExampleRunsWithItsOwnRightsWithinTheBudget(t *testing.T) {
	t.Parallel()
	const group, children = "examples.phaseline.io", 4
	admin := cluster.For(t)
	modules, err := controllers.Modules.Select([]string{group})
	Must(t, err)
	operator := admin.NewOperator(modules, account(admin, group))
	operator.Start()

	app := Read(t, Path(t, "config/samples/examples.phaseline.io_v1alpha1_webapp.yaml"))[0]
	admin.Create(app)
	admin.Await(app, applied(app, children))
	admin.AwaitEvents(app, corev1.EventTypeNormal, 1)
	operator.Settle(app)
	requests := operator.Take()
	Must(t, Same(children+2, len(requests.Writes())))
	Must(t, Same(0, len(requests.Matching(http.MethodGet, app.GetName()))))

	rollOut(admin, "default", app.GetName())
	admin.PatchStatus(named(t, "policy/v1", "PodDisruptionBudget", "default", app.GetName()), "status: {observedGeneration: 1}")
	admin.Await(app, ready(app))
	operator.Settle(app)
	t.Logf("%d writes to bring up a WebApp, and %d more until it is ready", len(requests.Writes()), len(operator.Take().Writes()))
	operator.Quiet(app)
	operator.QuietRestart(app)

	service, deployment := named(t, "v1", "Service", "default", app.GetName()), named(t, "apps/v1", "Deployment", "default", app.GetName())
	admin.Get(service)
	admin.Delete(service)
	admin.AwaitReplaced(service)

	admin.Get(deployment)
	pods := Field(deployment, "spec.template.metadata")
	admin.Patch(app, "spec: {env: {MODE: dark}, replicas: 1, host: shop.example.com}")
	admin.AwaitGone(named(t, "policy/v1", "PodDisruptionBudget", "default", app.GetName()))
	admin.Get(named(t, "networking.k8s.io/v1", "Ingress", "default", app.GetName()))
	admin.Get(deployment)
	Must(t, Expect(pods != Field(deployment, "spec.template.metadata"), "the pods keep their old environment"))
}
