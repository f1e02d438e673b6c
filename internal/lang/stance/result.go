package stance

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// PValue is a p-value in a sentence.
type PValue struct {
	notation.P
	Printed string
	// At is where it starts, in bytes.
	At int
}

// Statistics are the tests and intervals that a sentence prints.
type Statistics struct {
	PValues []PValue
	// Intervals are confidence or credible intervals, as printed.
	Intervals []string
	// Estimates plainly lie within an interval, which for a ratio need not be called one.
	Estimates []notation.Estimate
}

// otherQuestion matches the label of a p that is about the studies of a review, or is no test at all.
var otherQuestion = pattern.MustCompile(`^(?:het|rep$|posterior|probability)`)

// ReadStatistics finds a sentence's p-values and intervals.
func ReadStatistics(text cue.Text) (found Statistics) {
	if !strings.ContainsAny(text.Raw, "0123456789") {
		return found
	}
	normal := notation.Normalise(text.Raw)
	for _, term := range normal.Terms() {
		if p, isP := term.P(); isP && p.IsProbability() && !otherQuestion.MatchString(p.Label) {
			span := normal.Original(term.Span)
			found.PValues = append(found.PValues, PValue{p, text.Raw[span.Start:span.End], span.Start})
		}
	}
	for _, interval := range normal.Bounds() {
		if strings.HasPrefix(normal.Plain[interval.Span.End:], "%") {
			interval.Span.End++
		}
		found.Intervals = append(found.Intervals, normal.Printed(interval.Span))
	}
	found.Estimates = normal.Estimates()
	return found
}

// HasQuantity looks for a percentage or a decimal number, which a year, a citation or a figure's number is not.
func HasQuantity(text cue.Text) bool {
	return slices.ContainsFunc(text.Words, func(w cue.Word) bool {
		inCitation := w.Start > 0 && text.Raw[w.Start-1] == '[' && !strings.Contains(w.Text, ".")
		return w.Text == "%" || w.IsNumber() && strings.ContainsAny(w.Text, ".,·") && !inCitation
	})
}

// Inferential reports whether there is a test or an interval.
func (s Statistics) Inferential() bool { return len(s.PValues)+len(s.Intervals)+len(s.Estimates) > 0 }

// AnySignificant reports whether a p-value lies below [notation.Alpha].
func (s Statistics) AnySignificant() bool {
	return slices.ContainsFunc(s.PValues, PValue.Significant)
}

// AllNotSignificant reports whether there are p-values and every one lies above [notation.Alpha].
func (s Statistics) AllNotSignificant() bool {
	return len(s.PValues) > 0 && !slices.ContainsFunc(s.PValues, func(p PValue) bool { return !p.NotSignificant() })
}

var (
	nulls = cue.Of(`no|not|non|nor|neither|none|without ~5 significan*|differ*|associat*|correlat*|effect|effects|relation*|related|evidence|change|changes|changed|benefit*|impact|affect*|improve*|reduc*|increase*|influence*|alter*|effective|predict*|favor*|favour*,
		none ~9 significan*, nonsignifican*|insignifican*|insensitive|unchanged|unaffected|unrelated|ineffective|insufficient, was|were|is|are|remained|had|in|showed ~1 similar|comparable|equivalent, failed to, lack|absence of ~2 effect*|association|difference*|significan*`)
	trends = cue.Of(`trend|trends|trended|tendency|tended ~1 to|toward|towards|for, marginal|marginally|borderline|nearly|almost|near ~1 significan*, approach*|bordered ~2 significance,
		nonsignificant|significant|statistical|numerical trend*, trend level, close|short to|of ~1 significance, numerically`)
	// A test for trend, or a trend over the years, is a finding like any other.
	trueTrends = cue.Of(`p|test|tests ?value ?for|of trend, linear|secular|temporal|time|quadratic trend*, trend test`)
	noEffects  = cue.Of(`has|have|had|with|is|was|were|are no ?beneficial|additional|added effect|effects|impact|influence|benefit, do|does|did not affect|influence|improve|reduce|increase|alter|change|prevent|work|impair,
		is|are|was|were ineffective|equivalent|unaffected, is|are|was|were not effective, equally effective|efficacious|safe, as effective|efficacious|safe as`)
	ownsUp = cue.Of(`significan*|nonsignifican*|statistical*|evidence|detect*|observ*|found|find|measurable|apparent|discernible|appreciable|substantial*|clinically|meaningful*|little`)
)

// ReportsNull reports whether a sentence says that some difference or association was not found.
func ReportsNull(text cue.Text) bool { return nulls.In(text) }

// Trend finds wording that presents a result as nearly significant.
func Trend(text cue.Text) (cue.Match, bool) {
	match, found := trends.Find(text)
	return match, found && !trueTrends.In(text)
}

// NoEffect finds a flat statement that there is no effect, as against one that none was found.
func NoEffect(text cue.Text) (cue.Match, bool) {
	match, found := noEffects.Find(text)
	return match, found && !hedges.In(text) && !ownsUp.In(text)
}
