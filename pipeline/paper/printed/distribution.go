package printed

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// A symbol has its usual distribution only if the words around it name no test, or one that is known to have it.
var (
	knownTests = cue.Of(`student*|welch*|satterthwaite|kenward|pearson*|spearman*|yates*|wald|lr|lrt|likelihood|mcnemar*|cochran*|armitage|haenszel|
		cox|breslow|gehan|
		tarone|peto|kruskal|wallis|friedman*|mann|whitney|wilcoxon*|sobel|egger*|begg*|levene*|bartlett*|mauchly*|brown|hosmer|lemeshow|pagan|hausman|
		ljung|pierce|
		sargan|hansen|jarque|chow|granger|steiger*|delong*|jonckheere|mood*|bowker*|stuart|anova|ancova|manova|chi|log|t|f|z|g|q|h|u`)
	namedTest = pattern.MustCompile(`((?:\p{Lu}\pL+[ -])*\p{Lu}\pL+)(?:'s?)? (?:tests?|statistics?|methods?|procedures?|corrections?)\b`)
	// A name that only its capital shows is the first word of a sentence as often as not.
	plainCapital = pattern.MustCompile(`^\p{Lu}\p{Ll}+ `)
	nameBefore   = pattern.MustCompile(`(?:^|[^\pL-])((?:\p{Lu}\pL*-)*\p{Lu}\pL+)(?:('s?)(?: \p{Ll}+)?)? $`)
	wordBefore   = pattern.MustCompile(`([\pL']+) $`)
	ownInterval  = pattern.MustCompile(`^ \(9\d ?% CI`)
	// leadsIn are the words that may stand just before a z or an r without making it another quantity.
	leadsIn = cue.Of(`and|with|was|were|of|a|the|test|tests|statistic|correlation|correlated|coefficient|effect|interaction|significant*|giving|gave|
		yield*|showed|rank`)
)

// doubtOf says why the wording does not establish that the p is that of the statistic's usual distribution, or returns "".
func (r Report) doubtOf(plain string, test notation.Test, span notation.Span) string {
	whole := span
	if r.P != nil {
		whole = span.Union(r.PSpan)
	}
	if name := unknownTest(plain, test, whole); name != "" {
		return "the statistic is called “" + name + "”, and may have a distribution of its own"
	}
	if test.Distribution == notation.Normal && ownInterval.MatchString(plain[span.End:]) {
		return "a z with an interval of its own is an estimate"
	}
	if r.P != nil && test.Distribution == notation.Correlation && r.PSpan.Start < span.Start {
		return "a p that comes before an r may be a proportion"
	}
	return ""
}

func unknownTest(plain string, test notation.Test, span notation.Span) string {
	isUnknown := func(name string) bool { return !knownTests.In(cue.Split(name)) }
	// A t or an F with its degrees of freedom says much of itself, and the sentence may name a test of memory or of mood.
	selfEvident := test.DF != nil && (test.Distribution == notation.Student || test.Distribution == notation.Fisher)
	before, scope := plain[:span.Start], notation.Span{End: len(plain)}
	if selfEvident {
		scope = bracketAround(plain, span)
	}
	for _, match := range namedTest.FindAllStringSubmatchIndex(plain[scope.Start:scope.End], -1) {
		name, opensSentence := plain[scope.Start+match[2]:scope.Start+match[3]], scope.Start+match[0] == 0
		if isUnknown(name) && (!opensSentence || !plainCapital.MatchString(plain)) {
			return name
		}
	}
	if name := nameBefore.FindStringSubmatch(before); name != nil && isUnknown(name[1]) && (!selfEvident || name[2] != "" || strings.Contains(name[1], "-")) {
		if name[0] != before || name[2] != "" || !plainCapital.MatchString(plain) {
			return name[1]
		}
	}
	if word := wordBefore.FindStringSubmatch(before); word != nil && test.Degrees < 2 && test.Signed &&
		!strings.Contains(plain[span.Start:min(span.Start+4, span.End)], "(") {
		if !selfEvident && word[0] != before && isUnknown(word[1]) && !leadsIn.In(cue.Split(word[1])) {
			return word[1] + " " + test.Symbol
		}
	}
	return ""
}

// bracketAround widens a span to the bracket that it stands in, if there is one.
func bracketAround(plain string, span notation.Span) notation.Span {
	opening, closing := strings.LastIndexAny(plain[:span.Start], "();"), strings.IndexAny(plain[span.End:], "();")
	if opening < 0 || closing < 0 || plain[opening] == ')' {
		return span
	}
	return notation.Span{Start: opening, End: span.End + closing}
}
