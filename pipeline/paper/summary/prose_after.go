package summary

import (
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// readOn takes the spread, the ends and the n that follow a centre. It returns the centre's unit.
func (c clauseReader) readOn(found *Summary, declared legend) (unit string) {
	next := func(p *pattern.Pattern) []string {
		match := p.FindStringSubmatch(c.Normal.Plain[found.Span.End:])
		if match != nil {
			found.Span.End += len(match[0])
		}
		return match
	}
	nextUnit := func() string {
		word := unitAfter.FindString(c.Normal.Plain[found.Span.End:])
		if word == "" || linkWord.MatchString(strings.TrimSpace(word)) && !strings.Contains(word, "point") {
			return ""
		}
		found.Span.End += len(word)
		return unitOf(word)
	}
	isCounted := strings.HasPrefix(c.Normal.Plain[found.Span.End:], " point")
	if unit = nextUnit(); unit != "" {
		if words := restOfNoun.FindStringSubmatch(c.Normal.Plain[found.Span.End:]); words != nil {
			found.Span.End, found.Doubt = found.Span.End+len(words[1]), "the range may be that of something else in the sentence"
		}
	}
	spread := ""
	if match := next(spreadAfter); match != nil {
		spread, found.IsSD = match[2], match[1] != "" || declared.sd
	} else if declared.sd {
		if match := next(bareSpread); match != nil {
			spread, found.IsSD = match[1], true
		}
	}
	if sd, ok := notation.ParseNumber(spread, c.Normal.DecimalComma); ok {
		if own := nextUnit(); found.Mean != nil && (unit == "" || own == "" || own == unit) {
			found.Spread, unit = &sd, max(unit, own)
		}
	}
	for range 2 {
		ends, areQuartiles := "", declared.quartiles
		if match := next(endsAfter); match != nil {
			ends, areQuartiles = match[2], match[1] != ""
		} else if declared.quartiles != declared.span && !declared.interval {
			if match := next(bareEnds); match != nil {
				ends = match[1]
			}
		}
		if ends == "" {
			break
		}
		read := boundsOf(notation.ParseBounds(ends, c.Normal.DecimalComma)...)
		isClosed := strings.IndexByte(")]", c.Normal.Plain[found.Span.End-1]) >= 0 // A unit after the bracket is that of all three.
		own, inner := nextUnit(), innerUnit.FindStringSubmatch(ends)
		if own != unit && own != "" && own != "yea" && own != "%" && !isClosed {
			found.Doubt = "the two may be in different units"
		}
		switch {
		case inner != nil && inner[1] != "to" && unitOf(inner[1]) != own:
		case own != "" && own != unit && (unit != "" || isCounted || namesAge.MatchString(found.Name) && own != "yea"):
		case areQuartiles:
			found.Quartiles = read
		default:
			found.Range = read
		}
	}
	if match := next(sizeAfter); match != nil {
		found.N, _ = notation.ParseCount(match[1])
	}
	return unit
}

// unitOf makes "years", "yrs" and "year old" the same. Points are no unit.
func unitOf(word string) string {
	switch word = strings.ToLower(strings.TrimSpace(word)); {
	case strings.HasPrefix(word, "point"):
		return ""
	case strings.HasPrefix(word, "y"):
		return "yea"
	}
	return strings.TrimSuffix(word, "s")
}

var (
	innerUnit = pattern.MustCompile(`\d ?(\pL{2,})`)
	// restOfNoun is what follows the first word in "7 lines of therapy (range".
	restOfNoun = pattern.MustCompile(`^((?: (?:of|per|\pL{4,})){1,3}) [(\[](?:range|IQR)`)
)
