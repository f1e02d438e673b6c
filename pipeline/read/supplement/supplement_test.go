package supplement

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

func markdown(t *testing.T, text string) document.Document {
	t.Helper()
	doc, err := plaintext.ReadMarkdown([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestASupplementHasItsOwnRights(t *testing.T) {
	const licence = " licensed under a Creative Commons Attribution 4.0 International License."
	for text, open := range map[string]bool{
		"This supplement is" + licence:                                            true,
		"These supplementary materials are" + licence:                             true,
		"This work is" + licence:                                                  true,
		"This supplement is not" + licence:                                        false,
		"The questionnaire is" + licence:                                          false,
		"Nothing is said here.":                                                   false,
		"This work is" + licence + "\n\nThis appendix is confidential.":           false,
		"This supplement is" + licence + "\n\n© 2020 Quill. All rights reserved.": false,
	} {
		got := Of("a", schemas.Supplement{Name: "s.md"}, markdown(t, text+"\n\n## Tools\n\nWe used a hoe.\n")).Rights
		if (got.Status == schemas.RightsOpen) != open || !strings.Contains(text, strings.Trim(got.Statement, "… ")) {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestAListingOfPeopleInADocumentIsData(t *testing.T) {
	const rows = "\n|---|---|\n| 1 | 54 |\n| 2 | 61 |\n| 3 | 47 |\n"
	for heading, isData := range map[string]bool{"| Patient no. | Age |": true, "| Week | Visits |": false, "| Patients | Beds |": false} {
		read := Of("a", schemas.Supplement{Name: "s.md"}, markdown(t, "## Tables\n\n"+heading+rows))
		if (len(read.Data) == 1) != isData || (len(read.Blocks) == 0) != isData {
			t.Errorf("%s: got %+v", heading, read)
		}
	}
}

func TestMissingNamesWhatNoFileHolds(t *testing.T) {
	for _, c := range []struct{ text, name, supplement, want string }{
		{text: "See Tables S1–S3 and Fig. S2b.", want: "Table S1, Table S2, Table S3, Fig. S2"},
		{text: "See S2 Table, eFigure 4 and Additional file 1.", want: "S2 Table, Additional file 1, eFigure 4"},
		{text: "See Supplementary Tables 1 and 2.", name: "a.md", supplement: "Table 1. Beds", want: "Supplementary Table 2"},
		{text: "See Table S4.", name: "a_TableS4.md", supplement: "Beds."},
		{text: "See Additional file 1.", name: "extra.md", supplement: "Beds."},
		{text: "See Additional files 1 and 2.", name: "a_MOESM2_ESM.md", supplement: "Beds.", want: "Additional file 1"},
		{text: "See Table S1.\n\nTable S1. Beds\n\n| Bed | Soil |\n|---|---|\n| North | clay |"},
		{text: "See Tables 1 and 2, and Figures 3–4. The S1 nerve was spared, and vegetables 2 times a day were eaten."},
	} {
		paper := markdown(t, "## Results\n\n"+c.text+"\n").Paper("a", schemas.Source{})
		if c.name != "" {
			read := Of("a", schemas.Supplement{Name: c.name}, markdown(t, c.supplement))
			paper.Supplements, paper.Blocks = []schemas.Supplement{read.Supplement}, slices.Concat(paper.Blocks, read.Blocks)
		}
		if got := strings.Join(Missing(paper), ", "); got != c.want {
			t.Errorf("%s: got %q", c.text, got)
		}
	}
}

func TestAPaperMayBeNamedLikeASupplement(t *testing.T) {
	for title, want := range map[string]bool{
		"Supplementary feeding of fictional lambs": true, "The appendix in fictional adults": true,
		"Supplementary material for: Mulch and weeds": false, "Appendix A": false, "Mulch and weeds: trial protocol": false,
	} {
		if got := IsPaper(markdown(t, "# "+title+"\n\n## Abstract\n\nWe weighed thirty of them, twice.\n").Paper("a", schemas.Source{})); got != want {
			t.Errorf("%s: got %t", title, got)
		}
	}
}
