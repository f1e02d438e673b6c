package pairing

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
)

// figures are the numbers of a text in their order, each with its sign and any operator but "=".
type figures []string

var (
	// pointers are renumbered with a paper's tables and references, and say nothing of a result.
	pointers = pattern.MustCompile(`\b(?:tables?|fig(?:ure)?s?\.?|sections?|pages?) ?s?\d+(?:\.\d+)?|\[\d+(?: ?[,-] ?\d+)*\]\W*$|` +
		`\pL{3} ?\[\d+(?: ?[,-] ?\d+)*\]|(?:al\.,?|\pL{3},) \(?(?:19|20)\d\d[a-z]?[);]`)
	twoDegrees = pattern.MustCompile(`(f ?\(\d+),`)
	thousands  = pattern.MustCompile(`(\d),(\d{3})\b`)
	// A dash after a digit makes a range, one after a letter a name such as IL-6, and digits after a letter a name such as χ2.
	figure = pattern.MustCompile(`\pL+-?\d+|\pL+|([<>≤≥≠]|[=(])? ?(- ?)?(\d+(?:[.·]\d+)?|\.\d+)(e-?\d+)?(?:%?-| - )?`)

	numberWords = map[string]string{
		"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
		"eleven": "11", "twelve": "12", "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "seventy": "70",
		"eighty": "80", "ninety": "90", "half": "1/2", "quarter": "1/4", "twice": "2",
	}
)

// figuresOf reads a text that [fold] has prepared.
func figuresOf(text string) (found figures) {
	text = thousands.ReplaceAllString(twoDegrees.ReplaceAllString(text, "$1, "), "$1$2")
	for _, match := range figure.FindAllStringSubmatch(text, -1) {
		operator, minus, number := strings.Trim(match[1], "=("), strings.TrimSpace(match[2]), strings.Replace(match[3], "·", ".", 1)
		if strings.HasPrefix(number, "0.") {
			number = number[1:]
		}
		if number != "" {
			found = append(found, operator+minus+number+match[4])
		} else if spelt := numberWords[match[0]]; spelt != "" {
			found = append(found, spelt)
		}
	}
	return found
}

// fewestTellingDigits is how many it takes before two results are unlikely to share them by chance.
const fewestTellingDigits = 5

// telling reports whether the figures identify a result without its sentence.
func (f figures) telling() bool {
	digits := 0
	for _, figure := range f {
		digits += len(strings.ReplaceAll(strings.TrimLeft(figure, "<>≤≥≠-.0"), ".", ""))
	}
	return len(f) > 1 && digits >= fewestTellingDigits
}

// within reports whether the other has each of the figures, in any order.
func (f figures) within(other figures) bool {
	return !slices.ContainsFunc(f, func(figure string) bool { return !slices.Contains(other, figure) })
}

// startsLike reports whether two statistics have one estimate and interval, whatever is printed after those.
func (f figures) startsLike(other figures) bool {
	const estimateAndInterval = 4 // The confidence level is among them.
	return min(len(f), len(other)) >= estimateAndInterval && slices.Equal(f[:estimateAndInterval], other[:estimateAndInterval])
}

// timesIn counts the places where the figures stand side by side.
func (f figures) timesIn(other figures) (times int) {
	for i := 0; len(f) > 0 && i+len(f) <= len(other); i++ {
		if slices.Equal(f, other[i:i+len(f)]) {
			times++
		}
	}
	return times
}

// nested reports whether one list is the other with something left out, and nothing changed or swapped.
func nested[S ~[]string](a, b S) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, member := range b {
		if len(a) > 0 && a[0] == member {
			a = a[1:]
		}
	}
	return len(a) == 0
}

// Repeats reports whether a text gives the numbers of a statistic, and they are too many to be another's.
func Repeats(text, statistic string) bool {
	printed := figuresOf(fold(statistic))
	return printed.telling() && printed.timesIn(figuresOf(fold(text))) > 0
}
