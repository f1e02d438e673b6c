package checks

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/shown"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var nullPrimaryCheck = check{
	id:    "spin_null_primary",
	title: "A benefit concluded from a null primary outcome",
	doc: "Finds a trial whose groups do not differ on the primary outcome, and whose conclusion says that the treatment works or betters that outcome. " +
		"A conclusion that hedges, or that also admits the null result, is a query. Trials of equivalence or non-inferiority are left alone.",
	run: checkNullPrimary,
	meaning: Meaning{
		One: "The conclusion claims a benefit that the primary result does not show", Question: "Does the conclusion allow for the null primary result?",
		Category: Overreach, Severity: schemas.SeverityMajor, Refutes: true,
		Impact: "The trial was designed to answer its primary question, and did not find this benefit.",
		Remedy: "Say in the conclusion that the groups did not differ significantly on the primary outcome.",
	},
}

var shiftedFocusCheck = check{
	id:    "spin_secondary",
	title: "A conclusion that passes over a null primary outcome",
	doc: "Finds a trial whose groups do not differ on the primary outcome, and whose conclusion gives a benefit on another outcome or in a subgroup " +
		"without a word of any null result.",
	run: checkShiftedFocus,
	meaning: Meaning{
		One: "The conclusion rests on other results than the primary one, which is null", Question: "Should the conclusion give the null primary result?",
		Category: Overreach, Severity: schemas.SeverityModerate, Lowers: true,
		Impact: "Beside a null primary outcome, a secondary or subgroup result is a hypothesis for another trial.",
		Remedy: "Lead the conclusion with the primary result, and give the others as exploratory.",
	},
}

var withinArmCheck = check{
	id:    "spin_within_arm",
	title: "A benefit concluded from a change within one arm",
	doc: "Finds a controlled trial whose conclusion gives a benefit on an outcome that changed significantly within an arm, where the comparison of the " +
		"arms on that outcome is null, or the paper's text and tables compare the arms on nothing at all.",
	run: checkWithinArm,
	meaning: Meaning{
		One: "The conclusion rests on a change within one arm", Question: "Was this outcome compared between the arms?",
		Category: Overreach, Severity: schemas.SeverityModerate, Lowers: true,
		Impact: "People change over time without treatment. Only the comparison with the other arm shows an effect.",
		Remedy: "Give the difference between the arms, with its interval, and conclude from that.",
	},
}

// isControlled reports whether the paper compares groups that it assigned, to show that one does better.
func (s *subject) isControlled() bool {
	return s.study.Design.Kind.Intervenes() && len(s.study.Arms().Arms) > 1 && !s.study.TestsEquivalence()
}

func (s *subject) concludes(says shown.Says) []shown.Conclusion {
	return lists.Filter(s.study.Shown().Conclusions, func(c shown.Conclusion) bool { return c.Says == says })
}

func (s *subject) admitsNull() bool {
	return len(s.concludes(shown.NoDifference))+len(s.concludes(shown.Sameness)) > 0
}

func inConclusion(c shown.Conclusion) finding { return inSentence(c.In.Passage().Sentence, c.Words) }

// citeFinding lists a result, with its clause marked.
func (f *finding) citeFinding(role schemas.PlaceRole, result *shown.Finding) {
	other := inSentence(result.In, result.Words)
	f.Places = append(f.Places, other.place(role))
}

func (f *finding) citePrimary(found *shown.Shown) {
	if declared := found.Primaries[0].Declared; !slices.ContainsFunc(f.Places, func(p schemas.Place) bool { return p.Quote == declared.Quote }) {
		f.Places = append(f.Places, schemas.Place{Role: schemas.PlaceMethod, Location: declared.Location, Quote: declared.Quote})
	}
}

func checkNullPrimary(s *subject) []finding {
	null, claims := s.study.Shown().NullPrimary(), lists.Filter(s.concludes(shown.Benefit), s.study.Shown().NamesPrimary)
	if !s.isControlled() || null == nil || len(claims) == 0 {
		return nil
	}
	claim := claims[max(0, slices.IndexFunc(claims, func(c shown.Conclusion) bool { return !c.Hedged }))]
	found := inConclusion(claim)
	found.concern("The conclusion claims a benefit, but the groups did not differ significantly on the primary outcome.")
	found.citeFinding(schemas.PlaceConflict, null)
	found.citePrimary(s.study.Shown())
	switch {
	case s.admitsNull() && claim.Hedged:
		return nil
	case s.admitsNull():
		found.question("the conclusion also speaks of a null result, and may mean this of other outcomes or of a change in both groups")
	case claim.Hedged:
		found.question("the conclusion is worded as a possibility")
	}
	return []finding{found}
}

func checkShiftedFocus(s *subject) []finding {
	null, claims := s.study.Shown().NullPrimary(), s.concludes(shown.Benefit)
	if !s.isControlled() || null == nil || len(claims) == 0 || s.admitsNull() || slices.ContainsFunc(claims, s.study.Shown().NamesPrimary) {
		return nil
	}
	found := inConclusion(claims[0])
	found.concern("The groups did not differ significantly on the primary outcome. The conclusion does not say so, and gives a benefit on something else.")
	found.citeFinding(schemas.PlaceConflict, null)
	found.citePrimary(s.study.Shown())
	if !slices.ContainsFunc(claims, func(c shown.Conclusion) bool { return !c.Hedged }) {
		found.question("the conclusion is worded as a possibility")
	}
	return []finding{found}
}

func checkWithinArm(s *subject) []finding {
	results := s.study.Shown()
	if !s.isControlled() || results.NullPrimary() != nil && !s.admitsNull() {
		return nil
	}
	for _, claim := range s.concludes(shown.Benefit) {
		behind := results.Behind(claim)
		within, between := shown.Best(shown.In(shown.WithinArm, behind), shown.Differs), shown.In(shown.Overall, behind)
		if within == nil || shown.AnswerOf(between)&shown.Differs != 0 || bothArms.In(cue.Split(claim.Words)) || claim.In.Statistics.Inferential() {
			continue
		}
		found := inConclusion(claim)
		found.citeFinding(schemas.PlaceContext, within)
		null := shown.Best(lists.Filter(between, func(f shown.Finding) bool { return f.NamesArms }), shown.Null)
		switch {
		case null != nil:
			found.concern("The conclusion claims a benefit. The outcome changed within an arm, but the arms did not differ significantly on it.")
			found.citeFinding(schemas.PlaceConflict, null)
		case len(shown.In(shown.Overall, results.Findings)) == 0 && s.study.Design.Kind == study.RandomisedTrial && !s.study.SharesSubjects():
			found.concern("The conclusion claims a benefit. The outcome changed within an arm, and no test between the arms was found in the text or tables.")
			if slices.ContainsFunc(s.study.Source.Blocks, isFigureCaption) {
				found.question("the comparison may be in a figure")
			}
		default:
			continue
		}
		if s.admitsNull() || claim.Hedged {
			found.question("the conclusion is hedged, or also speaks of a null result")
		}
		return []finding{found}
	}
	return nil
}

// bothArms owns up that a change was no effect of one treatment.
var bothArms = cue.Of(`both|all|either|each ~2 groups|arms|treatments|interventions|methods|techniques|regimens|programs|programmes, ^both`)

func isFigureCaption(block schemas.Block) bool {
	return block.ContentKind == schemas.KindCaption && !study.IsTablePart(&block)
}
