package cluster

import (
	"context"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/clock"
)

// healthyRun is how long a watch has to last for its back-off to start afresh.
const healthyRun = time.Minute

// fill lists and watches a kind into the store until ctx ends.
func (c *Cluster) fill(ctx context.Context, key viewKey, mapping Mapping, s *store) {
	log := logr.FromContextOrDiscard(ctx).WithValues("watch", s.kind)
	ctx = logr.NewContext(ctx, log)
	backoff := retries()
	reflector := cache.NewReflectorWithOptions(c.sourceOf(key, mapping, s), nil, s,
		cache.ReflectorOptions{Name: s.kind, TypeDescription: s.kind, Logger: &log, Backoff: new(retries())})

	// The only error is the end of ctx.
	_ = backoff.DelayWithReset(clock.RealClock{}, healthyRun).Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		err := reflector.ListAndWatchWithContext(ctx)
		switch {
		case err == nil || ctx.Err() != nil:
		case apierrors.IsNotFound(err):
			// The kind has only just come or gone.
			c.kinds.discovered.Delete(key.gvk.GroupVersion())
		default:
			log.Error(err, "Cannot watch")
			s.fail(err)
		}
		return false, nil //nolint:nilerr // An error would end the retries.
	})
}

// source is what a reflector lists and watches.
type source struct{ *cache.ListWatch }

// IsWatchListSemanticsUnSupported turns streamed lists off: the reflector retries those in silence, and
// readers have to learn why a view stays empty.
func (source) IsWatchListSemanticsUnSupported() bool { return true }

func (c *Cluster) sourceOf(key viewKey, mapping Mapping, s *store) source {
	selector := ""
	if s.selector != nil {
		selector = s.selector.String()
	}
	return source{&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.LabelSelector = selector
			if options.ResourceVersion == "0" {
				// "0" accepts any age, and a restarted operator must not act on a world older than its last writes.
				options.ResourceVersion = ""
			}
			return c.listPage(ctx, key, mapping, s, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.LabelSelector = selector
			if key.scope == identities {
				return c.metadata.Resource(mapping.Resource).Watch(ctx, options)
			}
			return c.Own.dynamic.Resource(mapping.Resource).Watch(ctx, options)
		},
	}}
}
