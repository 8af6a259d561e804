package overview

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/kube/object"
)

var (
	podKind        = corev1.SchemeGroupVersion.WithKind("Pod")
	deploymentKind = appsv1.SchemeGroupVersion.WithKind("Deployment")
)

func (s *scan) inspectPods(ctx context.Context, n *Node, obj *unstructured.Unstructured) {
	var pod corev1.Pod
	if obj.GroupVersionKind() == podKind && object.Into(obj, &pod) == nil {
		n.State, n.Message = diagnose(&pod)
	}
	var deployment appsv1.Deployment
	if obj.GroupVersionKind() == deploymentKind && object.Into(obj, &deployment) == nil {
		for _, condition := range deployment.Status.Conditions {
			if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
				n.State, n.Message = Failed, "it cannot make its pods: "+condition.Message
				return
			}
		}
	}

	selector, makesPods := object.PodSelector(obj)
	if !makesPods {
		return
	}
	for _, found := range s.podsFor(ctx, n.Namespace, selector) {
		isSelected := found.GetDeletionTimestamp() == nil && selector.Matches(labels.Set(found.GetLabels()))
		if !isSelected || object.Into(found, &pod) != nil {
			continue
		}
		if state, message := diagnose(&pod); state != Ready {
			n.Children = append(n.Children, &Node{ID: object.RefTo(found).ID, State: state, Message: message})
		}
	}
	slices.SortFunc(n.Children, worstFirst)
}

// maxPodLists is the number of namespaces from which one list of all pods is cheaper than one for each.
const maxPodLists = 20

// podsFor returns pods of a namespace, among which are all that the selector matches.
func (s *scan) podsFor(ctx context.Context, namespace string, selector labels.Selector) []*unstructured.Unstructured {
	from := listing{gvk: podKind, namespace: namespace}
	if s.podNamespaces.Insert(namespace).Len() > maxPodLists {
		if _, err := s.list(ctx, listing{gvk: podKind}); err == nil {
			from.namespace = ""
		}
	}
	byLabel := s.indexed(ctx, from, podTerms)
	fewest := byLabel[namespace]
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		value, isExact := selector.RequiresExactMatch(r.Key())
		if pods := byLabel[labelTerm(namespace, r.Key(), value)]; isExact && len(pods) < len(fewest) {
			fewest = pods
		}
	}
	return fewest
}

func podTerms(pod metav1.Object) []string {
	terms := []string{pod.GetNamespace()}
	for key, value := range pod.GetLabels() {
		terms = append(terms, labelTerm(pod.GetNamespace(), key, value))
	}
	return terms
}

func labelTerm(namespace, key, value string) string { return namespace + " " + key + "=" + value }

func diagnose(pod *corev1.Pod) (State, string) {
	switch problem := readiness.Diagnose(pod); {
	case problem == nil:
		return Ready, ""
	case outcome.Of(problem).IsFailure():
		return Failed, problem.Error()
	default:
		return Waiting, problem.Error()
	}
}
