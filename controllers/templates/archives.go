package templates

import (
	"context"
	"maps"
	"sync"
	"weak"
)

// archive is the regular files of one artifact. All Templates on it share it, and do not change it.
type archive struct {
	id string
	// loading is held during a download. files is by path without a leading slash, and nil until one has succeeded.
	loading chan struct{}
	files   map[string]string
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
	a := &archive{id: id, loading: make(chan struct{}, 1)}
	all.byID[id] = weak.Make(a)
	return a
}
