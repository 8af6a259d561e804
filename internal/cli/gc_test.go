package cli

import "testing"

func TestALargerHeapGrowsByLess(t *testing.T) {
	for mebibytes, want := range map[uint64]int{0: 100, 10: 100, 24: 100, 48: 50, 96: 25, 1000: 25} {
		if got := gcPercentFor(mebibytes << 20); got != want {
			t.Errorf("%d MiB: %d percent, want %d", mebibytes, got, want)
		}
	}
}
