package templates

import (
	"context"
	"maps"
	"sync"
	"weak"

	"github.com/gobwas/glob"
	"k8s.io/apimachinery/pkg/util/sets"
)

// archive is the regular files of one artifact. All Templates on it share it, and do not change it.
type archive struct {
	id string
	// loading is held during a download. files is by path without a leading slash, and nil until one has succeeded.
	loading chan struct{}
	files   map[string]string

	mu sync.Mutex
	// matches is by glob, so that a pass need not look at all files.
	matches map[string]sets.Set[string]
}

// matching returns the paths that a glob matches, with or without a leading slash. The set is shared too.
func (a *archive) matching(pattern string, compiled glob.Glob) sets.Set[string] {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.matches[pattern] == nil {
		a.matches[pattern] = sets.New[string]()
		for name := range a.files {
			if compiled.Match("/"+name) || compiled.Match(name) {
				a.matches[pattern].Insert(name)
			}
		}
	}
	return a.matches[pattern]
}

// archives finds the archives that some Template still holds.
type archives struct {
	mu   sync.Mutex
	byID map[string]weak.Pointer[archive]
}

// get returns an archive, and calls download unless another Template has.
func (all *archives) get(ctx context.Context, id string, download func() (map[string]string, error)) (*archive, error) {
	a := all.find(id)
	select {
	case a.loading <- struct{}{}:
		defer func() { <-a.loading }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if a.files != nil {
		return a, nil
	}
	files, err := download()
	if err != nil {
		return nil, err
	}
	a.files = files
	return a, nil
}

func (all *archives) find(id string) *archive {
	all.mu.Lock()
	defer all.mu.Unlock()
	if a := all.byID[id].Value(); a != nil {
		return a
	}
	maps.DeleteFunc(all.byID, func(_ string, a weak.Pointer[archive]) bool { return a.Value() == nil })
	a := &archive{id: id, loading: make(chan struct{}, 1), matches: map[string]sets.Set[string]{}}
	all.byID[id] = weak.Make(a)
	return a
}
