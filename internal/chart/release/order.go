package release

import (
	"cmp"
	"slices"

	"github.com/phaseline/phaseline/pkg/phaseline"
)

// order gives the children Helm's order, and leaves out those that are only for Jobs which are not due.
func order(all []*planned) []*planned {
	for _, p := range all {
		p.Serves = servedBy(p, all)
	}
	all = slices.DeleteFunc(all, func(p *planned) bool { return p.isServant() && len(p.Serves) == 0 })

	inStage := func(s stage) []*planned {
		return slices.DeleteFunc(slices.Clone(all), func(p *planned) bool { return p.stage != s || p.isFromCRDs })
	}
	chain(slices.Concat(stepsOf(inStage(pre)), [][]*planned{inStage("")}, stepsOf(inStage(post))))
	chain(slices.Concat(stepsOf(inStage(preDelete)), stepsOf(inStage(postDelete))))

	for _, p := range all {
		// Otherwise the binding might come first, and refer to somebody else's role of that name.
		isRole := func(other *planned) bool { return p.role != nil && other.id == p.role.id }
		if at := slices.IndexFunc(all, isRole); at >= 0 && all[at].ID != p.ID {
			p.After = append(slices.Clip(p.After), all[at].ID)
		}
	}
	return all
}

// isServant reports whether a hook that does not run is to exist only for the Jobs of its events.
func (p *planned) isServant() bool {
	isTemporary := p.hook.deleteOnSuccess && p.OnRemove != phaseline.Keep
	return !p.runs() && (isTemporary || p.stage.isOnDelete())
}

func servedBy(p *planned, all []*planned) (ids []string) {
	for _, job := range all {
		if p.isServant() && job.runs() && p.hook.isIn(job.stage) {
			ids = append(ids, job.ID)
		}
	}
	return ids
}

// stepsOf orders the hooks of a stage by weight. Of one weight, all that does not run comes first, and then the Jobs
// one by one, by name.
func stepsOf(hooks []*planned) (steps [][]*planned) {
	rank := func(p *planned) string {
		if p.runs() {
			return p.id.Name
		}
		return ""
	}
	compare := func(a, b *planned) int {
		return cmp.Or(cmp.Compare(a.hook.weight, b.hook.weight), cmp.Compare(rank(a), rank(b)))
	}
	slices.SortStableFunc(hooks, compare)
	for i, p := range hooks {
		if i == 0 || compare(hooks[i-1], p) != 0 {
			steps = append(steps, nil)
		}
		steps[len(steps)-1] = append(steps[len(steps)-1], p)
	}
	return steps
}

// chain has each step come after the earlier ones. It names them all, since a Job that has run, or a hook that has been
// deleted, no longer waits for anything.
func chain(steps [][]*planned) {
	var earlier []string
	for _, step := range steps {
		for _, p := range step {
			// Only a Job can wait for one that runs on deletion.
			if p.runs() || !p.stage.isOnDelete() {
				p.After = slices.Concat(p.After, earlier)
			}
		}
		for _, p := range step {
			if !slices.Contains(earlier, p.ID) {
				earlier = append(earlier, p.ID)
			}
		}
	}
}
