package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
)

// result is what one run has cost.
type result struct {
	seconds, serverSeconds float64
	requests
	usage
}

func (r result) String() string {
	return fmt.Sprintf("%.1f s, %.0f writes, %.0f reads, %.1f s of CPU and %.1f s of the server's, %.0f MiB",
		r.seconds, r.sum(writeVerbs), r.sum(readVerbs), r.cpuSeconds, r.serverSeconds, r.peakMiB)
}

// bringUp runs a contestant until its Bundles of ConfigMaps are up, and checks them.
func (cl *cluster) bringUp(ctx context.Context, c contestant, bundles int) (result, error) {
	p, r, err := cl.launch(ctx, c, bundles)
	if err != nil {
		return r, err
	}
	return r, errors.Join(p.end(), cl.checkChildren(ctx, bundles))
}

// launch times a contestant from the start of its process until the last Bundle says that it is done.
func (cl *cluster) launch(ctx context.Context, c contestant, bundles int) (p process, r result, err error) {
	if err := cl.create(ctx, bundles, newBundle); err != nil {
		return p, r, err
	}
	if c.manifest != "" {
		if err := cl.createFile(ctx, c.manifest); err != nil {
			return p, r, err
		}
	}
	changes, err := cl.watch(ctx, &bundle.BundleList{})
	if err != nil {
		return p, r, err
	}
	defer changes.Stop()

	done := sets.New[string]()
	r, err = cl.measure(ctx, &p, func() (err error) {
		if p, err = cl.start(ctx, c); err != nil {
			return err
		}
		return until(ctx, changes, func(b *bundle.Bundle) bool {
			return b.IsDone() && done.Insert(b.Name).Len() == bundles
		})
	})
	if err != nil {
		return p, r, fmt.Errorf("%d of %d are done, and the log is in bin/bench: %w", done.Len(), bundles, err)
	}
	log.Printf("%s, %d workloads: %s", c.name, bundles, r)
	return p, r, nil
}

// measure returns what some work has cost. If the process is not running yet, the work has to start it.
func (cl *cluster) measure(ctx context.Context, p *process, work func() error) (r result, _ error) {
	before, requestsErr := cl.requestsSince(ctx, nil)
	serverBefore, serverErr := cl.serverSeconds(ctx)
	usedBefore, err := p.usage()
	if err := cmp.Or(requestsErr, serverErr, err); err != nil {
		return r, err
	}

	started := time.Now()
	if err := work(); err != nil {
		return r, err
	}
	r.seconds = time.Since(started).Seconds()

	r.serverSeconds, serverErr = cl.serverSeconds(ctx)
	r.requests, requestsErr = cl.requestsSince(ctx, before)
	r.usage, err = p.usage()
	r.serverSeconds -= serverBefore
	r.cpuSeconds -= usedBefore.cpuSeconds
	return r, cmp.Or(serverErr, requestsErr, err)
}

// watch returns the changes to a kind from now on.
func (cl *cluster) watch(ctx context.Context, list client.ObjectList) (watch.Interface, error) {
	if err := cl.client.List(ctx, list, client.Limit(1)); err != nil {
		return nil, err
	}
	return watchtools.NewRetryWatcherWithContext(ctx, list.GetResourceVersion(), &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return cl.client.Watch(ctx, list, &client.ListOptions{Raw: &options})
		},
	})
}

func until[T client.Object](ctx context.Context, changes watch.Interface, isWanted func(T) bool) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case change := <-changes.ResultChan():
			obj, ok := change.Object.(T)
			if !ok {
				return fmt.Errorf("the watch has ended: %v", change.Object)
			}
			if isWanted(obj) {
				return nil
			}
		}
	}
}
