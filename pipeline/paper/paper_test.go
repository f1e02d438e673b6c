package paper

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/readtest"
	"paperaudit/schemas"
)

var update = flag.Bool("update", false, "rewrite the outlines in testdata")

func fileOf(t testing.TB, markdown string) *schemas.Study {
	t.Helper()
	return Read(readtest.Paper(t, markdown)).File()
}

func trialOf(t testing.TB, methods, results string) *schemas.Study {
	t.Helper()
	return Read(trialPaper(t, methods, results)).File()
}

// trialPaper is a trial of ginger and placebo that says nothing but the given methods and results.
func trialPaper(t testing.TB, methods, results string) *schemas.Paper {
	t.Helper()
	return readtest.Paper(t, "# Ginger for pain: a randomised trial\n\n## Abstract\n\nAdults were randomly assigned to ginger or placebo. "+
		"We measured pain, sleep and relapse in the ginger group and the placebo group.\n\n## Methods\n\nAll gave consent. "+methods+
		"\n\n## Results\n\nAll went well with the trial.\n\n"+results+"\n")
}

// brief is a value's JSON without its punctuation. A source becomes its block, after "?" if the value is inferred.
func brief[T any](value T) string {
	data, _ := json.Marshal(value)
	text := sourceField.ReplaceAllStringFunc(string(data), func(source string) string {
		match := sourceField.FindStringSubmatch(source)
		return map[string]string{"stated": "@", "inferred": "?"}[match[1]] + match[2]
	})
	return strings.NewReplacer(`,"source":`, " ", `":`, "=", `,"`, " ", `"`, "", `\u003c`, "<").Replace(text)
}

var sourceField = regexp.MustCompile(`\{"basis":"(\w+)","location":\{[^}]*"block_id":"paper:(\w+)"\}(?:,"quote":"[^"]*")?\}`)

func outline(study *schemas.Study) string {
	lines := slices.Concat([]string{brief(study.Design), "sample " + brief(study.Sample)},
		lists.Map(study.Arms, brief), lists.Map(study.Outcomes, brief), lists.Map(study.Tables, brief), lists.Map(study.Results, brief),
		lists.Map(study.References, func(r schemas.Reference) string { return fmt.Sprint("reference ", r.Number, r.CitedIn) }))
	return strings.Join(lines, "\n") + "\n"
}

func TestAPaperOfEachDesign(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.md")
	if len(names) == 0 {
		t.Fatal("no papers")
	}
	for _, name := range names {
		markdown, _ := os.ReadFile(name)
		study := fileOf(t, string(markdown))
		got, golden := outline(study), strings.TrimSuffix(name, ".md")+".want"
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(golden); got != string(want) {
			t.Errorf("%s is read as\n%s\nand not as\n%s", name, got, want)
		}
		data, _ := schemas.Encode(study)
		for _, problem := range jsonfile.Read[schemas.Study](name, data, schemas.StudySchema).Problems {
			t.Errorf("%+v", problem)
		}
	}
}

func TestEveryQuoteIsInItsBlock(t *testing.T) {
	pieces := rapid.SampledFrom(strings.Split("20,41,0,1 250,twelve,3.1,n = ,n,%,(,),[,],±,/,.,;,and,or,of,to,in,the,each,per,group,groups,arm A,"+
		"ginger,placebo,10 mg,patients,schools,were,randomised,completed,received,withdrew,included,respectively,primary outcome,was,pain,"+
		"lower,than,p = 0.01,scale,May 2019,between,NCT01234567,registered,80% power,funded by,Ash Trust,total", ","))
	words := rapid.Map(rapid.SliceOfN(pieces, 0, 18), func(some []string) string { return strings.Join(some, " ") })
	cell := rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(some []string) string { return strings.Join(some, " ") })
	rapid.Check(t, func(r *rapid.T) {
		row := func() string { return "|" + strings.Join(rapid.SliceOfN(cell, 3, 3).Draw(r, "row"), "|") + "|\n" }
		table := "\n\nTable 1. Outcomes\n\n" + row() + "|-|-|-|\n" + row() + row()
		source := trialPaper(t, words.Draw(r, "methods"), words.Draw(r, "results")+table)
		for _, given := range (&schemas.Outline{Study: *Read(source).File()}).Sources() {
			holds := func(b schemas.Block) bool {
				return b.BlockID == given.Location.BlockID && strings.Contains(b.Text+b.Caption, given.Quote)
			}
			if !slices.ContainsFunc(source.Blocks, holds) {
				r.Fatalf("%+v is not in the paper", given)
			}
		}
	})
}
