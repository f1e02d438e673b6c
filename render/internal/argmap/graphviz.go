package argmap

import (
	"encoding/xml"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// margin is the space around a drawing.
const margin = 8

// graphvizSVG is the geometry in Graphviz's SVG, whose y runs from minus the height to zero.
type graphvizSVG struct {
	ViewBox string          `xml:"viewBox,attr"`
	Groups  []graphvizGroup `xml:"g>g"`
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

// FromGraphviz reads the drawing out of the SVG that Graphviz made of [Graph.DOT].
// It fails unless every node and edge is there.
func (g Graph) FromGraphviz(svg []byte) (Drawing, error) {
	var parsed graphvizSVG
	if err := xml.Unmarshal(svg, &parsed); err != nil {
		return Drawing{}, fmt.Errorf("reading Graphviz's SVG: %w", err)
	}
	frame := readPoints(parsed.ViewBox, point{})
	if len(frame) != 2 {
		return Drawing{}, fmt.Errorf("reading Graphviz's SVG: bad viewBox %q", parsed.ViewBox)
	}
	drawing := Drawing{Width: round(frame[1].x) + margin, Height: round(frame[1].y) + margin}
	shift := point{margin, frame[1].y}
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
			Edge: edge, Path: bezierPath(curve), Head: pointList(readPoints(group.Polygon.Points, shift)),
			LabelX: round(group.Text.X + shift.x), LabelY: round(group.Text.Y + shift.y),
		})
	}
	return drawing, nil
}

type point struct{ x, y float64 }

var coordinatePair = regexp.MustCompile(`(-?[0-9.]+)[ ,](-?[0-9.]+)`)

func readPoints(text string, shift point) []point {
	var points []point
	for _, pair := range coordinatePair.FindAllStringSubmatch(text, -1) {
		x, errX := strconv.ParseFloat(pair[1], 64)
		y, errY := strconv.ParseFloat(pair[2], 64)
		if errX != nil || errY != nil {
			return nil
		}
		points = append(points, point{x + shift.x, y + shift.y})
	}
	return points
}

func pointList(points []point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = fmt.Sprintf("%.1f,%.1f", p.x, p.y)
	}
	return strings.Join(pairs, " ")
}

// bezierPath joins a start and the triples of points that follow it.
func bezierPath(curve []point) string {
	return "M" + pointList(curve[:1]) + "C" + pointList(curve[1:])
}

func round(length float64) int { return int(math.Round(length)) }
