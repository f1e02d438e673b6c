package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/schemas"
)

// number is a group's value.
type number struct {
	value float64
	// printed has the sign, and units is what follows it.
	printed, units string
	// start is its offset in bytes.
	start int
	// whole is the value as printed with its spread, its base or its percentage.
	whole string
}

func (s *sentence) numberAt(i int) (number, bool) {
	parsed, start, ok := notation.NumberAt(s.Whole, i)
	return number{value: parsed.Value, printed: s.Raw[start:s.Whole.Words[i].End], start: start}, ok
}

var notValues = words.Set(`p ps n t f z d r u χ2 x2 χ η η2 ηp ηp2 df ci sd se sem iqr range table tables fig figure figures file or hr rr value values class type grade day week month of size difference ratio eta appendix below above`)

var groupMeans = words.Set(`m mean median mdn`)

// values lists the clause's numbers that may be a group's result: not its spread, its size, a time or a statistic.
func (c *clause) values() (values []number) {
	words := c.Whole.Words
	start, end := c.offset(c.From), c.offset(c.To)
	depthOf := func(i int) int { return notation.OpenBrackets(c.Raw[start:words[i].Start]) }
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word.Start < start || word.Start >= end {
			continue
		}
		n, ok := c.valueAt(i)
		if !ok {
			continue
		}
		from := n.start
		// What follows is the value's spread, its denominator, or the same count as a percentage.
		for depth := depthOf(i); i+1 < len(words) && c.continuesValue(i+1, depthOf(i+1) > depth); i++ {
			next, isCount := words[i+1], n.units != "%" && !strings.ContainsAny(n.printed, ".·")
			if isCount && next.IsNumber() && c.Whole.At(i+2) == "%" && c.Whole.At(i+3) != "ci" && depthOf(i+1) > depth {
				n, _ = c.numberAt(i + 1)
			} else if phrase.IsUnit(next.Text) && n.units == "" {
				n.units = unitsAt(c.Raw[next.Start:])
			}
		}
		n.whole = notation.Closed(c.Raw[from:words[i].End])
		values = append(values, n)
	}
	return values
}

// valueAt also reads a count in words, where it is of people: "three of 40", "none of the".
func (c *clause) valueAt(i int) (number, bool) {
	word := c.Whole.Words[i]
	if word.IsNumber() {
		n, ok := c.numberAt(i)
		return n, ok && c.isValue(i)
	}
	count, isCount := notation.ParseCount(word.Text)
	isPart := c.Whole.At(i+1) == "of" && i+2 < len(c.Whole.Words) && (word.Text == "none" || isCount && c.Whole.Words[i+2].IsNumber())
	return number{value: float64(count), printed: c.Raw[word.Start:word.End], start: word.Start}, isPart && !strings.HasSuffix(c.Raw[:word.Start], "-")
}

func unitsAt(text string) string {
	if end := strings.IndexAny(text, " ,;)]("); end >= 0 {
		text = text[:end]
	}
	return strings.TrimSuffix(text, ".")
}

func (c *clause) isValue(i int) bool {
	words := c.Whole.Words
	word, gap := words[i], ""
	if i > 0 {
		gap = c.Whole.Gap(i)
	}
	if c.Whole.At(i-1) == "group" && gap == " " {
		return false
	}
	byStart := func(w cue.Word, offset int) int { return w.Start - offset }
	if at, outside := slices.BinarySearchFunc(c.Words, word.Start, byStart); outside && (c.claimed[at] || c.Names(at)) {
		return false
	}
	isCitation := strings.HasSuffix(gap, "[") && !strings.ContainsAny(word.Text, ".") && strings.IndexAny(c.Raw[word.End:], "],–-") == 0
	inEstimate := slices.ContainsFunc(c.estimates, func(e notation.Estimate) bool { return e.Span.Start <= word.Start && word.Start < e.Span.End })
	afterName := notValues()[c.Whole.At(i-1)] && (c.Whole.At(i-1) != "of" || i > 1 && words[i-2].IsNumber())
	related := strings.ContainsAny(gap, "<>≤≥") || strings.Contains(gap, "=") && !groupMeans()[c.Whole.At(i-1)]
	inName := i > 0 && (gap == "" || gap == "-")
	isFreedom := i > 1 && notValues()[c.Whole.At(i-2)] && words[i-1].IsNumber() // the 38 of "F(1, 38)"
	return !isCitation && !inEstimate && !afterName && !related && !inName && !isFreedom && c.Whole.At(i+2) != "ci"
}

func (c *clause) continuesValue(i int, deeper bool) bool {
	word := c.Whole.Words[i]
	gap := strings.TrimSpace(c.Whole.Gap(i))
	if !word.IsNumber() {
		leads := word.Text == "of" || deeper && slices.Contains([]string{"sd", "se", "sem"}, word.Text)
		return phrase.IsUnit(word.Text) || leads && i+1 < len(c.Whole.Words) && c.Whole.Words[i+1].IsNumber()
	}
	return deeper || c.Whole.At(i-1) == "of" || slices.Contains([]string{"±", "+/-", "+/−", "/", "–", "-"}, gap)
}

// hasValues reports whether each of two named groups has a value.
func (c *clause) hasValues() bool {
	named := len(arms.Named(c.mentions))
	return named >= 2 && len(c.values()) >= named
}

var versus = cue.Of(`vs|versus|v|against, compared with|to`)

// pair returns the values of the subject and of the reference. They are taken to come in the order in which the groups are named.
func (c *clause) pair(context *Context) (subject, reference number, ok bool) {
	if c.listed {
		return number{}, number{}, false
	}
	values, order := c.values(), c.order(context)
	if beside := c.besideMentions(values); len(values) != len(order) && len(beside) == len(order) {
		values = beside
	} else if len(values) != len(order) {
		values = c.opposed(values, len(order))
	}
	if len(values) != len(order) || len(values) < 2 {
		return number{}, number{}, false
	}
	if c.sides.subject == nil || c.sides.reference == nil {
		return values[0], values[1], true
	}
	i, j := slices.Index(order, c.sides.subject), slices.Index(order, c.sides.reference)
	if i < 0 || j < 0 {
		return number{}, number{}, false
	}
	return values[i], values[j], true
}

func (c *clause) order(context *Context) []*arms.Arm {
	// An arm that is named twice has its value by the second naming.
	named := slices.Clone(c.mentions)
	slices.Reverse(named)
	order := arms.Named(named)
	slices.Reverse(order)
	if len(order) >= 2 {
		return order
	}
	switch aside := c.armsAside(); {
	case len(aside) >= 2:
		return aside
	case len(named) == 0 && len(arms.Named(c.sentence.mentions)) >= 2:
		return arms.Named(c.sentence.mentions)
	case len(named) == 0 && len(context.order) >= 2 && c.sides.subject != nil:
		return context.order
	}
	return []*arms.Arm{c.sides.subject, c.sides.reference}
}

var bracketed = pattern.MustCompile(`\((?:[^()]|\([^()]*\))*\)`)

// armsAside lists the arms of the first bracket that names several: "(placebo 4.5; ginger 3.1)".
func (c *clause) armsAside() []*arms.Arm {
	for _, bracket := range bracketed.FindAllString(c.Raw[c.offset(c.From):c.offset(c.To)], -1) {
		if named := arms.Named(c.Arms.Candidates(phrase.Read(bracket[1 : len(bracket)-1]))); len(named) >= 2 {
			return named
		}
	}
	return nil
}

// besideMentions picks a value for each group: the first in the bracket after its name, or else the first since the group before.
func (c *clause) besideMentions(values []number) []number {
	var after, before []number
	from := 0
	for _, m := range c.mentions {
		end := c.Words[m.To-1].End
		if i := slices.IndexFunc(values, func(n number) bool { return end <= n.start && n.start < c.offset(m.To) }); i >= 0 {
			after = append(after, values[i])
		}
		if i := slices.IndexFunc(values, func(n number) bool { return from <= n.start && n.start < end }); i >= 0 {
			before = append(before, values[i])
		}
		from = c.offset(m.To)
	}
	if len(after) == len(c.mentions) {
		return after
	}
	if len(before) == len(c.mentions) {
		return before
	}
	return nil
}

// opposed picks two values from many: those on either side of the first "versus", or the first of each half.
func (c *clause) opposed(values []number, groups int) []number {
	if groups != 2 {
		return nil
	}
	for match := range versus.All(c.Whole) {
		word := c.Whole.Words[match.From]
		after := slices.IndexFunc(values, func(n number) bool { return n.start > word.Start })
		if after <= 0 || match.To == len(c.Whole.Words) || values[after].start > c.Whole.Words[match.To].Start {
			continue
		}
		if 2*after == len(values) && !word.Aside {
			return []number{values[0], values[after]}
		}
		return values[after-1 : after+1]
	}
	return nil
}

// sidesValues returns the values of the exposure and of the comparator, where it is plain whose is which.
func (c *clause) sidesValues(context *Context) (exposure, comparator number, ok bool) {
	if exposure, comparator, ok = c.pair(context); c.sides.reversed {
		exposure, comparator = comparator, exposure
	}
	return exposure, comparator, ok && c.Kind == BetweenGroups && len(c.outcomes) == 1 && (c.hasValues() || len(c.mentions) == 1)
}

// quantities lists the groups' values, the estimates and the p-values.
func (c *clause) quantities(context *Context) (quantities []schemas.Quantity) {
	if exposure, comparator, ok := c.sidesValues(context); ok {
		quantities = append(quantities, exposure.quantity(c.Exposure), comparator.quantity(c.Comparator))
	}
	for _, e := range c.estimates {
		quantities = append(quantities, schemas.Quantity{Label: estimateLabel, Value: c.Raw[e.Span.Start:e.Span.End]})
	}
	for _, t := range c.tests {
		quantities = append(quantities, schemas.Quantity{Label: pLabel, Value: t.Printed})
	}
	return quantities
}

const estimateLabel, pLabel = "estimate with interval", "p-value"

func (n number) quantity(label string) schemas.Quantity {
	return schemas.Quantity{Label: label, Value: n.printed, Units: schemas.OptionalString(n.units)}
}
