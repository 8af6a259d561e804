package children

import (
	"slices"

	"github.com/phaseline/phaseline/internal/generator/expression"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Secret values are followed through the manifests before anything runs. Looking for them in a result would miss one
// that is encoded, and would take a host name for secret because a Secret has it too.

// secretPlaces has, for each id, the paths in its child that hold a secret value.
type secretPlaces map[string][][]string

// placesInChart are those where any child of a chart may hold one, its images aside.
var placesInChart = [][]string{
	{"data"},
	{"stringData"},
	{"metadata", "annotations"},
	{"spec", "template"},
	{"spec", "jobTemplate"},
	{"spec", "containers"},
	{"spec", "initContainers"},
}

func (m *Manifests) findSecrets() {
	m.secrets = secretPlaces{}
	type place struct {
		id  string
		use marker.Use
	}
	var open []place
	for id, documents := range m.ByID {
		for _, document := range documents {
			if document.Kind.GroupKind() == object.Secret {
				// kubectl and others keep a copy of the data in an annotation.
				m.secrets[id] = append(m.secrets[id],
					[]string{"data"}, []string{"stringData"}, []string{"metadata", "annotations"})
			}
			for _, use := range document.Uses() {
				if use.Formula != nil {
					open = append(open, place{id, use})
				}
			}
		}
	}
	// Each round may find the places that a value is passed on to.
	for count := -1; count != len(open); {
		count = len(open)
		open = slices.DeleteFunc(open, func(p place) bool {
			isSecret := m.IsSecret(p.use.Formula.Expression)
			if isSecret {
				m.secrets[p.id] = append(m.secrets[p.id],
					slices.DeleteFunc(slices.Clone(p.use.Path), expression.IsIndex))
			}
			return isSecret
		})
	}
}

// IsSecret reports whether the result of an expression may hold a generated value, or one of a Secret.
func (m *Manifests) IsSecret(e *expression.Expression) bool {
	return len(e.Generates) > 0 || slices.ContainsFunc(e.Reads, func(read expression.Path) bool {
		if read[0] != expression.Children {
			return false
		}
		// Without the indexes, this holds for every item of a list, and for every child of a forEach.
		fields := slices.DeleteFunc(slices.Clone(read[2:]), expression.IsIndex)
		places := m.secrets[read[1]]
		isImage := len(fields) > 2 && fields[0] == "spec" && fields[len(fields)-1] == "image"
		if m.ByID[read[1]] == nil && !isImage {
			places = placesInChart
		}
		return slices.ContainsFunc(places, func(place []string) bool {
			shared := min(len(place), len(fields))
			return slices.Equal(place[:shared], fields[:shared])
		})
	})
}
