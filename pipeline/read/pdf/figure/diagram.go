package figure

import (
	"cmp"
	"math"
	"slices"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
)

const (
	fewestBoxes = 3
	// longestBox is in lines of prose. A longer one is a sidebar.
	longestBox = 8
	// slack is how far, in points, the ends of two lines may be apart and still meet.
	slack = 3.5
	// longestArrow is in points. Boxes that are further apart belong to different figures.
	longestArrow = 150
)

var (
	labelledCount = pattern.MustCompile(`\b[nN] ?[=:] ?\d`)
	anyCount      = pattern.MustCompile(`(?:^|[ (=:])\d+(?:$|[ ,;)*])`)
	flowWords     = pattern.MustCompile(`(?i)screen|eligib|exclu|randomi|randomly|allocat|assigned|analy[sz]|lost|follow.?up|records|includ|enrol|` +
		`complet|withdr|identified|received|recruit|dropped|declined|invited|discontinu`)
)

// flowDiagrams finds the groups of framed texts that count people or papers through the stages of a study.
func flowDiagrams(sheet *lines.Sheet) (diagrams [][]Part) {
	frames := slices.Concat(sheet.Frames, ruledFrames(sheet.Rules))
	if len(frames) < fewestBoxes {
		return nil
	}
	for _, boxes := range neighbours(framedTexts(sheet, frames)) {
		var extent glyph.Box
		counting := 0
		for _, box := range boxes {
			if extent = extent.Union(box.Frame); anyCount.MatchString(box.Text()) && flowWords.MatchString(box.Text()) {
				counting++
			}
		}
		if len(boxes) < fewestBoxes || counting < 2 {
			continue
		}
		for _, loose := range paragraphs(linesOf(sheet, without(sheet.Glyphs, boxes))) {
			// A list of exclusions often stands beside the boxes, with no frame of its own.
			isBeside := labelledCount.MatchString(loose.Text()) && flowWords.MatchString(loose.Text()) && len(loose.Lines[0].Glyphs) < 45 &&
				within(loose.Frame, glyph.Box{Left: extent.Left - longestArrow*2, Top: extent.Top, Right: extent.Right + longestArrow*2, Bottom: extent.Bottom})
			if (within(loose.Frame, extent.Grow(slack)) || isBeside) && !loose.isCaption() && !loose.isProse() {
				boxes = append(boxes, loose)
			}
		}
		slices.SortStableFunc(boxes, func(a, b Part) int {
			return cmp.Or(cmp.Compare(math.Round(a.Frame.Top), math.Round(b.Frame.Top)), cmp.Compare(a.Frame.Left, b.Frame.Left))
		})
		diagrams = append(diagrams, boxes)
	}
	return diagrams
}

// ruledFrames finds the boxes that are drawn a side at a time. The bottom may have been cropped.
func ruledFrames(rules []glyph.Box) (frames []glyph.Box) {
	const narrowest, lowest, mostRules = 20, 8, 1500
	if len(rules) > mostRules {
		return nil
	}
	sides := slices.DeleteFunc(slices.Clone(rules), func(rule glyph.Box) bool { return rule.Height() < lowest })
	for _, top := range rules {
		hanging := func(x float64) int {
			return slices.IndexFunc(sides, func(side glyph.Box) bool {
				return math.Abs(side.MidX()-x) < slack && math.Abs(side.Top-top.MidY()) < slack
			})
		}
		if top.Width() < narrowest {
			continue
		}
		if left, right := hanging(top.Left), hanging(top.Right); left >= 0 && right >= 0 && math.Abs(sides[left].Bottom-sides[right].Bottom) < slack {
			frames = append(frames, top.Union(sides[left]))
		}
	}
	return frames
}

// framedTexts gives each glyph to the smallest frame that holds it. It leaves out a table's cells and rows, and a border around other frames.
func framedTexts(sheet *lines.Sheet, frames []glyph.Box) (boxes []Part) {
	slices.SortStableFunc(frames, func(a, b glyph.Box) int { return cmp.Compare(a.Width()*a.Height(), b.Width()*b.Height()) })
	held := make([][]glyph.Glyph, len(frames))
	for _, g := range sheet.Glyphs {
		if at := slices.IndexFunc(frames, func(frame glyph.Box) bool { return frame.Holds(g.Box) }); at >= 0 {
			held[at] = append(held[at], g)
		}
	}
	var used []Part
	for i, frame := range frames {
		isBorder := slices.ContainsFunc(used, func(inner Part) bool { return within(inner.Frame, frame.Grow(slack)) })
		if found := linesOf(sheet, held[i]); len(found) > 0 && !isBorder {
			used = append(used, Part{frame, found})
		}
	}
	for _, box := range used {
		isCell := slices.ContainsFunc(used, func(other Part) bool {
			a, b := box.Frame, other.Frame
			return math.Abs(a.Top-b.Top) < 1 && math.Abs(a.Bottom-b.Bottom) < 1 && math.Abs(glyph.Overlap(a, b)) < 2
		})
		if !isCell && !box.isRow() && !box.isCaption() && (!box.isProse() || len(box.Lines) <= longestBox) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// isRow reports whether three texts stand side by side. Two may be a reason and its count.
func (p Part) isRow() bool {
	for i := 2; i < len(p.Lines); i++ {
		if p.Lines[i].Baseline-p.Lines[i-2].Baseline < 1 {
			return true
		}
	}
	return false
}

// neighbours groups the boxes that an arrow could join.
func neighbours(boxes []Part) (groups [][]Part) {
	for _, box := range boxes {
		joined := []Part{box}
		groups = slices.DeleteFunc(groups, func(group []Part) bool {
			isNear := slices.ContainsFunc(group, func(other Part) bool { return other.Frame.Grow(longestArrow).Touches(box.Frame) })
			if isNear {
				joined = append(joined, group...)
			}
			return isNear
		})
		groups = append(groups, joined)
	}
	return groups
}
