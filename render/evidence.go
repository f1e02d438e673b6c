package render

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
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

// EvidenceSummary is what the other pages need of the evidence. It can be cached as a [Summary] can.
type EvidenceSummary struct{ evidenceFacts }

// evidenceFacts has exported fields only for JSON. They are no part of the API.
type evidenceFacts struct {
	// Findings are the best attested agreements and disagreements, and Pages the questions' files.
	Findings []finding
	Pages    map[string]bool
}

// Evidence renders the pages of the corpus's evidence. The bundle is nil when the evidence stages have not run.
func (r *Renderer) Evidence(papers []Summary, bundle *schemas.Bundle, sink Sink) (EvidenceSummary, error) {
	found := questionsOf(papers, bundle)
	shared := found.shared()
	summary := EvidenceSummary{evidenceFacts{Pages: setOf(mapSlice(shared, question.file)), Findings: slices.Concat(
		firstFew(questionFindings(shared, schemas.CorpusAgreement), maxFindingsOfAKind),
		firstFew(questionFindings(shared, schemas.CorpusDisagreement), maxFindingsOfAKind),
	)}}
	return summary, r.writeEvidence(papers, found, bundle != nil, sink)
}

// EvidenceInputs stands for all that [Renderer.Evidence] takes from the papers. Most changes to a record leave it as it is.
func EvidenceInputs(papers []Summary) string {
	sum := sha256.New()
	for _, paper := range papers {
		if len(paper.FindingIDs) > 0 {
			fmt.Fprintf(sum, "%#v %t %q\n", paper.ref(), paper.Results != nil, paper.FindingIDs)
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func questionsOf(summaries []Summary, bundle *schemas.Bundle) (found questions) {
	if bundle == nil {
		return found
	}
	papers := byID(summaries)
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

// questionAnchor comes from the group's key, since its id changes whenever any paper does.
func questionAnchor(groupKey string) string { return "question-" + fingerprint([]byte(groupKey)) }

func questionFile(groupKey string) string { return evidenceFolder + questionAnchor(groupKey) + ".html" }

func (q question) file() string { return questionFile(q.GroupKey) }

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
