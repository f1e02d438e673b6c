package pdf

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
)

// testPicture is a subtest of TestTypesetPapers, whose reader it shares.
func testPicture(t *testing.T, reader *Reader) {
	data, err := os.ReadFile("testdata/journal.pdf")
	if err != nil {
		t.Fatal(err)
	}
	doc, err := reader.Read(t.Context(), data, Options{})
	if err != nil {
		t.Fatal(err)
	}
	marked := func(text, part string) (marks, whole image.Rectangle) {
		block := find(t, doc, text)
		pictures, err := reader.Pictures(data, []Spot{{Regions: block.Regions, Line: text, Parts: []string{part}}})
		if err != nil || pictures[0] == nil {
			return marks, whole
		}
		decoded, _ := png.Decode(bytes.NewReader(pictures[0]))
		paletted := decoded.(*image.Paletted)
		for i, index := range paletted.Pix {
			if x, y := i%paletted.Stride, i/paletted.Stride; index >= shades {
				marks = marks.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		return marks, paletted.Rect
	}
	const sentence, row = "t(198) = 2.10, p < 0.05", "Walkers\t7.1\t100"
	for _, c := range [][3]string{{sentence, "198", "2.10"}, {row, "7.1", "100"}} {
		first, whole := marked(c[0], c[1])
		second, _ := marked(c[0], c[2])
		if first.Empty() || second.Min.X <= first.Max.X || first.Dx()*3 > whole.Dx() || whole.Dy() > whole.Dx() {
			t.Errorf("%q: marks at %v and %v of %v", c[0], first, second, whole)
		}
	}
	if marks, _ := marked(sentence, "98765"); !marks.Empty() {
		t.Error("marked a number that is not printed")
	}
}

func TestRepeatedCellIsPlacedBesideTheOtherParts(t *testing.T) {
	line := "0.3\t0.01\t0.3\tns"
	if got := (Spot{Line: line, Parts: []string{"0.3", "ns"}}).offsets(); !slices.Equal(got, []int{strings.LastIndex(line, "0.3"), len(line) - 2}) {
		t.Errorf("got %v", got)
	}
}
