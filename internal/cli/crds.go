package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/phaseline/phaseline/internal/module"
)

func crdsCommand(modules module.Set) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "crds",
		Short:             "Print the CustomResourceDefinitions",
		Example:           "  phaseline crds | kubectl apply --server-side -f -",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	chosen := modulesFlag(cmd, modules)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		modules, err := chosen()
		if err != nil {
			return err
		}
		for _, m := range modules {
			// controller-gen starts each file with "---".
			if _, err := cmd.OutOrStdout().Write(slices.Concat(m.CRDs...)); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}
