package printed

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

var (
	// harmless words after a result leave its meaning as it is.
	harmless = cue.Of(`fig|figs|figure|figures|table|tables|supplementary|supplemental|appendix|additional|file|see|panel|also|data|not|shown|
		respectively|both|each|
		bonferroni|holm|tukey|greenhouse|geisser|huynh|feldt|corrected|correction|for|multiple|comparisons|
		one|two|three|tailed|sided|way|test|tests|uncorrected|unadjusted|ns|significant|significantly|effect|size|small|medium|large|paired|unpaired|
		independent|sample|samples|
		square|squared|rank|signed|sum|ratio|fisher|exact|mantel|the|a|an|and|of|by|with|using|overall|total|all|a|b|c|d|e|n|s|χ|#|%`)
	// placesIt marks words that say where, when or of whom, and goesOn a new clause.
	placesIt = cue.Of(`^in !units|terms, ^at|among|on|during|over|vs|versus|compared|between|than|favouring|favoring, group|groups|arm|cohort|fig|figure|table`)
	goesOn   = cue.Of(`^and|but|or|while|whereas|which|with|who|such|so|as|although|though|yet|that|where|thus|than|was|were|is|are|had|indicat*|
		suggest*|showing|meaning|reflecting`)
	// ownNumbers marks a piece that is a statistic, and nextResult one that starts another result.
	ownNumbers = pattern.MustCompile(`[=<>≤≥±]|\bCI\b|onfidence|\d ?(?:-|to) ?-?\d|^[\d .-]+$`)
	nextResult = pattern.MustCompile(`\b[pP](?:-value)? ?[=<>≤≥]|\d ?/ ?\d|\d of \d|\d \(\d`)
	pieceEnd   = pattern.MustCompile(`, |; ?|[()\[\]]|\.(?: |$)| - |$`)
)

// Qualifier returns the words that follow a result in its own bracket or clause and that we do not know to be harmless, or "".
// Papers put there what makes a number mean something else: "for trend", "random-effects model", "9,999 randomisations".
func (p *Passage) Qualifier(span notation.Span) string {
	const longestAside = 4
	rest := strings.TrimLeft(p.Normal.Plain[span.End:], "%*")
	depth := min(1, notation.OpenBrackets(p.Normal.Plain[:span.End]))
	if strings.HasPrefix(rest, "-") {
		return ""
	}
	for separator := ""; rest != ""; {
		end := pieceEnd.FindStringIndex(rest)
		piece, text := strings.TrimSpace(rest[:end[0]]), cue.Split(rest[:end[0]])
		switch {
		case nextResult.MatchString(piece) || strings.HasPrefix(separator, ";") && (depth <= 0 || nextResult.MatchString(rest)):
			return ""
		case depth <= 0 && (goesOn.In(text) || separator != "" && len(text.Words) > longestAside):
			return ""
		case !ownNumbers.MatchString(piece) && !placesIt.In(text) && !isHarmless(text):
			return piece
		}
		switch separator, rest = rest[end[0]:end[1]], rest[end[1]:]; separator {
		case "(", "[":
			depth++
		case ")", "]":
			if depth--; depth <= 0 {
				return ""
			}
		}
	}
	return ""
}

func isHarmless(text cue.Text) bool {
	for i := range text.Words {
		if !harmless.IsAt(text, i) && !knownTests.IsAt(text, i) {
			return false
		}
	}
	return true
}

var (
	otherQuestion = cue.Of(`heterogen*|homogen*|interact*|trend|modif*|linear*|nonlinear*|proportional|joint*|omnibus|fit,
		consistent|varied|vary|similar|differ* across`)
	// sameness is claimed by a small p only in a test against a margin.
	sameness = cue.Of(`not|no|similar|comparable|within|met|matched|preserved|ruled|excluded|acceptable|exceeded|interchangeable, as ~1 as`)
	// reference is what an estimate is said not to differ from.
	reference = cue.Of(`not|no ~3 differ*|distinguish*|deviat*|depart* ~1 from !zero|placebo|control*|baseline, indistinguishable from !zero,
		consistent|agreed|compatible|line with, close to, reject*`)
)

// TestsSomethingElse reports whether the words suggest that a p is not about whether its estimate differs from nothing,
// given whether it is smaller or larger than that test would make it.
func (p *Passage) TestsSomethingElse(smaller bool) bool {
	text := cue.Split(p.Normal.Plain)
	return otherQuestion.In(text) || smaller && sameness.In(text) || !smaller && reference.In(text)
}

var kindOfTest = pattern.MustCompile(`(\pL+)(?:'s)? (?:t[ -]test|chi[ -]?square|χ2)`)

// NamesUnusualTest reports whether a t or χ² test is called "nested", "modified" or anything else that we do not know.
func (p *Passage) NamesUnusualTest() bool {
	named := kindOfTest.FindStringSubmatch(p.Normal.Plain)
	return named != nil && !isHarmless(cue.Split(named[1]))
}
