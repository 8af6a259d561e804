package rollout

import (
	"slices"
	"testing"
	"time"
)

func TestStages(t *testing.T) {
	for _, c := range []struct {
		fleet      int
		annotation string
		want       []int
		isInvalid  bool
	}{
		{fleet: 0},
		{fleet: 3, want: []int{1, 1, 1}},
		{fleet: 12, want: []int{1, 2, 3, 3, 3}},
		{fleet: 1000, want: []int{1, 2, 4, 8, 16, 32, 64, 128, 250, 250, 245}},
		{fleet: 12, annotation: "off", want: []int{12}},
		{fleet: 12, annotation: "2, 50%", want: []int{2, 6, 4}},
		{fleet: 3, annotation: "1%", want: []int{1, 1, 1}},
		{fleet: 3, annotation: "9223372036854775807", want: []int{3}},
		{fleet: 2, annotation: "0", want: []int{1, 1}, isInvalid: true},
		{fleet: 2, annotation: "101%", want: []int{1, 1}, isInvalid: true},
		{fleet: 2, annotation: "2,", want: []int{1, 1}, isInvalid: true},
		{fleet: 2, annotation: "false", want: []int{1, 1}, isInvalid: true},
	} {
		if got, err := Stages(c.fleet, c.annotation); !slices.Equal(got, c.want) || (err != nil) != c.isInvalid {
			t.Errorf("%d with %q: got %v and %v, want %v", c.fleet, c.annotation, got, err, c.want)
		}
	}
}

func TestABucketStartsFullAndGainsOneTokenAnInterval(t *testing.T) {
	start := time.Now()
	b := bucket{Rate: Rate{Operations: 2, Interval: time.Minute}}
	for i, c := range []struct{ at, retryAt time.Duration }{
		{},
		{},
		{retryAt: time.Minute},
		{at: 30 * time.Second, retryAt: time.Minute},
		{at: time.Minute},
		{at: time.Hour},
		{at: time.Hour},
		{at: time.Hour, retryAt: time.Hour + time.Minute},
	} {
		granted, retryAt := b.take(start.Add(c.at))
		if granted != (c.retryAt == 0) || !granted && retryAt.Sub(start) != c.retryAt {
			t.Errorf("take %d: got %t, and a retry after %s", i+1, granted, retryAt.Sub(start))
		}
	}
	if granted, retryAt := (&bucket{Rate: Rate{Interval: time.Minute}}).take(start); granted || !retryAt.IsZero() {
		t.Error("a bucket of size 0 has a token, or promises one")
	}
}
