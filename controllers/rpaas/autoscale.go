package rpaas

import (
	"errors"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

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
			b.warn("spec.autoscale: it is inactive without %s", b.autoscaleLacks())
		}
	case *a.MinReplicas > a.MaxReplicas:
		return errors.New("spec.autoscale.minReplicas: it is above maxReplicas")
	case b.needsKEDA() && !b.usesKEDA():
		b.alert(reasonAutoscaleFailed, "spec.autoscale: targetRequestsPerSecond and schedules have no effect without kedaOptions.enabled")
	case isSet(a.TargetRequestsPerSecond) && (a.KEDAOptions.PrometheusServerAddress == "" || a.KEDAOptions.RPSQueryTemplate == ""):
		b.warn("spec.autoscale.kedaOptions: KEDA cannot measure requests without prometheusServerAddress and rpsQueryTemplate")
	}
	return nil
}

func (b *blueprint) scaleTarget() autoscalingv2.CrossVersionObjectReference {
	return autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: b.Name}
}

func (b *blueprint) hasSidecars() bool { return len(b.Spec.PodTemplate.Containers) > 0 }
