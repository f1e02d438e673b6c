package layout

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"paperaudit/pipeline/internal/pdf/lines"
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

// measure finds the style in which most prose is set.
func measure(sheets [][]*lines.Line) measures {
	sizes := map[float64]float64{}
	for i, sheet := range sheets {
		// The references, at the end, can be longer than the paper.
		weight := 1.0
		if i*5 >= len(sheets)*3 {
			weight = 0.3
		}
		for _, line := range sheet {
			if len(line.Glyphs) >= fullLine {
				sizes[line.Size] += weight * float64(len(line.Glyphs))
			} else {
				sizes[line.Size] += weight
			}
		}
	}
	m := measures{size: commonest(sizes)}
	faces, names, leadings := map[string]lines.Face{}, map[string]float64{}, map[float64]float64{}
	for _, sheet := range sheets {
		for i, line := range sheet {
			if !sameSize(line.Size, m.size) {
				continue
			}
			if names[line.Face.Name] += float64(len(line.Glyphs)); !line.Face.Bold || faces[line.Face.Name] == (lines.Face{}) {
				faces[line.Face.Name] = line.Face
			}
			if above := lineAbove(sheet, i); above >= 0 && len(sheet[above].Glyphs) >= fullLine {
				if line.Baseline-sheet[above].Baseline < 3*m.size && sheet[above].Face == line.Face && sameSize(sheet[above].Size, m.size) {
					m.floor = max(m.floor, line.Baseline)
				}
				leadings[math.Round((line.Baseline-sheet[above].Baseline)*2)/2]++
			}
		}
	}
	m.face, m.leading = faces[commonest(names)], max(commonest(leadings), m.size)
	return m
}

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
		if line.Baseline-sheet[n].Baseline > 0.5*line.Size && (overlap(line.Box, sheet[n].Box) > 0 || reach.Left < sheet[n].Box.Left && sheet[n].Box.Left < line.Box.Left) {
			return n
		}
	}
	return -1
}
