package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/typeset"
)

// How many entries a list may have before it stops being read. The site has the rest.
const (
	maxGroups   = 10
	maxFindings = 20
	maxLeads    = 10
)

// shared lists the questions that several papers address and that pass a test, those with the most papers first.
func (w *writer) shared(wanted func(*schemas.GeneralEvidence) bool) (groups []*schemas.GeneralEvidence) {
	if w.audits.Evidence == nil {
		return nil
	}
	for i := range w.audits.Evidence.GeneralEvidence {
		if g := &w.audits.Evidence.GeneralEvidence[i]; g.ConsensusLevel != schemas.ConsensusInsufficient && g.Status == schemas.GroupActive && wanted(g) {
			groups = append(groups, g)
		}
	}
	slices.SortFunc(groups, func(a, b *schemas.GeneralEvidence) int {
		return cmp.Or(cmp.Compare(b.PaperCount, a.PaperCount), cmp.Compare(a.GroupKey, b.GroupKey))
	})
	return groups
}

func (w *writer) agreements(enough int) []typeset.Statement {
	return firstFew(w.shared(func(g *schemas.GeneralEvidence) bool { return g.ConsensusLevel != schemas.ConsensusMixed }), enough, w.group)
}

func (w *writer) conflicts() []typeset.Statement {
	return firstFew(w.shared(func(g *schemas.GeneralEvidence) bool { return g.ConsensusLevel == schemas.ConsensusMixed }), maxGroups, w.group)
}

func (w *writer) pooledEstimates() []typeset.Statement {
	return firstFew(w.shared(func(g *schemas.GeneralEvidence) bool { return g.PooledEstimate != nil }), maxGroups, w.pooled)
}

func groupSource(g *schemas.GeneralEvidence, tally string) schemas.AuditedSource {
	return schemas.AuditedSource{Kind: schemas.SourceGroup, GroupKey: g.GroupKey, Tally: tally, Found: report.GroupFinding(g, tally)}
}

func (w *writer) group(g *schemas.GeneralEvidence) typeset.Statement {
	caveats := lists.Map(g.Caveats, func(caveat string) string { return strings.ToLower(strings.TrimSuffix(caveat, ".")) })
	words := sentences(g.ConclusionClaim, g.EvidenceBalanceSummary)
	if len(caveats) > 0 {
		words += " " + wording.Plural(len(caveats), "Caveat: ", "Caveats: ") + strings.Join(caveats, "; ") + "."
	}
	_, papers := w.audits.Group(g.GroupKey)
	return w.say("group\n"+g.GroupKey, schemas.LedgerClaim{
		Statement: words, Type: schemas.LedgerQualitative,
		AuditedSources: append([]schemas.AuditedSource{groupSource(g, ""), groupSource(g, report.GroupVotes)}, w.claimsBehind(g)...),
	}, slices.Clone(papers)...)
}

func (w *writer) pooled(g *schemas.GeneralEvidence) typeset.Statement {
	pooled, units := g.PooledEstimate, ""
	if pooled.Units != "" {
		units = " (" + string(pooled.Units) + ")"
	}
	words := fmt.Sprintf("%s Pooling %s gives this %s%s: %s", g.QuestionText, wording.Count(len(pooled.Studies), "paper"),
		wording.Spaced(pooled.Measure), units, report.GroupFinding(g, report.GroupPooled))
	_, papers := w.audits.Group(g.GroupKey)
	return w.say("pooled\n"+g.GroupKey, schemas.LedgerClaim{
		Statement: sentences(words, pooled.Label), Type: schemas.LedgerQuantitative,
		AuditedSources: append([]schemas.AuditedSource{groupSource(g, report.GroupPooled)}, w.claimsBehind(g)...),
	}, slices.Clone(papers)...)
}

// claimsBehind finds in each of a group's papers the audited claim that is most nearly about that finding alone.
// Through it, a person's correction or a lower rating reaches the group's claim, and a reader the page.
func (w *writer) claimsBehind(g *schemas.GeneralEvidence) (sources []schemas.AuditedSource) {
	findings := map[string]bool{}
	for _, p := range w.audits.Evidence.EvidenceProjections {
		if p.GroupKey == g.GroupKey {
			findings[p.CanonicalEvidenceID] = true
		}
	}
	_, papers := w.audits.Group(g.GroupKey)
	for _, id := range slices.Sorted(slices.Values(papers)) {
		paper := w.audits.Paper(id)
		if paper == nil || paper.Record == nil {
			continue
		}
		bears := map[string]bool{}
		for _, evidence := range paper.Record.Evidence {
			bears[evidence.ID] = slices.ContainsFunc(evidence.CanonicalEvidenceIDs, func(id string) bool { return findings[id] })
		}
		claims := slices.DeleteFunc(slices.Clone(paper.Record.Claims), func(c schemas.Claim) bool {
			return !isRated(c) || !slices.ContainsFunc(c.EvidenceIDs, func(id string) bool { return bears[id] })
		})
		if len(claims) > 0 {
			nearest := slices.MinFunc(claims, func(a, b schemas.Claim) int {
				return cmp.Or(len(a.EvidenceIDs)-len(b.EvidenceIDs), breadth(a)-breadth(b))
			})
			sources = append(sources, itemSource(paper, nearest.ID, nearest.Support.Rating))
		}
	}
	return sources
}

func isRated(c schemas.Claim) bool {
	return c.Support.Rating != schemas.RatingNotAssessed && c.Support.Rating != schemas.RatingNotApplicable
}

// breadth is how far a claim goes beyond a single result.
func breadth(c schemas.Claim) int {
	return slices.Index([]schemas.ClaimRole{schemas.RoleMain, schemas.RoleConclusion, schemas.RoleThesis}, c.Role)
}

// synthesis words the findings of the corpus synthesis, and its open questions.
func (w *writer) synthesis() (findings, questions []typeset.Statement) {
	corpus := w.audits.Synthesis
	if corpus == nil {
		return nil, nil
	}
	// Its prose may tell of any paper, cited or not.
	if w.restriction(report.SynthesisPath) >= passport.NotQuoted || slices.ContainsFunc(w.audits.Papers, func(p report.Paper) bool { return !w.mayQuote(&p) }) {
		w.withheld += len(corpus.Findings)
		return nil, nil
	}
	for _, question := range corpus.OpenQuestions {
		if !w.isForbidden(question) {
			questions = append(questions, text(markup.Plain(question)))
		}
	}
	return firstFew(corpus.Findings, maxFindings, w.finding), questions
}

// finding reports what the synthesis says as its author's reading. It is the report's own interpretation only if the sources are better than weak.
func (w *writer) finding(f schemas.CorpusFinding) typeset.Statement {
	claim := schemas.LedgerClaim{
		Statement: sentences(fmt.Sprintf("%s, as %s reads it: %s", wording.Capitalised(string(f.Kind)), judgeOf(w.audits.Synthesis.Analyst), f.Title),
			markup.Plain(f.Description)),
		Type: schemas.LedgerInterpretation, SupportLevel: schemas.SupportModerate, EvidenceSource: report.SynthesisPath,
	}
	for _, cited := range f.Papers {
		paper := w.audits.Paper(cited.PaperID)
		if paper == nil || paper.Record == nil || len(cited.ClaimIDs) == 0 {
			claim.AuditedSources = append(claim.AuditedSources, paperSource(cited.PaperID, ""))
			continue
		}
		for _, c := range paper.Record.Claims {
			if slices.Contains(cited.ClaimIDs, c.ID) {
				claim.AuditedSources = append(claim.AuditedSources, itemSource(paper, c.ID, c.Support.Rating))
			}
		}
	}
	if level, _, _ := w.audits.Allowed(claim); level == schemas.SupportWeak || len(claim.AuditedSources) == 0 {
		claim.Type, claim.SupportLevel = schemas.LedgerQualitative, schemas.SupportWeak
	}
	return w.say("synthesis\n"+f.Title, claim)
}

// lead is the claim that a paper best bears out.
type lead struct {
	paper *report.Paper
	claim schemas.Claim
}

func (a lead) compare(b lead) int {
	rank := func(l lead) int { return slices.Index(schemas.Ratings(), l.claim.Support.Rating) }
	questioned := func(l lead) int { return min(len(graveIssues(l.paper)), 1) }
	return cmp.Or(questioned(a)-questioned(b), rank(a)-rank(b), breadth(b.claim)-breadth(a.claim))
}

func graveIssues(paper *report.Paper) []schemas.Issue {
	return slices.DeleteFunc(slices.Clone(paper.Record.Issues), func(i schemas.Issue) bool { return i.IsQuery() || i.Severity == schemas.SeverityMinor })
}

// leads gives one claim of each paper: a central one, rated strong or adequate, with no issue against it.
func (w *writer) leads(enough int) []typeset.Statement {
	var best []lead
	for _, paper := range w.audited() {
		var sound []lead
		for _, c := range paper.Record.Claims {
			rating := c.Support.Rating
			if c.Role.IsCore() && (rating == schemas.RatingStrong || rating == schemas.RatingAdequate) && len(c.IssueIDs) == 0 && !leansOnContext(c.Quote) &&
				report.Exceeds(w.audits.StandingOf(itemSource(paper, c.ID, rating)).Level, schemas.SupportWeak) {
				sound = append(sound, lead{paper, c})
			}
		}
		if len(sound) > 0 {
			best = append(best, slices.MinFunc(sound, lead.compare))
		}
	}
	slices.SortStableFunc(best, lead.compare)
	return firstFew(best, enough, w.lead)
}

// leansOnContext reports whether a sentence opens by pointing back at another, and so could mislead alone.
func leansOnContext(sentence string) bool {
	first, _, _ := strings.Cut(strings.ToLower(sentence), " ")
	return slices.Contains(strings.Fields("it they however moreover furthermore also additionally similarly conversely nevertheless but and"), strings.TrimRight(first, ","))
}

func (w *writer) lead(l lead) typeset.Statement {
	words := "claims, in the audit's words: " + markup.Plain(l.claim.Statement)
	if isQuotable(l.paper, l.claim.ID, l.claim.Quote) {
		words = "says: " + quoted(l.claim.Quote)
	}
	name, b := nameOf(l.paper), l.paper.Record.Bibliographic
	if len(b.Authors) > 0 && b.Title != "" {
		name = quoted(b.Title) + " by " + name
	}
	source := itemSource(l.paper, l.claim.ID, l.claim.Support.Rating)
	return w.say(subjectOf(source), schemas.LedgerClaim{
		Statement: sentences(name+" "+words, fmt.Sprintf("Its support is %s, as judged by %s", l.claim.Support.Rating, judgeOfItem(l.paper, l.claim.ID))),
		Type:      schemas.LedgerFact, AuditedSources: []schemas.AuditedSource{source},
	})
}

// judgeOfItem names whoever last rated a claim or graded an issue.
func judgeOfItem(paper *report.Paper, id string) string {
	for _, c := range paper.Corrections {
		if c.ItemID == id && c.State == schemas.CorrectionInForce && c.Action != schemas.ActionReply {
			return c.By
		}
	}
	if paper.RecordEdited {
		return "rules, in a record edited since"
	}
	return judgeOf(paper.Record.Provenance.Analyst)
}
