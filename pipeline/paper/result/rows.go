package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
)

// rowLabel is what a row's first cells say.
type rowLabel struct{ name, units, timepoint string }

// rowLabels reads a table's rows from the top, since "Week 8" is of the outcome named above it.
type rowLabels struct {
	Reader
	// width is how many columns stand before the first arm's.
	width int
	above rowLabel
}

var (
	// traits are never outcomes, and show up in tables that mix baseline and follow-up.
	traits = cue.Of(`^age|sex|gender|male|males|female|females|men|women|height|race|ethnicity|education|marital|married|n|number|events|patients|participants ?years|yr|y|n $`)
	// categories only make sense under the row above.
	categories  = cue.Of(`^yes|no|none|mild|moderate|severe|low|medium|high|good|fair|poor|excellent|other|others|total|any|all|grade|present|absent|positive|negative|left|right|i|ii|iii|iv|# ?to ?# $`)
	summaryRows = cue.Of(`^rate|risk|number|events per, ^main|primary|sensitivity|intention|per|itt|complete ~3 analysis|protocol|case, ^mean|median|change|difference|adjusted|unadjusted|δ|final|end|after|post ~4 $`)
	pointers    = cue.Of(`of these|them|which|above, ^if|when`)
	labelEnds   = cue.Of(`n|no|mean|median|sd|se|sem|iqr|%`)
)

func (l *rowLabels) read(cells []table.Cell) (rowLabel, bool) {
	cells = lists.Filter(cells[:l.width], func(cell table.Cell) bool { return cell.Printed != "" })
	if len(cells) == 0 {
		return rowLabel{}, false
	}
	text := phrase.Read(cells[0].Wording())
	own, namesBaseline, namesChange := l.labelOf(text), false, false
	for _, cell := range cells {
		label := phrase.Read(cell.Wording())
		for _, when := range phrase.TimesInLabel(label) {
			if own.timepoint == "" && !when.Baseline {
				own.timepoint = label.Printed(when.Match)
			}
		}
		if aside := label.Bracket(len(label.Words)); own.timepoint == "" && phrase.TimeIn(aside) == aside {
			own.timepoint = aside // "Pain (5 minutes)"
		}
		namesBaseline, namesChange = namesBaseline || typed.AtBaseline.In(label.Whole), namesChange || typed.Changes.In(label.Whole)
	}
	times := phrase.TimesInLabel(text)
	isTime := len(times) > 0 && times[0].From <= 1 && (own.name == "" || times[0].To+1 >= len(text.Words))
	switch {
	case isTime || summaryRows.In(text.Text) && (own.name == "" || text.At(1) == "per"):
		own.name, own.units = l.above.name, l.above.units
	case categories.In(text.Text) && l.above.name != "":
		own.name = l.above.name + ", " + strings.ToLower(text.Raw)
	case !traits.In(text.Text):
		l.above = own
	}
	return own, own.name != "" && (!namesBaseline || namesChange) && !traits.In(text.Text)
}

// labelOf parts "Total sleep time, min" into name and units.
func (l *rowLabels) labelOf(text phrase.Text) (label rowLabel) {
	times := phrase.Times(text)
	end := 0
	for end < len(text.Words) && (end == 0 || text.Joined(end) || !text.Pauses(end) && (!labelEnds.IsAt(text.Text, end) || text.Names(end+1))) {
		if end > 0 && slices.ContainsFunc(times, func(m phrase.Moment) bool {
			return m.From == text.SkipDeterminers(end+1) && phrase.OpensTime(text.At(end))
		}) {
			break
		}
		end++
	}
	last := end
	for last > 0 && prepositions()[text.At(last-1)] || text.At(last-1) == "until" {
		last--
	}
	if last == 0 || pointers.In(text.Slice(0, last)) {
		return label
	}
	name := text.Print(cue.Match{To: last})
	if whole := text.Printed(cue.Match{To: last}); !strings.Contains(whole, " ") {
		name = whole // the bracket of "25(OH)D" is no aside
	}
	label.name = l.outcomeName(name)
	rest := ""
	if at := min(end, len(text.Words)-1); !text.Joined(at) {
		rest = text.Raw[text.Words[at].Start:]
	}
	for _, after := range []string{text.Bracket(end), rest} {
		if words := cue.Split(after); label.units == "" && phrase.IsUnit(words.At(0)) && words.Words[0].Start == 0 {
			label.units = unitsAt(after)
		}
	}
	return label
}
