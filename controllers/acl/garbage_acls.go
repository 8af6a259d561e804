package acl

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	tsuruv1 "github.com/phaseline/phaseline/apis/tsuru/v1"
	"github.com/phaseline/phaseline/internal/object"
)

// sourceKind is Apps or CronJobs, as the collector sees them.
type sourceKind struct {
	title string
	// derivedFor returns the app or the job if the ACL has the name and the source of a derived one, or else "".
	derivedFor func(*v1alpha1.ACL) string
	// list returns where the apps or jobs run, and their names. selecting narrows that to one of them.
	list      func(context.Context, client.Reader, ...client.ListOption) (sets.Set[client.ObjectKey], error)
	selecting func(client.ObjectKey) []client.ListOption
}

var appSources = sourceKind{
	title: "APP",
	derivedFor: func(acl *v1alpha1.ACL) string {
		if acl.Name != acl.Spec.Source.TsuruApp {
			return ""
		}
		return acl.Name
	},
	list: listApps,
	selecting: func(app client.ObjectKey) []client.ListOption {
		return []client.ListOption{client.MatchingFields{metav1.ObjectNameField: app.Name}}
	},
}

var jobSources = sourceKind{
	title: "Job",
	derivedFor: func(acl *v1alpha1.ACL) string {
		if source := acl.Spec.Source; source.TsuruApp == "" && isLabelValue(source.TsuruJob) && acl.Name == jobACLName(source.TsuruJob) {
			return source.TsuruJob
		}
		return ""
	},
	list: listJobs,
	selecting: func(job client.ObjectKey) []client.ListOption {
		return []client.ListOption{client.InNamespace(job.Namespace), client.MatchingLabels{tsuruv1.JobNameLabel: job.Name}}
	},
}

// anywhere is the namespace of an app whose App cannot be read.
const anywhere = "*"

// listApps decodes them one by one: their CRD has no schema, and a malformed App must not stop the collector.
func listApps(ctx context.Context, reader client.Reader, opts ...client.ListOption) (sets.Set[client.ObjectKey], error) {
	list, apps := &unstructured.UnstructuredList{}, sets.New[client.ObjectKey]()
	list.SetGroupVersionKind(tsuruv1.AppKind.GroupVersion().WithKind("AppList"))
	err := reader.List(ctx, list, opts...)
	for _, item := range list.Items {
		var app tsuruv1.App
		if object.Into(&item, &app) != nil {
			app.Spec.NamespaceName = anywhere
		}
		apps.Insert(client.ObjectKey{Namespace: app.Spec.NamespaceName, Name: item.GetName()})
	}
	return apps, err
}

func listJobs(ctx context.Context, reader client.Reader, opts ...client.ListOption) (sets.Set[client.ObjectKey], error) {
	list, jobs := &batchv1.CronJobList{}, sets.New[client.ObjectKey]()
	err := reader.List(ctx, list, opts...)
	for _, cronJob := range list.Items {
		jobs.Insert(client.ObjectKey{Namespace: cronJob.Namespace, Name: jobOf(&cronJob)})
	}
	return jobs, err
}

// orphans returns the derived ACLs whose app or job does not run in their namespace.
func (s search) orphans(ctx context.Context, acls []v1alpha1.ACL, kind sourceKind) (all []garbage, err error) {
	known, err := kind.list(ctx, s.cached)
	if err != nil {
		return nil, err
	}
	for _, acl := range acls {
		source := client.ObjectKey{Namespace: acl.Namespace, Name: kind.derivedFor(&acl)}
		places := []client.ObjectKey{source, {Namespace: anywhere, Name: source.Name}}
		if source.Name == "" || isSpared(&acl) || known.HasAny(places...) {
			continue
		}
		current, err := kind.list(ctx, s.live, kind.selecting(source)...)
		if err != nil {
			return nil, err
		}
		if !current.HasAny(places...) {
			all = append(all, garbage{aclKind.Kind, &acl, fmt.Sprintf("%s ACL is marked to delete %s / %s", kind.title, acl.Namespace, source.Name)})
		}
	}
	return all, nil
}
