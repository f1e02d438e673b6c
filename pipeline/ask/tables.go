package ask

import (
	"slices"
	"strings"

	"paperaudit/pipeline/paper/thesaurus"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// isGroup reports whether a label names a group and little else.
func (a *asking) isGroup(label string) bool {
	is, known := a.groups[label]
	if !known {
		n := a.named(label)
		asked := a.Terms(strings.Join(slices.Concat(a.sides[:]...), " "))
		is = len(n.own) > 0 && n.own.Except(dosing).ShareIn(n.given, asked, terms{"control", "placebo", "intervention"}) > 0.5 || initials[label] != "" &&
			n.arm != nil
		a.groups[label] = is
	}
	return is
}

// inTable pairs the cells of the two sides, whether the groups head the columns or the rows.
func (a *asking) inTable(t *typed.Table) (found []*candidate) {
	cells := observed.InTable(t, a.isGroup)
	var best casting
	var labelOf func(observed.Cell) string
	inRows := false
	for depth := -maxLabels; depth < maxLabels; depth++ {
		// Headings are counted from the top, and a row's labels from its own.
		level := func(cell observed.Cell) string {
			if depth >= 0 && depth < len(cell.Above) {
				return cell.Above[depth]
			} else if depth < 0 && len(cell.Left)+depth >= 0 && a.isGroup(cell.Left[len(cell.Left)+depth]) {
				return cell.Left[len(cell.Left)+depth]
			}
			return ""
		}
		if next, ok := a.castLabels(lists.Map(cells, level)); ok && next.fit > best.fit-weigh(depth >= 0 && inRows, 0.2) {
			best, labelOf, inRows = next, level, depth < 0
		}
	}
	if labelOf == nil {
		return nil
	}
	a.hasArms = true
	for _, line := range lists.Groups(cells, func(cell observed.Cell) int { return lists.OneIf(inRows)*cell.Column + lists.OneIf(!inRows)*cell.Row }) {
		found = append(found, a.pairs(t, line, best, labelOf)...)
	}
	return found
}

const maxLabels = 6

// castLabels lets the arms that a table lacks compete, so that another dose is not taken for the one that is asked for.
func (a *asking) castLabels(labels []string) (casting, bool) {
	var names []*name
	for _, label := range labels {
		if n := a.named(label); label != "" && !slices.Contains(names, n) {
			names = append(names, n)
		}
	}
	if len(names) < 2 {
		return casting{}, false
	}
	chosen, found := a.cast(names)
	for s, side := range chosen.names {
		isMissing := func(wanted *name) bool {
			return !slices.ContainsFunc(names, func(n *name) bool { return n.arm == wanted.arm })
		}
		if found && side[0].arm != nil && len(a.Arms().Arms) > 2 && slices.ContainsFunc(a.armsCast.names[s], isMissing) && a.armsCast.fit > chosen.fit-0.1 {
			return chosen, false
		}
	}
	return chosen, found
}

// pairs matches each cell of the first exposure with the cell of every other group that has the same further labels.
func (a *asking) pairs(t *typed.Table, line []observed.Cell, cast casting, labelOf func(observed.Cell) string) (found []*candidate) {
	of := func(group []*name) []observed.Cell {
		return slices.DeleteFunc(slices.Clone(line), func(cell observed.Cell) bool {
			return !slices.Contains(group, a.named(labelOf(cell)))
		})
	}
	others := func(cell observed.Cell) terms {
		labels := slices.DeleteFunc(slices.Concat(cell.Above, cell.Left), func(label string) bool { return label == labelOf(cell) })
		return a.Terms(sizeNote.ReplaceAllString(strings.Join(labels, " "), ""))
	}
	groups := [2][][]*name{groupsOf(cast.names[exposure]), groupsOf(cast.names[comparator])}
	firsts := of(groups[exposure][0])
	for i, first := range firsts {
		c := a.fromCell(t, first, labelOf(first))
		wanted := others(first)
		for s := range groups {
			for _, group := range groups[s] {
				cells := of(group)
				isTwin := func(cell observed.Cell) bool {
					return slices.Equal(others(cell), wanted) && sameTime(labelOf(cell), labelOf(first))
				}
				at := slices.IndexFunc(cells, isTwin)
				if len(cells) == len(firsts) && (isTwin(cells[i]) || len(cells) == 1 && cells[0].Row == first.Row &&
					len(wanted.Without(others(cells[0]))) == 0) {
					at = i
				}
				if at >= 0 {
					c.parts[s] = append(c.parts[s], part{cells[at].Figure, a.named(labelOf(cells[at]))})
				}
			}
		}
		// A third label may be that of the total.
		c.alone = len(firsts) == 1 && (cast.among == 2 || len(a.Arms().Arms) == 2)
		if len(c.parts[exposure]) == len(groups[exposure]) && len(c.parts[comparator]) == len(groups[comparator]) {
			found = append(found, c)
		}
	}
	return found
}

func groupsOf(names []*name) (groups [][]*name) {
	for _, n := range names {
		if at := slices.IndexFunc(groups, func(group []*name) bool { return sameGroup(group[0], n) }); at >= 0 {
			groups[at] = append(groups[at], n)
		} else {
			groups = append(groups, []*name{n})
		}
	}
	return groups
}

// sameTime compares the times in two groups' labels. A time that only one has is the length of its treatment.
func sameTime(a, b string) bool {
	first, _ := observed.WhenIn(a)
	second, _ := observed.WhenIn(b)
	return first.Meets(second) || !first.Baseline && !second.Baseline && (first.Text == "" || second.Text == "" || isCourse(a))
}

func isCourse(label string) bool { return course.MatchString(label) }

var (
	describesSample = cue.Of(`baseline|demographic*|characteristic*|sociodemographic*|profile`)
	givesResults    = cue.Of(`outcome*|result*|change*|after|follow|effect*|end|endpoint*|postoperative|post|operative|
		intraoperative|perioperative|surgical|surgery|procedur*|during|week*|month*`)
	comesLater = cue.Of(`postoperative|intraoperative|operative|operation|surgery|anesthesia|anaesthesia|
		death*|mortality|died|complication*, hospital|icu stay`)
)

// fromCell reads what a cell's labels, other than that of its group, say of the outcome and the time.
func (a *asking) fromCell(t *typed.Table, cell observed.Cell, group string) *candidate {
	notGroup := func(labels []string) []string {
		return slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return label == group || label == "" })
	}
	caption := t.Block.Caption
	c := &candidate{table: t, left: notGroup(cell.Left), above: notGroup(cell.Above), context: caption + " " + t.Columns[0].Heading}
	spellOutLetter(c.left, t.Columns[0].Leaf)
	labels := slices.Concat(c.left, c.above)
	if !isCourse(group) && !groupLike.MatchString(group) || strings.Contains(group, ",") {
		labels = append(labels, group)
	}
	for _, label := range labels {
		if when, _ := observed.WhenIn(label); when.Text != "" {
			if c.times = append(c.times, when); !c.when.Baseline || changed.In(cue.Split(label)) {
				c.when = when
			}
		}
		c.change = c.change || typed.Changes.In(cue.Split(label))
	}
	title := cue.Split(caption)
	c.change = c.change || typed.Changes.In(title) && !slices.ContainsFunc(t.Rows, isBaselineRow) && !slices.ContainsFunc(t.Columns, isBaselineColumn)
	if c.change && c.when.Baseline && len(c.times) > 1 {
		c.when = c.times[len(c.times)-1]
	}
	isEntry := t.Kind == schemas.TableBaseline && !givesResults.In(title) && (describesSample.In(title) || caption == "")
	if isEntry && !comesLater.In(cue.Split(strings.Join(labels, " "))) {
		c.when = observed.When{Text: "baseline", Baseline: true}
	} else if when := timeOfCaption(caption); c.when.Text == "" && (when.Counted || when.Baseline && !givesResults.In(title)) {
		c.when, c.times = when, append(c.times, when)
	}
	return c
}

// spellOutLetter gives a row that is labelled "A" its column's heading, without which it names nothing.
func spellOutLetter(labels []string, heading string) {
	if last := len(labels) - 1; last >= 0 && len(labels[last]) == 1 {
		labels[last] = strings.ReplaceAll(heading, "/", " ") + " " + labels[last]
	}
}

var course = pattern.MustCompile(`(?i)\d+-(?:d|day|week|month)\b|\b(?:for|every) \d`)

func isBaselineRow(row table.Row) bool { return isBaseline(row.Label) }

func isBaselineColumn(column typed.Column) bool { return column.Time == "baseline" }

func untimed(label string) terms {
	_, rest := observed.WhenIn(label)
	return thesaurus.Stems(rest)
}

// timeOfCaption takes a counted time only after a word such as "at", since a caption may also give an age or a dose.
func timeOfCaption(caption string) observed.When {
	when, _ := observed.WhenIn(caption)
	before, _, _ := strings.Cut(caption, when.Text)
	if when.Counted && !opensTime.MatchString(before) {
		return observed.When{}
	}
	return when
}

var opensTime = pattern.MustCompile(`(?i)(?:\b(?:at|after|by|to|over|during|through|on|within|and|first|the)|[,.:]) $|\($`)
