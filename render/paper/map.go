package paper

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/paper/argmap"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// maxFlaggedIssues is how many issue ids fit on one line of a node.
const maxFlaggedIssues = 4

type argumentMap struct {
	// Picture is nil when the record has no claims.
	Picture *picture
	// Omitted is how many nodes the picture leaves to the full map.
	Omitted int
	// Marked is set when a node has changed.
	Marked  bool
	Outline []argmap.Branch
	Legend  []view.Badge
	// SVGHref and DOTHref lead from the site's root.
	SVGHref, DOTHref string
	FellBack         bool
	// core are the nodes of a picture that omits some.
	core []argmap.Node
}

// nodeLink leads from the paper's page to a node, in whichever map has it.
func (m argumentMap) nodeLink(id string) string {
	if m.Omitted > 0 && !slices.ContainsFunc(m.core, func(node argmap.Node) bool { return node.ID == id }) {
		return fullMapFile + "#node-" + id
	}
	return "#node-" + id
}

type picture struct {
	Width, Height int
	// Shapes are the arrows and boxes. They are most of a page's elements, so they are rendered once for the page and the file.
	Shapes template.HTML
	// Style is set for a picture that is a file of its own.
	Style template.CSS
	// Wide is set when the picture would be illegible if shrunk to fit a phone, and Vast if to fit the page.
	Wide, Vast bool
}

// The widest drawings that can still be read when fitted to a phone, and to the page.
const (
	maxPhoneWidth = 440
	maxPageWidth  = 1300
)

const fullMapFile = "map.html"

// mapStyle is as much of the stylesheet as a map needs on its own. It goes inside an SVG file, so it holds neither < nor &.
var mapStyle = view.Stylesheet("colours.css", "map.css")

var fullMapTemplate = view.PageTemplate("aside/map.html", "paper/map.html", "drawing.html")

type fullMapPage struct {
	subpage
	Map argumentMap
}

func pictureOf(drawing argmap.Drawing) (picture, error) {
	var shapes strings.Builder
	err := paperTemplate().ExecuteTemplate(&shapes, "shapes", drawing)
	return picture{
		Width: drawing.Width, Height: drawing.Height, Shapes: template.HTML(shapes.String()),
		Wide: drawing.Width > maxPhoneWidth, Vast: drawing.Width > maxPageWidth,
	}, err
}

// linkedTo makes the nodes lead to their anchors on another page. Text from a record holds no bare quotation mark.
func (p picture) linkedTo(page string) picture {
	p.Shapes = template.HTML(strings.ReplaceAll(string(p.Shapes), ` href="#`, ` href="`+template.HTMLEscapeString(page)+"#"))
	return p
}

// writeMap writes the map's files and returns the view for the paper's page.
func (v *viewer) writeMap(ctx context.Context, whole, core layout) (argumentMap, error) {
	audit, graph := v.Audit, whole.graph
	if len(graph.Nodes) == 0 {
		return argumentMap{}, nil
	}
	svgName, dotName := view.MapFile(audit.ID, "svg"), view.MapFile(audit.ID, "dot")
	page := argumentMap{
		Outline: graph.Outline(""), Legend: lists.Map(schemas.Ratings(), view.Ratings.Badge),
		SVGHref: view.Link(svgName), DOTHref: view.Link(dotName),
		Marked: slices.ContainsFunc(graph.Nodes, func(node argmap.Node) bool { return node.Change != "" }),
	}
	var drawing argmap.Drawing
	drawing, page.FellBack = whole.wait()
	full, err := pictureOf(drawing)
	shown := full
	if nodes := core.graph.Nodes; len(nodes) > 0 && err == nil {
		drawing, page.FellBack = core.wait()
		shown, err = pictureOf(drawing)
		page.Omitted, page.core = len(graph.Nodes)-len(nodes), nodes
	}
	if err = cmp.Or(err, ctx.Err()); err != nil { // An interrupted layout is not a failed one.
		return argumentMap{}, err
	}
	page.Picture = &shown
	if page.Omitted > 0 {
		aside := fullMapPage{subpage: v.subpage(fullMapFile, "Argument map"), Map: page}
		aside.Map.Picture, aside.Map.Omitted = new(full.linkedTo(view.IndexFile)), 0
		aside.Map.Outline = graph.Outline(view.IndexFile)
		if err := v.site.WritePage(fullMapTemplate, aside); err != nil {
			return argumentMap{}, err
		}
	}

	file := full.linkedTo(view.RootFrom(svgName) + view.PaperLink(audit.ID))
	file.Style, file.Wide, file.Vast = mapStyle(), false, false
	var svg bytes.Buffer
	if err := paperTemplate().ExecuteTemplate(&svg, "drawing.html", file); err != nil {
		return argumentMap{}, fmt.Errorf("rendering %s: %w", svgName, err)
	}
	return page, errors.Join(v.site.Write(svgName, view.Printable(svg.Bytes())), v.site.Write(dotName, view.Printable(graph.DOT())))
}

// graph takes every claim, and the concepts that a relation names.
func (v *viewer) graph() argmap.Graph {
	record := v.record
	var graph argmap.Graph
	index := map[string]int{}
	add := func(node argmap.Node) {
		if v.quote(node.ID, "", schemas.Location{}).OCR {
			node.Text = "[OCR] " + node.Text
		}
		index[node.ID] = len(graph.Nodes)
		graph.Nodes = append(graph.Nodes, node)
	}
	for _, claim := range record.Claims {
		rating := view.Ratings.Badge(claim.Support.Rating)
		add(argmap.Node{
			ID: claim.ID, Role: view.Label(claim.Role), Text: v.plain(claim.Statement),
			Rating: rating.Label, Tone: string(rating.Tone), Flag: v.issueFlag(claim), Change: v.changes.marks[claim.ID].Brief,
			Top: claim.Role == schemas.RoleThesis, Core: claim.Role.IsCore(),
		})
	}
	related := map[string]bool{}
	for _, relation := range record.Relations {
		related[relation.From], related[relation.To] = true, true
	}
	for _, concept := range record.Concepts {
		if related[concept.ID] {
			add(argmap.Node{ID: concept.ID, Role: "Concept", Text: concept.Term, Tone: string(view.Neutral)})
		}
	}
	for _, relation := range record.Relations {
		graph.Edges = append(graph.Edges, argmap.Edge{
			From: index[relation.From], To: index[relation.To], Type: string(relation.Type), Strength: string(relation.Strength),
		})
	}
	return graph
}

// issueFlag leaves out queries, since a flag reads as a fault.
func (v *viewer) issueFlag(claim schemas.Claim) string {
	ids, _ := v.splitQueries(claim.IssueIDs)
	switch {
	case len(ids) == 0:
		return ""
	case len(ids) <= maxFlaggedIssues:
		return wording.Plural(len(ids), "Issue", "") + " " + strings.Join(ids, ", ")
	default:
		return wording.Count(len(ids), "issue")
	}
}
