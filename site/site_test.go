package site

import (
	"testing"

	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/pipelinetest"
	"paperaudit/schemas"
)

const (
	cohort = "dunmore-2020-cohort"
	essay  = "farrow-2019-essay"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func twoPapers(t *testing.T) *pipeline.Workspace {
	return pipelinetest.Analysed(t, pipelinetest.CopyDemo(t, "pdf/"+cohort+".pdf", "json/"+cohort+".json", "pdf/"+essay+".pdf"))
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
	papers := renderPapersOnly(t, pipelinetest.Analysed(t, pipelinetest.CopyDemo(t, "json/"+cohort+".json")))
	if len(papers) != 1 || papers[0].Summary.LayoutFailed || papers[0].Files["data/maps/"+cohort+".svg"] == "" {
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
	ws := pipelinetest.Analysed(t, pipelinetest.CopyDemo(t, "json/"+cohort+".json"))
	record := "json/" + cohort + ".json"
	_, err := ws.Folder().Write("public/"+paths.Manifest, []byte(versionPrefix+"1\n../"+record+"\n"+ws.Folder().Path(record)+"\n.\n"))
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

func TestMain(m *testing.M) { pipelinetest.Main(m) }
