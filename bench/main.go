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
	"syscall"

	"github.com/go-logr/logr"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/phaseline/phaseline/bench/bundle"
)

var (
	workloads = flag.Int("workloads", 1000, "number of workloads")
	instances = flag.Int("instances", 200, "number of instances of the chart")
	workers   = flag.Int("workers", 8, "workers of each contestant")
	repeats   = flag.Int("repeats", 3, "runs of each contestant")
	only      = patternFlag("only", "", "regular expression for the contestants to run (default all)")
	trials    = patternFlag("trials", ".", "regular expression for the trials: repair, scale, foreign, idle, chart")
	plotFile  = flag.String("plot", "bin/benchmark.svg", "file for the plot")
	pprof     = flag.String("pprof", "0", "address at which phaseline serves its profiles")
)

func patternFlag(name, value, usage string) *regexp.Regexp {
	pattern := new(regexp.Regexp)
	flag.TextVar(pattern, name, regexp.MustCompile(value), usage)
	return pattern
}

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
	var all []*series
	for _, c := range contestants {
		if only.MatchString(c.name) {
			all = append(all, &series{contestant: c})
		}
	}
	if len(all) == 0 && !trials.MatchString("chart") || *repeats < 1 || *workloads < 1 || *workers < 1 {
		return fmt.Errorf("nothing to run: -only has to match one of %v, and the numbers have to be above zero",
			contestants)
	}

	// Contestants take turns, so that a slow quarter of an hour does not fall on one.
	for range *repeats {
		for _, s := range all {
			result, err := bringUp(ctx, s.contestant, *workloads)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			s.results = append(s.results, result)
		}
	}
	if len(all) > 0 {
		printTable(all)
		if err := drawPlot(all); err != nil {
			return err
		}
		log.Print("The plot is in ", *plotFile)
	}

	targets, err := measureTargets(ctx, all)
	printTargets(targets)
	return err
}
