package plaintext

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

var lineNumber = pattern.MustCompile(`^\s*(\d{1,4})(?:[ \t]|$)`)

// withoutLineNumbers blanks the numbers in a manuscript's margin. They count up along
// most of its lines, and unlike those of a list or of a table's rows, they interrupt sentences.
func withoutLineNumbers(lines []line) []line {
	const fewest = 15
	numberOf := func(l line) int {
		match := lineNumber.FindStringSubmatch(l.text)
		if match == nil {
			return 0
		}
		number, _ := strconv.Atoi(match[1]) // The pattern admits only digits.
		return number
	}
	bare := slices.Clone(lines)
	last, printed, numbered, interrupting := 0, 0, 0, 0
	for i, l := range lines {
		if l.blank() {
			continue
		}
		printed++
		number := numberOf(l)
		// The count may start anywhere, and again on each page.
		starts := number > 0 && (last == 0 || number == 1 && l.page != lines[i-1].page) &&
			slices.ContainsFunc(lines[i:min(len(lines), i+3)], func(next line) bool { return numberOf(next) == number+1 })
		if !starts && (last == 0 || number != last+1) {
			continue
		}
		width := len(lineNumber.FindString(l.text))
		bare[i].text, last, numbered = strings.Repeat(" ", width)+l.text[width:], number, numbered+1
		if rest := strings.TrimSpace(bare[i].text); words.StartsLower(rest) && isProse(rest) && len(words.Letters(rest))*2 > len(rest) {
			interrupting++
		}
	}
	if numbered < fewest || 2*numbered < printed || 5*interrupting < numbered {
		return lines
	}
	return bare
}
