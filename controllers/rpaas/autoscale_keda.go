package rpaas

import (
	"cmp"
	"context"
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"

	kedav1alpha1 "github.com/phaseline/phaseline/apis/keda/v1alpha1"
	"github.com/phaseline/phaseline/controllers/internal/nginxpod"
)

func (b *blueprint) scaledObject(ctx context.Context) (*kedav1alpha1.ScaledObject, error) {
	a := b.Spec.Autoscale
	triggers, err := b.triggers(ctx)
	scaled := &kedav1alpha1.ScaledObject{ObjectMeta: b.childMeta(b.Name), Spec: kedav1alpha1.ScaledObjectSpec{
		ScaleTargetRef: b.scaleTarget(), MinReplicaCount: a.MinReplicas, MaxReplicaCount: a.MaxReplicas, PollingInterval: a.KEDAOptions.PollingInterval,
		Advanced: kedav1alpha1.Advanced{HorizontalPodAutoscalerConfig: kedav1alpha1.HPAConfig{Name: b.Name, Behavior: b.scalingBehavior()}},
		Triggers: triggers,
	}}
	scaled.SetGroupVersionKind(kedav1alpha1.ScaledObjectKind)
	scaled.Annotations = map[string]string{kedav1alpha1.TransferHPAAnnotation: "true"}
	return scaled, err
}

func (b *blueprint) triggers(ctx context.Context) ([]kedav1alpha1.Trigger, error) {
	a, keda := b.Spec.Autoscale, b.Spec.Autoscale.KEDAOptions
	var triggers []kedav1alpha1.Trigger
	for _, t := range b.targets() {
		metadata := map[string]string{"value": fmt.Sprint(*t.percent)}
		if b.hasSidecars() {
			metadata["containerName"] = nginxpod.Container
		}
		triggers = append(triggers, kedav1alpha1.Trigger{Type: string(t.resource), MetricType: autoscalingv2.UtilizationMetricType, Metadata: metadata})
	}
	if isSet(a.TargetRequestsPerSecond) {
		query, err := b.newRun(ctx).Expand("spec.autoscale.kedaOptions.rpsQueryTemplate", keda.RPSQueryTemplate, b.DeepCopy())
		if err != nil {
			return nil, err
		}
		triggers = append(triggers, kedav1alpha1.Trigger{Type: "prometheus", AuthenticationRef: keda.RPSAuthenticationRef, Metadata: map[string]string{
			"serverAddress": keda.PrometheusServerAddress, "threshold": fmt.Sprint(*a.TargetRequestsPerSecond), "query": query,
		}})
	}
	for _, window := range a.Schedules {
		triggers = append(triggers, kedav1alpha1.Trigger{Type: "cron", Metadata: map[string]string{
			"desiredReplicas": fmt.Sprint(window.MinReplicas), "start": window.Start, "end": window.End, "timezone": cmp.Or(window.Timezone, keda.Timezone),
		}})
	}
	return triggers, nil
}
