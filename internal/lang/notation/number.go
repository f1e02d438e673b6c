package notation

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
)

// Patterns for composing regular expressions over normal form. None has a capturing group.
const (
	// Unsigned is a number in any of the usual groupings, with a point or a comma.
	Unsigned = `(?:[1-9]\d{0,2}(?:[, ]\d{3})+\.\d+|0\. \d+|\d*\.\d+|[1-9]\d{0,2}(?: \d{3})+,\d\d?\b|` + grouped + `|\d+,\d+|\d+)`
	// Signed allows a sign and a power of ten as well.
	Signed = `(?:[-+] ?)?` + Unsigned + power + `?`
	// Count is a whole number, perhaps grouped in thousands by commas or spaces.
	Count = `(?:` + grouped + `|\d+)`
	// grouped takes in the lakh, 1,25,000.
	grouped = `[1-9]\d?(?:,\d\d)+,\d{3}\b|[1-9]\d{0,2}(?:,\d{3})+\b|[1-9]\d{0,2}(?: \d{3})+\b`

	power = `(?: ?[eE] ?[-+] ?\d{1,3}|[eE]\d{1,3}| ?[x×*·] ?10 ?\^?[({]? ?- ?\d{1,3}\}?| ?[x×*] ?10\^\d{1,3})`
)

// Number is a value as printed.
type Number struct {
	Value float64
	// Unit is the worth of the last digit: 0.01 for 2.50.
	Unit float64
	Text string
}

// Whole is a count as a number.
func Whole(n int) Number { return Number{Value: float64(n), Unit: 1} }

var (
	numberParts = pattern.MustCompile(`^([-+]?)([\d.,]+?)(?:(?:[eE]|[x×*·]10\^?[({]?)([-+]?\d+)\}?)?$`)
	thousands   = pattern.MustCompile(`^[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?$`)
)

// ParseNumber reads a match of [Signed]. With decimalComma, 1,214 is a little over one.
func ParseNumber(text string, decimalComma bool) (Number, bool) {
	if text != "" && strings.Trim(text, ".0123456789") == "" { // Most are as plain as that.
		value, err := strconv.ParseFloat(text, 64)
		_, decimals, _ := strings.Cut(text, ".")
		return Number{Value: value, Unit: math.Pow10(-len(decimals)), Text: text}, err == nil
	}
	parts := numberParts.FindStringSubmatch(strings.ReplaceAll(text, " ", ""))
	if parts == nil {
		return Number{}, false
	}
	digits := parts[2]
	if thousands.MatchString(digits) && (!decimalComma || strings.Count(digits, ",") > 1 || strings.Contains(digits, ".")) {
		digits = strings.ReplaceAll(digits, ",", "")
	}
	digits = strings.Replace(digits, ",", ".", 1)
	exponent, _ := strconv.Atoi(parts[3])
	value, err := strconv.ParseFloat(parts[1]+digits+"e"+strconv.Itoa(exponent), 64)
	_, decimals, _ := strings.Cut(digits, ".")
	return Number{Value: value, Unit: math.Pow10(exponent - len(decimals)), Text: text}, err == nil
}

// NumberAt reads a word that is a number, with the minus sign before it, and returns where in the text it starts.
func NumberAt(text cue.Text, at int) (number Number, start int, ok bool) {
	start = text.Words[at].Start
	sign, size := utf8.DecodeLastRuneInString(text.Raw[:start])
	// After a number or a word, a dash joins: "2-3", "IL-6".
	if Normalise(string(sign)).Plain == "-" && (start == size || strings.IndexByte(" ([=:", text.Raw[start-size-1]) >= 0) {
		start -= size
	}
	normal := Normalise(text.Raw[start:text.Words[at].End])
	number, ok = ParseNumber(normal.Plain, normal.DecimalComma)
	return number, start, ok
}

// slack keeps a value that lies exactly between two roundings from being lost to binary fractions.
const slack = 1e-9

// Range is every value that rounds to the number.
func (n Number) Range() stats.Range {
	half := n.Unit * (0.5 + slack)
	return stats.Range{Low: n.Value - half, High: n.Value + half}
}

// LooseRange is [Number.Range] widened to the values that were cut off rather than rounded, or rounded twice.
func (n Number) LooseRange() stats.Range {
	const roundedTwice = 0.55 // 0.0145 to 0.015 to 0.02
	size := stats.Range{Low: math.Abs(n.Value) - n.Unit*roundedTwice, High: math.Abs(n.Value) + n.Unit*(1-slack)}
	if n.Value < 0 {
		return size.Times(-1)
	}
	return size
}

// Near reports whether the value gives the number when it is rounded either up or down.
func (n Number) Near(value float64) bool { return math.Abs(value-n.Value) < n.Unit*(1-slack) }

// IsShareOf reports whether the number is the count as a percentage of the base.
func (n Number) IsShareOf(count, base int) bool {
	return base > 0 && count <= base && n.Near(100*float64(count)/float64(base))
}

// Negated is the number with the opposite sign.
func (n Number) Negated() Number {
	n.Value = -n.Value
	return n
}

// String writes the number in one plain notation, with as many decimals as were printed.
func (n Number) String() string { return Format(n.Value, n.Decimals()) }

// Format writes a value with the given decimals and a true minus sign.
func Format(value float64, decimals int) string {
	const mostDecimals = 12
	if decimals > mostDecimals {
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	return strings.Replace(strconv.FormatFloat(value, 'f', decimals, 64), "-", "−", 1)
}

// Decimals is how many digits follow the point.
func (n Number) Decimals() int { return max(0, int(math.Round(-math.Log10(n.Unit)))) }

// Digits counts the number's digits, without the zeros at either end.
func (n Number) Digits() int {
	return len(strings.Trim(strings.ReplaceAll(n.String(), ".", ""), "−0"))
}

// IsWhole reports whether the number is printed without decimals.
func (n Number) IsWhole() bool { return n.Unit == 1 }

// Readings is the number alone or, where its comma is ambiguous, read as thousands and then as decimals.
func (n Number) Readings() []Number {
	if !n.ambiguous() {
		return []Number{n}
	}
	grouped, _ := ParseNumber(n.Text, false)
	return []Number{grouped, n.AsSmall()}
}

// AsSmall reads a number that cannot run into thousands, so that a comma in it marks decimals.
func (n Number) AsSmall() Number {
	if small, ok := ParseNumber(n.Text, true); ok {
		return small
	}
	return n
}

// ambiguous reports whether a comma in the number could mark either thousands or decimals.
func (n Number) ambiguous() bool {
	digits := strings.TrimLeft(n.Text, "+- ")
	return strings.Count(digits, ",") == 1 && !strings.Contains(digits, ".") && thousands.MatchString(digits)
}

var anyNumber = pattern.MustCompile(Signed)

// NumbersIn lists a text's numbers, however they are spelt.
func NumbersIn(text string) (numbers []Number) {
	for _, printed := range anyNumber.FindAllString(Normalise(text).Plain, -1) {
		number, _ := ParseNumber(printed, false)
		numbers = append(numbers, number)
	}
	return numbers
}

// Magnitudes lists each reading of a text's numbers, without its sign.
func Magnitudes(text string) (magnitudes []float64) {
	for _, number := range NumbersIn(text) {
		for _, reading := range number.Readings() {
			magnitudes = append(magnitudes, math.Abs(reading.Value))
		}
	}
	return magnitudes
}
