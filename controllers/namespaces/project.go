package namespaces

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	"github.com/phaseline/phaseline/internal/cluster"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/workload"
)

// An OpenShift Project is born without labels or owner. Until it has them, its description ties it to its pool.

const (
	descriptionAnnotation = "openshift.io/description"
	// projectPatience is how long a Project that does not appear keeps its place in the pool.
	projectPatience = 2 * time.Minute
)

var projectRequestKind = schema.GroupVersionKind{Group: "project.openshift.io", Version: "v1", Kind: "ProjectRequest"}

func projectDescription(pool *cloudv1.NamespacePool) string { return "pool-uid:" + string(pool.UID) }

func wantsProjects(ctx context.Context, pass *poolPass) (bool, error) {
	if pass.Object.Spec.Local {
		return false, nil
	}
	_, err := pass.IsNamespaced(ctx, projectRequestKind)
	if cluster.IsNotServed(err) {
		return false, nil
	}
	return err == nil, err
}

// projects are those that were requested and have not been seen, with the end of the wait for each.
type projects struct{ awaited map[string]time.Time }

func projectsOf(pass *poolPass) *projects { return workload.Remember[projects](pass) }

func (p *projects) request(ctx context.Context, pass *poolPass, name string) (*unstructured.Unstructured, error) {
	request := object.Blank(object.Named(projectRequestKind, name))
	request.Object["description"] = projectDescription(pass.Object)
	_, err := pass.Cluster.Create(ctx, request, pass.Owner.FieldManager)
	// Any other failure leaves it open whether the Project was made.
	if refusal, answered := errors.AsType[*apierrors.StatusError](err); !answered || refusal.ErrStatus.Code >= http.StatusInternalServerError {
		if p.awaited == nil {
			p.awaited = map[string]time.Time{}
		}
		p.awaited[name] = pass.Now.Add(projectPatience)
		pass.WakeAt(p.awaited[name])
	}
	return object.Blank(object.Named(namespaceKind, name)), err
}

// count adds the half-made Projects to a census, and those that are awaited.
func (p *projects) count(ctx context.Context, pass *poolPass, c *census) error {
	if wanted, err := wantsProjects(ctx, pass); err != nil || !wanted && len(p.awaited) == 0 {
		return err
	}
	unlabelled, err := labels.NewRequirement(cloudv1.OperatorLabel, selection.DoesNotExist, nil)
	if err != nil {
		return err
	}
	// The cache is enough: what it has not shown yet is still awaited.
	others, err := listNamespaces(ctx, pass.Reader, client.MatchingLabelsSelector{Selector: labels.NewSelector().Add(*unlabelled)})
	if err != nil {
		return err
	}
	c.halfMade = slices.DeleteFunc(others, func(namespace *metav1.PartialObjectMetadata) bool {
		return namespace.Annotations[descriptionAnnotation] != projectDescription(pass.Object) ||
			metav1.GetControllerOf(namespace) != nil || namespace.DeletionTimestamp != nil
	})
	for name, until := range p.awaited {
		if !pass.Now.Before(until) || c.names.Has(name) || slices.ContainsFunc(c.halfMade, isNamed(name)) {
			delete(p.awaited, name)
			continue
		}
		c.coming++
		pass.WakeAt(until)
	}
	return nil
}
