package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
)

// verdict sets a figure beside its target.
type verdict struct {
	measure, of  string
	value, limit float64
}

// judge holds phaseline to the targets, as far as the chosen contestants and trials show. After an error it returns those so far.
func judge(ctx context.Context, field []*standing, trials *regexp.Regexp) (verdicts []verdict, err error) {
	for _, s := range field {
		if s.module == "" {
			continue
		}
		note := func(measure string, value, limit float64) {
			verdicts = append(verdicts, verdict{measure, s.title, value, limit})
		}
		time := s.sample(seconds).median()
		for _, peer := range field {
			switch peer.contestant {
			case floor:
				note("Time over the floor's", time/peer.sample(seconds).median(), 1.25)
			case stock:
				note("Time over that of operator-builder-tools", time/peer.sample(seconds).median(), 1/4.5)
			}
		}
		note("Writes for each workload", slices.Max(s.sample(writes))/float64(*workloads), 7)

		if trials.MatchString("repair") {
			u, err := tryUpkeep(ctx, s.contestant)
			if err != nil {
				return verdicts, fmt.Errorf("%s, repair: %w", s.name, err)
			}
			note("Writes after a restart", u.restartWrites, 0)
			note("Repair of an edit, p99 (ms)", u.repair.Seconds()*1000, 250)
			note("The same during a resync (ms)", u.repairDuringResync.Seconds()*1000, 2000)
		}
		if trials.MatchString("scale") {
			tenfold, err := race(ctx, s.contestant, 10**workloads)
			if err != nil {
				return verdicts, fmt.Errorf("%s, scale: %w", s.name, err)
			}
			note("Ten times the workloads: times the time", tenfold.seconds/time, 11)
			note("Ten times the workloads: peak memory (MiB)", tenfold.peakMiB, 250)
		}
	}

	for _, trial := range []struct {
		name string
		try  func(context.Context) (float64, error)
		verdict
	}{
		{"foreign", tryForeign, verdict{measure: "Peak memory with 500 MB of foreign objects, over that without", of: asTemplate.title, limit: 1.1}},
		{"idle", tryIdle, verdict{measure: "Peak memory when idle (MiB)", of: "all modules", limit: 80}},
	} {
		if trials.MatchString(trial.name) {
			if trial.value, err = trial.try(ctx); err != nil {
				return verdicts, fmt.Errorf("%s: %w", trial.name, err)
			}
			verdicts = append(verdicts, trial.verdict)
		}
	}
	return verdicts, nil
}
