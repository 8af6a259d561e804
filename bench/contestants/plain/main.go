// Command plain is a controller-runtime loop with CreateOrUpdate.
package main

import (
	"context"
	"flag"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/bench/contestants/internal/peer"
)

func main() {
	hasApps := flag.Bool("apps", false, "make a Secret, a Service and a Deployment in the place of the ConfigMaps")
	flag.Parse()
	if *hasApps {
		peer.Loop(convergeApp, &corev1.Secret{}, &corev1.Service{}, &appsv1.Deployment{})
	} else {
		peer.Loop(convergeConfigMaps, &corev1.ConfigMap{})
	}
}

func convergeConfigMaps(ctx context.Context, c client.Client, b *bundle.Bundle) error {
	for _, wanted := range b.ConfigMaps() {
		live := &corev1.ConfigMap{ObjectMeta: wanted.ObjectMeta}
		if err := converge(ctx, c, b, live, func() { live.Data = wanted.Data }); err != nil {
			return err
		}
	}
	return nil
}

// convergeApp sets only the fields that can change. Replacing a whole spec would undo the server's defaults, and cost
// a write in every pass.
func convergeApp(ctx context.Context, c client.Client, b *bundle.Bundle) error {
	secret, service, deployment := b.App()
	liveSecret, liveService, liveDeployment := secret.DeepCopy(), service.DeepCopy(), deployment.DeepCopy()
	err := converge(ctx, c, b, liveSecret, func() { liveSecret.Labels, liveSecret.Data = secret.Labels, secret.Data })
	if err != nil {
		return err
	}
	err = converge(ctx, c, b, liveService, func() {
		liveService.Labels, liveService.Spec.Ports[0].Name = service.Labels, service.Spec.Ports[0].Name
	})
	if err != nil {
		return err
	}
	return converge(ctx, c, b, liveDeployment, func() {
		wanted, live := deployment.Spec.Template.Spec.Containers[0], &liveDeployment.Spec.Template.Spec.Containers[0]
		liveDeployment.Labels, live.Image, live.Env = deployment.Labels, wanted.Image, wanted.Env
	})
}

func converge(ctx context.Context, c client.Client, b *bundle.Bundle, live client.Object, set func()) error {
	_, err := ctrl.CreateOrUpdate(ctx, c, live, func() error {
		set()
		return ctrl.SetControllerReference(b, live, c.Scheme())
	})
	return err
}
