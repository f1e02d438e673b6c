package site

import (
	"bytes"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"paperaudit/pipeline"
	"paperaudit/schemas"
)

const (
	cohort = "dunmore-2020-cohort"
	essay  = "farrow-2019-essay"
)

func TestMain(m *testing.M) {
	pipeline.ServeIfWorker()
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// demo copies the demo's files that match the patterns into a workspace, and analyses it.
func demo(t *testing.T, patterns ...string) *pipeline.Workspace {
	t.Helper()
	return analysed(t, copyDemo(t, patterns...))
}

func copyDemo(t *testing.T, patterns ...string) string {
	t.Helper()
	dir, source := t.TempDir(), os.DirFS("../testdata/demo")
	for _, pattern := range patterns {
		names, err := fs.Glob(source, pattern)
		must(t, err)
		for _, name := range names {
			data, err := fs.ReadFile(source, name)
			must(t, err)
			must(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o777))
			must(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
		}
	}
	return dir
}

func analysed(t *testing.T, dir string) *pipeline.Workspace {
	t.Helper()
	ws, err := pipeline.Open(dir, pipeline.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, ws.Close()) })
	_, err = ws.Extract(t.Context())
	must(t, err)
	_, err = ws.Evidence(t.Context())
	must(t, err)
	_, err = ws.Analyse(t.Context(), pipeline.AnalyseOptions{})
	must(t, err)
	return ws
}

func twoPapers(t *testing.T) *pipeline.Workspace {
	return demo(t, "pdf/"+cohort+".pdf", "json/"+cohort+".json", "pdf/"+essay+".pdf")
}

func build(t *testing.T, ws *pipeline.Workspace, options Options) Report {
	t.Helper()
	report, err := Build(t.Context(), ws, options)
	must(t, err)
	return report
}

func published(ws *pipeline.Workspace, name string) bool {
	return ws.Folder().Exists("public/" + name)
}

func TestDemoSiteHasNoDeadLinkOrAnchor(t *testing.T) {
	ws := wholeDemo(t, nil)
	for _, sources := range []schemas.Sources{schemas.SourcesAuto, schemas.SourcesNone} {
		report := build(t, ws, Options{Sources: sources})
		if report.Audited != 6 || len(report.Validation.Diagnostics) > 0 {
			t.Fatalf("%d papers audited, with diagnostics %+v", report.Audited, report.Validation.Diagnostics)
		}
		if pages := crawl(t, os.DirFS(filepath.Dir(report.Index))); pages < 6+3*6 {
			t.Errorf("only %d pages can be reached", pages)
		}
	}
}

// crawl follows every link within the site, and returns how many pages and maps it reached.
func crawl(t *testing.T, site fs.FS) int {
	t.Helper()
	anchors := map[string]map[string]bool{}
	var visit func(from, name, fragment string)
	visit = func(from, name, fragment string) {
		if anchors[name] == nil {
			data, err := fs.ReadFile(site, name)
			if err != nil {
				t.Errorf("%s has a dead link: %v", from, err)
			}
			if extension := path.Ext(name); err != nil || extension != ".html" && extension != ".svg" {
				return
			}
			var links []*url.URL
			anchors[name], links = readPage(t, name, data)
			for _, link := range links {
				visit(name, link.Path, link.Fragment)
			}
		}
		if fragment != "" && !anchors[name][fragment] {
			t.Errorf("%s links to %s#%s, which is not there", from, name, fragment)
		}
	}
	visit("the reader", "index.html", "")
	return len(anchors)
}

// readPage returns a page's ids, and its links within the site as paths from the root.
func readPage(t *testing.T, name string, data []byte) (ids map[string]bool, links []*url.URL) {
	t.Helper()
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(data))
	must(t, err)
	ids = map[string]bool{}
	for _, element := range page.Find("[id]").EachIter() {
		id := element.AttrOr("id", "")
		if ids[id] {
			t.Errorf("%s has the id %s twice", name, id)
		}
		ids[id] = true
	}
	for _, element := range page.Find("[href], [src]").EachIter() {
		link, err := url.Parse(element.AttrOr("href", element.AttrOr("src", "")))
		must(t, err)
		switch {
		case link.IsAbs() && element.Is("a"):
			continue
		case link.IsAbs() || path.IsAbs(link.Path):
			t.Errorf("%s needs %s, which is not relative", name, link)
		case link.Path == "":
			link.Path = name
		default:
			link.Path = path.Join(path.Dir(name), link.Path)
		}
		links = append(links, link)
	}
	return ids, links
}

func TestOnlyWhatChangedIsWrittenAgain(t *testing.T) {
	ws := twoPapers(t)
	build(t, ws, Options{})
	for _, options := range []Options{{}, {IDs: []string{essay}}} {
		if report := build(t, ws, options); report.Written+report.Removed > 0 || report.Audited != 2 {
			t.Errorf("with %+v, an idle build came to %+v", options, report)
		}
	}
	_, err := ws.Folder().Write("public/papers/"+cohort+"/source.html", []byte("damaged"))
	must(t, err)
	if report := build(t, ws, Options{}); report.Written != 1 {
		t.Errorf("%d files were written to mend one", report.Written)
	}
}

// renderPapersOnly does what a build has done if it is killed after the papers' pages.
func renderPapersOnly(t *testing.T, ws *pipeline.Workspace) []builtPaper {
	t.Helper()
	b, err := newBuilder(t.Context(), ws, Options{Sources: schemas.SourcesAuto})
	must(t, err)
	papers, err := pipeline.EachAudit(t.Context(), ws, pipeline.AuditStage[builtPaper]{Name: "render", Run: b.buildPaper})
	must(t, err)
	must(t, b.output.folder.Close())
	must(t, b.output.lock.Close()) // The system frees the locks of a killed process.
	return papers
}

func TestGraphvizDrawsTheMap(t *testing.T) {
	papers := renderPapersOnly(t, demo(t, "json/"+cohort+".json"))
	if len(papers) != 1 || papers[0].Summary.ToolFailed || papers[0].Files["data/maps/"+cohort+".svg"] == "" {
		t.Errorf("got %+v", papers)
	}
}

func TestPagesOfAKilledBuildCanBeWithdrawn(t *testing.T) {
	ws := twoPapers(t)
	renderPapersOnly(t, ws)
	_, err := ws.Remove(t.Context(), cohort)
	must(t, err)
	if report := build(t, ws, Options{}); published(ws, "papers/"+cohort) || published(ws, "data/records/"+cohort+".json") {
		t.Errorf("%d files were removed", report.Removed)
	}
}

func TestWithdrawnPaperDisappearsAndOtherFilesStay(t *testing.T) {
	ws := twoPapers(t)
	withdraw(t, ws, essay)
	if published(ws, "") {
		t.Fatal("Withdraw made a site where there was none")
	}
	build(t, ws, Options{Sources: schemas.SourcesNone})
	for _, name := range []string{"public/CNAME", "public/papers/notes.txt"} {
		_, err := ws.Folder().Write(name, []byte("not ours"))
		must(t, err)
	}
	_, err := ws.Remove(t.Context(), essay)
	must(t, err)
	withdraw(t, ws, essay)
	for name, want := range map[string]bool{
		"papers/" + essay: false, "papers/" + cohort + "/paper.pdf": false,
		"papers/" + cohort + "/index.html": true, "CNAME": true, "papers/notes.txt": true,
	} {
		if published(ws, name) != want {
			t.Errorf("%s: published is not %t", name, want)
		}
	}
}

func TestManifestCannotDeleteOutsideTheSite(t *testing.T) {
	ws := demo(t, "json/"+cohort+".json")
	record := "json/" + cohort + ".json"
	_, err := ws.Folder().Write("public/"+manifestFile, []byte(versionPrefix+"1\n../"+record+"\n"+ws.Folder().Path(record)+"\n.\n"))
	must(t, err)
	if report := build(t, ws, Options{}); report.Removed > 0 || !ws.Folder().Exists(record) {
		t.Errorf("%d files were removed", report.Removed)
	}
}

func TestSourcesDecideWhosePDFIsPublished(t *testing.T) {
	ws := twoPapers(t)
	for _, c := range []struct {
		sources          schemas.Sources
		open, unlicensed bool
		withheld         int
	}{{schemas.SourcesAll, true, true, 0}, {schemas.SourcesAuto, true, false, 1}, {schemas.SourcesNone, false, false, 2}} {
		report := build(t, ws, Options{Sources: c.sources})
		open, unlicensed := published(ws, "papers/"+cohort+"/paper.pdf"), published(ws, "papers/"+essay+"/paper.pdf")
		if open != c.open || unlicensed != c.unlicensed || report.Withheld != c.withheld {
			t.Errorf("want %+v, got %t, %t and %d", c, open, unlicensed, report.Withheld)
		}
	}
}

func withdraw(t *testing.T, ws *pipeline.Workspace, id string) {
	t.Helper()
	done, err := Withdraw(t.Context(), ws, id, "")
	must(t, err)
	if len(done.Failed) > 0 {
		t.Fatal(done.Failed)
	}
}
