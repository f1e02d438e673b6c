package numbered

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
)

// Figure is a number that measures or counts something. Its value is without its sign.
type Figure struct {
	notation.Number
	Negative bool
	Kind     Kind
	// Span is in the normal form of the sentence or the cell, and Column is zero in a sentence.
	Span   notation.Span
	Column int
	// Name is the statistic that it is said to be, if any, and Next the word after it, which may be its unit.
	Name, Next string
	// Tied is set when it is the spread, a bound, the base or the share of the figure before it.
	Tied bool
}

// Kind is what the print shows a figure to be.
type Kind int

// The kinds. A Limit is the number of "p < 0.05", and a Floor that of "p > 0.05".
const (
	Plain Kind = iota
	Percent
	P
	Limit
	Floor
)

// IsP reports whether the figure is a p-value or a limit of one.
func (f Figure) IsP() bool { return f.Kind >= P }

// exceeds reports whether an exact p lies plainly beyond what another figure allows.
func (f Figure) exceeds(limit Figure) bool {
	return f.Kind == P && (limit.Kind == Limit && f.Value-f.Unit > limit.Value || limit.Kind == Floor && f.Value+f.Unit < limit.Value)
}

// Signed is the value with its sign.
func (f Figure) Signed() float64 {
	if f.Negative {
		return -f.Value
	}
	return f.Value
}

func (f Figure) String() string {
	text := notation.Format(f.Signed(), f.Decimals())
	return [...]string{Plain: text, Percent: text + "%", P: "p = " + text, Limit: "p < " + text, Floor: "p > " + text}[f.Kind]
}

// Alike reports whether two figures could be the same size, rounded differently.
func (f Figure) Alike(other Figure) bool {
	if f.Unit < other.Unit {
		f, other = other, f
	}
	// A small whole number is a count, and no rounding of 2.4.
	isCount := f.IsWhole() && f.Value < 10 && f.Kind != Percent
	return f.IsP() == other.IsP() && (f.Value == other.Value || f.Unit != other.Unit && !isCount && math.Abs(f.Value-other.Value) < 0.999*f.Unit)
}

// digitsAt writes the figure in multiples of a unit.
func (f Figure) digitsAt(unit float64) string {
	return strconv.FormatFloat(math.Round(f.Value/unit), 'f', 0, 64)
}

// Weight is about how many digits would have to agree by chance for another result to print the same figure.
func (f Figure) Weight() int {
	digits := f.digitsAt(f.Unit)
	switch {
	case f.Kind > P || f.Value == 0:
		return 0
	case f.Kind == P && f.Value > 0.001 && f.Value != notation.Alpha && f.Value < 1:
		return max(2, len(digits))
	case f.IsWhole() && f.Value < 10, f.Value == 1, f.Value == 100:
		return 0
	case f.IsWhole():
		return len(strings.TrimRight(digits, "0"))
	}
	return len(digits)
}

// Slip is how one figure could have been mistyped as another.
type Slip int

// The slips, from the least telling.
const (
	NoSlip Slip = iota
	// LastPlace is a difference of one in the last decimal, which rounding twice can cause.
	LastPlace
	OneDigit
	Transposed
	MovedPoint
)

// SlipTo compares two figures at the precision of the coarser.
func (f Figure) SlipTo(other Figure) Slip {
	unit := max(f.Unit, other.Unit)
	a, b := []byte(f.digitsAt(unit)), []byte(other.digitsAt(unit))
	switch ratio := max(f.Value, other.Value) / min(f.Value, other.Value); {
	case math.Abs(ratio-10) < 1e-9 || math.Abs(ratio-100) < 1e-9:
		return MovedPoint
	case unit < 1 && math.Abs(f.Value-other.Value) < 1.5*unit:
		return LastPlace
	case f.Unit == other.Unit && unit < 1 && (dropsDigit(a, b) || dropsDigit(b, a)):
		return OneDigit
	case len(a) != len(b) || len(a) < 2 || len(a) < 3 && f.Unit != other.Unit:
		return NoSlip
	}
	var at []int
	for i := range a {
		if a[i] != b[i] {
			at = append(at, i)
		}
	}
	switch {
	case len(at) == 1:
		return OneDigit
	case len(at) == 2 && at[1] == at[0]+1 && a[at[0]] == b[at[1]] && a[at[1]] == b[at[0]]:
		return Transposed
	}
	return NoSlip
}

// dropsDigit reports whether the shorter is the longer without its first digit.
func dropsDigit(longer, shorter []byte) bool {
	return len(longer) >= 3 && strings.TrimLeft(string(longer[1:]), "0") == string(shorter)
}

// Shared is the weight of the figures that two lists have in common.
func Shared(these, those []Figure) (weight int) {
	for i, f := range these {
		if at := slices.IndexFunc(those, f.Alike); at >= 0 && !slices.ContainsFunc(these[:i], f.Alike) {
			weight += min(f.Weight(), those[at].Weight())
		}
	}
	return weight
}
