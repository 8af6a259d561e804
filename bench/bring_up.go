package main

import (
	"cmp"
	"context"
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

func bringUp(ctx context.Context, c contestant, bundles int) (r result, err error) {
	err = inCluster(ctx, func(cl *cluster) error {
		r, err = cl.bringUp(ctx, c, bundles)
		return err
	})
	return r, err
}

// bringUp times a contestant from the start of its process until the last Bundle says that it is done.
func (cl *cluster) bringUp(ctx context.Context, c contestant, bundles int) (r result, err error) {
	if err := cl.create(ctx, bundles, newBundle); err != nil {
		return r, err
	}
	if c.manifest != "" {
		if err := cl.createFile(ctx, c.manifest); err != nil {
			return r, err
		}
	}
	changes, err := cl.watch(ctx, &bundle.BundleList{})
	if err != nil {
		return r, err
	}
	defer changes.Stop()

	done := sets.New[string]()
	r, err = cl.measure(ctx, c, nil, func() error {
		return until(ctx, changes, func(b *bundle.Bundle) bool {
			return b.IsDone() && done.Insert(b.Name).Len() == bundles
		})
	})
	if err != nil {
		return r, fmt.Errorf("%d of %d are done, and the log is in bin/bench: %w", done.Len(), bundles, err)
	}
	log.Printf("%s, %d workloads: %.1f s, %.0f writes, %.0f reads, %.1f s of CPU, %.0f MiB",
		c.name, bundles, r.seconds, r.sum(writeVerbs), r.sum(readVerbs), r.cpuSeconds, r.peakMiB)
	return r, cl.checkChildren(ctx, bundles)
}

// measure starts a contestant, and ends it once await has returned.
func (cl *cluster) measure(ctx context.Context, c contestant, flags []string, await func() error) (r result, _ error) {
	before, requestsErr := cl.requestsSince(ctx, nil)
	serverBefore, err := cl.serverSeconds(ctx)
	if err := cmp.Or(requestsErr, err); err != nil {
		return r, err
	}

	started := time.Now()
	p, err := cl.start(ctx, c, flags...)
	if err == nil {
		err = await()
	}
	if err != nil {
		return r, err
	}
	r.seconds = time.Since(started).Seconds()

	r.serverSeconds, err = cl.serverSeconds(ctx)
	if err != nil {
		return r, err
	}
	r.serverSeconds -= serverBefore
	r.requests, err = cl.requestsSince(ctx, before)
	if err != nil {
		return r, err
	}
	r.usage, err = p.end()
	return r, err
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
