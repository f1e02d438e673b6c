package arms

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
)

// entry is one group of a roster: a row of headings that lists the arms.
type entry struct {
	printed string
	sized   bool
	// arm is the one that its words name, or nil.
	arm *Arm
}

// mostArms is more than any but a few experiments have. A longer row lists sites, items or times.
const mostArms = 8

var (
	// summaries say what a column's cells hold, and not whose they are.
	summaries = pattern.MustCompile(`[(\[]?\b[nN]o?\.? ?[=:] ?\d[\d,]*[)\]]?|` +
		`[(\[][^()]*(?:%|\bSD\b|\bSEM?\b|\bIQR\b|\bCI\b)[^()]*[)\]]|` +
		`(?i:\b(?:mean|median)\b.*|\bn\b|\bno\.)|[*†‡§¶#%]|\^\S*`)
	// Totals matches the heading of a column for everybody.
	Totals    = cue.Of(`^total|all|overall|whole|entire|combined|both|pooled|full ~2 $`)
	notGroups = cue.Of(`p|vs|versus|difference|differences|ratio|statistic*|significance|ci|baseline|pre|post|pretest|posttest|change|completers|
		dropouts|responders|minus|between`)
	// variants tell apart two arms that share a name.
	variants = cue.Of(`#|high|higher|low|lower|medium|plus|with|without|alone|only|early|late|left|right|short|long|single|double`)
)

// GroupIn returns the words of a heading that may name a group: "Aspirin group" for "Aspirin group (n = 20), mean (SD)".
func GroupIn(heading string) string {
	name := wording.OneLine(summaries.ReplaceAllString(heading, " "))
	name = strings.Trim(strings.ReplaceAll(name, "( )", ""), " ,;:/±")
	if strings.Count(name, "(") > strings.Count(name, ")") {
		name += ")"
	}
	return name
}

// SizeUnder returns the n that a table's first row of numbers gives a column, or zero.
func SizeUnder(t *table.Table, c int) int {
	first := slices.IndexFunc(t.Rows, HasDigits)
	if first < 0 {
		return 0
	}
	row := t.Rows[first]
	if count, ok := t.Count(row, c); ok && count.Percent.Value == 100 && Totals.In(cue.Split(row.Label)) {
		return count.Count
	}
	return row.Sizes[c]
}

// HasDigits reports whether a row has a number after its first cell.
func HasDigits(row table.Row) bool {
	return slices.ContainsFunc(row.Cells[1:], func(cell table.Cell) bool { return strings.ContainsAny(cell.Plain, "0123456789") })
}

func headingKey(name string) string {
	var key []string
	for _, word := range cue.Split(name).Words {
		if !groupNouns()[word.Text] {
			key = append(key, words.Singular(word.Text))
		}
	}
	return strings.Join(key, " ") + strings.Repeat("+", strings.Count(name, "+"))
}

// enlist holds an experiment's arms to the first table that lists them, since headings name each arm once and nothing else.
// It adds the arms that the prose hid, drops those that were misread, and reports whether there was such a table.
func (s *survey) enlist(set *Set) bool {
	if !set.Assigned {
		return false
	}
	roster, place := s.findRoster(set)
	if roster == nil {
		return false
	}
	a := &assembly{survey: s}
	spare := lists.Filter(set.Arms, func(arm *Arm) bool { return !slices.ContainsFunc(roster, func(e entry) bool { return e.arm == arm }) })
	set.byHeading = map[string]*Arm{}
	for _, e := range roster {
		l := s.labelOfHeading(e.printed, place)
		switch {
		case e.arm != nil && !slices.Contains(a.arms, e.arm):
			a.arms = append(a.arms, e.arm)
		case e.arm != nil:
			e.arm = a.addVariant(e, l, roster)
		default:
			e.arm, spare = a.addUnmatched(l, spare, roster)
		}
		set.byHeading[headingKey(e.printed)] = e.arm
	}
	// Healthy controls are often left out of the patients' table, and a second experiment has a table of its own.
	lacksControl := !slices.ContainsFunc(a.arms, (*Arm).IsControl) && len(spare) == 1
	for _, arm := range spare {
		if lacksControl && arm.IsControl() && arm.uses() >= fewestSentences || s.headsSizedColumn(set, arm) {
			a.arms = append(a.arms, arm)
		}
	}
	slices.SortStableFunc(a.arms, func(x, y *Arm) int { return cmp.Or(x.place-y.place, cmp.Compare(amountOf(y.Dose), amountOf(x.Dose))) })
	a.rank()
	set.Arms = a.arms
	return true
}

// headsSizedColumn reports whether some table of the groups as they began gives the arm a size.
func (s *survey) headsSizedColumn(set *Set, arm *Arm) bool {
	return slices.ContainsFunc(s.paper.Tables, func(t *table.Table) bool {
		return len(t.Header) > 0 && study.IsBaseline(t) && slices.ContainsFunc(entriesOf(t, len(t.Header)-1, set),
			func(e entry) bool { return e.arm == arm && e.sized })
	})
}

// findRoster prefers a row with sizes to one without, and also returns its table's place.
func (s *survey) findRoster(set *Set) (roster []entry, place int) {
	for i, t := range s.paper.Tables {
		for r := range slices.Backward(t.Header) {
			entries := entriesOf(t, r, set)
			if !isRoster(entries, i == 0 && s.paper.Design.Kind == study.RandomisedTrial, study.IsBaseline(t)) {
				continue
			}
			if !slices.ContainsFunc(entries, func(e entry) bool { return !e.sized }) {
				return entries, len(s.paper.Sentences) + i
			}
			if roster == nil && len(entries) >= min(len(set.Arms), 3) {
				roster, place = entries, len(s.paper.Sentences)+i
			}
		}
	}
	return roster, place
}

func entriesOf(t *table.Table, r int, set *Set) (entries []entry) {
	for c, column := range t.Columns {
		name := GroupIn(column.Headings[r].Printed)
		text := phrase.Read(name)
		if c == 0 || len(text.Words) == 0 || Totals.In(text.Text) || notGroups.In(text.Text) || column.NamesP() && column.Leaf == column.Heading ||
			notation.ScaleIn(name) == notation.Ratio {
			continue
		}
		e := entry{printed: name, sized: column.Size > 0 || SizeUnder(t, c) > 0, arm: set.InHeading(name)}
		if e.arm != nil && !e.arm.IsControl() && denial.In(text.Text) && !denial.In(cue.Split(e.arm.Name)) {
			e.arm = nil // "No intervention"
		}
		known := slices.ContainsFunc(entries, func(other entry) bool { return headingKey(other.printed) == headingKey(name) })
		// An abbreviation that follows two arms in a row of them is a third.
		follows := len(entries) >= 2 && abbreviation.IsShortForm(name) && !notation.NamesTest(name) && study.IsBaseline(t)
		isGroup := e.sized && len(text.Words) <= longestLabel || (e.arm != nil || mayName.In(text.Text) || follows) && len(text.Words) < longestName
		if !known && isGroup && headingKey(name) != "" {
			entries = append(entries, e)
		}
	}
	return entries
}

var denial = cue.Of(`^no|non|without`)

// isRoster asks that a third of the headings name known arms, unless they head a trial's first table, and that two which name one arm differ as doses do.
func isRoster(entries []entry, opensTrial, ofBaseline bool) bool {
	named := lists.Filter(entries, func(e entry) bool { return e.arm != nil })
	for i, e := range named {
		repeats := func(other entry) bool {
			return other.arm == e.arm && !isVariant(e.printed) && !isVariant(other.printed)
		}
		if slices.ContainsFunc(named[:i], repeats) {
			return false
		}
	}
	sized := !slices.ContainsFunc(entries, func(e entry) bool { return !e.sized })
	grouped := !slices.ContainsFunc(entries, func(e entry) bool { return !mayName.In(cue.Split(e.printed)) })
	return len(entries) >= 2 && len(entries) <= mostArms && (3*len(named) >= len(entries) || opensTrial && (sized && ofBaseline || grouped))
}

func isVariant(name string) bool { return variants.In(cue.Split(name)) || isCombination(name) }

// labelOfHeading makes a label of any heading. One that could be taken for a time or a dose counts in prose only before "group".
func (s *survey) labelOfHeading(printed string, place int) *label {
	text := phrase.Read(printed)
	bare := text.Print(cue.Match{To: len(text.Words)})
	if code, rest, _ := strings.Cut(bare, " "); groupNouns()[strings.ToLower(code)] && len(rest) > 1 && !groupCode.IsAt(text.Text, 0) {
		bare = rest
	}
	l := s.newLabel(bare)
	if l == nil {
		l = &label{printed: bare, name: s.glossary.Name(bare), words: strings.Fields(strings.Trim(headingKey(bare), "+")), kind: partLabel}
		if len(l.words) == 0 {
			l.words = []string{text.At(0)}
		}
	}
	if text.Words[0].IsNumber() {
		l.kind = partLabel
	}
	if dose, found := Doses.Find(text.Whole); found {
		l.dose = text.Whole.Printed(dose)
	}
	l.places, l.headings, l.calledControl = []int{place}, 1, l.calledControl || inert.In(text.Whole) && !isCombination(printed)
	return l
}

// addVariant makes an arm of a heading that names one which an earlier heading has taken.
func (a *assembly) addVariant(e entry, l *label, roster []entry) *Arm {
	arm, first := a.newArm(l), e.arm
	arm.place = first.place
	if l.dose != "" && !strings.Contains(e.printed, "+") {
		heading := roster[slices.IndexFunc(roster, func(other entry) bool { return other.arm == first })].printed
		arm.Name, first.Dose = first.Name, a.labelOfHeading(heading, 0).dose
		arm.shareName()
		first.shareName()
	}
	return arm
}

// addUnmatched gives a heading to the one spare arm that it can be, or else makes an arm of it. It returns the arms that are still spare.
func (a *assembly) addUnmatched(l *label, spare []*Arm, roster []entry) (*Arm, []*Arm) {
	unmatched := lists.Filter(roster, func(e entry) bool { return e.arm == nil })
	fits := lists.Filter(spare, func(arm *Arm) bool { return arm.IsControl() == (controlnessOf(l) >= standardCare) })
	alike := lists.Filter(fits, func(arm *Arm) bool { return len(study.Shared(phrase.Stems(arm.Name), l.stems)) > 0 })
	switch {
	case len(alike) == 1:
		fits = alike
	case len(unmatched) == 1 && len(spare) == 1:
		fits = spare
	case len(fits) != 1 || !fits[0].IsControl():
		arm := a.newArm(l)
		arm.place = len(roster)
		return arm, spare
	}
	arm := fits[0]
	if arm.add(l); arm.Unnamed && l.kind == specificLabel {
		arm.Name, arm.Unnamed = l.name, false
	}
	arm.Name, a.arms = cmp.Or(arm.Name, l.name), append(a.arms, arm)
	return arm, lists.Filter(spare, func(other *Arm) bool { return other != arm })
}
