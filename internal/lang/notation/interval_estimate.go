package notation

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lang/words"
)

var (
	// estimateBefore ends where the marker starts: a number, a unit or a few words, and a separator.
	estimateBefore = pattern.MustCompile(`(?:^|[^\d.,\pL-]|[^\d],)` + boundPattern + `(-fold|\*+|` +
		` ?%)?((?: ?[\pLµ°][\pL/-]*2?\b){0,4})( ?[,;(\[:]{1,2} ?| with an? | )$`)
	// spreadBefore is a standard error, a test or a p-value that stands between an estimate and its interval.
	spreadBefore = pattern.MustCompile(`(?:[ ,;(\[]+(?:(?:Boot ?)?(?:SE|SD)|` +
		`[tzZpP](?:[ -]value)?)(?: ?\([\d., ]+\))? ?[=<>≤≥:]? ?` + Signed + `[)\]]?| ?± ?` + Unsigned + `)+([ ,;(\[]+)$`)
	ratioName = pattern.MustCompile(`\b(?:[aAcsm]|adj\.? ?)?(?:OR|HR|RR|IRR|PR|RRR|GMR|SMR|SIR)s?\b|(?i:\b(?:(?:odds|hazard|risk|rate|` +
		`prevalence) )?ratios?\b|\brelative (?:risk|rate)s?\b|\bexp ?\(b\))`)
	differenceName = pattern.MustCompile(`\b(?:[aWS]?MD|RD|ARR|ATE|ATT|ATET|LATE|TD|Mdiff|[bB])\b|[βΔ]|(?i:\b(?:(?:mean |risk )?differences?|diff|` +
		`beta|coefficients?|coef|slope|(?:treatment|indirect|direct|marginal) effect)\b)`)
	// nameToNumber is what may stand between a measure's name and its value.
	nameToNumber = pattern.MustCompile(`^(?:[ =:,)\]]|[(\[][A-Za-z]{2,4}[)\]]|of\b|was\b|is\b|[(\[])*$`)
	// versusBefore shows that the number is one of two, which share one interval.
	versusBefore = pattern.MustCompile(`\d.{0,30}\b(?:vs\.?|versus) ?$`)
	// otherQuantityBefore shows that the number is a time, a label or some other statistic.
	otherQuantityBefore = pattern.MustCompile(`(?i)(?:\d.{0,25}\b(?:to|and|against)|compared (?:to|with)|\b(?:at|by|after|over|within|in|of the|per|` +
		`day|week|month|year|model|table|figure|fig\.|grade|group)|[<>≤≥/±]|` +
		`\b(?:n|df|I2|[FU]|SD|SE) ?=|\) ?=|\b\d+(?: \pL+){0,2} (?:out )?of(?: the)?|\b(?:among|from|for|with)) ?$`)
	// standardisedBefore names an effect that has no units, and introducesValue is any other way to say that a number is a result.
	standardisedBefore = pattern.MustCompile(`(?:\b(?:[dg]z?|r|R2)|η\S*|ω\S*) ?= ?$`)
	introducesValue    = pattern.MustCompile(`(?i)(?:[=:(]|\b(?:was|is|were|are|of|by|mean|median)) ?$`)
	// rawEffect shows that the sentence has an effect in the measure's own units too.
	rawEffect      = pattern.MustCompile(`\bt ?(?:\(|=)|\bF ?\( ?1 ?,|\b(?:M|b|B|MD|Mdiff) ?=`)
	direction      = pattern.MustCompile(`(?i)\b(?:lower|less|fewer|shorter|smaller|reduction|decrease|absolute|favou?r)`)
	wordBeforeName = pattern.MustCompile(`([\pL/-]+) $`)
	plainQualifier = pattern.MustCompile(`(?i)^(?:the|an?|with|and|of|had|was|gave|mean|incidence|overall|pooled|summary|combined|crude|estimated|` +
		`corresponding|\S*adjusted|` +
		`(?:multi|uni)\S+|sub\S+|stratified|marginal|common|matched)$`)
	standsAt  = pattern.MustCompile(`\b(?:at|from) $`)
	ofMedians = pattern.MustCompile(`(?i)\bmedians?\b[\pL ,:=-]*$`)
)

// MediansDoubt is the [Interval.Doubt] of a difference between medians.
const MediansDoubt = "the interval for a shift in ranks need not hold a difference of medians"

// findEstimate reads the number before the interval, looking no further back than from.
func (t Text) findEstimate(v *Interval, from int) bool {
	const reach = 160
	clause := words.Tail(t.Plain[from:v.Span.Start], reach)
	markerStart := v.Span.Start
	start := markerStart - len(clause)
	if spread := spreadBefore.FindStringSubmatchIndex(clause); spread != nil {
		separator := ", "
		if strings.ContainsAny(clause[spread[2]:], "([") {
			separator = " ("
		}
		clause = clause[:spread[0]] + separator
	}
	match := estimateBefore.FindStringSubmatchIndex(clause)
	if match == nil {
		return false
	}
	sign := clause[match[2]:match[3]]
	var ok bool
	if v.Estimate, ok = ParseNumber(sign+clause[match[4]:match[5]], t.DecimalComma); !ok {
		return false
	}
	before := clause[:match[2]]
	v.Span.Start = start + match[3] - len(strings.TrimLeft(sign, " "))
	if name, scale := lastMeasure(before); name != nil && nameToNumber.MatchString(before[name[1]:]) {
		v.name(before, before[name[0]:name[1]], scale)
		v.Span.Start = start + name[0]
		if word := wordBeforeName.FindStringSubmatch(before[:name[0]]); word != nil && scale == Ratio && !plainQualifier.MatchString(word[1]) {
			v.Qualifier = word[1] + " " + before[name[0]:name[1]]
		}
		v.SignInWords = direction.MatchString(clause[match[8]:match[9]]) || direction.MatchString(words.Tail(before[:name[0]], 10))
		return true
	}
	unnamed := unnamedEstimate{
		Interval: v, before: before, units: clause[match[8]:match[9]], decimalComma: t.DecimalComma,
		isPercentage: match[6] >= 0 && strings.HasSuffix(clause[match[6]:match[7]], "%"),
		leftBracket:  OpenBrackets(t.Plain[v.Span.Start:markerStart]) < 0,
		bracketed:    strings.ContainsAny(clause[match[10]:match[11]], "([") || strings.HasSuffix(before, "("),
	}
	return unnamed.belongs()
}

// name takes in the name of the measure, with which the text before the estimate ends.
func (v *Interval) name(before, measure string, scale Scale) {
	v.Scale, v.Standardised = scale, measure == "β" || strings.EqualFold(measure, "beta")
	if scale == Difference && ofMedians.MatchString(before) {
		v.Scale, v.Doubt = UnknownScale, MediansDoubt
	}
}

// unnamedEstimate is a number before an interval that may be a time, a group's size or mean, or anything else.
type unnamedEstimate struct {
	*Interval
	before, units                                      string
	decimalComma, isPercentage, leftBracket, bracketed bool
}

// belongs reports whether the interval is this number's. One that does not hold it needs the wording to say so, and no better owner.
func (v unnamedEstimate) belongs() bool {
	const mostUnitWords, farOff = 2, 3
	between := v.Bounds[0][0].Range().Union(v.Bounds[0][1].Range())
	holds := slices.ContainsFunc(v.Bounds, func(b [2]Number) bool { return b[0].Range().Union(b[1].Range()).Overlaps(v.Estimate.Range()) })
	switch {
	case versusBefore.MatchString(v.before):
		v.Doubt = "the interval may be for the difference between two groups"
		return holds
	case holds || between.Middle().Overlaps(v.Estimate.Negated().Range()):
		if name, scale := lastMeasure(v.before); name != nil && !strings.ContainsAny(v.before[name[1]:], "0123456789(;") {
			v.name(v.before, "", scale)
		}
		return true
	case standardisedBefore.MatchString(v.before):
		v.Standardised = rawEffect.MatchString(v.before)
		return !v.leftBracket
	case v.leftBracket || otherQuantityBefore.MatchString(v.before) && (!v.isPercentage || !standsAt.MatchString(v.before)) ||
		strings.Count(v.units, " ") > mostUnitWords || v.hasRival(between):
		return false
	case v.Estimate.IsWhole() && !v.isPercentage && (!introducesValue.MatchString(v.before) || !v.Bounds[0][0].IsWhole()):
		return false
	case v.units != "" && min(between.Low, v.Estimate.Value) > 0 && !between.Overlaps(stats.Spanning(v.Estimate.Value/farOff, v.Estimate.Value*farOff)):
		v.Doubt = "the interval may be for another quantity, in other units"
	case !v.bracketed && !introducesValue.MatchString(v.before):
		v.Doubt = "the interval may be for another number"
	}
	return true
}

// hasRival reports whether an earlier number of the clause lies in the interval, or its difference from this one or their ratio does.
func (v unnamedEstimate) hasRival(between stats.Range) bool {
	return slices.ContainsFunc(anyNumber.FindAllString(v.before, -1), func(text string) bool {
		other, _ := ParseNumber(text, v.decimalComma)
		gap, ratio := math.Abs(other.Value-v.Estimate.Value), other.Value/v.Estimate.Value
		derived := []float64{gap, -gap, ratio, 1 / ratio, 100 * ratio}
		return between.Overlaps(other.Range()) || other.Unit == v.Estimate.Unit && slices.ContainsFunc(derived, between.Contains)
	})
}

// lastMeasure finds the last name of a ratio or a difference in the text.
func lastMeasure(text string) (name []int, found Scale) {
	if all := ratioName.FindAllStringIndex(text, -1); all != nil {
		name, found = all[len(all)-1], Ratio
	}
	if all := differenceName.FindAllStringIndex(text, -1); all != nil && (name == nil || all[len(all)-1][1] > name[1]) {
		name, found = all[len(all)-1], Difference
	}
	if name != nil && (notAnEffect.MatchString(text[:name[1]]) || letterB.MatchString(text[:name[1]]) && !coefficientB.MatchString(text[:name[1]])) {
		return nil, UnknownScale
	}
	return name, found
}

var notAnEffect = pattern.MustCompile(`(?i)(?:\blog[ -]?\(?\w*(?: ratio)?|\bln ?\(?\w+|correlation coefficients?|(?:sex|hip|cost-effectiveness) ratios?)$`)

// A B after a word is the name of a group or a drug, unless the word is one of these.
var (
	letterB      = pattern.MustCompile(`\pL [bB]$`)
	coefficientB = pattern.MustCompile(`(?i)(?:ised|ized|coefficients?|adjusted|crude|estimate|effect|slope|with|and|significant) b$`)
)
