package chart

import (
	"cmp"
	"os"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/pkg/phaselinetest"
)

func TestConformance(t *testing.T) {
	t.Setenv("PHASELINE_SAMPLE", cmp.Or(os.Getenv("PHASELINE_SAMPLE"), "1"))
	const values = "hooks: {enabled: true}, tls: {enabled: true}, rbac: {create: true}"
	operator := phaselinetest.For(kind)
	operator.Conformance(t, phaselinetest.Scenario{
		Name:   "upgrade",
		Create: []client.Object{shopIn(t, "default", "{"+values+"}")},
		Update: []client.Object{shopIn(t, "default", "{"+values+`, image: {tag: "3"}, sessions: {enabled: false}}`)},
	})
}
