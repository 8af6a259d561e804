package phaseline

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/readiness"
)

// Child is an object that should exist. With only Object set, it is applied, repaired when somebody edits it, waited
// for until it is ready, and pruned when it is no longer rendered. The other fields are independent choices.
type Child struct {
	// Object is typed or unstructured. Without a namespace, it goes into the workload's.
	Object client.Object

	Write    Write
	OnRemove OnRemove
	IfExists IfExists
	// Inherits adopts an existing object only if it has all these annotations, by which another tool has marked it.
	// The fields of whoever set them become ours.
	Inherits map[string]string
	// Shared lets several workloads want the child, identically. It goes with the last. Namespaces and CRDs always are.
	Shared bool
	// Preempt takes the object over from any other workload of the same kind, so it is not Shared by default.
	// The kind has to see to it that only one workload renders it at a time.
	Preempt bool
	// Recreate deletes and creates the child when an immutable field has to change. Data is never recreated.
	Recreate bool
	// Ceded lists the fields of another controller, such as "spec.replicas" or "spec.containers[*].resources".
	// The rendered value is used only to create the child.
	Ceded []string
	// Exclusive lists subtrees in which a field that anybody else adds is drift, and is removed.
	Exclusive []string

	// Ready replaces the usual readiness rule for the child's kind. It returns nil for a child that is ready,
	// [NotReady] for one that may become so, and [Stall] for one that has failed. See [Exists] and [ReadyIf].
	Ready func(live *unstructured.Unstructured) error
	// ReadyWhen is CEL on self, the live child, and replaces Ready. While FailedWhen holds, the child has failed.
	ReadyWhen, FailedWhen string

	// Wave orders the children: lower waves are applied first and deleted last. The default is 10 for Namespaces and
	// CRDs, 20 for config, accounts, quotas and roles, 30 for bindings, and 40 for the rest.
	Wave int
	// Await holds later waves back until this child is ready. Namespaces and CRDs always do.
	Await bool
	// ID names the child to its siblings. Several may have the same.
	ID string
	// After holds the child's creation and its changes until the children with these ids are ready at their current
	// spec. Nothing is pruned meanwhile, and all other children are still applied.
	After []string
	// Run makes a Job run once, under a name of its own.
	Run Run
	// RunInputs stands for what an OnChange Job depends on beside itself. It runs again when that changes.
	RunInputs string
	// DeleteOnSuccess and DeleteOnFailure delete such a Job as soon as that end is recorded.
	DeleteOnSuccess, DeleteOnFailure bool
	// Serves has the child exist only while one of the Jobs with these ids has yet to succeed. That suits an account
	// or a role which nothing else needs.
	Serves []string
	// CreateAfter holds only the child's creation, until these earlier ones are ready. It needs [Desired.InOrder].
	CreateAfter []Ref
	// Independent keeps a conflict over this child from holding back its siblings under [Desired.InOrder]. It is
	// applied together with its neighbours that are independent too, or are ConfigMaps or Secrets.
	Independent bool

	// Detached gives the child no owner reference and the workload no finalizer, where something else deletes both.
	Detached bool
	// KeptUnless tells users how to have a kept child deleted.
	KeptUnless string
	// KeepStatus sends the rendered status, for a kind that has no status subresource.
	KeepStatus bool
	// Evolves says that the child is rendered from its own state, and so may change although no input has.
	Evolves bool
	// Urgent is for a child that is unsafe while it is wrong. Repairs back off to a second at most.
	Urgent bool
	// RunsPods says that any change of the child's spec may restart pods, so that it waits for the workload's turn in a
	// rollout. That is known of a child with a pod template, and of one that is a workload of this program.
	RunsPods bool
	// Exempt lets this change of the child go ahead without a turn.
	Exempt bool
	// Fault says why the child could not be rendered. It is then held and reported, and its siblings go ahead.
	Fault error
}

// Write says when a child is written.
type Write string

const (
	// Apply writes the child whenever it differs from the render. It is the default.
	Apply Write = "apply"
	// CreateOnly creates the child if it is absent, and then leaves its content alone.
	CreateOnly Write = "create-only"
	// CreateAndForget creates an object if it is absent. It gets no marks, and is never checked, repaired or deleted.
	CreateAndForget Write = "create-and-forget"
	// Hold neither writes the child nor prunes it. Only its kind and name matter.
	Hold Write = "hold"
)

// Run says when a Job runs. One that fails stalls the workload until that is edited, or [RetryAnnotation] is.
type Run string

const (
	// OnChange runs the Job at first, and again for each change of the Job itself.
	OnChange Run = "on-change"
	// OnCreate runs the Job when it is first rendered.
	OnCreate Run = "on-create"
	// OnDelete runs the Job when the workload is deleted, before its children go.
	OnDelete Run = "on-delete"
)

// OnRemove says what becomes of a child when it is no longer rendered, and when its workload is deleted.
// The default is Keep for data (claims, volumes, Namespaces and CRDs), and Delete for all else.
type OnRemove string

const (
	// Delete deletes the child.
	Delete OnRemove = "delete"
	// Keep leaves the child without an owner reference. Its marks stay, so the same workload can take it up again.
	Keep OnRemove = "keep"
	// DeleteWhenReady is Delete, but a child that is no longer rendered stays until all the others are ready.
	DeleteWhenReady OnRemove = "delete-when-ready"
	// Retain leaves the child as it is while the workload exists, and then releases it. Only [Kind.OnRemove] can choose
	// it.
	Retain OnRemove = "retain"
	// Release takes the workload's marks off the child. Only [Kind.OnRemove] can choose it.
	Release OnRemove = "release"
)

// IfExists says what to do with an object that has the child's name and is nobody's child.
type IfExists string

const (
	// Refuse leaves the object alone and reports a conflict. It is the default.
	Refuse IfExists = "refuse"
	// Adopt makes it a child like any other.
	Adopt IfExists = "adopt"
	// Borrow writes it but never deletes it. It loses our labels and annotations when it is no longer wanted.
	Borrow IfExists = "borrow"
	// Update is Borrow, except that in a fan-out the labels and annotations stay.
	Update IfExists = "update"
)

// ChoicePrefix starts the annotations with which YAML makes a child's choices. They never reach the cluster.
const ChoicePrefix = "child.phaseline.io/"

// Choose sets the fields that a manifest's annotations under [ChoicePrefix] name. Pass the manifest as its author
// wrote it: a choice that came from a user's value, or with a copied object, must not count.
func (c *Child) Choose(manifest map[string]any) error {
	choices := child.ChoicesIn(manifest)
	if len(choices) == 0 {
		return nil
	}
	chosen := c.forEngine()
	err := chosen.Choose(choices)
	c.Write, c.OnRemove, c.IfExists = Write(chosen.Write), OnRemove(chosen.OnRemove), IfExists(chosen.IfExists)
	c.Shared, c.Recreate = chosen.Shared, chosen.Recreate
	c.Ceded, c.Exclusive = chosen.CededPaths, chosen.ExclusivePaths
	c.ReadyWhen, c.FailedWhen = chosen.ReadyWhen, chosen.FailedWhen
	c.ID, c.After, c.Run = chosen.ID, chosen.After, Run(chosen.Run)
	return err
}

func (c *Child) forEngine() child.Child {
	return child.Child{
		Object: c.Object, Fault: c.Fault,
		Write: child.Write(c.Write), OnRemove: child.OnRemove(c.OnRemove), IfExists: child.IfExists(c.IfExists),
		Shared: c.Shared, Preempt: c.Preempt, Recreate: c.Recreate, CededPaths: c.Ceded, ExclusivePaths: c.Exclusive,
		Ready: c.Ready, ReadyWhen: c.ReadyWhen, FailedWhen: c.FailedWhen,
		Wave: child.Wave(c.Wave), Await: c.Await, Independent: c.Independent,
		ID: c.ID, After: c.After, Run: child.Run(c.Run), CreateAfter: convertAll(c.CreateAfter, Ref.id),
		Serves: c.Serves, DeleteOnSuccess: c.DeleteOnSuccess, DeleteOnFailure: c.DeleteOnFailure, Inherits: c.Inherits,
		RunInputs: c.RunInputs, Detached: c.Detached, KeptUnless: c.KeptUnless, KeepStatus: c.KeepStatus,
		Evolves: c.Evolves, Urgent: c.Urgent, RunsPods: c.RunsPods, Exempt: c.Exempt,
	}
}

// Exists is the readiness rule for a child that has nothing to report.
func Exists(*unstructured.Unstructured) error { return nil }

// Readiness is the usual readiness rule, as far as the object alone tells.
func Readiness(live *unstructured.Unstructured) error { return readiness.FromObject(live) }

// ReadyIf makes a readiness rule of a function that takes the child as a struct.
func ReadyIf[O any](rule func(live *O) error) func(*unstructured.Unstructured) error {
	return readiness.Typed(rule)
}
