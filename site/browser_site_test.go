package site_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/pipeline"
	"paperaudit/pipeline/pipelinetest"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/diff"
	"paperaudit/site/report/compose"
)

// The ids of the records that join the demo to strain its pages.
const (
	crowded = "crowded"
	hostile = "hostile"
	invalid = "invalid"
)

// strainedDemo builds the demo with three more records, as a preview, and returns the site's folder.
func strainedDemo(t *testing.T) string {
	t.Helper()
	ws := wholeDemo(t, map[string][]byte{crowded: crowdedRecord(t), hostile: hostileRecord(t), invalid: []byte("{")})
	correctEverything(t, ws)
	base := pipelinetest.CopyDemo(t, "pdf/[ab]*.pdf")
	for id, record := range map[string][]byte{crowded: crowdedRecord(t), hostile: hostileRecord(t), invalid: cohortRecord(t, invalid)} {
		must(t, os.MkdirAll(filepath.Join(base, "json"), 0o777))
		earlier := strings.NewReplacer(`"rating": "weak"`, `"rating": "partial"`, "overlong", "long").Replace(string(record))
		must(t, os.WriteFile(filepath.Join(base, "json", id+".json"), []byte(earlier), 0o666))
	}
	_, err := compose.Draft(t.Context(), ws, compose.Options{Thesis: hostileText + strings.Repeat("W", 200)})
	must(t, err)
	changes, err := diff.Changes(t.Context(), ws, &diff.Base{Name: base})
	must(t, err)
	report := build(t, ws, site.Options{Changes: changes, Library: true})
	if report.Audited != 8 {
		t.Fatalf("%d papers were audited: %.2000v", report.Audited, report.Validation.Diagnostics)
	}
	return filepath.Dir(report.Index)
}

// wholeDemo has the demo's papers, and more records by id.
func wholeDemo(t *testing.T, records map[string][]byte) *pipeline.Workspace {
	t.Helper()
	dir := pipelinetest.CopyDemo(t, "pdf/*.pdf", "json/"+cohort+".json", "json/_corpus.json", "paperaudit.toml")
	for id, record := range records {
		must(t, os.WriteFile(filepath.Join(dir, "json", id+".json"), record, 0o666))
	}
	settings, err := os.ReadFile(filepath.Join(dir, "paperaudit.toml"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "paperaudit.toml"), append(settings, walkQuestion...), 0o666))
	shelve(t, dir)
	return pipelinetest.Analysed(t, dir)
}

const walkQuestion = `
[[question]]
name = "Walking"
exposure = ["evening walk"]
comparator = ["usual activity"]
outcome = ["sleep onset latency"]
`

const hostileText = `=</script><img src=x onerror=alert(1)> [a](javascript:alert(1)) "\' مرحبا ` + "\u202e\x1b"

// shelve lists the demo's essay in a library, beside a paper that has no PDF.
func shelve(t *testing.T, dir string) {
	t.Helper()
	wide := hostileText + strings.Repeat("W", 200)
	catalogue, err := schemas.Encode(&schemas.Catalogue{SchemaVersion: 1, Entries: []schemas.CatalogueEntry{
		{Citekey: "essay", Title: "In Praise of the Small Correction", Collections: []schemas.CollectionPath{{"Prose", "Essays | notes"}}},
		{Citekey: "wanted", Title: wide, DOI: "10.5555/" + wide, Authors: []schemas.Creator{{Family: wide}}, Collections: []schemas.CollectionPath{{wide}}},
	}})
	must(t, err)
	must(t, os.MkdirAll(filepath.Join(dir, "library"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "library", "catalogue.json"), catalogue, 0o666))
	batches := `{"version": 1, "batches": {"B1": {"papers": ["essay", "wanted"]}, "B2": {"papers": ["essay"]}}}`
	must(t, os.WriteFile(filepath.Join(dir, "library", "batch_assignments.json"), []byte(batches), 0o666))
}

// correctEverything gives the crowded record one correction of each kind.
func correctEverything(t *testing.T, ws *pipeline.Workspace) {
	t.Helper()
	wide := hostileText + strings.Repeat("W", 200)
	for _, c := range []struct {
		item   string
		action schemas.CorrectionAction
		value  string
	}{
		{"C1", schemas.ActionRating, "partial"}, {"transparency", schemas.ActionScore, "1"}, {"I1", schemas.ActionSeverity, "minor"},
		{"", schemas.ActionVerdict, "not_assessed"}, {"V1", schemas.ActionDismiss, ""}, {"I2", schemas.ActionReply, wide},
	} {
		must(t, ws.Correct(t.Context(), crowded, c.item, schemas.Correction{Action: c.action, Value: c.value, By: wide, Reason: wide, Date: "2026-03-04"}))
	}
	must(t, ws.CorrectAnswer(t.Context(), crowded, "Walking", []schemas.Correction{
		{Action: schemas.ActionNumber, Target: schemas.Target{Text: "units"}, Value: wide, By: wide, Reason: wide, Date: "2026-03-04"},
	}))
	must(t, ws.CorrectAnswer(t.Context(), hostile, "Walking", []schemas.Correction{{Action: schemas.ActionExclude, By: wide, Reason: wide, Date: "2026-03-04"}}))
}

func cohortRecord(t *testing.T, id string) []byte {
	t.Helper()
	data, err := os.ReadFile("../testdata/demo/json/" + cohort + ".json")
	must(t, err)
	// With the cohort's hash, the copy would claim its PDF.
	return regexp.MustCompile(`[0-9a-f]{64}`).ReplaceAll([]byte(strings.ReplaceAll(string(data), cohort, id)), []byte(folder.Sum([]byte(id))))
}

// crowdedRecord has 150 claims, and enough distinct words to fill several shards of the search index.
func crowdedRecord(t *testing.T) []byte {
	t.Helper()
	var record schemas.Record
	must(t, json.Unmarshal(cohortRecord(t, crowded), &record))
	record.Bibliographic.Title, record.Bibliographic.DOI, record.Bibliographic.Authors = "Crowded ΛΌΓΟΣ 睡眠", "", []string{"Zoë Müller"}
	for n := len(record.Claims) + 1; n <= 150; n++ {
		claim := record.Claims[3]
		claim.ID, claim.IssueIDs, claim.Statement = fmt.Sprint("C", n), nil, "Crowd"
		for word := range 70 {
			claim.Statement += fmt.Sprintf(" term%dx%d", n, word)
		}
		record.Claims = append(record.Claims, claim)
		record.Relations = append(record.Relations, schemas.Relation{From: claim.ID, To: fmt.Sprint("C", n/4), Type: schemas.RelationSupports, Strength: "weak"})
	}
	data, err := schemas.Encode(&record)
	must(t, err)
	return data
}

// hostileRecord has markup, right-to-left text and a word wider than any screen in every field of free text, which runs to 5,000 characters.
func hostileRecord(t *testing.T) []byte {
	t.Helper()
	text, err := json.Marshal(hostileText + strings.Repeat("W", 200) + strings.Repeat(" overlong", 534))
	must(t, err)
	fields := regexp.MustCompile(`"(title|venue|licence|name|version|abstract|contribution|approach|design|description|note|notes|section|quote|term|definition|` +
		`label|value|statement|rationale|impact|reported|result|assumption|reference|attributed|reliability|verdict_rationale|authors|strengths|analyst_notes)":\s*(\[\s*)?"([^"\\]|\\.)*"`)
	record := fields.ReplaceAllString(string(cohortRecord(t, hostile)), `"$1": ${2}`+string(text))
	return []byte(strings.Replace(record, "10.5555/", "10.5555/hostile", 1))
}

// everyKindOfPage has one page for each template.
func everyKindOfPage(t *testing.T, folder string) []string {
	t.Helper()
	pages := []string{"index.html", "issues.html", "evidence/index.html", "validation.html", "method.html", "search.html?q=walk", "404.html", "changes.html", "library.html", "report.html", "gates.html"}
	// A new page is tried without being listed above, but for the later pages of a list.
	atRoot, err := fs.Glob(os.DirFS(folder), "*.html")
	must(t, err)
	for _, name := range atRoot {
		if !regexp.MustCompile(`-\d+\.html$`).MatchString(name) && !slices.ContainsFunc(pages, func(page string) bool { return strings.HasPrefix(page, name) }) {
			pages = append(pages, name)
		}
	}
	questions, err := fs.Glob(os.DirFS(folder), "evidence/question-*.html")
	must(t, err)
	for _, name := range questions {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if must(t, err); strings.Contains(string(data), `id="forest"`) {
			pages = append(pages, name)
			break
		}
	}
	if !strings.HasPrefix(pages[len(pages)-1], "evidence/") {
		t.Fatal("the demo has no forest plot")
	}
	pages = append(pages, "evidence/review-walking.html")
	for _, name := range []string{
		cohort + "/index.html", cohort + "/source.html", cohort + "/evidence.html", essay + "/evidence.html", "castell-2023-trial/index.html",
		invalid + "/index.html", crowded + "/map.html", crowded + "/index.html",
	} {
		pages = append(pages, path.Join("papers", name))
	}
	return pages
}
