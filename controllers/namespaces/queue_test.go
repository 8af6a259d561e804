package namespaces

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

func TestAPlaceInTheQueueIsThatWhichAScanWouldFind(t *testing.T) {
	random, now := rand.New(rand.NewPCG(1, 2)), time.Now() //nolint:gosec // The test has to be repeatable.
	q := newQueue(func(string) {})
	entries, holds := map[string]queueEntry{}, map[string]bool{}
	for step := range 2000 {
		number := random.IntN(20)
		name := fmt.Sprint("r", number)
		switch random.IntN(5) {
		case 0:
			delete(entries, name)
			q.removeReservation(name)
		case 1:
			holds[name] = true
			q.setNamespace(name, &namespaceEntry{holder: types.UID(name)})
		case 2:
			delete(holds, name)
			q.setNamespace(name, nil)
		default:
			entries[name] = queueEntry{
				name: name, uid: types.UID(name), wantsService: random.IntN(4) > 0,
				created: now.Add(-time.Duration(number%7) * time.Second), end: now.Add(time.Hour),
			}
			q.setReservation(entries[name])
		}

		for _, e := range entries {
			want := 1
			for _, other := range entries {
				if other.precedes(e, now) && !holds[other.name] {
					want++
				}
			}
			if holds[e.name] {
				want = 0
			}
			if got := q.placeOf(e, now, false).position; got != want {
				t.Fatalf("step %d: %s has position %d, want %d", step, e.name, got, want)
			}
		}
	}
}
