package values

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const maxItemFields = 8

// nameFields are the fields that usually say which item of a list is meant, the likeliest first.
var nameFields = []string{"name", "username", "userName", "user", "login", "id", "key", "email"}

// Item is one iteration of a loop, and owns the values that are generated in it. A password has to follow its user
// when a list of users is reordered, and must not pass to another.
type Item struct {
	// Key is set in a loop over a map.
	Key   string
	Value any
}

// holder is the stored form of an Item, with digests for its text.
type holder struct {
	// Names say which item it is. Fields has all that it holds.
	Names  []string `json:"names"`
	Fields []string `json:"fields"`
	// IsExclusive is set where the site does not say whose value it holds. No other item gets that value then.
	IsExclusive bool `json:"exclusive,omitempty"`
}

// scalars returns the item's own text, or that of its fields.
func (i *Item) scalars() map[string]string {
	fields, isMap := i.Value.(map[string]any)
	switch {
	case i.Key != "":
		fields = map[string]any{"name": i.Key}
	case !isMap:
		fields = map[string]any{"name": i.Value}
	}
	scalars := map[string]string{}
	for key, value := range fields {
		switch value.(type) {
		case nil, map[string]any, []any:
		default:
			scalars[key] = fmt.Sprint(value)
		}
	}
	maps.DeleteFunc(scalars, func(_, text string) bool { return text == "" })
	return scalars
}

// Name returns the item's key, its own text or that of a field such as name. It is empty for an item that has none.
func (i *Item) Name() string {
	scalars := i.scalars()
	for _, key := range nameAmong(slices.Collect(maps.Keys(scalars))) {
		return scalars[key]
	}
	return ""
}

func (i *Item) holderAt(at site, around string) holder {
	scalars := i.scalars()
	siteName := strings.ToLower(at.String())
	all := slices.Sorted(maps.Keys(scalars))
	var printed []string
	isInSiteName := false
	for _, key := range all {
		text := strings.ToLower(scalars[key])
		if strings.Contains(around, text) {
			printed = append(printed, key)
		}
		isInSiteName = isInSiteName || strings.Contains(siteName, text)
	}

	names := nameAmong(printed)
	if len(names) == 0 {
		names = printed
	}
	names = union(nameAmong(all), names)
	if len(names) == 0 {
		names = all
	}
	digests := func(keys []string) (digests []string) {
		for _, key := range first(keys, maxItemFields) {
			digests = append(digests, digest(scalars[key])[:8])
		}
		return digests
	}
	isExclusive := len(printed) > 0 && !isInSiteName
	return holder{Names: digests(names), Fields: digests(union(names, all)), IsExclusive: isExclusive}
}

func nameAmong(keys []string) []string {
	for _, name := range nameFields {
		if slices.Contains(keys, name) {
			return []string{name}
		}
	}
	return nil
}

func union(some, more []string) []string {
	isKnown := func(key string) bool { return slices.Contains(some, key) }
	return slices.Concat(some, slices.DeleteFunc(slices.Clone(more), isKnown))
}

func (r *Round) noteHolders() {
	type loopAt struct {
		site     site
		pipeline string
		depth    int
	}
	earliest := map[loopAt]*Item{}
	isShared := map[loopAt]bool{}
	for _, c := range r.calls {
		for _, u := range c.uses {
			for depth, item := range c.items {
				loop := loopAt{u.site, c.id.pipeline, depth}
				earliest[loop] = cmp.Or(earliest[loop], item)
				isShared[loop] = isShared[loop] || earliest[loop] != item
			}
		}
	}
	for _, c := range r.calls {
		for i := range c.uses {
			u := &c.uses[i]
			u.Holders = nil
			for depth, item := range c.items {
				h := item.holderAt(u.site, u.around)
				h.IsExclusive = h.IsExclusive || isShared[loopAt{u.site, c.id.pipeline, depth}]
				if len(h.Names) > 0 {
					u.Holders = append(u.Holders, h)
				}
			}
		}
	}
}

func (h holder) isSame(other holder) bool {
	return countShared(h.Names, other.Fields) > 0 && countShared(other.Names, h.Fields) > 0
}

// haveDifferentItems ignores a loop that only one of the places is in, since the author may have added it.
func haveDifferentItems(a, b place) bool {
	onlyA, onlyB := holdersOnlyOf(a, b), holdersOnlyOf(b, a)
	isExclusive := func(h holder) bool { return h.IsExclusive }
	return len(onlyA) > 0 && len(onlyB) > 0 && slices.ContainsFunc(slices.Concat(onlyA, onlyB), isExclusive)
}

// holdersOnlyOf returns the holders of a that b lacks. Where both are in as many loops, those are the same loops.
func holdersOnlyOf(a, b place) (only []holder) {
	for depth, h := range a.Holders {
		others := b.Holders
		if len(a.Holders) == len(b.Holders) {
			others = others[depth : depth+1]
		}
		if !slices.ContainsFunc(others, h.isSame) {
			only = append(only, h)
		}
	}
	return only
}

func countSharedItemFields(a, b place) (count int) {
	for _, h := range a.Holders {
		for _, other := range b.Holders {
			count += countShared(h.Names, other.Names) + countShared(h.Fields, other.Fields)
		}
	}
	return count
}
