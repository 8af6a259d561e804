package readiness

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/phaseline/phaseline/internal/object"
)

// stricterRules replace kstatus where it is too lenient: it passes a running Job and a load balancer
// without an address. For a Deployment it reports every stage of a rollout, each costing a status write.
var stricterRules = map[schema.GroupKind]Rule{
	object.Namespace:                    Typed(namespaceActive),
	object.Job:                          Typed(jobComplete),
	{Kind: "Service"}:                   Typed(serviceAddressed),
	{Group: "apps", Kind: "Deployment"}: Typed(deploymentRolledOut),
}

func namespaceActive(namespace *corev1.Namespace) error {
	if namespace.Status.Phase != corev1.NamespaceActive {
		return Progressing("it is not active")
	}
	return nil
}

func jobComplete(job *batchv1.Job) error {
	for _, condition := range job.Status.Conditions {
		if condition.Status != corev1.ConditionTrue {
			continue
		}
		if condition.Type == batchv1.JobComplete {
			return nil
		}
		if condition.Type == batchv1.JobFailed {
			return Failed("it failed: %s", condition.Reason)
		}
	}
	return Progressing("it has not finished")
}

func serviceAddressed(service *corev1.Service) error {
	if service.Spec.Type == corev1.ServiceTypeLoadBalancer && len(service.Status.LoadBalancer.Ingress) == 0 {
		return Progressing("its load balancer has no address")
	}
	return nil
}

func deploymentRolledOut(deployment *appsv1.Deployment) error {
	status, desired := deployment.Status, ptr.Deref(deployment.Spec.Replicas, 1)
	observed := status.ObservedGeneration >= deployment.Generation
	available := false
	for _, condition := range status.Conditions {
		if observed && condition.Type == appsv1.DeploymentProgressing && condition.Reason == "ProgressDeadlineExceeded" {
			return Failed("its rollout passed the progress deadline")
		}
		available = available || condition.Type == appsv1.DeploymentAvailable && condition.Status == corev1.ConditionTrue
	}
	switch {
	case status.ReadyReplicas < desired:
		return Progressing("%d of %d replicas are ready", status.ReadyReplicas, desired)
	case !observed || status.UpdatedReplicas != desired || status.ReadyReplicas != desired || status.UnavailableReplicas > 0:
		return Progressing("its rollout has not finished")
	case !available:
		return Progressing("it is not available")
	}
	return nil
}
