package pdfium

import (
	"math"

	"paperaudit/pipeline/internal/glyph"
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
	texts    []uint64
	// covered holds the text objects that were drawn before an image of the whole page.
	covered map[uint64]bool
}

func (d *Document) readArt(p *page) *art {
	a := &art{Document: d, bounds: p.bounds, covered: map[uint64]bool{}}
	get := d.function("FPDFPage_GetObject")
	for i := range max(0, d.callInt("FPDFPage_CountObjects", p.handle)) {
		a.add(get.call(p.handle, uint64(i)), p.display, 0)
	}
	return a
}

// add reads an object whose container's coordinates are displayed through outer.
func (a *art) add(object uint64, outer matrix, depth int) {
	switch a.call("FPDFPageObj_GetType", object) {
	case objectText:
		a.texts = append(a.texts, object)
	case objectPath:
		if box, ok := a.visibleBox(object, outer); ok {
			a.addPath(object, outer, box)
		}
	case objectImage:
		if box, ok := a.visibleBox(object, outer); ok {
			a.addImage(box)
		}
	case objectShading:
		if box, ok := a.visibleBox(object, outer); ok {
			a.addDrawing(box)
		}
	case objectForm:
		if depth == deepestForm {
			return
		}
		inner := a.matrixOf(object).then(outer)
		for i := range max(0, a.callInt("FPDFFormObj_CountObjects", object)) {
			a.add(a.call("FPDFFormObj_GetObject", object, uint64(i)), inner, depth+1)
		}
	}
}

func (a *art) matrixOf(object uint64) matrix {
	a.call("FPDFPageObj_GetMatrix", object, a.scratch)
	return a.scratchMatrix()
}

func (a *art) visibleBox(object uint64, outer matrix) (glyph.Box, bool) {
	if !a.fillFour("FPDFPageObj_GetBounds", object, 4) {
		return glyph.Box{}, false
	}
	return a.onPage(outer.box(a.float32At(0), a.float32At(1), a.float32At(2), a.float32At(3)))
}

// onPage cuts a box to the page.
func (a *art) onPage(box glyph.Box) (glyph.Box, bool) {
	return glyph.Box{
		Left: max(box.Left, 0), Top: max(box.Top, 0),
		Right: min(box.Right, a.bounds.Right), Bottom: min(box.Bottom, a.bounds.Bottom),
	}, box.Touches(a.bounds)
}

func (a *art) addImage(box glyph.Box) {
	// Some producers draw rules by stretching one pixel.
	if min(box.Width(), box.Height()) <= thickestRule/2 {
		a.addRule(box)
		return
	}
	a.images = append(a.images, box)
	if a.share(box) >= scanShare {
		for _, text := range a.texts {
			a.covered[text] = true
		}
		a.texts = nil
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
	if box, ok := a.onPage(box); ok && len(a.rules) < mostRules {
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
	all := append(a.images[:len(a.images):len(a.images)], a.drawings...)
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
