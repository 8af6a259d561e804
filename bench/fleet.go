package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/phaseline/phaseline/bench/bundle"
)

// These trials bring up a fleet of Bundles.

func raceToBringUp(ctx context.Context, bundles int, contestants ...contestant) (race, error) {
	return runRace(ctx, contestants, func(cl *cluster, c contestant) (result, error) {
		return cl.bringUp(ctx, c, bundles)
	})
}

func tryFleet(ctx context.Context) ([]target, error) {
	r, err := raceToBringUp(ctx, *workloads, floor, plain, asKind, asTemplate)
	if len(r) == 0 {
		return nil, err
	}
	r.print(fmt.Sprintf("%d workloads of %d ConfigMaps", *workloads, bundle.Size))
	overPlain := r.over(plain, seconds, "Time over the plain loop's", 1.1)
	for i := range overPlain {
		if overPlain[i].of == asKind.title {
			overPlain[i].limit = 1
		}
	}
	return slices.Concat(
		r.over(floor, seconds, "Time over the floor's", 1.25), overPlain,
		r.over(plain, cpu, "CPU over the plain loop's", 1.2),
		r.over(floor, writes, "Writes over the floor's", 7.0/6),
	), drawPlot(r)
}

func tryLatency(ctx context.Context) ([]target, error) {
	r, err := runRace(ctx, []contestant{plain, asKind, asTemplate}, func(cl *cluster, c contestant) (result, error) {
		stop, err := cl.addLatency(ctx)
		if err != nil {
			return result{}, err
		}
		defer stop()
		return cl.bringUp(ctx, c, *workloads)
	})
	r.print(fmt.Sprintf("The same with %s for each round trip", roundTrip))
	return r.over(plain, seconds, "With latency: time over the plain loop's", 1/1.5), err
}

// tryPeers has a smaller fleet, since these peers take minutes for the usual one.
func tryPeers(ctx context.Context) ([]target, error) {
	r, err := raceToBringUp(ctx, *instances, flux, stock, asKind)
	r.print(fmt.Sprintf("%d workloads of %d ConfigMaps", *instances, bundle.Size))
	return r.over(stock, seconds, "Time over that of operator-builder-tools", 1/4.5), err
}

func tryScale(ctx context.Context) (targets []target, _ error) {
	for _, c := range among(asKind, asTemplate) {
		var results [2]result
		for i, bundles := range []int{*workloads, 10 * *workloads} {
			err := inCluster(ctx, func(cl *cluster) (err error) {
				results[i], err = cl.bringUp(ctx, c, bundles)
				return err
			})
			if err != nil {
				return targets, err
			}
		}
		small, large := results[0], results[1]
		targets = append(targets,
			target{"Ten times the workloads: times the time", c.title, sample{large.seconds / small.seconds}, 11},
			target{"Ten times the workloads: times the CPU", c.title, sample{large.cpuSeconds / small.cpuSeconds}, 12},
			target{"Ten times the workloads: peak memory (MiB)", c.title, sample{large.peakMiB}, 200})
	}
	return targets, nil
}
