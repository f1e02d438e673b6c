package said

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

// cueAt is the words that give a verdict.
type cueAt struct {
	cue.Match
	verdict Verdict
}

var (
	significance = cue.Of(`significant|significantly|significance|nonsignificant|nonsignificantly|insignificant|insignificantly|unsignificant,
		statistically|reliably different|higher|lower|greater|better|superior, statistical difference|differences`)
	sameness = cue.Of(`no ?overall|group|between ?group difference|differences|association|associations|correlation|effect|effects|relationship|change,
		no evidence of|for|that, not|never ?found ?to ?be differ|different|associated|correlated|related|affect|affected|change|influence|predict,
		was|were|remained|is|are ?also|very similar|comparable|unchanged|unaffected|unrelated`)
	// reanalysed shows that "similar" sets one analysis against another, and not one group.
	reanalysed = cue.Of(`similar|comparable|unchanged|unaffected after|when|across|whether|to|by|if, sensitivity|excluding|excluded|restrict*,
		result|results|estimate|estimates|finding|findings|association|associations|effect|effects|pattern ~3 similar|comparable|unchanged|unaffected`)
	negations = cue.Of(`no|none|neither|nor|without|never|nothing|non|cannot|lack|lacked|lacking|absence|fail*|lost|lose|loses|losing|unable,
		not !only, didn|wasn|weren|doesn|isn|couldn t, short of, loss of statistical|significance`)
	// nearly makes a verdict neither one thing nor the other, and so does a condition or a level of its own.
	nearly = cue.Of(`marginal*|borderline|nearly|near|almost|approach*|trend*|tend*|toward|towards|close|barely|weakly|quasi|verge|bordered|bordering|
		edge|limit|limits|margin|missed|narrowly|slightly|partially|potentially|possibly|probably|less|more|if|whether|would|might|may|could|expected|hypothes*|
		considered|regarded|deemed|defined|indicate|indicates|denote*|represent*|assum*|previously|initially`)
	ofWorth = cue.Of(`clinical|clinically|biological|biologically|practical|practically|economically|socially|functionally|meaningful*|nominal*`)
	// notOfATest follows a "significant" that means large, or a "significance" that names a threshold.
	notOfATest = cue.Of(`significance level|levels|threshold|test|tests|testing|of|was|set,
		significant at ?the ?level ?of # %, significant at ?the # level, significant at ?the 0.1|0.10|.10|10`)
	// known speaks of a result from elsewhere, beside which a p is of something new.
	known = cue.Of(`the|this|these ?only ?statistically significant $`)
	// tested is what a test can find.
	tested = cue.Of(`differen*|effect*|associat*|correlat*|relation*|interact*|predict*|increas*|decreas*|reduc*|improv*|chang*|declin*|rise|fall|drop|gain|gains|
		impact|influence|variation|benefit|advantage|determinant*|factor|factors|result|results|elevation|enhancement|higher|lower|greater|coefficient*|contrast*`)
	attained = cue.Of(`reach*|achiev*|attain*|show*|met|meet|of|retain*|maintain*|had|has|was|with`)
	negative = cue.Of(`nonsignifican*|insignifican*|unsignificant`)
)

// Speaks is a cheap test of whether a text may have a verdict.
func Speaks(text cue.Text) bool { return significance.In(text) || sameness.In(text) }

func findVerdicts(text cue.Text) (found []cueAt) {
	for m := range significance.All(text) {
		found = append(found, readSignificance(text, m))
	}
	for m := range sameness.All(text) {
		const reach = 3
		if reanalysed.In(text) && !negations.IsAt(text, m.From) {
			continue
		}
		if !slices.ContainsFunc(found, func(v cueAt) bool { return v.From < m.To+reach && m.From < v.To }) && !text.Words[m.From].Aside {
			found = append(found, cueAt{m, Alike})
		}
	}
	slices.SortFunc(found, func(a, b cueAt) int { return a.From - b.From })
	return found
}

func readSignificance(text cue.Text, m cue.Match) cueAt {
	const near, far = 4, 14
	before, clause := text.Before(m, near), text.Before(m, far)
	if !text.Words[m.From].Aside {
		clause = clause.WithoutAsides()
	}
	for contrast := range contrasts.All(clause) {
		if contrast.From > 0 {
			clause = clause.Slice(contrast.From, len(clause.Words))
			break
		}
	}
	if !isOfATest(text, m, before) {
		return cueAt{m, Hedged}
	}
	v := cueAt{m, Significant}
	for i := len(clause.Words) - 1; i >= 0 && v.verdict == Significant; i-- {
		if !negations.IsAt(clause, i) {
			continue
		}
		// "No A or B differed significantly" denies. In "those with no A had significantly more" the negation is of something else.
		switch between := clause.Slice(i+1, len(clause.Words)); {
		case finite.In(between) && ofSubjects.In(clause.Slice(i-2, i+1)), clause.At(i) == "nor" && clause.At(0) == "neither":
		case clause.At(i) == "non" && len(between.Words) > 1, clause.At(i) == "without" && len(between.Words) > 2:
		case len(between.Words) <= 2 && !finite.In(between), len(between.Words) <= 6 && !finite.In(between) && !links.In(between) && !moves.In(between),
			i == 0 && opensDenial.IsAt(clause, 0) && !goesOn(between):
			v.verdict = NotSignificant
			v.From = slices.IndexFunc(text.Words, func(w cue.Word) bool { return w.Start == clause.Words[i].Start })
		default:
			v.verdict = Hedged
		}
	}
	switch {
	case negative.IsAt(text, m.From):
		v.verdict = NotSignificant
	case v.verdict == Significant && (nearly.In(before) || opensDenial.IsAt(text, 0) || text.At(m.To) == "trend" && m.From == 0):
		v.verdict = Hedged
	}
	return v
}

var (
	opensDenial = cue.Of(`no|none|neither|nor`)
	ofSubjects  = cue.Of(`who|that ~1 not|no|never, with no, without`)
)

// goesOn reports whether a second statement follows the first: "deaths occurred and pain was".
func goesOn(text cue.Text) bool {
	verb, found := finite.Find(text)
	return found && links.In(text.Slice(verb.To, len(text.Words)))
}

// isOfATest is false where "significant" means large or important, names a threshold, or recalls an earlier result.
func isOfATest(text cue.Text, m cue.Match, before cue.Text) bool {
	isStatistical := slices.ContainsFunc(before.Words, func(w cue.Word) bool { return strings.HasPrefix(w.Text, "statistical") })
	switch {
	case notOfATest.IsAt(text, m.From) || known.In(text.Slice(m.From-3, m.To)):
		return false
	case ofWorth.In(text.Before(m, 1)) && text.At(m.From-2) == "not":
		return false
	case !isStatistical && (ofWorth.In(text.Before(m, 2)) || meansLarge(text, m)):
		return false
	}
	return text.At(m.From) != "significance" || attained.In(before) || negations.In(before)
}

// meansLarge reports whether the adjective stands before a thing that no test finds: "significant pain".
func meansLarge(text cue.Text, m cue.Match) bool {
	const reach = 4
	next := m.To
	for next < len(text.Words) && text.Words[next].Aside && !text.Words[m.From].Aside {
		next++
	}
	isAttribute := len(text.At(next)) > 2 && !text.Words[next].Pause && !study.IsFunctionWord(text.At(next)) && !fronted.IsAt(text, next)
	return strings.HasSuffix(text.At(m.From), "significant") && isAttribute && !tested.In(text.Slice(next, next+reach))
}
