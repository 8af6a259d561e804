package apply

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/kube/object"
)

const (
	// A field that keeps drifting is repaired at once freeRepairs times. Then the pause doubles up to maxPause.
	freeRepairs = 5
	maxPause    = 5 * time.Minute
	// backoffReset is how long a repair has to hold to end the back-off.
	backoffReset = time.Minute
)

// History is what earlier passes have learnt about the children of one workload. It only saves requests, so losing
// it in a restart is harmless.
type History struct {
	mu sync.Mutex
	// records is by the hash of an ID, which takes an eighth of the room.
	records map[uint64]*record
	// patched is for foreign objects, and needs no lock.
	patched map[object.ID]*record
}

var idSeed = maphash.MakeSeed()

// Retain forgets the children that are no longer wanted.
func (h *History) Retain(wanted sets.Set[object.ID]) {
	hashes := make(sets.Set[uint64], len(wanted))
	for id := range wanted {
		hashes.Insert(maphash.Comparable(idSeed, id))
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.DeleteFunc(h.records, func(hash uint64, _ *record) bool { return !hashes.Has(hash) })
}

func (h *History) of(id object.ID) *record {
	hash := maphash.Comparable(idSeed, id)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.records == nil {
		h.records = map[uint64]*record{}
	}
	if h.records[hash] == nil {
		h.records[hash] = &record{}
	}
	return h.records[hash]
}

type record struct {
	// The child was up to date, but for edits, with this digest and resource version.
	digest, version string
	edits           []Edit
	// autoscaled makes each pass look for the autoscaler again, to notice its deletion.
	autoscaled bool
	// reordered is set if the server has reordered a list of our last write, and would do so again.
	reordered bool
	// unlabelled is set while an object that the cache cannot show has the child's name.
	unlabelled     bool
	lacksNamespace bool

	// The last write, and what it was rendered from.
	writtenAt time.Time
	inputs    uint64

	// The field that was last repaired, and how often in a row.
	repaired string
	repairs  int

	// refused is the last write, if the server has refused it for good.
	refused *refusal
}

type refusal struct {
	err     error
	attempt string
	at      time.Time
}

func (r *record) isSettled(live *unstructured.Unstructured, digest string) bool {
	return r.version == live.GetResourceVersion() && r.digest == digest && !r.autoscaled
}

func (r *record) settle(live *unstructured.Unstructured, digest string, edits ...Edit) {
	r.version, r.digest, r.edits = live.GetResourceVersion(), digest, edits
}

func (r *record) pause() time.Duration {
	if r.repairs < freeRepairs {
		return 0
	}
	return min(time.Second<<min(r.repairs-freeRepairs, 16), maxPause)
}

// shouldSend holds back a change that would be outdated, useless or a loop.
func (s *syncer) shouldSend(ctx context.Context, c *change) (bool, error) {
	if version, read := s.Inputs.VersionOf(s.want.Ref.ID); read && version != s.liveVersion() {
		// The render may have copied a value, such as a password, that has since been replaced.
		return false, outcome.Supersede("%s has changed since it was read", s.want.Ref)
	}
	if r := s.past.refused; r != nil && r.attempt == s.attempt(ctx, c) && s.Now.Sub(r.at) < s.Resync {
		return false, r.err
	}

	sinceWrite := s.Now.Sub(s.past.writtenAt)
	isImpureRender := c.intact && !s.want.Evolves &&
		child.DigestOf(s.Live) == s.past.digest && s.past.inputs == s.inputs()
	if isImpureRender && sinceWrite < s.Resync {
		return false, nil
	}
	pause := s.past.pause()
	if s.want.Urgent {
		pause = min(pause, time.Second)
	}
	if c.drift != nil && c.drift.Field == s.past.repaired && sinceWrite < pause {
		return false, outcome.Wait(outcome.ReasonContested,
			"repairs of %s are slowed down: %s", s.want.Ref, c.drift.describeRepeated()).After(pause - sinceWrite)
	}
	return true, nil
}

// recordWrite remembers how a write ended, and returns its error as users should see it.
func (s *syncer) recordWrite(ctx context.Context, c *change, action Action, err error) error {
	if apierrors.IsConflict(err) {
		return err
	}
	past := s.past
	if err != nil {
		err = explain(s.want.Ref, err)
		if outcome.Of(err).State == outcome.Stalled {
			past.refused = &refusal{err, s.attempt(ctx, c), s.Now}
		}
		return err
	}

	if c.drift == nil || c.drift.Field != past.repaired || s.Now.Sub(past.writtenAt) > past.pause()+backoffReset {
		past.repairs = 0
	}
	if c.drift != nil {
		past.repaired = c.drift.Field
		past.repairs++
	}
	past.digest = c.digest
	past.version = ""
	past.writtenAt = s.Now
	past.inputs = s.inputs()
	past.refused = nil
	past.reordered = ownership.IsReordered(s.Live, c.desired.Object)
	s.Action, s.Repaired, s.IsNewRender = action, c.drift, c.isNewRender
	return nil
}

var revisionSeed = maphash.MakeSeed()

func (s *syncer) inputs() uint64 {
	return maphash.String(revisionSeed, s.Revision) + s.Inputs.Fingerprint(s.want.Ref.ID)
}

// attempt identifies a write by all that the server's answer depends on.
func (s *syncer) attempt(ctx context.Context, c *change) string {
	mapping, _ := s.Cluster.Resolve(ctx, s.want.Ref.GVK()) // An error only makes the attempt look new.
	return fmt.Sprint(c.digest, "/", s.liveVersion(), "/", mapping.Revision(), "/", s.want.Recreate)
}

func (s *syncer) liveVersion() string {
	if s.Live == nil {
		return ""
	}
	return s.Live.GetResourceVersion()
}
