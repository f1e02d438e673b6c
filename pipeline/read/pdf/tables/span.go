package tables

import (
	"math"

	"paperaudit/pipeline/read/pdf/glyph"
)

// span is a horizontal extent.
type span struct{ left, right float64 }

func spanOf(box glyph.Box) span         { return span{box.Left, box.Right} }
func (s span) width() float64           { return s.right - s.left }
func (s span) middle() float64          { return (s.left + s.right) / 2 }
func (s span) union(other span) span    { return span{min(s.left, other.left), max(s.right, other.right)} }
func (s span) holds(x float64) bool     { return s.left <= x && x <= s.right }
func (s span) grow(margin float64) span { return span{s.left - margin, s.right + margin} }

// overlap is negative by the size of the gap between spans that do not meet.
func (s span) overlap(other span) float64 { return min(s.right, other.right) - max(s.left, other.left) }

func (s span) near(other span, slack float64) bool {
	return math.Abs(s.left-other.left) <= slack && math.Abs(s.right-other.right) <= slack
}
