package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/internal/controlplane"
)

const message = "hello"

// cluster is a fresh etcd and API server, with phaseline's CRDs and that of Bundle.
type cluster struct {
	*controlplane.ControlPlane
	client client.WithWatch
	// kubeconfig is that of the contestants.
	kubeconfig string
}

func inCluster(ctx context.Context, work func(*cluster) error) (err error) {
	programs, err := controlplane.Programs(ctx, os.Stderr)
	if err != nil {
		return err
	}
	cl := &cluster{}
	cl.ControlPlane, err = controlplane.Start(programs, withRoomForServices)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cl.Stop()) }()

	cl.kubeconfig = cl.Admin.Kubeconfig
	cl.client, err = client.NewWithWatch(cl.Admin.Config, client.Options{})
	err = errors.Join(err, cl.createFile(ctx, "bundle/bench.phaseline.io_bundles.yaml"), cl.Install(ctx))
	if err != nil {
		return err
	}
	return work(cl)
}

// withRoomForServices widens envtest's range, in which all Services after the 254th would fail and be retried.
func withRoomForServices(plane *envtest.ControlPlane) {
	plane.APIServer.Configure().Set("service-cluster-ip-range", "10.0.0.0/16")
}

// createFile creates the objects of a file in the folder bench.
func (cl *cluster) createFile(ctx context.Context, name string) error {
	_, err := cl.Kubectl(ctx, "create", "-f", filepath.Join("bench", name))
	return err
}

func (cl *cluster) create(ctx context.Context, count int, numbered func(int) client.Object) error {
	return inParallel(count, func(i int) error { return cl.client.Create(ctx, numbered(i)) })
}

func inParallel(count int, work func(int) error) error {
	var group errgroup.Group
	group.SetLimit(*workers)
	for i := range count {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}

// installProject installs the CRDs of a contestant that make bench has generated.
func (cl *cluster) installProject(ctx context.Context, c contestant) error {
	if !strings.HasPrefix(c.program, project) {
		return nil
	}
	if _, err := cl.Kubectl(ctx, "create", "-f", project+"config/components/"+c.module+"/crds"); err != nil {
		return err
	}
	return cl.AwaitCRDs(ctx)
}

func newBundle(i int) client.Object {
	return &bundle.Bundle{ObjectMeta: named(fmt.Sprint("bundle-", i)), Spec: bundle.Spec{Message: message}}
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name}
}

// checkChildren verifies the work that a contestant has reported.
func (cl *cluster) checkChildren(ctx context.Context, bundles int) error {
	var list corev1.ConfigMapList
	if err := cl.client.List(ctx, &list, client.InNamespace(metav1.NamespaceDefault)); err != nil {
		return err
	}
	correct := 0
	for _, c := range list.Items {
		if c.Data[bundle.Key] == message && len(c.OwnerReferences) == 1 {
			correct++
		}
	}
	if correct != bundles*bundle.Size {
		return fmt.Errorf("%d children are as they should be, of %d", correct, bundles*bundle.Size)
	}
	return nil
}
