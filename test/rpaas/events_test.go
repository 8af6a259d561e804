package rpaas

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
)

// The rpaas API lists the core events of an instance and its Nginx, and shows their count and their two timestamps:
// https://github.com/tsuru/rpaas-operator/blob/faa0646e033d/internal/pkg/rpaas/k8s.go#L2415-L2448
func TestEventsHaveWhatTheRpaasAPIReads(t *testing.T) {
	t.Parallel()
	f := start(t)
	i := f.instance("web", "")
	service := f.await("Service", "web-service")
	const times = 4
	for range times - 1 {
		f.Delete(service.DeepCopy())
		f.AwaitReplaced(service)
	}
	f.Patch(i, "{spec: {replicas: 2}}")
	f.awaitEvent(i, "Updated")

	eventsOf := func(kind string, obj client.Object) []corev1.Event {
		var list corev1.EventList
		about := client.MatchingFields{"involvedObject.kind": kind, "involvedObject.uid": string(obj.GetUID())}
		f.List(&list, client.InNamespace(f.ns), about)
		return list.Items
	}
	n := f.nginx("web")
	Eventually(t, func() error {
		var counts []int32
		for _, event := range eventsOf("Nginx", n) {
			if event.Reason == "ServiceCreated" {
				counts = append(counts, event.Count)
			}
		}
		return Same([]int32{times}, counts)
	})
	for _, event := range slices.Concat(eventsOf("RpaasInstance", i), eventsOf("Nginx", n)) {
		isDated := !event.FirstTimestamp.IsZero() && !event.LastTimestamp.Before(&event.FirstTimestamp)
		Must(t, Expect(event.Count > 0 && isDated, "the event is %+v", event))
		Must(t, Same(event.InvolvedObject.Kind+"-Controller", event.Source.Component))
	}
}
