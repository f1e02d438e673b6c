package repair

import (
	"bytes"
	"cmp"
	_ "embed" // For the specimen sheet.
	"image"
	"image/png"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/lists"
)

//go:generate typst compile --ppi 72 specimen/specimen.typ specimen/specimen.png
//go:generate convert specimen/specimen.png -colorspace Gray -depth 4 -strip specimen/specimen.png

var (
	//go:embed specimen/specimen.png
	specimenSheet []byte
	//go:embed specimen/characters.txt
	specimenCharacters string
)

// The sheet's geometry in pixels, as specimen.typ sets it.
const (
	cellPixels  = 48
	emPixels    = 32
	baselineRow = 32
)

// specimens are the known shapes of each character, in several typefaces.
type specimens struct {
	characters []rune
	shapes     map[rune][]*shape
}

var loadSpecimens = sync.OnceValue(func() *specimens {
	decoded, err := png.Decode(bytes.NewReader(specimenSheet))
	sheet, ok := decoded.(*image.Gray)
	if err != nil || !ok {
		panic("repair: the embedded specimen sheet is not a grey PNG")
	}
	s := &specimens{characters: []rune(strings.TrimSpace(specimenCharacters)), shapes: map[rune][]*shape{}}
	for row := range sheet.Rect.Dy() / cellPixels {
		missing := cutCell(sheet, len(s.characters), row)
		for column, character := range s.characters {
			cell := cutCell(sheet, column, row)
			if shape := newShape(cell); shape != nil && !slices.Equal(cell.ink, missing.ink) {
				s.shapes[character] = append(s.shapes[character], shape)
			}
		}
	}
	// TeX's prime is a large stroke on the baseline, which is then set as a superscript.
	for _, prime := range s.shapes['′'] {
		s.shapes['′'] = append(s.shapes['′'], &shape{frame{width: 0.24, top: 0.55, bottom: 0.04}, prime.pattern})
	}
	return s
})

func cutCell(sheet *image.Gray, column, row int) bitmap {
	cell := bitmap{width: cellPixels, height: cellPixels, em: emPixels, baseline: baselineRow, ink: make([]uint8, 0, cellPixels*cellPixels)}
	for y := range cellPixels {
		start := sheet.PixOffset(column*cellPixels, row*cellPixels+y)
		for _, grey := range sheet.Pix[start : start+cellPixels] {
			cell.ink = append(cell.ink, ^grey)
		}
	}
	return cell
}

// match is how far a shape is from the nearest specimen of a character.
type match struct {
	character rune
	distance  float64
}

// rank returns every character's match, the closest first.
func (s *specimens) rank(seen *shape) []match {
	matches := lists.Map(s.characters, func(character rune) match { return match{character, s.distance(seen, character)} })
	sortMatches(matches)
	return matches
}

func sortMatches(matches []match) {
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.distance, b.distance) })
}

func (s *specimens) distance(seen *shape, character rune) float64 {
	distance := unlike
	for _, known := range s.shapes[character] {
		// Most specimens are ruled out by their size alone.
		if d := seen.frame.distance(known.frame); d < distance {
			distance = min(distance, d+seen.patternDistance(known))
		}
	}
	return distance
}

// resembles returns the distance to a character by pattern alone, whatever the size and place.
func (s *specimens) resembles(seen *shape, character rune) float64 {
	distance := unlike
	for _, known := range s.shapes[character] {
		distance = min(distance, seen.patternDistance(known))
	}
	return distance
}

// fits reports whether ink of this size and place could be the character. It could be any that has no specimen.
func (s *specimens) fits(character rune, ink frame) bool {
	// Typefaces differ by less than this; a comma and a less-than sign by more.
	const tolerance = 0.17
	known := s.shapes[character]
	return len(known) == 0 || slices.ContainsFunc(known, func(k *shape) bool { return ink.isWithin(tolerance, k.frame) })
}
