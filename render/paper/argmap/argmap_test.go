package argmap

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func sample() Graph {
	return Graph{
		Nodes: []Node{
			{ID: "C1", Role: "Main", Text: `Say "no" to C:\N & <b>` + "\x01more", Rating: "Strong", Tone: "best", Core: true},
			{ID: "C2", Role: "Thesis", Text: "A thesis that is long enough to need a second line.", Rating: "Partial", Tone: "middling", Flag: "Issue I1", Top: true, Core: true},
			{ID: "C3", Role: "Conclusion", Text: "Advice.", Rating: "Not assessed", Tone: "unknown", Core: true},
			{ID: "K1", Role: "Concept", Text: "loose term"},
		},
		Edges: []Edge{{From: 0, To: 1, Type: "supports", Strength: "strong"}, {From: 1, To: 2, Type: "motivates", Strength: "weak"}},
	}
}

func TestDOTMatchesItsGoldenFile(t *testing.T) {
	const golden = "testdata/sample.dot"
	got := sample().DOT()
	if *update {
		if err := os.WriteFile(golden, got, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(golden); err != nil || !bytes.Equal(got, want) {
		t.Errorf("differs from %s (%v); run with -update and read the change:\n%s", golden, err, got)
	}
}

func TestOnlyGeometryIsReadFromGraphviz(t *testing.T) {
	const svg = `<svg viewBox="0.00 0.00 212.00 200.00"><g id="graph0">
<g id="n0"><polygon points="204,-50 0,-50 0,0 204,0 204,-50"/></g>
<g id="n1"><polygon points="204,-192 0,-192 0,-142 204,-142 204,-192"/></g>
<g id="e0"><path d="M102,-130C102,-100 102,-80 102,-50"/><polygon points="99,-130 102,-142 105,-130"/></g></g></svg>`
	graph := Graph{Nodes: []Node{{Text: "below"}, {Text: "above"}}, Edges: []Edge{{From: 0, To: 1}}}
	drawing, err := graph.FromGraphviz([]byte(svg))
	if err != nil {
		t.Fatal(err)
	}
	if top := drawing.Boxes[1]; top.X != margin || top.Y != margin || !strings.HasPrefix(drawing.Arrows[0].Path, "M110.0,70.0C") {
		t.Errorf("misplaced: %+v", drawing)
	}
	for _, damaged := range []string{"", svg[:90], strings.Replace(svg, "n1", "n7", 1), strings.Replace(svg, "e0", "e7", 1)} {
		if _, err := graph.FromGraphviz([]byte(damaged)); err == nil {
			t.Errorf("accepted %q", damaged)
		}
	}
}

func TestTextIsWrappedAndCut(t *testing.T) {
	if got, want := wrap(sample().Nodes[1].Text), []string{"A thesis that is long enough to", "need a second line."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, text := range []string{strings.Repeat("x", 5000), strings.Repeat("論", 500)} {
		if lines := wrap(text); len(lines) != maxLines || len(lines[0]) > 50 || !strings.HasSuffix(lines[maxLines-1], "…") {
			t.Errorf("wrapped as %q", lines)
		}
	}
}

// anyGraph has one thesis, and may have circles and loose nodes.
func anyGraph(t *rapid.T) Graph {
	var graph Graph
	size := rapid.IntRange(2, 30).Draw(t, "size")
	for i := range size {
		graph.Nodes = append(graph.Nodes, Node{ID: strconv.Itoa(i), Text: rapid.String().Draw(t, "text"), Core: rapid.Bool().Draw(t, "core")})
	}
	graph.Nodes[rapid.IntRange(0, size-1).Draw(t, "thesis")].Top = true
	for range rapid.IntRange(0, 40).Draw(t, "edges") {
		from := rapid.IntRange(0, size-1).Draw(t, "from")
		graph.Edges = append(graph.Edges, Edge{From: from, To: (from + rapid.IntRange(1, size-1).Draw(t, "step")) % size, Type: "supports"})
	}
	return graph
}

func TestNestedLayoutPutsTheThesisOnTopAndOverlapsNothing(t *testing.T) {
	for seed := range 200 {
		graph := rapid.Custom(anyGraph).Example(seed)
		drawing := graph.Nested()
		if fault := faultOf(drawing); fault != "" || len(drawing.Arrows) != len(graph.Edges) {
			t.Fatalf("seed %d: %d arrows for %d edges; %s", seed, len(drawing.Arrows), len(graph.Edges), fault)
		}
	}
}

func faultOf(drawing Drawing) string {
	top := slices.MinFunc(drawing.Boxes, func(a, b Box) int { return a.Y - b.Y }).Y
	for i, a := range drawing.Boxes {
		if a.Top != (a.Y == top) || a.X < 0 || a.X+a.Width > drawing.Width || a.Y+a.Height > drawing.Height {
			return a.ID + " is misplaced"
		}
		for _, b := range drawing.Boxes[:i] {
			if a.X < b.X+b.Width && b.X < a.X+a.Width && a.Y < b.Y+b.Height && b.Y < a.Y+a.Height {
				return a.ID + " overlaps " + b.ID
			}
		}
	}
	return ""
}

func TestNestedLayoutOf150ClaimsFitsThePage(t *testing.T) {
	for _, fanOut := range []int{2, 4, 149} {
		graph := Graph{Nodes: make([]Node, 150)}
		graph.Nodes[0].Top = true
		for i := 1; i < len(graph.Nodes); i++ {
			graph.Edges = append(graph.Edges, Edge{From: i, To: (i - 1) / fanOut})
		}
		if width := graph.Nested().Width; width > nestedWidth {
			t.Errorf("with %d claims to each, it is %d wide", fanOut, width)
		}
	}
}

func TestOutlineGivesEveryNodeAndEdgeOnce(t *testing.T) {
	for seed := range 200 {
		graph := rapid.Custom(anyGraph).Example(seed)
		outline, nodes, edges := graph.Outline(""), 0, 0
		for queue := outline; len(queue) > 0; queue = append(queue[1:len(queue):len(queue)], queue[0].Branches...) {
			if !queue[0].Repeated {
				nodes++
			}
			edges += len(queue[0].Branches)
		}
		if !outline[0].Top || nodes != len(graph.Nodes) || edges != len(graph.Edges) {
			t.Fatalf("seed %d: %d nodes and %d edges of %d and %d", seed, nodes, edges, len(graph.Nodes), len(graph.Edges))
		}
	}
}
