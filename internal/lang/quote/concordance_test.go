package quote

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestALongPaperGivesWhatGoingThroughItWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return string([]rune{'k', 'a' + random.Int32N(26), 'a' + random.Int32N(26)}) }
	paper := &schemas.Paper{}
	for range maxScannedTokens/100 + 50 {
		words := make([]string, 100)
		for i := range words {
			words[i] = word()
		}
		paper.Blocks = append(paper.Blocks, schemas.Block{Text: strings.Join(words, " ")})
	}
	indexed := NewIndex(paper)
	scanned := *indexed
	scanned.long = nil
	matches := map[schemas.Match]bool{}
	for changes := range 24 {
		words := strings.Fields(paper.Blocks[random.IntN(len(paper.Blocks))].Text)[40:60]
		for range changes % 8 {
			words[random.IntN(len(words))] = word()
		}
		quote := strings.Join(words, " ")
		got, want := indexed.Find(quote, schemas.Location{}), scanned.Find(quote, schemas.Location{})
		if matches[got.Match] = true; !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %+v, want %+v", quote, got, want)
		}
	}
	if indexed.long == nil || len(matches) != 3 {
		t.Errorf("the cases came to only %v", matches)
	}
}
