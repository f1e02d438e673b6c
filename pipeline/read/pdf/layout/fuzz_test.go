package layout_test

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/layout"
	"paperaudit/pipeline/read/pdf/pagetest"
)

// set puts each line of text where the next three bytes of places say, in the style that they choose.
func set(text string, places []byte) *glyph.File {
	styles := []pagetest.Style{pagetest.Body, pagetest.Small, pagetest.Heading, pagetest.Subheading, pagetest.Title}
	pages := []*pagetest.Page{pagetest.New(1)}
	for line := range strings.SplitSeq(strings.ToValidUTF8(text, ""), "\n") {
		page, style := pages[len(pages)-1], pagetest.Body
		if len(places) >= 3 {
			x, y := 2.5*float64(places[0]), 3*float64(places[1])
			page.At(x, y)
			style, places = styles[int(places[2])%len(styles)], places[3:]
			if line == "-" {
				page.Rules = append(page.Rules, glyph.Box{Left: x, Top: y, Right: x + 300, Bottom: y + 0.5})
				continue
			}
		}
		if line == "" {
			pages = append(pages, pagetest.New(len(pages)+1))
		} else {
			page.Lines(style, line)
		}
	}
	return pagetest.File(pages...)
}

func FuzzGlyphs(f *testing.F) {
	f.Add("Mulch and weeds\nA. Fiction, B. Other\nAbstract\nIt works, as we show be-\nlow.\nTable 1. Weeds\n-\nGroup\nn (%)\n-\nMulch\n4 (5.0)\nNone\n1 (2.0)\n-\n\nReferences\n1. Fiction A. 2001.\n2",
		[]byte{20, 30, 4, 20, 40, 0, 20, 50, 2, 20, 55, 0, 20, 59, 0, 20, 70, 1, 20, 72, 0, 20, 76, 1, 80, 76, 1, 20, 78, 0, 20, 82, 1, 80, 82, 1, 20, 86, 1, 80, 86, 1, 20, 88, 0, 0, 0, 0, 20, 40, 2})
	f.Fuzz(func(t *testing.T, text string, places []byte) {
		read := layout.Read(set(text, places))
		for _, block := range read.Blocks {
			if !utf8.ValidString(block.Text) {
				t.Errorf("a block holds %q", block.Text)
			}
		}
		if !reflect.DeepEqual(read, layout.Read(set(text, places))) {
			t.Error("a second reading differs")
		}
	})
}
