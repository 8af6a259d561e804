package rollout

import "time"

// Rate describes a token bucket that starts full.
type Rate struct {
	// Operations is the number of tokens that it holds. With none, nobody ever gets one.
	Operations int
	// Interval is the time in which it gains one. Zero lifts the limit.
	Interval time.Duration
}

// bucket caps the pace of one kind's turns.
type bucket struct {
	Rate
	// owed is the number of tokens that it lacked at that time.
	owed float64
	at   time.Time
}

// take takes a token if there is one. Otherwise it says when there will be, or zero for never.
func (b *bucket) take(now time.Time) (granted bool, retryAt time.Time) {
	switch {
	case b.Interval == 0:
		return true, time.Time{}
	case b.Operations <= 0:
		return false, time.Time{}
	case now.After(b.at):
		b.owed, b.at = max(b.owed-float64(now.Sub(b.at))/float64(b.Interval), 0), now
	}
	if lacking := b.owed + 1 - float64(b.Operations); lacking > 0 {
		return false, b.at.Add(time.Duration(lacking * float64(b.Interval)))
	}
	b.owed++
	return true, time.Time{}
}
