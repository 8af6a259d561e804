package main

import "slices"

type series struct {
	contestant
	results []result
}

// measure is one figure of a result.
type measure struct {
	title, format string
	of            func(result) float64
}

var (
	seconds = measure{"Time (s)", "%.1f", func(r result) float64 { return r.seconds }}
	writes  = measure{"Writes", "%.0f", func(r result) float64 { return r.sum(writeVerbs) }}
	reads   = measure{"Reads", "%.0f", func(r result) float64 { return r.sum(readVerbs) }}
	cpu     = measure{"CPU (s)", "%.1f", func(r result) float64 { return r.cpuSeconds }}
	server  = measure{"API server's CPU (s)", "%.1f", func(r result) float64 { return r.serverSeconds }}
	memory  = measure{"Peak memory (MiB)", "%.0f", func(r result) float64 { return r.peakMiB }}

	measures = []measure{seconds, writes, reads, cpu, server, memory}
)

func (s *series) sample(m measure) (values sample) {
	for _, r := range s.results {
		values = append(values, m.of(r))
	}
	return values
}

// sample has one figure of each round.
type sample []float64

func (s sample) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}
