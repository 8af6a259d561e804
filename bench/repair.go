package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
)

// tryRepairs restarts phaseline over Bundles that are up, and edits their children.
func tryRepairs(ctx context.Context) (targets []target, _ error) {
	for _, c := range among(asKind, asTemplate) {
		add := func(measure string, value, limit float64) {
			targets = append(targets, target{measure, c.title, sample{value}, limit})
		}
		if err := inCluster(ctx, func(cl *cluster) error { return cl.tryRepairs(ctx, c, add) }); err != nil {
			return targets, fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return targets, nil
}

func (cl *cluster) tryRepairs(ctx context.Context, c contestant, add func(measure string, value, limit float64)) error {
	if _, err := cl.bringUp(ctx, c, *workloads); err != nil {
		return err
	}
	before, err := cl.requestsSince(ctx, nil)
	if err != nil {
		return err
	}
	repair := func(measure string, limit float64) error {
		p99, err := cl.timeRepairs(ctx)
		if err == nil {
			add(measure, p99.Seconds()*1000, limit)
		}
		return err
	}
	_, err = cl.restart(ctx, c, func() error {
		restart, err := cl.requestsSince(ctx, before)
		if err != nil {
			return err
		}
		add("Writes after a restart", restart.sum(writeVerbs), 0)
		return repair("Repair of an edit, p99 (ms)", 250)
	})
	if err != nil {
		return err
	}
	// The next resync is always due: the workers never rest.
	duringResync := func() error { return repair("The same during a resync (ms)", 2000) }
	_, err = cl.restart(ctx, c, duringResync, "--sync-period", "100ms")
	return err
}

func (cl *cluster) restart(ctx context.Context, c contestant, work func() error, flags ...string) (usage, error) {
	p, err := cl.start(ctx, c, flags...)
	if err == nil {
		err = p.awaitPasses(ctx, *workloads)
	}
	if err == nil {
		err = work()
	}
	if err != nil {
		return usage{}, err
	}
	used, err := p.usage()
	return used, errors.Join(err, p.end())
}

// timeRepairs edits children one by one, and returns the 99th percentile of the time until each is repaired.
func (cl *cluster) timeRepairs(ctx context.Context) (time.Duration, error) {
	changes, err := cl.watch(ctx, &corev1.ConfigMapList{})
	if err != nil {
		return 0, err
	}
	defer changes.Stop()
	edit := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"data": {%q: "edited"}}`, bundle.Key))
	times := make([]time.Duration, min(300, *workloads))
	for i := range times {
		name := fmt.Sprint("bundle-", i**workloads/len(times), "-", 1+i%bundle.Size)
		sent := time.Now()
		if err := cl.client.Patch(ctx, &corev1.ConfigMap{ObjectMeta: named(name)}, edit); err != nil {
			return 0, err
		}
		isRepaired := func(c *corev1.ConfigMap) bool { return c.Name == name && c.Data[bundle.Key] == message }
		if err := until(ctx, changes, isRepaired); err != nil {
			return 0, err
		}
		times[i] = time.Since(sent)
	}
	slices.Sort(times)
	return times[(len(times)*99+99)/100-1], nil
}
