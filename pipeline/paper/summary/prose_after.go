package summary

import (
	"cmp"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

var (
	innerUnit = pattern.MustCompile(`\d ?(\pL{2,})`)
	// restOfNoun is what follows the first word in "7 lines of therapy (range".
	restOfNoun = pattern.MustCompile(`^((?: (?:of|per|\pL{4,})){1,3}) [(\[](?:range|IQR)`)
)

// sequel reads what follows a centre, and widens the summary's span as it goes.
type sequel struct {
	*Summary
	// declared is what the sentence has said that its brackets hold.
	declared legend
	unit     string
	inPoints bool
}

// readOn takes the spread, the ends and the n that follow a centre. It returns the centre's unit.
func readOn(found *Summary, declared legend) (unit string) {
	s := &sequel{Summary: found, declared: declared}
	s.inPoints = strings.HasPrefix(s.rest(), " point")
	if s.unit = s.nextUnit(); s.unit != "" {
		if words := restOfNoun.FindStringSubmatch(s.rest()); words != nil {
			s.Span.End, s.Doubt = s.Span.End+len(words[1]), "the range may be that of something else in the sentence"
		}
	}
	s.readSpread()
	if s.readEnds() {
		s.readEnds() // Quartiles and a range may both be given.
	}
	if match := s.next(sizeAfter); match != nil {
		s.N, _ = notation.ParseCount(match[1])
	}
	return s.unit
}

func (s *sequel) rest() string { return s.Passage.Normal.Plain[s.Span.End:] }

func (s *sequel) next(p *pattern.Pattern) []string {
	match := p.FindStringSubmatch(s.rest())
	if match != nil {
		s.Span.End += len(match[0])
	}
	return match
}

func (s *sequel) nextUnit() string {
	word := unitAfter.FindString(s.rest())
	if word == "" || linkWord.MatchString(strings.TrimSpace(word)) {
		return ""
	}
	s.Span.End += len(word)
	return unitOf(word)
}

func (s *sequel) readSpread() {
	spread, isSD := "", s.declared.sd
	if match := s.next(spreadAfter); match != nil {
		spread, isSD = match[2], isSD || match[1] != ""
	} else if isSD {
		if match := s.next(bareSpread); match != nil {
			spread = match[1]
		}
	}
	if sd, ok := notation.ParseNumber(spread, s.Passage.Normal.DecimalComma); ok {
		if own := s.nextUnit(); s.Mean != nil && (s.unit == "" || own == "" || own == s.unit) {
			s.Spread, s.IsSD, s.unit = &sd, isSD, cmp.Or(s.unit, own)
		}
	}
}

// readEnds reports whether there were any, and keeps them unless they are in another unit.
func (s *sequel) readEnds() bool {
	ends, areQuartiles := "", s.declared.quartiles
	if match := s.next(endsAfter); match != nil {
		ends, areQuartiles = match[2], match[1] != ""
	} else if s.declared.quartiles != s.declared.span && !s.declared.interval {
		if match := s.next(bareEnds); match != nil {
			ends = match[1]
		}
	}
	if ends == "" {
		return false
	}
	read := boundsOf(notation.ParseBounds(ends, s.Passage.Normal.DecimalComma)...)
	isClosed := strings.IndexByte(")]", s.Passage.Normal.Plain[s.Span.End-1]) >= 0 // A unit after the bracket is that of all three.
	own, inner := s.nextUnit(), innerUnit.FindStringSubmatch(ends)
	differs := own != "" && own != s.unit
	if differs && own != years && own != "%" && !isClosed {
		s.Doubt = "the two may be in different units"
	}
	switch {
	case inner != nil && inner[1] != "to" && unitOf(inner[1]) != own:
	case differs && (s.unit != "" || s.inPoints || namesAge.MatchString(s.Name) && own != years):
	case areQuartiles:
		s.Quartiles = read
	default:
		s.Range = read
	}
	return true
}

const years = "year"

// unitOf makes "years", "yrs" and "year old" the same. Points are no unit.
func unitOf(word string) string {
	switch word = strings.ToLower(strings.TrimSpace(word)); {
	case strings.HasPrefix(word, "point"):
		return ""
	case strings.HasPrefix(word, "y"):
		return years
	}
	return strings.TrimSuffix(word, "s")
}
