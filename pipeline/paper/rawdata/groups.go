package rawdata

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/thesaurus"
)

// Reader knows the paper's terms.
type Reader struct {
	Arms       *arms.Set
	Dictionary *thesaurus.Dictionary
}

// Grouping is the column that says which arm a subject is in.
type Grouping struct {
	// Keys are the ways to read it. Unless Named is set the column has only codes, and these are all that they could mean.
	Keys   []Key
	Named  bool
	column *Variable
}

// Key has the cell that stands for each arm.
type Key map[*arms.Arm]string

var (
	namesGroup = cue.Of(`group|grp|arm|treatment|trt|tx|treat|allocation|allocated|condition|cond|intervention|assignment|assigned|randomi*`)
	notAnArm   = cue.Of(`age|blood|ethnic|date|duration|days|prior|previous|received|adherence`)
	// legend is "1 = placebo" in a heading.
	legend = pattern.MustCompile(`(\w+) ?[=:] ?([^,;()=]+)`)
)

// groupingIn prefers a column that names the arms. Of several that have codes, none is taken.
func (r Reader) groupingIn(columns []*Variable) *Grouping {
	const mostCoded = 4
	var coded []*Grouping
	for _, column := range columns {
		levels := slices.DeleteFunc(column.levels(), func(level string) bool { return level == "" })
		heading := cue.Split(spelt(column.Heading))
		if len(levels) < 2 || notAnArm.In(heading) {
			continue
		}
		if key := r.keyTo(column.Heading, levels); len(key) == len(levels) {
			return &Grouping{Keys: []Key{key}, Named: true, column: column}
		}
		if count := len(r.Arms.Arms); namesGroup.In(heading) && len(levels) == count && count <= mostCoded {
			coded = append(coded, &Grouping{column: column, Keys: lists.Map(combin.Permutations(count, count), func(order []int) Key {
				key := Key{}
				for i, at := range order {
					key[r.Arms.Arms[i]] = levels[at]
				}
				return key
			})})
		}
	}
	if len(coded) != 1 {
		return nil
	}
	return coded[0]
}

func (r Reader) keyTo(heading string, levels []string) Key {
	const shortestName = 3 // The data's "A" need not be the paper's group A.
	meanings, key := map[string]string{}, Key{}
	for _, entry := range legend.FindAllStringSubmatch(strings.ToLower(heading), -1) {
		meanings[entry[1]] = entry[2]
	}
	for _, level := range levels {
		name := strings.TrimSpace(strings.ReplaceAll(cmp.Or(meanings[level], level), "_", " "))
		if arm := cmp.Or(r.Arms.InHeading(name), r.Arms.InHeading(strings.ToUpper(name))); arm != nil && len(name) >= shortestName {
			key[arm] = level
		}
	}
	return key
}
