// Package evidence renders what the papers found across the corpus: every question, and a page for each that several share.
package evidence

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

func questionFindings(shared []question, kind schemas.CorpusFindingKind) (findings []view.Finding) {
	for _, q := range shared {
		mixed := q.ConsensusLevel == schemas.ConsensusMixed
		if q.ConsensusLevel != schemas.ConsensusInsufficient && mixed == (kind == schemas.CorpusDisagreement) {
			findings = append(findings, view.Finding{
				Kind: view.Label(kind) + ", machine-read", Title: q.exposure + " → " + q.outcome, Href: q.file(),
				Description: view.Text(wording.Shorten(q.PlainLanguageConclusion, view.ExcerptLength)), Papers: q.papers(),
			})
		}
	}
	return findings
}

// question is a group of the corpus's evidence, with its findings and their papers.
type question struct {
	*schemas.GeneralEvidence
	exposure, outcome string
	reports           []report
}

// report is one finding as it bears on a question.
type report struct {
	*schemas.Projection
	// paper has the finding as its one item, unless its audit is not shown.
	paper view.PaperRef
}

// questions are the corpus's evidence, as far as it still agrees with the papers.
type questions struct {
	// all has first those that the most papers report on.
	all []question
	// stale counts those left out because they rest on a finding or a paper that has gone.
	stale int
}

// maxFindingsOfAKind is how many agreements, and how many disagreements, the front page may name.
const maxFindingsOfAKind = 3

// Write writes the pages of the corpus's evidence. The bundle is nil when the evidence stages have not run.
func Write(site view.Site, papers []view.Summary, bundle *schemas.Bundle) (view.EvidenceSummary, error) {
	found := questionsOf(papers, bundle)
	shared := found.shared()
	summary := view.EvidenceSummary{Questions: len(found.all), Pages: map[string]bool{}, Findings: slices.Concat(
		lists.First(questionFindings(shared, schemas.CorpusAgreement), maxFindingsOfAKind),
		lists.First(questionFindings(shared, schemas.CorpusDisagreement), maxFindingsOfAKind),
	)}
	lacking := unread(papers)
	for _, q := range shared {
		summary.Pages[q.file()] = true
		if err := site.WritePage(questionTemplate, questionPageOf(site, q, lacking)); err != nil {
			return summary, err
		}
	}
	return summary, errors.Join(writeFindings(site, found), writeIndex(site, papers, found, bundle != nil))
}

// unread are the papers that may bear on any question, and whose findings are not at hand.
func unread(papers []view.Summary) (refs []view.PaperRef) {
	for _, paper := range papers {
		if paper.NoEvidence {
			refs = append(refs, paper.Ref())
		}
	}
	return refs
}

// Inputs stands for all that [Write] takes from the settings and the papers. Most changes to a record leave it as it is.
func Inputs(site view.Site, papers []view.Summary) string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %#v\n", site.Questions, unread(papers))
	for _, paper := range papers {
		if len(paper.FindingIDs) > 0 {
			r := cmp.Or(paper.Results, &view.Results{})
			fmt.Fprintf(sum, "%#v %t %q %q %q %q %d\n", paper.Ref(), paper.Results != nil, paper.FindingIDs, r.Authors, r.DOI, r.Registrations, r.Year)
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func questionsOf(summaries []view.Summary, bundle *schemas.Bundle) (found questions) {
	if bundle == nil {
		return found
	}
	papers := view.ByID(summaries)
	reports, stale := map[string][]report{}, map[string]bool{}
	for i := range bundle.EvidenceProjections {
		projection := &bundle.EvidenceProjections[i]
		if projection.EvidenceRank == schemas.RankReject {
			continue
		}
		paper := papers[projection.PaperID]
		index := slices.Index(paper.FindingIDs, projection.CanonicalEvidenceID)
		stale[projection.GroupKey] = stale[projection.GroupKey] || index < 0
		r := report{Projection: projection, paper: paper.Ref()}
		if paper.Results != nil {
			id := view.FindingID(index)
			r.paper.Items = []view.Ref{{ID: id, Href: view.Link(view.PaperFile(paper.ID, view.FindingsFile)) + "#" + id}}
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
		exposure, outcome := names[string(group.ExposureID)], names[string(group.OutcomeID)]
		found.all = append(found.all, question{group, exposure, outcome, reports[group.GroupKey]})
	}
	slices.SortStableFunc(found.all, func(a, b question) int { return b.PaperCount - a.PaperCount })
	return found
}

// termNames gives each exposure and outcome its first wording in a paper, which keeps the case of abbreviations.
func termNames(bundle *schemas.Bundle) map[string]string {
	names := map[string]string{}
	name := func(term schemas.Term) string {
		text := cmp.Or(strings.Join(lists.First(term.Aliases, 1), ""), term.DisplayName)
		if first, _, _ := strings.Cut(text, " "); first == strings.ToLower(first) {
			text = wording.Capitalised(text)
		}
		return wording.Shorten(text, view.PreviewLength)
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

func (q question) file() string { return view.QuestionFile(q.GroupKey) }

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
		organism = "organism: " + view.Words(q.Organism)
	}
	switch contrast := q.ContextIdentity; {
	case contrast.Kind != "":
		against = "against baseline"
	case contrast.Comparator != "":
		against = "against " + view.Words(contrast.Comparator)
	}
	if q.ContextIdentity.Subgroup != "" {
		subgroup = "subgroup: " + view.Words(q.ContextIdentity.Subgroup)
	}
	return wording.Shorten(wording.Join(" · ", string(q.PopulationScope), against, subgroup, organism), view.TitleLength)
}

// papers has each paper once, with its findings on the question.
func (q question) papers() []view.PaperRef {
	return lists.Map(lists.Groups(q.reports, func(r report) string { return r.PaperID }), func(own []report) view.PaperRef {
		paper := own[0].paper
		paper.Items = slices.Concat(lists.Map(own, func(r report) []view.Ref { return r.paper.Items })...)
		return paper
	})
}
