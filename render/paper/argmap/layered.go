package argmap

import (
	"cmp"
	"slices"
)

// The spacing of the built-in layout.
const (
	columnGap  = 24
	rowGap     = 56
	headLength = 8
)

// Layered lays the graph out without Graphviz. Rows are centred, and each is
// ordered by where its nodes' neighbours stand in the rows above.
func (g Graph) Layered() Drawing {
	rows := g.rows()
	members := byRow(rows)
	neighboursAbove := make([][]int, len(g.Nodes))
	for _, edge := range g.Edges {
		upper, lower := edge.To, edge.From
		if rows[upper] > rows[lower] {
			upper, lower = lower, upper
		}
		if rows[upper] < rows[lower] {
			neighboursAbove[lower] = append(neighboursAbove[lower], upper)
		}
	}
	drawing := Drawing{Boxes: make([]Box, len(g.Nodes))}
	for _, row := range members {
		drawing.Width = max(drawing.Width, rowWidth(len(row))+2*margin)
	}
	pull := func(node int) int {
		sum := 0
		for _, upper := range neighboursAbove[node] {
			sum += drawing.Boxes[upper].X
		}
		return sum / max(1, len(neighboursAbove[node]))
	}
	y := margin
	for _, row := range members {
		slices.SortStableFunc(row, func(a, b int) int { return cmp.Compare(pull(a), pull(b)) })
		left, tallest := (drawing.Width-rowWidth(len(row)))/2, 0
		for column, node := range row {
			box := boxOf(g.Nodes[node])
			box.X, box.Y = left+column*(boxWidth+columnGap), y
			drawing.Boxes[node] = box
			tallest = max(tallest, box.Height)
		}
		y += tallest + rowGap
	}
	drawing.Height = y - rowGap/4 // An edge within the last row hangs below it.
	for _, edge := range g.Edges {
		drawing.Arrows = append(drawing.Arrows, connect(edge, drawing.Boxes[edge.From], drawing.Boxes[edge.To]))
	}
	return drawing
}

func rowWidth(nodes int) int { return nodes*(boxWidth+columnGap) - columnGap }

// connect draws a curve that leaves one box and meets the other at right angles.
func connect(edge Edge, from, to Box) Arrow {
	start, leaving := port(from, to)
	tip, arriving := port(to, from)
	end := point{tip.x, tip.y + arriving*headLength}
	const reach = rowGap / 2
	return Arrow{
		Edge:   edge,
		Path:   bezierPath([]point{start, {start.x, start.y + leaving*reach}, {end.x, end.y + arriving*reach}, end}),
		Head:   pointList([]point{tip, {end.x - headLength/2, end.y}, {end.x + headLength/2, end.y}}),
		LabelX: round(start.x), LabelY: round(start.y + leaving*reach/2),
	}
}

// port is where an edge to other meets box, and whether it leaves downwards (1) or upwards (-1).
func port(box, other Box) (at point, direction float64) {
	// Leaning towards the other box keeps the edges of one box apart.
	lean := min(max((other.X-box.X)/6, -boxWidth/3), boxWidth/3)
	x := float64(box.X + box.Width/2 + lean)
	if other.Y < box.Y {
		return point{x, float64(box.Y)}, -1
	}
	return point{x, float64(box.Y + box.Height)}, 1
}
