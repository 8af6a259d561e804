// Package values makes a random value once, and gives every later render the same one.
//
// Go code names the values that it wants. A template does not, and the position of a call in it changes with every
// edit. So a template's value is known by the place where it lands: the object, the field, and what stands around it.
// That place is known only after a render, which is therefore repeated with the values that belong there.
//
// The package makes no request. Its caller stores what Unsaved returns before it writes anything that holds a value.
package values

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// maxRounds bounds the renders of one Settle. Two are usual, and each value that depends on another may add one.
const maxRounds = 12

// maxUnused bounds the values that are kept for objects which are not rendered at present.
const maxUnused = 1000

// ErrGarbled is the error for stored values that cannot be read.
var ErrGarbled = errors.New("the stored values cannot be read")

// record is the stored format.
type record struct {
	Entries []*entry `json:"values"`
	// Requests are the Sources.Requests that have been carried out.
	Requests map[string]string `json:"regenerated,omitempty"`
	Notes    map[string]string `json:"notes,omitempty"`
}

// Texts returns the values in a stored record, and none if that is garbled.
func Texts(saved []byte) (texts []string) {
	var stored record
	if json.Unmarshal(saved, &stored) != nil {
		return nil
	}
	for _, e := range stored.Entries {
		if e != nil && e.Value != "" {
			texts = slices.AppendSeq(append(texts, e.Value), maps.Values(e.Outputs))
		}
	}
	return texts
}

type entry struct {
	Generator string  `json:"generator,omitempty"`
	Value     string  `json:"value"`
	Places    []place `json:"places"`
	// Input is that of a Named.
	Input string `json:"input,omitempty"`
	// Outputs has what keepOutputs has kept, by the digest of the output that each replaces.
	Outputs map[string]string `json:"outputs,omitempty"`
	// Expired is set from a request to regenerate until the next render that wants the value.
	Expired bool `json:"expired,omitempty"`

	// foundIn is the object that the value was taken from, until that is saved.
	foundIn *target
	// wasOffered is set for a fallback that a render has needed, so that a child may have it.
	wasOffered bool
}

// Sources is what a Keeper needs of the pass that uses it.
type Sources struct {
	// Load returns what was saved last, or nil. It is called when a value is first needed.
	Load func() ([]byte, error)
	// Requests has the requests to regenerate, by the kind of object that carries each.
	Requests map[string]string
}

// Keeper has the values of one workload. The zero value has loaded nothing.
type Keeper struct {
	record *record
	saved  []byte
	// drafts are values that are not in the record: no render has confirmed them yet, or a child keeps them.
	drafts []*entry
	// WasPlain is set while the last render has generated nothing.
	WasPlain bool
}

// IsEmpty reports whether the Keeper knows nothing but WasPlain.
func (k *Keeper) IsEmpty() bool { return k.record == nil && k.saved == nil && len(k.drafts) == 0 }

// Named is a value that its caller knows by a name.
type Named struct {
	Name string
	Make func(random io.Reader) (string, error)
	// Input stands for all that Make depends on. A value that was made of another is replaced.
	Input string
	// Fits, if set, has a value replaced that is of no more use.
	Fits func(value string) bool
}

func (n Named) accepts(e *entry) bool {
	return !e.Expired && e.Input == n.Input && (n.Fits == nil || n.Fits(e.Value))
}

// Value returns the value of that name, and generates it if there is none.
func (k *Keeper) Value(from Sources, wanted Named) (string, error) {
	name := wanted.Name
	if err := k.open(from); err != nil {
		return "", err
	}
	at := slices.IndexFunc(k.record.Entries, func(e *entry) bool {
		return e.Generator == "" && len(e.Places) == 1 && e.Places[0].Field == name
	})
	if at >= 0 && wanted.accepts(k.record.Entries[at]) {
		return k.record.Entries[at].Value, nil
	}
	value, err := wanted.Make(rand.Reader)
	if err != nil {
		return "", fmt.Errorf("generate %s: %w", name, err)
	}
	if at >= 0 {
		k.record.Entries = slices.Delete(k.record.Entries, at, at+1)
	}
	made := &entry{Value: value, Input: wanted.Input, Places: []place{{site: site{Field: name}}}}
	k.record.Entries = append(k.record.Entries, made)
	return value, nil
}

// Settle calls render until each of its random calls has had the value of its place. It returns the last round.
// conceal gets the values that land in a Secret.
func (k *Keeper) Settle(from Sources, conceal func(string), render func(*Round) error) (*Round, error) {
	round := newRound(nil)
	for range maxRounds {
		if err := render(round); err != nil {
			return nil, err
		}
		if len(round.calls) == 0 {
			k.drafts = nil
			k.WasPlain = true
			return round, nil
		}
		changed, err := k.assign(from, round)
		if err != nil {
			return nil, err
		}
		if !changed {
			k.confirm(round.calls)
			return round, nil
		}
		for _, c := range round.calls {
			if c.entry != nil && slices.ContainsFunc(c.uses, use.isSecret) {
				conceal(c.entry.Value)
			}
		}
		round = newRound(round)
	}
	return nil, errors.New("random values decide where other random values go, and never come to rest")
}

// assign gives each call its entry, and reports whether the round has to be repeated.
func (k *Keeper) assign(from Sources, round *Round) (changed bool, err error) {
	round.placeCalls()
	var recorded []*entry
	if slices.ContainsFunc(round.calls, func(c *Call) bool { return !c.isReadBack }) {
		if err := k.open(from); err != nil {
			return false, err
		}
		recorded = k.record.Entries
	}

	// Costly calls wait for the second round, since in the first they might hash a placeholder.
	isDue := func(c *Call) bool { return !c.generator.IsCostly || round.previous != nil }
	matched := map[*Call]*entry{}
	match(round.calls, recorded, matched, func(c *Call) bool { return isDue(c) && !c.isReadBack })
	match(round.calls, k.drafts, matched, isDue)
	existing := &recovery{recorded, sitesOf(recorded), k.WasPlain}
	for _, c := range round.calls {
		if !isDue(c) {
			changed = true
			continue
		}
		if matched[c] == nil {
			matched[c], err = k.draft(c, existing)
			if err != nil {
				return false, err
			}
		}
		changed = changed || matched[c] != c.entry
		c.entry = matched[c]
	}
	if changed {
		return true, nil
	}
	return existing.keepOutputs(round.calls)
}

func (k *Keeper) draft(c *Call, existing *recovery) (*entry, error) {
	value, foundIn, err := existing.valueOf(c)
	if err == nil && foundIn == nil {
		value, err = c.generator.Make(rand.Reader)
	}
	if err != nil {
		return nil, err
	}
	drafted := &entry{Generator: c.generator.Name, Value: value, Places: c.places(), foundIn: foundIn}
	k.drafts = append(k.drafts, drafted)
	return drafted, nil
}

// confirm brings the record up to date with the last round.
func (k *Keeper) confirm(calls []*Call) {
	k.drafts = nil
	k.WasPlain = false
	var used []*entry
	for _, c := range calls {
		c.entry.Places = c.places()
		if c.isReadBack {
			// Once the child has a value, this one must not come back if that is deleted.
			// A key that no render has needed yet is kept, or every pass would make another.
			c.entry.wasOffered = c.entry.wasOffered || !c.wasFound
			if !c.wasFound || c.generator.IsCostly && !c.entry.wasOffered {
				k.drafts = append(k.drafts, c.entry)
			}
			continue
		}
		used = append(used, c.entry)
	}
	if len(used) > 0 {
		k.record.update(used)
	}
}

// update adds the used entries. An unused one stays, unless its field has other values by now: the password of a user
// who has left a list must not go to the next one who joins.
func (r *record) update(used []*entry) {
	isTaken := sitesOf(used)
	for _, e := range used {
		if !slices.Contains(r.Entries, e) {
			r.Entries = append(r.Entries, e)
		}
	}
	surplus := len(r.Entries) - len(used) - maxUnused
	r.Entries = slices.DeleteFunc(r.Entries, func(e *entry) bool {
		if slices.Contains(used, e) || e.Generator == "" {
			return false
		}
		e.Places = slices.DeleteFunc(e.Places, func(p place) bool { return isTaken[p.site] })
		surplus--
		return surplus >= 0 || len(e.Places) == 0
	})
}

func sitesOf(entries []*entry) map[site]bool {
	sites := map[site]bool{}
	for _, e := range entries {
		for _, p := range e.Places {
			sites[p.site] = true
		}
	}
	return sites
}

// open loads the record, and carries out the requests to regenerate that are new to it.
func (k *Keeper) open(from Sources) error {
	if k.record == nil {
		saved, err := from.Load()
		if err != nil {
			return err
		}
		loaded := &record{}
		// The decoder's error may quote a value.
		if saved != nil && (json.Unmarshal(saved, loaded) != nil || slices.Contains(loaded.Entries, nil)) {
			return ErrGarbled
		}
		k.record, k.saved = loaded, saved
	}
	for kind, request := range from.Requests {
		if request != k.record.Requests[kind] {
			k.record.expire(request)
		}
	}
	k.record.Requests = from.Requests
	return nil
}

// expire takes a request that is any text, or FILTER@TEXT for the values whose place has FILTER in its name.
func (r *record) expire(request string) {
	filter, _, isFiltered := strings.Cut(request, "@")
	for _, e := range r.Entries {
		isNamed := slices.ContainsFunc(e.Places, func(p place) bool { return strings.Contains(p.String(), filter) })
		if isNamed || !isFiltered {
			*e = entry{Generator: e.Generator, Places: e.Places, Expired: true}
		}
	}
}

// Unsaved returns what has to be stored, or nil if the store is up to date.
func (k *Keeper) Unsaved() []byte {
	if k.record == nil || len(k.record.Entries)+len(k.record.Notes) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(k.record) // It holds only strings, numbers and booleans.
	if bytes.Equal(encoded, k.saved) {
		return nil
	}
	return encoded
}

// Saved takes note that the store has what Unsaved returned.
func (k *Keeper) Saved(stored []byte) {
	k.saved = stored
	for _, e := range k.record.Entries {
		e.foundIn = nil
	}
}

// Reload drops all that is not saved, and has the store read again when a value is next needed.
func (k *Keeper) Reload() { k.record, k.saved = nil, nil }
