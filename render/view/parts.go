package view

import (
	"fmt"
	"html/template"
	"strconv"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Bar is a row of a chart.
type Bar struct {
	Label, Figure, Aside string
	Segments             []Segment
}

// Segment is a stretch of a bar, in percent of its length.
type Segment struct {
	Start, Length string
	Tone          Tone
}

// SegmentOf measures a stretch against the whole.
func SegmentOf(start, length, whole int, colour Tone) Segment {
	percent := func(n int) string { return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(max(whole, 1))) }
	return Segment{percent(start), percent(length), colour}
}

// CountBar shows a count against the whole.
func CountBar(name Badge, n, whole int) Bar {
	return Bar{Label: name.Label, Figure: strconv.Itoa(n), Segments: []Segment{SegmentOf(0, n, whole, name.Tone)}}
}

// Finding is something that holds across papers, as the front page shows it.
type Finding struct {
	ID, Kind, Title string
	Description     template.HTML
	// Href leads to more on a computed finding, or is empty.
	Href   string
	Papers []PaperRef
	// More counts the papers that are not named.
	More int
}

// ProseList is a list under a heading. One without entries is not shown.
type ProseList struct {
	Heading string
	Entries []template.HTML
}

// Ref is a link to an item of the paper's page.
type Ref struct {
	ID, Href, Title string
	Dismissed       bool
}

// Problem is a diagnostic as shown.
type Problem struct {
	Level                                 Badge
	Rule, Place, Pointer, Message, Remedy string
}

// ProblemsOf shows diagnostics.
func ProblemsOf(diagnostics []schemas.Diagnostic) []Problem {
	return lists.Map(diagnostics, func(d schemas.Diagnostic) Problem {
		p := Problem{
			Level: Levels.Badge(d.Severity), Rule: d.Rule, Place: d.File, Pointer: d.Pointer, Message: d.Message, Remedy: d.Remedy,
		}
		if d.Line > 0 {
			p.Place += fmt.Sprintf(":%d:%d", d.Line, d.Column)
		}
		return p
	})
}

// Tile is a large figure above its name.
type Tile struct {
	Figure     int
	Name, Href string
}

// TileOf names a count by a noun.
func TileOf(n int, noun string) Tile { return Tile{Figure: n, Name: wording.Plural(n, noun, "")} }
