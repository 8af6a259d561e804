package apply

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/engine/rejection"
	"github.com/phaseline/phaseline/internal/kube/object"
)

type leftovers = []ownership.Leftover

// clearObstacles handles an update that is refused for a field that we do not send, such as the other member of a
// union. Only the server knows which fields exclude each other, so dry runs find the fewest that have to go.
// It returns refusal if there are none. It is needed until an apply clears unions:
// https://github.com/kubernetes/kubernetes/issues/24198 https://github.com/kubernetes/kubernetes/issues/108081
func (s *syncer) clearObstacles(ctx context.Context, c *change, refusal error) error {
	if len(object.Managers(s.Live)) == 0 {
		// Somebody has reset them. An empty apply has the server rebuild them.
		if s.send(ctx, object.Blank(s.want.Ref)) != nil || s.parseFields() != nil {
			return refusal
		}
	}
	if err := s.foldCreation(ctx, c); err != nil {
		return err
	}
	if err := s.loadFull(ctx); err != nil {
		return err
	}
	fields := s.fields
	preview := fields.Preview(c.desired.Object, s.ceded)
	search := &obstacleSearch{try: func(without leftovers) error {
		return s.Cluster.TryChange(ctx, s.Live, preview.Without(without))
	}}
	undoesEdit := c.drift != nil ||
		slices.ContainsFunc(c.edited, func(path fieldpath.Path) bool { return fields.OtherManager(path) != "" })
	obstacles := search.among(suspects(preview.Leftovers, undoesEdit, refusal))
	if apierrors.IsNotFound(search.failure) {
		return gone(s.want.Ref)
	}
	if search.failure != nil || len(obstacles) == 0 {
		return cmp.Or(search.failure, refusal)
	}

	if err := s.takeOver(ctx, preview.FieldsOf(obstacles)); err != nil {
		return err
	}
	for _, obstacle := range obstacles {
		if obstacle.Foreign {
			edit := editOf(obstacle.Path, fields)
			s.Warnings = append(s.Warnings, fmt.Sprintf(
				"%s: removed %s, which manager %q had set and the render rules out",
				s.want.Ref, edit.Field, edit.Manager))
		}
	}
	return s.send(ctx, c.desired)
}

// mayBeObstructed excludes a refusal for size: nobody's data is removed to make room for ours.
func mayBeObstructed(err error) bool {
	return isRefusal(err) && !apierrors.HasStatusCause(err, "FieldValueTooLong")
}

// isRefusal tells a refusal by validation or admission from a request that has failed.
func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || err != nil && strings.Contains(err.Error(), "denied the request")
}

// suspects returns the groups to search, the narrowest first, and in each the defaults before other managers' fields.
// A new render conflicts only with siblings, while an edit may have put its obstacles anywhere.
func suspects(all leftovers, undoesEdit bool, refusal error) []leftovers {
	var defaults, foreign, distant leftovers
	for _, leftover := range all {
		name := leftover.Path[len(leftover.Path)-1].FieldName
		isNamed := name != nil && strings.Contains(refusal.Error(), *name)
		switch {
		case leftover.Adjacent && leftover.Foreign:
			foreign = append(foreign, leftover)
		case leftover.Adjacent && isNamed:
			defaults = append(defaults, leftover)
		default:
			distant = append(distant, leftover)
		}
	}
	near := slices.Concat(defaults, foreign)
	if !undoesEdit || len(distant) == 0 {
		return []leftovers{near}
	}
	return []leftovers{near, slices.Concat(near, distant)}
}

type obstacleSearch struct {
	try func(without leftovers) error
	// failure is the first dry run that got no answer. It ends the search.
	failure error
}

// among returns the fewest leftovers of one group without which the update is valid, or nil.
func (o *obstacleSearch) among(groups []leftovers) leftovers {
	groups = slices.DeleteFunc(groups, func(group leftovers) bool { return len(group) == 0 })
	if len(groups) == 0 {
		return nil
	}
	original := o.objections(nil)
	if len(original) == 0 {
		return nil
	}
	isOriginal := func(objection string) bool { return slices.Contains(original, objection) }
	isValid := func(without leftovers) bool { return len(o.objections(without)) == 0 }
	// A group may also hold a field that must not be removed, which brings an objection of its own.
	cures := func(without leftovers) bool { return !slices.ContainsFunc(o.objections(without), isOriginal) }

	for _, group := range groups {
		objections := o.objections(group)
		if len(objections) == 0 {
			return fewest(nil, group, isValid)
		}
		if slices.ContainsFunc(objections, isOriginal) {
			continue
		}
		if found := fewest(nil, group, cures); isValid(found) {
			return found
		}
	}
	return nil
}

func (o *obstacleSearch) objections(without leftovers) (objections []string) {
	if o.failure != nil {
		return nil
	}
	err := o.try(without)
	if !isRefusal(err) {
		o.failure = err
		return nil
	}
	for _, cause := range rejection.Causes(err) {
		objections = append(objections, cause.Field+": "+cause.Message)
	}
	if len(objections) == 0 {
		return []string{err.Error()}
	}
	return objections
}

// fewest bisects pool for a minimal subset that suffices together with base, preferring earlier items.
// Base alone must not suffice, and with all of pool it must.
func fewest[T any](base, pool []T, suffices func([]T) bool) []T {
	if len(pool) == 1 {
		return pool
	}
	first, second := pool[:len(pool)/2], pool[len(pool)/2:]
	if suffices(slices.Concat(base, first)) {
		return fewest(base, first, suffices)
	}
	needed := fewest(slices.Concat(base, first), second, suffices)
	if suffices(slices.Concat(base, needed)) {
		return needed
	}
	return slices.Concat(fewest(slices.Concat(base, needed), first, suffices), needed)
}
