package outcome

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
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
	bounds = pattern.MustCompile(`(?:^|[ (\[])([01]) ?(?:\([^()]{2,40}\) ?)?(?:-|to|and) ?(\d{1,3})(?:$|[^\d.%]|\.$|\. )`)
	scales = cue.Of(`scale|scales|score|scores|scored|vas|nrs|rating|rated`)
	// leadsToRange and followsRange make two numbers the ends of a scale.
	leadsToRange = cue.Of(`range|ranges|ranging|ranged|scale|vas|nrs ?of|from|between $, score|scores between $`)
	followsRange = cue.Of(`^point|points|mm|cm|scale|numeric|numerical|visual|vas|nrs|rating`)
	// ofParts gives the range of something other than the outcome's own score.
	ofParts = cue.Of(`item|items|question|questions|subscale*|domain*|each|likert|mild|moderate|indicat*|categor*|classif*|consists|summed`)
)

// readRanges takes the sentences of the methods that give one range of a score, each with the words just around it.
func readRanges(paper *study.Paper) (ranges []scaleRange) {
	const before, after = 16, 8
	glossary := phrase.Glossary(paper.Abbreviations)
	for _, sentence := range methodsOf(paper) {
		if !scales.In(sentence.Text) || ofParts.In(sentence.Text) {
			continue
		}
		found, lead, rest, ok := rangeIn(sentence.Raw)
		if !ok || !leadsToRange.In(lead) && !followsRange.In(rest) {
			continue
		}
		var printed []string
		for _, text := range []cue.Text{lead.Slice(len(lead.Words)-before, len(lead.Words)), rest.Slice(0, after)} {
			for _, word := range text.Words {
				printed = append(printed, text.Raw[word.Start:word.End])
			}
		}
		found.Source = sentence.Passage().Stated()
		ranges = append(ranges, scaleRange{found, phrase.Stems(glossary.Name(strings.Join(printed, " ")))})
	}
	return ranges
}

// rangeIn returns a text's one range, and the words on either side of it.
func rangeIn(printed string) (found schemas.ScaleRange, lead, rest cue.Text, ok bool) {
	const narrowest = 3
	plain := notation.Normalise(printed).Plain
	matches := bounds.FindAllStringSubmatchIndex(plain, -1)
	if len(matches) != 1 {
		return found, lead, rest, false
	}
	at := matches[0]
	found.Min, _ = strconv.ParseFloat(plain[at[2]:at[3]], 64)
	found.Max, _ = strconv.ParseFloat(plain[at[4]:at[5]], 64)
	lead, rest = cue.Split(plain[:at[2]]), cue.Split(plain[at[5]:])
	return found, lead, rest, found.Max >= narrowest && (!phrase.IsUnit(rest.At(0)) || followsRange.In(rest))
}

// rangeOf asks the label of the outcome's own row first: "Pain score (0–10)". The methods must give it one range only.
func rangeOf(o *Outcome, ranges []scaleRange) *schemas.ScaleRange {
	for _, r := range o.Results {
		in := r.Places[0].In
		label, _, isRow := strings.Cut(in.Text, "\t")
		if found, _, _, ok := rangeIn(label); ok && isRow && strings.Contains(label, "(") && scales.In(cue.Split(label+" "+o.Name)) {
			found.Source = in.Stated()
			return &found
		}
	}
	fitting := lists.Filter(ranges, func(r scaleRange) bool { return phrase.Within(o.stems, r.stems) })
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

// RangeOf is the range that the methods state for the outcome of this very name, or nil.
func RangeOf(all []*Outcome, name string) *schemas.ScaleRange {
	for _, o := range all {
		if o.Range != nil && o.Range.Source.Basis != schemas.BasisInferred && slices.Equal(o.stems, phrase.Stems(name)) {
			return o.Range
		}
	}
	return nil
}
