package study

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/pipeline/internal/cue"
	"paperaudit/pipeline/internal/stance"
)

// Sample is the size of a study as one sentence gives it.
type Sample struct {
	Size int
	// Words are the number and what it counts, as printed: "160 adults".
	Words string
	Shown *Sentence
}

var (
	subjects = cue.Of(`participants|patients|subjects|adults|children|women|men|students|undergraduates|volunteers|respondents|individuals|people|persons|adolescents|infants|neonates|newborns|
		households|mice|rats|animals|cases|players|workers|employees|smokers|mothers|residents|youths|boys|girls|users|consumers|outpatients|inpatients|nurses|physicians|males|females|pups`)
	studies   = cue.Of(`studies|trials|rcts|articles|papers|publications`)
	enrolment = cue.Of(`enrol*|recruit*|randomi*|randomly|included|participated|comprised|consisted|followed|surveyed|interviewed|analysed|analyzed|assigned|allocated|divided|studied|involving, took part, total|sample|cohort of, data from|of|on`)
	notSample = cue.Of(`screened|excluded|invited|approached|needed|required|withdrew|lost|dropped|died|power|would|per|each|duplicates|retrieved|search|assessed|identified|yielded|offered|potentially|relevant`)
	notCounts = cue.Of(`%|year*|month*|week*|day*|hour*|mg|kg|ml|of|in|to|and|or|for|the|were|was|with|from|million|times|groups|among|on|at|by`)
	notBefore = cue.Of(`type|phase|grade|stage|aged|age|table|figure|week|day|in|since|covid|genotype|group|study|experiment|between|and|to|than|least|including`)
)

// Sample finds the number of people, animals or studies that the paper rests on.
func (p *Paper) Sample(design Design) (Sample, bool) {
	const fewest = 4 // A smaller number counts groups or exceptions.
	counted := subjects
	if design.Kind.Synthesises() {
		counted = studies
	}
	abstract := p.Abstract(Methods | Results | Unlabelled)
	for _, sentence := range slices.Concat(abstract, p.Body(Methods|Results)) {
		if !enrolment.In(sentence.Text) && (!sentence.InAbstract || sentence.Part != Methods) || notSample.In(sentence.Text) ||
			stance.SpeaksOfOthers(sentence.Text) || !sentence.InAbstract && stance.ReadStatistics(sentence.Text).Inferential() {
			continue
		}
		if sample := largestCount(sentence, counted); sample.Size >= fewest {
			return sample, true
		}
	}
	return Sample{}, false
}

func largestCount(sentence *Sentence, counted *cue.List) (largest Sample) {
	const mostAdjectives = 3
	for at := 0; at < len(sentence.Words); at++ {
		size, end := countAt(sentence.Text, at)
		if size == 0 || isPartOfName(sentence.Text, at, end) {
			continue
		}
		for noun := end; noun <= end+mostAdjectives && noun < len(sentence.Words) && !notBefore.IsAt(sentence.Text, at-1); noun++ {
			if word := sentence.Words[noun]; word.IsNumber() || word.Pause || word.Aside != sentence.Words[at].Aside || notCounts.IsAt(sentence.Text, noun) {
				break
			}
			if counted.IsAt(sentence.Text, noun) && size > largest.Size {
				largest = Sample{size, sentence.Printed(cue.Match{From: at, To: noun + 1}), sentence}
			}
		}
		at = end - 1
	}
	return largest
}

// isPartOfName tells the numbers in "HCV-2 patients" and "3-year-olds" from counts.
func isPartOfName(text cue.Text, at, end int) bool {
	return strings.HasSuffix(text.Raw[:text.Words[at].Start], "-") || strings.HasPrefix(text.Raw[text.Words[end-1].End:], "-")
}

var (
	units   = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	ungroup = strings.NewReplacer(",", "", " ", "")
	tens    = strings.Fields("zero ten twenty thirty forty fifty sixty seventy eighty ninety")
)

// countAt reads "1,240", "1 240" or "one hundred and twenty-six", and returns the index after it.
func countAt(text cue.Text, at int) (count, end int) {
	if text.Words[at].IsNumber() {
		end = at + 1
		for len(text.At(end)) == 3 && text.Words[end].IsNumber() && text.Raw[text.Words[end-1].End:text.Words[end].Start] == " " {
			end++
		}
		count, _ = strconv.Atoi(ungroup.Replace(text.Printed(cue.Match{From: at, To: end})))
		return count, end
	}
	for end = at; ; end++ {
		word := text.At(end)
		switch unit, ten := slices.Index(units, word), slices.Index(tens, word); {
		case unit > 0 && count%10 == 0:
			count += unit
		case ten > 0 && count%100 == 0:
			count += 10 * ten
		case word == "hundred" && count < 10:
			count = 100 * max(count, 1)
		case word != "and" || text.At(end-1) != "hundred":
			return count, end
		}
	}
}
