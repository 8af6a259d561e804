// Package operator runs modules against a cluster.
package operator

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/lease"
	"github.com/phaseline/phaseline/internal/operator/module"
	"github.com/phaseline/phaseline/internal/operator/versions"
	"github.com/phaseline/phaseline/internal/workload"
)

// Off is the address that turns a listener off.
const Off = "0"

// Options configure a run.
type Options struct {
	workload.Limits
	Name    child.Operator
	Modules module.Set
	// ModuleFlags has the values of the modules' flags. With others, the process counts as a new program.
	ModuleFlags string
	Log         logr.Logger
	// Namespace, if set, limits the controllers that are Confinable to the workloads in it.
	Namespace string
	Shard     *child.Shard
	// ValuesNamespace is where generated values are stored, unless that is the operator's own namespace.
	ValuesNamespace string

	// PodNamespace is set if the process runs in a pod.
	PodNamespace string

	ConversionAddress                          string
	MetricsAddress, ProbeAddress, PprofAddress string
	MetricsSecure, EnableHTTP2                 bool

	// LeaderElect has the process work on a module only while it holds that module's lease.
	LeaderElect bool
	// LeaseNamespaces are where the leases may go, in order of preference. An election needs at least one.
	LeaseNamespaces []string
	// LeaseName, if set, is a further lease that the process has to hold to work on any module.
	LeaseName string
	// KnownModules names all modules of the program. Earlier releases named their lease after them.
	KnownModules []string
}

// Run runs the operator until ctx ends.
func Run(ctx context.Context, restConfig *rest.Config, options Options) error {
	restConfig = tuned(restConfig)
	election, err := newElection(restConfig, options)
	if err != nil {
		return err
	}
	guarded := rest.CopyConfig(restConfig)
	guarded.Wrap(func(next http.RoundTripper) http.RoundTripper { return lease.GuardWrites(next, lease.TermOf) })
	mgr, err := newManager(guarded, options)
	if err != nil {
		return err
	}

	election.useCaches(mgr.Cluster)
	conversions, err := versions.NewServer(restConfig, mgr.Cluster, options.Modules, versions.Options{
		Name: options.Name, Log: options.Log.WithName("versions"), Address: options.ConversionAddress,
		Namespace: cmp.Or(options.ValuesNamespace, options.Name.Namespace()), PodNamespace: options.PodNamespace,
	})
	if err != nil {
		return err
	}

	// The leases are held until the controllers have stopped, which is after ctx has ended.
	var electing sync.WaitGroup
	defer electing.Wait()
	lifetime, resign := context.WithCancel(logr.NewContext(context.WithoutCancel(ctx), options.Log))
	defer resign()
	for _, m := range options.Modules {
		if err := setUpModule(lifetime, mgr, election, m, options, conversions.Duties(m.Name)); err != nil {
			return err
		}
	}
	err = errors.Join(mgr.Add(conversions),
		mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("cluster", mgr.Cluster.Ready))
	if err != nil {
		return err
	}
	electing.Go(func() { election.run(lifetime) })
	return mgr.Start(ctx)
}

func tuned(restConfig *rest.Config) *rest.Config {
	restConfig = rest.CopyConfig(restConfig)
	// The API server's priority and fairness does the throttling.
	restConfig.QPS = -1
	warnings := ctrllog.KubeAPIWarningLoggerOptions{Deduplicate: true}
	restConfig.WarningHandlerWithContext = ctrllog.NewKubeAPIWarningLogger(warnings)
	return restConfig
}

func newManager(restConfig *rest.Config, options Options) (*workload.Manager, error) {
	scheme, err := options.Modules.Scheme()
	if err != nil {
		return nil, err
	}
	metrics := metricsserver.Options{BindAddress: options.MetricsAddress, SecureServing: options.MetricsSecure}
	if !options.EnableHTTP2 {
		metrics.TLSOpts = append(metrics.TLSOpts, func(c *tls.Config) { c.NextProtos = []string{"http/1.1"} })
	}
	mgr, err := manager.New(restConfig, manager.Options{
		Scheme:                 scheme,
		Logger:                 options.Log,
		Metrics:                metrics,
		HealthProbeBindAddress: options.ProbeAddress,
		PprofBindAddress:       options.PprofAddress,
		// The check is for the life of the process, and would refuse a second Run.
		Controller: config.Controller{SkipNameValidation: new(true)},
	})
	if err != nil {
		return nil, fmt.Errorf("create the manager: %w", err)
	}
	engine, err := workload.NewManager(mgr, options.Name, options.Limits, options.Shard)
	if err == nil {
		engine.ValuesNamespace = options.ValuesNamespace
		engine.Namespace = options.Namespace
		engine.Flags = options.ModuleFlags
	}
	return engine, err
}
