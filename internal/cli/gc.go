package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A collection costs about the same however little is live, since most of what it scans belongs to the program itself.
// So a small heap may grow by Go's usual 100 percent. A large one is mostly packed objects, which cost the collector
// little, and grows by less.
const (
	headroom                   = 24 << 20
	minGCPercent, maxGCPercent = 25, 100
)

// tuneGC sets the percentage, and has that repeated after each collection.
func tuneGC() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercentFor(live[0].Value.Uint64()))
	// A pointer is too large for the allocator to combine it with objects that stay.
	runtime.AddCleanup(new(*byte), func(struct{}) { tuneGC() }, struct{}{})
}

func gcPercentFor(live uint64) int {
	return int(min(max(100*headroom/max(live, 1), minGCPercent), maxGCPercent))
}
