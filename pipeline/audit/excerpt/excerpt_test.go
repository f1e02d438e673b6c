package excerpt

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/quote"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func made(t *testing.T, input Input, blocks ...schemas.Block) *StandIn {
	t.Helper()
	for i := range blocks {
		blocks[i].SectionType, blocks[i].ContentKind = schemas.SectionResults, schemas.KindParagraph
	}
	input.PaperID, input.Paper = "paper", &schemas.Paper{Source: schemas.Source{File: "paper.md", Format: schemas.FormatMarkdown}, Blocks: blocks}
	input.Draw = func(flags []Flag) ([][]byte, error) { return make([][]byte, len(flags)), nil }
	excerpts, err := Make(input)
	must(t, err)
	return NewStandIn(excerpts)
}

func claiming(quotes ...string) (input Input) {
	for _, text := range quotes {
		input.Record.Claims = append(input.Record.Claims, schemas.Claim{Quote: text})
	}
	return input
}

func TestOnlyQuotedSentencesAreKeptOnTheirPages(t *testing.T) {
	const text = "Before. The walk helped some. Between. Sleep came sooner over the leaf. After."
	block := schemas.Block{Text: text, Page: 3, Regions: []schemas.Region{{Page: 3}, {Start: strings.Index(text, "over"), Page: 4}}}
	s := made(t, claiming("walk helped", "the leaf", "sooner over"), schemas.Block{Text: "Nothing quotes this."}, block)
	if len(s.Blocks) != 1 || s.Blocks[0].Text != "The walk helped some.\nSleep came sooner over the leaf." {
		t.Fatalf("the excerpts are %+v", s.Blocks)
	}
	for words, pages := range map[string][2]schemas.OptionalInt{"walk helped": {3, 3}, "sooner over": {3, 4}, "the leaf": {4, 4}} {
		found := s.Find(words, schemas.Location{})
		at, kept := found.Passages[0], s.Paper.Blocks[0]
		if kept.Text[at.Start:at.End] != words || kept.PageAt(at.Start) != pages[0] || found.LastPage != pages[1] {
			t.Errorf("%q is placed as %+v", words, found)
		}
	}
}

func TestOnlyWordsThatWereLookedForHaveAnOutcome(t *testing.T) {
	s := made(t, claiming("The walk helped some.", "It cured all."), schemas.Block{Text: "The walk helped some."})
	for words, want := range map[string]schemas.Match{
		"The walk helped some.": schemas.MatchVerified, "It cured all.": schemas.MatchNotFound,
		"The walk helped": schemas.MatchNotChecked, "The walk helped none.": schemas.MatchNotChecked,
	} {
		if got := s.Find(words, schemas.Location{Page: 9}).Match; got != want {
			t.Errorf("%q is %s, want %s", words, got, want)
		}
	}
}

func TestTableIsNotShownRowByRow(t *testing.T) {
	rows := [][]string{{"Group", "Count"}}
	var input Input
	for i := range 8 {
		rows = append(rows, []string{fmt.Sprintf("Row %c", 'a'+i), "12 (30%)"})
		input.Checks = append(input.Checks, schemas.Check{Reported: "12", Quote: schemas.TableText(rows[i+1:]), Status: schemas.Consistent})
	}
	shown := func() string {
		input.Record.VerificationChecks = slices.Clone(input.Checks)
		s := made(t, input, schemas.Block{Text: schemas.TableText(rows), Rows: rows, HeaderRows: 1})
		s.Trim(&input.Record)
		var letters []byte
		for i, row := range rows[1:] {
			inExcerpt := strings.Contains(s.Blocks[0].Text, row[0])
			if inExcerpt != (s.Checks[i].Quote != "") || inExcerpt != (input.Record.VerificationChecks[i].Quote != "") {
				t.Errorf("the excerpt, the checks and the record disagree on %s", row[0])
			}
			if inExcerpt {
				letters = append(letters, row[0][4])
			}
		}
		return string(letters)
	}
	if got := shown(); got != "abc" {
		t.Errorf("rows %s are shown", got)
	}
	for i := 4; i < 8; i++ {
		input.Checks[i].Status = schemas.Inconsistent
	}
	input.Corrections = []schemas.Correction{{Target: schemas.Target{Quote: input.Checks[1].Quote}}}
	if got := shown(); got != "befgh" {
		t.Errorf("with inconsistent checks and a correction, rows %s are shown", got)
	}
}

func TestExcerptsWithoutStubsGetThemAndKeepTheirPlaces(t *testing.T) {
	rows := [][]string{{"Group", "Count"}, {"Ash", "1"}, {"Elm", "2"}, {"Fir", "3"}, {"Oak", "417"}, {"Yew", "417"}, {"Box", "5"}}
	input := claiming("Ash 1", "Elm 2", "Fir 3", "Oak 417", "Yew 417", "Box 5")
	blocks := []schemas.Block{{BlockID: "b1", Text: "We grew 417 trees.", Page: 1}, {BlockID: "b2", Text: schemas.TableText(rows), Rows: rows, HeaderRows: 1, Page: 2}}
	old := made(t, input, blocks...).Excerpts
	lists.Edit(&old.Quotes, func(kept *schemas.ExcerptQuote) { kept.ShortSHA256 = "" })
	s := NewStandIn(old)
	for range 2 {
		s.AddStubs(input.Record, []schemas.Correction{{Target: schemas.Target{Quote: "Box 5"}}})
		s.Trim(&input.Record)
	}
	got := lists.Map(input.Record.Claims, func(claim schemas.Claim) string { return claim.Quote })
	if want := []string{"Ash 1", "Elm 2", "Fir 3", "417 […]", "Yew […]", "Box 5"}; !slices.Equal(got, want) {
		t.Errorf("the quotes are %q, want %q", got, want)
	}
	for _, finder := range []quote.Finder{s, NewFinder(&schemas.Paper{Blocks: blocks}, s)} {
		if found := finder.Find("417 […]", schemas.Location{}); found.Match != schemas.MatchVerified || found.Page != 2 {
			t.Errorf("%T places the stub as %+v", finder, found)
		}
	}
}

func TestLongQuoteIsCutAndStaysVerified(t *testing.T) {
	long := strings.Repeat("word after word, ", 50) + "the secret end."
	input := claiming(long)
	s := made(t, input, schemas.Block{Text: strings.Repeat("word after word, ", 50) + "the secret end."})
	if changes := s.Trim(&input.Record); len(changes) != 1 || len(s.Trim(&input.Record)) != 0 {
		t.Errorf("the changes are %q, and then some more", changes)
	}
	cut := input.Record.Claims[0].Quote
	if strings.Contains(cut+s.Blocks[0].Text, "secret") || s.Find(cut, schemas.Location{}).Match != schemas.MatchVerified {
		t.Errorf("the quote is %q, and the excerpt %q", cut, s.Blocks[0].Text)
	}
}

func TestExcerptsThatWereEditedAreRefused(t *testing.T) {
	files, err := folder.Open(t.TempDir())
	must(t, err)
	defer func() { must(t, files.Close()) }()
	data, err := schemas.Encode(made(t, claiming("walk helped"), schemas.Block{Text: "The walk helped some."}).Excerpts)
	must(t, err)
	for _, c := range []struct{ old, new, want string }{
		{"\n", "\r\n", ""},
		{"some", "none", "edited"},
		{`"schema_version": 1`, `"schema_version": 2`, "upgrade paperaudit"},
		{`"paper_id": "paper"`, `"paper_id": "other"`, "another paper"},
		{"}", "", "damaged"},
	} {
		_, err := files.Write(paths.Excerpts("paper"), []byte(strings.ReplaceAll(string(data), c.old, c.new)))
		must(t, err)
		if s, err := Load(files, "paper"); (s == nil) != (c.want != "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("with %q for %q: %v", c.new, c.old, err)
		}
	}
}

func TestOnlyTheAbbreviationsThatNameFindingsAreKept(t *testing.T) {
	input := Input{Evidence: &Evidence{Findings: []schemas.Finding{{RawOutcomes: []string{"mean WT"}}}}}
	s := made(t, input, schemas.Block{Text: "We measured weeding time (WT) and soil moisture (SM)."})
	if len(s.Abbreviations) != 1 || s.Abbreviations["WT"] != "weeding time" {
		t.Errorf("got %q", s.Abbreviations)
	}
}

func TestPlacesLabelsAndWorkingKeepToTheQuota(t *testing.T) {
	rows := [][]string{{"Group", "Count"}}
	var input Input
	for i := range 6 {
		label := fmt.Sprintf("Row %c", 'a'+i)
		rows = append(rows, []string{label, "12 (30%)"})
		input.Checks = append(input.Checks, schemas.Check{
			Reported: "12", Quote: schemas.TableText(rows[i+1:]), Status: schemas.NotCheckable, Query: i == 0,
			Location: schemas.Location{Table: "Table 1", Row: label}, Working: []schemas.KeyValue{{Label: "base of " + label, Value: label}},
		})
	}
	for _, other := range slices.Backward(input.Checks[1:]) {
		input.Checks[0].Places = append(input.Checks[0].Places, schemas.Place{Role: schemas.PlaceSameCause, Location: other.Location, Quote: other.Quote})
	}
	s := made(t, input, schemas.Block{Text: schemas.TableText(rows), Rows: rows, HeaderRows: 1})
	record := schemas.Record{VerificationChecks: input.Checks}
	s.Trim(&record)
	for name, file := range map[string]string{"excerpts": fmt.Sprint(*s.Excerpts), "record": fmt.Sprint(record)} {
		shown := slices.DeleteFunc(slices.Clone(rows[1:]), func(row []string) bool { return !strings.Contains(file, row[0]) })
		if got := fmt.Sprint(shown); got != "[[Row a 12 (30%)] [Row e 12 (30%)] [Row f 12 (30%)]]" {
			t.Errorf("the %s: %s", name, got)
		}
	}
}

func TestOutlineLeadsATableToItsCaptionOrItsFirstRow(t *testing.T) {
	rows := [][]string{{"Crop", "Yield"}, {"Beans", "12"}}
	paper := &schemas.Paper{Blocks: []schemas.Block{{Text: "Table 1. Yields"}, {BlockID: "table", Text: schemas.TableText(rows), Rows: rows}}}
	for caption, want := range map[string]string{"Table 1. Yields": "Table 1. Yields", "": "Crop\tYield"} {
		table := schemas.StudyTable{Source: schemas.StudySource{Location: schemas.Location{BlockID: "table"}, Quote: caption}}
		at := Outline(&schemas.Study{Tables: []schemas.StudyTable{table}}, paper).Anchors[0].Passages[0]
		if got := paper.Blocks[at.Block].Text[at.Start:at.End]; got != want {
			t.Errorf("with the caption %q it leads to %q", caption, got)
		}
	}
}

func TestOutlineOfAWithheldPaperQuotesOnlySoMuch(t *testing.T) {
	study := &schemas.Study{Tables: []schemas.StudyTable{{Columns: []schemas.StudyColumn{{Heading: "A heading"}}}}}
	var blocks []schemas.Block
	for i := range maxOutlineQuotes + 2 {
		blocks = append(blocks, schemas.Block{BlockID: fmt.Sprint(i), Text: fmt.Sprintf("We counted %d plots.", i)})
		source := schemas.StudySource{Location: schemas.Location{BlockID: blocks[i].BlockID}, Quote: blocks[i].Text}
		study.Sample = append(study.Sample, schemas.GroupSize{N: i, Source: source})
	}
	s := made(t, Input{Study: study}, blocks...)
	if kept := fmt.Sprint(*s.Outline); len(s.Blocks) != maxOutlineQuotes || strings.Contains(kept, "plots") || strings.Contains(kept, "A heading") {
		t.Errorf("%d passages are quoted, and the outline is %s", len(s.Blocks), kept)
	}
}
