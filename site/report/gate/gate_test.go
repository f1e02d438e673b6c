package gate

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/jsonfile"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

const (
	filler = "A fictional input, with enough words in it to be no placeholder.\n"
	secret = "the pilot plant lost a third of its yield in the second week of the fictional trial"
)

// sound is a fictional report as another tool might leave it, by the names under report/.
var sound = map[string]string{
	"intent.json":                    `{"paper_id": "r", "audience": "a", "doc_type": "hybrid", "thesis": "t", "forbidden_topics": ["price"]}`,
	"route.json":                     `{"selected_mode": "hybrid", "confidence": 0.5, "reasons": []}`,
	"ip_policy.json":                 `{"forbidden_terms": ["Blue Finch"], "code_names": ["Bird A"], "sensitive_metric_patterns": ["\\d+% margin"], "redline_exceptions": ["blue finch song"]}`,
	"inputs/idea.md":                 filler,
	"inputs/experimental_log.md":     filler,
	"inputs/venue_profile.md":        filler + "## Required sections\n1. **Results** (two pages)\n",
	"inputs/raw_materials/notes.txt": secret,
	"inputs/materials_manifest.json": `{"files": []}`,
	"inputs/figures_manifest.json":   `{"figures": []}`,
	"inputs/materials_passport.json": `{"materials": [{"material_id": "inputs/raw_materials/notes.txt", "source_type": "internal_data", "classification": "confidential", "allowed_use": "embed"}]}`,
	"planning/outline.json":          `{"sections": [{"title": "Results", "figures": ["f1"]}]}`,
	"planning/figure_plan.json":      `[]`, "planning/literature_plan.json": `{"gaps": []}`, "planning/results_inventory.json": `{"rows": [{"id": "R1"}]}`,
	"planning/claim_ledger.json": `{"claims": [{"id": "C1", "statement": "It grew.", "type": "fact", "evidence_source": "R1; inputs/idea.md#top", "support_level": "strong",
		"depends_on_figures": ["f1"], "depends_on_citations": ["a-b:1"]}, {"id": "C2", "statement": "Good.", "type": "opinion", "support_level": "weak"}]}`,
	"citations/citation_pool.json": `{"citations": [{"key": "a-b:1", "title": "T", "authors": ["A"], "verified": true}]}`,
	"citations/refs.bib":           "@misc{a-b:1, title = {T}}\n",
	"figures/captions.json":        `{"captions": [{"figure_id": "f1", "path": "figures/f1.svg", "caption": "One", "exists": true}]}`,
	"figures/f1.svg":               "<svg/>",
	"drafts/paper.md":              "# Results\nIt grew [@a-b:1, p. 3] [C1]. ![One](../figures/f1.svg) END\n",
	"drafts/paper.tex":             "\\documentclass{article}\n\\begin{document}\nIt grew \\citep[see][p.~3]{a-b:1} \\claim{C1} \\ref{fig:f1}. END\n\\end{document}\n",
	"reviews/scorecard.json":       scorecard(2, 7),
	"reviews/history.json":         `{"schema_version": 1, "rounds": [{"round": 1, "overall": 7}]}`,
}

func scorecard(round int, overall float64) string {
	return fmt.Sprintf(`{"round": %d, "scores": {"argument_coherence": 5, "evidence_support": 5, "citation_quality": 5, "writing_clarity": 5, "venue_fit": 5, "overall": %g}}`, round, overall)
}

// change replaces old by now in a file. Without old it sets the whole file, and without either deletes it.
type change struct{ file, old, now string }

func open(t *testing.T, changes ...change) *pipeline.Workspace {
	t.Helper()
	files, dir := maps.Clone(sound), t.TempDir()
	files["../paper.md"] = "# A fictional paper\n"
	for _, c := range changes {
		if !strings.Contains(files[c.file], c.old) {
			t.Fatalf("%s has no %q", c.file, c.old)
		}
		if files[c.file] = strings.Replace(files[c.file], c.old, c.now, 1); c.old == "" {
			files[c.file] = c.now
		}
	}
	for name, text := range files {
		if name = filepath.Join(dir, "report", name); text != "" && (os.MkdirAll(filepath.Dir(name), 0o777) != nil || os.WriteFile(name, []byte(text), 0o666) != nil) {
			t.Fatal("cannot write", name)
		}
	}
	ws, err := pipeline.Open(dir, pipeline.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = ws.Close() })
	return ws
}

func audits(retracted bool) *report.Audits {
	paper := report.Paper{Audit: schemas.Audit{ID: "a-b:1", State: schemas.StatePending, Notices: []schemas.Notice{{Retracts: retracted}}}}
	return report.NewAudits([]report.Paper{paper}, nil, nil)
}

func resultOf(t *testing.T, id string, ws *pipeline.Workspace, today *report.Audits) schemas.GateResult {
	t.Helper()
	results, err := Judge(t.Context(), ws, today)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := schemas.Encode(results)
	if problems := jsonfile.Read[schemas.GateResults]("results", data, schemas.GateResultsSchema).Problems; len(problems) > 0 {
		t.Errorf("the results break their schema: %v", problems)
	}
	if bytes.Contains(bytes.ToLower(data), []byte("finch")) {
		t.Errorf("the results repeat a term: %s", data)
	}
	return results.Gates[slices.IndexFunc(results.Gates, func(g schemas.GateResult) bool { return g.ID == id })]
}

func zipOf(text string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	member, _ := archive.Create("sheet.xml")
	_, _ = member.Write([]byte(text))
	_ = archive.Close()
	return packed.String()
}

func TestEachGateStopsAFaultAndLetsItsNearMissThrough(t *testing.T) {
	const md, tex, ledger, pool, policy = "drafts/paper.md", "drafts/paper.tex", "planning/claim_ledger.json", "citations/citation_pool.json", "ip_policy.json"
	inBase64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	untested := map[string]bool{}
	for _, g := range gates {
		untested[g.ID] = true
	}
	for _, c := range []struct {
		gate, rule, file, old, fault, nearMiss string
	}{
		{"A", ruleMissing, "inputs/idea.md", "", "", "<!-- Fill in -->"},
		{"A", "schema", "intent.json", `"thesis": "t"`, `"thesis": 1`, `"thesis": "t", "extra": 1`},
		{"A", "json_syntax", "inputs/materials_passport.json", "", "{", `{"materials": []}`},
		{"B", "outline", "planning/outline.json", "Results", "Findings", "Main results"},
		{"B", "gap", "planning/literature_plan.json", "[]", `["no trials"]`, "null"},
		{"B", "support_level", ledger, `"weak"`, `"unsupported"`, `"unsupported", "notes": "needs a source"`},
		{"C", "support_level", ledger, "opinion", "interpretation", "qualitative"},
		{"C", "repeated_id", ledger, "C2", "C1", "C12"},
		{"C", "evidence_source", ledger, "R1; inputs/idea.md#top", "inputs/blue-finch.csv", "Table 2 of the log"},
		{"C", "evidence_source", ledger, "R1; inputs/idea.md#top", " ", "a-b:1"},
		{"C", "unknown_figure", ledger, `["f1"]`, `["f2"]`, `["fig:f1"]`},
		{"C", "unknown_citation", ledger, `["a-b:1"]`, `["a-b:2"]`, `[]`},
		{"C", "unknown_claim", md, "END", "[C9]", `\[C9\]`},
		{"C", "forbidden_topic", md, "END", "Prices rose.", "A caprice."},
		{"C", "weakened_source", ledger, `"support_level": "strong"`, `"support_level": "strong", "audited_sources": [{"kind": "tally", "tally": "x", "found": "1"}]`,
			`"support_level": "strong", "audited_sources": [{"kind": "tally", "tally": "x", "found": "0"}]`},
		{"D", "unverified", pool, "true", "false", `true, "verified_because": "On the shelf."`},
		{"D", "unverified", pool, "true", `true, "audited_paper": "gone"`, "true"},
		{"D", "repeated_key", "citations/refs.bib", "\n", "\n@misc{A-B:1, title = {U}}", "\n@misc{other, title = {U}}"},
		{"D", "unknown_citation", "citations/refs.bib", "a-b:1", "a-b", " a-b:1"},
		{"E", ruleMissing, "figures/captions.json", `f1.svg", "caption": "One", "exists": true`, `f2.svg", "caption": "One"`, `f2.svg", "caption": "One", "exists": false`},
		{"E", "unknown_figure", tex, "END", `\autoref{fig:f2}`, `\ref{sec:f2} % \ref{fig:f2}`},
		{"E", "passport", tex, "END", `\input{../inputs/raw_materials/notes.txt}`, `\includegraphics[width=2cm]{f1}`},
		{"F", "unknown_citation", tex, "END", `5\% \parencite*[3]{a-b:1, none}`, `\nocite{*} \citestyle{plain} % \cite{none}`},
		{"F", "unknown_citation", md, "END", "[see @a-b:1; @none]", "[me@example.org] [@someone](https://example.org) `[@none]`"},
		{"F", "latex", tex, "END", `\begin{figure*}\end{figure}`, `\begin{figure*}\end{figure*}\begin{verbatim}\end{x}\end{verbatim}`},
		{"F", "empty_draft", md, "", " ", ""},
		{"G", ruleRegression, "reviews/scorecard.json", "", scorecard(2, 6.9), scorecard(2, 7)},
		{"G", ruleRound, "reviews/scorecard.json", "", scorecard(4, 9), scorecard(3, 9)},
		{"G", "blocking_issue", "reviews/scorecard.json", `"round": 2`, `"round": 2, "blocking_issues": ["x"]`, `"round": 3, "blocking_issues": ["x"]`},
		{"H", "schema", "route.json", "hybrid", "poster", "white_paper"},
		{"H", ruleMissing, tex, "", "", "Text"},
		{"routing", "mode", "route.json", "0.5", "0.49", `0.1, "user_override": "white_paper"`},
		{"IP", "forbidden_term", md, "END", "Blue\n**Finch**", "Bird A sang a blue finch song"},
		{"IP", "forbidden_term", md, "END", inBase64("on Blue Finch"), inBase64("on Blue Wrens")},
		{"IP", "forbidden_term", "tables/t.xlsx", "", zipOf("<t>Blue</t><t>Finch</t>"), zipOf("<t>Blue</t>")},
		{"IP", "forbidden_term", "figures/p.png", "", "\x89PNG\x00\x00tEXtTitle\x00The Blue Finch\x01", "\x89PNG\x00\x00tEXtTitle\x00The Blue Wren\x01"},
		{"IP", "forbidden_term", "exports/blue_finch.md", "", "Text", ""},
		{"IP", "not_screened", "tables/t.xlsx", "", "PK\x03\x04 cut short", zipOf("")},
		{"IP", "sensitive_metric", tex, "END", `a 42\% margin`, `a 42\% rise`},
		{"IP", "passport", md, "END", "Sadly, " + secret, "The pilot plant lost a third of its yield."},
		{"IP", "passport", "tables/copy.csv", "", secret, "a,b"},
		{"IP", "ip_policy", policy, `\\d+% margin`, `(?<=Blue Finch)x`, `(?:Blue Finch)x`},
		{"IP", "ip_policy", policy, "forbidden_terms", "forbiden_terms", "comment"},
		{"IP", "schema", policy, `["Blue Finch"]`, `"Blue Finch"`, `[""]`},
		{"IP", "json_syntax", policy, "", `{"forbidden_terms": [Finch]}`, ""},
	} {
		delete(untested, c.gate)
		t.Run(c.gate+" "+c.rule, func(t *testing.T) {
			got := resultOf(t, c.gate, open(t, change{c.file, c.old, c.fault}), audits(false))
			fired := slices.ContainsFunc(got.Diagnostics, func(d schemas.Diagnostic) bool {
				return d.Rule == c.rule && d.Severity == schemas.LevelError && d.Remedy != ""
			})
			if got.Status != schemas.RuleFailed || !fired {
				t.Errorf("%q got through: %+v", c.fault, got)
			}
			if got := resultOf(t, c.gate, open(t, change{c.file, c.old, c.nearMiss}), audits(false)); got.Status != schemas.RulePassed {
				t.Errorf("%q was stopped: %+v", c.nearMiss, got)
			}
		})
	}
	if len(untested) > 0 {
		t.Errorf("no case for %v", untested)
	}
}

func TestARetractionFailsTheClaimThatCitesThePaper(t *testing.T) {
	if got := resultOf(t, "C", open(t), audits(true)); got.Status != schemas.RuleFailed {
		t.Errorf("got %+v", got)
	}
}

func TestAGateWithNothingToJudgeIsNotRun(t *testing.T) {
	ws := open(t, change{"route.json", "[]", `[], "user_override": "white_paper"`}, change{file: "reviews/scorecard.json"}, change{file: "reviews/history.json"})
	for _, id := range []string{"B", "G"} {
		if got := resultOf(t, id, ws, audits(false)); got.Status != schemas.RuleNotRun || got.Reason == "" {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAnInterruptedRestorationLosesNoLaterEdit(t *testing.T) {
	ws := open(t, change{"reviews/history.json", "7}", `7}, {"round": 2, "overall": 5}`}, change{"reviews/scorecard.json", "", scorecard(2, 5)},
		change{"reviews/rounds/1/scorecard.json", "", scorecard(1, 7)}, change{"reviews/rounds/1/drafts/paper.md", "", "best"},
		change{"reviews/rounds/2/drafts/paper.md", "", "worse"}, change{"drafts/paper.md", "", "edited since"})
	if _, err := Run(t.Context(), ws); err != nil {
		t.Fatal(err)
	}
	if draft, _ := ws.Folder().Read(report.MarkdownDraft); string(draft) != "best" {
		t.Errorf("the draft is %q", draft)
	}
	kept, _ := ws.Folder().Walk(roundsFolder)
	for _, want := range []string{"worse", "edited since", sound["drafts/paper.tex"]} {
		if !slices.ContainsFunc(kept, func(name string) bool { data, _ := ws.Folder().Read(name); return string(data) == want }) {
			t.Errorf("%q is in none of %v", want, kept)
		}
	}
}

func TestASecondPassportEntryForOneMaterialIsAWarning(t *testing.T) {
	const entry = `{"material_id": "inputs/raw_materials/notes.txt", "source_type": "code", "classification": "public", "allowed_use": "embed"}, `
	for repeated, want := range map[string]bool{entry: true, strings.Replace(entry, "notes", "other", 1): false} {
		result := resultOf(t, "A", open(t, change{"inputs/materials_passport.json", `"materials": [`, `"materials": [` + repeated}), audits(false))
		if slices.ContainsFunc(result.Diagnostics, func(d schemas.Diagnostic) bool { return d.Rule == "duplicate_material" }) != want {
			t.Errorf("with %s: got %+v", repeated, result)
		}
	}
}
