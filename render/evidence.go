package render

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/schemas"
)

// question is a group of the corpus's evidence, with its findings and their papers.
type question struct {
	*schemas.GeneralEvidence
	exposure, outcome string
	reports           []report
}

// report is one finding as it bears on a question.
type report struct {
	*schemas.Projection
	paper paperRef
	// finding leads from the site's root. It is empty for a paper whose audit is not shown.
	finding ref
}

// questions are the corpus's evidence, as far as it still agrees with the papers.
type questions struct {
	// all has first those that the most papers report on.
	all []question
	// stale counts those left out because they rest on a finding or a paper that has gone.
	stale int
}

func questionsOf(corpus Corpus) (found questions) {
	bundle := corpus.Evidence
	if bundle == nil {
		return found
	}
	papers := byID(corpus.Papers)
	reports, stale := map[string][]report{}, map[string]bool{}
	for i := range bundle.EvidenceProjections {
		projection := &bundle.EvidenceProjections[i]
		if projection.EvidenceRank == schemas.RankReject {
			continue
		}
		paper := papers[projection.PaperID]
		index := slices.Index(paper.FindingIDs, projection.CanonicalEvidenceID)
		stale[projection.GroupKey] = stale[projection.GroupKey] || index < 0
		r := report{Projection: projection, paper: paper.ref()}
		if paper.Results != nil {
			r.finding = ref{ID: findingID(index), Href: link(paperFile(paper.ID, findingsFile)) + "#" + findingID(index)}
		}
		reports[projection.GroupKey] = append(reports[projection.GroupKey], r)
	}
	names := termNames(bundle)
	for i := range bundle.GeneralEvidence {
		group := &bundle.GeneralEvidence[i]
		if stale[group.GroupKey] {
			found.stale++
			continue
		}
		found.all = append(found.all, question{group, names[string(group.ExposureID)], names[string(group.OutcomeID)], reports[group.GroupKey]})
	}
	slices.SortStableFunc(found.all, func(a, b question) int { return b.PaperCount - a.PaperCount })
	return found
}

// termNames gives each exposure and outcome its first wording in a paper, which keeps the case of abbreviations.
func termNames(bundle *schemas.Bundle) map[string]string {
	names := map[string]string{}
	name := func(term schemas.Term) string {
		wording := cmp.Or(strings.Join(firstFew(term.Aliases, 1), ""), term.DisplayName)
		if first, _, _ := strings.Cut(wording, " "); first == strings.ToLower(first) {
			wording = capitalised(wording)
		}
		return shorten(wording, maxPreviewLength)
	}
	for _, exposure := range bundle.ExposureRegistry {
		names[exposure.ExposureID] = name(exposure.Term)
	}
	for _, outcome := range bundle.OutcomeRegistry {
		names[outcome.OutcomeID] = name(outcome.Term)
	}
	return names
}

// shared are the questions that several papers report on. Each has a page.
func (q questions) shared() []question {
	if i := slices.IndexFunc(q.all, func(q question) bool { return q.PaperCount < 2 }); i >= 0 {
		return q.all[:i]
	}
	return q.all
}

// anchor comes from the group's key, since its id changes whenever any paper does.
func (q question) anchor() string { return "question-" + fingerprint([]byte(q.GroupKey)) }

func (q question) file() string { return evidenceFolder + q.anchor() + ".html" }

// direction is the studies' own only if they agree: a bare majority must not read as the answer.
func (q question) direction() schemas.Direction {
	if q.ConsensusLevel == schemas.ConsensusMixed {
		return schemas.DirectionMixed
	}
	return q.DominantDirection
}

// setting is what, besides exposure and outcome, keeps the question apart from others.
func (q question) setting() string {
	var organism, against, subgroup string
	if q.Organism != schemas.OrganismHuman {
		organism = "organism: " + words(q.Organism)
	}
	switch contrast := q.ContextIdentity; {
	case contrast.Kind != "":
		against = "against baseline"
	case contrast.Comparator != "":
		against = "against " + words(contrast.Comparator)
	}
	if q.ContextIdentity.Subgroup != "" {
		subgroup = "subgroup: " + words(q.ContextIdentity.Subgroup)
	}
	return shorten(joinKnown(" · ", string(q.PopulationScope), against, subgroup, organism), maxTitleLength)
}

// papers has each paper once, with its findings on the question.
func (q question) papers() (cited []citedPaper) {
	position := map[string]int{}
	for _, r := range q.reports {
		if _, met := position[r.PaperID]; !met {
			position[r.PaperID], cited = len(cited), append(cited, citedPaper{paperRef: r.paper})
		}
		if paper := &cited[position[r.PaperID]]; r.finding.Href != "" {
			paper.Items = append(paper.Items, r.finding)
		}
	}
	return cited
}
