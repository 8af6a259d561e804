package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/controllers"
)

// trySmall runs all modules with one Template that has one source.
func trySmall(ctx context.Context) ([]target, error) {
	all := ofModule(strings.Join(controllers.Modules.Names(), ","), "--internal-api-address", "127.0.0.1:0")
	all.name, all.manifest = "template", "contestants/small.yaml"
	r, err := runRace(ctx, []contestant{all}, func(cl *cluster, c contestant) (result, error) {
		p, _, err := cl.launch(ctx, c, 1)
		if err != nil {
			return result{}, err
		}
		restErr := p.awaitRest(ctx, longRest)
		used, err := p.usage()
		return result{usage: used}, errors.Join(restErr, err, p.end())
	})
	if len(r) == 0 {
		return nil, err
	}
	return []target{{"Peak memory with one Template (MiB)", "all modules", r[0].sample(memory), 80}}, nil
}

func tryForeign(ctx context.Context) (targets []target, _ error) {
	const measure = "Peak memory with 500 MB of foreign objects, over that without"
	err := inCluster(ctx, func(cl *cluster) error {
		ratio, err := cl.tryForeign(ctx)
		if err == nil {
			targets = []target{{measure, asTemplate.title, sample{ratio}, 1.1}}
		}
		return err
	})
	return targets, err
}

// tryForeign returns the peak memory with 500 MB of other people's Secrets and ConfigMaps, over that without.
func (cl *cluster) tryForeign(ctx context.Context) (float64, error) {
	input := named("input")
	err := errors.Join(
		cl.client.Create(ctx, &corev1.Secret{ObjectMeta: input, StringData: map[string]string{"value": "secret"}}),
		cl.client.Create(ctx, &corev1.ConfigMap{ObjectMeta: input, Data: map[string]string{"value": "plain"}}),
		cl.createFile(ctx, "contestants/reader.yaml"),
	)
	if err == nil {
		_, err = cl.bringUp(ctx, asTemplate, *workloads)
	}
	if err != nil {
		return 0, err
	}
	without, err := cl.peakOfRestarts(ctx)
	if err == nil {
		err = cl.create(ctx, foreignObjects, newForeign)
	}
	if err != nil {
		return 0, err
	}
	with, err := cl.peakOfRestarts(ctx)
	return with / without, err
}

// Half of each foreign object is kubectl apply's annotation, which even a list of metadata includes.
const foreignObjects, foreignSize = 2000, 250_000

func newForeign(i int) client.Object {
	half := strings.Repeat("x", foreignSize/2)
	meta := named(fmt.Sprint("foreign-", i))
	meta.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: half}
	if i%2 == 0 {
		return &corev1.Secret{ObjectMeta: meta, StringData: map[string]string{"value": half}}
	}
	return &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"value": half}}
}

func (cl *cluster) peakOfRestarts(ctx context.Context) (float64, error) {
	var peaks sample
	for range *repeats {
		// This child comes back once the operator has filled its caches of both kinds.
		read := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespacePublic, Name: "read"}}
		changes, err := cl.watch(ctx, &corev1.ConfigMapList{})
		if err != nil {
			return 0, err
		}
		if err := cl.client.Delete(ctx, read); err != nil {
			return 0, err
		}
		seen := 0
		used, err := cl.restart(ctx, asTemplate, func() error {
			return until(ctx, changes, func(c *corev1.ConfigMap) bool {
				if c.Name == read.Name {
					seen++
				}
				return seen == 2 // Its deletion, and its return.
			})
		})
		changes.Stop()
		if err != nil {
			return 0, err
		}
		peaks = append(peaks, used.peakMiB)
	}
	return peaks.median(), nil
}
