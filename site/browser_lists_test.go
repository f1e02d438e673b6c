package site_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"paperaudit/render"
	"paperaudit/render/corpus"
	"paperaudit/render/evidence"
	"paperaudit/render/view"
	"paperaudit/schemas"

	"github.com/chromedp/chromedp"
)

// manyPapers fill three pages of each list. All have a minor issue but for quiet, which so stands on the last page.
const (
	manyPapers = 2*view.RowsPerPage + 30
	quiet      = 7
)

// cited are the papers that people look for, by number.
var cited = map[int]struct{ authors, doi, registration string }{
	quiet: {"Ada Alder; Bo Birch; Michèle B. Noorden", "10.5555/1465-9921-7-5", "Registered as NCT01234567 on 3 May."},
	8:     {"Ada Alder; Bo Birch; Marek Ruchała; Ørjan Sørensen; Işıl Yıldız; Jo Weiß; Zoë Müller", "https://doi.org/10.5555/S0140-6736(05)1", ""},
	9:     {"Y. Li; X. Wang; M.A.L.M. van Essen", "10.1101/2020.01.02.123456", "EudraCT 2010-019876-12; ISRCTN87654321"},
	10:    {"Yu Wang; Chun-De O'Leary; Quill TR", "10.5555/1465-9921-7-50", "Dutch register (NTR1234)"},
}

// folderOutput writes a site without a workspace.
type folderOutput string

func (dir folderOutput) Write(name string, data []byte) error {
	name = filepath.Join(string(dir), name)
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, data, 0o666))
}

func (dir folderOutput) Stream(name string, write func(io.Writer) error) error {
	var data bytes.Buffer
	return errors.Join(write(&data), dir.Write(name, data.Bytes()))
}

func listedAudit(n int) *schemas.Audit {
	id, record := fmt.Sprintf("p%03d", n), &schemas.Record{}
	record.Provenance.Analyst.Kind, record.Assessment.Verdict = schemas.AnalystBuiltin, schemas.VerdictMostlySupported
	record.Bibliographic = schemas.Bibliographic{Title: "Trial " + id, Authors: []string{"Some Body"}, Year: 2020}
	if known, found := cited[n]; found {
		record.Bibliographic.Authors, record.Bibliographic.DOI = strings.Split(known.authors, "; "), known.doi
		record.Methodology.Signals = []schemas.Signal{{Topic: "registration", Quote: known.registration}}
	}
	for _, domain := range view.BiasDomains {
		record.Assessment.Criteria = append(record.Assessment.Criteria, schemas.Criterion{ID: domain.Criterion, Answer: schemas.CriterionMet})
	}
	record.Assessment.Scores.Transparency.Score = schemas.OptionalInt(2 + n%4)
	record.Issues = []schemas.Issue{{ID: "I1", Title: "A slip", Severity: schemas.SeverityMinor, Category: "design"}}
	if n == quiet {
		record.Assessment.Verdict, record.Assessment.Scores.Transparency.Score = schemas.VerdictWellSupported, 1
		record.Issues[0].Kind, record.Issues[0].Category = schemas.IssueQuery, "rare"
		record.VerificationChecks = []schemas.Check{{ID: "V1", Status: schemas.Inconsistent}}
	}
	findings := &schemas.PaperEvidence{Findings: []schemas.Finding{{CanonicalEvidenceID: id}}}
	return &schemas.Audit{ID: id, State: schemas.StateAudited, Record: record, Evidence: findings}
}

// longLists writes the corpus's pages alone, since those of its papers would take long. Each paper has a question of its own.
func longLists(t *testing.T) string {
	t.Helper()
	dir, rows, bundle := t.TempDir(), map[string][]byte{}, &schemas.Bundle{}
	site := render.NewSite(view.Site{}).To(folderOutput(dir))
	in := corpus.Input{Rows: func(id string, to *bytes.Buffer) error {
		_, err := to.Write(rows[id])
		return err
	}}
	for n := range manyPapers {
		audit := listedAudit(n)
		summary := view.Summarise(audit, audit.Record)
		own, err := corpus.RowsOf(site, summary, audit, audit.Record)
		must(t, err)
		in.Papers, rows[audit.ID] = append(in.Papers, summary), own
		question, direction := schemas.Question{GroupKey: audit.ID}, schemas.DirectionDecrease
		if n == manyPapers-1 {
			direction = schemas.DirectionMixed
		}
		bundle.EvidenceProjections = append(bundle.EvidenceProjections, schemas.Projection{CanonicalEvidenceID: audit.ID, PaperID: audit.ID, Question: question})
		bundle.GeneralEvidence = append(bundle.GeneralEvidence, schemas.GeneralEvidence{Question: question, PaperCount: 1, DominantDirection: direction})
	}
	_, err := evidence.Write(site, in.Papers, bundle)
	must(t, errors.Join(err, render.Corpus(site, in)))
	return dir
}

// listed is the ids of the papers whose rows a list or a search shows, once it has stopped loading.
const listed = `($("[aria-busy]") ? null : [...document.querySelectorAll("[data-rows] > *, #results > *")].map((row) => row.innerHTML.match(/papers\/(p\d+)/)[1]))`

func sortAllPages(b *tab) {
	b.open("index.html")
	b.expect(`[`+listed+`.includes("p007"), $("output").value]`, `[false,"230 listed"]`)
	if n := b.requested("assets/search/"); n > 0 {
		b.t.Errorf("%d parts of an index were loaded for the page as it was written", n)
	}
	// The first click puts the worst first, whether that is the least or the most, and on whichever page.
	for page, column := range map[string]string{"index.html": "transparency", "index-2.html": "-checks"} {
		b.open(page)
		b.click(`th[data-sort="` + column + `"] button`)
		b.expect(`[`+listed+`?.[0], location.search]`, `["p007","?sort=`+column+`"]`)
	}
	b.open("evidence/index.html")
	b.click(`th[data-sort="direction"] button`)
	b.expect(listed+`?.[0]`, "p229")
	b.open("issues-2.html")
	b.choose("sort", "category")
	b.expect(`$(".pager a").search`, "sort=category")
	b.click(".pager a:last-child")
	b.expect(`[`+listed+`?.at(-1), $("select[name=sort]").value]`, `["p007","category"]`)
	b.open("bias.html?sort=-trial")
	b.expect(listed+`?.slice(0, 2)`, `["p010","p009"]`)
}

func filterAllPages(b *tab) {
	for _, menu := range [][4]string{
		{"index.html", "verdict", "Well supported", "p007"}, {"issues.html", "category", "Rare", "p007"}, {"evidence/index.html", "direction", "↕ Mixed", "p229"},
	} {
		b.open(menu[0])
		b.choose(menu[1], menu[2])
		b.expect(`[`+listed+`, $("output").value, shown(".pager")]`, `[["`+menu[3]+`"],"Showing 1 of 230",[]]`)
		b.click(".filters button")
		b.expect(`[`+listed+`?.length, shown(".pager span")[0], location.search]`, `[100,"1 to 100 of 230",""]`)
	}
}

func keepTheView(b *tab) {
	const view = `[$(".pager span").textContent, $("[aria-sort]")?.dataset.sort, $("select[name=verdict]").value, ` + listed + `?.[0]]`
	const inView = `Math.abs($("#papers").getBoundingClientRect().top) < 50`
	b.open("index.html?verdict=Mostly+supported&sort=-paper")
	b.expect(`[`+view+`, `+inView+`]`, `[["1 to 100 of 229","paper","Mostly supported","p229"],true]`)
	b.click(".pager a:nth-of-type(2)")
	const second = `["101 to 200 of 229","paper","Mostly supported","p129"]`
	b.expect(`[`+view+`, `+inView+`]`, `[`+second+`,true]`)
	b.click(`#papers .note a`)
	b.expect("location.pathname", "method.html")
	b.back()
	b.expect(`[`+view+`, $("#papers .note a").getBoundingClientRect().top < innerHeight]`, `[`+second+`,true]`)
	b.open("index.html?page=99&sort=unheard")
	b.expect(listed+`?.at(-1)`, "p007")

	b.open("search.html?q=trial")
	b.click("#more:not([hidden])")
	b.expect(listed+`?.length`, "60")
	b.click(".colophon a")
	b.expect("location.pathname", "method.html")
	b.back()
	b.expect(listed+`?.length`, "60")
	b.do(chromedp.Reload())
	b.expect(listed+`?.length`, "60")
}

// pasted has what people paste, by the papers that it should find.
var pasted = map[string][]string{
	`["p007"]`: {
		"10.5555/1465-9921-7-5", "https://doi.org/10.5555/1465-9921-7-5", "DOI: 10.5555/1465–9921–7–5.", "<http://dx.doi.org/10.5555%2F1465-9921-7-5>",
		"Alder A. Another title. J Fict (2020). doi:10.5555/ 1465-9921-7-5; PMID 1", "https://example.org/doi/10.5555/1465-9921-7-5/full?utm=1", "1465-9921-7-5",
		"NCT01234567", "nct 01234567", "https://clinicaltrials.gov/study/NCT01234567",
		"Noorden", "Noorden MB", "noorden mb", "Noorden, M. B.", "M.B. Noorden", "Michele Noorden", "Michèle J. Noorden", "Alder A, Noorden M et al. (2020)",
	},
	`["p008"]`: {
		"(doi:10.5555/s0140-6736(05)1)", "Ruchala", "Ruchała M", "Sorensen", "Soerensen", "Sorensen O", "Yildiz", "YILDIZ I", "Weiss", "Weiß", "Muller", "Mueller Z",
	},
	`["p009"]`: {"https://example.org/content/10.1101/2020.01.02.123456v2.full.pdf", "2010-019876-12", "ISRCTN 87654321", "van Essen MALM", "Marcel van Essen", "Li Y"},
	`["p010"]`: {"NTR 1234", "Wang Y", "O’Leary CD", "OLeary", "T. R. Quill", "Tom Quill"},
	`[]`:       {"10.5555/1465-9921-5-7", "10.5555/1465-9921-7", "NCT01234568", "Noorden XY", "Mary Noorden"},
}

func findWhatIsPasted(b *tab) {
	oneOfEach := []string{"10.5555/1465-9921-7-5", "NCT01234567", "Noorden MB", "Ruchala"}
	for _, page := range []string{"search.html?kind=papers", "index.html", "issues.html", "evidence/index.html", "validation.html", "bias.html"} {
		b.open(page)
		for want, queries := range pasted {
			for _, query := range queries {
				// One script reads the query for every page, so the others need only show that their index has each kind of term.
				if !strings.HasPrefix(page, "search") && !slices.Contains(oneOfEach, query) {
					continue
				}
				evaluate[bool](b, fmt.Sprintf(`const box = $("input"); box.value = decodeURIComponent(%q); box.dispatchEvent(new Event("input"))`, url.PathEscape(query)))
				b.expect(listed, "[")
				if got := evaluate[string](b, "JSON.stringify("+listed+")"); got != want {
					b.t.Errorf("on %s, %q finds %s, want %s", page, query, got, want)
				}
			}
		}
	}
}

func TestLongListsInABrowser(t *testing.T) {
	browser, root := startBrowser(t), addressOf(longLists(t))
	for name, journey := range map[string]func(*tab){
		"sort": sortAllPages, "filter": filterAllPages, "address and Back": keepTheView, "find": findWhatIsPasted,
	} {
		t.Run(name, func(t *testing.T) { journey(openTab(browser, t, root)) })
	}
	t.Run("axe finds no violation", func(t *testing.T) {
		runAxe(browser, t, root, []string{"bias.html?text=body&sort=blinding&page=3", "issues-3.html"})
	})
}
