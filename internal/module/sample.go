package module

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// Sample is a working example of a kind.
type Sample struct {
	metav1.PartialObjectMetadata
	YAML []byte
}

// Samples returns the samples of all modules.
func (s Set) Samples() ([]Sample, error) {
	var samples []Sample
	for _, m := range s {
		for _, file := range m.Samples {
			sample := Sample{YAML: file}
			if err := yaml.Unmarshal(file, &sample.PartialObjectMetadata); err != nil {
				return nil, fmt.Errorf("read a sample of module %s: %w", m.Name, err)
			}
			samples = append(samples, sample)
		}
	}
	return samples, nil
}

// Sample returns the sample of a kind, which may be named in any of the ways that kubectl accepts.
func (s Set) Sample(name string) (Sample, error) {
	crds, err := s.CRDs()
	if err != nil {
		return Sample{}, err
	}
	kind := name
	for _, crd := range crds {
		names := crd.Spec.Names
		if slices.Contains(append([]string{crd.Name, names.Plural, names.Singular}, names.ShortNames...), strings.ToLower(name)) {
			kind = names.Kind
		}
	}

	samples, err := s.Samples()
	if err != nil {
		return Sample{}, err
	}
	var kinds []string
	for _, sample := range samples {
		if strings.EqualFold(sample.Kind, kind) {
			return sample, nil
		}
		kinds = append(kinds, sample.Kind)
	}
	return Sample{}, fmt.Errorf("unknown kind %q; there are: %s", name, strings.Join(kinds, ", "))
}
