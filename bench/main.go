// Command bench compares phaseline with its peers, and holds it to its targets. Start it with make bench, on Linux.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"

	"github.com/go-logr/logr"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/phaseline/phaseline/bench/bundle"
)

var (
	workloads = flag.Int("workloads", 1000, "number of workloads")
	instances = flag.Int("instances", 200, "number of workloads in the trials peers and chart")
	workers   = flag.Int("workers", 8, "workers of each contestant")
	repeats   = flag.Int("repeats", 5, "rounds, in each of which every contestant runs once")
	only      = patternFlag("only", "regular expression for the contestants to run (default all)")
	chosen    = patternFlag("trials", "regular expression for the trials to run (default all)")
	plotFile  = flag.String("plot", "bin/benchmark.svg", "file for the plot")
	pprof     = flag.String("pprof", "0", "address at which phaseline serves its profiles")
)

func patternFlag(name, usage string) *regexp.Regexp {
	pattern := new(regexp.Regexp)
	flag.TextVar(pattern, name, regexp.MustCompile(""), usage)
	return pattern
}

// trial is one part of the benchmark. It prints its own figures, and returns how they meet the targets.
type trial struct {
	name string
	run  func(context.Context) ([]target, error)
}

func (t trial) String() string { return t.name }

var trials = append([]trial{
	{"fleet", tryFleet},
	{"latency", tryLatency},
	{"realistic", tryRealistic},
	{"peers", tryPeers},
	{"chart", tryCharts},
	{"scale", inRounds(tryScale)},
	{"repair", inRounds(tryRepairs)},
	{"foreign", tryForeign},
	{"small", trySmall},
}, growthTrials()...)

func main() {
	flag.Parse()
	log.SetFlags(log.Ltime)
	utilruntime.Must(bundle.AddToScheme(scheme.Scheme))
	ctrllog.SetLogger(logr.Discard())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	toRun := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !chosen.MatchString(t.name) })
	if len(toRun) == 0 || min(*repeats, *workloads, *instances, *workers) < 1 {
		return fmt.Errorf("nothing to run: -trials has to match one of %v, and no number may be below 1", trials)
	}
	var targets []target
	defer func() { printTargets(targets) }()
	for _, t := range toRun {
		measured, err := t.run(ctx)
		targets = append(targets, measured...)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	return nil
}
