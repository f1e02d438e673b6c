package argmap

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
)

// PageCapacity is how many nodes can be read within the width of a page.
const PageCapacity = 24

const pointsPerInch = 72.0

// fills colour a downloaded DOT file. A page takes its colours from the stylesheet.
var fills = map[string]string{
	"best": "#d5ece4", "good": "#e2eef6", "middling": "#faeec6", "poor": "#fbdfca", "worst": "#f8d7da",
}

var (
	penWidths = map[string]string{"strong": "2.2", "moderate": "1.4", "weak": "0.8"}
	// edgeStyles leaves out the types that are dotted.
	edgeStyles = map[string]string{"supports": "solid", "contradicts": "solid", "qualifies": "dashed"}
)

// DOT writes the graph for anyone to lay out with Graphviz.
func (g Graph) DOT() []byte { return g.dot(true) }

// Skeleton is [Graph.DOT] with empty boxes. Only the geometry is wanted back, which comes quicker without the text.
func (g Graph) Skeleton() []byte { return g.dot(false) }

func (g Graph) dot(labelled bool) []byte {
	var out bytes.Buffer
	out.WriteString(`digraph argument {
  graph [nodesep=0.2, ranksep=0.42];
  node [shape=box, style=filled, fillcolor="#f4f4f2", fontname=Helvetica, fontsize=10];
  edge [fontname=Helvetica, fontsize=11, arrowsize=0.8];
`)
	if !labelled { // An empty line costs nothing, while the library would put a node's name in place of an empty label.
		out.WriteString(`  node [label="\n", style=solid];` + "\n")
	}
	if len(g.Nodes) <= PageCapacity { // Squeezing a larger graph would only tangle it.
		out.WriteString("  graph [ratio=compress, size=\"15,1000\"];\n")
	}
	rows := g.rows()
	for _, i := range byColumn(rows) {
		box := boxOf(g.Nodes[i])
		fmt.Fprintf(&out, `  n%d [id=n%[1]d, width=%.3f, height=%.3f`, i, float64(box.Width)/pointsPerInch, float64(box.Height)/pointsPerInch)
		if labelled {
			fmt.Fprintf(&out, `, label="%s"`, nodeLabel(box))
		}
		if fill, ok := fills[box.Tone]; ok && labelled {
			fmt.Fprintf(&out, `, fillcolor="%s"`, fill)
		}
		out.WriteString("];\n")
	}
	held := make([]bool, len(g.Nodes))
	for i, edge := range g.Edges {
		// Each edge is written downwards and as long as its rows are apart, which pins the rows.
		upper, lower, direction := edge.To, edge.From, "back"
		if rows[upper] > rows[lower] {
			upper, lower, direction = lower, upper, "forward"
		}
		held[lower] = held[lower] || rows[upper] < rows[lower]
		fmt.Fprintf(&out, "  n%d -> n%d [id=e%d, dir=%s, minlen=%d%s];\n",
			upper, lower, i, direction, rows[lower]-rows[upper], edgeLook(edge))
	}
	pinLooseNodes(&out, rows, held)
	out.WriteString("}\n")
	return out.Bytes()
}

// pinLooseNodes hangs each node that no edge holds in its row from a node of the
// nearest row above, by an invisible edge.
func pinLooseNodes(out *bytes.Buffer, rows []int, held []bool) {
	members := byRow(rows)
	for row := 1; row < len(members); row++ {
		upper := members[row-1]
		for i, node := range members[row] {
			if !held[node] && len(upper) > 0 {
				fmt.Fprintf(out, "  n%d -> n%d [style=invis];\n", upper[i%len(upper)], node)
			}
		}
	}
}

// byColumn lists the first node of every row, then the second, and so on. Declared
// in that order, nodes that share a parent interleave; row by row, Graphviz
// would set each row beside the one above, in a staircase twice as wide.
func byColumn(rows []int) []int {
	var order []int
	members := byRow(rows)
	for column := 0; len(order) < len(rows); column++ {
		for _, row := range members {
			if column < len(row) {
				order = append(order, row[column])
			}
		}
	}
	return order
}

func byRow(rows []int) [][]int {
	var members [][]int
	for node, row := range rows {
		for row >= len(members) {
			members = append(members, nil)
		}
		members[row] = append(members[row], node)
	}
	return members
}

func nodeLabel(box Box) string {
	heading := wording.Join(": ", strings.TrimSpace(box.ID+" "+box.Role), box.Rating)
	lines := slices.Concat([]string{heading}, box.Lines, []string{box.Flag, box.Change})
	return wording.Join(`\l`, lists.Map(lines, escaper.Replace)...) + `\l`
}

func edgeLook(edge Edge) string {
	look := ", style=" + cmp.Or(edgeStyles[edge.Type], "dotted")
	if penWidth, ok := penWidths[edge.Strength]; ok {
		look += ", penwidth=" + penWidth
	}
	if label := edge.Label(); label != "" {
		look += `, label=" ` + escaper.Replace(label) + `"`
	}
	return look
}

// escaper keeps text literal in a quoted label, where Graphviz reads both escapes and entities.
var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
