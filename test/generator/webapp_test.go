package generator

import (
	"net/http"
	"testing"

	"github.com/phaseline/phaseline/controllers"
	. "github.com/phaseline/phaseline/internal/harness"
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
	operator.Settle(app)
	requests := operator.Take()
	Must(t, Same(children+1, len(requests.Writes())))
	Must(t, Same(0, len(requests.Matching(http.MethodGet, app.GetName()))))

	rollOut(admin, "default", app.GetName())
	admin.PatchStatus(named(t, "policy/v1", "PodDisruptionBudget", "default", app.GetName()),
		"status: {observedGeneration: 1}")
	admin.Await(app, ready(app))
	operator.Settle(app)
	t.Logf("%d writes to bring up a WebApp, and %d more until it is ready", len(requests.Writes()),
		len(operator.Take().Writes()))
	operator.Quiet(app)
	operator.QuietRestart(app)

	service := named(t, "v1", "Service", "default", app.GetName())
	deployment := named(t, "apps/v1", "Deployment", "default", app.GetName())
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

func TestWhatOperatorBuilderMadeIsTakenOverAndWhatOthersMadeIsNot(t *testing.T) {
	const group = "examples.phaseline.io"
	admin := cluster.For(t)
	app := Object(t,
		"{apiVersion: %s/v1alpha1, kind: WebApp, "+
			"metadata: {namespace: former, name: a, finalizers: [%[1]s/Finalizer]}, spec: {image: a, replicas: 1}}",
		group)
	admin.Create(Namespace("former"), app)
	env := Object(t,
		`{apiVersion: v1, kind: ConfigMap, data: {PORT: "1", STALE: a}, metadata: {namespace: former, name: a-env,
		ownerReferences: [{apiVersion: %s/v1alpha1, kind: WebApp, name: a, uid: %s, controller: true}]}}`, group,
		app.GetUID())
	admin.As("WebApp-reconciler").Create(env)
	foreign := Object(t,
		"{apiVersion: v1, kind: Service, metadata: {namespace: former, name: a}, spec: {ports: [{port: 1}]}}")
	admin.Create(foreign)

	start(t, account(admin, group), "--modules", group)
	admin.Await(app, has(app, "status.conditions.1", "Service former/a already exists"))
	admin.Intact(env, foreign)
	Must(t, Same("map[PORT:8080] <nil>", Field(env, "data")+" "+Field(foreign, "metadata.labels")))
	admin.Delete(app)
	admin.AwaitGone(app)
	admin.Intact(foreign)
}
