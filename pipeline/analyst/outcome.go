package analyst

import (
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/study"
)

// outcome is whether a sentence says that something was found, and in which direction.
type outcome struct {
	found     finding
	direction stance.Direction
}

type finding int

const (
	// mixed covers a sentence with both outcomes, and a row whose outcome is not read.
	mixed finding = iota
	positive
	null
)

// opposes reports whether words alone cannot make one the evidence for the other. It is no ground for an issue:
// "lower in controls" and "higher in patients" say the same.
func (o outcome) opposes(other outcome) bool {
	if o.found == positive && other.found == positive {
		return o.direction.Opposes(other.direction)
	}
	return o.found != mixed && other.found != mixed && o.found != other.found
}

func outcomeOf(s *study.Sentence) outcome {
	text, stats := s.Text, s.Statistics
	saysNull := stance.ReportsNull(text)
	switch {
	case stats.AllNotSignificant():
		return outcome{found: null}
	case stats.AnyNotSignificant(), saysNull && (stats.AnySignificant() || stance.Contrasts(text)):
		return outcome{found: mixed}
	case saysNull:
		return outcome{found: null}
	}
	return outcome{positive, stance.ReadDirection(text)}
}
