package chart

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	helm "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Input is all that a render depends on.
type Input struct {
	Release client.ObjectKey
	// Revision is taken for 1 if it is 0.
	Revision  int
	IsUpgrade bool
	// Values go over the chart's own. Their numbers are float64, as those of a file of values.
	Values       map[string]any
	Capabilities *common.Capabilities `json:"-"`

	// Lookup returns an empty map for what does not exist. Without it, nothing does.
	Lookup func(Lookup) (map[string]any, error) `json:"-"`
	// Draw supplies random values and the time. Without it, they are new.
	Draw func(Draw) (string, error) `json:"-"`

	// ProtectsValues keeps the text of a tpl from changing what other templates see.
	ProtectsValues bool
	// IsTrial has the render go on although the chart or its schema refuses the values.
	IsTrial bool
	// Only, unless it is nil, has the files whose output is wanted.
	Only map[string]bool
}

// Lookup is a template's request for an object, or without a name for a list.
type Lookup struct {
	Kind schema.GroupVersionKind
	Key  client.ObjectKey
	// IsFromTpl is set if the text of a tpl has led to it, which may be a user's.
	IsFromTpl bool
}

// Output is the result of a render.
type Output struct {
	// Manifests are in order of file.
	Manifests []Manifest
	// CRDFiles names those in the folders crds of the chart and of its enabled subcharts. See Chart.CRDs.
	CRDFiles []string
	// Garbled names the files that a trial has left out, since they gave no objects of Kubernetes.
	Garbled []string
}

// Render executes the templates.
func (c *Chart) Render(ctx context.Context, in Input) (out Output, _ error) {
	root, values, err := c.Resolve(in.Values)
	if err == nil && !in.IsTrial {
		err = errors.Join(checkKubeVersion(root, in.Capabilities), c.validate(root, values, "spec"))
	}
	if err != nil {
		return out, err
	}
	c.instrument(root)

	r := newRun(ctx, in)
	texts, err := engine.Engine{CustomTemplateFuncs: r.functions()}.RenderWithContext(ctx, root, common.Values{
		"Values": common.Values(values), "Capabilities": in.Capabilities,
		"Release": map[string]any{
			"Name": in.Release.Name, "Namespace": in.Release.Namespace, "Service": "Helm",
			"Revision": max(in.Revision, 1), "IsInstall": !in.IsUpgrade, "IsUpgrade": in.IsUpgrade,
		},
	})
	switch {
	case r.failure != nil:
		return out, r.failure
	case err != nil:
		return out, errors.New(r.asWritten(err.Error()))
	}
	for _, file := range root.CRDObjects() {
		out.CRDFiles = append(out.CRDFiles, file.Filename)
	}
	err = out.parse(texts, in)
	return out, err
}

func checkKubeVersion(root *helm.Chart, capabilities *common.Capabilities) error {
	wanted, found := root.Metadata.KubeVersion, capabilities.KubeVersion.String()
	if wanted != "" && !chartutil.IsCompatibleRange(wanted, found) {
		return fmt.Errorf("the chart needs Kubernetes %s, and the cluster has %s", wanted, found)
	}
	return nil
}

// instrument replaces the templates of a resolved chart.
func (c *Chart) instrument(root *helm.Chart) {
	for part := range Parts(root) {
		part.Templates = slices.Clone(part.Templates)
		for i, file := range part.Templates {
			name := strconv.Quote(path.Join(part.ChartFullPath(), file.Name))
			text := bytes.ReplaceAll(c.instrumented[file], []byte(ownName), []byte(name))
			part.Templates[i] = &common.File{Name: file.Name, Data: text}
		}
	}
}

func (out *Output) parse(texts map[string]string, in Input) error {
	size := 0
	for text := range maps.Values(texts) {
		if size += len(text); size > maxOutput {
			return errTooMuchOutput
		}
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(name string) bool {
		return strings.HasSuffix(name, "NOTES.txt") || in.Only != nil && !in.Only[name]
	})
	for _, name := range names {
		switch manifests, err := ParseManifests(name, texts[name]); {
		case err == nil:
			out.Manifests = append(out.Manifests, manifests...)
		case in.IsTrial:
			out.Garbled = append(out.Garbled, name)
		default:
			return err
		}
	}
	return nil
}

func (r *run) lookup(apiVersion, kind, namespace, name string) (map[string]any, error) {
	if r.Lookup == nil {
		return map[string]any{}, nil
	}
	found, err := r.Lookup(Lookup{
		Kind: schema.FromAPIVersionAndKind(apiVersion, kind), Key: client.ObjectKey{Namespace: namespace, Name: name},
		IsFromTpl: slices.ContainsFunc(r.frames, func(f *frame) bool { return f.isFromTpl }),
	})
	if err != nil {
		return nil, r.fail(err)
	}
	return found, r.measure(found)
}
