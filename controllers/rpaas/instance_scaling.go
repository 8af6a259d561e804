package rpaas

import (
	"context"
	"fmt"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/phaseline/phaseline/controllers/internal/nginxpod"
	"github.com/phaseline/phaseline/controllers/internal/objects"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func (r *instanceRender) addScaling(ctx context.Context) error {
	if err := r.checkAutoscale(); err != nil {
		return err
	}
	children, err := r.autoscalers(ctx)
	if ptr.Deref(r.Spec.EnablePodDisruptionBudget, false) {
		children = append(children, auxiliary(r.disruptionBudget()))
	}
	for _, c := range children {
		if r.live == nil {
			c = r.unlessFrozen(c)
		}
		r.add(c)
	}
	return err
}

func (r *instanceRender) autoscalers(ctx context.Context) ([]phaseline.Child, error) {
	if !r.isAutoscaled() {
		return nil, nil
	}
	// KEDA has the HPA of this name for as long as the ScaledObject exists.
	hpa := auxiliary(r.hpa())
	if !r.usesKEDA() {
		earlier, err := objects.FindMetadata(ctx, r.reader, r.ref(scaledObjectKind, r.Name))
		if earlier != nil && r.owns(earlier) {
			hpa.Write = phaseline.Hold
			r.leavesKEDA = true
		}
		return []phaseline.Child{hpa}, err
	}
	if _, err := r.req.IsNamespaced(ctx, scaledObjectKind); phaseline.IsNotServed(err) {
		return nil, phaseline.Stall(reasonAutoscaleFailed, "spec.autoscale.kedaOptions: KEDA is not installed: %v", err)
	}
	if err := r.checkHPAIsFree(ctx); err != nil {
		return nil, err
	}
	hpa.Write = phaseline.Hold
	scaled, err := r.scaledObject(ctx)
	return []phaseline.Child{auxiliary(scaled), hpa}, err
}

// checkHPAIsFree refuses a new ScaledObject that would have KEDA take over somebody else's autoscaler.
func (r *instanceRender) checkHPAIsFree(ctx context.Context) error {
	scaled, err := objects.FindMetadata(ctx, r.reader, r.ref(scaledObjectKind, r.Name))
	if scaled != nil || err != nil {
		return err
	}
	hpa, err := objects.FindMetadata(ctx, r.reader, r.ref(hpaKind, r.Name))
	if hpa == nil || r.owns(hpa) {
		return err
	}
	// The HPA of a deleted ScaledObject is about to be garbage collected.
	controller := metav1.GetControllerOf(hpa)
	if controller != nil && controller.Kind == scaledObjectKind.Kind && controller.Name == r.Name {
		return nil
	}
	problem := fmt.Sprintf("spec.autoscale: %s already exists and is not this instance's", r.ref(hpaKind, r.Name))
	r.noteChangedDefault(problem+", so KEDA is not given it", "delete that HorizontalPodAutoscaler")
	return phaseline.Stall(phaseline.ReasonConflict, "%s", problem)
}

func (m *mergedInstance) disruptionBudget() *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{ObjectMeta: m.childMeta(m.Name), Spec: policyv1.PodDisruptionBudgetSpec{
		MaxUnavailable: new(intstr.FromString("10%")),
		Selector:       &metav1.LabelSelector{MatchLabels: nginxpod.Labels(m.Name)},
	}}
}
