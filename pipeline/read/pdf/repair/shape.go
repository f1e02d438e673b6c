package repair

import (
	"image"
	"math"
	"slices"
	"sync"

	"paperaudit/pipeline/read/pdf/glyph"
)

// bitmap is an upright picture of one glyph; ink is 255 where it is solid.
type bitmap struct {
	width, height int
	ink           []uint8
	// em and baseline are the font size and the baseline's depth, in pixels.
	em, baseline float64
}

// frame is the size and place of a glyph's ink, in ems above the baseline.
type frame struct{ width, top, bottom float64 }

// frameOf measures a glyph's ink across its own baseline.
func frameOf(g *glyph.Glyph) frame {
	f := frame{g.Ink.Width(), g.Y - g.Ink.Top, g.Y - g.Ink.Bottom}
	switch g.Turns {
	case 1:
		f = frame{g.Ink.Height(), g.X - g.Ink.Left, g.X - g.Ink.Right}
	case 2:
		f = frame{g.Ink.Width(), g.Ink.Bottom - g.Y, g.Ink.Top - g.Y}
	case 3:
		f = frame{g.Ink.Height(), g.Ink.Right - g.X, g.Ink.Left - g.X}
	}
	return frame{f.width / g.Size, f.top / g.Size, f.bottom / g.Size}
}

func (f frame) height() float64 { return f.top - f.bottom }

func (f frame) isWithin(tolerance float64, other frame) bool {
	return max(math.Abs(f.width-other.width), math.Abs(f.top-other.top), math.Abs(f.bottom-other.bottom)) <= tolerance
}

// distance weighs differences of size and place on the scale of [shape.patternDistance].
func (f frame) distance(other frame) float64 {
	width, height := f.width-other.width, f.height()-other.height()
	rise := (f.top + f.bottom - other.top - other.bottom) / 2
	return 0.8*width*width + 1.2*height*height + 2*rise*rise
}

const (
	// gridSize is fine enough to tell ≤ from <, and coarse enough to ignore serifs.
	gridSize = 14
	// leastExtent, in ems, keeps a bar or a dot from being stretched to fill the grid.
	leastExtent = 0.3
	// unlike is the distance at which shapes have nothing in common.
	unlike = 0.6
)

// shape is what a glyph looks like.
type shape struct {
	frame frame
	// pattern is its ink stretched over a grid, with a mean of zero and a length of one.
	pattern func() *[gridSize * gridSize]float32
}

// newShape returns nil for a blank picture.
func newShape(b bitmap) *shape {
	const faintest = 64
	left, right, top, bottom := b.width, 0, b.height, 0
	for y := range b.height {
		for x, ink := range b.ink[y*b.width : (y+1)*b.width] {
			if ink >= faintest {
				left, right, top, bottom = min(left, x), max(right, x+1), min(top, y), y+1
			}
		}
	}
	if bottom == 0 {
		return nil
	}
	inked := image.Rect(left, top, right, bottom)
	return &shape{
		frame:   frame{float64(inked.Dx()) / b.em, (b.baseline - float64(top)) / b.em, (b.baseline - float64(bottom)) / b.em},
		pattern: sync.OnceValue(func() *[gridSize * gridSize]float32 { return b.pattern(inked) }),
	}
}

func (b bitmap) pattern(inked image.Rectangle) *[gridSize * gridSize]float32 {
	across, down := spread(inked.Dx(), b.em), spread(inked.Dy(), b.em)
	var grid [gridSize * gridSize]float32
	for y := range inked.Dy() {
		var row [gridSize]float32
		for x := range inked.Dx() {
			if ink := float32(b.ink[(inked.Min.Y+y)*b.width+inked.Min.X+x]); ink > 0 {
				for i, weight := range across[x] {
					row[i] += ink * weight
				}
			}
		}
		for j, weight := range down[y] {
			for i, ink := range row {
				grid[j*gridSize+i] += ink * weight
			}
		}
	}
	// The square root lets hairlines count nearly as much as stems.
	var mean, length float32
	for i, ink := range grid {
		grid[i] = float32(math.Sqrt(float64(ink)))
		mean += grid[i] / float32(len(grid))
	}
	for i := range grid {
		grid[i] -= mean
		length += grid[i] * grid[i]
	}
	for i := range grid {
		grid[i] /= float32(math.Sqrt(float64(length)))
	}
	return &grid
}

// spread gives each of a run of pixels its blurred share of the grid's cells. The outer cells are a margin.
func spread(pixels int, em float64) [][gridSize]float32 {
	const blur = 1.5
	extent := max(float64(pixels), leastExtent*em)
	weights := make([][gridSize]float32, pixels)
	for p := range weights {
		at := gridSize/2 + (float64(p)+0.5-float64(pixels)/2)/extent*(gridSize-2)
		for cell := range gridSize {
			near := max(0, 1-math.Abs(float64(cell)+0.5-at)/blur)
			weights[p][cell] = float32(near * near)
		}
	}
	return weights
}

// patternDistance is 0 for shapes that differ only in size, and 1 for unrelated ones.
func (s *shape) patternDistance(other *shape) float64 {
	a, b := s.pattern(), other.pattern()
	// Four sums, since each addition must wait for the last one to the same sum.
	var s0, s1, s2, s3 float32
	for i := 0; i < len(a)-3; i += 4 {
		s0, s1, s2, s3 = s0+a[i]*b[i], s1+a[i+1]*b[i+1], s2+a[i+2]*b[i+2], s3+a[i+3]*b[i+3]
	}
	return float64(1 - s0 - s1 - s2 - s3)
}

// look renders a glyph from its page. The shape is nil if nothing shows.
func look(pages glyph.Renderer, page int, g *glyph.Glyph) (*shape, error) {
	const em, margin, pointsPerInch = 48, 3, 72
	scale := em / g.Size
	picture, err := pages.Render(page, g.Ink.Grow(margin/scale), scale*pointsPerInch)
	if err != nil {
		return nil, err
	}
	b := upright(picture, g.Turns)
	b.em, b.baseline = em, margin+frameOf(g).top*em
	b.separateInk(margin - 1)
	return newShape(b), nil
}

// upright returns a picture's grey levels, turned clockwise by so many quarters.
func upright(picture *image.RGBA, turns int) bitmap {
	bounds := picture.Bounds()
	b := bitmap{width: bounds.Dx(), height: bounds.Dy(), ink: make([]uint8, bounds.Dx()*bounds.Dy())}
	if turns%2 == 1 {
		b.width, b.height = b.height, b.width
	}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			u, v := x, y
			switch turns {
			case 1:
				u, v = b.width-1-y, x
			case 2:
				u, v = b.width-1-x, b.height-1-y
			case 3:
				u, v = y, b.height-1-x
			}
			red, green, blue, _ := picture.RGBAAt(bounds.Min.X+x, bounds.Min.Y+y).RGBA()
			b.ink[v*b.width+u] = uint8((red + green + blue) / 3 >> 8)
		}
	}
	return b
}

// separateInk turns grey levels into contrast with the paper, whose colour the
// margin shows. It clears the margin, into which neighbours may reach.
func (b bitmap) separateInk(margin int) {
	inMargin := func(i int) bool {
		x, y := i%b.width, i/b.width
		return min(x, y, b.width-1-x, b.height-1-y) < margin
	}
	var border []uint8
	for i, grey := range b.ink {
		if inMargin(i) {
			border = append(border, grey)
		}
	}
	slices.Sort(border)
	paper := border[len(border)/2]
	// Less contrast than this is noise, and is not stretched.
	strongest := 48
	for i, grey := range b.ink {
		b.ink[i] = max(grey, paper) - min(grey, paper)
		if inMargin(i) {
			b.ink[i] = 0
		}
		strongest = max(strongest, int(b.ink[i]))
	}
	for i, ink := range b.ink {
		b.ink[i] = uint8(int(ink) * math.MaxUint8 / strongest)
	}
}
