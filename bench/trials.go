package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/controllers"
)

// Trials are the measurements that only phaseline is put through.

// upkeep is what it takes to keep Bundles that are up.
type upkeep struct {
	restartWrites              float64
	repair, repairDuringResync time.Duration
}

func tryUpkeep(ctx context.Context, c contestant) (upkeep, error) {
	return inArena(ctx, func(a *arena) (u upkeep, err error) {
		if _, err := a.race(ctx, c, *workloads); err != nil {
			return u, err
		}
		before, err := a.requestsSince(ctx, nil)
		if err != nil {
			return u, err
		}
		_, err = a.restart(ctx, c, func() error {
			restart, err := a.requestsSince(ctx, before)
			if err == nil {
				u.restartWrites = restart.sum(writeVerbs)
				u.repair, err = a.timeRepairs(ctx)
			}
			return err
		})
		if err != nil {
			return u, err
		}
		// The next resync is always due: the workers never rest.
		_, err = a.restart(ctx, c, func() (err error) {
			u.repairDuringResync, err = a.timeRepairs(ctx)
			return err
		}, "--sync-period", "100ms")
		return u, err
	})
}

// restart runs phaseline where all is done already: until it has been over every Bundle, and then during work.
func (a *arena) restart(ctx context.Context, c contestant, work func() error, flags ...string) (usage, error) {
	p, err := a.start(ctx, c, flags...)
	if err == nil {
		err = p.awaitPasses(ctx, *workloads)
	}
	if err == nil {
		err = work()
	}
	if err != nil {
		return usage{}, err
	}
	return p.end()
}

// timeRepairs edits children one after the other. It returns the 99th percentile of the time from sending the edit to seeing its repair.
func (a *arena) timeRepairs(ctx context.Context) (time.Duration, error) {
	changes, err := a.watch(ctx, &corev1.ConfigMapList{})
	if err != nil {
		return 0, err
	}
	defer changes.Stop()
	edit := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"data": {%q: "edited"}}`, bundle.Key))
	times := make([]time.Duration, min(300, *workloads))
	for i := range times {
		edited := &corev1.ConfigMap{ObjectMeta: named(fmt.Sprint("bundle-", i**workloads/len(times), "-", 1+i%bundle.Size))}
		sent := time.Now()
		if err := a.client.Patch(ctx, edited, edit); err != nil {
			return 0, err
		}
		if err := until(ctx, changes, func(c *corev1.ConfigMap) bool { return c.Name == edited.Name && c.Data[bundle.Key] == message }); err != nil {
			return 0, err
		}
		times[i] = time.Since(sent)
	}
	slices.Sort(times)
	return times[(len(times)*99+99)/100-1], nil
}

// tryForeign returns the peak memory of a restart with 500 MB of other people's Secrets and ConfigMaps, over that without.
// Each of the two is the median of several restarts.
func tryForeign(ctx context.Context) (float64, error) {
	return inArena(ctx, func(a *arena) (float64, error) {
		err := errors.Join(
			a.client.Create(ctx, &corev1.Secret{ObjectMeta: named("input"), StringData: map[string]string{"value": "secret"}}),
			a.client.Create(ctx, &corev1.ConfigMap{ObjectMeta: named("input"), Data: map[string]string{"value": "plain"}}),
		)
		if err == nil {
			_, err = a.Kubectl(ctx, "create", "-f", "bench/contestants/reader.yaml")
		}
		if err == nil {
			_, err = a.race(ctx, asTemplate, *workloads)
		}
		if err != nil {
			return 0, err
		}
		without, err := a.peakOfRestarts(ctx)
		if err != nil {
			return 0, err
		}
		if err := a.create(ctx, foreignObjects, newForeign); err != nil {
			return 0, err
		}
		with, err := a.peakOfRestarts(ctx)
		return with / without, err
	})
}

// Half of each foreign object is the copy that kubectl apply keeps in an annotation, which even a list of metadata brings.
const foreignObjects, foreignSize = 2000, 250_000

func newForeign(i int) client.Object {
	half, meta := strings.Repeat("x", foreignSize/2), named(fmt.Sprint("foreign-", i))
	meta.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: half}
	if i%2 == 0 {
		return &corev1.Secret{ObjectMeta: meta, StringData: map[string]string{"value": half}}
	}
	return &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"value": half}}
}

func (a *arena) peakOfRestarts(ctx context.Context) (float64, error) {
	var peaks sample
	for range *repeats {
		// The reader shows that the operator has filled its caches of both kinds.
		read := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespacePublic, Name: "read"}}
		changes, err := a.watch(ctx, &corev1.ConfigMapList{})
		if err != nil {
			return 0, err
		}
		if err := a.client.Delete(ctx, read); err != nil {
			return 0, err
		}
		seen := 0
		used, err := a.restart(ctx, asTemplate, func() error {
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

// tryIdle returns the peak memory of all modules in their first half minute, with nothing to do.
func tryIdle(ctx context.Context) (float64, error) {
	return inArena(ctx, func(a *arena) (float64, error) {
		p, err := a.start(ctx, contestant{name: "idle", program: asTemplate.program, module: strings.Join(controllers.Modules.Names(), ",")}, "--internal-api-address", "127.0.0.1:0")
		if err != nil {
			return 0, err
		}
		select {
		case <-time.After(30 * time.Second):
		case <-ctx.Done():
		}
		// A process that has ended would pass for a small one.
		if err := p.awaitPasses(ctx, 0); err != nil {
			return 0, err
		}
		used, err := p.end()
		return used.peakMiB, err
	})
}
