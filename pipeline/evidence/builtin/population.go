package builtin

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

var (
	conditions    = cue.Of(`with|without|undergoing|after|receiving, suffering|recovering from, scheduled for, who underwent|had, diagnosed with, at ?high risk of|for`)
	notConditions = cue.Of(`age|ages|mean|concentration|score|scores|level|levels|data|baseline|adherence|follow|treatment|intervention|placebo|experience`)
	// notTraits stand before "patients" and say nothing of who they are.
	notTraits = words.Set(`consecutive eligible total remaining randomised randomized enrolled included control intervention study selected participating additional improving
		methods results background conclusion conclusions aim objective`)
)

// populationOf returns the description of the subjects that the title, the abstract and the sentences on enrolment use most, preferring one that names their condition.
func populationOf(paper *paper.Study) string {
	const titleWeight, conditionWeight, traitWeight = 1.5, 6, 3
	scores, best := map[string]float64{}, ""
	for i, raw := range describingSubjects(paper) {
		text := phrase.Read(raw)
		for _, mention := range paper.Arms().Mentions(text) {
			text.Claim(mention.Match)
		}
		for at, word := range text.Words {
			if !phrase.IsSubjects(word.Text) || !text.Names(at) || text.Joined(at+1) || text.Joined(at) || words.Singular(word.Text) == word.Text && text.Names(at+1) {
				continue
			}
			described, weight := describeSubjects(text, at), 1.0
			if described.To > at+1 {
				weight = conditionWeight
			} else if described.From < at {
				weight = traitWeight
			}
			if i == 0 {
				weight *= titleWeight
			}
			name := paper.Reader().Glossary.Name(text.Print(described))
			if scores[name] += min(weight, weight/max(1, scores[name]/weight)); scores[name] > scores[best] {
				best = name
			}
		}
	}
	return best
}

var inConclusion = cue.Of(`^in conclusion|summary, ^we conclude`)

// describingSubjects returns the texts that may say who was studied, the title first.
func describingSubjects(paper *paper.Study) []string {
	texts := []string{paper.Title.Raw}
	titleNames := slices.ContainsFunc(paper.Title.Words, func(w cue.Word) bool { return phrase.IsSubjects(w.Text) })
	for _, sentence := range paper.Abstract(study.Anywhere &^ study.Statements) {
		// A conclusion may be of a subgroup, so it counts only if the title names nobody.
		concludes := sentence.Part == study.Conclusion || inConclusion.In(sentence.Text)
		if (sentence.Part != study.Introduction || stance.IsAim(sentence.Text)) && (!concludes || !titleNames) {
			texts = append(texts, sentence.Raw)
		}
	}
	if eligible := paper.Eligibility(); eligible != nil {
		texts = append(texts, eligible.Raw)
	}
	if enrolled := enrolment(paper); enrolled != nil {
		texts = append(texts, enrolled.Raw)
	}
	return texts
}

// describeSubjects widens "adults" to "older adults with insomnia".
func describeSubjects(text phrase.Text, at int) cue.Match {
	const mostTraits = 3
	described := cue.Match{From: at, To: at + 1}
	for from := text.RunBefore(at + 1).From; described.From > from && (text.Joined(described.From) || at-described.From < mostTraits) &&
		!notTraits()[text.At(described.From-1)] && text.At(described.From-2) != "to"; {
		described.From--
	}
	if link, found := conditions.At(text.Text, at+1); found && !text.Pauses(at+1) {
		if condition := text.Noun(link.To); condition.To > condition.From && !notConditions.In(text.Slice(condition.From, condition.To)) {
			described.To = furtherConditions(text, condition.To)
		}
	}
	return described
}

var furtherLinks = cue.Of(`without, and|but without|no|not, and|or`)

// furtherConditions returns the end of the "and obesity" or "without obesity" that follows a condition, or else the condition's own.
func furtherConditions(text phrase.Text, end int) int {
	link, found := furtherLinks.At(text.Text, end)
	if !found || text.Pauses(end) {
		return end
	}
	next := text.Noun(link.To)
	words := text.Slice(next.From, next.To)
	// In "adults with asthma and healthy controls" the second are other people.
	if next.To == next.From || notConditions.In(words) || phrase.IsSubjects(text.At(next.To-1)) || text.At(next.To-1) == "controls" {
		return end
	}
	return next.To
}

var enrols = cue.Of(`randomised|randomized|randomly|assigned|allocated|enrolled|recruited|followed|studied|included|surveyed|received|participated, cohort|sample of, took part, were fed|given|housed|treated`)

// enrolment returns the first sentence of the methods that says who was studied, or nil.
func enrolment(paper *paper.Study) *study.Sentence {
	return study.First(paper.Body(study.Methods), func(s *study.Sentence) bool {
		namesSubjects := func(w cue.Word) bool { return phrase.IsSubjects(w.Text) && w.Text != "animals" }
		return enrols.In(s.Text) && !stance.SpeaksOfOthers(s.Text) && slices.ContainsFunc(s.Words, namesSubjects)
	})
}
