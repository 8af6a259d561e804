// Command phaseline is the operator and its command-line tools.
package main

import (
	"os"

	"github.com/phaseline/phaseline/controllers"
	"github.com/phaseline/phaseline/internal/cli"
)

func main() {
	os.Exit(cli.Execute(cli.Phaseline(controllers.Modules)))
}
