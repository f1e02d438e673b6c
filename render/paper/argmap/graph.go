// Package argmap lays out argument maps.
//
// A [Graph] is first sorted into rows of limited width, with the thesis on top.
// Graphviz then orders each row and routes the edges. Without it, or if the graph is too
// large for rows, it is nested like an outline. Either way the result is a [Drawing] that holds
// only geometry, so both are painted by one template and none of Graphviz's output reaches a page.
package argmap

import (
	"math"
	"slices"
)

// Graph is an argument. Every edge joins two different nodes of it.
type Graph struct {
	Nodes []Node
	Edges []Edge
}

// Node is a claim or a concept. All of its fields are plain text.
type Node struct {
	ID     string
	Role   string
	Text   string
	Rating string
	// Tone names the node's colour in the stylesheet.
	Tone string
	// Flag names the issues that the node carries, if any.
	Flag string
	// Change says, in a preview, how the node differs from the base.
	Change string
	// Top is set for a thesis, and Core for any claim that counts in the core index.
	Top, Core bool
}

// Edge reads "From <Type> To". Its ends are indexes into [Graph.Nodes].
type Edge struct {
	From, To int
	Type     string
	Strength string
}

// Label is the word beside the edge. Support is so common that it goes without saying.
func (e Edge) Label() string {
	if e.Type == "supports" {
		return ""
	}
	return e.Type
}

// CoreOnly returns the core claims, any that have changed, and the edges between them.
func (g Graph) CoreOnly() Graph {
	var core Graph
	kept := map[int]int{}
	for i, node := range g.Nodes {
		if node.Core || node.Change != "" {
			kept[i] = len(core.Nodes)
			core.Nodes = append(core.Nodes, node)
		}
	}
	for _, edge := range g.Edges {
		from, hasFrom := kept[edge.From]
		if to, hasTo := kept[edge.To]; hasFrom && hasTo {
			edge.From, edge.To = from, to
			core.Edges = append(core.Edges, edge)
		}
	}
	return core
}

// minRowCapacity is how many nodes fit across a page at a size that can be read.
const minRowCapacity = 4

// rows gives each node's row, from 0 at the top. A node stands below what it
// bears on, unless it is a thesis; one that bears on nothing and has nothing
// bearing on it stands at the foot.
func (g Graph) rows() []int {
	above := make([][]int, len(g.Nodes))
	linked := make([]bool, len(g.Nodes))
	for _, edge := range g.Edges {
		linked[edge.From], linked[edge.To] = true, true
		if !g.Nodes[edge.From].Top {
			above[edge.From] = append(above[edge.From], edge.To)
		}
	}
	shelf := shelf{capacity: max(minRowCapacity, int(math.Sqrt(float64(len(g.Nodes)))))}
	firstRow := 0
	if slices.ContainsFunc(g.Nodes, func(node Node) bool { return node.Top }) {
		firstRow = 1
	}
	rows := make([]int, len(g.Nodes))
	seen := make([]bool, len(g.Nodes))
	var place func(node int)
	place = func(node int) {
		if seen[node] { // Placed, or being placed further up a circle of relations.
			return
		}
		seen[node] = true
		lowest := 0
		if !g.Nodes[node].Top {
			lowest = firstRow
		}
		for _, upper := range above[node] {
			place(upper)
			lowest = max(lowest, rows[upper]+1)
		}
		rows[node] = shelf.take(lowest)
	}
	for _, core := range []bool{true, false} {
		for i, node := range g.Nodes {
			if node.Core == core && (linked[i] || node.Top) {
				place(i)
			}
		}
	}
	firstRow = len(shelf.filled)
	for i := range g.Nodes {
		place(i)
	}
	return rows
}

// shelf hands out places in rows of a fixed capacity.
type shelf struct {
	capacity int
	filled   []int
}

// take fills a place in the first row, from row down, that has room.
func (s *shelf) take(row int) int {
	for row < len(s.filled) && s.filled[row] == s.capacity {
		row++
	}
	for row >= len(s.filled) {
		s.filled = append(s.filled, 0)
	}
	s.filled[row]++
	return row
}
