package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Papers stream through, so little of the heap is live, and at Go's default pace a quarter of the time goes on
// collecting it. So memory may grow to its budget between collections. Past a fixed limit the collector would
// work without pause, so this one rises to stay above what is live.
const (
	memoryBudget = 256 << 20
	// Over half of minRoom goes to the runtime's own memory and to gaps in the heap.
	minRoom, maxGrowth = 60, 800 // In percent of what is live.
)

// paceCollector sets the pace now, and again after each collection.
func paceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(maxGrowth)
	debug.SetMemoryLimit(max(memoryBudget, int64(live[0].Value.Uint64())*(100+minRoom)/100))
	runtime.AddCleanup(new([32]byte), func(struct{}) { paceCollector() }, struct{}{})
}
