package notation

import "paperaudit/internal/lang/pattern"

// Case and context keep out "SES", "per se", "Cohen's d", "STD" and "Std. β".
var (
	deviationName = pattern.MustCompile(`(?i:\bs\.?d)s?\b|\bS\. D\b|± ?s\b|[±(] ?[Ss]td\b|(?i:standard deviation|\bstd?\.? ?dev)`)
	errorName     = pattern.MustCompile(`\bS(?:\. ?)?E\.?M?s?\b|(?i:\bs\.e|\bsem)\b|(?:^|[±(,] ?)se\b|(?i:\b(?:standard|std\.?) err)`)
)

// SpreadsIn reports which of the standard deviation and the standard error a text names.
func SpreadsIn(text string) (sd, se bool) {
	// "± s.e.m." and "(Std. Error)" start as names of a deviation do.
	return deviationName.MatchString(errorName.ReplaceAllString(text, "|")), errorName.MatchString(text)
}
