// Package cli holds the commands of phaseline and platformctl.
package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/operator/module"
)

// comparesAnnotation marks a command that exits as diff does: 1 for ErrReported, and 2 for other errors.
// Its value, if any, names the flag without which the command does not.
const comparesAnnotation = "compares"

// Execute runs a command and returns the exit status.
func Execute(root *cobra.Command) int {
	root.SilenceUsage, root.SilenceErrors = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if errors.Is(err, ErrReported) {
		return 1
	}
	root.PrintErrln("error:", err)
	flag, compares := cmd.Annotations[comparesAnnotation]
	if compares && (flag == "" || cmd.Flag(flag).Value.String() == "true") {
		return 2
	}
	return 1
}

// ErrReported ends a command that has already said what is wrong.
var ErrReported = errors.New("reported")

// program is an operator with all its modules.
type program struct {
	name    child.Operator
	modules module.Set
}

// Root returns the command of the operator that has this name and these modules.
func Root(name child.Operator, modules module.Set) *cobra.Command {
	root := &cobra.Command{
		Use:   name.String(),
		Short: "A Kubernetes operator in which every kind runs through one pipeline of phases",
		Example: `  # Install the CRDs and run the operator against the current kubectl context
  phaseline crds --apply
  phaseline run

  # See what an object would create, with no cluster
  phaseline sample KIND | phaseline render -f -`,
	}
	p := program{name, modules}
	root.AddCommand(runCommand(p), crdsCommand(modules), sampleCommand(modules), renderCommand(p),
		planCommand(p), statusCommand(p), rolloutCommand(p), versionCommand())
	for _, m := range modules {
		if m.Command != nil {
			root.AddCommand(m.Command())
		}
	}
	NameExamples(root)
	return root
}

// NameExamples puts the program's own name into the examples of a command and of those beneath it.
func NameExamples(cmd *cobra.Command) {
	cmd.Example = strings.ReplaceAll(cmd.Example, "phaseline ", cmd.Root().Name()+" ")
	for _, sub := range cmd.Commands() {
		NameExamples(sub)
	}
}

// runWithModules adds --modules, and has the command call run with those that it names.
func runWithModules(cmd *cobra.Command, modules module.Set, run func(chosen module.Set, args []string) error) {
	names := cmd.Flags().StringSlice("modules", nil,
		"modules to use, separated by commas (default all: "+strings.Join(modules.Names(), ",")+")")
	completeFlag(cmd, "modules", modules.Names()...)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		chosen, err := modules.Select(*names)
		if err != nil {
			return err
		}
		return run(chosen, args)
	}
}

func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	complete := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, complete))
}

// outputFlag adds --output, whose default is the first format, and has the command refuse any other value.
func outputFlag(cmd *cobra.Command, formats ...string) *string {
	last := len(formats) - 1
	choices := strings.Join(formats[:last], ", ") + " or " + formats[last]
	format := cmd.Flags().StringP("output", "o", formats[0], choices)
	completeFlag(cmd, "output", formats...)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains(formats, *format) {
			return fmt.Errorf("unknown output format %q; use %s", *format, choices)
		}
		return nil
	}
	return format
}

func filenameFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArrayP("filename", "f", nil,
		"a YAML or JSON file, a directory of them, or - for standard input; may be repeated")
}
