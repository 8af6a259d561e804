package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/cli/kubeconfig"
	"github.com/phaseline/phaseline/internal/cli/overview"
	"github.com/phaseline/phaseline/internal/cli/terminal"
	"github.com/phaseline/phaseline/internal/operator/module"
)

type statusRun struct {
	*cobra.Command
	format           *string
	unfolded, checks bool
}

func statusCommand(p program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [KIND[/NAME]]",
		Short: "Show workloads with their phases and children, and why any is not ready",
		Example: `  phaseline status
  phaseline status KIND/NAME -n default --watch
  phaseline status --not-ready -l team=shop --exit-code
  phaseline status KIND -o mermaid`,
		Args: cobra.MaximumNArgs(2), ValidArgsFunction: cobra.NoFileCompletions,
		Annotations: map[string]string{comparesAnnotation: "exit-code"},
	}
	cluster := kubeconfig.AddFlags(cmd.Flags())
	status := &statusRun{Command: cmd, format: outputFlag(cmd, "tree", "json", "mermaid")}
	query := overview.Query{Operator: p.name}
	flags := cmd.Flags()
	flags.BoolVar(&status.unfolded, "all", false, "leave nothing out of a long tree")
	flags.BoolVar(&query.OnlyUnready, "not-ready", false, "only the workloads and children that are not ready")
	flags.StringVarP(&query.Selector, "selector", "l", "", "only the workloads that this label selector matches")
	flags.StringVarP(&query.Namespace, "namespace", "n", "",
		"only the workloads in this namespace, and those in none (default all)")
	flags.BoolVar(&status.checks, "exit-code", false,
		"exit with 0 if there are workloads and all are ready, with 1 if not, and with 2 for an error")
	watches := flags.BoolP("watch", "w", false,
		"show it again whenever it changes, until interrupted or, with --exit-code, until all are ready")

	runWithModules(cmd, p.modules, func(modules module.Set, args []string) error {
		query.Kind, query.Name, _ = strings.Cut(strings.Join(args, "/"), "/")
		reader, err := newClusterReader(cluster)
		if err != nil {
			return err
		}
		query.HomeNamespace, err = cluster.Namespace()
		if err != nil {
			return err
		}
		look := func(ctx context.Context) (view, error) {
			found, err := readFrom(reader, func(c client.Client) (*overview.Overview, error) {
				return overview.Read(ctx, c, modules, query)
			})
			if err != nil {
				return view{}, err
			}
			return status.view(found)
		}
		if *watches {
			return watch(cmd, look, watchOptions{redraws: *status.format == "tree", awaitsEnd: status.checks})
		}
		return showOnce(cmd, look)
	})
	return cmd
}

var errPartial = errors.New(
	"cannot tell whether all are ready; name a KIND, --modules or a --namespace that you may list")

func (s *statusRun) view(found *overview.Overview) (view, error) {
	text, err := s.text(found)
	v := view{text: text, warnings: found.Warnings}
	switch {
	case !s.checks:
	case found.Ready < found.Total || found.Total == 0 && !found.IsPartial:
		v.verdict = ErrReported
	case found.IsPartial:
		v.verdict, v.isFinal = errPartial, true
	default:
		v.isFinal = true
	}
	return v, err
}

func (s *statusRun) text(found *overview.Overview) (string, error) {
	switch *s.format {
	case "tree":
		return found.Tree(terminal.PainterFor(s.OutOrStdout()), s.unfolded), nil
	case "mermaid":
		return found.Mermaid(), nil
	}
	return terminal.JSON(found)
}
