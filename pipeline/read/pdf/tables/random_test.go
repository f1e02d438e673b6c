package tables

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
)

func randomPicture(random *rand.Rand) string {
	pieces := []string{"12", "0.5", "(3", "4)", "-", "±", "n", "Age", "of the", "Total score at the end of it", "^a^", "Table 1.", "(continued)"}
	var picture strings.Builder
	picture.WriteString("Table 1. Noise\n")
	for range random.IntN(14) {
		if random.IntN(4) == 0 {
			picture.WriteString(strings.Repeat(" ", random.IntN(3)*random.IntN(10)) + strings.Repeat("_", 1+random.IntN(70)) + "\n")
		}
		for range random.IntN(6) {
			picture.WriteString(strings.Repeat(" ", 1+random.IntN(6)) + pieces[random.IntN(len(pieces))])
		}
		picture.WriteString("\n")
	}
	return picture.String()
}

func digits(text string) int {
	count := 0
	for _, r := range text {
		if unicode.IsDigit(r) {
			count++
		}
	}
	return count
}

// Counting digits shows any glyph that is lost or repeated.
func TestRandomPagesLoseNoDigit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tables := 0
	for range 2000 {
		picture := randomPicture(random)
		page := draw(1, picture)
		for i := range page.Glyphs {
			page.Glyphs[i].Y += float64(int(page.Glyphs[i].X) / 150 % 2 * random.IntN(2))
		}
		found, rest := new(Finder).Find(page)
		kept := 0
		for _, g := range rest.Glyphs {
			kept += digits(string(g.Rune))
		}
		for _, table := range found {
			tables++
			kept += digits(table.Caption + rowsOf(table) + strings.Join(table.Notes, ""))
			for _, s := range table.Spans {
				if s.Row+s.Rows > len(table.Rows) || s.Column+s.Columns > len(table.Rows[0]) {
					t.Fatalf("span %v lies outside the table of\n%s", s, picture)
				}
			}
		}
		if kept != digits(picture) {
			t.Fatalf("%d digits of %d are kept from\n%s", kept, digits(picture), picture)
		}
		Join(found)
	}
	if tables == 0 {
		t.Error("no page had a table")
	}
}
