package outcome

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// scaleRange is a range, and the stems of the words that say what it is of.
type scaleRange struct {
	schemas.ScaleRange
	stems []string
}

var (
	// bounds are "0 to 10" and "0 (no pain) to 10". Scales start at 0 or 1, which most other ranges do not.
	bounds  = pattern.MustCompile(`(?:^|[ (\[])([01]) ?(?:\([^()]{2,40}\) ?)?(?:-|to|and) ?(\d{1,3})(?:$|[^\d.%]|\.$|\. )`)
	scales  = cue.Of(`scale|scales|score|scores|scored|vas|nrs|rating|rated`)
	ranging = cue.Of(`range|ranges|ranging|ranged|from|scale|vas|nrs|possible|between`)
	// ofParts gives the range of something other than the outcome's own score.
	ofParts = cue.Of(`item|items|question|questions|subscale*|domain*|each|likert|mild|moderate|indicat*|categor*|classif*`)
)

// readRanges takes the sentences of the methods that give one range of a score.
func readRanges(paper *study.Paper) (ranges []scaleRange) {
	glossary := phrase.Glossary(paper.Abbreviations)
	for _, sentence := range methodsOf(paper) {
		if !scales.In(sentence.Text) || !ranging.In(sentence.Text) || ofParts.In(sentence.Text) {
			continue
		}
		if found, ok := rangeIn(sentence.Raw); ok {
			found.Source = sentence.Passage().Stated()
			var printed []string
			for _, word := range sentence.Words {
				printed = append(printed, sentence.Raw[word.Start:word.End])
			}
			ranges = append(ranges, scaleRange{found, phrase.Stems(glossary.Name(strings.Join(printed, " ")))})
		}
	}
	return ranges
}

func rangeIn(printed string) (found schemas.ScaleRange, ok bool) {
	const narrowest = 3
	plain := notation.Normalise(printed).Plain
	matches := bounds.FindAllStringSubmatchIndex(plain, -1)
	if len(matches) != 1 {
		return found, false
	}
	at := matches[0]
	found.Min, _ = strconv.ParseFloat(plain[at[2]:at[3]], 64)
	found.Max, _ = strconv.ParseFloat(plain[at[4]:at[5]], 64)
	unit := cue.Split(plain[at[5]:]).At(0)
	return found, found.Max >= narrowest && (!phrase.IsUnit(unit) || slices.Contains([]string{"point", "points", "mm", "cm"}, unit))
}

// rangeOf asks the label of the outcome's own row first: "Pain score (0–10)". The methods must give it one range only.
func rangeOf(o *Outcome, ranges []scaleRange) *schemas.ScaleRange {
	for _, r := range o.Results {
		in := r.Places[0].In
		label, _, isRow := strings.Cut(in.Text, "\t")
		if found, ok := rangeIn(label); ok && isRow && strings.Contains(label, "(") && scales.In(cue.Split(label+" "+o.Name)) {
			found.Source = in.Stated()
			return &found
		}
	}
	fitting := study.Filter(ranges, func(r scaleRange) bool { return phrase.Within(o.stems, r.stems) })
	if len(fitting) == 0 || slices.ContainsFunc(fitting, func(r scaleRange) bool { return r.Min != fitting[0].Min || r.Max != fitting[0].Max }) {
		return nil
	}
	// The sentence names the outcome, but need not be about it.
	found := fitting[0].ScaleRange
	if o.Scale == nil || o.Scale.Source != found.Source {
		found.Source.Basis = schemas.BasisInferred
	}
	return &found
}
