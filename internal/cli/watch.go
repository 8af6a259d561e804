package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/phaseline/phaseline/internal/cli/overview"
	"github.com/phaseline/phaseline/internal/cli/terminal"
)

const watchInterval = 2 * time.Second

// view is what one look at the cluster has found.
type view struct {
	text     string
	warnings []string
	// verdict is what the command ends with, if this is its last look. isFinal ends a watch.
	verdict error
	isFinal bool
}

type lookFunc func(context.Context) (view, error)

func (v view) show(cmd *cobra.Command) error {
	for _, warning := range v.warnings {
		cmd.PrintErrln("warning:", warning)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), v.text)
	return err
}

func showOnce(cmd *cobra.Command, look lookFunc) error {
	v, err := look(cmd.Context())
	if err != nil {
		return err
	}
	return cmp.Or(v.show(cmd), v.verdict)
}

type watchOptions struct {
	// redraws clears a terminal before each view.
	redraws bool
	// awaitsEnd is for a watch that is meant to end by itself, so that an interrupt is no success.
	awaitsEnd bool
}

// watch shows each new view. It outlasts an outage, and waits for a workload that does not exist.
func watch(cmd *cobra.Command, look lookFunc, options watchOptions) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	shown := ""
	err := wait.PollUntilContextCancel(ctx, watchInterval, true, func(ctx context.Context) (bool, error) {
		v, err := look(ctx)
		if err != nil {
			if _, absent := errors.AsType[overview.NotFoundError](err); shown == "" && !absent || ctx.Err() != nil {
				return false, err
			}
			if err.Error() != shown {
				cmd.PrintErrln("warning:", err)
			}
			shown = err.Error()
			return false, nil
		}
		if v.text != shown {
			shown = v.text
			if options.redraws && terminal.Is(cmd.OutOrStdout()) {
				fmt.Fprint(cmd.OutOrStdout(), terminal.Clear)
			}
			err = v.show(cmd)
		}
		if v.isFinal {
			return true, cmp.Or(err, v.verdict)
		}
		return false, err
	})
	switch {
	case ctx.Err() == nil || err == nil:
		return err
	case options.awaitsEnd:
		return ErrReported
	}
	return nil
}
