package phases_test

import (
	"fmt"
	"testing"

	"github.com/phaseline/phaseline/internal/phases"
	. "github.com/phaseline/phaseline/test/harness"
	"github.com/phaseline/phaseline/test/widget"
)

func TestStepsCanBeInsertedDroppedAndReordered(t *testing.T) {
	r := phases.Default[*widget.Widget]()
	Must(t, Same([]string{"dependency", "create-resources", "check-ready", "mutate"}, r.Names(phases.Create)))

	r.InsertBefore(phases.CreateResources, r.Remove(phases.Mutate))
	r.Remove(phases.CheckReady)
	r.Register(phases.Step[*widget.Widget]{Name: "announce"}, phases.Update)
	Must(t, Same([]string{"dependency", "mutate", "create-resources"}, r.Names(phases.Create)))
	Must(t, Same([]string{"dependency", "mutate", "create-resources", "announce"}, r.Names(phases.Update)))
	Must(t, Same([]string{"clean-up", "delete-resources"}, r.Names(phases.Delete)))

	defer func() { Must(t, Mentions(fmt.Sprint(recover()), `no step "check-ready"`)) }()
	r.Remove(phases.CheckReady)
}
