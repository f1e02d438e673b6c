package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

// closedMarker is in a paper that only --sources all publishes whole.
const closedMarker = "zqxclosed"

// closedTables have the marker in rows beyond the quota, and in the headings of a table that nothing quotes.
const closedTables = "\nTable 1. Beds\n\n| Bed | Soil |\n|---|---|\n| North | clay |\n| South | loam |\n| East | sand |\n| West | " + closedMarker + " |\n" +
	"\nTable 2. Tools\n\n| Tool | " + closedMarker + " |\n|---|---|\n| Hoe | old |\n| Rake | new |\n"

// citeEveryRow makes a paper's record rest on all of the first table in a file of blocks: by places, labels and working.
func citeEveryRow(t *testing.T, dir, id, blocks string) {
	t.Helper()
	name := filepath.Join(dir, paths.Record(id))
	var record schemas.Record
	var paper schemas.Paper
	files := readTree(t, dir)
	must(t, errors.Join(json.Unmarshal([]byte(files[paths.Record(id)]), &record), json.Unmarshal([]byte(files[blocks]), &paper)))
	table := paper.Blocks[slices.IndexFunc(paper.Blocks, func(block schemas.Block) bool { return len(block.Rows) > 0 })]
	for i, row := range table.Rows[1:] {
		at, quote := table.LocationAt(0), strings.Join(row, "\t")
		at.Table, at.Row, at.Column = "Table 1", row[1], row[1]
		record.Issues[0].Places = append(record.Issues[0].Places, schemas.Place{Role: schemas.PlaceInput, Location: at, Quote: quote})
		record.VerificationChecks = append(record.VerificationChecks, schemas.Check{
			ID: fmt.Sprint("V", 10+i), Check: "soil", Scope: schemas.ScopeInternal, Status: schemas.Consistent, Reported: "a soil", Location: at, Quote: quote,
			Marks: []schemas.Mark{{0, len(quote)}}, Working: []schemas.KeyValue{{Label: row[1], Value: row[1]}},
		})
	}
	data, err := schemas.Encode(&record)
	must(t, errors.Join(err, os.WriteFile(name, data, 0o666)))
}

// privateWorkspace has a marker in every place that is private or is about to be withdrawn. A paper that stands, "open", has none of its own.
func privateWorkspace(marker func() string, gone string) tree {
	const licence = "This article is licensed under a Creative Commons Attribution 4.0 International License."
	paper := func(title, author, doi, notice, exposure, aside string) string {
		return fmt.Sprintf("---\ntitle: %s\nauthor: %s\ndoi: 10.5555/%s\n---\n\n%s\n\n## Abstract\n\n"+
			"We randomised 45 fictional plots to %[5]s or bare soil. We conclude that %[5]s reduces weeding time.\n\n"+
			"## Methods\n\nWe randomly assigned 45 plots to %[5]s or bare soil. We randomised 45 participants. The trial was registered as NCT99999999.\n\nThe shed door was painted %[6]s in the spring.\n\n"+
			"## Results\n\nWeeding time was lower with %[5]s than with bare soil, t(43) = 1.21, p = .031.\n", title, author, doi, notice, exposure, aside)
	}
	entry := func(key, title, doi string) string {
		return fmt.Sprintf("@article{%s, title={%s}, doi={10.5555/%s}, keywords={%s}, abstract={%s}, url={file:///home/%s/a.pdf}, "+
			"file={/home/%s/%s.pdf}, groups={%s}}\n", key, title, doi, marker(), marker(), marker(), marker(), marker(), marker())
	}
	title := "Trials of " + marker() + " on fictional farms"
	files := tree{
		"w/open.md": paper("Mulch and weeds in fictional gardens", "Ada Quill", "open", licence, "mulch", "green"),
		"w/closed.md": paper("Straw under fictional hedges", "Bo Reed", "closed", "CONFIDENTIAL. Do not distribute.", "straw", closedMarker) +
			closedTables,
		"w/" + gone + ".md": paper(title, "Cy "+marker(), gone, licence, marker(), marker()),
		// The open paper's licence does not cover its supplement, and a closed paper's goes no further than the paper.
		"w/open-supplement.md":                           "## Notes\n\nHoeing took less time, t(43) = 0.41, p = .004.\n\nThe gate was painted " + closedMarker + " in May.\n" + closedTables,
		"w/supplements/closed/notes.md":                  licence + "\n\n## Notes\n\nThe gate was painted " + closedMarker + " in June.\n",
		"w/supplements/open/plots.csv":                   "plot,owner,hours\n1," + closedMarker + ",4\n2,Bo,5\n",
		"w/supplements/" + gone + "/" + marker() + ".md": licence + "\n\nThe " + marker() + " grew, t(9) = 1.0, p = .01.\n",
		"export.bib": entry("quill", "Mulch and weeds in fictional gardens", "open") + entry(gone, title, gone) +
			entry(marker(), "Reading on "+marker(), marker()),
		"synthesis.json": fmt.Sprintf(`{"analyst": {"kind": "person", "name": "Editor"}, "title": "Covers", "summary": %q, "open_questions": [],
			"findings": [{"id": "F1", "kind": "gap", "title": %q, "description": %q, "papers": [{"paper_id": %q, "claim_ids": ["C1"]}]}]}`,
			marker(), marker(), marker(), gone),
	}
	for _, name := range []string{
		"notes.txt", "keys.env", "supplements/" + marker() + "/a.txt", "old/a.pdf", "pdf/old/a.pdf", "library/notes.md", "library/a.pdf", "data/notes.json", "report/notes.md",
		"data/artifacts/intake/pdfs/a.pdf", "data/runtime/04-evidence/open/notes.json", "corrections/" + marker() + ".json",
	} {
		files["w/"+name] = marker()
	}
	return files
}

func TestNothingPrivateGoesOut(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		random := rand.New(rand.NewPCG(seed, 0))
		marker := func() string {
			return "zqx" + strings.Map(func(r rune) rune { return r - '0' + 'k' }, strconv.Itoa(random.IntN(1e6)))
		}
		gone := "gone-2020"
		root := privateWorkspace(marker, gone).plant(t)
		dir, in := filepath.Join(root, "w"), func(name string) string { return filepath.Join(root, name) }
		run := func(args ...string) string { return succeed(t, dir, args...) }
		run("build")
		// All three report one trial, and so are compared.
		if page := readTree(t, dir)["public/papers/open/index.html"]; !strings.Contains(page, gone+"/source.html") || !strings.Contains(page, "closed/source.html") {
			t.Fatal("the open paper was not compared with the others")
		}
		citeEveryRow(t, dir, "closed", paths.Processed("closed"))
		citeEveryRow(t, dir, "open", paths.SupplementText("open"))
		steps := [][]string{
			{"correct", gone, "--by", marker(), "--reply", marker()}, {"report", "init"}, {"batch", "add", marker(), "quill", gone},
		}
		run("library", "import", in("export.bib"))
		random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
		for _, step := range steps {
			run(step...)
		}
		must(t, os.Rename(in("synthesis.json"), in("w/json/_corpus.json")))
		run("build", "--keep-builds", "--out", in("elsewhere"))
		run("report", "init")
		run("report", "package")
		base := copyOf(t, dir)

		run("remove", gone)
		outputs := map[string]tree{"remove": readTree(t, in("w/public")), "remove, elsewhere": readTree(t, in("elsewhere"))}
		// The paper comes back annotated, under a name that gives it away.
		annotated := readTree(t, dir)[gone+".md"] + "\nA note in the margin.\n"
		must(t, os.WriteFile(filepath.Join(dir, marker()+".md"), []byte(annotated), 0o666))
		if random.IntN(2) == 0 {
			must(t, os.Remove(filepath.Join(dir, gone+".md")))
		}
		// The synthesis is now in error, which makes the exit status 1.
		fail := func(args ...string) { expect(t, dir, 1, "", append([]string{"paperaudit"}, args...)...) }
		fail("build", "--base", base)
		outputs["build"] = readTree(t, in("w/public"))
		for _, sources := range []string{"auto", "all", "none"} {
			fail("snapshot", "create", in("s.zip"), "--sources", sources)
			outputs["snapshot "+sources] = unpacked(t, in("s.zip"))
		}
		must(t, os.Remove(in("w/json/_corpus.json")))
		diffs := run("diff", base, dir) + run("diff", base, dir, "--format", "json")
		outputs["diff"] = tree{"stdout": strings.ReplaceAll(diffs, gone, "")}
		run("report", "init")
		run("report", "package")
		outputs["report"] = unpacked(t, in("w/report/final/submission_bundle.zip"))
		run("snapshot", "create", in("s.zip"), "--sources", "auto")
		outputs["snapshot with a report"] = unpacked(t, in("s.zip"))

		for command, files := range outputs {
			wantNoLeak(t, seed, command, files, gone)
		}
	}
}

func wantNoLeak(t *testing.T, seed uint64, command string, files tree, gone string) {
	t.Helper()
	if len(files) == 0 {
		t.Errorf("seed %d: %s wrote nothing", seed, command)
	}
	for name, content := range files {
		if command == "snapshot all" {
			content = strings.ReplaceAll(content, closedMarker, "")
		}
		if leak := regexp.MustCompile(`(?i).{0,60}(zqx|` + gone + `).{0,20}`).FindString(name + "\n" + content); leak != "" {
			t.Errorf("seed %d: after %s, %s holds %q", seed, command, name, leak)
		}
	}
}

func unpacked(t *testing.T, file string) tree {
	t.Helper()
	archive, err := zip.OpenReader(file)
	must(t, err)
	dir := t.TempDir()
	must(t, errors.Join(os.CopyFS(dir, archive), archive.Close()))
	return readTree(t, dir)
}
