package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/prometheus/procfs"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	"github.com/phaseline/phaseline/bench/bundle"
)

const (
	mebibyte = 1 << 20
	// timeout bounds each wait.
	timeout = 30 * time.Minute
)

type process struct {
	*os.Process
	metrics rest.Config
}

func (cl *cluster) start(ctx context.Context, c contestant, flags ...string) (p process, err error) {
	flags = slices.Concat(c.flags, flags, []string{"--kubeconfig", cl.kubeconfig, "--workers", fmt.Sprint(*workers)})
	if c.module != "" {
		p.metrics.Host, err = freeAddress(ctx)
		if err != nil {
			return p, err
		}
		flags = append([]string{
			"run", "--modules", c.module, "--metrics-bind-address", p.metrics.Host,
			"--health-probe-bind-address", "0", "--pprof-bind-address", *pprof,
			"--leader-elect=false", // The peers hold no lease either, and a killed process would leave its own held.
		}, flags...)
	}
	output, err := os.Create(filepath.Join("bin", "bench", c.name+".log"))
	if err != nil {
		return p, err
	}
	defer output.Close()
	p.Process, err = cl.Spawn(output, c.program, flags...)
	return p, err
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// usage is what a process has cost so far. Memory is its highest resident set, the program's own pages included.
type usage struct{ cpuSeconds, peakMiB float64 }

// usage is zero for a process that has yet to start.
func (p process) usage() (used usage, _ error) {
	if p.Process == nil {
		return used, nil
	}
	// The scheduler counts nanoseconds for each thread. The sum for the process is in hundredths of a second.
	threads, err := procfs.AllThreads(p.Pid)
	if err != nil {
		return used, err
	}
	for _, thread := range threads {
		ran, err := thread.Schedstat()
		if err != nil {
			return used, err
		}
		used.cpuSeconds += time.Duration(ran.RunningNanoseconds).Seconds()
	}
	status, err := threads[0].NewStatus()
	used.peakMiB = float64(status.VmHWM) / mebibyte
	return used, err
}

func (p process) end() error {
	killErr := p.Kill()
	_, err := p.Wait()
	return errors.Join(killErr, err)
}

// A process is at rest once it has used next to no CPU for that long. It puts some reports off by a second.
const shortRest, longRest = 200 * time.Millisecond, 2 * time.Second

func (p process) awaitRest(ctx context.Context, rest time.Duration) error {
	last, _ := p.usage() // The next reading has the same error.
	return wait.PollUntilContextTimeout(ctx, rest, timeout, false, func(context.Context) (bool, error) {
		now, err := p.usage()
		isAtRest := now.cpuSeconds-last.cpuSeconds < rest.Seconds()/100
		last = now
		return isAtRest, err
	})
}

// cpuOf returns the CPU time that the process uses from the start of some work until it is at rest.
func (p process) cpuOf(ctx context.Context, work func() error) (float64, error) {
	before, err := p.usage()
	if err := cmp.Or(err, work(), p.awaitRest(ctx, longRest)); err != nil {
		return 0, err
	}
	after, err := p.usage()
	return after.cpuSeconds - before.cpuSeconds, err
}

// awaitPasses waits until phaseline has looked at the children of that many Bundles, and found them in order.
func (p process) awaitPasses(ctx context.Context, bundles int) error {
	return wait.PollUntilContextTimeout(ctx, time.Second/2, timeout, false, func(ctx context.Context) (bool, error) {
		counts, err := scrape(ctx, &p.metrics, "phaseline_applies_total", func(l labels) string { return l["result"] })
		// The scrape fails until the process listens.
		return err == nil && counts["skipped"] >= float64(bundles*bundle.Size), nil
	})
}
