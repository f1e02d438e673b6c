package supplement

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// maxResultRows is more than anybody reads. A longer table is a program's output, such as a test of every gene.
const maxResultRows = 500

var (
	// unitHeading and statisticHeading match folded text.
	unitHeading = pattern.MustCompile(`^(?:(?:participant|patient|subject|subj|respondent|case|animal|mouse|rat|child|person|record|response|sample)` +
		` ?(?:id|no|nr|num|number|code)?|[ps]?id|usubjid)$`)
	statisticHeading = pattern.MustCompile(`^(?:p|sig|se|sem|sd|df|or|hr ci|rr|ci)$|\b(?:p ?val(?:ue)?s?|95 ci|ci 95|ci (?:low|high|up)\w*|confidence interval|` +
		`std (?:dev|err)\w*|standard (?:deviation|error)|(?:odds|hazard|risk) ratio|mean (?:sd|se|sem)|median iqr|chi square|cohen s d)\b`)
	shareHeading   = pattern.MustCompile(`(?i)^(?:n ?)?\(?%\)?$|^percent(?:age)?$|\b(?:n|no\.?) ?\(%\)|\bn ?= ?\d`)
	summaryHeading = pattern.MustCompile(`(?i)%|\b(?:percent\w*|means?|medians?|p)\b`)
	rawCaption     = pattern.MustCompile(`\b(?:raw|individual|dataset|data set|(?:source|underlying|level) data|(?:each|per) (?:participant|patient|subject))\b`)
	// summaryCell has a figure with its share, spread, interval or test.
	summaryCell = pattern.MustCompile(`\d%? ?(?:[(\[] ?[-−±]?[.,]?\d|±|\+/-)|\b[pP] ?[<=>] ?0?[.,]\d|^< ?0?[.,]0`)
	unitCode    = pattern.MustCompile(`^\S{0,24}\d\S{0,24}$|^\pL+ \d+$`)

	commaNumber   = pattern.MustCompile(`^[-+]?\d+,\d+$`)
	groupedNumber = pattern.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

// IsData reports whether a table holds raw data rather than results. Data must never be quoted, so in a spreadsheet
// a table is results only if it shows a statistic. In a document it is data only if its rows are numbered units.
func IsData(table schemas.Block, inSpreadsheet bool) bool {
	split := min(max(table.HeaderRows, 1), len(table.Rows))
	headings, body := slices.Concat(table.Rows[:split]...), table.Rows[split:]
	namesStatistic := slices.ContainsFunc(headings, func(heading string) bool {
		return statisticHeading.MatchString(words.Fold(heading)) || shareHeading.MatchString(heading)
	})
	summaries := lists.Count(lists.First(body, maxResultRows), func(row []string) bool { return slices.ContainsFunc(row, summaryCell.MatchString) })
	if len(body) > maxResultRows || listsUnits(table.Rows[:split], body) {
		return true
	}
	// A numbered table is meant to be read, so less will do.
	if TableName(table.Caption) != "" && !rawCaption.MatchString(words.Fold(table.Caption)) {
		namesStatistic = namesStatistic || summaries > 0 || slices.ContainsFunc(slices.Concat(lists.First(table.Rows, split+1)...), summaryHeading.MatchString)
	}
	return inSpreadsheet && !namesStatistic && 4*summaries < max(len(body), 1)
}

// listsUnits looks for a column of codes under a heading such as "Patient no.". A unit may have several rows.
func listsUnits(header, body [][]string) bool {
	const fewestUnits, firstColumns = 3, 4
	for _, row := range header {
		for c, heading := range lists.First(row, firstColumns) {
			if !unitHeading.MatchString(words.Fold(heading)) {
				continue
			}
			codes := lists.Count(body, func(cells []string) bool { return c < len(cells) && unitCode.MatchString(cells[c]) })
			if codes >= fewestUnits && 2*codes > len(body) {
				return true
			}
		}
	}
	return false
}

// DataTable turns rows of one length into columns.
func DataTable(title string, rows [][]string, headerRows int) schemas.DataTable {
	table := schemas.DataTable{Title: title}
	for c := range rows[0] {
		cells := lists.Map(rows, func(row []string) string { return row[c] })
		split := min(max(headerRows, 1), len(rows))
		table.Columns = append(table.Columns, schemas.DataColumn{Heading: wording.Join(" ", cells[:split]...), Cells: withDecimalPoints(cells[split:])})
	}
	return table
}

// withDecimalPoints leaves a column alone if each of its commas could divide thousands.
func withDecimalPoints(cells []string) []string {
	if slices.ContainsFunc(cells, func(cell string) bool { return commaNumber.MatchString(cell) && !groupedNumber.MatchString(cell) }) {
		for i, cell := range cells {
			if commaNumber.MatchString(cell) {
				cells[i] = strings.Replace(cell, ",", ".", 1)
			}
		}
	}
	return cells
}
