package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// MergeNotices fills in the notices on the paper itself, which show even when it has no sound record. The results may be nil.
func MergeNotices(audit *schemas.Audit, web *schemas.WebResults) {
	if web != nil {
		audit.Notices, audit.NoticesChecked = web.Paper.Notices, web.Paper.NoticesChecked
		audit.NoticesSearchedIn, audit.ListOnly = web.Paper.SearchedIn(), web.IsListOnly()
		audit.InCatalogue = web.Paper.NoticesChecked != "" && (web.Paper.List == nil || !web.Paper.List.Alone)
	}
}

// mergeWeb adds the outside findings after the record's own. It leaves every support rating alone.
func mergeWeb(record *schemas.Record, web *schemas.WebResults) {
	if len(web.Sources) == 0 {
		record.Provenance.AccessNotes = paragraphs(record.Provenance.AccessNotes, "A web check was tried, and checked nothing. "+prose.Literal(web.Paper.Note))
		return
	}
	record.Provenance.AccessMode = schemas.WebVerified
	var consulted []string
	if !web.IsListOnly() {
		consulted = append(consulted, "Crossref", "OpenAlex")
	}
	if web.Paper.List != nil {
		consulted = append(consulted, schemas.ListName)
	}
	record.Provenance.AccessNotes = paragraphs(record.Provenance.AccessNotes,
		"After the analysis, this program looked the paper and its references up in "+wording.List(consulted...)+".")
	sourceID, nextSource := map[string]string{}, idsAfter("S", record.ExternalSources, func(s schemas.ExternalSource) string { return s.ID })
	for _, source := range web.Sources {
		sourceID[source.ID] = nextSource()
		source.ID = sourceID[source.ID]
		record.ExternalSources = append(record.ExternalSources, source)
	}
	sourcesOf := func(work schemas.WorkCheck) (ids []string) {
		for _, id := range work.SourceIDs {
			ids = append(ids, sourceID[id])
		}
		return ids
	}

	nextCheck, found := idsAfter("R", record.CitationChecks, func(c schemas.CitationCheck) string { return c.ID }), newTally()
	cited := citedStatuses{}
	for _, reference := range web.References {
		checks := citationChecks(reference, record.Claims)
		for i := range checks {
			checks[i].ID, checks[i].SourceIDs = nextCheck(), sourcesOf(reference)
		}
		record.CitationChecks = append(record.CitationChecks, checks...)
		found.add(reference, checks)
		cited.add(reference, checks)
	}
	record.ExternalVerificationSummary = paragraphs(record.ExternalVerificationSummary,
		aboutPaper(web.Paper, sourcesOf(web.Paper)), reassess(&record.Assessment, web.Paper), found.references(web.IsListOnly()), found.attributions(), cited.apply(record.Claims))
}

// idsAfter counts on from the highest id among the items.
func idsAfter[T any](prefix string, items []T, id func(T) string) (next func() string) {
	last := 0
	for _, item := range items {
		number, _ := strconv.ParseInt(strings.TrimPrefix(id(item), prefix), 10, 31)
		last = max(last, int(number))
	}
	return func() string {
		last++
		return prefix + strconv.Itoa(last)
	}
}

// citationChecks gives a check for each sentence that a model read, or else one for the reference.
// That a work exists corroborates nothing that is said of it, so such a check stays not checked.
func citationChecks(reference schemas.WorkCheck, claims []schemas.Claim) (checks []schemas.CitationCheck) {
	citations := slices.DeleteFunc(slices.Clone(reference.Citations), func(c schemas.Citation) bool { return c.Model == "" })
	if len(citations) == 0 {
		citations = []schemas.Citation{{Status: schemas.ExternalNotChecked}}
		copy(citations, reference.Citations)
	}
	for _, citation := range citations {
		check := schemas.CitationCheck{
			Reference: cmp.Or(reference.Printed, "An empty reference"), Status: citation.Status, Attributed: "We found no sentence that cites this work.",
			Note: wording.Join(" ", aboutNotices(reference), prose.Literal(reference.Notes()), aboutReading(reference, citation)),
		}
		if reference.Outcome == schemas.LookupNotFound {
			check.Status = schemas.ExternalNotFound
		}
		if citation.Sentence != "" {
			check.Attributed, check.ClaimIDs = "“"+prose.Literal(citation.Sentence)+"”", claimsQuoting(claims, citation.Sentence)
		}
		if citation.Page != 0 {
			check.Attributed += fmt.Sprintf(" (page %d)", citation.Page)
		}
		checks = append(checks, check)
	}
	return checks
}

func claimsQuoting(claims []schemas.Claim, sentence string) (ids []string) {
	// shortestQuote, in bytes, keeps a stock phrase from tying a claim to every sentence that has it.
	const shortestQuote = 30
	for _, claim := range claims {
		if strings.Contains(claim.Quote, sentence) || len(claim.Quote) >= shortestQuote && strings.Contains(sentence, claim.Quote) {
			ids = append(ids, claim.ID)
		}
	}
	return ids
}

// reassess sets aside the verdict and the evidential-support score of a retracted paper, and says so.
// A retraction does not say which claims are false, so the verdict is not assessed rather than unsupported.
func reassess(assessment *schemas.Assessment, paper schemas.WorkCheck) string {
	retraction, retracted := paper.Retraction()
	if !retracted {
		return "The look-ups changed no rating, score or verdict."
	}
	support, reason := &assessment.Scores.EvidentialSupport, "The paper is retracted: "+describe(retraction)+"."
	verdict, score := wording.Spaced(assessment.Verdict), "not scored"
	if support.Score != 0 {
		score = fmt.Sprintf("%d of 5", support.Score)
	}
	assessment.Verdict, assessment.VerdictRationale = schemas.VerdictNotAssessed,
		wording.Join(" ", reason, "Before the web check, the verdict was "+verdict+".", assessment.VerdictRationale)
	*support = schemas.Score{Rationale: wording.Join(" ", reason, "Before the web check, this was "+score+".", support.Rationale)}
	return fmt.Sprintf("The verdict %s. Evidential support %s. "+
		"The reason is the retraction, after which the paper's data can no longer be taken as correctly reported. "+
		"Support ratings are unchanged: they say only whether the paper itself bears each claim out.", change(verdict, "not assessed"), change(score, "not scored"))
}
