package snapshot

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/pipelinetest"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/snapshot/bag"
)

func snapshotOf(t *testing.T, ws *pipeline.Workspace, opts Options) (file string, payload map[string]string) {
	t.Helper()
	opts.File = filepath.Join(t.TempDir(), "audit.zip")
	_, err := Create(t.Context(), ws, opts)
	must(t, err)
	archive, err := zip.OpenReader(opts.File)
	must(t, err)
	defer func() { must(t, archive.Close()) }()
	data, err := fs.Sub(archive, "data")
	must(t, err)
	return opts.File, contentsOf(t, data)
}

func contentsOf(t *testing.T, tree fs.FS) map[string]string {
	t.Helper()
	contents := map[string]string{}
	must(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		contents[name] = string(data)
		return err
	}))
	return contents
}

var (
	markup    = regexp.MustCompile(`<a [^>]*class="ref"[^>]*>[^<]*</a>|<[^>]*>`)
	notLetter = regexp.MustCompile(`\\[nt]|[^a-zA-Z]`)
)

// lettersUnder runs together the letters of all the files in a folder, so that no escape or markup hides a passage.
func lettersUnder(payload map[string]string, folder string) string {
	var letters strings.Builder
	for name, text := range payload {
		if strings.HasSuffix(name, ".html") {
			text = html.UnescapeString(markup.ReplaceAllString(text, ""))
		}
		if strings.HasPrefix(name, folder) {
			letters.WriteString(notLetter.ReplaceAllString(text, ""))
		}
	}
	return letters.String()
}

func TestSnapshotWithoutSourcesRestoresToTheSameSiteAndHoldsNoOtherParagraph(t *testing.T) {
	ws := pipelinetest.Analysed(t, pipelinetest.CopyDemo(t, "pdf/alder*.pdf", "pdf/"+cohort+".pdf", "pdf/eklund*.pdf", "json/"+cohort+".json", "paperaudit.toml"))
	file, payload := snapshotOf(t, ws, Options{Sources: schemas.SourcesNone})

	pages, inputs := lettersUnder(payload, "site/papers/"), lettersUnder(payload, "workspace/")
	texts, err := filepath.Glob(ws.Folder().Path("data/runtime/04-evidence/*/paper.processed.json"))
	must(t, err)
	unshown := 0
	for _, name := range texts {
		var paper schemas.Paper
		data, err := os.ReadFile(name)
		must(t, errors.Join(err, json.Unmarshal(data, &paper)))
		for _, block := range paper.Blocks {
			if letters := notLetter.ReplaceAllString(block.Text, ""); !strings.Contains(pages, letters) {
				if unshown++; strings.Contains(inputs, letters) {
					t.Errorf("the snapshot holds %q", block.Text)
				}
			}
		}
	}
	if unshown == 0 {
		t.Error("no paragraph was withheld")
	}
	if !slices.ContainsFunc(slices.Collect(maps.Keys(payload)), func(name string) bool { return strings.HasSuffix(name, ".png") }) {
		t.Error("the site has no picture of an inconsistent check")
	}

	restored := filepath.Join(t.TempDir(), "restored")
	must(t, Restore(t.Context(), file, restored, 0))
	archived := contentsOf(t, os.DirFS(filepath.Join(restored, paths.Site)))
	out := t.TempDir()
	_, err = site.Build(t.Context(), pipelinetest.Analysed(t, restored), site.Options{Out: out})
	must(t, err)
	if !maps.Equal(archived, contentsOf(t, os.DirFS(out))) {
		t.Error("the restored workspace builds another site")
	}
}

const shortFinding = "Soil moisture was higher with straw than with placebo (p = 0.01)."

// Markers stand far beyond a short quote, and in more rows of a table than are shown.
var (
	longFinding  = shortFinding + strings.Repeat(" It was a wet and windy year.", 40) + " So ends zqx."
	longFindings = "# Straw on fictional plots\n\n## Methods\n\nIn this randomised controlled trial we randomly assigned 90 plots to straw or placebo.\n\n" +
		"## Results\n\n" + longFinding + "\n\nTable 1. Outcomes\n\n| Outcome | Straw (n = 45) | Placebo (n = 45) | P value | Note |\n|---|---|---|---|---|\n" +
		"| Height | 12.1 | 10.2 | 0.001 | zqa |\n| Weight | 27.5 | 20.9 | 0.02 | zqb |\n| Girth | 38.4 | 33.6 | 0.03 | zqc |\n" +
		"| Leaf area | 4.7 | 3.1 | 0.004 | zqd |\n| Root depth | 59.3 | 50.8 | 0.01 | zqe |\n"
)

func TestFindingsGoOutWithNoMoreThanTheSiteShows(t *testing.T) {
	const id = "straw"
	findings := paths.Of(id, paths.FindingsFile)
	for name, edit := range map[string]func(string) string{
		"ours": strings.Clone,
		"another's, without ids": func(file string) string {
			return regexp.MustCompile(`"canonical_evidence_id": "\w+",`).ReplaceAllString(strings.ReplaceAll(file, shortFinding, longFinding), "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, id+".md"), []byte(longFindings), 0o666))
			ws := pipelinetest.Analysed(t, dir)
			data, err := ws.Folder().Read(findings)
			must(t, errors.Join(err, os.WriteFile(ws.Folder().Path(findings), []byte(edit(string(data))), 0o666)))
			if !strings.Contains(string(data), "zqe") || !strings.Contains(string(data), shortFinding) {
				t.Fatal("the findings lack the sentence or the rows")
			}
			_, err = pipeline.Run(t.Context(), ws, pipeline.Plan{Stages: pipeline.Build})
			must(t, err)
			file, payload := snapshotOf(t, ws, Options{})
			markers := func(folder string) []string {
				return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`zq[a-ex]`).FindAllString(lettersUnder(payload, folder), -1))))
			}
			if shown, held := markers("site/papers/"), markers("workspace/"); len(shown) > schemas.ShortQuoteRows || !slices.Equal(shown, held) {
				t.Errorf("the site shows %v, and its inputs hold %v", shown, held)
			}

			restored := filepath.Join(t.TempDir(), "restored")
			must(t, Restore(t.Context(), file, restored, 0))
			archived, out := contentsOf(t, os.DirFS(filepath.Join(restored, paths.Site))), t.TempDir()
			again := pipelinetest.Analysed(t, restored)
			_, err = site.Build(t.Context(), again, site.Options{Out: out})
			must(t, err)
			for name, text := range contentsOf(t, os.DirFS(out)) {
				if archived[name] != text {
					t.Errorf("the restored workspace builds another %s", name)
				}
			}

			must(t, errors.Join(os.WriteFile(filepath.Join(restored, id+".md"), []byte(longFindings), 0o666), again.Rediscover()))
			result, err := pipeline.Run(t.Context(), again, pipeline.Plan{Stages: pipeline.Build})
			if must(t, err); len(result.Diagnostics) > 0 {
				t.Errorf("with the paper back: %v", result.Diagnostics)
			}
		})
	}
}

func TestExcerptsWithoutStubsLetNoHiddenRowOut(t *testing.T) {
	const id = "straw"
	dir := t.TempDir()
	paper := "# Straw on fictional plots\n\n## Results\n\nTrees grew.\n\n| Tree | Height | Note |\n|---|---|---|\n" +
		"| Ash | 1.5 | a |\n| Elm | 2.5 | b |\n| Fir | 3.5 | c |\n| Box | 5.5 | zqe |\n"
	must(t, os.WriteFile(filepath.Join(dir, id+".md"), []byte(paper), 0o666))
	ws := pipelinetest.Analysed(t, dir)
	record, err := jsonfile.Load[schemas.Record](ws.Folder(), paths.Record(id))
	must(t, err)
	for i, quote := range []string{"Ash 1.5 a", "Elm 2.5 b", "Fir 3.5 c", "Box 5.5 zqe"} {
		record.Evidence = append(record.Evidence, schemas.Evidence{ID: fmt.Sprint("E9", i), Kind: "statistic", Description: "A tree.", Quote: quote})
	}
	_, err = jsonfile.Write(ws.Folder(), paths.Record(id), record)
	must(t, err)
	_, err = pipeline.Run(t.Context(), ws, pipeline.Plan{Stages: pipeline.Build})
	must(t, err)

	old, err := excerpt.Load(ws.Folder(), id)
	must(t, err)
	lists.Edit(&old.Quotes, func(kept *schemas.ExcerptQuote) { kept.ShortSHA256 = "" })
	data, err := old.Resealed()
	must(t, errors.Join(err, os.WriteFile(ws.Folder().Path(paths.Excerpts(id)), data, 0o666), ws.Close()))
	for _, name := range []string{id + ".md", paths.Text(id), paths.Processed(id)} {
		must(t, os.Remove(filepath.Join(dir, name)))
	}
	file, payload := snapshotOf(t, pipelinetest.Analysed(t, dir), Options{})
	if held := lettersUnder(payload, ""); strings.Contains(held, "zqe") || !strings.Contains(held, "Firc") {
		t.Error("the snapshot holds the hidden row, or lacks a shown one")
	}
	restored := filepath.Join(t.TempDir(), "restored")
	must(t, Restore(t.Context(), file, restored, 0))
	now, err := excerpt.Load(pipelinetest.Analysed(t, restored).Folder(), id)
	if must(t, err); !now.Find(schemas.Stub("5.5"), schemas.Location{}).IsWithheld() {
		t.Error("the restored excerpts do not know the stub")
	}
}

func TestOtherProgramsAcceptASnapshot(t *testing.T) {
	bagit, crate := os.Getenv("PAPERAUDIT_BAGIT"), os.Getenv("PAPERAUDIT_RO_CRATE")
	pipelinetest.Need(t, bagit != "" && crate != "", "set PAPERAUDIT_BAGIT to conda-forge's bagit.py, and PAPERAUDIT_RO_CRATE to the folder of npm's ro-crate")
	dir := pipelinetest.CopyDemo(t, "pdf/"+essay+".pdf")
	must(t, os.Rename(filepath.Join(dir, "pdf", essay+".pdf"), filepath.Join(dir, "Étude #1 (final).pdf")))
	must(t, os.WriteFile(filepath.Join(dir, "10.5555%2Fnote.md"), []byte("# A fictional note\n\nWe argue that notes help.\n"), 0o666))
	ws := pipelinetest.Analysed(t, dir)
	for _, licence := range []string{"", "https://creativecommons.org/licenses/by/4.0/"} {
		file, _ := snapshotOf(t, ws, Options{Sources: schemas.SourcesAll, Licence: licence})
		archive, err := zip.OpenReader(file)
		must(t, err)
		unpacked := t.TempDir()
		must(t, errors.Join(os.CopyFS(unpacked, archive), archive.Close()))
		if out, err := exec.CommandContext(t.Context(), bagit, "--validate", "--quiet", unpacked).CombinedOutput(); err != nil {
			t.Errorf("bagit.py: %v\n%s", err, out)
		}
		out, err := exec.CommandContext(t.Context(), "node", "testdata/validate-crate.cjs", crate, filepath.Join(unpacked, "data")).CombinedOutput()
		if err != nil || string(out) != "validated\n" {
			t.Errorf("ro-crate: %v\n%s", err, out)
		}
	}
}

func TestSoundBagWithUnsafeContentIsNotRestored(t *testing.T) {
	const description = workspaceFolder + "/" + paths.Snapshot
	for want, files := range map[string]map[string]string{
		"no snapshot of":     {"workspace/a": ""},
		"upgrade paperaudit": {description: `{"schema_version": 2}`},
		"no hidden files":    {description: `{}`, "workspace/.git/hooks/pre-commit": ""},
		"could escape":       {description: `{"renamed": [{"file": "../a", "kept_as": "a"}]}`, "workspace/a": ""},
		"exists":             {description: `{}`, "site/a": "", "workspace/public/a": ""},
	} {
		dir := t.TempDir()
		out, err := os.Create(filepath.Join(dir, "audit.zip"))
		must(t, err)
		writer := bag.NewWriter(out, time.Time{})
		for name, content := range files {
			must(t, writer.Add(name, []byte(content)))
		}
		must(t, errors.Join(writer.Close(nil), out.Close()))
		if err := Restore(t.Context(), out.Name(), filepath.Join(dir, "restored"), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left, _ := os.ReadDir(dir); len(left) != 1 {
			t.Errorf("%s: left %v behind", want, left)
		}
	}
}

func TestPicturesOutlastTheirPDF(t *testing.T) {
	dir := pipelinetest.CopyDemo(t, "pdf/eklund*.pdf")
	first, err := pipeline.Open(dir, pipeline.Options{})
	must(t, err)
	_, err = pipeline.Run(t.Context(), first, pipeline.Plan{Stages: pipeline.Extract | pipeline.Analyse})
	must(t, errors.Join(err, first.Close(), os.RemoveAll(filepath.Join(dir, "pdf"))))
	_, err = site.Build(t.Context(), pipelinetest.Analysed(t, dir), site.Options{Sources: schemas.SourcesNone})
	must(t, err)
	if pictures, _ := filepath.Glob(filepath.Join(dir, "public/papers/*/*/*.png")); len(pictures) == 0 {
		t.Error("the site has no picture")
	}
}

func TestMain(m *testing.M) { pipelinetest.Main(m) }

const cohort, essay = "dunmore-2020-cohort", "farrow-2019-essay"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
