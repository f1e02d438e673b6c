package paper

import (
	"context"

	"paperaudit/render/paper/argmap"
)

// maxGraphvizEdges is where Graphviz may start to take seconds. Whether it
// finished in time would depend on the machine.
const maxGraphvizEdges = 200

// layout is a drawing that Graphviz may still be at work on.
type layout struct {
	graph argmap.Graph
	// svg is nil for a graph that Graphviz is not asked about. It gives nil if that fails.
	svg chan []byte
}

func (v *viewer) layOut(ctx context.Context, graph argmap.Graph) layout {
	if len(graph.Nodes) == 0 || len(graph.Nodes) > argmap.PageCapacity || len(graph.Edges) > maxGraphvizEdges {
		return layout{graph: graph}
	}
	svg, dot := make(chan []byte, 1), graph.Skeleton()
	go func() {
		defer close(svg)
		if drawn, err := v.Graphviz(ctx, dot); err == nil {
			svg <- drawn
		}
	}()
	return layout{graph, svg}
}

// wait reports too whether Graphviz failed.
func (l layout) wait() (_ argmap.Drawing, fellBack bool) {
	if l.svg != nil {
		if drawing, err := l.graph.FromGraphviz(<-l.svg); err == nil {
			return drawing, false
		}
	}
	return l.graph.Nested(), l.svg != nil
}

// end keeps a layout from outlasting a page that has failed.
func (l layout) end() {
	if l.svg != nil {
		<-l.svg
	}
}

// startMap has the map laid out while the rest of the page is made. The core has no nodes unless the whole is too large for the page.
func (v *viewer) startMap(ctx context.Context) (whole, core layout) {
	graph := v.graph()
	if len(graph.Nodes) > argmap.PageCapacity {
		core = v.layOut(ctx, graph.CoreOnly())
	}
	return v.layOut(ctx, graph), core
}
