package generator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phaseline/phaseline/internal/generator/scaffold"
	"github.com/phaseline/phaseline/internal/operator/module"
)

func newCommand(modules module.Set) *cobra.Command {
	return group("new", "Make a new kind, of plain manifests or in Go", newKindCommand(modules), newConfigCommand())
}

func newKindCommand(modules module.Set) *cobra.Command {
	w := newWriter(&cobra.Command{
		Use:   "kind --workload-config FILE | --go --domain DOMAIN --group GROUP --version VERSION --kind KIND",
		Short: "Add kinds to this project",
		Long: `Add the kinds of a workload config to this project, or bring them up to date. With --go, add a kind whose
types, code, sample and test are yours to edit.

Run it anywhere in the project, and then rebuild. All input is checked first: if any is invalid, each problem
is printed as path:line: message, nothing is written, and the exit status is 1.`,
		Example: `  phaseline new kind --workload-config db/workload.yaml
  phaseline new kind --go --group store --version v1 --kind Bucket --domain corp.example`,
		Args: cobra.NoArgs,
	}, modules)
	flags := w.Flags()
	flags.StringVar(&w.Config, "workload-config", "", "the config of a standalone workload or of a collection")
	flags.BoolVar(&w.Lenient, "lenient", false, "ignore a marker with an unknown name or argument, with a warning")
	flags.BoolVar(&w.Force, "force", false,
		"allow a change that breaks stored objects, and replace a kind of another config and edited files")
	w.addCheckFlag()

	var kind scaffold.GoKind
	isGo := flags.Bool("go", false, "write a kind in Go, which the next four flags name")
	flags.StringVar(&kind.Domain, "domain", "", "with --go: the end of the API group, such as corp.example")
	flags.StringVar(&kind.Group, "group", "", "with --go: the start of the API group, such as store")
	flags.StringVar(&kind.Version, "version", "", "with --go: the API version, such as v1")
	flags.StringVar(&kind.Kind, "kind", "", "with --go: the kind, such as Bucket")
	for _, flag := range []string{"workload-config", "lenient", "check"} {
		w.MarkFlagsMutuallyExclusive("go", flag)
	}

	return w.runs(func([]string) (err error) {
		switch {
		case *isGo && slices.Contains([]string{kind.Domain, kind.Group, kind.Version, kind.Kind}, ""):
			return errors.New("--go needs all of --domain, --group, --version and --kind")
		case *isGo:
			w.changes, err = scaffold.AddGoKind(w.Context(), w.Options, kind, &w.problems)
			return err
		case w.Config == "" || kind != scaffold.GoKind{}:
			return errors.New("pass either --workload-config, or --go with --domain, --group, --version and --kind")
		}
		return w.apply(scaffold.Diff(w.Options, &w.problems))
	})
}

func newConfigCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "config " + strings.Join(scaffold.Starters, "|"),
		Short:     "Print a workload config to begin with",
		Example:   "  phaseline new config standalone > workload.yaml",
		ValidArgs: scaffold.Starters,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one config: %s", strings.Join(scaffold.Starters, ", "))
			}
			starter, err := scaffold.Starter(args[0])
			if err == nil {
				_, err = cmd.OutOrStdout().Write(starter)
			}
			return err
		},
	}
}
