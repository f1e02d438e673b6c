package compose

import (
	"fmt"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/typeset"
)

// spread words the tallies of a family that are not zero: "1 major and 5 minor".
func spread[S ~string](w *writer, family string, values ...S) (words string, total int) {
	parts := make([]string, len(values))
	for i, value := range values {
		n := w.n(family + string(value))
		parts[i], total = ifAny(n, "%d "+wording.Spaced(value)), total+n
	}
	return wording.List(parts...), total
}

func (w *writer) scope() typeset.Statement {
	papers, audited := w.n(report.TallyPapers), w.n(report.TallyAudited)
	if papers == audited {
		return w.counts("scope", fmt.Sprintf("This report covers the %s of %s.", wording.Plural(audited, "audit", "audits"), wording.Count(audited, "paper")))
	}
	return w.counts("scope", fmt.Sprintf("This report covers %d of the %d papers in the corpus; %d %s no valid audit, or could not be read.",
		audited, papers, papers-audited, wording.Plural(papers-audited, "has", "have")))
}

func (w *writer) recomputed() typeset.Statement {
	agree, differ := w.n(report.ByOutcome+string(schemas.OutcomeConsistent)), w.n(report.ByOutcome+string(schemas.OutcomeInconsistent))
	words := "No reported statistic could be recomputed."
	switch {
	case differ > 0:
		words = fmt.Sprintf("Of %s recomputed from the papers' own numbers, %d did not match what is printed; %s in %s.",
			wording.Count(agree+differ, "statistic"), differ, wording.Plural(differ, "it is", "these are"), wording.Count(w.n(report.TallyWithInconsistency), "paper"))
		words += ifAny(w.n(report.TallyDecisionErrors), " For %d of the statistics, the printed and the recomputed result fall on opposite sides of the significance level.")
	case agree > 0:
		words = fmt.Sprintf("No mismatch was found in the %s recomputed from the papers' own numbers.", wording.Count(agree, "statistic"))
	}
	return w.counts("recomputed", words, checksChart)
}

func (w *writer) issueCount() typeset.Statement {
	words, total := spread(w, report.BySeverity, schemas.Severities()...)
	if total == 0 {
		return w.counts("issues", "The audits raise no issue, which does not show that there is none.")
	}
	return w.counts("issues", fmt.Sprintf("The audits raise %s: %s.", wording.Count(total, "issue"), words), severityChart)
}

func (w *writer) analysts() typeset.Statement {
	by := func(kind schemas.AnalystKind, who string) string {
		if n := w.n(report.ByAnalyst + string(kind)); n > 0 {
			return who + " judged " + wording.Count(n, "paper")
		}
		return ""
	}
	words := wording.Capitalised(wording.List(by(schemas.AnalystBuiltin, "the program's built-in rules"),
		by(schemas.AnalystModel, "a language model"), by(schemas.AnalystPerson, "a person")))
	corrected, edited := w.n(report.TallyCorrected), w.n(report.TallyEdited)
	overruled := "No correction by a person is in force."
	if corrected > 0 {
		overruled = "People have corrected " + wording.Count(corrected, "audit") + ", and their corrections count here."
	}
	return w.counts("analysts", sentences(words, overruled, ifAny(edited, "Someone has edited %d of the records that the rules wrote")))
}

func (w *writer) verdicts(family, judges, chart string) typeset.Block {
	words, total := spread(w, family, schemas.Verdicts()...)
	if total == 0 {
		w.read = nil
		return typeset.Block{}
	}
	if total == 1 {
		return paragraph(w.counts(family, fmt.Sprintf("The verdict on the one paper that %s judged is “%s”.", judges, strings.TrimPrefix(words, "1 "))))
	}
	block := paragraph(w.counts(family, fmt.Sprintf("The verdicts on the %s that %s judged are: %s.", wording.Count(total, "paper"), judges, words), chart))
	block.Figure = w.chart(chart)
	return block
}

func (w *writer) transparency() typeset.Statement {
	var parts []string
	for _, topic := range [][2]string{{"data_availability", "the availability of data"}, {"registration", "registration"}, {"conflicts_of_interest", "conflicts of interest"}} {
		if searched := w.n(report.BySearched + topic[0]); searched > 0 {
			parts = append(parts, fmt.Sprintf("on %s in %d of %d", topic[1], w.n(report.ByStated+topic[0]), searched))
		}
	}
	if len(parts) == 0 {
		return w.counts("transparency", "")
	}
	return w.counts("transparency", "Among the papers searched for each, a statement was found "+wording.List(parts...)+".", transparencyChart)
}

func (w *writer) ratings() typeset.Statement {
	words, total := spread(w, report.ByRating, schemas.RatingStrong, schemas.RatingAdequate, schemas.RatingPartial, schemas.RatingWeak, schemas.RatingUnsupported)
	if total == 0 {
		return w.counts("ratings", "")
	}
	words = fmt.Sprintf("The audits rate the support for %s: %s.", wording.Count(total, "central claim"), words)
	return w.counts("ratings", words+ifAny(w.n(report.ByRating+string(schemas.RatingNotApplicable)), " For %d more, no rating applies."))
}

func (w *writer) unassessed() typeset.Statement {
	_, total := spread(w, report.ByRating, schemas.Ratings()...)
	n := w.n(report.ByRating + string(schemas.RatingNotAssessed))
	if n == 0 {
		return w.counts("unassessed", "")
	}
	return w.counts("unassessed", fmt.Sprintf("Of the papers' %s, %d %s not assessed, and so neither confirmed nor questioned.", wording.Count(total, "central claim"), n, wording.Plural(n, "was", "were")))
}

func (w *writer) sharedQuestions() typeset.Statement {
	all, shared := w.n(report.TallyQuestions), w.n(report.TallySharedQuestions)
	switch {
	case all == 0:
		return w.counts("questions", "No finding was extracted that could be compared across papers.")
	case shared == 0:
		return w.counts("questions", fmt.Sprintf("The findings extracted bear on %s, and none was matched across papers, so no agreement or conflict can be reported from them.", wording.Count(all, "question")))
	}
	return w.counts("questions", fmt.Sprintf("The findings extracted bear on %s, and more than one paper addresses %d of them.", wording.Count(all, "question"), shared))
}

// gaps are the ways in which the audits fall short of a full check. The count goes in place of {}.
func (w *writer) gaps() (statements []typeset.Statement) {
	for _, gap := range []struct{ tally, noun, words string }{
		{report.TallyUnchecked, "paper", "For {} the text was not at hand, so nothing was recomputed."},
		{report.TallyNothingRecomputed, "paper", "In {} no statistic was found that could be recomputed, so a lack of mismatches there shows nothing."},
		{report.ByOutcome + string(schemas.OutcomeNotCheckable), "statistic", "The program also recognised {} that it could not check from what is printed."},
		{report.ByOutcome + string(schemas.OutcomeSanity), "statistic", "For {} the only test was one of sanity, which recomputes nothing."},
		{report.ByOutcome + string(schemas.OutcomeConcern), "passage", "In {} a paper says something that weakens a claim, which is not counted as a mismatch."},
		{report.ByOutcome + string(schemas.OutcomeQuery), "statistic", "For {} a poor fit may be innocent, and is not counted as a mismatch."},
		{report.TallyQueries, "query", "The counts of issues leave out {} to the authors, since a query is no fault."},
		{report.TallyAnalystsChecks, "check", "The counts of statistics leave out {} that an analyst made and the program did not repeat."},
		{report.TallyPartlyRead, "paper", "In {}, some of the text was not read: pages that hold only pictures, or all but the abstract."},
		{report.TallyNotLookedUp, "paper", "Retractions and published corrections were not looked up for {}."},
	} {
		words := ""
		if n := w.n(gap.tally); n > 0 {
			words = strings.Replace(gap.words, "{}", wording.Count(n, gap.noun), 1)
		}
		statements = append(statements, w.counts(gap.tally, words))
	}
	return statements
}
