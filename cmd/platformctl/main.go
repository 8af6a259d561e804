// Command platformctl writes and previews the platform module's objects.
package main

import (
	"os"

	"github.com/phaseline/phaseline/controllers/platform"
	"github.com/phaseline/phaseline/internal/cli"
)

func main() {
	os.Exit(cli.Execute(cli.Platformctl(platform.Module)))
}
