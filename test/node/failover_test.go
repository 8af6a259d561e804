package node

import (
	"cmp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	extensionsv1 "github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
	. "github.com/phaseline/phaseline/internal/harness"
)

var managers = client.MatchingLabels{"app.kubernetes.io/component": "manager"}

// A plan reaches its instances one a minute, so the line of those that wait dies with the leader.
func theStandbyFinishesARollout(f *fixture) {
	plan, names := f.plan(), []string{"a", "b", "c"}
	const spec = `{planName: basic, replicas: 1, ` +
		`blocks: {server: {value: 'location /edition { return 200 "{{ .Config.WorkerProcesses }}"; }'}}}`
	for _, name := range names {
		f.create("RpaasInstance", name, spec)
	}
	var children []client.Object
	for _, name := range names {
		f.awaitEdition(name, "1")
		for _, child := range []*unstructured.Unstructured{
			f.named("Nginx", name), f.named("Deployment", name),
			f.named("Service", name+"-service"),
		} {
			f.Get(child)
			children = append(children, child)
		}
	}

	// With no node to go to, the first instance's rollout stays half done, and no third operator competes for the
	// lease.
	f.Run("cordon", nodeName)
	f.Patch(plan, "{spec: {config: {workerProcesses: 2}}}")
	f.until(func() error { return Same([]string{"Progressing", "RolloutWaiting", "RolloutWaiting"}, f.reasons()) })
	leader, standby := f.leaderAndStandby()
	f.kill(leader)
	killed := time.Now()
	f.create("RpaasInstance", "meanwhile", spec)
	f.until(func() error { return Expect(f.leads(standby), "%s does not lead", standby.Name) })
	f.T.Logf("%s leads, %s after %s was killed", standby.Name, time.Since(killed).Round(time.Second), leader.Name)
	f.Run("uncordon", nodeName)

	for _, name := range append(names, "meanwhile") {
		f.awaitEdition(name, "2")
	}
	f.Intact(children...)
	Must(f.T, Same(map[string]int{"a": 2, "b": 2, "c": 2, "meanwhile": 1}, f.countByOwner(&corev1.ConfigMapList{})))
	Must(f.T, Same(map[string]int{"a": 2, "b": 2, "c": 2, "meanwhile": 1}, f.countByOwner(&appsv1.ReplicaSetList{})))
	Must(f.T, Same(len(names)+1, len(f.pods(f.ns, nil))))
	Must(f.T, Expect(f.leads(standby), "%s has lost the lease", standby.Name))
	f.Run("rollout", "status", "deployment", "--namespace", system, "--timeout", patience.String())
}

// awaitEdition waits until an instance serves the plan with that many workers, and is ready.
func (f *fixture) awaitEdition(name, workers string) {
	f.T.Helper()
	service := f.named("Service", name+"-service")
	f.Await(service)
	f.awaitPage(service, "/edition", workers)
	f.await(f.named("RpaasInstance", name), "status.phase", "Complete")
}

// reasons returns those of the instances' conditions UpToDate, or else Ready, sorted.
func (f *fixture) reasons() (reasons []string) {
	f.T.Helper()
	var list extensionsv1.RpaasInstanceList
	f.List(&list, client.InNamespace(f.ns))
	for _, instance := range list.Items {
		shown := cmp.Or(meta.FindStatusCondition(instance.Status.Conditions, status.ConditionUpToDate),
			meta.FindStatusCondition(instance.Status.Conditions, status.ConditionReady))
		reasons = append(reasons, shown.Reason)
	}
	slices.Sort(reasons)
	return reasons
}

func (f *fixture) leads(pod *corev1.Pod) bool {
	f.T.Helper()
	var leases coordinationv1.LeaseList
	f.List(&leases, client.InNamespace(system))
	return slices.ContainsFunc(leases.Items, func(lease coordinationv1.Lease) bool {
		holder := ptr.Deref(lease.Spec.HolderIdentity, "")
		return lease.Name == "phaseline-rpaas" && strings.HasPrefix(holder, pod.Name+"_")
	})
}

func (f *fixture) leaderAndStandby() (leader, standby *corev1.Pod) {
	f.T.Helper()
	pods := f.pods(system, managers)
	Must(f.T, Same(2, len(pods)))
	leader, standby = &pods[0], &pods[1]
	if f.leads(standby) {
		leader, standby = standby, leader
	}
	Must(f.T, Expect(f.leads(leader) && !f.leads(standby), "there is not exactly one leader"))
	return leader, standby
}

// kill gives a pod no chance to finish a pass or to release its lease, and none to start again.
func (f *fixture) kill(pod *corev1.Pod) {
	f.T.Helper()
	ctr(f.T, "tasks", "kill", "--signal", "SIGKILL",
		strings.TrimPrefix(pod.Status.ContainerStatuses[0].ContainerID, "containerd://"))
	f.Delete(pod, client.GracePeriodSeconds(1))
}

// countByOwner counts the objects of a kind for the name of each owner.
func (f *fixture) countByOwner(list client.ObjectList) map[string]int {
	f.T.Helper()
	f.List(list, client.InNamespace(f.ns))
	items, err := meta.ExtractList(list)
	Must(f.T, err)
	counts := map[string]int{}
	for _, item := range items {
		obj, err := meta.Accessor(item)
		Must(f.T, err)
		for _, owner := range obj.GetOwnerReferences() {
			counts[owner.Name]++
		}
	}
	return counts
}
