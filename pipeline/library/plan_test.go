package library

import (
	"fmt"
	"strings"
	"testing"

	"paperaudit/internal/jsonfile"
	"paperaudit/schemas"
)

var untidyPlan = strings.ReplaceAll(`## R0_B1 - Early (1 node)
| ID | Title |
|---|---|
| early | A \| B |

# Round 2: Sleep
**Subdomain:** 'rest'
## R9_B1 – Naps (2 nodes)
**pdf folder (new):** 'C:\pdfs\naps\' (12 files)
**Subdomain:** ignored

| Paper | Year |
|---|---|
| x | 1 |

| # | Size | Title | Node ID |
|:-:|---|---|---|
| 1 | small | Length | 'nap-length' (new) |
| 2 | | | #later |

| ID |
|---|
| second-table |
---
**PDF folder:** after-the-end
## R2_B2: No count
**PDF folder:** ../..
## R2_B2 — Again (0 nodes)
### R2_B3 — Too deep (1 node)
**PDF folder:** not-for-B2
## R2_B4 — Same folder (0 nodes)
**PDF folder:** NAPS
'''
## R2_B5 — In a fence (0 nodes)
'''
`, "'", "`")

func TestAnUntidyPlanIsReadAndItsFaultsNamed(t *testing.T) {
	f := newFixture(t)
	f.put("library/generation_plan.md", untidyPlan)
	var got []string
	for _, batch := range f.view().Batches {
		got = append(got, fmt.Sprint(batch.ID, ", ", batch.Title, ", ", batch.Slug, ", ", batch.plan.round, batch.plan.nodes))
	}
	expect(t, strings.Join(got, "\n"), "R0_B1, Early, R0_B1, {0   } [{early A | B  new}]\n"+
		"R9_B1, Naps, naps, {2 Sleep  `rest`} [{nap-length Length small new}]\n"+
		"R2_B2, No count, R2_B2, {2 Sleep  `rest`} []\n"+
		"R2_B4, Same folder, NAPS~"+shortHash("R2_B4")+", {2 Sleep  `rest`} []")
	var lines []int
	for _, problem := range f.view().Problems {
		lines = append(lines, problem.Line)
	}
	expect(t, fmt.Sprint(lines), "[8 27 28 29 31]")
}

func TestLabelsLeaveOutWhatIsUnknown(t *testing.T) {
	one := []schemas.Creator{{Family: "van Dijk", Given: "Åsa"}}
	for want, entry := range map[string]Entry{
		"k":                             {Citekey: "k"},
		"van Dijk (2020) — Naps":        {Authors: one, Year: 2020, Title: "Naps"},
		"van Dijk et al.":               {Authors: one, MoreAuthors: true},
		" — " + strings.Repeat("é", 90): {Title: strings.Repeat("é", 90)},
		" — " + strings.Repeat("é", 86) + "...": {Title: strings.Repeat("é", 86) + " more"},
	} {
		expect(t, label(&entry), want)
	}
}

func TestAnEmptyBatchsPlanMeetsTheSchemaAndKeepsAddedFields(t *testing.T) {
	f := newFixture(t)
	must(f.view().Add(t.Context(), "B", nil, false))
	const name = "library/plans/B_plan.json"
	_, _, _, err := f.view().WritePlan(f.batch("B"))
	f.check(err)
	expect(t, fmt.Sprint(jsonfile.Read[schemas.BatchPlan](name, []byte(f.get(name)), schemas.BatchPlanSchema).Problems), "[]")
	f.put(name, `{"nlm": {"owner": "me"}}`)
	_, _, _, err = f.view().WritePlan(f.batch("B"))
	f.check(err)
	expect(t, strings.Contains(f.get(name), `"owner": "me"`), true)
}

func FuzzOutline(f *testing.F) {
	f.Add(untidyPlan)
	f.Fuzz(func(t *testing.T, text string) {
		seen := map[string]bool{}
		for _, batch := range parseOutline("plan", text).batches {
			if seen[batch.id] || strings.ContainsAny(batch.slug, `/\`) || batch.slug == ".." {
				t.Errorf("got %+v", batch)
			}
			seen[batch.id] = true
		}
	})
}
