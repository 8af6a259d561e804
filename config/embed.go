// Package config builds the CRDs and the samples of this directory into the binaries.
package config

import (
	"embed"
	"io/fs"
)

//go:embed crd/bases/*.yaml samples/*.yaml
var files embed.FS

// Files returns the embedded files that match a pattern, in order of name. It panics if there are none.
func Files(pattern string) [][]byte {
	names, err := fs.Glob(files, pattern)
	if err != nil || len(names) == 0 {
		panic("config: no embedded file matches " + pattern)
	}
	contents := make([][]byte, len(names))
	for i, name := range names {
		contents[i], _ = files.ReadFile(name) // Glob has just found it.
	}
	return contents
}
