package plaintext

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// readOutput reads the output of a statistics program that lines start with, and returns how many lines it has: none if they are something else.
func readOutput(lines []line) (blocks []schemas.Block, length int) {
	for _, read := range []func([]line) ([]schemas.Block, int){readFixedTable, readPivotTable, readTestReport, readScatteredTest} {
		if blocks, length = read(lines); length > 0 {
			return blocks, length
		}
	}
	if outputLine.MatchString(lines[0].text) {
		return eachLine(lines[:1]), 1
	}
	return nil, 0
}

// outputLine matches a command, or a line that is a statement by itself.
var outputLine = pattern.MustCompile(`^> [\w.:]+(?:\(| <- )|^\. [a-z]{2,}\d? |^\s*(?:Signif\. codes|Residual standard error|Multiple R-squared|` +
	`(?:Null|Residual) deviance):|^F-statistic: .* DF,|^\s*(?:Concordance|Chisq|Likelihood ratio test|Wald test +|Score \(logrank\) test )=|` +
	`chi2\(\d+\) = +[\d.]+ +Pr =|(?:\S {3,}= +|= {3,})-?[\d.,]+\s*$`)

// eachLine makes a block of each line that says something.
func eachLine(lines []line) (blocks []schemas.Block) {
	for _, l := range lines {
		if !l.blank() && !isRule(l.text) {
			blocks = append(blocks, paragraph([]line{l}, spaced))
		}
	}
	return blocks
}

// tableNotes makes a table's note of each line.
func tableNotes(lines []line) []schemas.Block {
	notes := eachLine(lines)
	for i := range notes {
		notes[i].ContentKind, notes[i].Role = schemas.KindCaption, schemas.BlockTableNote
	}
	return notes
}

// otherTail matches the alternatives under which R's p is not the statistic's usual tail.
var otherTail = pattern.MustCompile(`^alternative hypothesis: (?:.*\b(?:less|greater)\b|true ratio of variances)`)

// readTestReport reads what R prints for a test, from its "data:" line to its estimates.
func readTestReport(lines []line) (blocks []schemas.Block, length int) {
	const longest = 12
	if !strings.HasPrefix(lines[0].text, "data: ") {
		return nil, 0
	}
	for length = 1; length < min(len(lines), longest); length++ {
		if text := lines[length].text; lines[length].blank() || strings.HasPrefix(text, "data: ") || outputLine.MatchString(text) || fixedHeader.MatchString(text) {
			break
		}
	}
	report := slices.Clone(lines[:length])
	at := slices.IndexFunc(report, func(l line) bool { return strings.Contains(l.text, "p-value") })
	if at < 0 {
		return nil, 0
	}
	if slices.ContainsFunc(report, func(l line) bool { return otherTail.MatchString(l.text) }) {
		// Apart from its statistic, the p is not held to it.
		before, after, _ := strings.Cut(report[at].text, "p-value")
		report = slices.Replace(report, at, at+1, line{before, report[at].page}, line{"p-value" + after, report[at].page})
	}
	return eachLine(report), length
}

// scatteredTests are the parts of a test that Stata prints on several lines, each beside something else.
var scatteredTests = [][]*pattern.Pattern{
	{pattern.MustCompile(`(?:\bF\( *\d+, *[\d.]+\)|(?:LR |Wald |\b)chi2\( *\d+\)) *= +[\d.]+\s*$`), pattern.MustCompile(`Prob > (?:F|chi2) *= +[\d.]+\s*$`)},
	{pattern.MustCompile(`  t = +-?[\d.]+\s*$`), pattern.MustCompile(`[dD]egrees of freedom = +[\d.]+\s*$`), pattern.MustCompile(`Pr\(\|T\| > \|t\|\) = [\d.]+`)},
}

// readScatteredTest gathers such a test into one sentence, which follows the rest of its lines.
func readScatteredTest(lines []line) (blocks []schemas.Block, length int) {
	const longest = 5
	for _, parts := range scatteredTests {
		var test, rest []line
		for i, l := range lines[:min(len(lines), longest)] {
			found := parts[len(test)].FindString(l.text)
			if found != "" {
				test = append(test, line{found, l.page})
			} else if len(test) < 2 {
				break
			}
			rest = append(rest, line{strings.Replace(l.text, found, "", 1), l.page})
			if len(test) == len(parts) {
				return append(eachLine(rest), paragraph(test, spaced)), i + 1
			}
		}
	}
	return nil, 0
}

var outputMark = pattern.MustCompile(`^#[#>](?: |$)`)

// withoutOutputMarks drops the "##" or "#>" that knitr puts before each line of output. Headings do not come three in a row.
func withoutOutputMarks(lines []line) []line {
	const fewest = 3
	lines = slices.Clone(lines)
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && outputMark.MatchString(lines[end].text) {
			end++
		}
		for i := start; i < end && end-start >= fewest; i++ {
			lines[i].text = outputMark.ReplaceAllString(lines[i].text, "")
		}
		start = end
	}
	return lines
}
