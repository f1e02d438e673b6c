package analyst

import (
	"cmp"
	"context"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Builtin is the rule-based analyst.
type Builtin struct {
	// Version is the program's, and goes into each record.
	Version string
}

// review is the work on one paper. Each step fills its own fields and reads those above them.
type review struct {
	paper   *paper.Study
	lexicon *study.Lexicon
	checks  []schemas.Check

	// subject is the stems of the title; abstract adds those of the abstract.
	subject, abstract []string

	sample study.Sample
	// signals are in the order of their ids.
	signals []signal

	// results are sentences, and at finds them and the rows by their place.
	results, rows []*result
	at            map[prose.Sentence]*result
	// reported is the set of stems that occur in the results.
	reported []string
	// claims start with the thesis.
	claims []*claim
	// evidence is the results that some claim rests on, in the order of their ids.
	evidence []*result
	primary  primary
	issues   []*issue
	criteria []answered
}

// Analyse implements [Analyst].
func (b Builtin) Analyse(_ context.Context, source *schemas.Paper, checks []schemas.Check) (*schemas.Record, error) {
	r := &review{paper: paper.Read(source), checks: checks}
	if !r.paper.English && !source.Source.AbstractOnly {
		r.paper.Design = study.Design{Kind: study.Empirical} // Only English wording can show a design.
	}
	r.lexicon = r.paper.Lexicon()
	r.readSubject()
	r.readSignals()
	r.readResults()
	r.findClaims()
	r.findPrimary()
	r.findIssues()
	r.rateClaims()
	r.answerCriteria()

	header, concepts := source.Metadata, r.concepts()
	return &schemas.Record{
		ID: source.PaperID,
		Provenance: schemas.Provenance{
			Analyst:     schemas.Analyst{Kind: schemas.AnalystBuiltin, Name: "paperaudit", Version: b.Version},
			AccessMode:  schemas.DocumentOnly,
			AccessNotes: accessNotes(source),
		},
		Bibliographic: schemas.Bibliographic{
			Title: cmp.Or(header.Title, source.PaperID), Authors: header.Authors, Year: header.Year,
			Venue: header.Journal, DOI: header.DOI, Pages: source.Source.Pages, Licence: header.ShownLicence(),
		},
		Summary:            r.summary(),
		Methodology:        r.methodology(),
		Concepts:           concepts,
		Evidence:           lists.Map(r.evidence, (*result).record),
		Claims:             lists.Map(r.claims, (*claim).record),
		Relations:          r.relations(concepts),
		Issues:             lists.Map(r.issues, (*issue).record),
		VerificationChecks: checks,
		Assessment:         r.assessment(),
	}, nil
}

func (r *review) readSubject() {
	r.subject = r.lexicon.Terms(r.paper.Title).Stems
	r.abstract = r.subject
	for _, s := range r.paper.Abstract(study.Anywhere) {
		r.abstract = study.Union(r.abstract, r.lexicon.Of(s).Stems)
	}
}

// whyNotJudged gives the reason why nothing in this paper is rated, or "".
func (r *review) whyNotJudged() string {
	switch {
	case r.paper.Design.Name == study.AbstractOnly:
		return "Abstract only: the file lacks the paper's text, so nothing is judged. Audit the paper's PDF instead."
	case !r.paper.English:
		return "The paper is not in English, the only language whose wording the rules read."
	case r.paper.Scanned:
		return "The text was recognised from page images and may be misread, so nothing is judged from it."
	case r.paper.Design.Kind == study.Protocol:
		return "The paper reads as a protocol, so it has no results yet to hold its claims against."
	case r.paper.Design.Kind == study.Essay:
		return "No results of the paper's own were found. It reads as an essay or a review, and rules cannot weigh an argument."
	case r.paper.Design.Kind == study.CaseReport:
		return "The paper reads as a case report, whose evidence is a narrative that rules cannot weigh."
	}
	return ""
}

func accessNotes(source *schemas.Paper) string {
	if len(source.Supplements) > 0 {
		return "The paper's text was read, and the supplements at hand for their statistics and statements. Figures were not."
	}
	return "Only the paper's text was read. Figures and supplements were not."
}
