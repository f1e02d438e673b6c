package argmap

import (
	"cmp"
	"slices"
)

// The spacing of the nested layout.
const (
	// nestedWidth is the room on a wide page.
	nestedWidth = 1200
	indent      = 30
	// gutter, beside a box, holds an arrow's head and the line that collects its edges.
	gutter     = 32
	leafGap    = 12
	headLength = 8
	// bandGap, above a row, holds the line that its boxes hang from, and their labels.
	bandGap = 34
	busRise = 20
	// Edges outside the outline run higher, and down the right margin in a few lanes.
	detourRise = 27
	lanes      = 6
	laneGap    = 7
)

// nest is a nested layout in the making.
type nest struct {
	Graph
	drawing Drawing
	// children are, for each node, the edges by which the outline reaches further nodes from it.
	children [][]Edge
}

// Nested lays a graph out like an outline, so that it grows downwards and can be
// read at a page's width. In rows, 150 claims would be ten screens wide. A claim has
// beside it those that bear on it and rest on nothing further, and below it the others.
func (g Graph) Nested() Drawing {
	n := nest{Graph: g, drawing: Drawing{Boxes: make([]Box, len(g.Nodes))}}
	roots, crossing := n.span()
	y := margin + detourRise
	var loose []int
	for _, root := range roots {
		if len(n.children[root]) == 0 && !g.Nodes[root].Top {
			loose = append(loose, root)
		} else {
			y = n.placeTree(root, margin, y)
		}
	}
	n.drawing.Height = n.placeRows(loose, margin, y)
	// Where edges share a line, the plainest is on top, so that one objection does not colour them all.
	slices.SortStableFunc(n.drawing.Arrows, func(a, b Arrow) int { return cmp.Compare(len(b.Label()), len(a.Label())) })
	for i, edge := range crossing {
		lane := n.drawing.Width + i%lanes*laneGap
		n.drawing.Arrows = append(n.drawing.Arrows, detour(edge, n.drawing.Boxes[edge.From], n.drawing.Boxes[edge.To], lane))
	}
	n.drawing.Width += min(len(crossing), lanes) * laneGap
	return n.drawing
}

// span hangs each node as near to a root as it can, and returns the edges that this leaves over.
func (n *nest) span() (roots []int, crossing []Edge) {
	incoming, reached := n.incoming(), make([]bool, len(n.Nodes))
	n.children = make([][]Edge, len(n.Nodes))
	for _, root := range n.topDown() {
		if reached[root] {
			continue
		}
		roots, reached[root] = append(roots, root), true
		for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
			for _, edge := range incoming[queue[0]] {
				if reached[edge.From] || n.Nodes[edge.From].Top {
					crossing = append(crossing, edge)
					continue
				}
				reached[edge.From], n.children[edge.To], queue = true, append(n.children[edge.To], edge), append(queue, edge.From)
			}
		}
	}
	return roots, crossing
}

// placeTree returns where the next band starts.
func (n *nest) placeTree(node, x, y int) int {
	next := n.placeRows([]int{node}, x, y)
	parent := n.drawing.Boxes[node]
	var leaves []int
	for _, edge := range n.children[node] {
		if len(n.children[edge.From]) == 0 {
			leaves = append(leaves, edge.From)
		}
	}
	if parent.Top { // Nothing stands level with a thesis.
		next = n.placeRows(leaves, x+indent, next)
	} else {
		next = max(next, n.placeRows(leaves, x+boxWidth+gutter, y))
	}
	for _, edge := range n.children[node] {
		isLeaf := len(n.children[edge.From]) == 0
		if !isLeaf {
			next = n.placeTree(edge.From, x+indent, next)
		}
		n.drawing.Arrows = append(n.drawing.Arrows, elbow(edge, n.drawing.Boxes[edge.From], parent, isLeaf))
	}
	return next
}

// placeRows fills the width from x, and returns where the next band starts.
func (n *nest) placeRows(nodes []int, x, y int) int {
	for row := range slices.Chunk(nodes, max(1, (nestedWidth-x)/(boxWidth+leafGap))) {
		tallest := 0
		for column, node := range row {
			box := boxOf(n.Nodes[node])
			box.X, box.Y = x+column*(boxWidth+leafGap), y
			n.drawing.Boxes[node], n.drawing.Width = box, max(n.drawing.Width, box.X+boxWidth+margin)
			tallest = max(tallest, box.Height)
		}
		y += tallest + bandGap
	}
	return y
}

// elbow joins a child to its parent by upright and level lines. A leaf hangs from a line above its row.
func elbow(edge Edge, child, parent Box, isLeaf bool) Arrow {
	route := []point{at(child.X, child.Y+headerHeight/2)}
	if isLeaf {
		route = []point{at(child.X+indent/2, child.Y), at(child.X+indent/2, child.Y-busRise)}
	}
	turn := route[len(route)-1].y
	var head []point
	if isLeaf && !parent.Top {
		tip := at(parent.X+boxWidth, parent.Y+headerHeight/2)
		route = append(route, point{tip.x + gutter*2/3, turn}, point{tip.x + gutter*2/3, tip.y}, point{tip.x + headLength, tip.y})
		head = []point{tip, {tip.x + headLength, tip.y - headLength/2}, {tip.x + headLength, tip.y + headLength/2}}
	} else {
		tip := at(parent.X+indent/2, parent.Y+parent.Height)
		route = append(route, point{tip.x, turn}, point{tip.x, tip.y + headLength})
		head = []point{tip, {tip.x - headLength/2, tip.y + headLength}, {tip.x + headLength/2, tip.y + headLength}}
	}
	return Arrow{Edge: edge, Path: "M" + pointList(route), Head: pointList(head), LabelX: child.X + indent/2 + labelReach, LabelY: child.Y - 5}
}

// detour joins the tops of two boxes by way of the lane at x, so that it passes behind none.
func detour(edge Edge, from, to Box, x int) Arrow {
	start, tip := at(from.X+boxWidth-indent/2, from.Y), at(to.X+boxWidth-indent, to.Y)
	route := []point{start, {start.x, start.y - detourRise}}
	if from.Y != to.Y {
		route = append(route, at(x, from.Y-detourRise), at(x, to.Y-detourRise))
	}
	route = append(route, point{tip.x, tip.y - detourRise}, point{tip.x, tip.y - headLength})
	head := []point{tip, {tip.x - headLength/2, tip.y - headLength}, {tip.x + headLength/2, tip.y - headLength}}
	return Arrow{Edge: edge, Path: "M" + pointList(route), Head: pointList(head), LabelX: round(start.x) - labelReach, LabelY: from.Y - 5}
}

func at(x, y int) point { return point{float64(x), float64(y)} }
