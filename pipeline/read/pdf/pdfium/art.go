package pdfium

import (
	"math"
	"slices"

	"paperaudit/pipeline/read/pdf/glyph"
)

// Kinds of page object.
const (
	objectText    = 1
	objectPath    = 2
	objectImage   = 3
	objectShading = 4
	objectForm    = 5
)

const (
	// thickestRule is in points; a filled box that is thicker is shading.
	thickestRule = 3.0
	// mostRules is more than a table with a border on every cell needs. Further paths are drawings.
	mostRules = 12000
	// mostSegments allows a table's whole grid in one path.
	mostSegments = 4000
	// deepestForm bounds the nesting of form XObjects.
	deepestForm = 32
	// scanShare is how much of its page a scanned image covers, at least.
	scanShare = 0.6
)

// art is what a page draws besides text.
type art struct {
	*Document
	bounds   glyph.Box
	rules    []glyph.Box
	images   []glyph.Box
	drawings []glyph.Box
	frames   []glyph.Box
	// traced counts the segments that were looked at for frames, which bounds the work on a huge plot.
	traced int
	// shades bound the boxes, filled or not, whose edges are among the rules.
	shades []glyph.Box
	texts  []textObject
	// covered holds the text objects that were drawn before an image of the whole page.
	covered map[uint64]bool
	// clips bound what shows of the text objects in forms. A figure is often a
	// whole page of another document, cropped, with that page's text still in it.
	clips map[uint64]glyph.Box
}

// textObject is a text object and where it stands.
type textObject struct {
	handle  uint64
	display matrix
}

// container is the page, or a form on it.
type container struct {
	// display maps its coordinates to the displayed page, and clip bounds what shows of it.
	display matrix
	clip    glyph.Box
	depth   int
}

func (d *Document) readArt(p *page) *art {
	a := &art{Document: d, bounds: p.bounds, covered: map[uint64]bool{}, clips: map[uint64]glyph.Box{}}
	get := d.function("FPDFPage_GetObject")
	for i := range max(0, d.callInt("FPDFPage_CountObjects", p.handle)) {
		a.add(get.call(p.handle, uint64(i)), container{display: p.display, clip: p.bounds})
	}
	return a
}

func (a *art) add(object uint64, in container) {
	kind := a.call("FPDFPageObj_GetType", object)
	if kind == objectText {
		a.texts = append(a.texts, textObject{object, in.display})
		if in.depth > 0 {
			a.clips[object] = a.clipOf(object, in)
		}
		return
	}
	box, clip := a.boundsOf(object, in.display), in.clip
	if kind != objectPath || in.depth > 0 {
		clip = a.clipOf(object, in)
	}
	box, shows := cut(box, clip)
	switch {
	case !shows && kind != objectForm:
	case kind == objectPath:
		a.addPath(object, in.display, box)
	case kind == objectImage:
		a.addImage(box)
	case kind == objectShading:
		a.addDrawing(box)
	case kind == objectForm && in.depth < deepestForm:
		form := container{a.matrixOf(object).then(in.display), clip, in.depth + 1}
		for i := range max(0, a.callInt("FPDFFormObj_CountObjects", object)) {
			a.add(a.call("FPDFFormObj_GetObject", object, uint64(i)), form)
		}
	}
}

func (a *art) boundsOf(object uint64, display matrix) glyph.Box {
	a.fillFour("FPDFPageObj_GetBounds", object, 4)
	return display.box(a.float32At(0), a.float32At(1), a.float32At(2), a.float32At(3))
}

// addLostText files as pictures the lone symbols that gave no glyph, so that glyph repair can find them.
// PDFium drops one that is encoded as a space when a space precedes it.
func (a *art) addLostText(read map[uint64]bool, glyphs []glyph.Glyph) {
	const thinnest, largest, mostTries = 0.2, 16, 200
	tries := 0
	for _, text := range a.texts {
		if read[text.handle] || tries == mostTries {
			continue
		}
		box := a.boundsOf(text.handle, text.display)
		if min(box.Width(), box.Height()) < thinnest || max(box.Width(), box.Height()) > largest || !a.bounds.Holds(box) {
			continue
		}
		tries++
		// It also drops text that repeats other text in place.
		if !slices.ContainsFunc(glyphs, func(g glyph.Glyph) bool { return g.Box.Holds(box) }) {
			a.images = append(a.images, box)
		}
	}
}

// isWhiteOnWhite reports whether a text object is filled with the colour of the bare paper under it.
func (a *art) isWhiteOnWhite(text uint64, at glyph.Box) bool {
	if len(a.shades)+len(a.images)+len(a.drawings) > mostRules || a.shows("FPDFPageObj_GetFillColor", text) {
		return false
	}
	return !slices.ContainsFunc(a.shades, at.Touches) && !slices.ContainsFunc(a.images, at.Touches) && !slices.ContainsFunc(a.drawings, at.Touches)
}

func (a *art) matrixOf(object uint64) matrix {
	a.call("FPDFPageObj_GetMatrix", object, a.scratch)
	return a.scratchMatrix()
}

// clipOf narrows the container's clip by those of the object's own that are simple shapes.
func (a *art) clipOf(object uint64, in container) glyph.Box {
	const mostCorners = 6
	clip := in.clip
	paths := a.call("FPDFPageObj_GetClipPath", object)
	for path := range uint64(max(0, a.callInt("FPDFClipPath_CountPaths", paths))) {
		count := a.callInt("FPDFClipPath_CountPathSegments", paths, path)
		if count <= 0 || count > mostCorners {
			continue
		}
		corners := make([]point, count)
		for i := range corners {
			corners[i] = a.pointOf(a.call("FPDFClipPath_GetPathSegment", paths, path, uint64(i)), in.display)
		}
		clip, _ = cut(span(corners...), clip)
	}
	return clip
}

// cut returns the part of a box inside a clip, and whether there is one. If not, the result holds no point.
func cut(box, clip glyph.Box) (glyph.Box, bool) {
	box = glyph.Box{
		Left: max(box.Left, clip.Left), Top: max(box.Top, clip.Top),
		Right: min(box.Right, clip.Right), Bottom: min(box.Bottom, clip.Bottom),
	}
	return box, box.Width() >= 0 && box.Height() >= 0
}

func (a *art) addImage(box glyph.Box) {
	// Some producers draw rules by stretching one pixel.
	if min(box.Width(), box.Height()) <= thickestRule/2 {
		a.addRule(box)
		return
	}
	a.images = append(a.images, box)
	if a.share(box) >= scanShare {
		for _, text := range a.texts[len(a.covered):] {
			a.covered[text.handle] = true
		}
	}
}

func (a *art) share(box glyph.Box) float64 {
	return box.Width() * box.Height() / (a.bounds.Width() * a.bounds.Height())
}

// isScan reports whether images, in one piece or in strips, cover most of the page.
func (a *art) isScan() bool {
	covered := 0.0
	for _, image := range a.images {
		covered += a.share(image)
	}
	return covered >= scanShare
}

func (a *art) addRule(box glyph.Box) {
	if box, ok := cut(box, a.bounds); ok && len(a.rules) < mostRules {
		a.rules = append(a.rules, box)
	}
}

// addDrawing merges a piece into a recent drawing that it touches. Pieces of
// one figure follow each other, and a bounded search keeps huge plots linear.
func (a *art) addDrawing(box glyph.Box) {
	const recent, gap = 16, 1.0
	for i := len(a.drawings) - 1; i >= max(0, len(a.drawings)-recent); i-- {
		if a.drawings[i].Grow(gap).Touches(box) {
			a.drawings[i] = a.drawings[i].Union(box)
			return
		}
	}
	a.drawings = append(a.drawings, box)
}

// pictures returns the images and drawings; where they are very many, neighbours in drawing order become one.
func (a *art) pictures() []glyph.Box {
	const mostPictures = 600
	all := slices.Concat(a.images, a.drawings)
	if len(all) <= mostPictures {
		return all
	}
	group := int(math.Ceil(float64(len(all)) / mostPictures))
	merged := make([]glyph.Box, (len(all)+group-1)/group)
	for i, box := range all {
		merged[i/group] = merged[i/group].Union(box)
	}
	return merged
}
