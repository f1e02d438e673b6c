package summary

import (
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
)

const scaleEnds = `([01]) ?(?:\([^()]{2,40}\) ?)?(?:-|to) ?(\d{1,3})`

var (
	// scaleInLabel is "(0-10)", "(range 1-5)", "(out of 30)" or "(/30)".
	scaleInLabel = pattern.MustCompile(`(?i)(?:[(\[,;] ?|\b(?:VAS|NRS|range|scale|score)[ :]+)(?:` + scaleEnds + `|(?:out of |/|max(?:imum|` +
		`\.)?[ :=]+)(\d{1,3}))` +
		`(?: ?(?:points?|scale|mm|cm))?(?:[)\],;]|$)`)
	// scaleInSentence is "a scale from 0 to 10", "a 0-10 scale", "a 7-point scale" or "out of a possible 30".
	scaleInSentence = pattern.MustCompile(`(?i)\b(?:scale|VAS|NRS|possible (?:range|scores?))[ ,(:]+(?:(?:that )?rang\w+ |scored )?(?:from |of )?` + scaleEnds +
		`\b|\b` + scaleEnds + `[ -](?:point )?(?:\pL+ ){0,2}(?:scale|VAS|NRS)\b|\b(\d{1,2}|five|seven|four|six|nine|ten)[ -]point (?:\pL+[ -]){0,2}(?:scale|` +
		`item)\b`)
	outOf      = pattern.MustCompile(`^\)? \(?out of (?:a (?:possible|maximum)(?: of)? )?(\d{1,3})(?:[,;)]| \D|\.?$)`)
	namesScore = pattern.MustCompile(`(?i)scor|scale|rating|rated|VAS|NRS|index|likert|pain|satisf|points|questionnaire|inventory|quality|severity|intensity`)
	// ofItems shows that a range is that of a score's parts, and notRated that a mean is of something else than a score.
	ofItems  = pattern.MustCompile(`(?i)\b(?:items|questions|statements|each|sum\w*|total|subscales|domains|composite|cumulative|converted|rescaled)\b`)
	notRated = pattern.MustCompile(`(?i)\b(?:\w?age|time|duration|number|years|days|weight|height|BMI|dose|length|percent\w*)\b`)
)

func scaleOf(low, high string) *Bounds {
	const narrowest = 3
	from, _ := strconv.ParseFloat(low, 64)
	to, _ := notation.ParseCount(high)
	if to < narrowest {
		return nil
	}
	return Between(from, float64(to))
}

// Between is the bounds of a scale, which are exact.
func Between(low, high float64) *Bounds {
	return &Bounds{notation.Number{Value: low, Unit: 1}, notation.Number{Value: high, Unit: 1}, stats.Range{Low: low, High: high}}
}

// scaleInProse finds the one scale of a sentence that gives the mean of a score.
func scaleInProse(plain string, value float64, centre notation.Span) *Bounds {
	if match := outOf.FindStringSubmatch(plain[centre.End:]); match != nil {
		return scaleOf("0", match[1])
	}
	matches := scaleInSentence.FindAllStringSubmatch(plain, 2)
	if len(matches) != 1 || ofItems.MatchString(plain) || notRated.MatchString(plain[:centre.Start]) {
		return nil
	}
	// Five points may run from 0 to 4 or from 1 to 5.
	scale := scaleOf(matches[0][1]+matches[0][3], matches[0][2]+matches[0][4]+matches[0][5])
	if scale == nil || value > 2*scale.High.Value {
		return nil // So far off, it is a sum or the mean of something else.
	}
	return scale
}

// StatedScale is the scale that is printed with the summary or in its label, or nil.
func (s Summary) StatedScale() *Bounds {
	if s.Scale != nil {
		return Between(s.Scale.Low.Value, s.Scale.High.Value)
	}
	labels := []string{s.Name}
	if s.Sheet != nil {
		labels = append(labels, s.Row.Headings[s.Columns[0]])
	}
	for _, label := range labels {
		if match := scaleInLabel.FindStringSubmatch(label); match != nil && (namesScore.MatchString(label) || s.Instrument() != nil) &&
			!notRated.MatchString(label) && !strings.Contains(label, "%") && !strings.Contains(label, "item") {
			return scaleOf(match[1], match[2]+match[3])
		}
	}
	return nil
}

// Instrument is a published score whose total is a whole number.
type Instrument struct {
	Scale *Bounds
	named *pattern.Pattern
}

func instrument(name, others string, low, high float64) Instrument {
	return Instrument{Between(low, high), pattern.MustCompile(`(?:^|[ (])(?:` + name + `|(?i:` + others + `))(?:[ ,)]|$)`)}
}

var instruments = []Instrument{
	instrument("Apgar", "apgar", 0, 10),
	instrument("GCS", "glasgow coma", 3, 15),
	instrument("MMSE", "mini-?.mental", 0, 30),
	instrument("MoCA", "montreal cognitive", 0, 30),
	instrument("NIHSS", "NIH stroke scale", 0, 42),
	instrument("mRS", "modified rankin", 0, 6),
	instrument("PHQ-9", "PHQ ?9", 0, 27),
	instrument("GAD-7", "GAD ?7", 0, 21),
	instrument("BDI", "BDI-II|beck depression", 0, 63),
	instrument("BAI", "beck anxiety", 0, 63),
	instrument("EPDS", "edinburgh postnatal", 0, 30),
	instrument("MADRS", "montgomery.asberg", 0, 60),
	instrument("CES-D", "CESD", 0, 60),
	instrument("HADS-[AD]", "HADS[ -](?:anxiety|depression)", 0, 21),
	instrument("PSQI", "pittsburgh sleep", 0, 21),
	instrument("Epworth", "epworth", 0, 24),
	instrument("Insomnia Severity Index", "insomnia severity", 0, 28),
	instrument("IPSS", "international prostate symptom", 0, 35),
	instrument("SOFA", "sequential organ failure", 0, 24),
	instrument("APACHE II", "APACHE-?II", 0, 71),
	instrument("Berg Balance", "berg balance", 0, 56),
	instrument("SPPB", "short physical performance", 0, 12),
	instrument("Barthel", "barthel", 0, 100),
	instrument("Bishop score", "bishop score", 0, 13),
	instrument("RMDQ", "roland.morris", 0, 24),
}

var (
	// ofPart may make a score one of part of an instrument, of another version, or of something else in those who have a certain score.
	ofPart = pattern.MustCompile(`(?i)\b(?:motor|verbal|eye|items?|sub\w+|domain|latency|duration|efficiency|time|days|age|short form|daily|with|` +
		`per)\b|[%<>≤≥]`)
	counting = pattern.MustCompile(`(?i)\b(?:number|no\.?) of \pL|^(?:parity|gravidity|gravida|(?:household|family|litter|clutch) size)\b`)
	// ofRate makes a count one per unit of something, or the mean of several.
	ofRate     = pattern.MustCompile(`(?i)\bper\b|/|%|×|\b(?:daily|weekly|monthly|hours|years|weeks|months|minutes|cells|servings|average daily)\b`)
	singleItem = pattern.MustCompile(`(?i)\b(?:single|one)[ -]item|\bwhole numbers?|\bintegers?\b`)
	binary     = pattern.MustCompile(`(?i)\b(?:binary|dummy|dichotomous)\b|\(0 ?[/,] ?1\)|[(\[,;] ?[01] ?= ?\pL|\pL ?= ?[01][)\],;]`)
	otherCode  = pattern.MustCompile(`[2-9] ?=|= ?[2-9]|1\d+ ?=|-1|\bto\b`)
)

// Instrument is the published score that the summary is of, or nil.
func (s Summary) Instrument() *Instrument {
	for i := range instruments {
		if instruments[i].named.MatchString(s.Name) && !ofPart.MatchString(s.Name) {
			return &instruments[i]
		}
	}
	return nil
}

// IsOfWholeNumbers reports whether the name suggests that each subject gave one whole number.
func (s Summary) IsOfWholeNumbers() bool {
	return (counting.MatchString(s.Name) && !ofRate.MatchString(s.Name) || s.IsSaidToBeWhole() || s.Instrument() != nil) && !s.IsDerived()
}

// IsSaidToBeWhole reports whether the label or the table's notes say so.
func (s Summary) IsSaidToBeWhole() bool {
	return s.Sheet != nil && (singleItem.MatchString(s.Name) || singleItem.MatchString(s.Sheet.Notes) && !notRated.MatchString(s.Name))
}

// IsBinary reports whether the name says that the variable is coded 0 or 1.
func (s Summary) IsBinary() bool {
	return s.Sheet != nil && binary.MatchString(s.Name) && !otherCode.MatchString(s.Name) && !s.IsDerived()
}
