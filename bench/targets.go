package main

import (
	"context"
	"fmt"
	"slices"
)

type target struct {
	measure, of  string
	value, limit float64
}

// measureTargets returns the targets that the chosen contestants and trials cover, or those up to an error.
func measureTargets(ctx context.Context, all []*series) (targets []target, _ error) {
	for _, s := range all {
		if s.module == "" {
			continue
		}
		add := func(measure string, value, limit float64) {
			targets = append(targets, target{measure, s.title, value, limit})
		}
		time := s.sample(seconds).median()
		for _, peer := range all {
			switch ratio := time / peer.sample(seconds).median(); peer.contestant {
			case floor:
				add("Time over the floor's", ratio, 1.25)
			case stock:
				add("Time over that of operator-builder-tools", ratio, 1/4.5)
			}
		}
		add("Writes for each workload", slices.Max(s.sample(writes))/float64(*workloads), 7)

		if trials.MatchString("repair") {
			err := inCluster(ctx, func(cl *cluster) error { return cl.tryRepairs(ctx, s.contestant, add) })
			if err != nil {
				return targets, fmt.Errorf("%s, repair: %w", s.name, err)
			}
		}
		if trials.MatchString("scale") {
			tenfold, err := bringUp(ctx, s.contestant, 10**workloads)
			if err != nil {
				return targets, fmt.Errorf("%s, scale: %w", s.name, err)
			}
			add("Ten times the workloads: times the time", tenfold.seconds/time, 11)
			add("Ten times the workloads: peak memory (MiB)", tenfold.peakMiB, 250)
		}
	}

	for _, trial := range memoryTrials {
		if !trials.MatchString(trial.name) {
			continue
		}
		err := inCluster(ctx, func(cl *cluster) (err error) {
			trial.value, err = trial.try(cl, ctx)
			return err
		})
		if err != nil {
			return targets, fmt.Errorf("%s: %w", trial.name, err)
		}
		targets = append(targets, trial.target)
	}
	if !trials.MatchString("chart") {
		return targets, nil
	}
	ofCharts, err := tryCharts(ctx)
	return append(targets, ofCharts...), err
}

var memoryTrials = []struct {
	name string
	try  func(*cluster, context.Context) (float64, error)
	target
}{
	{"foreign", (*cluster).tryForeign, target{
		"Peak memory with 500 MB of foreign objects, over that without", asTemplate.title, 0, 1.1,
	}},
	{"idle", (*cluster).tryIdle, target{"Peak memory when idle (MiB)", "all modules", 0, 80}},
}
