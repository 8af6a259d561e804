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
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

var (
	workloads = flag.Int("workloads", 1000, "number of workloads")
	workers   = flag.Int("workers", 8, "workers of each contestant")
	repeats   = flag.Int("repeats", 3, "runs of each contestant")
	only      = flag.String("only", "", "regular expression for the contestants to run (default all)")
	trials    = flag.String("trials", ".", "regular expression for the trials of phaseline to run, of: repair, scale, foreign, idle")
	plotFile  = flag.String("plot", "bin/benchmark.svg", "file for the plot")
	pprof     = flag.String("pprof", "0", "address at which phaseline serves its profiles")
)

func main() {
	flag.Parse()
	log.SetFlags(log.Ltime)
	ctrllog.SetLogger(logr.Discard())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	chosen, err := regexp.Compile(*only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	chosenTrials, err := regexp.Compile(*trials)
	if err != nil {
		return fmt.Errorf("-trials: %w", err)
	}
	var field []*standing
	for _, c := range contestants {
		if chosen.MatchString(c.name) {
			field = append(field, &standing{contestant: c})
		}
	}
	if len(field) == 0 || *repeats < 1 || *workloads < 1 || *workers < 1 {
		return fmt.Errorf("nothing to run: -only has to match one of %v, and the numbers have to be above zero", contestants)
	}

	// Contestants take turns, so that a slow quarter of an hour does not fall on one.
	for range *repeats {
		for _, s := range field {
			result, err := race(ctx, s.contestant, *workloads)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			s.results = append(s.results, result)
		}
	}
	printTable(os.Stdout, field)
	if err := drawPlot(*plotFile, field); err != nil {
		return err
	}
	log.Print("The plot is in ", *plotFile)

	verdicts, err := judge(ctx, field, chosenTrials)
	printVerdicts(os.Stdout, verdicts)
	return err
}
