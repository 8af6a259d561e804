package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/pkg/phaseline"
	"github.com/phaseline/phaseline/test/widget"
)

// neighbour prepares another operator for the same namespace. Its module, its controller, its kind and its workload
// have the same names as the fixture's. Only the API group is its own.
func (f *fixture) neighbour(name child.Operator) *fixture {
	f.T.Helper()
	other := *f
	other.group = fmt.Sprintf("%s.%s.phaseline.io", name, f.namespace)
	f.Create(Object(f.T, "%s", strings.ReplaceAll(string(widget.CRD), widget.Group, other.group)))

	types := slices.Clone(widgetTypes)
	types[0].AddToScheme = widget.AddToScheme(other.group)
	cluster, err := Connect(f.ControlPlane, types)
	Must(f.T, err)
	other.Admin = cluster.For(f.T)
	other.widget = other.newWidget(f.widget.Name)
	other.operator = other.NewOperator(nil, f.operator.User)
	other.operator.Name = name
	return &other
}

func TestOperatorsWithKindsOfOneNameLeaveEachOthersChildrenAlone(t *testing.T) {
	f := prepare(t)
	// The name of one starts with that of another.
	all := []*fixture{f, f.neighbour("depot"), f.neighbour("depot-eu")}
	var own []*unstructured.Unstructured
	for _, o := range all {
		own = append(own, f.configMap(o.operator.Name.String(), "a"))
		o.operator.LeaseNamespace = f.namespace
		o.bringUp(revisions(managed(own[len(own)-1])))
	}

	var leases coordinationv1.LeaseList
	f.List(&leases, client.InNamespace(f.namespace))
	for i, o := range all {
		name := o.operator.Name.String()
		f.Get(own[i])
		Must(t, Same(name+"/widget/create", own[i].GetManagedFields()[0].Manager))
		cached := f.Run("get", "configmaps", "-n", f.namespace, "-l", o.operator.Name.ChildLabel(), "-o", "name")
		Must(t, Same("configmap/"+name+"\n", cached))
		isOwn := func(l coordinationv1.Lease) bool { return strings.HasPrefix(l.Name, name+"-widgets") }
		Must(t, Expect(slices.ContainsFunc(leases.Items, isOwn), "%s has no lease", name))
	}

	all[1].revise(1)
	f.AwaitGone(own[1])
	for _, o := range all {
		o.operator.Settle(o.widget)
	}
	f.Intact(own[0], own[2])
}

func TestAnotherOperatorsChildIsNotAdopted(t *testing.T) {
	f := prepare(t)
	depot := f.neighbour("depot")
	settings := f.configMap("settings", "depot's")
	// Without an owner reference, only the marks say whose it is.
	depot.bringUp(revisions(as(phaseline.Child{OnRemove: phaseline.Keep}, settings)))

	f.start(revisions(as(phaseline.Child{IfExists: phaseline.Adopt}, f.configMap("settings", "ours"))))
	f.await(outcome.ReasonConflict, "belongs to Widget "+f.namespace+"/first of the operator depot")
	f.awaitField(settings, "data.key", "depot's")
}

func TestOperatorsShareAChildUntilTheLastLetsGo(t *testing.T) {
	f := prepare(t)
	depot := f.neighbour("depot")
	common := f.configMap("common", "a")
	sharing := revisions(as(phaseline.Child{Shared: true}, common))
	depot.bringUp(sharing)
	f.bringUp(sharing)
	f.Get(common)
	f.operator.Quiet(f.widget)
	depot.operator.Quiet(depot.widget)

	depot.revise(1)
	depot.awaitReady()
	f.operator.Settle(f.widget)
	f.Intact(common)
	f.Patch(common, "{data: {key: edited}}")
	f.awaitField(common, "data.key", "a")

	f.revise(1)
	f.AwaitGone(common)
}

func TestTwoOperatorsOfOneWorkloadDoNotFight(t *testing.T) {
	f := prepare(t)
	settings := f.configMap("settings", "a")
	f.bringUp(revisions(managed(settings)))
	f.Get(settings)

	depot := *f
	depot.operator = f.NewOperator(nil, f.operator.User)
	depot.operator.Name = "depot"
	depot.startOperator(revisions(managed(f.configMap("settings", "b"))))
	Must(t, Mentions(f.AwaitEvents(f.widget, "Warning", 1)[0], "the operator phaseline serves this workload"))
	depot.operator.Settle(f.widget)
	Must(t, Same(nil, depot.operator.Take().Writes().Matching("", "/status")))
	f.awaitReady()
	f.Intact(settings)
	Must(t, Same("a", Field(settings, "data.key")))
}
