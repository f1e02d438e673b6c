package summary

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/table"
)

// role is the part of a summary that a column or a row holds, when its label says nothing else.
type role int

const (
	noRole role = iota
	meanRole
	medianRole
	sdRole
	rangeRole
	scaleRole
	quartilesRole
	minRole
	maxRole
	lowerRole
	upperRole
	sizeRole
	// otherRole stands among the parts, and is not read.
	otherRole
)

var roles = []*pattern.Pattern{
	meanRole:      onlyWords(`(?:mean|average|m)(?: score)?(?: ?[±(,].*)?`),
	medianRole:    onlyWords(`(?:median|mdn)(?: ?[(\[,].*)?`),
	sdRole:        onlyWords(sdWords),
	rangeRole:     onlyWords(`(?:(?:observed|actual) )?` + rangeWords + `(?: \(` + rangeWords + `\))?`),
	scaleRole:     onlyWords(`(?:possible|theoretical|scale|potential)(?: score)? range|possible scores?`),
	quartilesRole: onlyWords(quartileWords),
	minRole:       onlyWords(`min(?:imum|\.)?|lowest`),
	maxRole:       onlyWords(`max(?:imum|\.)?|highest`),
	lowerRole:     onlyWords(`Q1|P25|25(?:th|%)(?: percentile)?|(?:lower|first|1st) quartile`),
	upperRole:     onlyWords(`Q3|P75|75(?:th|%)(?: percentile)?|(?:upper|third|3rd) quartile`),
	sizeRole:      onlyWords(`n|obs\.?|observations`),
	otherRole:     onlyWords(`SEM?|skew\w*|kurt\w*|variance|mode|CV.*|α|alpha|missing|95 ?% CI`),
}

func onlyWords(words string) *pattern.Pattern {
	return pattern.MustCompile(`(?i)^[-•(\[ ]*(?:` + words + `)[)\]]?$`)
}

func roleOf(label string) role {
	const longest = 40
	if label == "" || len(label) > longest {
		return noRole
	}
	return role(max(0, slices.IndexFunc(roles, func(p *pattern.Pattern) bool { return p != nil && p.MatchString(label) })))
}

// setAround gives the indices of the parts that belong with the one at an index. A run of parts divides into sets wherever a role recurs.
func setAround(all []role, at int, together func(i int) bool) map[role]int {
	const reach = 60
	first := at
	for first > max(0, at-reach) && all[first] != noRole && all[first-1] != noRole && together(first-1) {
		first--
	}
	set := map[role]int{}
	for i := first; i < min(len(all), at+reach) && (i == at || all[i] != noRole && together(i)); i++ {
		if _, recurs := set[all[i]]; recurs && all[i] != otherRole {
			if i > at {
				break
			}
			if all[i] == all[i-1] {
				return nil // "Mean, Mean, SD, SD" is in another order.
			}
			clear(set)
		}
		set[all[i]] = i
	}
	return set
}

// addAcross adds the parts in the columns beside a mean or a median.
func (t sheetReader) addAcross(found *Summary, columnRoles []role) {
	c := found.Columns[0]
	if at := slices.Index(columnRoles, scaleRole); at > 0 {
		found.Scale = boundsOf(notation.ParseBounds(found.Row.Cells[at].Plain, t.DecimalComma)...)
	}
	if columnRoles[c] == noRole {
		return
	}
	above := func(c int) string {
		return t.Columns[c].Heading[:len(t.Columns[c].Heading)-len(t.Columns[c].Leaf)]
	}
	// A heading whose span was lost stands over the first of its columns only.
	set := setAround(columnRoles, c, func(i int) bool { return i > 0 && (above(i) == above(c) || above(max(i, c)) == "") })
	t.addParts(found, set, func(i int) table.Cell {
		found.Columns = append(found.Columns, i)
		return found.Row.Cells[i]
	})
}

// addDown adds the parts in the rows around a mean or a median.
func (t sheetReader) addDown(found *Summary, r int, rowRoles []role) {
	set := setAround(rowRoles, r, func(int) bool { return true })
	_, hasMean := set[meanRole]
	if _, hasMedian := set[medianRole]; rowRoles[r] == noRole && (hasMean || hasMedian) {
		return // The rows below are a summary of their own.
	}
	if rowRoles[r] != noRole {
		found.Name = found.Row.Headings[found.Columns[0]]
		for above := r - 1; above >= 0; above-- {
			if rowRoles[above] == noRole {
				found.Name = t.Rows[above].Label
				break
			}
		}
	}
	t.addParts(found, set, func(i int) table.Cell {
		found.Others = append(found.Others, t.Rows[i].Sentence)
		return t.Rows[i].Cells[found.Columns[0]]
	})
}

func (t sheetReader) addParts(found *Summary, set map[role]int, take func(int) table.Cell) {
	number := func(part role) (notation.Number, bool) {
		if at, has := set[part]; has {
			return t.Number(take(at))
		}
		return notation.Number{}, false
	}
	ends := func(both, lower, upper role) *Bounds {
		if at, has := set[both]; has {
			return boundsOf(notation.ParseBounds(take(at).Plain, t.DecimalComma)...)
		}
		low, hasLow := number(lower)
		if high, hasHigh := number(upper); hasLow && hasHigh {
			return boundsOf([2]notation.Number{low, high})
		}
		return nil
	}
	if found.Mean != nil && found.Spread == nil {
		if sd, ok := number(sdRole); ok {
			found.Spread, found.IsSD = &sd, true
		}
	}
	found.Range = cmp.Or(found.Range, ends(rangeRole, minRole, maxRole))
	if found.Median != nil {
		found.Quartiles = cmp.Or(found.Quartiles, ends(quartilesRole, lowerRole, upperRole))
	}
	if n, ok := number(sizeRole); ok && n.IsWhole() {
		found.N = int(n.Value)
	}
}
