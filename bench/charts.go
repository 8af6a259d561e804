package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// project is where make bench has generated and built an operator of the folders chart and collection.
const project = "bin/bench/sites/"

var (
	siteKind = schema.GroupVersionKind{Group: "charts.bench.phaseline.io", Version: "v1", Kind: "Site"}

	helmInstall = contestant{name: "helm", title: "Helm's install", program: "bin/bench/helm"}
	asChart     = contestant{
		name: "chart", title: "phaseline, a chart", program: project + "bin/sites", module: siteKind.Group,
	}
)

// childrenOfSite is how many objects the chart has.
const childrenOfSite = 5

// tryCharts brings up instances of a chart with phaseline and with Helm.
func tryCharts(ctx context.Context) ([]target, error) {
	r, err := runRace(ctx, []contestant{helmInstall, asChart}, func(cl *cluster, c contestant) (result, error) {
		return cl.bringUpSites(ctx, c)
	})
	r.print(fmt.Sprintf("%d instances of a chart", *instances))
	return slices.Concat(
		r.over(helmInstall, seconds, "Time over Helm's", 1),
		r.over(helmInstall, measure{of: result.total}, "Requests over Helm's", 1),
	), err
}

// bringUpSites times a contestant until it has recorded for each instance that all its objects are made.
// Helm needs no custom resources, so creating those counts against phaseline.
func (cl *cluster) bringUpSites(ctx context.Context, c contestant) (result, error) {
	if err := cl.installProject(ctx, asChart); err != nil {
		return result{}, err
	}
	isOurs := c.name == asChart.name
	records := &unstructured.UnstructuredList{}
	records.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("SecretList"))
	flags := []string{"--releases", fmt.Sprint(*instances)}
	if isOurs {
		records.SetGroupVersionKind(siteKind.GroupVersion().WithKind("SiteList"))
		flags = nil
	}
	changes, err := cl.watch(ctx, records)
	if err != nil {
		return result{}, err
	}
	defer changes.Stop()

	var p process
	r, err := cl.measure(ctx, &p, func() (err error) {
		p, err = cl.start(ctx, c, flags...)
		if err == nil && isOurs {
			err = cl.create(ctx, *instances, newSite)
		}
		if err != nil {
			return err
		}
		return awaitSites(ctx, changes)
	})
	var made appsv1.DeploymentList
	if err := cmp.Or(err, cl.client.List(ctx, &made, client.InNamespace(metav1.NamespaceDefault))); err != nil {
		return r, err
	}
	if len(made.Items) != *instances {
		return r, fmt.Errorf("there are %d Deployments of %d", len(made.Items), *instances)
	}
	log.Printf("%s, %d instances: %s", c.name, *instances, r)
	return r, p.end()
}

func awaitSites(ctx context.Context, changes watch.Interface) error {
	done := sets.New[string]()
	return until(ctx, changes, func(record *unstructured.Unstructured) bool {
		children, _, _ := unstructured.NestedSlice(record.Object, "status", "resources")
		made := slices.DeleteFunc(children, func(child any) bool {
			fields, _ := child.(map[string]any)
			created, _, _ := unstructured.NestedBool(fields, "condition", "created")
			return !created
		})
		isDone := len(made) == childrenOfSite || record.GetLabels()["status"] == "deployed"
		return isDone && done.Insert(record.GetName()).Len() == *instances
	})
}

func newSite(i int) client.Object {
	site := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"message": message}}}
	site.SetGroupVersionKind(siteKind)
	site.SetNamespace(metav1.NamespaceDefault)
	site.SetName(fmt.Sprint("site-", i))
	return site
}
