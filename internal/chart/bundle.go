package chart

import (
	"cmp"
	"fmt"
	"slices"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// Bundle is all that a program embeds of a chart. new kind writes it.
type Bundle struct {
	// Values are the platform team's own. They go over the chart's, and under the spec.
	Values map[string]any `json:"values,omitempty"`
	// Expose has the path of each value that a spec can set. Without any, it can set all.
	Expose [][]string `json:"expose,omitempty"`
	// Fields has the paths in a spec that are for the kind's other manifests, and no values of the chart.
	Fields [][]string `json:"fields,omitempty"`
	// Namespace is that of the releases of a cluster-scoped kind.
	Namespace string `json:"namespace,omitempty"`

	// Watched are the kinds that the default values give. Kinds are all that the role allows as children, and Reads
	// those that it allows to lookup only.
	Watched []metav1.GroupVersionKind `json:"watched,omitempty"`
	Kinds   []metav1.GroupKind        `json:"kinds,omitempty"`
	Reads   []metav1.GroupKind        `json:"reads,omitempty"`

	Files []File `json:"files"`
}

// File is one of a chart's, as Helm's loader names it. Its data is base64 in a bundle, so that no byte can change.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// ReadFiles returns those of a chart's folder or archive, without the ones that its .helmignore names.
func ReadFiles(path string) (files []File, _ error) {
	loaded, err := loader.Load(path)
	if err != nil {
		return nil, err
	}
	for _, file := range loaded.Raw {
		files = append(files, File{file.Name, file.Data})
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	return files, nil
}

// ParseBundle reverses yaml.Marshal. Numbers become float64, as those of Helm's own files of values do.
func ParseBundle(content []byte) (*Bundle, error) {
	bundle := &Bundle{}
	if err := yaml.Unmarshal(content, bundle); err != nil {
		return nil, fmt.Errorf("the chart in this build is invalid; run make generate: %w", err)
	}
	return bundle, nil
}

func buffered(files []File) (buffers []*archive.BufferedFile) {
	for _, file := range files {
		buffers = append(buffers, &archive.BufferedFile{Name: file.Name, Data: file.Data})
	}
	return buffers
}
