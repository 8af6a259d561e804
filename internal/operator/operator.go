// Package operator runs modules against a cluster.
package operator

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/module"
	"github.com/phaseline/phaseline/internal/workload"
)

// Off is the address that turns a listener off.
const Off = "0"

// Options configure a run.
type Options struct {
	workload.Limits
	Modules module.Set
	Log     logr.Logger
	// Namespace, if set, limits the controllers that are Confinable to the workloads in it.
	Namespace string
	// Shard, if set, limits all controllers to its workloads.
	Shard *child.Shard

	MetricsAddress string
	MetricsSecure  bool
	EnableHTTP2    bool
	ProbeAddress   string
	PprofAddress   string

	LeaderElect bool
	// LeaseName defaults to one that is made of the modules' names.
	LeaseName, LeaseNamespace string
}

// Confinable is a controller that Options.Namespace applies to.
type Confinable interface {
	Confine(namespace string)
}

// Run runs the operator until ctx ends.
func Run(ctx context.Context, restConfig *rest.Config, options Options) error {
	mgr, err := newManager(restConfig, options)
	if err != nil {
		return err
	}
	for _, m := range options.Modules {
		if err := setUpModule(*mgr, m, options); err != nil {
			return err
		}
	}
	if err := mgr.AddHealthzCheck("ping", healthz.Ping); err != nil {
		return err
	}
	if err := mgr.AddReadyzCheck("cluster", mgr.Cluster.Ready); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

// setUpModule gives each module a manager of its own, which may hold it back.
func setUpModule(mgr workload.Manager, m module.Module, options Options) (err error) {
	controllers, lease := m.Controllers(), ""
	for _, controller := range controllers {
		lease = cmp.Or(lease, controller.Describe().FormerLease)
	}
	if lease != "" {
		if mgr.Manager, err = newSuccessor(mgr.Manager, m.Name, lease, options); err != nil {
			return err
		}
	}
	return setUp(&mgr, controllers, options)
}

func setUp(mgr *workload.Manager, controllers []workload.Controller, options Options) error {
	for _, controller := range controllers {
		if confinable, ok := controller.(Confinable); ok && options.Namespace != "" {
			confinable.Confine(options.Namespace)
		}
		if err := controller.SetupWithManager(mgr); err != nil {
			return err
		}
	}
	return nil
}

func newManager(restConfig *rest.Config, options Options) (*workload.Manager, error) {
	scheme, err := options.Modules.Scheme()
	if err != nil {
		return nil, err
	}
	restConfig = rest.CopyConfig(restConfig)
	// The API server's priority and fairness does the throttling.
	restConfig.QPS = -1
	restConfig.WarningHandlerWithContext = ctrllog.NewKubeAPIWarningLogger(ctrllog.KubeAPIWarningLoggerOptions{Deduplicate: true})

	metrics := metricsserver.Options{BindAddress: options.MetricsAddress, SecureServing: options.MetricsSecure}
	if !options.EnableHTTP2 {
		metrics.TLSOpts = append(metrics.TLSOpts, func(c *tls.Config) { c.NextProtos = []string{"http/1.1"} })
	}
	mgr, err := manager.New(restConfig, manager.Options{
		Scheme:                        scheme,
		Logger:                        options.Log,
		Metrics:                       metrics,
		HealthProbeBindAddress:        options.ProbeAddress,
		PprofBindAddress:              options.PprofAddress,
		LeaderElection:                options.LeaderElect,
		LeaderElectionID:              cmp.Or(options.LeaseName, options.leaseName()),
		LeaderElectionNamespace:       options.LeaseNamespace,
		LeaderElectionReleaseOnCancel: true,
		// The check is for the life of the process, and would refuse a second Run.
		Controller: config.Controller{SkipNameValidation: new(true)},
	})
	if err != nil {
		return nil, fmt.Errorf("create the manager: %w", err)
	}
	engine, err := workload.NewManager(mgr, options.Limits)
	if err == nil {
		engine.Cluster.Shard = options.Shard
	}
	return engine, err
}
