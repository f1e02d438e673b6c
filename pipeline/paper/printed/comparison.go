package printed

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/study"
)

// Comparison is two groups' own numbers in a sentence, with the p-value that follows them.
type Comparison struct {
	Span, PSpan notation.Span
	P           notation.P
	// Either Counts or Groups is set. Counts are those with the outcome and those without, in each group.
	Counts *[2][2]int
	Groups *[2]Group
}

// Group is a mean with its SD and n.
type Group struct {
	Mean, SD notation.Number
	N        int
}

var (
	countOfBase = pattern.MustCompile(`(?:^|[^\d.,/\pL-])((` + notation.Count + `)(?: ?/ ?| (?:out )?of (?:the )?)(` + notation.Count + `))`)
	meanAndSD   = pattern.MustCompile(`(?:^|[^\d.,-])((` + notation.Signed + `)(?: ?\pL[\pL/]*| ?%)?(?: ?± ?|,? \(?SD ?=? ?)(` + notation.Unsigned + `))`)
	groupSize   = pattern.MustCompile(`\b[nN] ?= ?(` + notation.Count + `)|\b(?:the|in|among) (` + notation.Count + `) \pL+`)
	isTime      = pattern.MustCompile(`(?:min\pL*|hours|days|weeks|months|years)$`)
	perGroup    = pattern.MustCompile(`^(?: \pL+){0,3} (?:per|each)\b`)
	testsKind   = pattern.MustCompile(`(\pL+)(?:'s)? (?:t[ -]test|chi[ -]?square|χ2)`)
	// notOfGroups shows that the two numbers are one group's, at two times or by two methods.
	notOfGroups = pattern.MustCompile(`(?i)\b(?:before|baseline|pre|paired|same|both|from|SEM?|standard error|median|adjusted)\b`)
)

// Comparison reads a sentence that has just two fractions, or just two means with their SDs and sizes, and one plain p-value after them.
func (p *Passage) Comparison() (found Comparison, ok bool) {
	plain := p.Normal.Plain
	tested := study.Filter(p.Reports, func(r Report) bool { return r.P != nil })
	if len(tested) != 1 || p.Intervals != nil || p.Sheet != nil || tested[0].P.Label != "" || !tested[0].P.IsProbability() || notOfGroups.MatchString(plain) {
		return found, false
	}
	if named := testsKind.FindStringSubmatch(plain); tested[0].Test != nil || named != nil && !isHarmless(cue.Split(named[1])) {
		return found, false // The test has a statistic of its own, or is "nested" or "modified".
	}
	found.P, found.PSpan = *tested[0].P, tested[0].PSpan
	fractions, means := countOfBase.FindAllStringSubmatchIndex(plain, -1), meanAndSD.FindAllStringSubmatchIndex(plain, -1)
	pair := slices.Concat(fractions, means)
	if len(pair) != 2 || len(fractions) == 1 || pair[1][3] > found.PSpan.Start {
		return found, false
	}
	found.Span = notation.Span{Start: pair[0][2], End: found.PSpan.End}
	if means == nil {
		found.Counts = readCounts(plain, pair)
	} else {
		found.Groups = readGroups(p.Normal, pair)
	}
	return found, found.Counts != nil || found.Groups != nil
}

func readCounts(plain string, pair [][]int) *[2][2]int {
	var cells [2][2]int
	for i, match := range pair {
		count, _ := notation.ParseCount(plain[match[4]:match[5]])
		base, _ := notation.ParseCount(plain[match[6]:match[7]])
		if cells[i] = [2]int{count, base - count}; count > base || base < 2 || partOfNumber.MatchString(plain[match[3]:]) {
			return nil
		}
	}
	return &cells
}

func readGroups(text notation.Text, pair [][]int) *[2]Group {
	plain, sizes := text.Plain, groupSize.FindAllStringSubmatchIndex(text.Plain, -1)
	sizes = slices.DeleteFunc(sizes, func(match []int) bool { return isTime.MatchString(plain[match[0]:match[1]]) })
	if len(sizes) == 1 && perGroup.MatchString(plain[sizes[0][1]:]) {
		sizes = append(sizes, sizes[0])
	}
	if len(sizes) != 2 {
		return nil
	}
	var groups [2]Group
	for i, match := range pair {
		groups[i].Mean, _ = notation.ParseNumber(plain[match[4]:match[5]], text.DecimalComma)
		groups[i].SD, _ = notation.ParseNumber(plain[match[6]:match[7]], text.DecimalComma)
		groups[i].N, _ = notation.ParseCount(plain[max(sizes[i][2], sizes[i][4]):max(sizes[i][3], sizes[i][5])])
		if groups[i].N < 2 || groups[i].SD.Value == 0 {
			return nil
		}
	}
	return &groups
}
