package worker

import (
	"encoding/gob"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"time"
)

const (
	taskVariable   = "PAPERAUDIT_WORKER"
	memoryVariable = "PAPERAUDIT_WORKER_MEMORY"

	// exitMemoryLimit is a status that neither the runtime nor a signal gives.
	exitMemoryLimit = 97
	memoryInterval  = 50 * time.Millisecond
)

// ServeIfWorker answers requests and then exits, if this process was started
// as a worker for the task. Otherwise it returns at once.
func (t Task[Request, Response]) ServeIfWorker() {
	if os.Getenv(taskVariable) != t.Name {
		return
	}
	if limit, err := strconv.ParseInt(os.Getenv(memoryVariable), 10, 64); err == nil {
		go watchMemory(limit)
	}
	replies := gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // Whatever a library prints must not pass for a reply.

	// Reading goes on during the work, so that the worker ends as soon as its parent does.
	requests := make(chan Request)
	go func() {
		for decoder := gob.NewDecoder(os.Stdin); ; {
			var request Request
			if decoder.Decode(&request) != nil {
				os.Exit(0)
			}
			requests <- request
		}
	}()
	for request := range requests {
		if replies.Encode(t.answer(request)) != nil {
			os.Exit(1)
		}
	}
}

func (t Task[Request, Response]) answer(request Request) (answer reply[Response]) {
	defer func() {
		if cause := recover(); cause != nil {
			answer.Error = fmt.Sprint("internal error: ", cause)
		}
	}()
	response, err := t.Handle(request)
	if err != nil {
		return reply[Response]{Error: err.Error()}
	}
	return reply[Response]{Response: response}
}

// watchMemory exits once the process holds more than limit bytes. WebAssembly
// memory is on the Go heap, so the runtime's own count covers it on every system.
func watchMemory(limit int64) {
	debug.SetMemoryLimit(limit / 2) // Garbage must not be what passes the limit.
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	for range time.Tick(memoryInterval) {
		metrics.Read(samples)
		if int64(samples[0].Value.Uint64()+samples[1].Value.Uint64()) > limit {
			os.Exit(exitMemoryLimit)
		}
	}
}
