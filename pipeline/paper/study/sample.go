package study

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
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
		households|heads|mice|rats|animals|cases|players|workers|employees|smokers|mothers|residents|youths|boys|girls|users|consumers|outpatients|inpatients|nurses|physicians|males|females|pups|
		athletes|parents|couples|caregivers|veterans|survivors|pupils|schoolchildren|teachers|doctors|gps|practitioners|clinicians|recipients|donors|dyads|families|
		runners|cyclists|drivers|farmers|soldiers|babies|toddlers|seniors|` + animals)
	studies   = cue.Of(`studies|trials|rcts|articles|papers|publications`)
	enrolment = cue.Of(`enrol*|recruit*|randomi*|randomly|included|participated|comprised|consisted|followed|surveyed|interviewed|analysed|analyzed|assigned|allocated|divided|studied|involving|entered|completed, took|take part, total|sample|cohort|study|survey of, data from|of|on`)
	// oneGroup and sizeBrackets tell the size of an arm from that of the study.
	oneGroup     = cue.Of(`group|arm ~2 consisted|comprised|included|had, in|to ?the ~2 group|arm and|while|whereas, while|whereas #, ^in the ~1 group|arm`)
	sizeBrackets = cue.Of(`n #`)
	notSample    = cue.Of(`screened|excluded|invited|approached|needed|required|withdrew|lost|dropped|died|power|would|per|each|duplicates|retrieved|search|assessed|identified|yielded|offered|potentially|relevant, primary outcome was,
		serving|serves|catchment, between # ?# and # ?# patients|people|residents|households`)
	notTaken  = cue.Of(`excluded|invited|approached|needed|required|withdrew|lost|dropped|died|would|serving|serves|catchment|pilot|planned|aimed, were screened, groups of`)
	notCounts = cue.Of(`%|year*|month*|week*|day*|hour*|mg|kg|ml|of|in|to|and|or|for|the|were|was|with|from|million|times|groups|among|on|at|by`)
	notBefore = cue.Of(`type|phase|grade|stage|aged|age|table|figure|week|day|in|since|covid|genotype|group|study|experiment|between|and|to|than|least|including`)
)

// Sample finds the number of people, animals or studies that the paper rests on. It is the first count
// that is not plainly of one group, since later ones tend to be of subgroups and side studies.
func (p *Paper) Sample() (Sample, bool) {
	const fewest = 4 // A smaller number counts groups or exceptions.
	counted := subjects
	if p.Design.Kind.Synthesises() {
		counted = studies
	}
	return p.firstCount(counted, fewest, countsSample)
}

// LikelySample is for a paper in which [Paper.Sample] finds nothing. It takes a count whatever its verb, so it is fit to quote but not to calculate with.
func (p *Paper) LikelySample() (Sample, bool) {
	const fewest = 8 // With no verb to go by, a small count is likelier to be of a few within the sample.
	if p.Design.Kind.Synthesises() || p.Design.Kind == Protocol {
		return Sample{}, false
	}
	return p.firstCount(subjects, fewest, func(s *Sentence) bool {
		return !notTaken.In(s.Text) && !oneGroup.In(s.Text) && !stance.SpeaksOfOthers(s.Text) && !s.Statistics.Inferential() &&
			(s.Part != Results || enrolment.In(s.Text))
	})
}

func (p *Paper) firstCount(counted *cue.List, fewest int, counts func(*Sentence) bool) (Sample, bool) {
	for _, sentence := range slices.Concat(p.Abstract(Methods|Results|Unlabelled), p.Body(Methods|Results)) {
		if !counts(sentence) {
			continue
		}
		if sample := largestCount(sentence, counted); sample.Size >= fewest {
			return sample, true
		}
	}
	return Sample{}, false
}

func countsSample(s *Sentence) bool {
	if !enrolment.In(s.Text) && (!s.InAbstract || s.Part != Methods) || notSample.In(s.Text) || oneGroup.In(s.Text) || stance.SpeaksOfOthers(s.Text) {
		return false
	}
	return s.InAbstract || !s.Statistics.Inferential()
}

// largestCount reads "160 healthy adults" and "adults (n = 160)". Two counts joined by "and" are read together.
func largestCount(sentence *Sentence, counted *cue.List) (largest Sample) {
	var previous Sample
	var previousWords cue.Match
	for at := 0; at < len(sentence.Words); at++ {
		size, end := notation.CountAt(sentence.Text, at)
		if size == 0 || isPartOfName(sentence.Text, at, end) {
			continue
		}
		if words, found := countedWords(sentence.Text, cue.Match{From: at, To: end}, counted); found {
			const mostBetween = 3 // "30 patients with gout and 20 healthy adults"
			if previous.Size > 0 && sentence.At(at-1) == "and" && at-1-previousWords.To <= mostBetween && !sentence.Words[at].Aside {
				size, words.From = size+previous.Size, previousWords.From
			}
			previous, previousWords = Sample{size, notation.Closed(sentence.Printed(words)), sentence}, words
			if size > largest.Size {
				largest = previous
			}
		}
		at = end - 1
	}
	return largest
}

// countedWords widens a number to take in what it counts.
func countedWords(text cue.Text, number cue.Match, counted *cue.List) (cue.Match, bool) {
	// A count that opens the sentence may have a string of them: "Thirty healthy, non-smoking, lean women".
	mostAdjectives, opens := 3, number.From == 0
	if opens {
		mostAdjectives = 6
	}
	inAside := text.Words[number.From].Aside
	if noun := number.From - 2; inAside && text.At(noun+1) == "n" && counted.IsAt(text, noun) && !text.Words[noun].Aside {
		// Several such brackets in a sentence are those of groups.
		return cue.Match{From: noun, To: number.To}, len(slices.Collect(sizeBrackets.All(text))) == 1
	}
	if notBefore.IsAt(text, number.From-1) && (text.At(number.From-1) != "and" || !counted.In(text.Slice(0, number.From))) {
		return cue.Match{}, false
	}
	for noun := number.To; noun <= number.To+mostAdjectives && noun < len(text.Words); noun++ {
		word := text.Words[noun]
		if word.IsNumber() || word.Pause && (!opens || noun == number.To) || inAside && !word.Aside || notCounts.IsAt(text, noun) {
			break
		}
		if counted.IsAt(text, noun) && word.Aside == inAside {
			return cue.Match{From: number.From, To: noun + 1}, true
		}
	}
	return cue.Match{}, false
}

// isPartOfName tells the numbers in "HCV-2 patients" and "3-year-olds" from counts.
func isPartOfName(text cue.Text, at, end int) bool {
	return strings.HasSuffix(text.Raw[:text.Words[at].Start], "-") || strings.HasPrefix(text.Raw[text.Words[end-1].End:], "-")
}
