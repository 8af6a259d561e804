package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/internal/controlplane"
)

const message = "hello"

// arena is a fresh etcd and API server, with phaseline's CRDs and that of Bundle.
type arena struct {
	*controlplane.ControlPlane
	client client.WithWatch
}

// inArena runs work in an arena of its own.
func inArena[R any](ctx context.Context, work func(*arena) (R, error)) (result R, err error) {
	programs, err := controlplane.Programs(ctx, os.Stderr)
	if err != nil {
		return result, err
	}
	a := &arena{}
	if a.ControlPlane, err = controlplane.Start(programs); err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, a.Stop()) }()

	scheme, crd := runtime.NewScheme(), filepath.Join(a.Dir, "bundles.yaml")
	if err := errors.Join(corev1.AddToScheme(scheme), bundle.AddToScheme(scheme), os.WriteFile(crd, bundle.CRD, 0o600)); err != nil {
		return result, err
	}
	if _, err := a.Kubectl(ctx, "create", "-f", crd); err != nil {
		return result, err
	}
	if err := a.Install(ctx); err != nil {
		return result, err
	}
	if a.client, err = client.NewWithWatch(a.Admin.Config, client.Options{Scheme: scheme}); err != nil {
		return result, err
	}
	return work(a)
}

// create makes count objects, several at a time.
func (a *arena) create(ctx context.Context, count int, numbered func(int) client.Object) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(*workers)
	for i := range count {
		group.Go(func() error { return a.client.Create(ctx, numbered(i)) })
	}
	return group.Wait()
}

func newBundle(i int) client.Object {
	return &bundle.Bundle{ObjectMeta: named(fmt.Sprint("bundle-", i)), Spec: bundle.Spec{Message: message}}
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name}
}

// checkChildren does not take a contestant's word for its work.
func (a *arena) checkChildren(ctx context.Context, bundles int) error {
	var list corev1.ConfigMapList
	if err := a.client.List(ctx, &list, client.InNamespace(metav1.NamespaceDefault)); err != nil {
		return err
	}
	sound := 0
	for _, c := range list.Items {
		if c.Data[bundle.Key] == message && len(c.OwnerReferences) == 1 {
			sound++
		}
	}
	if sound != bundles*bundle.Size {
		return fmt.Errorf("%d children are as they should be, of %d", sound, bundles*bundle.Size)
	}
	return nil
}
