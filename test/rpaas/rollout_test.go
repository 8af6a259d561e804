package rpaas

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/test/rollouts"
)

const applied = "RpaasInstanceSystemRolloutApplied"

func (f *fixture) limitRollouts(operations int, interval time.Duration) {
	f.options.SystemRollouts.Operations = operations
	f.options.SystemRollouts.Interval = interval
}

// awaitTurn waits until the instance says that it waits for its turn.
func (f *fixture) awaitTurn(i *v1alpha1.RpaasInstance, parts ...string) {
	f.T.Helper()
	f.Await(i, func() error {
		waits := meta.FindStatusCondition(i.Status.Conditions, status.ConditionUpToDate)
		return Mentions(fmt.Sprint(waits), append(parts, status.ReasonRolloutWaiting)...)
	})
}

// fleet makes that many instances of the plan.
func (f *fixture) fleet(size int, spec string) *rollouts.Fleet {
	f.T.Helper()
	fleet := &rollouts.Fleet{
		Admin: f.Admin, Namespace: f.ns, Input: f.plan, Kill: f.operator.Restart,
		Reporting: []schema.GroupVersionKind{v1alpha1.GroupVersion.WithKind("RpaasInstance")},
		Change:    func(image string) { f.Patch(f.plan, "spec: {image: %q}", image) },
	}
	fleet.Change(rollouts.First)
	for n := range size {
		f.instance(fmt.Sprintf("web-%02d", n), spec)
	}
	f.operator.Start()
	return fleet
}

func TestABadPlanReachesOneInstanceOfTwelve(t *testing.T) {
	t.Parallel()
	f := prepare(t)
	f.limitRollouts(1, 10*time.Millisecond)
	f.fleet(rollouts.Size, "").Check()
}

func TestABadPlanStopsWithTokensLeftAndItsRevertNeedsNone(t *testing.T) {
	t.Parallel()
	f := prepare(t)
	f.limitRollouts(3, time.Hour)
	// No load balancer gives these Services an address.
	fleet := f.fleet(3, "replicas: 2, service: {type: LoadBalancer}")
	fleet.Play()
	fleet.AwaitImage(rollouts.First, 3)
	fleet.AwaitCalm()

	fleet.Change(rollouts.Bad)
	halted := fleet.AwaitCounts(status.RolloutHalted, 0, 2, 1)
	Must(t, Same("ChildFailed", halted.FirstFailure.Reason))
	fleet.Settle()
	Must(t, Same([]string{"web-00"}, fleet.With(rollouts.Bad)))

	f.operator.Stop()
	f.limitRollouts(0, time.Hour)
	f.operator.Start()
	fleet.Change(rollouts.First)
	fleet.AwaitImage(rollouts.First, 3)
	fleet.AwaitCalm()
}

// It reads metrics that all operators of the process share, so it is not parallel.
func TestAPlanEditReachesOneInstanceAnInterval(t *testing.T) {
	const interval = 3 * time.Second
	f := prepare(t, "rpaas")
	f.limitRollouts(1, interval)
	f.operator.Start()
	var instances []client.Object
	for _, name := range []string{"a", "b", "c"} {
		i := f.instance(name, "")
		f.rolledOut(i)
		instances = append(instances, i)
	}
	counted := Metric(t, "phaseline_system_rollouts_applied_total")

	edited := time.Now()
	f.Patch(f.plan, "{spec: {image: 'nginx:2', config: {user: nginx}}}")
	for n := range instances {
		Eventually(t, func() error {
			behind := slices.DeleteFunc(slices.Clone(instances), func(i client.Object) bool {
				return f.nginx(i.GetName()).Spec.Image == "nginx:2"
			})
			return Expect(len(behind) < len(instances)-n, "%d are behind", len(behind))
		})
		Must(t, Expect(time.Since(edited) > time.Duration(n)*interval, "instance %d had it after %s", n+1,
			time.Since(edited)))
	}
	for _, i := range instances {
		f.awaitEvent(i, applied)
	}
	f.operator.QuietRestart(instances...)
	for _, i := range instances {
		Must(t, Same([]string{"A system rollout has changed configMap, nginx"}, f.events(i, applied)))
	}
	Must(t, Same([]float64{3, 0}, []float64{
		Metric(t, "phaseline_system_rollouts_applied_total") - counted,
		Metric(t, "phaseline_system_rollouts_waiting"),
	}))

	f.options.SystemRollouts.Operations = 0
	f.operator.Restart()
	f.Patch(f.plan, "{spec: {image: 'nginx:3'}}")
	for waiting := 3; waiting > 0; waiting-- {
		Eventually(t, func() error { return Same(float64(waiting), Metric(t, "phaseline_system_rollouts_waiting")) })
		if waiting == 3 {
			f.Delete(instances[0])
		} else {
			f.Patch(instances[waiting], "{spec: {suspend: true}}")
		}
	}
}

// resourcesOf returns those that were written, events aside.
func resourcesOf(requests Requests) []string {
	written := sets.New[string]()
	for _, r := range requests.Writes() {
		written.Insert(InfoOf(&http.Request{Method: r.Method, URL: &url.URL{Path: r.Path}}).Resource)
	}
	return sets.List(written.Delete("events"))
}

func TestWithoutATokenOnlyRepairsAndTheUsersOwnEditsGoAhead(t *testing.T) {
	t.Parallel()
	f := start(t, "rpaas")
	flavor := f.create("RpaasFlavor", "all",
		"spec: {default: true, instanceTemplate: {tlsSessionResumption: {sessionTicket: {}}}}")
	i := f.instance("web", autoscale)
	f.rolledOut(i)
	f.operator.Settle(i)

	f.operator.Take()
	f.Patch(flavor, "{spec: {instanceTemplate: {tlsSessionResumption: null, enablePodDisruptionBudget: true}}}")
	f.awaitTurn(i, "RpaasFlavor")
	f.operator.Settle(i)
	Must(t, Same(false, i.Status.NginxUpdated))
	// What restarts no pod goes ahead. The keys stay, since the pods have them mounted.
	Must(t, Same([]string{"cronjobs", "poddisruptionbudgets", "rpaasinstances"}, resourcesOf(f.operator.Take())))
	keys := f.await("Secret", "web-session-tickets")

	f.operator.Restart()
	scaler := f.await(hpa, "web")
	f.Delete(scaler)
	f.AwaitReplaced(scaler)
	f.PatchStatus(f.nginx("web"), "{status: {currentReplicas: 7}}")
	f.await("RpaasInstance", "web", "status.currentReplicas", "7")
	f.Intact(keys)

	f.edit(i, "configHistoryLimit: 5")
	f.AwaitGone(keys)

	// What the pods mount cannot wait, even if it has to come back in its new form.
	f.Patch(f.plan, "{spec: {config: {user: nginx}}}")
	f.awaitTurn(i)
	f.Delete(f.named("ConfigMap", f.nginx("web").Spec.Config.Name))
	f.rolledOut(i)
	Must(t, Mentions(f.config("web"), "user nginx;"))
	Must(t, Same(nil, f.events(i, applied)))
}

func TestOneTokenCoversARolloutThatFailsOnItsWay(t *testing.T) {
	t.Parallel()
	f := prepare(t, "rpaas")
	f.limitRollouts(2, time.Hour)
	f.operator.Start()
	i := f.instance("web", "")
	f.rolledOut(i)

	// The first fails before it has changed anything, and the second after it has made its ConfigMap.
	for _, spec := range []string{"image: 'nginx:2'", "config: {user: nginx}"} {
		lift := f.operator.Refuse(Write, "/nginxes/web", http.StatusServiceUnavailable)
		f.Patch(f.plan, "{spec: {%s}}", spec)
		f.awaitReason(i, "Failed")
		f.operator.Settle(i)
		lift()
		f.operator.Settle(i)
		f.rolledOut(i)
	}
	Eventually(t, func() error {
		return Same([]string{"A system rollout has changed configMap, nginx", "A system rollout has changed nginx"},
			f.events(i, applied))
	})
	f.Patch(f.plan, "{spec: {image: 'nginx:3'}}")
	f.awaitTurn(i)
}

func TestTwoHundredInstancesIdleForFreeAndFollowTheirPlan(t *testing.T) {
	t.Parallel()
	const count = 200
	f := prepare(t)
	for n := range count {
		f.create("RpaasInstance", fmt.Sprint("web-", n), "spec: {planName: basic}")
	}
	var list v1alpha1.RpaasInstanceList
	awaitAll := func(check func(*v1alpha1.RpaasInstance) bool) {
		Must(t, wait.PollUntilContextTimeout(t.Context(), time.Second/2, 5*Patience, true,
			func(context.Context) (bool, error) {
				f.List(&list, client.InNamespace(f.ns))
				return !slices.ContainsFunc(list.Items, func(i v1alpha1.RpaasInstance) bool { return !check(&i) }), nil
			}))
	}
	waitsForPods := func(i *v1alpha1.RpaasInstance) bool {
		return i.Status.NginxUpdated && strings.Contains(fmt.Sprint(i.Status.Conditions), "0 of 1 replicas")
	}
	f.Patch(f.named("RpaasInstance", "web-0"), "{spec: {%s}}", autoscale)
	f.operator.Start()
	awaitAll(waitsForPods)
	f.operator.Stop()
	writes := len(f.operator.Take().Writes())
	t.Logf("bringing up %d instances: %d writes", count, writes)
	Must(t, Expect(writes <= 12*count, "that is over the budget"))

	// With one token only, a single one that was spent on idling would leave none for the edit.
	f.limitRollouts(1, time.Hour)
	passes := func() int { return strings.Count(f.operator.Log(), "Pass finished") }
	before := passes()
	f.operator.Start()
	Eventually(t, func() error { return Expect(passes() >= before+2*count, "not all have had a pass") })
	f.operator.Settle(&list.Items[0])
	Must(t, Same(nil, f.operator.Take().Writes()))
	old := list.DeepCopy()
	f.Patch(f.plan, "{spec: {image: 'nginx:2'}}")
	awaitAll(func(i *v1alpha1.RpaasInstance) bool {
		return i.Status.RolloutTurn != nil || f.nginx(i.Name).Spec.Image == "nginx:2"
	})
	Must(t, Same(1, strings.Count(f.operator.Log(), `"msg":"Updated Nginx`)))

	// The next token is an hour away, and repairs do not wait for it.
	scaler := f.await(hpa, "web-0")
	f.Delete(scaler)
	f.AwaitReplaced(scaler)
	f.Patch(f.named("Deployment", "web-1"), "{spec: {template: {spec: {enableServiceLinks: true}}}}")
	f.await("Deployment", "web-1", "spec.template.spec.enableServiceLinks", "false")

	f.limitRollouts(1, 10*time.Millisecond)
	f.operator.Restart()
	awaitAll(func(i *v1alpha1.RpaasInstance) bool {
		return i.Status.NginxUpdated && !slices.ContainsFunc(old.Items, func(o v1alpha1.RpaasInstance) bool {
			return o.Status.ObservedNginxRevisionHash == i.Status.ObservedNginxRevisionHash
		})
	})
}
