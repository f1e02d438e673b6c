package main

import (
	"os"
	"runtime/debug"
)

// Papers stream through, so little of the heap is live, and at Go's default pace a quarter of the time goes on
// collecting it. The limit is soft: nearing it only brings the pace back.
const (
	heapGrowthPercent = 600
	softMemoryLimit   = 256 << 20
)

func collectLessOften() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(heapGrowthPercent)
		debug.SetMemoryLimit(softMemoryLimit)
	}
}
