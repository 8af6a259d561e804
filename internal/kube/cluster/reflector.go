package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/time/rate"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/pager"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// healthyRun is how long a watch has to last for its back-off to start afresh.
	healthyRun = time.Minute
	// The API server is asked to end a watch after a time between these two. It may be late by watchOverrun.
	shortestWatch, longestWatch = 20 * time.Second, 10 * time.Minute
	watchOverrun                = 10 * time.Second
)

// reflector lists and watches a kind into a store.
//
// client-go's reflector resumes a broken watch at the last version that it saw. The API server accepts
// a version that it has not reached, so after a restore of etcd such a watch stays silent, and then skips changes. Here
// only a watch that has ended on time is resumed. This can go when client-go notices a restore:
// https://github.com/kubernetes/kubernetes/issues/107457
type reflector struct {
	cluster *Cluster
	key     cacheKey
	mapping Mapping
	store   *store
	delay   wait.DelayFunc

	timeout time.Duration
	// cutAfter is how long the last watch has lasted, if it was cut short and nothing has failed since.
	cutAfter time.Duration
	// skipsInitialEvents is for a watch with no version. Servers without WatchList refuse that option, and
	// those with it, on an etcd before 3.4.31 or 3.5.13, require it. So each failure toggles it.
	skipsInitialEvents bool
}

func (c *Cluster) fill(ctx context.Context, key cacheKey, mapping Mapping, s *store) {
	log := logr.FromContextOrDiscard(ctx).WithValues("watch", s.kind)
	ctx = logr.NewContext(ctx, log)
	f := &reflector{
		cluster: c, key: key, mapping: mapping, store: s,
		delay: retries().DelayWithReset(clock.RealClock{}, healthyRun), timeout: wait.Jitter(longestWatch/2, 1),
	}
	failures := rate.Sometimes{Interval: healthyRun}
	for ctx.Err() == nil {
		round := s.beginRound(ctx)
		err := f.listAndWatch(round)
		if apierrors.IsNotFound(err) {
			err = f.explainNotFound(round, err)
		}
		if err != nil && round.Err() == nil {
			f.cutAfter = 0
			s.fail(err)
			failures.Do(func() { log.Error(err, "Cannot watch") })
		}
		f.pause(round)
	}
}

// explainNotFound keeps a 404 from reaching readers, who would take it for a missing object.
func (f *reflector) explainNotFound(ctx context.Context, notFound error) error {
	err := f.cluster.noEndpoint(f.key.gvk, notFound)
	// This asks discovery again, which stops the cache if the kind has gone.
	_, absent := f.cluster.Resolve(ctx, f.key.gvk)
	if IsNotServed(absent) || time.Since(f.store.born) < fillWait {
		// The API server's handlers lag behind a CRD that has only just come or gone.
		return nil
	}
	return err
}

func (f *reflector) pause(ctx context.Context) {
	select {
	case <-time.After(f.delay()):
	case <-ctx.Done():
	}
}

// listAndWatch returns when the store needs a new list.
func (f *reflector) listAndWatch(ctx context.Context) error {
	version, err := f.list(ctx)
	if err != nil {
		return err
	}
	if f.cutAfter > shortestWatch {
		// The API server is there, so a proxy has cut the watch. Ending the next ones sooner saves a list each time.
		f.timeout = max(f.cutAfter*3/4, shortestWatch)
	}
	f.cutAfter = 0
	for ctx.Err() == nil {
		began := time.Now()
		version, err = f.watch(ctx, version)
		lasted := time.Since(began)
		switch {
		case apierrors.IsTooManyRequests(err):
			// A list would only add to the load.
			f.pause(ctx)
		case apierrors.IsResourceExpired(err) || apierrors.IsGone(err):
			return nil
		case err != nil:
			f.skipsInitialEvents = !f.skipsInitialEvents
			return err
		case lasted < f.timeout.Truncate(time.Second):
			if ctx.Err() == nil {
				f.cutAfter = lasted
			}
			return nil
		case lasted >= f.timeout+watchOverrun:
			return nil
		default:
			// A restart may have cut the watch, and not a proxy, so the timeout grows back.
			f.timeout = min(f.timeout+f.timeout/50, longestWatch)
		}
	}
	return nil
}

// list replaces the store's objects, and returns the version to watch from. It names no version itself, so the answer
// is never older than our last writes.
func (f *reflector) list(ctx context.Context) (string, error) {
	f.store.beginList()
	var version string
	var items []*item
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		if options.Continue == "" {
			// The pager starts over if it has taken too long.
			items = nil
		}
		page, err := f.listPage(ctx, options)
		version = page.ResourceVersion
		items = append(items, page.items...)
		return &metav1.List{ListMeta: page.ListMeta}, err
	})
	if _, _, err := pages.List(ctx, f.options()); err != nil {
		return "", err
	}
	return version, f.store.replace(ctx, items, version)
}

func (f *reflector) options() (options metav1.ListOptions) {
	if f.store.selector != nil {
		options.LabelSelector = f.store.selector.String()
	}
	return options
}

// watch feeds the store from one request, and returns the version at which the next would go on.
func (f *reflector) watch(ctx context.Context, version string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, f.timeout+watchOverrun)
	defer cancel()
	options := f.options()
	options.ResourceVersion = version
	options.AllowWatchBookmarks = true
	options.TimeoutSeconds = new(int64(f.timeout / time.Second))
	if version == "" && f.skipsInitialEvents {
		options.SendInitialEvents = new(false)
		options.ResourceVersionMatch = metav1.ResourceVersionMatchNotOlderThan
	}
	start := f.cluster.Own.dynamic.Resource(f.mapping.Resource).Watch
	if f.key.scope.isMetadata() {
		start = f.cluster.metadata.Resource(f.mapping.Resource).Watch
	}
	events, err := start(ctx, options)
	if err != nil {
		return version, err
	}
	defer events.Stop()

	if version == "" {
		// Such a watch begins now, and says nothing of an object that has gone since the list.
		if _, err := f.list(ctx); err != nil {
			return "", err
		}
	}
	return f.feed(ctx, events, version)
}

func (f *reflector) feed(ctx context.Context, events watch.Interface, version string) (string, error) {
	for {
		var event watch.Event
		select {
		case event = <-events.ResultChan():
		case <-ctx.Done():
		}
		if event.Object == nil || ctx.Err() != nil {
			return version, nil //nolint:nilerr // A watch that we have ended has not failed.
		}
		if event.Type == watch.Error {
			return version, apierrors.FromObject(event.Object)
		}
		reached, err := f.take(ctx, event)
		if err != nil {
			return version, err
		}
		// A watch with no version begins with unordered additions, so none of those is a point to resume from.
		if version != "" || event.Type != watch.Added {
			version = reached
		}
	}
}

// take hands an event to the store, and returns its version.
func (f *reflector) take(ctx context.Context, event watch.Event) (version string, err error) {
	isPresent := event.Type != watch.Deleted
	obj, isDecoded := event.Object.(client.Object)
	if raw, isRaw := event.Object.(*undecoded); isRaw {
		if isPresent && f.store.catchUp(raw.key, raw.version) {
			return raw.version, nil
		}
		obj, err = raw.decode()
	} else if !isDecoded {
		err = fmt.Errorf("the watch of %s sent a %T", f.store.kind, event.Object)
	}
	if err != nil {
		return "", err
	}
	if event.Type != watch.Bookmark {
		if err := f.store.watchEvent(obj, isPresent); err != nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Cannot take in a watch event")
		}
	}
	return obj.GetResourceVersion(), nil
}
