package printed

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
)

// A symbol has its usual distribution only if the words around it name no test, or one that is known to have it.
var (
	knownTests = cue.Of(`student*|welch*|satterthwaite|kenward|pearson*|spearman*|yates*|wald|lr|lrt|likelihood|mcnemar*|cochran*|armitage|haenszel|cox|breslow|gehan|
		tarone|peto|kruskal|wallis|friedman*|mann|whitney|wilcoxon*|sobel|egger*|begg*|levene*|bartlett*|mauchly*|brown|hosmer|lemeshow|pagan|hausman|ljung|pierce|
		sargan|hansen|jarque|chow|granger|steiger*|delong*|jonckheere|mood*|bowker*|stuart|anova|ancova|manova|chi|log|t|f|z|g|q|h|u`)
	namedTest = pattern.MustCompile(`((?:\p{Lu}\pL+[ -])*\p{Lu}\pL+)(?:'s?)? (?:tests?|statistics?|methods?|procedures?|corrections?)\b`)
	// A name that only its capital shows is the first word of a sentence as often as not.
	plainCapital = pattern.MustCompile(`^\p{Lu}\p{Ll}+ `)
	nameBefore   = pattern.MustCompile(`(?:^|[^\pL-])((?:\p{Lu}\pL*-)*\p{Lu}\pL+)('s?)? $`)
	wordBefore   = pattern.MustCompile(`(\pL+) $`)
	// leadsIn are the words that may stand just before a z or an r without making it another quantity.
	leadsIn = cue.Of(`and|with|was|were|of|a|the|test|tests|statistic|correlation|correlated|coefficient|effect|interaction|significant*|giving|gave|yield*|showed|rank`)
	// howFound follows a p that was not simply read off the statistic's distribution.
	howFound = pattern.MustCompile(`^[ ,]*\(?((?:after|following|using|by|under|via|based on) [^,;.()]+)`)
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
	if how := howFound.FindStringSubmatch(plain[whole.End:]); how != nil && !knownTests.In(cue.Split(how[1])) {
		return "the p was found “" + strings.TrimSpace(how[1]) + "”, which may change it"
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
	if word := wordBefore.FindStringSubmatch(before); word != nil && test.Degrees < 2 && test.Signed && !strings.Contains(plain[span.Start:min(span.Start+4, span.End)], "(") {
		if test.Distribution != notation.Student && word[0] != before && isUnknown(word[1]) && !leadsIn.In(cue.Split(word[1])) {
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

var (
	events = cue.Of(`died|death*|mortality|surviv*|event|events|occurred|endpoint*|outcome*|recurr*|relaps*|progress*|fail*|incidence|readmi*|hospitali*|stroke*|
		infarction*|revision*|year|years|months, end point*`)
	counts = cue.Of(`count*|number*|frequenc*|n|totals|cells`)
	// narrowed is a label that may confine its row to some of the column, or count other things.
	narrowed = cue.Of(`among|amongst|if|only|per|rate|who|with|eligible|evaluable, of those|these|which|whom, in women|men|those, at risk`)
	// legend is a footnote that only names a test, a definition or the kind of figures.
	legend = cue.Of(`p|test|tests|significan*|defined|presented|expressed|shown|given|include|includes|included|including, data|values|results are, chi square*`)
)

// TellsOfEvents reports whether a text speaks of what happens over time.
func TellsOfEvents(text string) bool { return events.In(cue.Split(text)) }

// TellsOfCounts reports whether a text speaks of counts, and not only of percentages.
func TellsOfCounts(text string) bool { return counts.In(cue.Split(text)) }

// IsLegend reports whether a footnote is of a kind that leaves its cell's base as it is.
func IsLegend(note prose.Sentence) bool { return legend.In(cue.Split(note.Text)) }

// Narrows reports whether a row's label may give it another base than its column's.
func Narrows(label string) bool { return narrowed.In(cue.Split(label)) }
