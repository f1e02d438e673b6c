package summary

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
)

// Excess is some words that give a share of a group of people, which may come to more than all of it.
type Excess struct {
	Span    notation.Span
	Percent float64
	// IsSum is set where several rounded shares were added.
	IsSum bool
	Doubt string
}

const (
	people  = `(?:patients|participants|respondents|subjects|women|men|children|students|infants|adults|nurses|animals|mice|rats)\b`
	percent = `(\d{1,3}(?:\.\d+)?) ?%`
	sex     = `(males?|females?|men|women|boys|girls)\b`
)

var (
	shareOfPeople = pattern.MustCompile(`(?:^|[ (])(1\d\d(?:\.\d+)?) ?%\)? of (?:the |all )?` + people + `(?: (?:were|had|reported|\pL+ed)\b)`)
	countOfPeople = pattern.MustCompile(`(?:^|[ (])(\d{1,3}) (?:out )?of (?:the )?(\d{1,3}) ` + people + `(?: \pL|[.,])`)
	bothSexes     = pattern.MustCompile(percent + `\)? (?:were )?` + sex + `,? (?:and |while )?(?:\d+ \()?` + percent + `\)? (?:were )?` + sex)
	// numbered stands before a number that is no count.
	numbered = pattern.MustCompile(`(?i)(?:\b(?:day|week|month|year|age|page|table|figure|score|to|mean|average|total|and|or)|\d|[<>≥≤=])[ (]*$`)
)

// Excesses lists a sentence's shares of people that have no base or percentage beside them for another check to use.
func Excesses(p *printed.Passage) (all []Excess) {
	plain := p.Normal.Plain
	value := func(match []int, group int) float64 {
		number, _ := strconv.ParseFloat(plain[match[2*group]:match[2*group+1]], 64)
		return number
	}
	for _, m := range shareOfPeople.FindAllStringSubmatchIndex(plain, -1) {
		if !numbered.MatchString(plain[:m[2]]) {
			all = append(all, Excess{Span: notation.Span{Start: m[2], End: m[1]}, Percent: value(m, 1)})
		}
	}
	for _, m := range countOfPeople.FindAllStringSubmatchIndex(plain, -1) {
		if value(m, 2) > 0 && !numbered.MatchString(plain[:m[2]]) && !strings.Contains(plain[m[1]:], "%") {
			all = append(all, Excess{notation.Span{Start: m[2], End: m[5]}, 100 * value(m, 1) / value(m, 2), false, "the two numbers may count different things"})
		}
	}
	for _, m := range bothSexes.FindAllStringSubmatchIndex(plain, -1) {
		if isMale(plain[m[4]:m[5]]) != isMale(plain[m[8]:m[9]]) && strings.Contains(plain[m[0]:m[1]], "were") &&
			!strings.Contains(plain[m[1]:], "respectively") {
			all = append(all, Excess{Span: notation.Span{Start: m[0], End: m[1]}, Percent: value(m, 1) + value(m, 3), IsSum: true})
		}
	}
	return all
}

func isMale(word string) bool { return word[0] == 'm' || word[0] == 'b' }

// exclusive are sets of categories of which each person is in one.
var exclusive = []*pattern.Pattern{
	category(`males?|females?|men|women|boys|girls`),
	category(`yes|no`),
	category(`never|former|(?:never|former|ex|past|current|non)[ -]?smok\w+|current`),
	category(`single|married|divorced|widowed|separated|never married`),
	category(`urban|rural|suburban`),
	category(`underweight|normal(?: weight)?|overweight|obese`),
	category(`employed|unemployed|retired`),
	category(`none|illiterate|(?:primary|secondary|tertiary|high|middle)(?: school| education)?|university`),
	category(`(?:(?:stage|class|ASA|NYHA) )?(?:I|II|III|IV)`),
}

func category(words string) *pattern.Pattern {
	return pattern.MustCompile(`(?i)^[-• ]*(?:` + words + `)(?:,? ?(?:n|no\.)? ?\(%\)|, %)?$`)
}

// AreSexes reports whether a label is that of one of the sexes.
func AreSexes(label string) bool { return exclusive[0].MatchString(label) }

var band = pattern.MustCompile(`^(?:([<≤>≥]) ?([\d.]+)|([\d.]+) ?(?:-|to) ?([\d.]+)|([\d.]+)\+)(?: \pL+)?$`)

// bandOf reads "18-29", "< 18" or "65+".
func bandOf(label string) (low, high float64, ok bool) {
	match := band.FindStringSubmatch(label)
	if match == nil {
		return 0, 0, false
	}
	low, _ = strconv.ParseFloat(match[2]+match[3]+match[5], 64)
	if high, _ = strconv.ParseFloat(match[4], 64); match[4] == "" {
		high = math.Inf(1)
	}
	if match[1] == "<" || match[1] == "≤" {
		return math.Inf(-1), low, true
	}
	return low, high, true
}

// ExclusiveRows lists the indices of each run of rows whose labels exclude each other.
func ExclusiveRows(t *table.Table) (runs [][]int) {
	const bands = -2
	var run []int
	lastKind, lastHigh := -1, 0.0
	for r, row := range t.Rows {
		kind := slices.IndexFunc(exclusive, func(p *pattern.Pattern) bool { return p.MatchString(row.Label) })
		low, high, isBand := bandOf(row.Label)
		if isBand {
			kind = bands
		}
		recurs := slices.ContainsFunc(run, func(other int) bool { return t.Rows[other].Label == row.Label })
		if kind != lastKind || kind == -1 || recurs || isBand && low < lastHigh {
			runs, run = append(runs, run), nil
		}
		run, lastKind, lastHigh = append(run, r), kind, high
	}
	return slices.DeleteFunc(append(runs, run), func(run []int) bool { return len(run) < 2 })
}
