package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/cli/kubeconfig"
	"github.com/phaseline/phaseline/internal/cli/overview"
	"github.com/phaseline/phaseline/internal/cli/terminal"
	"github.com/phaseline/phaseline/internal/operator/module"
)

func rolloutCommand(p program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rollout",
		Short: "Follow and steer changes that reach many workloads in stages",
		Long: `A change that would restart the pods of many workloads goes to them in stages, and halts when one fails.

Its INPUT is where it comes from: KIND/NAME of the object that was edited, or "program" for a new release.`,
		Example: `  phaseline rollout status --watch
  phaseline rollout pause KIND/NAME -n default
  phaseline rollout promote program`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(rolloutStatusCommand(p),
		p.rolloutVerb("pause", "Let no further workload have its turn, now and in later rollouts of the input",
			(*rolloutRun).pause),
		p.rolloutVerb("resume", "End a pause", (*rolloutRun).resume),
		p.rolloutVerb("promote", "Give the change to all workloads at once, even if it has halted",
			(*rolloutRun).promote))
	return cmd
}

// rolloutRun is one run of a command beneath rollout.
type rolloutRun struct {
	*cobra.Command
	program
	reader *clusterReader
	// namespace is that of the input. valuesNamespace stands for a new program.
	namespace, valuesNamespace string
	// input is nil if none was named.
	input *status.RolloutInput
}

func (p program) rolloutVerb(verb, short string, run func(*rolloutRun) error) *cobra.Command {
	cmd := &cobra.Command{
		Use: verb + " [INPUT]", Short: short,
		Example: "  phaseline rollout " + verb + "\n  phaseline rollout " + verb + " KIND/NAME -n default",
		Args:    cobra.MaximumNArgs(2), ValidArgsFunction: cobra.NoFileCompletions,
	}
	r := &rolloutRun{Command: cmd, program: p}
	cluster := kubeconfig.AddFlags(cmd.Flags())
	cmd.Flags().StringVarP(&r.namespace, "namespace", "n", "", "namespace of the input (default the context's)")
	cmd.Flags().StringVar(&r.valuesNamespace, "values-namespace", p.name.Namespace(),
		`the operator's own namespace, whose annotations steer the input "program"`)

	runWithModules(cmd, p.modules, func(modules module.Set, args []string) (err error) {
		r.modules = modules
		if r.reader, err = newClusterReader(cluster); err != nil {
			return err
		}
		ofContext, err := cluster.Namespace()
		if err != nil {
			return err
		}
		r.namespace = cmp.Or(r.namespace, ofContext)
		if len(args) > 0 {
			if r.input, err = r.findInput(cmd.Context(), strings.Join(args, "/")); err != nil {
				return err
			}
		}
		return run(r)
	})
	return cmd
}

// read returns the rollouts of the input, or all if none was named.
func (r *rolloutRun) read(ctx context.Context) (*overview.Rollouts, error) {
	found, err := readFrom(r.reader, func(c client.Client) (*overview.Rollouts, error) {
		return overview.ReadRollouts(ctx, c, r.modules, overview.Query{Operator: r.name, HomeNamespace: r.namespace})
	})
	switch {
	case err != nil:
		return nil, err
	case r.input != nil:
		return found.Of(*r.input), nil
	case r.Flags().Changed("namespace"):
		return found.In(r.namespace), nil
	}
	return found, nil
}

var errUnknownRollouts = errors.New(
	"cannot tell whether a rollout is under way; name --modules whose workloads you may list")

func rolloutStatusCommand(p program) *cobra.Command {
	var format *string
	var watches *bool
	const short = "Show how far rollouts have come, and what has halted any"
	cmd := p.rolloutVerb("status", short, func(r *rolloutRun) error {
		if *watches {
			return watch(r.Command, r.untilTheEnd(*format), watchOptions{redraws: *format == "text", awaitsEnd: true})
		}
		return showOnce(r.Command, func(ctx context.Context) (view, error) {
			_, v, err := r.look(ctx, *format)
			return v, err
		})
	})
	cmd.Annotations = map[string]string{comparesAnnotation: "watch"}
	format = outputFlag(cmd, "text", "json")
	watches = cmd.Flags().BoolP("watch", "w", false,
		"follow them, and exit with 0 when all are complete, with 1 when one halts, and with 2 for an error")
	return cmd
}

func (r *rolloutRun) look(ctx context.Context, format string) (*overview.Rollouts, view, error) {
	found, err := r.read(ctx)
	if err != nil {
		return nil, view{}, err
	}
	v := view{warnings: found.Warnings}
	if format == "json" {
		v.text, err = terminal.JSON(found)
		return found, v, err
	}
	v.text = found.Text(terminal.PainterFor(r.OutOrStdout()), terminal.Is(r.OutOrStdout()))
	if r.isUnseen(found) {
		v.text += "The operator has yet to report on the last edit of " + r.input.String() + ".\n"
	}
	return found, v, nil
}

func (r *rolloutRun) isUnseen(found *overview.Rollouts) bool {
	return r.input != nil && found.IsUnseen(*r.input)
}

// untilTheEnd believes an end only when the next look shows it too. Right after an edit of the input, the statuses are
// still those of the rollout before.
func (r *rolloutRun) untilTheEnd(format string) lookFunc {
	var last view
	return func(ctx context.Context) (view, error) {
		found, v, err := r.look(ctx, format)
		if err != nil {
			return v, err
		}
		if found.HasHalted() {
			v.verdict = ErrReported
		}
		if found.IsUnknown() {
			v.verdict = errUnknownRollouts
		}
		v.isFinal = (found.HasHalted() || len(found.Unfinished()) == 0) && !r.isUnseen(found)
		isConfirmed := last.isFinal && last.text == v.text
		last = v
		v.isFinal = v.isFinal && isConfirmed
		return v, nil
	}
}
