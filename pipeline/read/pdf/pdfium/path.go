package pdfium

import (
	"math"

	"paperaudit/pipeline/read/pdf/glyph"
)

// Kinds of path segment.
const (
	segmentCurve = 1
	segmentMove  = 2
)

type point struct{ x, y float64 }

// addPath files a path as rules if all its lines run along the axes, and otherwise as a drawing.
func (a *art) addPath(object uint64, outer matrix, box glyph.Box) {
	if len(a.rules) >= mostRules {
		a.addDrawing(box)
		return
	}
	a.call("FPDFPath_GetDrawMode", object, a.scratch, a.scratch+4)
	filled, stroked := a.uint32At(0) != 0, a.uint32At(1) != 0
	filled = filled && a.shows("FPDFPageObj_GetFillColor", object)
	stroked = stroked && a.shows("FPDFPageObj_GetStrokeColor", object)
	if !filled && !stroked {
		return
	}
	a.addFrames(object, outer, box, filled)
	outlines, upright := a.uprightOutlines(object, outer)
	if !upright {
		// Word mitres the ends of its borders.
		if thin, long := min(box.Width(), box.Height()), max(box.Width(), box.Height()); thin <= thickestRule && long > 4*thickestRule {
			a.addRule(box)
		} else {
			a.addDrawing(box)
		}
		return
	}
	// A bar may also be drawn as a very thick line.
	if min(box.Width(), box.Height()) > thickestRule {
		a.shades = append(a.shades, box)
	}
	for _, outline := range outlines {
		a.addOutline(outline, filled)
	}
}

// addFrames keeps the parts of a path that could be boxes around text. An open one, such as a connector that turns a corner, is none.
func (a *art) addFrames(object uint64, outer matrix, box glyph.Box, filled bool) {
	const narrowest, lowest, mostFrames, mostTraced = 20, 8, 400, 20000
	if box.Width() < narrowest || box.Height() < lowest {
		return
	}
	count := a.callInt("FPDFPath_CountSegments", object)
	if count > mostSegments || a.traced > mostTraced {
		return
	}
	var outlines [][]point
	display := a.matrixOf(object).then(outer)
	for i := range max(0, count) {
		segment := a.call("FPDFPath_GetPathSegment", object, uint64(i))
		if a.traced++; i == 0 || a.call("FPDFPathSegment_GetType", segment) == segmentMove {
			outlines = append(outlines, nil)
		}
		outlines[len(outlines)-1] = append(outlines[len(outlines)-1], a.pointOf(segment, display))
	}
	for _, outline := range outlines {
		first, last := outline[0], outline[len(outline)-1]
		frame, _ := cut(span(outline...), box)
		isClosed := filled || math.Hypot(first.x-last.x, first.y-last.y) < 1
		if isClosed && fillsItsBounds(outline) && frame.Width() >= narrowest && frame.Height() >= lowest && len(a.frames) < mostFrames {
			a.frames = append(a.frames, frame)
		}
	}
}

// fillsItsBounds is true of a box, an ellipse or a diamond, and false of a bent arrow that is drawn as a filled shape.
func fillsItsBounds(outline []point) bool {
	const leastShare = 0.45
	twiceArea, bounds := 0.0, span(outline...)
	for i, p := range outline {
		next := outline[(i+1)%len(outline)]
		twiceArea += p.x*next.y - next.x*p.y
	}
	return math.Abs(twiceArea) >= 2*leastShare*bounds.Width()*bounds.Height()
}

// shows reports whether an object's fill or stroke can be seen on white paper.
func (a *art) shows(colourFunction string, object uint64) bool {
	const nearlyWhite = 252
	if !a.fillFour(colourFunction, object, 4) {
		return true // A pattern has no single colour.
	}
	return a.uint32At(3) > 0 && min(a.uint32At(0), a.uint32At(1), a.uint32At(2)) < nearlyWhite
}

// uprightOutlines returns the path's subpaths, unless it has a curve or a sloping line.
func (a *art) uprightOutlines(object uint64, outer matrix) (outlines [][]point, upright bool) {
	const slack = 0.4
	count := a.callInt("FPDFPath_CountSegments", object)
	if count > mostSegments {
		return nil, false
	}
	display := a.matrixOf(object).then(outer)
	var last point
	for i := range max(0, count) {
		segment := a.call("FPDFPath_GetPathSegment", object, uint64(i))
		kind := a.call("FPDFPathSegment_GetType", segment)
		next := a.pointOf(segment, display)
		switch {
		case kind == segmentMove || i == 0:
			outlines = append(outlines, nil)
		case kind == segmentCurve, min(math.Abs(next.x-last.x), math.Abs(next.y-last.y)) > slack:
			return nil, false
		}
		last = next
		outlines[len(outlines)-1] = append(outlines[len(outlines)-1], last)
	}
	return outlines, true
}

func (a *art) pointOf(segment uint64, display matrix) point {
	a.call("FPDFPathSegment_GetPoint", segment, a.scratch, a.scratch+4)
	x, y := display.point(a.float32At(0), a.float32At(1))
	return point{x, y}
}

// addOutline adds a thin filled shape as one rule, and any other as a rule for each edge.
func (a *art) addOutline(outline []point, filled bool) {
	if len(outline) < 2 {
		return
	}
	whole := span(outline...)
	if min(whole.Width(), whole.Height()) <= thickestRule {
		a.addRule(whole)
		return
	}
	if filled {
		outline = append(outline, outline[0])
	}
	for i := 1; i < len(outline); i++ {
		edge := span(outline[i-1], outline[i])
		if max(edge.Width(), edge.Height()) > 0 && min(edge.Width(), edge.Height()) <= thickestRule {
			a.addRule(edge)
		}
	}
}

func span(points ...point) glyph.Box {
	box := glyph.Box{Left: points[0].x, Top: points[0].y, Right: points[0].x, Bottom: points[0].y}
	for _, p := range points[1:] {
		box = glyph.Box{Left: min(box.Left, p.x), Top: min(box.Top, p.y), Right: max(box.Right, p.x), Bottom: max(box.Bottom, p.y)}
	}
	return box
}
