package engine

import (
	"fmt"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
	"github.com/phaseline/phaseline/test/widget"
)

func TestARefusedOwnerOfASharedChildHoldsUpNoOther(t *testing.T) {
	f := prepare(t)
	// That is enough for their marks to be written in batches.
	const count = 60
	common := f.configMap("common", "")
	owners := make([]*widget.Widget, count)
	for i := range owners {
		owners[i] = f.newWidget(fmt.Sprint("owner-", i))
		f.Create(owners[i])
	}
	refused := f.newWidget("refused")
	f.Create(refused)
	f.refuseLabel(child.NewOwner(child.Phaseline, f.kind.Name, refused).Label)
	f.startOperator(revisions(as(phaseline.Child{Shared: true}, common)))

	for _, owner := range owners {
		f.awaitOf(owner, outcome.ReasonSucceeded)
	}
	f.awaitOf(refused, outcome.ReasonFailed, "denied request")
	f.Get(common)
	Must(t, Same(count, len(child.OwnerLabels(common))))
}

// refuseLabel keeps the test's ConfigMaps from having a label.
func (f *fixture) refuseLabel(key string) {
	f.T.Helper()
	f.enforce("*", fmt.Sprintf(`expression: "!('%s' in object.metadata.?labels.orValue({}))"`, key))
	Eventually(f.T, func() error {
		trial := f.configMap("trial", "")
		trial.SetLabels(map[string]string{key: ""})
		return Mentions(fmt.Sprint(f.Client.Create(f.T.Context(), trial, client.DryRunAll)), "denied request")
	})
}
