package compose

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/typeset"
)

const (
	preface = "Drafted by paperaudit from its audits. Each claim ends with the number of its entry in the claim ledger, which leads to the audit and the paper's page."
	// noAccusation goes wherever a mismatch is counted or named.
	noAccusation = "A mismatch may be a slip in typing or typesetting, or rest on something that the paper does not print. It is no evidence of misconduct."
	limits       = "The audits ask whether each paper bears itself out. The program examines no raw data and replicates nothing, so a paper with no issue has not been shown to be right."
	// fewPoints is how many entries of a list a summary repeats.
	fewPoints = 3
)

func (w *writer) heading(what string) string {
	if w.options.Title == "" || w.isForbidden(w.options.Title) {
		return wording.Capitalised(what)
	}
	return w.options.Title + ": " + what
}

// documents words the draft and the exports, by the name of each one's Markdown file.
func (w *writer) documents() map[string]typeset.Document {
	summary := w.summary()
	draft := typeset.Document{Title: w.heading("what the audit found"), Preface: preface, Sections: []typeset.Section{
		summary, w.method(), w.agreement(), w.doubts(), w.unchecked(),
	}}
	gravest := typeset.Section{Title: "Where to look first", Blocks: []typeset.Block{
		listed("", "These are the gravest issues that the audits raise.", firstFew(w.faults(false), fewPoints, w.fault)),
	}}
	brief := []typeset.Section{summary, gravest}
	if len(gravest.Blocks[0].List) == 0 {
		brief = brief[:1]
	}
	return map[string]typeset.Document{
		report.MarkdownDraft:    draft,
		report.ExecutiveSummary: {Title: w.heading("executive summary"), Preface: preface, Sections: brief},
		report.TalkingPoints:    {Title: w.heading("talking points"), Preface: preface, Sections: w.talkingPoints()},
	}
}

// thesis is the author's to defend, so the ledger has it as an opinion.
func (w *writer) thesis() typeset.Statement {
	thesis := strings.TrimSpace(w.intent.Thesis)
	if thesis == defaultThesis || thesis == "" {
		return text(thesis)
	}
	return w.say("thesis", schemas.LedgerClaim{
		Statement: sentences("This report's thesis, which the audits do not test: " + thesis), Type: schemas.LedgerOpinion, SupportLevel: schemas.SupportWeak,
		EvidenceSource: inReport(schemas.IntentFile),
	})
}

func (w *writer) summary() typeset.Section {
	opening := paragraph(w.scope(), w.thesis())
	agreed := w.agreements(1)
	points := slices.Concat(agreed, []typeset.Statement{w.recomputed(), w.issueCount()}, w.retractions(fewPoints), []typeset.Statement{w.unassessed()})
	if len(agreed) == 0 {
		points = append(points, w.sharedQuestions())
	}
	return typeset.Section{Title: "Summary", Blocks: []typeset.Block{opening, {List: points}, w.caution(), paragraph(text(limits))}}
}

func (w *writer) caution() typeset.Block {
	if w.audits.Tallies[report.ByOutcome+string(schemas.OutcomeInconsistent)] == 0 {
		return typeset.Block{}
	}
	return paragraph(text(noAccusation))
}

func (w *writer) method() typeset.Section {
	who := paragraph(w.analysts())
	if w.audits.Tallies[report.ByAnalyst+string(schemas.AnalystBuiltin)] > 0 {
		who.Paragraph = append(who.Paragraph, text("The rules match patterns of wording and numbers, and do not understand a paper as a reader does."))
	}
	return typeset.Section{Title: "What was audited, and by whom", Blocks: []typeset.Block{
		paragraph(text("An audit picks out a paper's claims, rates how well the paper's own results support each, and recomputes the statistics that it prints. A verdict sums that up. It does not say whether the paper's conclusions are true.")),
		who,
		w.verdicts(report.ByRulesVerdict, "rules", rulesChart), w.verdicts(report.ByReadersVerdict, "a model or a person", readersChart),
		{Paragraph: []typeset.Statement{w.transparency()}, Figure: w.chart(transparencyChart)},
	}}
}

func (w *writer) agreement() typeset.Section {
	blocks := []typeset.Block{
		paragraph(text("Findings are compared only when they concern the same exposure, outcome, population and comparison. They are matched by their wording, which misses some."), w.sharedQuestions()),
		listed("Where they agree", "", w.agreements(maxGroups)),
		listed("Where they differ", "", w.conflicts()),
		listed("Pooled estimates", "", w.pooledEstimates()),
	}
	findings, _ := w.synthesis()
	return typeset.Section{Title: "What the papers agree on", Blocks: append(blocks,
		listed("Read together", "These come from a synthesis that was written across the audits. None counts for more than the weakest claim or paper that it cites.", findings),
		listed("What single papers bear out", fmt.Sprintf("Each of these is one paper's best supported central claim, and rests on that paper alone. At most %d are shown, and they are examples, not a ranking.", maxLeads), w.leads(maxLeads)),
	)}
}

func (w *writer) doubts() typeset.Section {
	return typeset.Section{Title: "What did not hold", Blocks: append([]typeset.Block{
		{Paragraph: []typeset.Statement{w.recomputed()}, Figure: w.chart(checksChart)},
		w.caution(),
		paragraph(w.ratings(), w.issueCount()),
		listed("Retractions", "", w.retractions(maxIssues)),
	}, w.issueLists()...)}
}

func (w *writer) unchecked() typeset.Section {
	gaps := append([]typeset.Statement{w.unassessed()}, w.gaps()...)
	gaps = append(gaps, text("The program does not examine raw data, code, images or supplementary files."), text("How the papers were chosen was not examined, so the rates here need not hold for any field."))
	blocks := []typeset.Block{listed("", "What follows was not tested, so it has neither passed nor failed.", gaps)}
	_, questions := w.synthesis()
	return typeset.Section{Title: "What was not checked", Blocks: append(blocks, listed("Open questions", "The synthesis leaves these open.", questions))}
}

func (w *writer) talkingPoints() []typeset.Section {
	return []typeset.Section{
		{Title: "What can be said", Blocks: []typeset.Block{{List: slices.Concat(
			[]typeset.Statement{w.scope(), w.analysts(), w.recomputed(), w.issueCount()}, w.agreements(fewPoints), w.leads(fewPoints),
		)}}},
		{Title: "What not to say", Blocks: []typeset.Block{{List: []typeset.Statement{
			text("That a paper is wrong, or that its authors did wrong. " + noAccusation),
			text("That a paper is verified. " + limits),
			text("That these rates hold for a field or a journal. Nothing here shows that the corpus is a fair sample of either."),
		}}}},
	}
}

// objections lists what a hostile reader could hold against the report. It gives no scores, since only a reviewer can.
func (w *writer) objections(l ledger) typeset.Document {
	var weak []string
	for _, claim := range l.claims {
		if claim.SupportLevel == schemas.SupportWeak {
			weak = append(weak, claim.ID)
		}
	}
	points := []typeset.Statement{text("Few readers will check an audit against its paper, and an audit can be wrong. Read the page behind every issue that names an author.")}
	if len(weak) > 0 {
		points = append(points, text("Support is only weak for "+wording.List(weak...)+". Nothing should be built on that alone."))
	}
	if w.refused > 0 {
		points = append(points, text(fmt.Sprintf("The draft leaves out %s that the audits do not support.", wording.Count(w.refused, "possible claim"))))
	}
	if w.withheld > 0 {
		points = append(points, text("The draft leaves out claims that the passport, the intent or the IP policy rules out, so its lists are not complete."))
	}
	return typeset.Document{
		Title:   w.heading("objections to expect"),
		Preface: "No person has reviewed this report. Paperaudit listed these weak points from the audits and the claim ledger, for a reviewer to start from.",
		Sections: []typeset.Section{
			{Title: "Against the claims", Blocks: []typeset.Block{{List: points}}},
			{Title: "Against the method", Blocks: []typeset.Block{{List: append([]typeset.Statement{w.analysts(), w.unassessed(), text(limits)}, w.gaps()...)}}},
		},
	}
}
