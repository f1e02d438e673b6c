package result

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/schemas"
)

func directionOf(sign int) schemas.Direction {
	return [...]schemas.Direction{schemas.DirectionDecrease, schemas.DirectionUnclear, schemas.DirectionIncrease}[sign+1]
}

// direction goes by the words and, where they only say "differed", by the numbers.
func (c *clause) direction(name string, context *Context) (direction schemas.Direction, guessed bool) {
	sign, guessed := c.signInWords(name, context)
	if sign == 0 {
		sign, guessed = c.signInNumbers(name, context)
	}
	if c.sides.reversed {
		sign = -sign
	}
	if sign == 0 && c.judgesGap && context.gap.Contrast == c.Contrast {
		return context.gap.Direction, true
	}
	return directionOf(sign), guessed || sign == 0
}

// untestedGap says which way two arms' values lie, in a clause that only gives them.
func (c *clause) untestedGap(context *Context) Result {
	if !c.hasValues() || len(c.values()) != 2 || c.sides.subject == nil || c.sides.reference == nil {
		return Result{}
	}
	c.completeSides()
	exposure, comparator, ok := c.sidesValues(context)
	if !ok {
		return Result{}
	}
	return Result{Contrast: c.Contrast, Direction: directionOf(cmp.Compare(exposure.value, comparator.value))}
}

var (
	inverse   = cue.Of(`negative*|inverse*`)
	direct    = cue.Of(`positive|positively|directly`)
	speeds    = cue.Of(`faster|quicker|slower, more rapid*|quickly|slowly`)
	doesGood  = cue.Of(`beneficial|favourable|favorable|protective effect|effects|impact`)
	favouring = cue.Of(`in favour|favor of, favouring|favoring|favoured|favored`)
)

// signInWords is that of the subject against the reference. A "greater reduction" multiplies two signs.
func (c *clause) signInWords(name string, context *Context) (sign int, guessed bool) {
	anchors := slices.Concat(c.anchors, c.lent)
	if c.sides.related {
		return c.signOfRelation(name), false
	}
	compared := slices.IndexFunc(anchors, anchor.isComparative)
	changed := slices.IndexFunc(anchors, anchor.isChange)
	switch {
	case compared >= 0 && changed >= 0 && c.scales(anchors[compared], anchors[changed]):
		if strings.HasPrefix(name, ImprovementIn) {
			return anchors[compared].sign, false
		}
		sign, guessed = valueSign(anchors[changed], name)
		return sign * anchors[compared].sign, guessed
	case compared >= 0:
		a := anchors[compared]
		if speeds.IsAt(c.Text.Text, a.From) && timings.In(cue.Split(name)) {
			return -a.sign, false
		}
		return c.checkedSign(a, name, context)
	case changed < 0:
		return 0, false
	}
	if curbed, ok := c.curbedChange(); ok {
		sign, guessed = valueSign(curbed, name)
		return -sign, guessed
	}
	a := anchors[changed]
	if subject, reference, ok := c.pair(context); ok && c.Kind != WithinGroup && !references.In(c.words()) && c.hasValues() {
		// Both groups changed: "fell to 3 and to 5", or "fell by 3 and by 5".
		if sign, guessed = valueSign(a, name); strings.HasSuffix(c.Raw[:min(subject.start, reference.start)], " to ") || subject.value < 0 || reference.value < 0 {
			return cmp.Compare(subject.value, reference.value), false
		}
		return sign * cmp.Compare(subject.value, reference.value), guessed
	}
	return c.checkedSign(a, name, context)
}

// ImprovementIn opens the name of an outcome of which it is only known whether it got better.
const ImprovementIn = "improvement in "

// asImprovement renames an outcome of which a clause reports a "greater improvement", if its name does not show which way
// is better. Scales run either way, and the improvement is then the only measure whose direction is known.
func (c *clause) asImprovement(name string) string {
	compared := slices.IndexFunc(c.anchors, anchor.isComparative)
	changed := slices.IndexFunc(c.anchors, anchor.isChange)
	if compared < 0 || changed < 0 || !c.anchors[changed].ofWorth || c.anchors[changed].sign < 0 || !c.scales(c.anchors[compared], c.anchors[changed]) {
		return name
	}
	if worthOf(name) == 0 || instruments.In(cue.Split(name)) {
		return ImprovementIn + name
	}
	return name
}

// scales reports whether a comparative measures a change, and not the outcome itself.
func (c *clause) scales(compared, changed anchor) bool {
	if changed.kind == changeNoun {
		return changed.From < compared.From || changed.From <= compared.To+2
	}
	if compared.ofWorth && changed.From > compared.From && strings.HasSuffix(c.At(changed.From), "ing") {
		return true // "better at lowering"
	}
	return changed.From < compared.From && slices.Contains([]string{"more", "less", "greater", "lesser", "faster", "better"}, c.At(compared.From))
}

var curbs = cue.Of(`attenuate*|prevent*|blunted|abolished|suppressed|inhibited|lessened`)

// curbedChange returns the "rise" of "ginger prevented the rise in pain".
func (c *clause) curbedChange() (anchor, bool) {
	if len(c.anchors) != 2 {
		return anchor{}, false
	}
	verb, noun := c.anchors[0], c.anchors[1]
	if verb.kind == changeNoun {
		verb, noun = noun, verb
	}
	return noun, noun.kind == changeNoun && verb.kind == changeVerb && curbs.IsAt(c.Text.Text, verb.From)
}

func (c *clause) speaksOfWorth() bool {
	return doesGood.In(c.words()) || slices.ContainsFunc(c.anchors, func(a anchor) bool { return a.ofWorth })
}

// valueSign turns "better" into more or less. An outcome of unknown worth is taken to be good.
func valueSign(a anchor, name string) (sign int, guessed bool) {
	if !a.ofWorth {
		return a.sign, false
	}
	worth := worthOf(name)
	return a.sign * cmp.Or(worth, +1), worth == 0
}

// checkedSign lets the groups' values say what "better" means, where the outcome's name does not.
func (c *clause) checkedSign(a anchor, name string, context *Context) (sign int, guessed bool) {
	sign, guessed = valueSign(a, name)
	if subject, reference, ok := c.pair(context); guessed && ok && a.kind != changeNoun && subject.value != reference.value {
		return cmp.Compare(subject.value, reference.value), false
	}
	return sign, guessed
}

// signOfRelation multiplies the signs on either side: "lower income was associated with higher risk".
func (c *clause) signOfRelation(name string) int {
	sign, said := +1, false
	for _, a := range c.anchors {
		if a.sign != 0 {
			own, _ := valueSign(a, name)
			sign, said = sign*own, true
		}
	}
	switch words := c.wording(); {
	case inverse.In(words) && !said:
		return -1
	case said || direct.In(words):
		return sign
	}
	return 0
}

func (c *clause) signInNumbers(name string, context *Context) (sign int, guessed bool) {
	if subject, reference, ok := c.pair(context); ok && c.Kind == BetweenGroups {
		return cmp.Compare(subject.value, reference.value), !c.hasValues() && len(c.mentions) < 2 && c.armsAside() == nil
	}
	if match, found := favouring.Find(c.words()); found {
		if i := c.mentionAfter(c.From + match.To); i >= 0 {
			a := anchor{sign: +1, ofWorth: true}
			if c.mentions[i].Arm != c.sides.subject {
				a.sign = -1
			}
			return valueSign(a, name)
		}
	}
	if doesGood.In(c.words()) && len(c.mentions) > 0 && len(c.estimates) == 0 {
		return valueSign(anchor{sign: +1, ofWorth: true}, name)
	}
	for _, e := range c.estimates {
		null, known := nullValue(e)
		if sign = cmp.Compare(e.Value.Value, null); runsAgainst(MeasureIn(c.Raw[c.offset(c.From):e.Span.End]), name) {
			sign = -sign
		}
		if known && c.sides.reversed {
			return -sign, true
		} else if known {
			return sign, false
		}
	}
	if c.sides.related {
		return c.signOfCoefficient()
	}
	return 0, false
}

var coefficient = cue.Of(`r|rs|rho|ρ|β|beta|b #`)

func (c *clause) signOfCoefficient() (sign int, guessed bool) {
	for match := range coefficient.All(c.Whole) {
		if word := c.Whole.Words[match.To-1]; c.offset(c.From) <= word.Start && word.Start < c.offset(c.To) {
			number, _ := c.numberAt(match.To - 1)
			return cmp.Compare(number.value, 0), false
		}
	}
	return 0, false
}
