package checks

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/said"
)

var directionWordsCheck = check{
	id:    "direction_words",
	title: "“Higher” and “lower” against the numbers beside them",
	doc: "Reads clauses with one word of direction: “rose from 30 to 20”, “higher in A (4.1) than in B (5.2)”, “higher in A (4.1 vs 5.2)”, " +
		"“a higher risk (OR 0.6)”. It is a query, since the sentence may list the groups in another order or have another reference. " +
		"A sentence that says which arm is higher is also held against the table's rows on that outcome. " +
		"Negative numbers, changes and counts with different bases are passed over.",
	run: checkDirectionWords,
	meaning: Meaning{
		Several:  "results are worded against their numbers",
		Question: "Which way does this difference go?", SizesEffect: true,
	},
}

var (
	directed = cue.Of(`from ~1 #, vs|versus|than|compared|against|risk|odds|hazard|likely|likelihood`)
	ofRisk   = cue.Of(`higher|greater|increased|elevated|lower|reduced|decreased ?the risk|odds|hazard|likelihood, more|less likely`)
	// ofLevels may make the ratio that of a step the other way, or of the opposite event.
	ofLevels = cue.Of(`not|no|non|without|low|high|less !likely, more !likely, per|each|every|poor*|absence|lack|never|reference|survival|free`)
)

func checkDirectionWords(s *subject) (findings []finding) {
	for _, in := range s.Passages {
		if in.Sheet != nil || !s.study.English || !directed.In(cue.Split(in.Text)) || !said.HasDirection(cue.Split(in.Text)) {
			continue
		}
		figures := numbered.FiguresIn(in.Normal)
		for _, c := range said.Read(in.Normal) {
			if found, ok := s.againstOrder(in, c.Orders(figures)); ok {
				findings = append(findings, found)
			} else if found, ok := againstRatio(in, c); ok {
				findings = append(findings, found)
			}
		}
	}
	elsewhere := slices.DeleteFunc(s.againstTables(), func(f finding) bool {
		return slices.ContainsFunc(findings, func(told finding) bool { return told.Quote == f.Quote })
	})
	return append(findings, elsewhere...)
}

// againstOrder needs every pair to go against the word, since one that fits may be the one that it is about.
func (s *subject) againstOrder(in *printed.Passage, orders []said.Order) (finding, bool) {
	fits := func(o said.Order) bool {
		return o.First.Alike(o.Second) || o.First.Value > o.Second.Value == o.FirstLarger
	}
	if len(orders) == 0 || slices.ContainsFunc(orders, fits) {
		return finding{}, false
	}
	o := orders[0]
	found := inPassage(in, o.Span)
	found.input("words", o.Word)
	found.gross = true
	if o.Layout == said.FromTo {
		found.decide(false, "The text says “%s”, but the numbers go from %s to %s.", o.Word, o.First, o.Second)
		found.question("the numbers may be a range, or of something else than what changed")
		return found, true
	}
	found.decide(false, "The text says “%s”, but gives %s against %s.", o.Word, o.First, o.Second)
	found.question("the numbers may be listed in another order than the groups")
	return found, o.Layout == said.Beside || !s.tableBearsOut(in, o)
}

// tableBearsOut reports whether a table gives the second number to the group that the sentence names first, so that only the order is unusual.
func (s *subject) tableBearsOut(in *printed.Passage, o said.Order) bool {
	named := s.study.Arms().Mentions(phrase.Read(in.Text))
	if len(named) == 0 {
		return false
	}
	for _, t := range s.study.TypedTables() {
		for _, row := range t.Rows {
			holds := func(f numbered.Figure, ofFirstNamed bool) bool {
				for c, column := range t.Columns {
					if column.Arm != nil && c < len(row.Cells) && column.Arm == named[0].Arm == ofFirstNamed &&
						slices.ContainsFunc(numbered.FiguresIn(notation.Text{Plain: row.Cells[c].Plain}), f.Alike) {
						return true
					}
				}
				return false
			}
			if holds(o.Second, true) && holds(o.First, false) {
				return true
			}
		}
	}
	return false
}

func againstRatio(in *printed.Passage, c said.Clause) (finding, bool) {
	sign, at := c.Sign()
	if sign == 0 || len(c.Intervals) == 0 || !ofRisk.IsAt(c.Text, at.From) || ofLevels.In(c.Text) || c.Verdict.Denies() {
		return finding{}, false
	}
	for _, v := range c.Intervals {
		e, ok := v.Settled()
		if !ok || v.Scale != notation.Ratio || v.Qualifier != "" || v.Span.Start < c.Words[at.From].Start ||
			sign > 0 && e.High.Value >= 1 || sign < 0 && e.Low.Value <= 1 {
			return finding{}, false
		}
	}
	v := c.Intervals[0]
	found := inPassage(in, notation.Span{Start: c.Words[at.From].Start, End: v.Span.End})
	found.ask("the ratio may be of the other group against this one",
		"The text says “%s”, but the ratio of %s and its whole interval lie on the other side of 1.",
		c.Printed(at), v.Estimate)
	return found, true
}
