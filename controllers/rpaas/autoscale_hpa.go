package rpaas

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/phaseline/phaseline/controllers/internal/nginxpod"
)

const policyPeriodSeconds = 60

func (b *blueprint) scalingBehavior() *autoscalingv2.HorizontalPodAutoscalerBehavior {
	if b.Spec.Autoscale.Behavior == nil || b.Spec.Autoscale.Behavior.ScaleDown == nil {
		return nil
	}
	down := b.Spec.Autoscale.Behavior.ScaleDown
	rules := &autoscalingv2.HPAScalingRules{StabilizationWindowSeconds: down.StabilizationWindowSeconds}
	add := func(kind autoscalingv2.HPAScalingPolicyType, value *int32) {
		if isSet(value) {
			rules.Policies = append(rules.Policies, autoscalingv2.HPAScalingPolicy{Type: kind, Value: *value, PeriodSeconds: policyPeriodSeconds})
		}
	}
	add(autoscalingv2.PodsScalingPolicy, down.UnitsPolicyValue)
	add(autoscalingv2.PercentScalingPolicy, down.PercentPolicyValue)
	return &autoscalingv2.HorizontalPodAutoscalerBehavior{ScaleDown: rules}
}

func (b *blueprint) hpa() *autoscalingv2.HorizontalPodAutoscaler {
	hpa := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: b.childMeta(b.Name), Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: b.scaleTarget(), MinReplicas: b.Spec.Autoscale.MinReplicas, MaxReplicas: b.Spec.Autoscale.MaxReplicas, Behavior: b.scalingBehavior(),
	}}
	for _, t := range b.targets() {
		goal := autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: t.percent}
		metric := autoscalingv2.MetricSpec{Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{Name: t.resource, Target: goal}}
		if b.hasSidecars() {
			metric = autoscalingv2.MetricSpec{
				Type:              autoscalingv2.ContainerResourceMetricSourceType,
				ContainerResource: &autoscalingv2.ContainerResourceMetricSource{Name: t.resource, Container: nginxpod.Container, Target: goal},
			}
		}
		hpa.Spec.Metrics = append(hpa.Spec.Metrics, metric)
	}
	return hpa
}
