package checks

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

const smallTrial = `# Zelovir for marsh fever: a randomised trial

## Methods

We randomised 12 adults with marsh fever to zelovir or placebo.

## Results

Table 1. Baseline characteristics

| Characteristic | Zelovir (n = 6) | Placebo (n = 6) |
|---|---|---|
| Age, years, mean (SD) | 35.0 (3.7) | 45.0 (7.5) |
| Women, n (%) | 4 (66.7) | 1 (16.7) |

Table 2. Outcomes at week 8

| Outcome | Zelovir (n = 6) | Placebo (n = 6) |
|---|---|---|
| Pain score, mean (SD) | 3.5 (1.9) | 5.5 (1.9) |
`

// smallData has the trial's subjects in rows of a given form, which is filled with their number, arm, age, sex and pain.
func smallData(heading, row string, edits ...string) schemas.DataTable {
	lines := []string{heading}
	for i := range 6 {
		lines = append(lines, fmt.Sprintf(row, i+1, "zelovir", 30+2*i, "FFFFMM"[i:i+1], i+1), fmt.Sprintf(row, i+7, "placebo", 35+4*i, "FMMMMM"[i:i+1], i+3))
	}
	table := schemas.DataTable{File: "data.csv"}
	for line := range strings.Lines(strings.NewReplacer(edits...).Replace(strings.Join(lines, "\n") + "\n")) {
		for c, cell := range strings.Split(strings.TrimSpace(line), ";") {
			if c == len(table.Columns) {
				table.Columns = append(table.Columns, schemas.DataColumn{Heading: cell})
			} else {
				table.Columns[c].Cells = append(table.Columns[c].Cells, cell)
			}
		}
	}
	return table
}

func TestValuesFromRawData(t *testing.T) {
	const heading, row, wrong = "id;group;age;sex;pain", "%d;%s;%d;%s;%d", "3.5 (1.9) → 2.9 (1.9)"
	wide := func(edits ...string) schemas.DataTable { return smallData(heading, row, edits...) }
	coded := []string{"zelovir", "2", "placebo", "1"}
	long := smallData("subject_id;arm;age;sex;week;pain", "%d;%s;%d;%s;8;%d\n%[1]d;%[2]s;%[3]d;%[4]s;0;%[3]d")
	flagged := smallData(heading+";excluded", row+";no", "excluded\n", "excluded\n13;zelovir;80;F;9;yes\n")
	ofOneArm := wide()
	ofOneArm.Title, ofOneArm.Columns = "Zelovir", slices.Delete(ofOneArm.Columns, 1, 2)
	lists.Edit(&ofOneArm.Columns, func(c *schemas.DataColumn) {
		c.Cells = []string{c.Cells[0], c.Cells[2], c.Cells[4], c.Cells[6], c.Cells[8], c.Cells[10]}
	})
	const inSentence = "Pain score, → Itch, ¶ Table 2. → Pain was lower with zelovir (M = 2.9, SD = 1.9) than with placebo (M = 5.5, SD = 1.9).\n\nTable 2."
	for name, c := range map[string]struct {
		data                 schemas.DataTable
		edits, sizes, values string
	}{
		"as printed":             {wide(), "", "++", "++++++"},
		"as people type":         {wide("1;zelovir;30", "1;Zelovir.;３０"), "", "++", "++++++"},
		"another mean":           {wide(), wrong, "++", "++++q+"},
		"another SD":             {wide(), "3.5 (1.9) → 3.5 (1.2)", "++", "++++q+"},
		"another count":          {wide(), "4 (66.7) → 3 (50.0)", "++", "++q+++"},
		"cut off":                {wide(), "3.5 (1.9) → 3.5 (1.8)", "++", "++++++"},
		"an SE called an SD":     {wide(), "3.5 (1.9) → 3.5 (0.8)", "++", "++++?+"},
		"an SE":                  {wide(), "mean (SD) | 3.5 (1.9) | 5.5 (1.9) → mean (SE) | 3.5 (0.8) | 5.5 (0.8)", "++", "++++++"},
		"other units":            {wide(), "3.5 (1.9) | 5.5 (1.9) → 35.0 (18.7) | 55.0 (18.7)", "++", "++++??"},
		"from a model":           {wide(), "week 8 → week 8, adjusted for age ¶ 3.5 (1.9) | 5.5 (1.9) → 3.8 (1.9) | 5.2 (1.9)", "++", "++++??"},
		"coded groups":           {wide(coded...), wrong, "++", "++++q+"},
		"codes that say nothing": {wide(append(coded, ";age;sex;", ";a;b;")...), wrong, "", ""},
		"codes with a legend":    {wide(append(coded, "group", "group (1=placebo, 2=zelovir)", ";age;sex;", ";a;b;")...), wrong, "++", "q+"},
		"long":                   {long, wrong, "++", "++++q+"},
		"wide, with times":       {smallData(heading+"_w8;PainBaseline", row+";%[3]d"), wrong, "++", "++++q+"},
		"only another time":      {wide("pain", "pain_baseline"), wrong, "++", "++++"},
		"another variable":       {wide("pain", "pain relief"), wrong + " ¶ 5.5 → 5.1", "++", "++++"},
		"a marked exclusion":     {flagged, "", "++", "++++++"},
		"a subject too many":     {wide("pain\n", "pain\n13;zelovir;60;F;9\n"), "", "q+", "?+?+?+"},
		"a missing value":        {wide("1;zelovir;30;F;1", "1;zelovir;30;F;NA"), "3.5 (1.9) → 4.0 (1.6)", "++", "++++++"},
		"a value filled in":      {wide("1;zelovir;30;F;1", "1;zelovir;30;F;"), "", "++", "++++?+"},
		"a code for missing":     {wide("1;zelovir;30;F;1", "1;zelovir;30;F;-99"), "3.5 (1.9) → 4.0 (1.6)", "++", "++++++"},
		"a row of means":         {wide("12;placebo;55;M;8\n", "12;placebo;55;M;8\nMean;placebo;45;;5.5\n"), "", "++", "++++++"},
		"in a sentence":          {wide(), inSentence, "++", "++++q+"},
		"a sheet for one arm":    {ofOneArm, wrong, "+", "++q"},
		"single trials":          {smallData(heading, row+"\n%[1]d;%[2]s;%[3]d;%[4]s;9"), "", "", ""},
	} {
		results := RunWith(edited(t, smallTrial, c.edits), Outside{Data: []schemas.DataTable{c.data}})
		if sizes, values := outcomes(dataSizeCheck.id, results), outcomes(dataValueCheck.id, results); sizes != c.sizes || values != c.values {
			t.Errorf("%s: got sizes %q and values %q, want %q and %q", name, sizes, values, c.sizes, c.values)
		}
	}
}
