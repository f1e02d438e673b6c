package render

import (
	"bytes"
	"testing"

	"paperaudit/render/corpus"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

func TestOverlappingQuotesKeepTheTextWhole(t *testing.T) {
	audit := cohortAudit(t)
	block := addBlock(audit, schemas.Block{Text: "One two three four five.", Page: 7})
	quoteFrom(audit, "C1", block, "One two three")
	quoteFrom(audit, "E1", block, "three four")
	page := renderOpen(t, audit).page(t, cohortSource)
	wantText(t, page, map[string]string{"#page-7 p": "One two three C1 four E1 five.", "#C1": "One two", "#E1": "three"})
	wantCount(t, page, map[string]int{`#page-7 a[href="paper.pdf#page=7"]`: 1})
}

func TestParagraphIsSplitWhereThePageTurns(t *testing.T) {
	audit := cohortAudit(t)
	const text = "It ends over the leaf."
	block := addBlock(audit, schemas.Block{Text: text, Page: 7, Regions: []schemas.Region{{Page: 7}, {Start: len("It ends ov"), Page: 8}}})
	quoteFrom(audit, "C1", block, text)
	wantText(t, renderOpen(t, audit).page(t, cohortSource), map[string]string{"#page-7 #C1": "It ends over", "#page-8 p": "the leaf. C1"})
}

func tableAudit(t *testing.T) *schemas.Audit {
	audit := cohortAudit(t)
	rows := [][]string{{"", "Group", ""}, {"Age", "52", "49"}, {"Women", "251", "472"}}
	block := addBlock(audit, schemas.Block{
		Text: schemas.TableText(rows), Rows: rows, HeaderRows: 1, Page: 7,
		Spans: []schemas.CellSpan{{Row: 0, Column: 1, Rows: 1, Columns: 2}},
	})
	quoteFrom(audit, "E2", block, "\nWomen\t251\t")
	return audit
}

func TestTableIsShownAsATableWithItsQuotedCellsMarked(t *testing.T) {
	page := renderOpen(t, tableAudit(t)).page(t, cohortSource)
	wantText(t, page, map[string]string{`th[colspan="2"]`: "Group", "td #E2": "Women", "td:has(.ref)": "251 E2"})
	wantCount(t, page, map[string]int{"thead th": 1, "thead td": 1, "tbody tr": 2, "td mark": 2})
}

func TestWithheldSourceShowsOnlyQuotedSentences(t *testing.T) {
	audit := tableAudit(t)
	quoteFrom(audit, "C1", addBlock(audit, schemas.Block{Text: "Before.\nThe walk helped some.\nAfter.", Page: 8}), "walk helped")
	audit.Record.Provenance.Analyst.Kind, audit.Record.Summary.Abstract = schemas.AnalystBuiltin, unquoted
	site := renderSite(t, corpus.Input{}, paper.Input{Audit: audit})
	for name, data := range site {
		if bytes.Contains(data, []byte("Nothing quotes")) || bytes.Contains(data, []byte(view.PDFFile)) {
			t.Errorf("%s gives away text that is not quoted, or links to the PDF", name)
		}
	}
	audit.Excerpted = true
	page := renderSite(t, corpus.Input{}, paper.Input{Audit: audit}).page(t, cohortSource)
	wantCount(t, page, map[string]int{"tbody tr": 1})
	if got := textOf(page.Find("#page-8 p")); got != "The walk helped C1 some." {
		t.Errorf("the excerpt is %q", got)
	}
}

func TestLimitsOfTheReadingAreShown(t *testing.T) {
	audit := cohortAudit(t)
	wantCount(t, renderOpen(t, audit).page(t, cohortSource), map[string]int{".notice": 0})
	audit.Record.Claims[1].Quote = "p \uFFFD .05"
	quoteFrom(audit, "C2", addBlock(audit, schemas.Block{Text: "p \uFFFD .05", Page: 7, OCR: true}), "p \uFFFD .05")
	audit.Paper.Source.UnreadPages = []int{8, 9}
	site := renderOpen(t, audit)
	wantText(t, site.page(t, cohortPage), map[string]string{".notice": "Pages 8, 9", "#C2 .tags .badge": "OCR", "#C2 .tags": "glyph"})
	wantText(t, site.page(t, cohortSource), map[string]string{".notice": "glyph", "#page-7 .badge": "OCR", "#page-9": "not read"})
}
