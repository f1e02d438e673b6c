package analyst

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper/shown"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// The limits keep an argument to what one map can show.
const (
	maxConclusions  = 4
	maxMainFindings = 7
	maxArguedPoints = 5
	// enoughFindings is the number up to which the body's results are added to the abstract's.
	enoughFindings = 6
	// enoughClaims is the number up to which points from the running text are added to a thin argument.
	enoughClaims = 5
	maxClaims    = 20
	// repeatCoverage is the share of a sentence's words, by weight, that an earlier claim must have for it to say nothing new.
	repeatCoverage = 0.7
)

type claim struct {
	id       string
	sentence *study.Sentence
	role     schemas.ClaimRole
	terms    study.Terms
	cause    stance.Cause
	kind     schemas.ClaimType
	// parts are its clauses.
	parts []shown.Conclusion

	links []link
	// contested is set when results on the outcome of some clause were found, and none that bears it out.
	contested bool
	// saysMore is set when some clause was tied to nothing.
	saysMore bool
	// beside is set when some clause rests on a change within an arm, or a subgroup, and the arms did not differ.
	beside *shown.Beside

	// checks are those of the claim's own sentence and of its evidence.
	checks  []schemas.Check
	issues  []*issue
	support schemas.Support
}

func (c *claim) isFinding() bool {
	return c.role == schemas.RoleMain || c.role == schemas.RoleSupporting
}

// isNull reports whether all that the claim asserts is that something did not differ.
func (c *claim) isNull() bool {
	has := func(answer shown.Answer) bool {
		return slices.ContainsFunc(c.parts, func(part shown.Conclusion) bool { return part.Answer() == answer })
	}
	return has(shown.Null) && !has(shown.Differs)
}

// claimsEffect reports whether a claim that has evidence says that something works, or makes a difference.
func (c *claim) claimsEffect() bool {
	// In "although it helped a little, the gain is not significant" the point is the null.
	denies := slices.ContainsFunc(c.parts, func(part shown.Conclusion) bool { return part.Answer() == shown.Null })
	return len(c.links) > 0 &&
		slices.ContainsFunc(c.parts, func(part shown.Conclusion) bool { return part.Answer() == shown.Differs && (!part.Conceded || !denies) })
}

func (c *claim) evidence() []*result {
	return lists.Map(c.links, func(l link) *result { return l.result })
}

func claimID(c *claim) string { return c.id }

func (r *review) findClaims() {
	candidates := r.conclusionCandidates()
	if len(candidates) == 0 {
		candidates = lists.Map(lists.First(r.standIns(), 1), func(s *study.Sentence) candidate { return candidate{Sentence: s} })
	}
	if len(candidates) == 0 {
		return
	}
	r.addClaim(r.chooseThesis(candidates), schemas.RoleThesis)
	inAbstract := lists.Filter(candidates, func(c candidate) bool { return c.InAbstract })
	r.addClaims(lists.Map(inAbstract, func(c candidate) *study.Sentence { return c.Sentence }), schemas.RoleConclusion, maxConclusions)
	if r.paper.Design.Kind.HasResults() {
		r.addClaims(r.abstractFindings(), schemas.RoleMain, maxMainFindings)
	}
	r.addClaims(lists.Map(candidates, func(c candidate) *study.Sentence { return c.Sentence }), schemas.RoleConclusion, maxConclusions)
	r.addBodyFindings()
	if len(r.results) == 0 || len(r.claims) < enoughClaims {
		r.addClaims(r.arguedPoints(), schemas.RolePremise, max(enoughClaims-len(r.claims), min(maxArguedPoints, maxArguedPoints-len(r.results))))
	}
	r.addQuestionedClaims()
	r.addCausalTitle()

	order := []schemas.ClaimRole{schemas.RoleThesis, schemas.RoleConclusion, schemas.RoleMain, schemas.RoleSupporting, schemas.RolePremise}
	slices.SortStableFunc(r.claims, func(a, b *claim) int {
		return cmp.Or(slices.Index(order, a.role)-slices.Index(order, b.role), a.sentence.Index-b.sentence.Index)
	})
	for i, c := range r.claims {
		c.id = idAt("C", i)
		for _, e := range c.evidence() {
			r.cite(e)
		}
	}
}

// chooseThesis takes, of the candidates nearly as likely as the first, one that a check finds fault with, else one on the primary outcome,
// else one that can be rated.
func (r *review) chooseThesis(candidates []candidate) *study.Sentence {
	const nearlyAsLikely, most = 3.5, 4
	var rivals []*claim
	for _, c := range lists.First(candidates, most) {
		if c.score >= candidates[0].score-nearlyAsLikely {
			rivals = append(rivals, r.newClaim(c.Sentence, schemas.RoleThesis))
		}
	}
	return best(rivals, func(c *claim) float64 {
		isSpun := slices.ContainsFunc(r.checks, func(check schemas.Check) bool {
			return check.Concern && checks.MeaningOf(check).Category == checks.Overreach && check.Quote == c.sentence.Raw
		})
		isRatable := c.kind != schemas.ClaimNormative && r.whyNotRated(c) == ""
		isPrimary := isRatable && len(r.paper.Shown().Primaries) > 0 && slices.ContainsFunc(c.parts, r.paper.Shown().NamesPrimary)
		isOfAll := isRatable && !slices.ContainsFunc(c.parts, func(part shown.Conclusion) bool { return part.Scope == shown.Subgroup })
		return float64(1 + 8*lists.OneIf(isSpun) + lists.OneIf(isPrimary && isOfAll) + lists.OneIf(isRatable) + lists.OneIf(isOfAll))
	}).sentence
}

func (r *review) inRole(roles ...schemas.ClaimRole) []*claim {
	return lists.Filter(r.claims, func(c *claim) bool { return slices.Contains(roles, c.role) })
}

// addClaims adds the sentences that say something new, until the role has so many claims.
func (r *review) addClaims(sentences []*study.Sentence, role schemas.ClaimRole, limit int) {
	for _, s := range sentences {
		if len(r.inRole(role)) >= limit {
			return
		}
		if !r.repeats(s, role) {
			r.addClaim(s, role)
		}
	}
}

// repeats reports whether a claim already says what a sentence says. A finding is no repeat of the conclusion drawn from it.
func (r *review) repeats(s *study.Sentence, role schemas.ClaimRole) bool {
	terms, isFinding := r.lexicon.Of(s), role == schemas.RoleMain || role == schemas.RoleSupporting
	return slices.ContainsFunc(r.claims, func(c *claim) bool {
		switch {
		case c.sentence.Raw == s.Raw:
			return true
		case isFinding && !c.isFinding():
			return stance.Interprets(s.Text) && r.lexicon.Coverage(terms.Stems, c.terms.Stems) >= repeatCoverage
		case isFinding && slices.ContainsFunc(c.evidence(), func(e *result) bool { return e.sentence == s }):
			return true
		case isFinding && (c.sentence.InAbstract == s.InAbstract || len(terms.Numbers) > len(study.Shared(terms.Numbers, c.terms.Numbers))):
			return false
		}
		return r.lexicon.Coverage(terms.Stems, c.terms.Stems) >= repeatCoverage ||
			!isFinding && !c.isFinding() && r.lexicon.Coverage(c.terms.Stems, terms.Stems) >= repeatCoverage
	})
}

func (r *review) addClaim(s *study.Sentence, role schemas.ClaimRole) {
	r.claims = append(r.claims, r.newClaim(s, role))
}

func (r *review) newClaim(s *study.Sentence, role schemas.ClaimRole) *claim {
	c := &claim{sentence: s, role: role, terms: r.lexicon.Of(s), cause: stance.ReadCause(s.Text), parts: r.paper.Shown().Assertions(s)}
	if c.kind = r.typeOf(c); c.kind != schemas.ClaimNormative && role != schemas.RolePremise {
		r.tieToResults(c)
	}
	return c
}

const (
	// leastCoverage is the share of a result's words, by weight, that must be the paper's subject for it to be a claim.
	leastCoverage = 0.25
	// testWorth prefers a tested result to one in words.
	testWorth = 0.3
)

// addBodyFindings adds the results that the conclusions rest on, then the tested results closest to the paper's subject.
func (r *review) addBodyFindings() {
	var subject []string
	var cited []*result
	for _, c := range r.inRole(schemas.RoleThesis, schemas.RoleConclusion) {
		subject, cited = study.Union(subject, c.terms.Stems), append(cited, c.evidence()...)
	}
	pool := lists.Filter(r.results, func(e *result) bool {
		describes := !r.paper.Design.Kind.Intervenes()
		isCited := slices.Contains(cited, e) && (e.hasFigures() || describes)
		reports := e.stats.Inferential() || stance.Compares(e.text) || isCited || describes && stance.HasQuantity(e.text)
		return !e.repeatsResults && reports && !e.isBookkeeping() && canBeClaim(e.sentence)
	})
	worth := map[*result]float64{}
	for _, e := range pool {
		worth[e] = (r.lexicon.Coverage(e.terms.Stems, subject) + r.lexicon.Coverage(e.terms.Stems, study.Union(subject, r.abstract))) / 2
		if e.stats.Inferential() {
			worth[e] += testWorth
		}
		if slices.Contains(cited, e) && e.hasFigures() {
			worth[e]++
		}
	}
	pool = lists.Filter(pool, func(e *result) bool { return worth[e] >= leastCoverage })
	slices.SortStableFunc(pool, func(a, b *result) int { return cmp.Compare(worth[b], worth[a]) })
	ranked := lists.Map(pool, func(e *result) *study.Sentence { return e.sentence })
	const fewestMain, fewestSupporting = 2, 2
	r.addClaims(ranked, schemas.RoleMain, fewestMain)
	r.addClaims(ranked, schemas.RoleSupporting, max(fewestSupporting, enoughFindings-len(r.inRole(schemas.RoleMain))))
}

// addQuestionedClaims adds the findings whose significance a check disputes, so that each is rated where a reader will see it.
func (r *review) addQuestionedClaims() {
	for _, e := range r.results {
		known := slices.ContainsFunc(r.claims, func(c *claim) bool {
			return c.sentence == e.sentence || c.isFinding() && c.rests(e)
		})
		if !known && len(r.claims) < maxClaims && slices.ContainsFunc(e.checks, checks.CrossesSignificance) && !e.isBookkeeping() {
			r.addClaim(e.sentence, schemas.RoleSupporting)
		}
	}
}

// addCausalTitle adds a title that asserts a cause which the design can only suggest, since it is the claim that most readers see.
func (r *review) addCausalTitle() {
	if title := r.paper.TitleSentence(); title != nil && r.paper.Design.Observational && stance.ReadCause(title.Text).Plain && stance.Asserts(title.Text) {
		r.addClaim(title, schemas.RoleConclusion)
	}
}

func (r *review) typeOf(c *claim) schemas.ClaimType {
	text := c.sentence.Text
	switch {
	case !r.paper.English && c.isFinding():
		return schemas.ClaimEmpiricalDescriptive
	case !r.paper.English:
		return schemas.ClaimInterpretive
	case !c.isFinding() && stance.Advises(text):
		return schemas.ClaimNormative
	case !c.isFinding() && stance.Predicts(text):
		return schemas.ClaimPredictive
	case !r.paper.Design.Kind.HasResults() || c.role == schemas.RolePremise:
		return schemas.ClaimInterpretive
	case c.isFinding() && stance.HasQuantity(text) && !c.cause.Plain && c.cause.Class != stance.Correlational && !stance.ReadStatistics(text).Inferential():
		return schemas.ClaimEmpiricalDescriptive
	case c.cause.Class == stance.Causal || c.cause.Class == stance.HedgedCausal:
		return schemas.ClaimEmpiricalCausal
	case c.cause.Class == stance.Correlational:
		return schemas.ClaimEmpiricalComparative
	case !c.isFinding() && (stance.IsHedged(text) || stance.Interprets(text)):
		return schemas.ClaimInterpretive
	}
	return schemas.ClaimEmpiricalDescriptive
}

var (
	// leadIn ties a sentence to its neighbours, or announces it.
	leadIn = pattern.MustCompile(`^(?:However|Moreover|Furthermore|Additionally|Also|Therefore|Thus|Hence|Overall|Finally|Importantly|Interestingly|Notably|Nevertheless|Nonetheless|` +
		`Conversely|Consequently|Specifically|Indeed|First|Second|Third|Taken together|Collectively|To conclude|As (?:predicted|expected)|(?:In|By) (?:addition|contrast|conclusion|summary|sum|particular)), (\p{Ll}+\b|\P{Ll})`)
	signposts = pattern.MustCompile(` ?(?:\((?:see )?(?:Supplementary )?(?:Tables?|Fig(?:ure)?s?\.?) ?S?\d[^()=<>%]{0,25}\)|\[[1-9]\d{0,2}(?:[,–−-] ?[1-9]\d{0,2})*\]$)`)
)

// statement is the claim's sentence without what only makes sense in its place.
func (c *claim) statement() string {
	text := signposts.ReplaceAllString(c.sentence.Raw, "")
	if match := leadIn.FindStringSubmatchIndex(text); match != nil {
		text = wording.Capitalised(text[match[2]:])
	}
	return prose.Literal(text)
}

func (c *claim) record() schemas.Claim {
	return schemas.Claim{
		ID: c.id, Statement: c.statement(), Type: c.kind, Role: c.role, Location: c.sentence.Location(), Quote: c.sentence.Raw,
		EvidenceIDs: lists.Map(c.evidence(), func(e *result) string { return e.id }), IssueIDs: lists.Map(c.issues, issueID), Support: c.support,
	}
}
