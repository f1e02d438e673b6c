package plaintext

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

const programsP = `Pr\(>(?:\|[tzW]\||F|Chi(?:sq)?)\)|P>\|[tz]\||PR\(>F\)|Pr(?:ob)? ?> ?(?:F|\|[tzZ]\||ChiSq)`

var (
	// fixedHeader matches the headings that only a program prints.
	fixedHeader = pattern.MustCompile(`(?:^| )(?:` + programsP + `)(?:\s|$)|se\(coef\)|lower \.9\d|Std\. Error +[tz] value|DF +[tF]-value +p-value\s*$`)
	// fixedHeading matches one heading. A single space parts two of them as well as the words of one, so those of several words are listed.
	fixedHeading = pattern.MustCompile(`(?i)(?:` + programsP + `|std\.? err(?:or|\.)?|robust se|(?:[tzf]|chisq) value|(?:sum|mean) (?:of )?sq(?:uares?)?|` +
		`(?:partial|seq\.|type i+) ss|resid\. (?:df|dev)|(?:num|den|chi) df|approx f|lr chisq|(?:odds|haz\.) ratio|(?:lower|upper) \.\d+|\[\d+% conf\.|\S+)(?:\s|$)`)
	labelHeading = pattern.MustCompile(`^(?:Source|Variable|Parameter|Effect)$`)
	namesF       = pattern.MustCompile(`> ?F\)?$`)
	// fixedValue matches the number that ends a text.
	fixedValue = pattern.MustCompile(`(?:^|\s)((?:< ?)?-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|NA|NaN|nan|-?Inf|\.)\s*$`)
	stars      = pattern.MustCompile(` (?:\*{1,3}|\.)\s*$`)
	// fixedNote matches the lines under a table that bear on its tests.
	fixedNote = pattern.MustCompile(`^(?:Signif\. codes:|Residual standard error:|\(Adjusted p values)`)
	// upperHeadings are those of Stata that stand over the others, such as "Robust" and "Bonferroni".
	upperHeadings = pattern.MustCompile(`^ *\| *\pL[\pL -]*$`)
)

// readFixedTable reads a table as R, Stata, SAS or statsmodels prints it: a line of headings over labelled rows of numbers.
func readFixedTable(lines []line) (blocks []schemas.Block, length int) {
	top := 0
	if len(lines) > 1 && upperHeadings.MatchString(lines[0].text) && !fixedHeader.MatchString(lines[0].text) {
		top = 1
	}
	if !fixedHeader.MatchString(lines[top].text) || strings.Contains(lines[top].text, "=") {
		return nil, 0
	}
	header, barred := fixedHeadings(lines[top].text)
	body, length := fixedRows(lines, top+1, len(header)-1, barred)
	if !slices.ContainsFunc(body, func(row []string) bool { return len(row) == len(header) }) {
		return nil, 0
	}
	// The untested rows of an analysis of variance fill its first columns. In which columns any other short row stands is not known.
	ofVariance := slices.ContainsFunc(header, namesF.MatchString)
	for r, row := range body {
		if len(row) < len(header) && (!ofVariance || len(row) > len(header)-2) {
			body[r] = []string{strings.TrimSpace(strings.Join(row, " "))}
		}
	}
	table := document.TableBlock(append([][]string{header}, body...), 1)
	table.Page = schemas.OptionalInt(lines[0].page)
	notes := slices.Clone(lines[:top])
	for i := length; i < len(lines) && (lines[i].blank() || isRule(lines[i].text) || fixedNote.MatchString(lines[i].text)); i++ {
		notes, length = append(notes, lines[i]), i+1
	}
	return append([]schemas.Block{table}, tableNotes(notes)...), length
}

// fixedHeadings returns the heading of the labels, which may be empty, and then the others. Barred is set if a bar parts the two.
func fixedHeadings(text string) (headings []string, barred bool) {
	label, rest, barred := strings.Cut(" "+text, " | ")
	if !barred {
		label, rest = "", text
	}
	headings = cleanCells(append([]string{label}, fixedHeading.FindAllString(rest, -1)...))
	if len(headings) > 1 && labelHeading.MatchString(headings[1]) {
		headings = headings[1:]
	}
	return headings, barred
}

// fixedRows reads rows of at most so many values from the line at start on, and returns the index after the last.
func fixedRows(lines []line, start, values int, barred bool) (rows [][]string, end int) {
	for i := start; i < len(lines) && !fixedHeader.MatchString(lines[i].text) && !upperHeadings.MatchString(lines[i].text); i++ {
		text := lines[i].text
		if isRule(text) || strings.TrimSpace(text) == "|" || i == start && lines[i].blank() {
			continue
		}
		label := ""
		if bar := strings.LastIndex(text, "|"); barred && bar >= 0 {
			label, text = text[:bar], text[bar+1:]
		} else if barred {
			break
		} else {
			text = stars.ReplaceAllString(text, "")
		}
		var row []string
		for at := fixedValue.FindStringSubmatchIndex(text); at != nil && len(row) < values; at = fixedValue.FindStringSubmatchIndex(text) {
			row, text = slices.Insert(row, 0, text[at[2]:at[3]]), text[:at[2]]
		}
		if !barred && (len(row) < 1 || outputLine.MatchString(lines[i].text)) {
			break
		}
		rows, end = append(rows, slices.Insert(row, 0, words.Clean(label+" "+text))), i+1
	}
	return rows, end
}
