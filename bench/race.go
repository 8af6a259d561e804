package main

import (
	"context"
	"fmt"
	"slices"
)

// race has the results of several contestants at one task.
type race []*series

// runRace runs each contestant once in every round, on a fresh cluster. The machine's speed drifts, so only the results
// of one round are compared, and each round starts with another contestant.
func runRace(
	ctx context.Context, contestants []contestant, run func(*cluster, contestant) (result, error),
) (race, error) {
	var r race
	for _, c := range among(contestants...) {
		r = append(r, &series{contestant: c})
	}
	for round := range *repeats {
		for i := range r {
			s := r[(round+i)%len(r)]
			err := inCluster(ctx, func(cl *cluster) error {
				result, err := run(cl, s.contestant)
				s.results = append(s.results, result)
				return err
			})
			if err != nil {
				return nil, fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return r, nil
}

// target is a figure of each round, and what their median may be at most.
type target struct {
	measure, of string
	values      sample
	limit       float64
}

// inRounds repeats a trial that returns the same targets each time, and joins their figures.
func inRounds(round func(context.Context) ([]target, error)) func(context.Context) ([]target, error) {
	return func(ctx context.Context) (all []target, _ error) {
		for range *repeats {
			targets, err := round(ctx)
			if err != nil {
				return all, err
			}
			for i, earlier := range all {
				targets[i].values = append(earlier.values, targets[i].values...)
			}
			all = targets
		}
		return all, nil
	}
}

// over returns a target for each of phaseline's contestants: its figure over that of a peer in the same round.
func (r race) over(peer contestant, m measure, title string, limit float64) (targets []target) {
	at := slices.IndexFunc(r, func(s *series) bool { return s.name == peer.name })
	for _, s := range r {
		if at < 0 || s.module == "" {
			continue
		}
		ratios := s.sample(m)
		for round, theirs := range r[at].sample(m) {
			ratios[round] /= theirs
		}
		targets = append(targets, target{title, s.title, ratios, limit})
	}
	return targets
}
