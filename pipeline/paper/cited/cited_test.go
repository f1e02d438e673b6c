package cited

import (
	"slices"
	"testing"

	"paperaudit/schemas"
)

func TestSentencesAreTiedToTheWorksThatTheyCite(t *testing.T) {
	numbered := []string{"[1] Ash A. One. 2001.", "[2] Birch B. Two. 2002.", "[3] Cole C. Three. 2003."}
	named := []string{"Ash, A., & Birch, B. (2001). One.", "Birch B (2001) Two.", "Cy Cole and Al Ash. 2003a. Three.", "Dale, D. (2004). Four.",
		"Dale, E. (2004). Five."}
	for _, test := range []struct {
		references []string
		text       string
		want       []int
	}{
		{numbered, "It helps [1, 3].", []int{0, 2}},
		{numbered, "It helps [1–3], in step (2).", []int{0, 1, 2}},
		{numbered, "It rose, 95% CI [1, 3], in step (2).", nil},
		{numbered, "It helps (1). It is old (1, 4-15). See equation (2).", []int{0}},
		{named, "It helps [2, 5].", []int{1, 4}},
		{named, "It helps [2, 6].", nil},
		{named, "It helps (Ash & Birch, 2001; Cole et al., 2003a).", []int{0, 2}},
		{named, "Unlike Ash, whom we doubt, Birch (2001) saw none.", []int{1}},
		{named, "Ash fell in 2001, and Dale (2004) saw it.", nil},
	} {
		paper := &schemas.Paper{Blocks: []schemas.Block{{ContentKind: schemas.KindParagraph, Text: test.text}}}
		for _, printed := range test.references {
			paper.Blocks = append(paper.Blocks, schemas.Block{ContentKind: schemas.KindReference, Text: printed})
		}
		var got []int
		for i, reference := range References(paper) {
			if len(reference.CitedIn) > 0 {
				got = append(got, i)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s cites %v", test.text, got)
		}
	}
}
