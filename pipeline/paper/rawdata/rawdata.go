// Package rawdata reads a table of raw data as subjects and what was measured of them, whether it has a row for each subject or for each visit.
package rawdata

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/measured"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/thesaurus"
	"paperaudit/schemas"
)

// Set is one table, with a row for each subject.
type Set struct {
	File      string
	Variables []*Variable
	// Group is nil where no column divides the subjects into arms.
	Group *Grouping
	// Subsets are the subjects whom an analysis may have taken in. The first is all of them.
	Subsets []Subset
	// Identified is set where a column tells the subjects apart.
	Identified bool
}

// Variable is what was measured at one time, with a cell in lower case for each subject. A missing one is empty.
type Variable struct {
	Heading string
	Name    thesaurus.Terms
	When    observed.When
	// categories are its different cells, if it has only a few.
	cells, categories []string
	samples           map[part]*Sample
}

// Subset has, for each subject, whether it is taken in.
type Subset struct {
	// Says completes "leaving out …". It is empty for all.
	Says string
	has  []bool
}

const subjects = `patient|participant|subject|subj|animal|mouse|rat|person|record|case|pt`

var (
	namesSubject = cue.Of(`^id|pid|sid|subjid|usubjid $, ^` + subjects + ` ?id|no|number|code $, ^study|sample id $`)
	namesVisit   = cue.Of(`^time|timepoint|visit|week|weeks|month|months|day|days|wave|session|occasion|phase|assessment ?point|number|no $`)
	namesMeasure = cue.Of(`^variable|measure|parameter|outcome $`)
	namesFlag    = cue.Of(`exclu*|inclu*|complet*|drop*|withdr*|analys*|analyz*|eligib*|lost|pp|itt|mitt|protocol|outlier|valid|status`)

	wordBreak    = pattern.MustCompile(`(\p{Ll}{2})(\p{Lu}|\d+$)`)
	shortTime    = pattern.MustCompile(`(?i)\b(?:w ?\d+|bl|base)\b`)
	namesSummary = pattern.MustCompile(`^(?:mean|average|median|sd|std|stdev|sem?|total|sum|n|min|max)\b\D*$`)
	isMissing    = pattern.MustCompile(`^(?:na|n/a|#n/a|nan|nd|null|#null!|missing|unknown|[.?*–-]+)$`)
)

// spelt is a heading as a paper would print it.
func spelt(heading string) string {
	text := wordBreak.ReplaceAllString(strings.NewReplacer("_", " ", ".", " ").Replace(heading), "$1 $2")
	return shortTime.ReplaceAllStringFunc(text, func(short string) string {
		if short[0]|' ' == 'w' {
			return "week " + strings.TrimSpace(short[1:])
		}
		return "baseline"
	})
}

// Read returns nil for a table whose rows are neither subjects nor their visits, such as single trials of a task.
func Read(table schemas.DataTable, reader Reader) *Set {
	columns := lists.Map(table.Columns, func(column schemas.DataColumn) *Variable {
		return &Variable{Heading: column.Heading, cells: lists.Map(column.Cells, func(cell string) string {
			return isMissing.ReplaceAllString(strings.TrimSuffix(strings.ToLower(width.Fold.String(strings.TrimSpace(cell))), "."), "")
		})}
	})
	if len(columns) == 0 || slices.ContainsFunc(columns, func(c *Variable) bool { return len(c.cells) != len(columns[0].cells) }) {
		return nil
	}
	take := func(names *cue.List) (taken []*Variable) {
		if at := slices.IndexFunc(columns, func(c *Variable) bool { return names.In(cue.Split(spelt(c.Heading))) }); at >= 0 {
			taken, columns = append(taken, columns[at]), slices.Delete(columns, at, at+1)
		}
		return taken
	}
	id := take(namesSubject)
	if len(id) > 0 {
		dropSummaries(id[0], columns)
	}
	s := &Set{File: table.File, Identified: len(id) > 0, Group: reader.groupingIn(columns)}
	if arm := reader.Arms.InHeading(table.Title); s.Group == nil && arm != nil && len(columns) > 0 { // Each arm has a sheet of its own.
		whole := &Variable{cells: slices.Repeat([]string{"all"}, len(columns[0].cells))}
		s.Group, columns = &Grouping{Keys: []Key{{arm: "all"}}, Named: true, column: whole}, append(columns, whole)
	}
	if s.Group != nil {
		id = append(id, s.Group.column) // Numbers may start again in each arm.
	}
	if s.Identified && len(columns) > 0 {
		if subjectOf, count := number(id); count < len(subjectOf) {
			if columns = widen(columns, subjectOf, count, slices.Concat(take(namesVisit), take(namesMeasure))); columns == nil {
				return nil
			}
		}
	}
	if len(columns) == 0 {
		return nil
	}
	for _, v := range columns {
		reader.name(v)
		v.categories, v.samples = slices.DeleteFunc(v.levels(), func(level string) bool { return level == "" }), map[part]*Sample{}
	}
	s.Variables, s.Subsets = columns, subsetsOf(columns)
	return s
}

// dropSummaries takes out the rows of means and totals that people add below their data.
func dropSummaries(id *Variable, others []*Variable) {
	areSubjects := lists.Map(id.cells, func(cell string) bool { return cell != "" && !namesSummary.MatchString(cell) })
	for _, column := range append([]*Variable{id}, others...) {
		kept := column.cells[:0]
		for row, cell := range column.cells {
			if areSubjects[row] {
				kept = append(kept, cell)
			}
		}
		column.cells = kept
	}
}

func (r Reader) name(v *Variable) {
	when, rest := observed.WhenIn(spelt(v.Heading))
	if short := strings.Fields(strings.ToLower(rest)); when.Text == "" && len(short) > 1 {
		if when, _ = observed.WhenIn(short[len(short)-1]); when.Text != "" { // A bare "pre" or "post" counts only by itself.
			rest = strings.Join(short[:len(short)-1], " ")
		}
	}
	v.When, v.Name = when, measured.Name(r.Dictionary, thesaurus.Word.ReplaceAllStringFunc(rest, func(word string) string {
		if r.Dictionary.IsAbbreviation(strings.ToUpper(word)) {
			return strings.ToUpper(word)
		}
		return word
	}))
}

// number gives the same number to the rows that agree in some columns, from 0 in the order of the table.
func number(columns []*Variable) (numbers []int, count int) {
	known := map[string]int{}
	for row := range columns[0].cells {
		key := strings.Join(lists.Map(columns, func(c *Variable) string { return c.cells[row] }), "\x00")
		if _, met := known[key]; !met {
			known[key] = len(known)
		}
		numbers = append(numbers, known[key])
	}
	return numbers, len(known)
}

// widen makes a variable of each column at each visit. One that never changes within a subject stays one. It is nil if a subject has a visit twice.
func widen(columns []*Variable, subjectOf []int, count int, visits []*Variable) (wide []*Variable) {
	const mostVisits = 100
	if len(visits) == 0 {
		return nil
	}
	visitOf, visitCount := number(visits)
	names, met := make([]string, visitCount), map[[2]int]bool{}
	for row, visit := range visitOf {
		if met[[2]int{subjectOf[row], visit}] || visitCount > mostVisits {
			return nil
		}
		met[[2]int{subjectOf[row], visit}] = true
		names[visit] = strings.Join(lists.Map(visits, func(c *Variable) string { return c.visitIn(row) }), " ")
	}
	for _, column := range columns {
		if slices.Contains(visits, column) {
			continue
		} else if cells, isSteady := column.bySubject(subjectOf, count); isSteady {
			column.cells, wide = cells, append(wide, column)
			continue
		}
		own := lists.Map(names, func(visit string) *Variable {
			return &Variable{Heading: column.Heading + " " + visit, cells: make([]string, count)}
		})
		for row, cell := range column.cells {
			own[visitOf[row]].cells[subjectOf[row]] = cell
		}
		wide = append(wide, own...)
	}
	return wide
}

func (v *Variable) visitIn(row int) string {
	if _, err := strconv.ParseFloat(v.cells[row], 64); err == nil {
		return strings.Fields(spelt(v.Heading))[0] + " " + v.cells[row]
	}
	return v.cells[row]
}

func (v *Variable) bySubject(subjectOf []int, count int) (cells []string, isSteady bool) {
	cells = make([]string, count)
	for row, cell := range v.cells {
		if known := &cells[subjectOf[row]]; *known == "" {
			*known = cell
		} else if cell != "" && cell != *known {
			return nil, false
		}
	}
	return cells, true
}

// levels are a variable's different cells in order, or nil if it has more than a few.
func (v *Variable) levels() (levels []string) {
	const most = 8
	for _, cell := range v.cells {
		if !slices.Contains(levels, cell) {
			if levels = append(levels, cell); len(levels) > most {
				return nil
			}
		}
	}
	slices.Sort(levels)
	return levels
}

func subsetsOf(variables []*Variable) []Subset {
	const most = 16
	count := len(variables[0].cells)
	subsets, whole := []Subset{{has: slices.Repeat([]bool{true}, count)}}, slices.Repeat([]bool{true}, count)
	for _, v := range variables {
		if namesFlag.In(cue.Split(spelt(v.Heading))) {
			for _, level := range v.levels() {
				subsets = append(subsets, Subset{"those whom the data mark", lists.Map(v.cells, func(cell string) bool { return cell == level })})
			}
			continue
		}
		for i, cell := range v.cells {
			whole[i] = whole[i] && cell != ""
		}
	}
	return append(lists.First(subsets, most), Subset{"those with any value missing", whole})
}
