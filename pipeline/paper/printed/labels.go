package printed

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
)

var (
	events = cue.Of(`died|death*|mortality|surviv*|occurred|endpoint*|recurr*|relaps*|progress*|fail*|incidence|readmi*|hospitali*|stroke*|
		infarction*|revision*, end point*, primary|composite outcome*, at|by|within # year|years|months`)
	counts = cue.Of(`count*|number*|frequenc*|n|no|totals|cells`)
	// narrowed is a label that may confine its row to some of the column, or count other things.
	narrowed  = cue.Of(`among|amongst|if|only|per|rate|who|with|eligible|evaluable, of those|these|which|whom, in women|men|those, at risk`)
	recurring = cue.Of(`events|episodes`)
	selection = cue.Of(`most|top|leading|selected|commonest|least|largest|principal|major|examples|some`)
	// legend is a footnote that only names a test, a definition or the kind of figures.
	legend = cue.Of(`p #, significan*|defined|presented|expressed|include|includes|included|including, shown|given as, data|values|results are, chi square*`)
)

// TellsOfEvents reports whether a text speaks of what happens over time.
func TellsOfEvents(text string) bool { return events.In(cue.Split(text)) }

// TellsOfCounts reports whether a text speaks of counts, and not only of percentages.
func TellsOfCounts(text string) bool { return counts.In(cue.Split(text)) }

// isLegend reports whether a footnote is of a kind that leaves its cell's base as it is.
func isLegend(note prose.Sentence) bool {
	return legend.In(cue.Split(note.Text)) || strings.Contains(note.Text, "(%)") || namesOnlyATest(note.Text)
}

// CountsEvents reports whether a text speaks of events, of which one person may have several.
func CountsEvents(text string) bool { return recurring.In(cue.Split(text)) }

// Selects reports whether a caption says that its table shows only some of the categories.
func Selects(caption string) bool { return selection.In(cue.Split(caption)) }

// Narrows reports whether a row's label may give it another base than its column's.
func Narrows(label string) bool {
	return narrowed.In(cue.Split(label)) || countInLabel.MatchString(label)
}

var countInLabel = pattern.MustCompile(`\(\d+ \pL`)

// hasVerb tells a note that says something from a list of abbreviations.
var hasVerb = cue.Of(`is|are|was|were|has|have|had|refer*|apply|applies|available|based|only|from|among|count*|use|uses`)

// NoteOn finds a note that says something of a row in particular: a footnote that is no mere legend, or a sentence that names the row.
func (t *Sheet) NoteOn(row table.Row, columns ...int) (prose.Sentence, bool) {
	for _, note := range t.Footnotes(row, columns...) {
		if !isLegend(note) && !t.IsCommon(note) {
			return note, true
		}
	}
	label := contentWords(cue.Split(row.Label).WithoutAsides())
	for _, note := range t.Remarks() {
		text := cue.Split(note.Text)
		shared := study.Shared(label, contentWords(text))
		if note.Block != t.Block && len(shared) > 0 && 2*len(shared) >= len(label) && hasVerb.In(text) && !defines.In(text) {
			return note, true
		}
	}
	return prose.Sentence{}, false
}

var defines = cue.Of(`defined|abbreviation*|indicate*|denote*, calculated as`)

func contentWords(text cue.Text) []string { return new(study.Lexicon).Terms(text).Stems }

var aboutTests = cue.Of(`p|value|values|compar*|between|groups|calculated|derived|obtained|performed|used|from|for|was|were|is|based|on|or|analysis|
	variance|correction|pearson`)

// namesOnlyATest reports whether a footnote names a test that we know, and says nothing more.
func namesOnlyATest(note string) bool {
	text := cue.Split(note)
	for i, word := range text.Words {
		isMarked := i == 0 && strings.HasPrefix(note, "^")
		if !isMarked && !word.IsNumber() && !aboutTests.IsAt(text, i) && !isHarmless(text.Slice(i, i+1)) {
			return false
		}
	}
	return knownTests.In(text) || strings.Contains(note, "Fisher") || strings.Contains(note, "χ")
}
