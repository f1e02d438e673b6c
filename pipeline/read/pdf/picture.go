package pdf

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"sync"
	"unicode"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/pdfium"
	"paperaudit/schemas"
)

// Spot is some numbers, or words, on a page.
type Spot struct {
	// Regions are where the block stands.
	Regions []schemas.Region
	// Line is the sentence or table row, and Parts are the stretches of it to mark, in order.
	Line  string
	Parts []string
}

const (
	pictureDPI = 144
	// contextLines of text show above and below the mark, and margin, in points, beside the column.
	contextLines = 1.6
	margin       = 4
)

// Pictures returns a PNG of each spot as it is printed, with its parts marked. One is nil if its spot cannot be told for certain.
func (r *Reader) Pictures(data []byte, spots []Spot) (pngs [][]byte, err error) {
	opened, err := r.engine.Open(data)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	p := painter{opened: opened}
	p.whole = sync.OnceValues(func() (*glyph.File, error) { return readRepaired(opened, nil) })
	pngs = make([][]byte, len(spots))
	for i := 0; i < len(spots) && err == nil; i++ {
		pngs[i], err = p.paint(spots[i])
	}
	return pngs, err
}

// painter draws the spots of one PDF.
type painter struct {
	opened *pdfium.Document
	whole  func() (*glyph.File, error)
	// last has the glyphs of lastPages, which the next spot often shares.
	last      *glyph.File
	lastPages []int
}

func (p *painter) find(spot Spot) (file *glyph.File, marks [][]digit, err error) {
	pages := lists.Map(spot.Regions, func(region schemas.Region) int { return region.Page })
	if pages = slices.Compact(pages); p.last == nil || !slices.Equal(pages, p.lastPages) {
		if p.last, err = readRepaired(p.opened, pages); err != nil {
			return nil, nil, err
		}
	}
	if p.lastPages, marks = pages, findSpot(digitsIn(p.last, spot), spot); len(marks) > 0 {
		return p.last, marks, nil
	}
	// Mending a font may take what the other pages show of it.
	if file, err = p.whole(); err != nil {
		return nil, nil, err
	}
	return file, findSpot(digitsIn(file, spot), spot), nil
}

func (p *painter) paint(spot Spot) ([]byte, error) {
	file, marks, err := p.find(spot)
	if len(marks) == 0 {
		return nil, err
	}
	region, turns := spot.Regions[marks[0][0].region], marks[0][0].Turns
	boxes := markBoxes(marks)
	crop := cropAround(boxes, boxOf(region), marks[0][0].Glyph, file.Pages[region.Page-1])
	drawn, err := p.opened.Render(region.Page, crop, pictureDPI)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, highlighted(drawn, crop, boxes, turns))
	return out.Bytes(), err
}

// digit is a printed digit, and the index of the region that it stands in. Digits alone
// are compared, since they are what survives of a sentence's hyphens, spaces and symbols.
type digit struct {
	glyph.Glyph
	region int
}

func boxOf(region schemas.Region) glyph.Box {
	return glyph.Box{Left: float64(region.Box[0]), Top: float64(region.Box[1]), Right: float64(region.Box[2]), Bottom: float64(region.Box[3])}
}

func holds(box glyph.Box, x, y float64) bool {
	return box.Left <= x && x <= box.Right && box.Top <= y && y <= box.Bottom
}

func digitsIn(file *glyph.File, spot Spot) (digits []digit) {
	signsOf := spot.signs()
	for i, region := range spot.Regions {
		if region.Page < 1 || region.Page > len(file.Pages) {
			continue
		}
		for _, g := range file.Pages[region.Page-1].Glyphs {
			if sign := signsOf(string(g.Rune)); sign != "" && boxOf(region).Grow(1).Holds(g.Box) {
				g.Rune = rune(sign[0])
				digits = append(digits, digit{g, i})
			}
		}
	}
	return digits
}

// signs keeps a text's digits or, where a part has none, its letters, but for those that ligatures hide.
func (s Spot) signs() func(string) string {
	if !slices.ContainsFunc(s.Parts, func(part string) bool { return digitsOf(part) == "" }) {
		return digitsOf
	}
	return func(text string) string {
		return strings.Map(func(r rune) rune {
			if r = unicode.ToLower(r); r < 'a' || r > 'z' || strings.ContainsRune("fil", r) {
				return -1
			}
			return r
		}, text)
	}
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if raised := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹"), r); raised >= 0 {
			return '0' + rune(raised)
		}
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// findSpot returns the digits of each part. It goes by the whole line, or else by a part that is printed only once.
func findSpot(digits []digit, spot Spot) (marks [][]digit) {
	printed, signsOf := make([]byte, len(digits)), spot.signs()
	for i, d := range digits {
		printed[i] = byte(d.Rune)
	}
	lineStart, offsets := bytes.Index(printed, []byte(signsOf(spot.Line))), spot.offsets()
	for i, part := range spot.Parts {
		wanted := []byte(signsOf(part))
		start := bytes.Index(printed, wanted)
		if lineStart >= 0 && offsets != nil {
			start = lineStart + len(signsOf(spot.Line[:offsets[i]]))
		} else if bytes.LastIndex(printed, wanted) != start {
			continue
		}
		if start >= 0 && len(wanted) > 0 {
			marks = append(marks, digits[start:start+len(wanted)])
		}
	}
	return marks
}

// offsets places the parts in the line as close together as they can be, since a row may repeat a cell. It is nil if one is missing.
func (s Spot) offsets() []int {
	end := 0
	for _, part := range s.Parts {
		at := strings.Index(s.Line[end:], part)
		if at < 0 {
			return nil
		}
		end += at + len(part)
	}
	offsets := make([]int, len(s.Parts))
	for i, part := range slices.Backward(s.Parts) {
		offsets[i] = strings.LastIndex(s.Line[:end], part)
		end = offsets[i]
	}
	return offsets
}

// markBoxes gives each part a box for each line that it is printed on, within the first part's region.
func markBoxes(marks [][]digit) (boxes []glyph.Box) {
	for _, part := range marks {
		for i, d := range part {
			if d.region != marks[0][0].region {
				continue
			}
			if i > 0 && len(boxes) > 0 && onOneLine(part[i-1].Glyph, d.Glyph) {
				boxes[len(boxes)-1] = boxes[len(boxes)-1].Union(d.Box)
			} else {
				boxes = append(boxes, d.Box)
			}
		}
	}
	return boxes
}

func onOneLine(a, b glyph.Glyph) bool {
	apart := a.Y - b.Y
	if a.Turns%2 == 1 {
		apart = a.X - b.X
	}
	return max(apart, -apart) < 0.7*max(a.Size, b.Size)
}

// cropAround spans the column along the text, and a little more than the marks across it.
func cropAround(marks []glyph.Box, column glyph.Box, sample glyph.Glyph, page glyph.Page) glyph.Box {
	var crop glyph.Box
	for _, mark := range marks {
		crop = crop.Union(mark)
	}
	crop, column = crop.Grow(contextLines*sample.Size), column.Grow(margin)
	if sample.Turns%2 == 1 {
		crop.Top, crop.Bottom = column.Top, column.Bottom
	} else {
		crop.Left, crop.Right = column.Left, column.Right
	}
	return glyph.Box{Left: max(crop.Left, 0), Top: max(crop.Top, 0), Right: min(crop.Right, page.Width), Bottom: min(crop.Bottom, page.Height)}
}

// shades of grey are enough for print, and keep the file small.
const shades = 16

// highlighted turns the picture upright, in grey, with the marks as if under a yellow highlighter.
func highlighted(drawn *image.RGBA, crop glyph.Box, marks []glyph.Box, turns int) image.Image {
	palette := make(color.Palette, 2*shades)
	for i := range shades {
		level := uint8(i * 255 / (shades - 1))
		palette[i], palette[shades+i] = color.Gray{Y: level}, color.RGBA{R: level, G: level - level/10, B: level / 2, A: 255}
	}
	bounds := drawn.Bounds()
	width, height := bounds.Dx(), bounds.Dy()
	upright := image.NewPaletted(image.Rect(0, 0, width, height), palette)
	if turns%2 == 1 {
		upright = image.NewPaletted(image.Rect(0, 0, height, width), palette)
	}
	scale := crop.Width() / float64(width)
	for y := range height {
		for x := range width {
			index := greyOf(drawn.RGBAAt(bounds.Min.X+x, bounds.Min.Y+y)) / (256 / shades)
			if slices.ContainsFunc(marks, func(mark glyph.Box) bool {
				return holds(mark.Grow(0.5), crop.Left+float64(x)*scale, crop.Top+float64(y)*scale)
			}) {
				index += shades
			}
			to := [4]image.Point{{x, y}, {height - 1 - y, x}, {width - 1 - x, height - 1 - y}, {y, width - 1 - x}}[max(turns, 0)]
			upright.SetColorIndex(to.X, to.Y, index)
		}
	}
	return upright
}

// greyOf spares the many pixels that are grey already the conversion, which allocates.
func greyOf(pixel color.RGBA) uint8 {
	if pixel.R == pixel.G && pixel.G == pixel.B {
		return pixel.R
	}
	grey, _ := color.GrayModel.Convert(pixel).(color.Gray)
	return grey.Y
}
