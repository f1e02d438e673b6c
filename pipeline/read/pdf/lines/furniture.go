package lines

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/inline"
	"paperaudit/schemas"
)

const (
	// edgeShare is the part of a page's height, at its top and at its foot, where running heads stand.
	edgeShare = 0.14
	// headShare is on how many pages a running head recurs: less than half, since left and right pages differ.
	headShare = 0.3
	// stampShare is on how many pages a watermark or a note in the side margin recurs.
	stampShare = 0.7
	// outerShare is the part of a page's height, at either end, into which its text never reaches.
	outerShare = 0.084
	// shortPaper has too few pages for a share of them to mean anything.
	shortPaper = 4
	// fewestLetters tells a running head from the marks and units that recur by chance.
	fewestLetters = 4
	// longestCell is in glyphs. What is longer is no table's cell, and no page number.
	longestCell = 11
	// drift is how many points furniture may move between pages.
	drift = 3
)

// StripFurniture removes running heads, page numbers, line numbers and whatever
// else recurs in one place on most pages. It returns the text of what recurred,
// page by page, since that often names the journal and the DOI.
func StripFurniture(sheets []Sheet, pages int) []string {
	all := make([][]fragment, len(sheets))
	for i := range sheets {
		all[i] = fragments(withoutLeaders(sheets[i].Glyphs))
	}
	stripLineNumbers(all, pages)
	seen, places := map[place][]int{}, make([][]place, len(sheets))
	for i, sheet := range sheets {
		for _, f := range all[i] {
			at := placeOf(f, sheet)
			places[i] = append(places[i], at)
			if on := seen[at]; len(on) == 0 || on[len(on)-1] != sheet.Number {
				seen[at] = append(on, sheet.Number)
			}
		}
	}
	var furniture []string
	for i := range sheets {
		recurring := recurringFragments(all[i], places[i], sheets[i], seen, pages)
		kept := make([]glyph.Glyph, 0, len(sheets[i].Glyphs))
		var removed []fragment
		for n, f := range all[i] {
			if recurring[n] {
				removed = append(removed, f)
			} else {
				kept = append(kept, f.glyphs...)
			}
		}
		sheets[i].Glyphs, furniture = kept, append(furniture, rowTexts(removed)...)
	}
	return furniture
}

// rowTexts joins the fragments that share a baseline.
func rowTexts(found []fragment) []string {
	row := func(f fragment) float64 { return math.Round(f.baseline / drift) }
	slices.SortStableFunc(found, func(a, b fragment) int {
		return cmp.Or(cmp.Compare(row(a), row(b)), cmp.Compare(a.box.Left, b.box.Left))
	})
	var texts []string
	for i, f := range found {
		if text := words.Clean(inline.Text(f.glyphs)); i > 0 && row(found[i-1]) == row(f) {
			texts[len(texts)-1] += " " + text
		} else {
			texts = append(texts, text)
		}
	}
	return texts
}

// withoutLeaders drops the runs of dots and dashes with which rules and leaders are drawn.
func withoutLeaders(glyphs []glyph.Glyph) []glyph.Glyph {
	const shortestLeader = 8
	kept := glyphs[:0]
	for from := 0; from < len(glyphs); {
		to := from + 1
		for to < len(glyphs) && glyphs[to].Rune == glyphs[from].Rune {
			to++
		}
		// A table's empty cells may hold a dot each, but those stand far apart.
		if to-from < shortestLeader || !strings.ContainsRune(".·…_", glyphs[from].Rune) || !glyphs[from].Box.Grow(glyphs[from].Size).Touches(glyphs[from+1].Box) {
			kept = append(kept, glyphs[from:to]...)
		}
		from = to
	}
	return kept
}

// place is a text, whatever its numbers, at a height.
type place struct {
	letters string
	// level counts steps of [drift] from the top, or back from the foot in the lower half.
	level int
	size  int
	// offset is a bare number less the page's own, which is the same for all page numbers.
	offset int
}

func placeOf(f fragment, sheet Sheet) place {
	y := f.baseline
	if y > sheet.Height/2 {
		y -= sheet.Height
	}
	text := f.runes()
	at := place{letters: words.Letters(text), level: int(math.Round(y / drift)), size: int(math.Round(f.size))}
	if number, err := strconv.Atoi(strings.Trim(text, "-–|")); err == nil {
		at.offset = number - sheet.Number
	}
	return at
}

var pageNumber = pattern.MustCompile(`^(?i)[-–|]?(?:page)?\d{1,4}(?:(?:of|de|von|sur|/)\d+)?[-–|]?$`)

func recurringFragments(found []fragment, places []place, sheet Sheet, seen map[place][]int, pages int) []bool {
	recurring := make([]bool, len(found))
	repeats := make([]float64, len(found))
	// The text block spans the fragments that do not recur; running heads lie outside it.
	top, bottom := sheet.Height, 0.0
	for i, f := range found {
		at := places[i]
		for _, step := range []int{-1, 0, 1} {
			repeats[i] += float64(len(seen[place{at.letters, at.level + step, at.size, at.offset}]))
		}
		recurring[i] = len(at.letters) >= fewestLetters && repeats[i] >= max(3, stampShare*float64(pages))
		if repeats[i] < 2 && len(at.letters) >= fewestLetters {
			top, bottom = min(top, f.baseline), max(bottom, f.baseline)
		}
	}
	for i, f := range found {
		atTop, atFoot := f.baseline < edgeShare*sheet.Height, f.baseline > (1-edgeShare)*sheet.Height
		outside := f.baseline < top+drift || f.baseline > bottom-drift
		text := f.runes()
		switch {
		case isFolio(f, sheet) && repeats[i] >= max(3, stampShare*float64(pages)) && standsApart(f, found),
			isLogo(f, sheet) && repeats[i] >= max(2, headShare*float64(pages)):
			recurring[i] = true
		case !atTop && !atFoot, document.IsCaption(text):
		case pageNumber.MatchString(text):
			recurring[i] = outside && standsApart(f, found) && (repeats[i] >= 2 || atFoot) ||
				len(text) > 3 && strings.HasSuffix(text, "of"+strconv.Itoa(pages))
		case len(places[i].letters) >= fewestLetters && repeats[i] >= max(2, headShare*float64(pages)),
			pages <= shortPaper && outside && repeats[i] >= 2 && len(f.glyphs) >= longestCell:
			recurring[i] = true
		}
	}
	withCompanions(found, recurring, sheet.Height)
	return recurring
}

// isFolio reports whether a fragment is a bare number low on the page, where a deep margin may put the page's own.
func isFolio(f fragment, sheet Sheet) bool {
	const lowShare = 0.75
	if f.baseline <= lowShare*sheet.Height {
		return false
	}
	_, err := strconv.Atoi(f.runes())
	return err == nil
}

// isLogo reports whether a fragment is a few glyphs that are no characters, beyond the reach of the text.
func isLogo(f fragment, sheet Sheet) bool {
	return isOuter(f, sheet.Height) && len(f.glyphs) <= longestCell && strings.ContainsRune(f.runes(), schemas.Unreadable)
}

func isOuter(f fragment, height float64) bool {
	return f.baseline < outerShare*height || f.baseline > (1-outerShare)*height
}

// isInParagraph reports whether a fragment is a line of prose with the next close under it.
func isInParagraph(f fragment, found []fragment, recurring []bool) bool {
	const shortestLine = 4 * longestCell
	for n, next := range found {
		if pitch := next.baseline - f.baseline; !recurring[n] && pitch > drift && pitch < 1.5*f.size && min(len(f.glyphs), len(next.glyphs)) >= shortestLine &&
			math.Abs(next.size-f.size) < 0.2 && math.Abs(next.box.Left-f.box.Left) < 2*f.size {
			return true
		}
	}
	return false
}

// standsApart tells a page number from a table's cell or a sentence's last line, which have close neighbours.
func standsApart(f fragment, found []fragment) bool {
	numbers := 0
	for _, other := range found {
		distance := math.Abs(other.baseline - f.baseline)
		if distance > drift && distance < 1.3*f.size && glyph.Overlap(f.box, other.box) > 0 && math.Abs(other.size-f.size) < 0.5 && len(other.glyphs) <= longestCell {
			return false
		}
		if distance <= drift && pageNumber.MatchString(other.runes()) {
			numbers++
		}
	}
	return numbers <= 2
}

// withCompanions adds the short fragments that share a baseline with a running head.
func withCompanions(found []fragment, recurring []bool, height float64) {
	for i, head := range found {
		if !recurring[i] || head.baseline > edgeShare*height && head.baseline < (1-edgeShare)*height {
			continue
		}
		for n, f := range found {
			if math.Abs(f.baseline-head.baseline) < 1 && (isOuter(f, height) || len(f.glyphs) <= longestCell) &&
				!document.IsCaption(f.runes()) && !isInParagraph(f, found, recurring) {
				recurring[n] = true
			}
		}
	}
}
