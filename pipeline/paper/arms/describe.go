package arms

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

var (
	// preamble stands before what was given without being part of its name.
	preamble = cue.Of(`to|receive|receiving|received|undergo|take|use|either|a|an|the|with|of|only|matching|matched|identical|additional|novel|new|one|two|three|four|six|eight|twelve|single|group|groups|
		providing|given|be|treated|combination|supplemental|perform|attend|participate|in|have|consume|#|%, #|one|two|three|four|six|eight|twelve day|days|week|weeks|month|months|year|years|session|sessions|dose|doses|min|minute|minutes|h|hour|hours,
		combination|injection|dose|doses|course|sessions|treatment|administration|use|provision|addition|application|implementation of|with, providing ~2 with, once|twice ?a daily|weekly|day|week, those|patients|participants who ~1 ?to`)
	postscript = cue.Of(`daily|weekly|monthly|only|procedure|strategy|tablets|capsules`)
	// Doses matches an amount with its unit.
	Doses = cue.Of(`# mg|g|gm|µg|μg|mcg|ml|iu|units|mmol|gy ?kg|m2|ml|l ?d|day|min|h`)
)

// describe reads what an arm was given from the words between two indices. It returns nil if they name nothing.
func (s *survey) describe(text phrase.Text, from, to int) *label {
	dose := ""
	if match, found := Doses.Find(text.Slice(from, min(to, from+longestLabel))); found {
		dose = text.Printed(cue.Match{From: from + match.From, To: from + match.To})
	}
	for from < to {
		if match, found := preamble.At(text.Text, from); found && (!text.Joined(match.To) || !text.Names(from)) {
			from = match.To
		} else if !text.Names(from) && phrase.IsUnit(text.At(from)) {
			from = text.CompoundEnd(from)
		} else {
			break
		}
	}
	start := from
	if word := text.At(from); word == "no" || !text.Names(from) && strings.HasSuffix(word, "ed") && text.Names(from+1) {
		from++
	}
	noun := text.Run(from)
	for noun.To > noun.From && noun.To < to {
		link, found := continuation(text, noun.To)
		tail := text.Run(link.To)
		if !found || tail.To == tail.From || tail.To > to || tail.To-start > longestLabel || phrase.IsSubjects(text.At(tail.To-1)) {
			break
		}
		noun.To = tail.To
	}
	for noun.To = min(noun.To, to); noun.To > from+1 &&
		(postscript.IsAt(text.Text, noun.To-1) || text.Print(cue.Match{From: noun.To - 1, To: noun.To}) == "b") && !text.Joined(noun.To-1); {
		noun.To--
	}
	if noun.To <= from {
		return nil
	}
	l := s.newLabel(text.Print(cue.Match{From: start, To: noun.To}))
	if l != nil {
		l.dose, l.described = dose, true
	}
	return l
}

var combined = cue.Of(`as, delivered by|via|through, combined with, and !control|placebo, of`)

// continuation returns what joins more of a description to the words before an index: a link, a participle, or the comma of "nurse-led, brief advice".
func continuation(text phrase.Text, at int) (cue.Match, bool) {
	last := text.At(at - 1)
	switch {
	case text.Pauses(at):
		return cue.Match{From: at, To: at}, text.Gap(at) == ", " && text.Joined(at-1) && strings.HasSuffix(last, "ed")
	case strings.HasSuffix(text.At(at), "ed") && (phrase.IsAdjective(last) || last == "brief"), last == "usual" && text.At(at) == "with":
		return cue.Match{From: at, To: at + 1}, true
	}
	return combined.At(text.Text, at)
}

// describeBefore reads what was given from the words that end at an index, less any dose.
func (s *survey) describeBefore(text phrase.Text, end int) *label {
	const longestDose = 7
	last := end
	for last > max(0, end-longestDose) && !text.Names(last-1) && (text.Words[last-1].IsNumber() || phrase.IsUnit(text.At(last-1))) ||
		last > 1 && len(text.At(last-1)) == 1 && strings.HasPrefix(text.Gap(last), ".") {
		last--
	}
	return s.describe(text, text.RunBefore(last).From, end)
}

var (
	allocations = cue.Of(`randomised|randomized|assigned|allocated|randomisation|randomization ~9 to|into|between, randomly assigned|allocated ~9 ~6 to, divided ~3 into, received|given|ingested|consumed|underwent ~1 either,
		randomly ~1 received|given, mice|rats ?were received|given|fed, mice|rats were treated|injected with, compared|comparing|compare|comparison ?the ?effect|effects|efficacy|effectiveness|safety ?of !with|to`)
	groupCount   = cue.Of(`one of, the ?following, #|two|three|four|five ~2 groups|arms|conditions|treatments|regimens ?of|to|receiving|that|who ?received|receive, either, receive, a # # ratio to`)
	alternatives = cue.Of(`or|versus|vs`)
	pairing      = cue.Of(`and|with|to`)
)

// readAllocation lists the arms of the first sentence that allocates two or more, or else of the first that compares two.
func (s *survey) readAllocation() []*label {
	var compared []*label
	for _, sentence := range slices.Concat(s.paper.Abstract(study.Anywhere), s.paper.Body(study.Methods)) {
		match, found := allocations.Find(sentence.Text)
		if !found || stance.SpeaksOfOthers(sentence.Text) {
			continue
		}
		compares := strings.HasPrefix(sentence.At(match.From), "compar")
		if compares && (compared != nil || !sentence.InAbstract) {
			continue
		}
		text := phrase.Read(sentence.Raw)
		if match, found = allocations.Find(text.Text); !found {
			continue
		}
		if first := slices.IndexFunc(text.Words[match.From:match.To], func(w cue.Word) bool { return w.Text == "to" || w.Text == "into" }); first > 0 {
			match.To = match.From + first + 1
		}
		if listed := s.readList(text, match.To, compares); len(listed) >= 2 && compares {
			compared = listed
		} else if len(listed) >= 2 {
			return listed
		}
	}
	return compared
}

// readList reads "aspirin, heparin or placebo". A comparison may be joined by "with"; with "and" it more often lists outcomes.
func (s *survey) readList(text phrase.Text, from int, compares bool) (listed []*label) {
	for match, found := groupCount.At(text.Text, from); found; match, found = groupCount.At(text.Text, from) {
		from = match.To
	}
	rest := text.Slice(from, len(text.Words))
	last, found := alternatives.Find(rest)
	if !found {
		for match := range pairing.All(rest) {
			if word := rest.At(match.From); text.Free(cue.Match{From: from + match.From, To: from + match.To}) && (word == "and") != compares {
				last, found = match, true
				break
			}
		}
	}
	const longestList = 30
	if !found || last.From > longestList {
		return nil
	}
	add := func(from, to int) {
		if l := s.describe(text, from, to); l != nil && !slices.ContainsFunc(listed, func(other *label) bool { return other.name == l.name }) {
			listed = append(listed, l)
		}
	}
	start := from
	for at := from + 1; at <= from+last.From; at++ {
		betweenAdjectives := text.Names(at) && text.At(from+last.From+1) == "to"
		if text.Pauses(at) && !betweenAdjectives || at == from+last.From {
			add(start, at)
			start = at
		}
	}
	add(from+last.To, len(text.Words))
	return listed
}

var (
	titleOpenings = cue.Of(`effect|effects|efficacy|effectiveness|impact|influence|safety|tolerability|value|benefit|benefits|role|evaluation|use|comparison|feasibility of,
		trial|study|analysis of|comparing|with|on, effect|effects on ~6 of`)
	interventions = cue.Of(`intervention|programme|program|therapy|training|supplementation|education|counselling|counseling|exercise|diet|infusion|stimulation`)
	titleWords    = cue.Of(`randomi*|trial|study|pilot|controlled|comparison|analysis|evaluation|efficacy|effect|effects|effectiveness|safety|outcomes|results|assessment|impact`)
	titleVerbs    = cue.Of(`helps|boosts|causes|changes|leads|predicts|improves|reduces|increases|decreases|enhances|prevents|lowers|attenuates|promotes|alters|affects|induces|improve|reduce|increase|decrease|enhance|prevent|influence|modulates|inhibits|protects|
		ameliorates|alleviates|accelerates|impairs|shortens|restores|facilitates|relieves`)
)

// readTitle returns what the title says was studied, or nil.
func (s *survey) readTitle() *label {
	text := phrase.Read(s.paper.Title.Raw)
	for match := range titleVerbs.All(text.Text) {
		text.Claim(match)
	}
	var starts []int
	for match := range titleOpenings.All(text.Text) {
		starts = append(starts, match.To)
	}
	for match := range interventions.All(text.Text) {
		if run := text.RunBefore(match.To); run.To-run.From > 1 {
			starts = append(starts, run.From)
		}
	}
	if starts = append(starts, 0); text.IsVerb(0) {
		starts = append(starts, 1)
	}
	for at := range text.Words {
		if text.Pauses(at) {
			starts = append(starts, at)
		}
	}
	for _, start := range starts {
		if l := s.describe(text, start, len(text.Words)); l != nil && l.kind == specificLabel && !negates(l) && !titleWords.In(cue.Split(l.name)) {
			return l
		}
	}
	return nil
}
