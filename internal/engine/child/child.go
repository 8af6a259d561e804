// Package child describes the objects that a workload wants, and turns them into exactly what is
// sent to the API server. It is pure: the operator and the offline commands share all of it.
package child

import (
	"cmp"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/readiness"
	"github.com/phaseline/phaseline/internal/kube/object"
)

// Child is an object that should exist. phaseline.Child documents its fields.
type Child struct {
	Object client.Object
	Fault  error

	Write                      Write
	OnRemove                   OnRemove
	IfExists                   IfExists
	Shared, Preempt, Recreate  bool
	CededPaths, ExclusivePaths []string

	Ready                 readiness.Rule
	ReadyWhen, FailedWhen string

	Wave               Wave
	Await, Independent bool
	CreateAfter        []object.ID

	ID    string
	After []string
	Run   Run
	// RunInputs is part of the name of a Job that runs on a change.
	RunInputs string

	Serves                           []string
	DeleteOnSuccess, DeleteOnFailure bool
	Inherits                         map[string]string

	Detached, KeepStatus, Evolves, Urgent, RunsPods, Exempt bool
	KeptUnless                                              string
}

type (
	// Write says when a child is written.
	Write string
	// OnRemove says what becomes of a child that is no longer wanted. Its values are a stored format.
	OnRemove string
	// IfExists says what to do with an object that has the child's name and is nobody's child.
	// The default refuses such an object, but goes on with one that the workload has been updating.
	IfExists string
)

// The values of those three, which package phaseline documents.
const (
	Apply           Write = "apply"
	CreateOnly      Write = "create-only"
	CreateAndForget Write = "create-and-forget"
	Hold            Write = "hold"

	Delete          OnRemove = "delete"
	Keep            OnRemove = "keep"
	DeleteWhenReady OnRemove = "delete-when-ready"

	Refuse IfExists = "refuse"
	Adopt  IfExists = "adopt"
	Borrow IfExists = "borrow"
	Update IfExists = "update"
)

// check refuses a choice that does not exist, and returns the parsed paths.
func (c Child) check() (ceded, exclusive []Path, err error) {
	ceded, cededErr := parsePaths(c.CededPaths)
	exclusive, exclusiveErr := parsePaths(c.ExclusivePaths)
	_, ruleErr := c.Rule(readiness.Exists)
	return ceded, exclusive, cmp.Or(cededErr, exclusiveErr, ruleErr,
		checkOneOf(cmp.Or(c.Write, Apply), Apply, CreateOnly, CreateAndForget, Hold),
		checkOneOf(cmp.Or(c.OnRemove, Delete), onRemoveChoices...),
		checkOneOf(cmp.Or(c.IfExists, Refuse), Refuse, Adopt, Borrow, Update))
}

// Refuses reports whether somebody else's object is a conflict.
func (e IfExists) Refuses() bool { return e == "" || e == Refuse }
