// Package graphviz lays out graphs with Graphviz compiled to WebAssembly.
//
// The library is not safe for concurrent use, leaks, ignores cancellation and
// stays broken after a trap, so it only ever runs as a worker's task.
package graphviz

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/goccy/go-graphviz"

	"paperaudit/internal/graphviz/cachedir"
	"paperaudit/internal/worker"
)

func init() { cachedir.Restore() }

// Task turns one graph in DOT into SVG.
var Task = worker.Task[[]byte, []byte]{Name: "graphviz", Handle: layOut}

// Limits allow a hundred times what a map of 500 claims needs. Each layout leaks about 0.1 MB.
var Limits = worker.Limits{Time: 20 * time.Second, Memory: 512 << 20, Requests: 250}

var engine = sync.OnceValues(func() (*graphviz.Graphviz, error) {
	// Each call into the library allocates a stack, and collecting those at the default pace takes a sixth of the time.
	debug.SetGCPercent(250)
	runtime.GOMAXPROCS(1) // The other cores are the other jobs'.
	return graphviz.New(context.Background())
})

func layOut(dot []byte) ([]byte, error) {
	g, err := engine()
	if err != nil {
		return nil, fmt.Errorf("starting Graphviz: %w", err)
	}
	graph, err := graphviz.ParseBytes(dot)
	if err != nil {
		return nil, fmt.Errorf("parsing DOT: %w", err)
	}
	if graph == nil {
		return nil, errors.New("parsing DOT: no graph")
	}
	var svg bytes.Buffer
	if err := errors.Join(g.Render(context.Background(), graph, graphviz.SVG, &svg), graph.Close()); err != nil {
		return nil, fmt.Errorf("laying out the graph: %w", err)
	}
	return svg.Bytes(), nil
}
