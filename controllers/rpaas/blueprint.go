package rpaas

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/controllers/rpaas/merge"
	"github.com/phaseline/phaseline/controllers/rpaas/nginxconf"
	"github.com/phaseline/phaseline/internal/language"
	"github.com/phaseline/phaseline/internal/language/functions"
	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
)

// The reasons that an instance has in its conditions and events, beside the engine's.
const (
	reasonPlanNotFound        outcome.Reason = "PlanNotFound"
	reasonFlavorNotFound      outcome.Reason = "FlavorNotFound"
	reasonCertificateNotReady outcome.Reason = "CertificateNotReady"
	reasonSuspended           outcome.Reason = "RpaasInstanceSuspended"
	reasonCertificateError    outcome.Reason = "RpaasInstanceCertificateError"
	reasonCertificatesChanged outcome.Reason = "RpaasInstanceCertificatesChanged"
	reasonAutoscaleFailed     outcome.Reason = "RpaasInstanceAutoscaleFailed"
)

// blueprint is an instance merged with its flavors and its plan, with all that those refer to read in.
// An instance and a validation are rendered from one alike.
type blueprint struct {
	*v1alpha1.RpaasInstance
	plan   *v1alpha1.RpaasPlan
	reader client.Reader

	warnings []string
	// alerts are the warnings that have an event of their own.
	alerts []alert
}

type alert struct {
	reason  outcome.Reason
	message string
}

func newBlueprint(ctx context.Context, reader client.Reader, meta *metav1.ObjectMeta, spec *v1alpha1.RpaasInstanceSpec) (*blueprint, error) {
	b := &blueprint{RpaasInstance: &v1alpha1.RpaasInstance{ObjectMeta: *meta.DeepCopy()}, reader: reader}
	b.SetGroupVersionKind(instanceKind)
	// A template that printed this would ask for another config after each status write.
	b.ResourceVersion = ""

	planKey := client.ObjectKey{Namespace: cmp.Or(spec.PlanNamespace, b.Namespace), Name: spec.PlanName}
	plan, err := b.readPlan(ctx, planKey)
	if err != nil {
		return nil, err
	}
	if err := b.mergeFlavors(ctx, planKey.Namespace, spec); err != nil {
		return nil, err
	}
	b.plan = merge.Plan(plan, &b.Spec)
	if b.RpaasInstance, err = merge.Expand(b.newRun(ctx), b.RpaasInstance); err != nil {
		return nil, err
	}
	b.Spec.PodTemplate.Ports = ports(b.Spec.ProxyProtocol)
	return b, b.resolveValues(ctx)
}

func (b *blueprint) readPlan(ctx context.Context, key client.ObjectKey) (*v1alpha1.RpaasPlan, error) {
	if key.Name == "" {
		return nil, outcome.Stall(reasonPlanNotFound, "spec.planName: it is required")
	}
	plan := &v1alpha1.RpaasPlan{}
	err := b.reader.Get(ctx, key, plan)
	if apierrors.IsNotFound(err) {
		return nil, outcome.Stall(reasonPlanNotFound, "spec.planName: RpaasPlan %s does not exist", key)
	}
	plan.ResourceVersion = ""
	return plan, err
}

func (b *blueprint) mergeFlavors(ctx context.Context, namespace string, spec *v1alpha1.RpaasInstanceSpec) error {
	// They are decoded one by one, so that a broken flavor fails only the instances that have it.
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("RpaasFlavorList"))
	if err := b.reader.List(ctx, list, client.InNamespace(namespace)); err != nil {
		return err
	}
	flavors, broken := merge.Flavors{}, map[string]error{}
	for _, item := range list.Items {
		flavor := &v1alpha1.RpaasFlavor{}
		err := object.Into(&item, flavor)
		if isDefault, _, _ := unstructured.NestedBool(item.Object, "spec", "default"); err != nil && isDefault {
			return err
		}
		if broken[item.GetName()] = err; err == nil {
			flavors[flavor.Name] = &flavor.Spec
		}
	}

	merged, applied, err := merge.Spec(spec, flavors)
	if missing, ok := errors.AsType[merge.MissingFlavorError](err); ok {
		return cmp.Or[error](broken[missing.Name], outcome.Stall(reasonFlavorNotFound, "spec.flavors: RpaasFlavor %s/%s does not exist", namespace, missing.Name))
	}
	if err != nil {
		return fmt.Errorf("spec.flavors: %w", err)
	}
	b.Spec, b.warnings = *merged, merge.Incompatibilities(flavors, applied)
	return nil
}

// newRun gives templates the instance's own time and randomness. With any other, each pass would restart the pods.
func (b *blueprint) newRun(ctx context.Context) *language.Run {
	seed := sha256.Sum256(fmt.Append(nil, b.UID, "/", b.Namespace, "/", b.Name))
	return language.NewRun(ctx, functions.Env{Now: b.CreationTimestamp.UTC(), Rand: rand.NewChaCha8(seed)})
}

// config renders nginx.conf. Call it after useCertificates.
func (b *blueprint) config(ctx context.Context) (string, error) {
	config, err := nginxconf.Render(b.newRun(ctx), b.RpaasInstance, b.plan)
	b.warnings = append(b.warnings, config.Warnings...)
	return config.Text, err
}

func (b *blueprint) alert(reason outcome.Reason, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	b.warnings, b.alerts = append(b.warnings, message), append(b.alerts, alert{reason, message})
}

func (b *blueprint) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: b.Namespace, Name: name}
}

func (b *blueprint) baseLabels() labels.Set {
	service := b.Labels[v1alpha1.RpaasServiceNameLabel]
	return labels.Set{
		"rpaas_instance": b.Name, v1alpha1.RpaasInstanceNameLabel: b.Name,
		"rpaas_service": service, v1alpha1.RpaasServiceNameLabel: service,
		v1alpha1.RpaasPlanNameLabel: b.Spec.PlanName, v1alpha1.RpaasTeamOwnerLabel: b.TeamOwner(),
	}
}

func (b *blueprint) childMeta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: b.Namespace, Name: name, Labels: b.baseLabels()}
}

// owns reports whether obj is the instance's child. An object from a file may lack the UID.
func (b *blueprint) owns(obj metav1.Object) bool {
	owner := metav1.GetControllerOfNoCopy(obj)
	return owner != nil && owner.Kind == instanceKind.Kind && owner.Name == b.Name && (owner.UID == b.UID || b.UID == "")
}
