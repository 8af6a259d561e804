package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/go-logr/zapr"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/phaseline/phaseline/internal/cli/kubeconfig"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/operator"
	"github.com/phaseline/phaseline/internal/version"
	"github.com/phaseline/phaseline/internal/workload"
)

// olderSpellings are accepted, but not shown.
var olderSpellings = map[string]string{
	"metrics-addr": "metrics-bind-address", "enable-leader-election": "leader-elect",
	"leader-elect-resource-name": "leader-election-id", "leader-elect-resource-namespace": "leader-election-namespace",
}

func runCommand(p program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the operator",
		Long:  "Run the operator until it is interrupted. A module whose CRDs are missing waits for them.",
		Example: `  phaseline run
  phaseline run --modules MODULE --kubeconfig ./kubeconfig --zap-devel`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	options := operatorFlags(cmd.Flags(), p.name)
	leaseNamespace := cmd.Flags().String("leader-election-namespace", "",
		"namespace of the leases (default the pod's; outside a pod "+p.name.Namespace()+", or else the context's)")
	moduleFlags := pflag.NewFlagSet("modules", pflag.ContinueOnError)
	p.modules.AddFlags(moduleFlags)
	moduleFlags.VisitAll(cmd.Flags().AddFlag)
	logging := &zap.Options{}
	zapFlags := flag.NewFlagSet("zap", flag.ContinueOnError)
	logging.BindFlags(zapFlags)
	cmd.Flags().AddGoFlagSet(zapFlags)
	cluster := kubeconfig.AddFlags(cmd.Flags())

	runWithShard(cmd, p, options, func([]string) error {
		if options.Workers < 1 || options.PassTimeout <= 0 || options.Resync < 0 || options.SchemaAge <= 0 {
			return errors.New("--workers, --pass-timeout, --sync-period and --expire must be above zero")
		}
		if options.Rollout.Soak < 0 || options.Rollout.Deadline <= 0 {
			return errors.New("--rollout-soak cannot be negative, and --rollout-deadline must be above zero")
		}
		faults := validation.IsDNS1123Label(options.Namespace)
		if options.Namespace != "" && len(faults) > 0 {
			return fmt.Errorf("--namespace %q is not the name of one namespace: %s", options.Namespace, faults[0])
		}
		config, err := cluster.Config()
		if err != nil {
			return err
		}
		options.LeaseNamespaces, err = leaseNamespaces(*leaseNamespace, options, cluster)
		if err != nil {
			return err
		}
		if os.Getenv("KUBERNETES_SERVICE_HOST") != "" {
			options.PodNamespace = cmp.Or(os.Getenv("POD_NAMESPACE"), p.name.Namespace())
		}
		options.KnownModules = p.modules.Names()
		moduleFlags.VisitAll(func(f *pflag.Flag) { options.ModuleFlags += fmt.Sprintln(f.Name, f.Value) })

		options.Log = zapr.NewLogger(zap.NewRaw(zap.UseFlagOptions(logging), zap.WriteTo(cmd.ErrOrStderr())))
		ctrllog.SetLogger(options.Log)
		klog.SetLogger(options.Log)
		options.Log.Info("Starting "+p.name.String(), "version", version.Version,
			"modules", options.Modules.Names(), "server", config.Host)

		if os.Getenv("GOGC") == "" {
			tuneGC()
		}
		releaseProgramPages()
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return operator.Run(ctx, config, *options)
	})
	return cmd
}

// leaseNamespaces checks the flags of the leases, and returns where those may go, in order of preference.
func leaseNamespaces(namespace string, options *operator.Options, cluster *kubeconfig.Flags) ([]string, error) {
	name := options.LeaseName
	if faults := validation.IsDNS1123Subdomain(name); name != "" && len(faults) > 0 {
		return nil, fmt.Errorf("--leader-election-id %q is no lease's name: %s", name, faults[0])
	}
	if namespace != "" {
		if faults := validation.IsDNS1123Label(namespace); len(faults) > 0 {
			return nil, fmt.Errorf("--leader-election-namespace %q is no namespace's name: %s", namespace, faults[0])
		}
		return []string{namespace}, nil
	}
	own, err := cluster.Namespace()
	// A lease that is named by hand is usually shared with a process that looks for it in the same place.
	if name != "" || os.Getenv("KUBERNETES_SERVICE_HOST") != "" {
		return []string{own, options.Name.Namespace()}, err
	}
	return []string{options.Name.Namespace(), own}, err
}

func operatorFlags(flags *pflag.FlagSet, name child.Operator) *operator.Options {
	o := &operator.Options{Name: name, Limits: workload.DefaultLimits}
	flags.StringVar(&o.MetricsAddress, "metrics-bind-address", ":8080", "address of /metrics; 0 turns it off")
	flags.BoolVar(&o.MetricsSecure, "metrics-secure", false, "serve metrics over HTTPS")
	flags.BoolVar(&o.EnableHTTP2, "enable-http2", false, "offer HTTP/2 for metrics")
	flags.StringVar(&o.ProbeAddress, "health-probe-bind-address", ":8081",
		"address of /healthz and /readyz; 0 turns it off")
	flags.StringVar(&o.PprofAddress, "pprof-bind-address", operator.Off,
		"address of Go's profiles, at /debug/pprof/; 0 turns it off")
	flags.StringVar(&o.ConversionAddress, "conversion-bind-address", "",
		"address of the conversions between a kind's versions (default :9443 in a pod, and else a free port)")
	flags.BoolVar(&o.LeaderElect, "leader-elect", true, "work on a module only while holding its lease")
	flags.StringVar(&o.LeaseName, "leader-election-id", "", "name of a lease to hold beside those of the modules")
	flags.StringVar(&o.Namespace, "namespace", "",
		"the one namespace to work in, where a module allows it (default all)")
	valuesNamespaceFlag(flags, o, os.Getenv("POD_NAMESPACE"))
	flags.IntVar(&o.Workers, "workers", o.Workers, "workloads that each controller reconciles at once")
	flags.DurationVar(&o.PassTimeout, "pass-timeout", o.PassTimeout, "time limit of one pass over one workload")
	flags.DurationVar(&o.Resync, "sync-period", o.Resync,
		"time after which a workload is reconciled although nothing changed (default the kind's own, or 10h)")
	flags.DurationVar(&o.SchemaAge, "expire", o.SchemaAge, "time for which the schemas of built-in kinds are kept")
	flags.DurationVar(&o.Rollout.Soak, "rollout-soak", o.Rollout.Soak,
		"time for which the workloads of a rollout's stage have to stay ready before the next begins")
	flags.DurationVar(&o.Rollout.Deadline, "rollout-deadline", o.Rollout.Deadline,
		"time after which a workload that is not ready with a change halts its rollout")
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(cmp.Or(olderSpellings[name], name))
	})
	return o
}

// valuesNamespaceFlag does not default to the context's namespace: a change of context would lose the values.
func valuesNamespaceFlag(flags *pflag.FlagSet, options *operator.Options, podNamespace string) {
	flags.StringVar(&options.ValuesNamespace, "values-namespace", cmp.Or(podNamespace, options.Name.Namespace()),
		"namespace of the Secrets in which the operator stores generated values")
}
