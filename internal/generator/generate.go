package generator

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/phaseline/phaseline/internal/generator/scaffold"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
	"github.com/phaseline/phaseline/internal/operator/module"
)

func generateCommand(modules module.Set) *cobra.Command {
	w := newWriter(&cobra.Command{
		Use:   "generate",
		Short: "Bring every kind of this project up to date, as make generate does",
		Long: `Bring the generated files up to date: those of each workload config, the CRDs, deep copies and roles
of the kinds in Go, and the operator's own manifests. A config with an error is left as it was, and holds up no other.`,
		Example: `  phaseline generate
  phaseline generate --check`,
		Args: cobra.NoArgs,
	}, modules)
	w.Flags().BoolVar(&w.Force, "force", false,
		"allow a change that breaks stored objects, and replace generated files that were edited")
	w.addCheckFlag()

	return w.runs(func([]string) error {
		configs, err := scaffold.Configs(w.Options, &w.problems)
		if err != nil {
			return err
		}
		var errs []error
		apart := func(diff func(scaffold.Options, *diagnostic.List) (scaffold.Changes, error), o scaffold.Options) {
			var problems diagnostic.List
			errs = append(errs, w.apply(diff(o, &problems)))
			w.problems.Add(problems)
		}
		for _, options := range configs {
			apart(scaffold.Diff, options)
		}
		apart(scaffold.Refresh, w.Options)
		return errors.Join(errs...)
	})
}
