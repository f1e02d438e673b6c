package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/said"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

var starsCheck = check{
	id:    "stars",
	title: "Stars against the p-values that they mark",
	doc: "Where a table's legend says what its stars mean, a starred p-value must lie under that level. " +
		"A star elsewhere in the row is compared with the row's only p-value if the other starred rows agree with theirs, and gives a query.",
	run: checkStars,
	meaning: Meaning{
		One: "A star marks a p-value that is above its level", Several: "stars mark p-values that are above their levels",
		Question: "Does this star belong to this p-value?",
	},
}

var spreadWordsCheck = check{
	id:    "spread_words",
	title: "SD in the methods, and standard errors in the captions",
	doc: "Asks which is meant where the methods say that means are shown with standard deviations and a caption says standard errors, or the reverse. " +
		"Methods that name both are passed over, and so is a caption that does.",
	run:     checkSpreadWords,
	meaning: Meaning{Question: "Are these standard deviations or standard errors?"},
}

func checkStars(s *subject) (findings []finding) {
	for _, t := range s.Sheets {
		if levels := said.StarLevels(strings.ReplaceAll(t.Notes, "∗", "*")); len(levels) > 0 {
			findings = append(findings, starsAgainstPs(t, levels)...)
		}
	}
	return findings
}

func starsAgainstPs(t *printed.Sheet, levels map[int]float64) (findings []finding) {
	var doubtful []finding
	agreeing := 0
	for _, row := range t.Rows {
		tests := rowPs(t, row)
		for c, cell := range row.Cells {
			stars := strings.Count(cell.Printed, "*") + strings.Count(cell.Printed, "∗")
			at := slices.IndexFunc(tests, func(p cellP) bool { return p.column == c })
			if levels[stars] == 0 || at < 0 && len(tests) != 1 {
				continue
			}
			p := tests[max(at, 0)]
			if p.Relation == notation.Below || p.Relation == notation.Equal && p.Number.Range().Low <= levels[stars] {
				agreeing++
				continue
			}
			found := inCells(t, row, p.column, c)
			found.decide(false, "The legend gives %s to p < %g, but the row has %s.", strings.Repeat("*", stars), levels[stars], p.P)
			if found.gross = true; at >= 0 {
				findings = append(findings, found)
			} else {
				found.question("the star may mark another comparison than the p")
				doubtful = append(doubtful, found)
			}
		}
	}
	// In a table of groups, a star on a value mostly marks a change from baseline or a comparison of two.
	if agreeing < 3*len(doubtful) || slices.ContainsFunc(t.Columns, func(c table.Column) bool { return c.Size > 0 }) {
		return findings
	}
	return append(findings, doubtful...)
}

// cellP is a p-value in a row.
type cellP struct {
	notation.P
	column int
}

func rowPs(t *printed.Sheet, row table.Row) (found []cellP) {
	for c, column := range t.Columns {
		if c < len(row.Cells) && column.NamesP() {
			if p, ok := row.Cells[c].P(); ok {
				found = append(found, cellP{p, c})
			}
		}
	}
	return found
}

func checkSpreadWords(s *subject) []finding {
	var rule *study.Sentence
	saysSD, saysSE := false, false
	for _, sentence := range s.study.Body(study.Methods) {
		if sd, se := notation.SpreadsIn(sentence.Raw); (sd || se) && said.PresentsMeans(sentence.Text) && !study.IsTablePart(sentence.Block) {
			rule, saysSD, saysSE = sentence, saysSD || sd, saysSE || se
		}
	}
	if saysSD == saysSE || allowsOthers.In(rule.Text) {
		return nil
	}
	captions := lists.Map(s.Sheets, func(t *printed.Sheet) []prose.Sentence { return t.Remarks() })
	for i := range s.study.Source.Blocks {
		if block := &s.study.Source.Blocks[i]; block.ContentKind == schemas.KindCaption && !study.IsTablePart(block) {
			captions = append(captions, prose.Sentences(block))
		}
	}
	var others []prose.Sentence
	for _, caption := range captions {
		whole := strings.Join(lists.Map(caption, func(s prose.Sentence) string { return s.Text }), " ")
		if sd, se := notation.SpreadsIn(whole); sd == saysSD || se == saysSE || ofModels.In(cue.Split(whole)) {
			continue
		}
		others = append(others, lists.Filter(caption, func(sentence prose.Sentence) bool {
			sd, se := notation.SpreadsIn(sentence.Text)
			return (sd || se) && (said.PresentsMeans(cue.Split(sentence.Text)) || strings.Contains(sentence.Text, "±"))
		})...)
	}
	if len(others) == 0 {
		return nil
	}
	names := map[bool]string{true: "standard deviations (SD)", false: "standard errors (SEM)"}
	found := inSentence(rule.Passage().Sentence, rule.Passage().Text)
	found.ask("figures and text may rightly show different measures",
		"The methods say that means are shown with %s, but %s with %s. The two differ by the root of n.",
		names[saysSD], wording.Plural(len(others), "a caption gives them", "captions give them"), names[saysSE])
	for _, other := range lists.First(others, 4) {
		found.cite(schemas.PlaceConflict, other)
	}
	return []finding{found}
}

var (
	allowsOthers = cue.Of(`unless|except|otherwise|baseline|demographic*|characteristics|descriptive|if|impute*|converted|extracted`)
	ofModels     = cue.Of(`adjusted|estimated|marginal|squares|ls|model|predicted|axis|funnel|regression`)
)
