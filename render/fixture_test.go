package render

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"paperaudit/render/corpus"
	"paperaudit/render/evidence"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

const (
	cohortID     = "dunmore-2020-cohort"
	cohortPage   = "papers/" + cohortID + "/index.html"
	cohortSource = "papers/" + cohortID + "/source.html"
	unquoted     = "Nothing quotes this sentence. "
)

// cohortAudit is the demo's full record, with a paper that has a block for each of its quotes.
func cohortAudit(t *testing.T) *schemas.Audit {
	t.Helper()
	data, err := os.ReadFile("../testdata/demo/json/" + cohortID + ".json")
	if err != nil {
		t.Fatal(err)
	}
	audit := &schemas.Audit{
		ID: cohortID, State: schemas.StateAudited, ChecksRun: true, OwnCheckIDs: []string{"V1"},
		Paper: &schemas.Paper{}, Anchors: map[string]schemas.Anchor{},
	}
	if err := json.Unmarshal(data, &audit.Record); err != nil {
		t.Fatal(err)
	}
	for _, item := range audit.Record.Items() {
		if item.Quote != "" {
			block := schemas.Block{Text: unquoted + item.Quote, Page: item.Location.Page, SectionPath: []string{item.Location.Section}}
			quoteFrom(audit, item.ID, addBlock(audit, block), item.Quote)
		}
	}
	return audit
}

func addBlock(audit *schemas.Audit, block schemas.Block) (index int) {
	block.BlockID = "b" + strconv.Itoa(len(audit.Paper.Blocks))
	audit.Paper.Blocks = append(audit.Paper.Blocks, block)
	return len(audit.Paper.Blocks) - 1
}

// quoteFrom anchors an item where the given words stand in a block.
func quoteFrom(audit *schemas.Audit, id string, block int, quoted string) {
	start := strings.Index(audit.Paper.Blocks[block].Text, quoted)
	audit.Anchors[id] = schemas.Anchor{
		Match: schemas.MatchVerified, Page: audit.Paper.Blocks[block].PageAt(start),
		Passages: []schemas.Passage{{Block: block, Start: start, End: start + len(quoted)}},
	}
}

func noGraphviz(context.Context, []byte) ([]byte, error) { return nil, errors.New("no Graphviz here") }

// pictured gives every spot of a PDF the same picture.
func pictured(paper paper.Input) paper.Input {
	audit := paper.Audit
	if audit.Record == nil || audit.Paper == nil || audit.Paper.Source.Format != schemas.FormatPDF {
		return paper
	}
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 600, 80)))
	audit.Pictures = map[string][]byte{}
	for _, check := range audit.Record.VerificationChecks {
		if check.Quote != "" {
			audit.Pictures[check.ID] = data.Bytes()
		}
	}
	return paper
}

// files are a rendered site, by name.
type files map[string][]byte

// output lets the corpus's pages be added from several goroutines.
type output struct {
	sync.Mutex
	files
}

func (o *output) Write(name string, data []byte) error {
	o.Lock()
	defer o.Unlock()
	o.files[name] = bytes.Clone(data)
	return nil
}

func (o *output) Stream(name string, write func(io.Writer) error) error {
	var file bytes.Buffer
	return errors.Join(write(&file), o.Write(name, file.Bytes()))
}

func (f files) page(t *testing.T, name string) *goquery.Document {
	t.Helper()
	if f[name] == nil {
		t.Fatalf("%s was not rendered", name)
	}
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(f[name]))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func (f files) table(t *testing.T, name string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(f[name])).ReadAll()
	if err != nil || len(rows) == 0 {
		t.Fatalf("%s has %d rows: %v", name, len(rows), err)
	}
	return rows
}

// renderSite renders the papers, and then the corpus with their summaries added to it.
func renderSite(t *testing.T, corpus corpus.Input, papers ...paper.Input) files {
	t.Helper()
	return renderAt(t, view.Site{}, corpus, papers...)
}

func renderEvidence(t *testing.T, bundle *schemas.Bundle, papers ...paper.Input) files {
	t.Helper()
	return renderAll(t, view.Site{}, corpus.Input{}, bundle, papers)
}

func renderAt(t *testing.T, settings view.Site, corpus corpus.Input, papers ...paper.Input) files {
	t.Helper()
	return renderAll(t, settings, corpus, nil, papers)
}

func renderAll(t *testing.T, settings view.Site, in corpus.Input, bundle *schemas.Bundle, papers []paper.Input) files {
	t.Helper()
	out, rows := &output{files: files{}}, map[string][]byte{}
	site := NewSite(settings).To(out)
	in.Rows = func(id string, to *bytes.Buffer) error {
		_, err := to.Write(rows[id])
		return err
	}
	for _, one := range papers {
		one.Graphviz = noGraphviz
		summary, own, err := Paper(t.Context(), site, pictured(one))
		if err != nil {
			t.Fatal(err)
		}
		in.Papers, rows[summary.ID] = append(in.Papers, summary), own
	}
	var err error
	if in.Evidence, err = evidence.Write(site, in.Papers, bundle); err != nil {
		t.Fatal(err)
	}
	if err := Corpus(site, in); err != nil {
		t.Fatal(err)
	}
	return out.files
}

func renderOpen(t *testing.T, audit *schemas.Audit) files {
	t.Helper()
	return renderSite(t, corpus.Input{}, paper.Input{Audit: audit, FullText: true, PDF: []byte("%PDF")})
}

func textOf(selection *goquery.Selection) string {
	return strings.Join(strings.Fields(selection.Text()), " ")
}

// wantText requires, for each selector, that what it selects holds the text.
func wantText(t *testing.T, page *goquery.Document, want map[string]string) {
	t.Helper()
	for selector, text := range want {
		if found := page.Find(selector); found.Length() == 0 || !strings.Contains(textOf(found), text) {
			t.Errorf("%s (%d found) reads %.300q, want it to hold %q", selector, found.Length(), textOf(found), text)
		}
	}
}

func wantCount(t *testing.T, page *goquery.Document, want map[string]int) {
	t.Helper()
	for selector, n := range want {
		if got := page.Find(selector).Length(); got != n {
			t.Errorf("%s selects %d, want %d", selector, got, n)
		}
	}
}
