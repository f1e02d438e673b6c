package stored

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/builtin"
	"paperaudit/pipeline/read/readtest"
	"paperaudit/schemas"
)

const trial = `# Mulch and weeds: a fictional randomised controlled trial

## Methods

We randomly assigned 90 gardeners to mulch or placebo.

## Results

Weeding time was significantly lower in the mulch group than in the placebo group (p = 0.01).

Crop yield was significantly higher in the mulch group than in the placebo group (p = 0.02).
`

// fixture is a folder with one paper, whose evidence the built-in steps have made.
type fixture struct {
	*testing.T
	files *folder.Folder
	paper *schemas.Paper
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	files, err := folder.Open(t.TempDir())
	f := &fixture{T: t, files: files}
	f.must(err)
	t.Cleanup(func() { _ = files.Close() })
	f.setPaper(trial)
	if loaded := f.update(false); len(loaded.Findings) != 2 || len(loaded.Problems) > 0 {
		t.Fatalf("the trial has the findings %+v and the problems %+v", loaded.Findings, loaded.Problems)
	}
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) setPaper(markdown string) {
	f.paper = readtest.Paper(f, markdown)
	_, err := jsonfile.Write(f.files, paths.Processed(f.paper.PaperID), f.paper)
	f.must(err)
}

func (f *fixture) open() *Directory { return Open(f.files, f.paper.PaperID) }

func (f *fixture) update(paid bool) *Loaded {
	steps := builtin.Steps()
	steps.Paid = paid
	loaded, err := f.open().Update(f.Context(), f.paper, Settings{Steps: steps, CreatedAt: "1970-01-01T00:00:00Z"})
	f.must(err)
	return loaded
}

func (f *fixture) read(name string) string {
	data, _ := f.files.Read(paths.Of(f.paper.PaperID, name))
	return string(data)
}

func (f *fixture) edit(name, old, replacement string) (edited string) {
	f.Helper()
	if edited = strings.ReplaceAll(f.read(name), old, replacement); edited == f.read(name) {
		f.Fatalf("%s has no %q", name, old)
	}
	_, err := f.files.Write(paths.Of(f.paper.PaperID, name), []byte(edited))
	f.must(err)
	return edited
}

func (f *fixture) hashes() map[string]string {
	hashes := map[string]string{}
	for _, name := range paths.EvidenceFiles(f.paper.PaperID) {
		if hash := f.files.Hash(name); hash != "" {
			hashes[name] = hash
		}
	}
	return hashes
}

func TestOurOwnEvidenceIsValidAndIsMadeTheSameAgain(t *testing.T) {
	f := newFixture(t)
	before := f.hashes()
	problems, outcomes := f.open().Validate(f.paper)
	if len(problems) > 0 || slices.ContainsFunc(outcomes, func(o schemas.RuleOutcome) bool { return o.Status != schemas.RulePassed }) {
		t.Errorf("got %+v and %+v", problems, outcomes)
	}
	f.edit(paths.FindingsFile, "\n", "\r\n\t")
	if !f.open().IsAllOurs() {
		t.Error("other spacing is taken for an edit")
	}
	if f.update(false); !maps.Equal(f.hashes(), before) {
		t.Error("a second run wrote other files")
	}
}

func TestEvidenceOfOtherBlocksIsNeitherShownNorPassed(t *testing.T) {
	f := newFixture(t)
	f.setPaper(strings.Replace(trial, "Crop yield was significantly higher", "Crop yield was significantly lower", 1))
	_, outcomes := f.open().Validate(f.paper)
	if f.open().Summary(f.paper) != nil || slices.ContainsFunc(outcomes, func(o schemas.RuleOutcome) bool { return o.Status != schemas.RuleNotRun }) {
		t.Errorf("stale evidence has the outcomes %+v", outcomes)
	}
	if f.update(false); f.open().Summary(f.paper).Findings[1].EffectDirection != schemas.DirectionDecrease {
		t.Error("the findings do not follow the paper")
	}
}

func TestAnEditedJudgementOutlastsUpdatesAndRemoval(t *testing.T) {
	f := newFixture(t)
	edited := f.edit(paths.FindingsFile, `"effect_direction": "increase"`, `"effect_direction": "mixed"`)
	f.update(false)
	if summary := f.open().Summary(f.paper); !summary.Foreign || summary.Findings[1].EffectDirection != schemas.DirectionMixed {
		t.Errorf("the edit does not count: %+v", summary)
	}
	f.must(f.open().RemoveOwn())
	if len(f.hashes()) != 2 || f.read(paths.FindingsFile) != edited || f.read(paths.MapFile) == "" {
		t.Errorf("want the edited findings and their map, got %v", f.hashes())
	}
}

func TestWhatWasPaidForIsNeverReplaced(t *testing.T) {
	f := newFixture(t)
	f.update(true)
	paid := f.read(paths.FindingsFile)
	f.setPaper(trial + "\nHeight was significantly higher in the mulch group than in the placebo group (p = 0.03).\n")
	if f.update(false); f.read(paths.FindingsFile) != paid || f.open().IsAllOurs() {
		t.Error("the built-in steps replaced paid findings")
	}
}

func TestAMisquotingFindingCostsOnlyItself(t *testing.T) {
	f := newFixture(t)
	f.edit(paths.FindingsFile, "Crop yield was significantly higher", "Crop yield doubled and was far higher")
	loaded := f.open().Load(f.paper)
	if len(loaded.Findings) != 1 || !strings.HasPrefix(loaded.Findings[0].EvidenceText, "Weeding") {
		t.Errorf("got the findings %+v", loaded.Findings)
	}
	if len(loaded.Problems) == 0 || !strings.HasPrefix(loaded.Problems[0].Pointer, "/canonical_evidence/1/") || loaded.Problems[0].Line < 2 {
		t.Errorf("got the problems %+v", loaded.Problems)
	}
}

func TestOtherProducersLinesOfTheStatusFileAreNotLost(t *testing.T) {
	f := newFixture(t)
	const theirs, broken = `{"paper_id": "other", "status": "failed"}`, "{half a line"
	_, err := f.files.Write(paths.Status, []byte(theirs+"\n"+broken+"\n"))
	f.must(err)
	for range 2 {
		f.must(WriteStatus(f.files, []schemas.ProcessingStatus{{PaperID: "ours", Status: "done"}}))
	}
	data, _ := f.files.Read(paths.Status)
	if lines := strings.Split(strings.TrimSpace(string(data)), "\n"); len(lines) != 2 || lines[0] != theirs || !strings.Contains(lines[1], `"ours"`) {
		t.Errorf("got %q", lines)
	}
	if copies := f.files.Copies(); len(copies) != 1 {
		t.Errorf("the file with the broken line has the copies %v", copies)
	}
}
