package rawdata

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/measured"
	"paperaudit/pipeline/paper/thesaurus"
)

// Sample is what some subjects have in one variable.
type Sample struct {
	// Given counts the subjects whose cell is not missing.
	Subjects, Given int
	// Numbers are the cells that hold one, and Uncoded those of them that cannot be a code for a missing value.
	Numbers, Uncoded []float64
	byLevel          map[string]int
}

// part is some of the subjects.
type part struct {
	subset int
	group  string
}

// codesForMissing are what people type where a statistics program wants a number.
var codesForMissing = []float64{-1, -9, -88, -99, -999, -9999, 88, 99, 888, 999, 9999}

// Sample takes the subjects of the nth subset who have a group's cell, or all of them for "".
func (s *Set) Sample(v *Variable, subset int, group string) *Sample {
	if known := v.samples[part{subset, group}]; known != nil {
		return known
	}
	sample := &Sample{byLevel: map[string]int{}}
	for i, cell := range v.cells {
		if !s.Subsets[subset].has[i] || group != "" && s.Group.column.cells[i] != group {
			continue
		}
		sample.Subjects, sample.Given = sample.Subjects+1, sample.Given+lists.OneIf(cell != "")
		if v.categories != nil {
			sample.byLevel[cell]++
		}
		if value, err := strconv.ParseFloat(cell, 64); err == nil && value-value == 0 {
			if sample.Numbers = append(sample.Numbers, value); !slices.Contains(codesForMissing, value) {
				sample.Uncoded = append(sample.Uncoded, value)
			}
		}
	}
	v.samples[part{subset, group}] = sample
	return sample
}

// Count counts the cells that are one of some levels.
func (s *Sample) Count(levels []string) (n int) {
	for _, level := range levels {
		n += s.byLevel[level]
	}
	return n
}

// Tie is how surely a variable is what a paper's label names.
type Tie int

// The ties.
const (
	Untied Tie = iota
	// Loose needs numbers that agree to bear it out.
	Loose
	Firm
)

// TieTo goes by all of a value's labels, or by its own without those that head its part of the table.
func (v *Variable) TieTo(value measured.Value) Tie {
	return max(v.tieTo(value.Name), v.tieTo(value.Own))
}

// tieTo compares the variable's name with a paper's, which it may shorten to some of its words or to their initials.
func (v *Variable) tieTo(name thesaurus.Terms) Tie {
	const fewestInitials = 3
	initials := strings.Join(lists.Map(name, func(term string) string { return term[:min(1, len(term))] }), "")
	switch {
	case measured.Same(v.Name, name):
		return Firm
	case len(v.Name) == 0:
		return Untied
	case len(v.Name.Without(name)) == 0, len(name.Without(v.Name)) == 0, len(initials) >= fewestInitials && slices.Contains(v.Name, words.Stem(initials)):
		return Loose
	}
	return Untied
}

var (
	yes, no = words.Set(`1 1.0 y yes true present`), words.Set(`0 0.0 n no false absent`)
	women   = words.Set(`f w female females woman women girl girls`)
	men     = words.Set(`m male males man men boy boys`)
)

// Counted returns the cells that a paper's count is of: those that say yes, or those that name its category.
func (v *Variable) Counted(value measured.Value, dictionary *thesaurus.Dictionary) (levels []string, tie Tie) {
	all := v.categories
	if len(all) == 0 {
		return nil, Untied
	}
	those := func(are func(string) bool) []string {
		return slices.DeleteFunc(slices.Clone(all), func(level string) bool { return !are(level) })
	}
	if len(those(func(level string) bool { return yes()[level] || no()[level] })) == len(all) {
		tie = v.TieTo(value)
		// "Sex" or "Smoking" does not say what a 1 stands for in the row "Female" or "Never" below it.
		if len(value.Own.Without(v.Name)) == len(value.Own) {
			tie = Untied
		}
		return those(func(level string) bool { return yes()[level] }), tie
	}
	sex := measured.Name(dictionary, "sex gender")
	if len(v.Name) > 0 && len(v.Name.Without(sex)) == 0 && len(those(func(level string) bool { return women()[level] || men()[level] })) == len(all) {
		for names, are := range map[string]func() map[string]bool{"women woman female girls": women, "men man male boys": men} {
			if own := value.Name.Without(sex); len(own) == 1 && measured.Name(dictionary, names).Has(own[0]) {
				return those(func(level string) bool { return are()[level] }), Firm
			}
		}
	}
	levels = those(func(level string) bool {
		own := measured.Name(dictionary, strings.ReplaceAll(level, "_", " "))
		return len(own) > 0 && !thesaurus.IsNumber(own[0]) && (measured.Same(own, value.Own) || measured.Same(slices.Concat(v.Name, own), value.Name))
	})
	if len(levels) == 0 {
		return nil, Untied
	}
	return levels, max(Loose, v.tieTo(value.Name.Without(measured.Name(dictionary, levels[0]))))
}
