package rpaas

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	kedav1alpha1 "github.com/phaseline/phaseline/apis/keda/v1alpha1"
	"github.com/phaseline/phaseline/controllers/internal/nginxpod"
)

const policyPeriodSeconds = 60

func isSet(n *int32) bool { return ptr.Deref(n, 0) > 0 }

// target is a utilisation to scale for.
type target struct {
	resource corev1.ResourceName
	percent  *int32
}

func (b *blueprint) targets() (targets []target) {
	for _, t := range []target{
		{corev1.ResourceCPU, b.Spec.Autoscale.TargetCPUUtilizationPercentage},
		{corev1.ResourceMemory, b.Spec.Autoscale.TargetMemoryUtilizationPercentage},
	} {
		if isSet(t.percent) {
			targets = append(targets, t)
		}
	}
	return targets
}

// needsKEDA reports whether the autoscale asks for more than a HorizontalPodAutoscaler can do.
func (b *blueprint) needsKEDA() bool {
	return isSet(b.Spec.Autoscale.TargetRequestsPerSecond) || len(b.Spec.Autoscale.Schedules) > 0
}

func (b *blueprint) usesKEDA() bool {
	return b.needsKEDA() && b.Spec.Autoscale.KEDAOptions != nil && b.Spec.Autoscale.KEDAOptions.Enabled
}

// autoscaleLacks names what keeps an autoscale from being active, or is "".
func (b *blueprint) autoscaleLacks() string {
	switch a := b.Spec.Autoscale; {
	case !isSet(a.MinReplicas) || a.MaxReplicas <= 0:
		return "minReplicas and maxReplicas above 0"
	case len(b.targets()) == 0 && !b.needsKEDA():
		return "a target or a schedule"
	}
	return ""
}

func (b *blueprint) isAutoscaled() bool {
	return b.Spec.Autoscale != nil && !b.Spec.Shutdown && b.autoscaleLacks() == ""
}

func (b *blueprint) checkAutoscale() error {
	switch a := b.Spec.Autoscale; {
	case a == nil || b.Spec.Shutdown:
	case !b.isAutoscaled():
		// A flavor that only says how to reach KEDA asks for no autoscaling.
		if a.MaxReplicas != 0 || a.MinReplicas != nil || len(b.targets()) > 0 || b.needsKEDA() || a.KEDAOptions == nil && a.Behavior == nil {
			b.warnings = append(b.warnings, "spec.autoscale: it is inactive without "+b.autoscaleLacks())
		}
	case *a.MinReplicas > a.MaxReplicas:
		return errors.New("spec.autoscale.minReplicas: it is above maxReplicas")
	case b.needsKEDA() && !b.usesKEDA():
		b.alert(reasonAutoscaleFailed, "spec.autoscale: targetRequestsPerSecond and schedules have no effect without kedaOptions.enabled")
	}
	return nil
}

func (b *blueprint) scaleTarget() autoscalingv2.CrossVersionObjectReference {
	return autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: b.Name}
}

func (b *blueprint) hasSidecars() bool { return len(b.Spec.PodTemplate.Containers) > 0 }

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

func (b *blueprint) disruptionBudget() *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{ObjectMeta: b.childMeta(b.Name), Spec: policyv1.PodDisruptionBudgetSpec{
		MaxUnavailable: new(intstr.FromString("10%")), Selector: &metav1.LabelSelector{MatchLabels: nginxpod.Labels(b.Name)},
	}}
}
