package child

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// Run says when a Job runs once.
type Run string

// The values, which package phaseline documents.
const (
	OnChange Run = "on-change"
	OnCreate Run = "on-create"
	OnDelete Run = "on-delete"
)

var runChoices = []Run{OnChange, OnCreate, OnDelete}

// The name of a Job that runs once is STEM-OWNERCONTENT, and a stored format: under another, the Job would run again.
// It leaves room for the index that a pod's host name may get.
const (
	stemLength    = 40
	ownerLength   = 6
	contentLength = 10
)

// TimeToLive is the path of the field that has a finished Job deleted.
var TimeToLive = Path{"spec", "ttlSecondsAfterFinished"}

// CheckRun refuses a Run that a child of that kind cannot have.
func (c Child) CheckRun(kind schema.GroupKind) error {
	switch {
	case c.Run == "":
		return nil
	case kind != object.Job:
		return errors.New("only a Job can have the choice run")
	}
	return checkOneOf(c.Run, runChoices...)
}

// asRun names a Job after its workload and content. It withholds the time to live, which would otherwise remove the
// only proof of a run while the operator is down.
func (p Prepared) asRun(owner Owner) (Prepared, error) {
	seconds, expires, err := unstructured.NestedInt64(p.Body.Object, TimeToLive...)
	if err != nil || seconds < 0 {
		return p, fmt.Errorf("%s: %s must be a whole number that is not negative", p.Ref, TimeToLive)
	}
	if expires {
		p.ExpiresAfter = &seconds
		unstructured.RemoveNestedField(p.Body.Object, TimeToLive...)
	}

	p.Body.SetName(p.runName(owner))
	p.Ref = object.RefTo(p.Body)

	p.Write, p.Shared, p.IfExists = CreateOnly, false, Refuse
	// A deletion in the foreground would take the Job before it has run.
	p.Detached = p.Detached || p.Run == OnDelete
	return p, nil
}

// HasRunName reports whether this is a Job that runs once, and of which it is known under what name.
// That of one which runs on a change depends on all of it.
func (p Prepared) HasRunName() bool { return p.Run != "" && (p.Fault == nil || p.Run != OnChange) }

func (p Prepared) runName(owner Owner) string {
	identity := []any{owner.Label, p.Name}
	if p.Run == OnChange {
		identity = append(identity, p.Body.Object)
	}
	if p.Run == OnChange && p.RunInputs != "" {
		identity = append(identity, p.RunInputs)
	}
	content, _ := json.Marshal(identity) // The body came out of a JSON decoder.
	stem := strings.TrimRight(p.Name[:min(len(p.Name), stemLength)], "-.")
	return stem + "-" + owner.runTag() + shortHash(string(content))[:contentLength]
}

// SplitByTime returns the children for the workload's life, and those for its deletion. One that serves Jobs of both
// times is in both.
func SplitByTime(children []Prepared) (inLife, onDelete []Prepared) {
	if !slices.ContainsFunc(children, func(c Prepared) bool { return c.Run == OnDelete }) {
		return children, nil
	}
	isLast := map[string]bool{}
	for _, c := range children {
		if c.Run == OnDelete {
			isLast[c.ID] = true
		}
	}
	for _, c := range children {
		lastServed := len(slices.DeleteFunc(slices.Clone(c.Serves), func(id string) bool { return !isLast[id] }))
		if c.Run == OnDelete || lastServed > 0 {
			onDelete = append(onDelete, c)
		}
		if c.Run != OnDelete && (lastServed == 0 || lastServed < len(c.Serves)) {
			inLife = append(inLife, c)
		}
	}
	return inLife, onDelete
}

// RenderedID names the child as its author does.
func (p Prepared) RenderedID() object.ID {
	id := p.Ref.ID
	id.Name = p.Name
	return id
}

// followRenames has CreateAfter name the Jobs that run once as they are applied.
func followRenames(children []Prepared) {
	renamed := map[object.ID]object.ID{}
	for i, c := range children {
		if c.Run != "" {
			renamed[c.RenderedID()] = c.Ref.ID
		}
		children[i].CreateAfter = slices.Clone(c.CreateAfter)
		for n, earlier := range c.CreateAfter {
			children[i].CreateAfter[n] = cmp.Or(renamed[earlier], earlier)
		}
	}
}

func (o Owner) runTag() string { return shortHash(o.Label)[:ownerLength] }

// RunSeries returns what the names of all runs of one of the workload's Jobs start with, or "" for any other name.
func (o Owner) RunSeries(job string) string {
	series := job[:max(len(job)-contentLength, 0)]
	if !strings.HasSuffix(series, "-"+o.runTag()) {
		return ""
	}
	return series
}
