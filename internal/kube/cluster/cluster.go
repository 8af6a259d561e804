// Package cluster is the engine's client and cache.
//
// Each kind has caches that start with their first reader, stop with their last, and restart when the CRD changes.
// A cache promises three things:
//
//   - Whoever read an object through a Tracker, or found it missing, is requeued when it changes.
//   - It never shows an object older than our own last write to it.
//   - It fails while it cannot be filled, and never answers "nothing" instead.
//
// controller-runtime's cache has one selector for each kind, outlives a removed CRD, and stops serving a kind when one
// object fails to decode.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/phaseline/phaseline/internal/kube/kubeerr"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Cluster is shared by all controllers of a process.
type Cluster struct {
	// Own has the operator's rights, as the caches do.
	Own *Client
	// Selection has to be set before the first cache of Workloads or Children is opened.
	Selection Selection
	// WritesAlone keeps the edits of several workloads from being sent together. It has to be set before Start.
	WritesAlone bool

	config     *rest.Config
	httpClient *http.Client
	scheme     *runtime.Scheme
	metadata   metadata.Interface
	kinds      *kinds

	withSpecWriters []schema.GroupKind
	ignoredStatus   sync.Map // of schema.GroupKind to the name of a field

	ownWrites ownWrites
	batches   batches

	onRestore []func()
	restores  atomic.Uint64
	// lackedEndpoint is when a caller was last given ErrNoEndpoint.
	lackedEndpoint atomic.Pointer[time.Time]

	// Caches outlive the pass that opened them, so they run under this context.
	lifetime context.Context
	shutdown context.CancelFunc
	running  sync.WaitGroup

	// mu guards caches, and the subscribers of each.
	mu     sync.RWMutex
	caches map[cacheKey]*kindCache
}

// New prepares a Cluster. Nothing is read until Start.
func New(config *rest.Config, httpClient *http.Client, scheme *runtime.Scheme, log logr.Logger) (*Cluster, error) {
	dynamicClient, dynamicErr := newDynamic(config, httpClient)
	metadataClient, metadataErr := metadata.NewForConfigAndClient(config, httpClient)
	discoveryClient, discoveryErr := discovery.NewDiscoveryClientForConfigAndClient(config, httpClient)
	if err := cmp.Or(dynamicErr, metadataErr, discoveryErr); err != nil {
		return nil, err
	}

	c := &Cluster{config: config, httpClient: httpClient, scheme: scheme, metadata: metadataClient}
	c.Own = &Client{cluster: c, dynamic: dynamicClient}
	c.lifetime, c.shutdown = context.WithCancel(logr.NewContext(context.Background(), log))

	c.caches = map[cacheKey]*kindCache{}
	c.ownWrites.byObject = map[object.ID][]*ownWrite{}
	c.batches.byKey = map[batchKey]*batch{}
	definitions := c.cacheFor(crdCache)
	c.WatchDefinitions(func(kind schema.GroupKind) {
		c.kinds.custom.Store(kind, true)
		c.kindChanged(kind)
	})
	c.kinds = &kinds{
		discovery: discoveryClient, changed: c.kindChanged, discovered: map[schema.GroupVersion]discovered{},
	}
	c.kinds.definitions = c.newStore(definitions, crdMapping)
	definitions.store = c.kinds.definitions
	return c, nil
}

// Start keeps the caches filled until ctx ends.
func (c *Cluster) Start(ctx context.Context) error {
	c.spawn(func() { c.fill(c.lifetime, crdCache, crdMapping, c.kinds.definitions) })
	wait.UntilWithContext(ctx, c.recheckLosses, lossRecheck)

	c.mu.Lock()
	c.shutdown()
	c.mu.Unlock()
	c.running.Wait()
	return nil
}

// NeedLeaderElection is false, so that a standby can tell whether it reaches the API server.
func (*Cluster) NeedLeaderElection() bool { return false }

// Discovery asks the API server what it serves.
func (c *Cluster) Discovery() *discovery.DiscoveryClient { return c.kinds.discovery }

// Ready is a readiness check: it passes once the cluster's CRDs have been listed.
func (c *Cluster) Ready(*http.Request) error { return c.kinds.definitions.state() }

// FailingWatches says for each kind that has a cache whether that cannot be filled.
func (c *Cluster) FailingWatches() map[string]bool {
	var stores []*store
	c.mu.RLock()
	for _, kc := range c.caches {
		if kc.store != nil {
			stores = append(stores, kc.store)
		}
	}
	c.mu.RUnlock()

	failing := map[string]bool{}
	for _, s := range stores {
		err := s.state()
		failing[s.kind] = failing[s.kind] || err != nil && !errors.Is(err, kubeerr.ErrOutdated)
	}
	return failing
}

func (c *Cluster) spawn(work func()) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if c.lifetime.Err() == nil {
		c.running.Go(work)
	}
}
