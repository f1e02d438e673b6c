package layout

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
)

// measures describe a paper's body text.
type measures struct {
	face lines.Face
	// size and leading are in points; leading is from baseline to baseline.
	size, leading float64
	// floor is the lowest baseline.
	floor float64
}

// fullLine is how many glyphs a line of prose has in even a narrow column.
const fullLine = 28

// Sizes as shares of the body's.
const (
	// smallestProse is the least size of a section in small print.
	smallestProse = 0.65
	// smallestText is the least size of a quotation, an abstract or a byline.
	smallestText = 0.75
	// smallPrint is the size below which type is plainly smaller than the body's.
	smallPrint = 0.93
	// largestText is the most size of a passage that is set off in the running text.
	largestText = 1.15
	// largePrint is the size above which it is plainly larger.
	largePrint = 1.08
)

// measure finds the style in which most prose is set.
func measure(sheets [][]*lines.Line) measures {
	m := measures{size: bodySize(sheets)}
	faces, names, leadings := map[string]lines.Face{}, map[string]float64{}, map[float64]float64{}
	for _, sheet := range sheets {
		for i, line := range sheet {
			if !sameSize(line.Size, m.size) {
				continue
			}
			if names[line.Face.Name] += float64(len(line.Glyphs)); !line.Face.Bold || faces[line.Face.Name] == (lines.Face{}) {
				faces[line.Face.Name] = line.Face
			}
			if n := lineAbove(sheet, i); n >= 0 && len(sheet[n].Glyphs) >= fullLine && sheet[n].Face == line.Face && sameSize(sheet[n].Size, m.size) {
				leadings[math.Round((line.Baseline-sheet[n].Baseline)*2)/2]++
				m.floor = max(m.floor, line.Baseline)
			}
		}
	}
	m.face, m.leading = faces[commonest(names)], max(commonest(leadings), m.size)
	return m
}

func bodySize(sheets [][]*lines.Line) float64 {
	// The references, at the end, can be longer than the paper, so the later pages count for less.
	const earlyShare, lateWeight = 0.6, 0.3
	sizes := map[float64]float64{}
	for i, sheet := range sheets {
		weight := 1.0
		if float64(i) >= earlyShare*float64(len(sheets)) {
			weight = lateWeight
		}
		for _, line := range sheet {
			if len(line.Glyphs) >= fullLine {
				sizes[line.Size] += weight * float64(len(line.Glyphs))
			} else {
				sizes[line.Size] += weight
			}
		}
	}
	return commonest(sizes)
}

// inBodyType reports whether a piece has the body's face and size.
func (m measures) inBodyType(p *piece) bool { return p.face() == m.face && sameSize(p.size(), m.size) }

// commonest returns the key with the greatest weight, and the least of those that tie.
func commonest[K cmp.Ordered](weights map[K]float64) K {
	var best K
	most := 0.0
	for _, key := range slices.Sorted(maps.Keys(weights)) {
		if weights[key] > most {
			best, most = key, weights[key]
		}
	}
	return best
}

// sameSize allows for the scaling by which some typesetters fit a line.
func sameSize(a, b float64) bool { return math.Abs(a-b) <= 0.035*max(a, b) }

// lineAbove returns the index of the nearest line above the one at i that shares its column, or -1.
func lineAbove(sheet []*lines.Line, i int) int {
	const farthest = 4 // ems
	line := sheet[i]
	for n := i - 1; n >= 0 && line.Baseline-sheet[n].Baseline < farthest*line.Size; n-- {
		// An indented line may start beyond the end of a very short one.
		reach := line.Box
		reach.Left -= 3 * line.Size
		startsInReach := reach.Left < sheet[n].Box.Left && sheet[n].Box.Left < line.Box.Left
		if line.Baseline-sheet[n].Baseline > 0.5*line.Size && (glyph.Overlap(line.Box, sheet[n].Box) > 0 || startsInReach) {
			return n
		}
	}
	return -1
}
