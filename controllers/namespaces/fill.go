package namespaces

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	"github.com/phaseline/phaseline/internal/apply"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/workload"
)

// maxCreates bounds one pass, so that a large pool reports on the way and a mistaken size can be taken back.
const maxCreates = 32

// fill brings the number of idle namespaces to the target. A namespace that fails holds up no other.
// A pool that is at fault still shrinks, but does not grow.
func fill(ctx context.Context, pass *poolPass) error {
	fault := checkPool(ctx, pass.Object, pass.IsNamespaced)
	if c := censusOf(pass); !c.callsForWrites() && (fault != nil || c.lacking() == 0) {
		return fault
	}
	c, err := recount(ctx, pass)
	if err != nil {
		return err
	}
	if fault != nil {
		return outcome.Join(fault, trim(ctx, pass, c))
	}
	return outcome.Join(adopt(ctx, pass, c), trim(ctx, pass, c), grow(ctx, pass, c))
}

func adopt(ctx context.Context, pass *poolPass, c *census) error {
	var errs []error
	enrolAll := func(namespaces namespaceList) (left namespaceList) {
		for _, namespace := range namespaces {
			enrolled, err := editNamespace(ctx, pass, namespace, func(n metav1.Object) { enrol(n, pass.Object) })
			if err != nil {
				errs, left = append(errs, applyFailed(err)), append(left, namespace)
				continue
			}
			pass.Changed(apply.Updated, enrolled)
			c.count(metadataOnly(enrolled))
		}
		return left
	}
	c.strays, c.halfMade = enrolAll(c.strays), enrolAll(c.halfMade)
	slices.SortFunc(c.ready, oldestFirst)
	return outcome.Join(errs...)
}

func trim(ctx context.Context, pass *poolPass, c *census) error {
	var errs []error
	for _, namespace := range slices.Concat(c.spoilt, c.surplus()) {
		if err := discard(ctx, pass, namespace); err != nil {
			errs = append(errs, applyFailed(err))
		} else {
			c.remove(namespace)
		}
	}
	return outcome.Join(errs...)
}

// discard deletes an idle namespace, unless it has been claimed meanwhile.
func discard(ctx context.Context, pass *poolPass, namespace *metav1.PartialObjectMetadata) error {
	doomed, err := editNamespace(ctx, pass, namespace, func(n metav1.Object) { annotate(n, cloudv1.StageAnnotation, string(cloudv1.StageDeleting)) })
	if err != nil {
		return err
	}
	if stageOf(namespace) == cloudv1.StageError && hasReason(reasonCreationTimedOut)(namespace) {
		pass.Event(corev1.EventTypeWarning, reasonCreationTimedOut, fmt.Sprintf("Namespace %s is replaced: %s", namespace.Name, namespace.Annotations[cloudv1.MessageAnnotation]))
	}
	if err := pass.Cluster.Delete(ctx, doomed); err != nil {
		return err
	}
	pass.Changed(apply.Deleted, doomed)
	return nil
}

func grow(ctx context.Context, pass *poolPass, c *census) error {
	for range min(c.lacking(), maxCreates) {
		namespace, err := newNamespace(pass.Object, pass.Rand)
		if err != nil {
			return err
		}
		created, err := create(ctx, pass, namespace)
		if apierrors.IsAlreadyExists(err) {
			return outcome.Supersede("the name %s is taken", namespace.Name)
		}
		if err != nil {
			// The name is left out, since each attempt draws another.
			return outcome.Fail(reasonApplyFailed, "create a namespace: %s", strings.ReplaceAll(err.Error(), namespace.Name, namePrefix(pass.Object)+"-*"))
		}
		pass.Changed(apply.Created, created)
		c.coming++
	}
	return nil
}

func create(ctx context.Context, pass *poolPass, namespace *corev1.Namespace) (*unstructured.Unstructured, error) {
	if wanted, err := wantsProjects(ctx, pass); err != nil {
		return nil, err
	} else if wanted {
		return projectsOf(pass).request(ctx, pass, namespace.Name)
	}
	body, err := object.ToUnstructured(namespace, pass.Scheme())
	if err != nil {
		return nil, err
	}
	return pass.Cluster.Create(ctx, body, pass.Owner.FieldManager)
}

func applyFailed(err error) error {
	if outcome.Of(err).State == outcome.Superseded {
		return err
	}
	return outcome.Fail(reasonApplyFailed, "%v", err)
}

// editNamespace writes an edit of the metadata, provided that the namespace is still as it was read.
func editNamespace[T client.Object](ctx context.Context, pass *workload.Pass[T], namespace *metav1.PartialObjectMetadata, edit func(metav1.Object)) (*unstructured.Unstructured, error) {
	before, err := object.ToUnstructured(namespace, pass.Scheme())
	if err != nil {
		return nil, err
	}
	after := before.DeepCopy()
	edit(after)
	return pass.Cluster.Change(ctx, before, after, pass.Owner.FieldManager)
}

func metadataOnly(namespace metav1.Object) *metav1.PartialObjectMetadata {
	partial := meta.AsPartialObjectMetadata(namespace)
	partial.TypeMeta = typeOf(namespaceKind)
	return partial
}
