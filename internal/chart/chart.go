// Package chart renders a Helm chart with Helm's own loader and engine. Its invariants:
//
//   - A render is a function of its Input. Objects and random values come through that, and nothing else comes in.
//   - A render ends within its limits, whatever text a user passes through tpl. Helm's engine cannot be interrupted, so
//     every template is rewritten to report its loops, calls and output (see instrument.go).
package chart

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	helm "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
)

// Chart is a loaded chart with its subcharts. It is read-only.
type Chart struct {
	// Root is as Helm has loaded it.
	Root *helm.Chart
	// Digest stands for all of its files.
	Digest     string
	Vocabulary Vocabulary
	// Defaults are its values, with those of all subcharts.
	Defaults map[string]any
	// CRDs has the objects of each file in a folder crds.
	CRDs map[string][]Manifest

	// instrumented has the text that is executed in the place of each template.
	instrumented map[*common.File][]byte
	// schemas has each values.schema.json, by its text.
	schemas map[string]*jsonschema.Schema
}

// Load checks what Helm would check before an install, and prepares the templates.
func Load(files []File) (*Chart, error) {
	root, err := loader.LoadFiles(buffered(files))
	if err != nil {
		return nil, err
	}
	if root.Metadata.Type == "library" {
		return nil, errors.New("it is a library chart, which renders nothing")
	}
	hash := sha256.New()
	for _, file := range files {
		_, _ = fmt.Fprintf(hash, "%q %x\n", file.Name, sha256.Sum256(file.Data)) // A hash takes any write.
	}
	c := &Chart{
		Root: root, Digest: fmt.Sprintf("%.16x", hash.Sum(nil)), Vocabulary: newVocabulary(),
		instrumented: map[*common.File][]byte{}, schemas: map[string]*jsonschema.Schema{},
	}
	if err := cmp.Or(checkDependencies(root), c.prepare(root)); err != nil {
		return nil, err
	}
	if root, c.Defaults, err = c.Whole(nil); err != nil {
		return nil, err
	}
	return c, c.readCRDs(root)
}

func (c *Chart) readCRDs(root *helm.Chart) (err error) {
	c.CRDs = map[string][]Manifest{}
	for _, crd := range root.CRDObjects() {
		c.CRDs[crd.Filename], err = ParseManifests(crd.Filename, string(crd.File.Data))
		if err != nil {
			return err
		}
	}
	return nil
}

func checkDependencies(root *helm.Chart) error {
	for _, wanted := range root.Metadata.Dependencies {
		if !slices.ContainsFunc(root.Dependencies(), func(sub *helm.Chart) bool { return sub.Name() == wanted.Name }) {
			return fmt.Errorf("its dependency %s is not in its folder charts; run helm dependency build", wanted.Name)
		}
	}
	return nil
}

func (c *Chart) prepare(part *helm.Chart) (err error) {
	for _, file := range part.Templates {
		name := path.Join(part.ChartFullPath(), file.Name)
		c.instrumented[file], err = instrumentFile(name, string(file.Data), c.Vocabulary)
		if err != nil {
			return err
		}
	}
	if len(part.Schema) > 0 {
		c.schemas[string(part.Schema)], err = compileSchema(part.Schema)
		if err != nil {
			return fmt.Errorf("%s/values.schema.json: %w", part.ChartFullPath(), err)
		}
	}
	// Helm's loader leaves them in the order of a map.
	slices.SortFunc(part.Dependencies(), func(a, b *helm.Chart) int { return cmp.Compare(a.Name(), b.Name()) })
	for _, sub := range part.Dependencies() {
		if err := c.prepare(sub); err != nil {
			return err
		}
	}
	return nil
}

// Resolve returns the chart with the subcharts that the values enable, under their aliases, and the values with all
// defaults. Both are the caller's to change.
func (c *Chart) Resolve(values map[string]any) (*helm.Chart, map[string]any, error) {
	return resolve(clone(c.Root), values)
}

// Whole is Resolve with every subchart enabled.
func (c *Chart) Whole(values map[string]any) (*helm.Chart, map[string]any, error) {
	root := clone(c.Root)
	for part := range Parts(root) {
		for _, dependency := range part.Metadata.Dependencies {
			dependency.Condition, dependency.Tags = "", nil
		}
	}
	return resolve(root, values)
}

func resolve(root *helm.Chart, values map[string]any) (*helm.Chart, map[string]any, error) {
	if err := chartutil.ProcessDependencies(root, values); err != nil {
		return nil, nil, err
	}
	merged, err := util.CoalesceValues(root, values)
	return root, merged, err
}

// clone copies what Helm changes while it resolves dependencies.
func clone(part *helm.Chart) *helm.Chart {
	copied := *part
	copied.Metadata = new(*part.Metadata)
	copied.Metadata.Dependencies = slices.Clone(part.Metadata.Dependencies)
	for i, dependency := range part.Metadata.Dependencies {
		copied.Metadata.Dependencies[i] = new(*dependency)
	}
	copied.SetDependencies()
	for _, sub := range part.Dependencies() {
		copied.AddDependency(clone(sub))
	}
	return &copied
}

// Parts yields a chart and then its subcharts, at any depth.
func Parts(root *helm.Chart) iter.Seq[*helm.Chart] {
	return func(yield func(*helm.Chart) bool) {
		for queue := []*helm.Chart{root}; len(queue) > 0 && yield(queue[0]); {
			queue = append(queue[1:], queue[0].Dependencies()...)
		}
	}
}

// Overlay returns values laid over others, as a second file of values would be. It shares parts with both.
func Overlay(under, over map[string]any) map[string]any { return loader.MergeMaps(under, over) }
