package argmap

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
)

// margin is the space around a drawing.
const margin = 8

// graphvizSVG is the geometry in Graphviz's SVG. Its frame and scale are of no interest.
type graphvizSVG struct {
	Groups []graphvizGroup `xml:"g>g"`
}

type graphvizGroup struct {
	ID   string `xml:"id,attr"`
	Path struct {
		Data string `xml:"d,attr"`
	} `xml:"path"`
	Polygon struct {
		Points string `xml:"points,attr"`
	} `xml:"polygon"`
	Text struct {
		X float64 `xml:"x,attr"`
		Y float64 `xml:"y,attr"`
	} `xml:"text"`
}

// FromGraphviz reads the drawing out of the SVG that Graphviz made of [Graph.Skeleton].
// It fails unless every node and edge is there.
func (g Graph) FromGraphviz(svg []byte) (Drawing, error) {
	var parsed graphvizSVG
	if err := xml.Unmarshal(svg, &parsed); err != nil {
		return Drawing{}, fmt.Errorf("reading Graphviz's SVG: %w", err)
	}
	low, high := extent(parsed.Groups)
	drawing := Drawing{Width: round(high.x-low.x) + 2*margin, Height: round(high.y-low.y) + 2*margin}
	shift := point{margin - low.x, margin - low.y}
	groups := map[string]graphvizGroup{}
	for _, group := range parsed.Groups {
		groups[group.ID] = group
	}
	for i, node := range g.Nodes {
		corners := readPoints(groups["n"+strconv.Itoa(i)].Polygon.Points, shift)
		if len(corners) < 4 {
			return Drawing{}, fmt.Errorf("reading Graphviz's SVG: no box for %s", node.ID)
		}
		box, a, b := boxOf(node), corners[0], corners[2]
		box.X, box.Y = round((a.x+b.x)/2)-box.Width/2, round((a.y+b.y)/2)-box.Height/2
		drawing.Boxes = append(drawing.Boxes, box)
	}
	for i, edge := range g.Edges {
		group := groups["e"+strconv.Itoa(i)]
		curve := readPoints(group.Path.Data, shift)
		if len(curve)%3 != 1 {
			return Drawing{}, fmt.Errorf("reading Graphviz's SVG: no curve from %s", g.Nodes[edge.From].ID)
		}
		drawing.Arrows = append(drawing.Arrows, Arrow{
			Edge: edge, Path: "M" + pointList(curve[:1]) + "C" + pointList(curve[1:]),
			Head:   pointList(readPoints(group.Polygon.Points, shift)),
			LabelX: round(group.Text.X + shift.x), LabelY: round(group.Text.Y + shift.y),
		})
	}
	return drawing, nil
}

type point struct{ x, y float64 }

// labelReach is half the width of the longest edge label.
const labelReach = 32

// extent gives the corners of the smallest rectangle that holds everything drawn.
func extent(groups []graphvizGroup) (low, high point) {
	low, high = point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, group := range groups {
		points := readPoints(group.Polygon.Points+" "+group.Path.Data, point{})
		if text := group.Text; group.Path.Data != "" && text.Y != 0 {
			points = append(points, point{text.X - labelReach, text.Y}, point{text.X + labelReach, text.Y})
		}
		for _, p := range points {
			low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
		}
	}
	return low, high
}

// readPoints reads the pairs of numbers in a list of points or a path.
func readPoints(text string, shift point) []point {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return r != '-' && r != '.' && (r < '0' || r > '9') })
	points := make([]point, 0, len(numbers)/2)
	for i := 1; i < len(numbers); i += 2 {
		x, errX := strconv.ParseFloat(numbers[i-1], 64)
		y, errY := strconv.ParseFloat(numbers[i], 64)
		if errX != nil || errY != nil {
			return nil
		}
		points = append(points, point{x + shift.x, y + shift.y})
	}
	return points
}

func pointList(points []point) string {
	return strings.Join(lists.Map(points, func(p point) string { return fmt.Sprintf("%.1f,%.1f", p.x, p.y) }), " ")
}

func round(length float64) int { return int(math.Round(length)) }
