package fleet

import (
	"encoding/json"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/cli"
	"github.com/phaseline/phaseline/internal/cli/overview"
	planned "github.com/phaseline/phaseline/internal/cli/plan"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/test/rollouts"
)

func (f *fixture) rollout(args string) Result {
	return f.phaseline(strings.Fields(f.expand("rollout " + args))...)
}

// says ends the test unless the command exits with that status, and prints all the parts.
func (f *fixture) says(args string, status int, parts ...string) {
	f.T.Helper()
	result := f.rollout(args)
	Must(f.T, Expect(result.Status == status, "rollout %s: want %d, got %+v", args, status, result))
	for _, part := range parts {
		Must(f.T, Mentions(result.Stdout+result.Stderr, f.expand(part)))
	}
}

func (f *fixture) awaitRollout(want string) {
	f.T.Helper()
	Eventually(f.T, func() error { return Mentions(f.rollout("status").Stdout, f.expand(want)) })
}

func (f *fixture) awaitEvent(obj *unstructured.Unstructured, want string) {
	f.T.Helper()
	f.Get(obj)
	Eventually(f.T, func() error {
		return Mentions(strings.Join(f.Events(obj, corev1.EventTypeNormal), "\n")+"\n", f.expand(want)+"\n")
	})
}

// play has the pods of that many Deployments run, unless their image is bad.
func (f *fixture) play(deployments int) *rollouts.Fleet {
	f.T.Helper()
	fleet := &rollouts.Fleet{Admin: f.Admin, Namespace: f.ns}
	fleet.Play()
	fleet.AwaitImage(rollouts.First, deployments)
	Eventually(f.T, func() error { return Same(0, f.status("-n NS --exit-code").Status) })
	return fleet
}

// webTemplate gives each source a Deployment.
func webTemplate(image string) string {
	return template(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: "{{.metadata.name}}"},
		spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}},
			spec: {containers: [{name: c, image: "` + image + `"}]}}}}`)
}

func TestARolloutIsPlannedFollowedAndSteeredWithTheCommands(t *testing.T) {
	f := start(t)
	f.apply(plan(rollouts.First), instance("a, labels: {phaseline.io/rollout-order: last}", ""),
		instance("b", ""), instance("c", ""))
	fleet := f.play(3)
	f.says("status", 0, "No rollout is under way.\n")
	f.says("pause", 1, "no rollout is under way")
	f.says("promote rpaasplan/basic -n NS", 1, "no rollout of RpaasPlan NS/basic is under way")

	f.says("pause rpaasplans basic -n NS", 0, "Paused the rollouts of RpaasPlan NS/basic.")
	bad := f.file(plan(rollouts.Bad))
	Must(t, Mentions(f.phaseline("plan", "-o", "summary", "-f", bad).Stdout, f.expand(
		"The change from RpaasPlan NS/basic rolls out in 3 stage(s), once its rollouts are resumed\n"+
			"  1. RpaasInstance NS/b\n  2. RpaasInstance NS/c\n  3. RpaasInstance NS/a\n\nPlan: ")))
	f.Run("apply", "-f", bad)
	f.awaitRollout("… RpaasPlan NS/basic: paused")
	Must(t, Same(nil, fleet.With(rollouts.Bad)))

	f.says("resume", 0, "Resumed the rollouts of RpaasPlan NS/basic.\n")
	f.says("status --watch", 1,
		"✗ RpaasPlan NS/basic: halted at stage 1 of 3\n  0 updated, 1 failed, 2 waiting\n  RpaasInstance NS/b: ")
	Must(t, Same([]string{"b"}, fleet.With(rollouts.Bad)))
	f.awaitEvent(f.named("RpaasInstance", "b"), "Updated Nginx b because of RpaasPlan NS/basic")
	f.awaitEvent(f.named("Nginx", "b"), "Updated Deployment b because of its own spec")
	f.awaitStatus("rpaasinstance/a -n NS", "✓ RpaasInstance NS/a\n│  ! ", "RpaasPlan NS/basic", "place 3 of 3")
	f.awaitStatus("rpaasinstance -n NS", "! the rollout of RpaasPlan NS/basic is halted at stage 1 of 3")
	f.says("resume", 0, "That does not end the halt")
	f.says("status -n default", 0, "No rollout is under way.\n")

	f.says("pause", 0)
	f.says("promote", 0, "Promoted the change from RpaasPlan NS/basic")
	fleet.AwaitImage(rollouts.Bad, 3)

	f.apply(plan(rollouts.Good))
	fleet.AwaitImage(rollouts.Good, 3)
	f.says("status RpaasPlan.extensions.tsuru.io/basic -n NS --watch", 0, "No rollout is under way.\n")
}

func TestATemplatesRolloutIsWatchedToItsEnd(t *testing.T) {
	f := start(t)
	f.apply(source("a", ""), source("b", ""), webTemplate(rollouts.First), plan(rollouts.First), instance("i", ""),
		instance("j", ""))
	fleet := f.play(4)

	var found planned.Plan
	good := f.file(webTemplate(rollouts.Good))
	Must(t, json.Unmarshal([]byte(f.phaseline("plan", "-o", "json", "-f", good).Stdout), &found))
	Must(t, Same(1, len(found.Rollouts)))
	Must(t, Same([][]string{{f.expand("ConfigMap NS/a")}, {f.expand("ConfigMap NS/b")}}, found.Rollouts[0].Stages))

	// With two under way, a command does not guess which is meant.
	f.says("pause template/NS", 0)
	f.Run("apply", "-f", good, "-f", f.file(plan(rollouts.Bad)))
	f.awaitRollout("Template NS: paused")
	f.awaitRollout("RpaasPlan NS/basic: halted")
	f.says("promote", 1, "RpaasPlan.extensions.tsuru.io/basic -n NS\n", "Template.templating.flanksource.com/NS\n")

	f.says("resume template/NS", 0)
	f.says("status template/NS --watch", 0, "✓ Template NS: complete\n  2 updated, 0 failed, 0 waiting\n")
	Must(t, Same([]string{"a", "b"}, fleet.With(rollouts.Good)))
	var all overview.Rollouts
	Must(t, json.Unmarshal([]byte(f.rollout("status -o json").Stdout), &all))
	Must(t, Same(2, len(all.Items)))

	a := f.named("ConfigMap", "a")
	f.awaitEvent(a, "Updated Deployment a because of Template NS")
	f.Run("set", "image", "-n", f.ns, "deployment/a", "c=app:edited")
	f.awaitEvent(a, `Updated Deployment a to repair an edit of spec.template.spec.containers[name="c"].image `+
		`by manager "kubectl-set"`)
	f.Delete(f.named("Deployment", "a"))
	f.awaitEvent(a, "Created Deployment a to repair a deletion")
}

func TestANewProgramIsSteeredThroughItsNamespace(t *testing.T) {
	f := prepare(t)
	f.operator.ValuesNamespace = f.ns
	f.operator.Start()
	f.apply(document("Nginx", "a", "spec: {image: '"+rollouts.First+"'}"))
	f.play(1)
	f.says("pause program --values-namespace absent", 1, "Namespace absent stands for the program, and does not exist")
	f.says("pause program --values-namespace NS", 0, "Paused the rollouts of a new program.")
	Must(t, Same("true", f.Run("get", "namespace", f.ns, "-o",
		"jsonpath={.metadata.annotations."+strings.ReplaceAll(rollout.PausedAnnotation, ".", `\.`)+"}")))

	// This is how an earlier release, which rendered other pods, has left the Deployment.
	f.operator.Stop()
	deployment := f.named("Deployment", "a")
	f.Get(deployment)
	stored, err := deployment.MarshalJSON()
	Must(t, err)
	earlier := strings.NewReplacer(rollouts.First, rollouts.Good, child.DigestOf(deployment), "earlier")
	f.As("phaseline/nginx").Apply(Object(t, "%s", earlier.Replace(string(stored))))
	f.Patch(deployment, "{metadata: {annotations: {%q: null}}}", child.RenderedFromAnnotation)
	f.operator.Start()
	f.awaitRollout("a new program: paused")
	f.says("promote program", 0, "Promoted the change from a new program")
	f.awaitEvent(f.named("Nginx", "a"), "Updated Deployment a because of a new program")
}

func TestRolloutCommandsRefuseAnInputThatIsNone(t *testing.T) {
	f := prepare(t)
	f.says("pause basic", 1, `"basic" is no input; write KIND/NAME or program`)
	f.says("pause gadget/basic", 1, `the cluster has no kind "gadget"`)
	f.says("pause cm/absent -n NS", 1, "there is no ConfigMap NS/absent")
	f.says("status template/absent --watch", 2, "there is no Template absent")
	Must(t, Execute(cli.Root("phaseline", nil), "", "rollout", "stop").Failed(`unknown command "stop"`))
}
