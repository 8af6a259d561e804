// Command controlplane installs the programs that the tests and the demo need.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/phaseline/phaseline/internal/controlplane"
)

func main() {
	if _, err := controlplane.Programs(context.Background(), os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
