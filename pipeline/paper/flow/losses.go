package flow

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Loss is a sentence that says how many left the study.
type Loss struct {
	In    *study.Sentence
	Words string
	// N is the count before the verb, or zero. Percents are the shares that were lost, of the sample or of each arm or visit.
	N        int
	Percents []float64
	// ByArm is set when the sentence speaks of a group.
	ByArm bool
}

// gathered leads up to those who stayed.
const gathered = `follow|followup|outcome|month|week|year ?up data|questionnaire*|assessment* ~1 obtained|available|returned|completed|collected from|for|by`

const finished = `the ~3 study|trial|follow|followup|final|post|posttest`

var (
	leaving = cue.Of(`lost to|at|during ~2 follow|followup, dropped out !of, dropped out of the study|trial, withdrew !from|the|their|a|his|her,
		withdrew their consent, withdrew from the study|trial, withdrew|dropped ?out from|of the ~2 group|arm,
		not complete|finish ` + finished + `, not complete|return|attend ~4 follow|followup, left|discontinued the study|trial,
		discontinued prematurely|early $`)
	lossRates = cue.Of(`attrition|dropout|dropouts, drop out|outs, loss|losses to follow|followup`)
	staying   = cue.Of(`completed|finished ` + finished + `, provided|contributed ~1 outcome|follow|followup ~1 data, were followed up, returned the final|follow ?up questionnaire*,
		` + gathered + `,
		retention ?rate*, follow up rate*`)
	// Fillings and staff are retained too.
	retention = cue.Of(`follow|followup|participants|postintervention ~9 retention, retention ~9 ~9 follow|followup|participants`)
	// unreal are losses that were only allowed for, and those of some part of the sample or for one of several reasons.
	unreal = cue.Of(`assum*|anticipat*|expect*|predicted|account*|allow*|consider*|estimat*|compensat*|calculat*|planned|possible|potential|would|will|if|
		needed|required|power|reason*|defined|school|college, sample size, of them|these|those|whom, more|less|fewer than, study|trial without,
			who dropped|withdrew|completed,
		# ~2 nominated|screened|invited|eligible|approached|contacted`)
	// ratesGoOn may stand between the name of a rate and its values.
	ratesGoOn = cue.Of(`rate|rates|was|were|of|up|at|in|the|and|to|from|vs|versus|with|compared|than|higher|lower|high|overall|group|groups|arm|arms|
		months|weeks|years|month|week|year|by|reached|%|#|control|intervention|placebo|treatment|respectively|approximately|about|n|for|participants|patients`)
	rates     = cue.Of(`retention|follow, ` + gathered)
	stated    = cue.Of(`was|were`)
	ofGroup   = cue.Of(`in|to|from ~4 group|arm`)
	auxiliary = cue.Of(`were|was|had|been|did|have|%|#|of|the|in|group|arm|subsequently|later|n|out|from|each`)
)

// Losses lists what the paper says of those who left its own study.
func Losses(paper *study.Paper) (found []Loss) {
	for _, s := range paper.Sentences {
		if s.Part&(study.Introduction|study.Statements) != 0 {
			continue
		}
		loss, ok := lossIn(s)
		looksAround := s.Part&(study.Discussion|study.Conclusion) != 0 && stance.Cites(s.Text)
		if ok && !unreal.In(s.Text) && !parts.In(s.Text) && !otherStudies.In(s.Text) && !stance.SpeaksOfOthers(s.Text) && !looksAround {
			found = append(found, loss)
		}
	}
	return found
}

func lossIn(s *study.Sentence) (loss Loss, found bool) {
	loss.In, loss.ByArm = s, ofGroup.In(s.Text)
	for _, list := range []*cue.List{leaving, lossRates, staying} {
		for match := range list.All(s.Text) {
			n, percents := lostAt(s, list, match)
			loss.Words, loss.N, loss.Percents = s.Printed(match), loss.N+n, append(loss.Percents, percents...)
		}
		if loss.N > 0 || len(loss.Percents) > 0 {
			return loss, true
		}
	}
	return loss, false
}

// lostAt reads the count and the shares that go with a match of one of the three lists.
func lostAt(s *study.Sentence, list *cue.List, match cue.Match) (n int, percents []float64) {
	isPlan := list == lossRates && s.Part == study.Methods && !stated.In(s.Slice(match.To, match.To+3))
	if isPlan || list == staying && (cue.Negated(s.Text, match) || s.At(match.From) == "retention" && !retention.In(s.Text)) {
		return 0, nil
	}
	n, percents = countedBefore(s.Text, match.From)
	isRate := list == lossRates || rates.IsAt(s.Text, match.From) || list == leaving && n == 0 && ofGroup.In(s.Text)
	if isRate && len(percents) == 0 {
		percents = ratesAfter(s.Text, match.To)
	}
	if list == staying {
		return 0, lists.Map(percents, func(stayed float64) float64 { return 100 - stayed })
	}
	return n, percents
}

// countedBefore reads the "12 of 40 patients (30%) were" that leads up to a verb.
func countedBefore(text cue.Text, verb int) (n int, percents []float64) {
	isCount := func(at int) bool { count, _ := notation.CountAt(text, at); return count > 0 }
	from := verb
	for from > 0 && (!text.Words[from].Pause || from == verb && text.At(from-1) != "%") &&
		(auxiliary.IsAt(text, from-1) || isCounted(text.At(from-1)) || isCount(from-1) || from > 1 && isCounted(text.At(from)) && isCount(from-2)) {
		from--
	}
	var counts []int
	for at := from; at < verb; at++ {
		if share, ok := percentAt(text, at); ok {
			percents = append(percents, share)
		} else if count, end := notation.CountAt(text, at); count > 0 && (text.Words[at].Pause || !beforeNoSize()[text.At(at-1)]) && !phrase.IsUnit(text.At(end)) {
			counts, at = append(counts, count), end-1
		}
	}
	if len(counts) == 0 {
		return 0, percents
	}
	if n = slices.Min(counts); len(percents) == 0 && len(counts) == 2 && counts[0] < counts[1] {
		percents = []float64{100 * float64(counts[0]) / float64(counts[1])}
	}
	return n, percents
}

// ratesAfter reads the "was 31% in the aspirin group and 12%" that follows the name of a rate.
func ratesAfter(text cue.Text, from int) (percents []float64) {
	for at := from; at < len(text.Words) && (ratesGoOn.IsAt(text, at) || text.At(at+1) == "group" || text.At(at+1) == "arm" || text.At(at-1) == "with"); at++ {
		// In "was 4%, and 60% were women" the second is of something else.
		isOther := len(percents) > 0 && text.At(at-1) == "and" && text.Words[at-1].Pause
		if share, ok := percentAt(text, at); ok && !isOther {
			percents = append(percents, share)
		}
	}
	return percents
}

func percentAt(text cue.Text, at int) (float64, bool) {
	if !text.Words[at].IsNumber() || text.At(at+1) != "%" || text.At(at+2) == "ci" {
		return 0, false
	}
	number, _, _ := notation.NumberAt(text, at)
	return number.Value, number.Value <= 100
}

var removal = cue.Of(`withdr*|dropped|dropout*|lost|loss|exclu*|discontinu*|died|death*|declined|refused|failed|missing|left|removed|moved|not|unable|drop`)

// Removals lists every count in those sentences of a paragraph that speak of anybody leaving, for whatever reason.
func Removals(paper *study.Paper, block *schemas.Block) (counts []int) {
	for _, s := range paper.Sentences {
		if s.Block != block || !removal.In(s.Text) {
			continue
		}
		for at := 0; at < len(s.Words); at++ {
			if n, end := notation.CountAt(s.Text, at); n > 0 && s.At(end) != "%" && !phrase.IsUnit(s.At(end)) && !beforeNoSize()[s.At(at-1)] {
				if counts, at = append(counts, n), end-1; eachGroup.IsAt(s.Text, end) || eachGroup.IsAt(s.Text, end+1) {
					counts = append(counts, n)
				}
			}
		}
	}
	return counts
}
