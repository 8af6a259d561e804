package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// requireToolsVariable makes a missing tool fail its tests.
const requireToolsVariable = "PHASELINE_REQUIRE_TOOLS"

// Tool returns the path of a program that make installs in a checkout, or that is on the PATH. It skips the test
// where there is none.
func Tool(tb testing.TB, checkout, name string) string {
	tb.Helper()
	path, err := exec.LookPath(filepath.Join(checkout, ".cache", "tools", "bin", name))
	if err != nil {
		path, err = exec.LookPath(name)
	}
	if err != nil && os.Getenv(requireToolsVariable) == "" {
		tb.Skipf("%v; get it with: make %s", err, name)
	}
	Must(tb, err)
	return path
}
