package argmap

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"paperaudit/internal/lists"
)

// margin is the space around a drawing.
const margin = 8

// group is the geometry of a node or an edge in Graphviz's SVG.
type group struct {
	path, polygon []point
	text          point
}

// readGroups returns the groups inside the outermost, by id. The SVG's frame and scale are of no interest.
func readGroups(svg []byte) map[string]*group {
	groups, depth := map[string]*group{}, 0
	current, element := new(group), ""
	for lexer := xml.NewLexer(parse.NewInputBytes(svg)); ; {
		switch token, _ := lexer.Next(); token {
		case xml.ErrorToken:
			return groups
		case xml.StartTagToken:
			if element = string(lexer.Text()); element == "g" {
				current, depth = new(group), depth+1
			}
		case xml.EndTagToken:
			depth -= lists.OneIf(string(lexer.Text()) == "g")
		case xml.AttributeToken:
			switch value := bytes.Trim(lexer.AttrVal(), `"`); element + " " + string(lexer.Text()) {
			case "g id":
				if depth == 2 {
					groups[string(value)] = current
				}
			case "path d":
				current.path = readPoints(value)
			case "polygon points":
				current.polygon = readPoints(value)
			case "text x":
				current.text.x, _ = strconv.ParseFloat(string(value), 64) // A label without a place stays at the origin.
			case "text y":
				current.text.y, _ = strconv.ParseFloat(string(value), 64)
			}
		default:
		}
	}
}

// FromGraphviz reads the drawing out of the SVG that Graphviz made of [Graph.Skeleton].
// It fails unless every node and edge is there.
func (g Graph) FromGraphviz(svg []byte) (Drawing, error) {
	groups := readGroups(svg)
	low, high := extent(groups)
	drawing := Drawing{Width: round(high.x-low.x) + 2*margin, Height: round(high.y-low.y) + 2*margin}
	shift := point{margin - low.x, margin - low.y}
	moved := func(points []point) []point {
		return lists.Map(points, func(p point) point { return point{p.x + shift.x, p.y + shift.y} })
	}
	for i, node := range g.Nodes {
		group := groups["n"+strconv.Itoa(i)]
		if group == nil || len(group.polygon) < 4 {
			return Drawing{}, fmt.Errorf("reading Graphviz's SVG: no box for %s", node.ID)
		}
		corners := moved(group.polygon)
		box, a, b := boxOf(node), corners[0], corners[2]
		box.X, box.Y = round((a.x+b.x)/2)-box.Width/2, round((a.y+b.y)/2)-box.Height/2
		drawing.Boxes = append(drawing.Boxes, box)
	}
	for i, edge := range g.Edges {
		group := groups["e"+strconv.Itoa(i)]
		if group == nil || len(group.path)%3 != 1 {
			return Drawing{}, fmt.Errorf("reading Graphviz's SVG: no curve from %s", g.Nodes[edge.From].ID)
		}
		curve := moved(group.path)
		drawing.Arrows = append(drawing.Arrows, Arrow{
			Edge: edge, Path: "M" + pointList(curve[:1]) + "C" + pointList(curve[1:]),
			Head:   pointList(moved(group.polygon)),
			LabelX: round(group.text.x + shift.x), LabelY: round(group.text.y + shift.y),
		})
	}
	return drawing, nil
}

type point struct{ x, y float64 }

// labelReach is half the width of the longest edge label.
const labelReach = 32

// extent gives the corners of the smallest rectangle that holds everything drawn.
func extent(groups map[string]*group) (low, high point) {
	low, high = point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, group := range groups {
		points := slices.Concat(group.polygon, group.path)
		if text := group.text; len(group.path) > 0 && text.y != 0 {
			points = append(points, point{text.x - labelReach, text.y}, point{text.x + labelReach, text.y})
		}
		for _, p := range points {
			low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
		}
	}
	return low, high
}

// readPoints reads the pairs of numbers in a list of points or a path.
func readPoints(text []byte) []point {
	numbers := strings.FieldsFunc(string(text), func(r rune) bool { return r != '-' && r != '.' && (r < '0' || r > '9') })
	points := make([]point, 0, len(numbers)/2)
	for i := 1; i < len(numbers); i += 2 {
		x, errX := strconv.ParseFloat(numbers[i-1], 64)
		y, errY := strconv.ParseFloat(numbers[i], 64)
		if errX != nil || errY != nil {
			return nil
		}
		points = append(points, point{x, y})
	}
	return points
}

func pointList(points []point) string {
	var list []byte
	for _, p := range points {
		list = strconv.AppendFloat(append(strconv.AppendFloat(list, p.x, 'f', 1, 64), ','), p.y, 'f', 1, 64)
		list = append(list, ' ')
	}
	return string(bytes.TrimSpace(list))
}

func round(length float64) int { return int(math.Round(length)) }
