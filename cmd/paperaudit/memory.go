package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Papers stream through, so little of the heap is live, and at Go's default pace a quarter of the time goes on
// collecting it. So the heap may grow to its budget between collections, and by a third once it has passed that.
// A memory limit would do the same until then, and afterwards collect without pause.
const (
	heapBudget           = 208 << 20
	minGrowth, maxGrowth = 33, 800 // In percent.
)

// paceCollector sets the pace now, and again after each collection.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(min(max(int(100*heapBudget/max(live[0].Value.Uint64(), 1))-100, minGrowth), maxGrowth))
	runtime.AddCleanup(new([32]byte), func(struct{}) { paceCollector() }, struct{}{})
}
