package study

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lang/words"
)

// Topic is something that a paper may declare.
type Topic string

// The topics.
const (
	DataAvailability Topic = "data_availability"
	CodeAvailability Topic = "code_availability"
	Registration     Topic = "registration"
	Ethics           Topic = "ethics"
	Funding          Topic = "funding"
	Conflicts        Topic = "conflicts_of_interest"
	PowerAnalysis    Topic = "power_analysis"
	Randomisation    Topic = "randomisation"
	Blinding         Topic = "blinding"
	Sequence         Topic = "sequence_generation"
	Concealment      Topic = "allocation_concealment"
)

// Answer is what a paper says on a topic.
type Answer int

// The answers.
const (
	NotFound Answer = iota
	// Yes means that the thing was done, shared or declared.
	Yes
	// Restricted means that it is offered with a catch, such as data on request.
	Restricted
	// No means that the paper itself says that it was not done or is not shared.
	No
	NotApplicable
)

// Statement is what was found on one topic.
type Statement struct {
	Topic  Topic
	Answer Answer
	// Note says in a few words what was read.
	Note  string
	Shown *Sentence
	// Cue is the words of Shown that gave the answer. It is empty where the heading did.
	Cue cue.Match
}

// reading is one thing that a sentence may say on a topic.
type reading struct {
	answer Answer
	note   string
	// phrases may be nil under the topic's own heading, where any sentence will do.
	phrases *cue.List
	// isHeaded holds the reading to the topic's heading, and isDeclared to the declarations, since its words mean other things elsewhere.
	isHeaded, isDeclared bool
	// despiteNo is set where the phrases hold their own negation, or where a "no" before them is short for "number".
	despiteNo bool
}

type topicRule struct {
	topic Topic
	// about must be in the sentence and unless must not, save under a heading that has one of headed. Each may be nil.
	about, unless, headed *cue.List
	// readings are tried in order.
	readings []reading
	applies  func(Kind) bool
}

func hasSubjects(k Kind) bool {
	return k != Essay && k != Computational && k != Laboratory && !k.Synthesises()
}
func hasData(k Kind) bool { return k.HasResults() && k != CaseReport }

// Declarations looks for the statements on data, code, registration, ethics, funding and interests.
// What a paper states is reported even where its design does not call for it.
func (p *Paper) Declarations() (statements []Statement) {
	for _, rule := range topicRules {
		statement := Statement{Topic: rule.topic}
		if rule.applies(p.Design.Kind) || p.Design.Kind != Essay {
			statement = p.Declared(rule.topic)
		}
		if statement.Answer == NotFound && !rule.applies(p.Design.Kind) {
			statement = p.NotExpected(rule.topic)
		}
		statements = append(statements, statement)
	}
	return statements
}

// NotExpected is the answer on a topic that the paper's design does not call for.
func (p *Paper) NotExpected(topic Topic) Statement {
	return Statement{Topic: topic, Answer: NotApplicable, Note: "Not expected of this kind of paper (" + p.Design.Name + ")."}
}

var checklist = cue.Of(`checklist*|consort|strobe|prisma|stard|arrive|tripod|spirit`)

// AddSupplement lets a supplement speak for the study, unless it is a checklist: that has a guideline's words, and not the authors'.
func (p *Paper) AddSupplement(supplement *Paper) {
	supplement.Design = p.Design
	if !checklist.In(cue.Split(words.Fold(supplement.Source.Source.File))) {
		p.Supplements = append(p.Supplements, supplement)
	}
}

// OrInSupplements puts a question to the paper and, if that says nothing, to each supplement.
func (p *Paper) OrInSupplements(ask func(*Paper) Statement) Statement {
	statement := ask(p)
	for _, supplement := range p.Supplements {
		if statement.Answer == NotFound {
			statement = ask(supplement)
		}
	}
	return statement
}

// Declared looks for one of the declarations.
func (p *Paper) Declared(topic Topic) Statement {
	return p.OrInSupplements(func(part *Paper) Statement { return part.declared(topic) })
}

func (p *Paper) declared(topic Topic) Statement {
	rule := topicRules[slices.IndexFunc(topicRules, func(rule topicRule) bool { return rule.topic == topic })]
	var headed, declared, running []*Sentence
	for _, s := range slices.Concat(p.Body(Anywhere), p.Abstract(Anywhere)) {
		switch isHeaded := rule.isHeaded(s); {
		case !isHeaded && rule.about != nil && !rule.about.In(s.Text), (!isHeaded || topic == Funding) && rule.unless != nil && rule.unless.In(s.Text):
		case isHeaded:
			headed = append(headed, s)
		case topic == Funding && amongInterests.In(s.Heading) && !thisWork.In(s.Text):
		case topic == Registration && p.Design.Kind.Synthesises() && !ofReview.In(s.Text):
		case p.isAmongDeclarations(s):
			declared = append(declared, s)
		case s.InAbstract || s.Part&(Methods|Unlabelled) != 0 || topic != Ethics && thisWork.In(s.Text) && !stance.Cites(s.Text):
			running = append(running, s)
		}
	}
	// The methods name the committee and the registry in full. Money is for the declarations.
	elsewhere := slices.Concat(running, declared)
	if len(headed) > 0 {
		elsewhere = declared
	} else if topic == Funding || topic == Conflicts {
		elsewhere = slices.Concat(declared, running)
	}
	return cmp.Or(
		rule.first(headed, func(r reading, _ *Sentence, _ cue.Match) bool { return !r.isHeaded }),
		rule.first(elsewhere, func(r reading, s *Sentence, match cue.Match) bool {
			return !r.isHeaded && (slices.Contains(declared, s) || !r.isDeclared && isDeclaredOfOwn(s, match))
		}),
		rule.first(headed, func(r reading, _ *Sentence, _ cue.Match) bool { return r.isHeaded }),
		Statement{Topic: topic},
	)
}

// first returns the first reading that some sentence bears, or the zero value.
func (rule topicRule) first(sentences []*Sentence, counts func(reading, *Sentence, cue.Match) bool) Statement {
	for _, r := range rule.readings {
		for _, s := range sentences {
			if match, found := r.in(s.Text); found && counts(r, s, match) {
				return Statement{rule.topic, r.answer, r.note, s, match}
			}
		}
	}
	return Statement{}
}

var (
	// ofReview tells a review's registration from those of its trials.
	ofReview       = cue.Of(`prospero|crd*|inplasy*|osf|review|protocol|meta, this|our|the study`)
	amongInterests = cue.Of(`conflict*|competing|contribution*|abbreviations|biograph*, declaration* of interest*`)
	thisWork       = cue.Of(`this|our|present|current ~1 ` + theWork + `|paper|article, ^the study|trial|work|research|authors, we ~2 share*|release*|preregistered,
		our ~2 code|data|dataset*`)
	// urged marks what others ought to do, which is no statement on this work.
	urged = cue.Of(`should|must be ~1 allocated|provided|given|offered|increased|made|shared, ^if`)
)

func isDeclaredOfOwn(s *Sentence, match cue.Match) bool {
	return !stance.SpeaksOfOthers(s.Slice(0, match.To)) && !stance.IsFutureWork(s.Text) && !urged.In(s.Text)
}

// isHeaded also reads a heading whose spaced capitals have run together, or one that opens the paragraph.
func (rule topicRule) isHeaded(s *Sentence) bool {
	if rule.headed == nil {
		return false
	}
	if match, found := rule.headed.At(s.Text, 0); found && match.To < len(s.Words) && s.Words[match.To].Pause {
		return true
	}
	if len(s.Heading.Words) == 1 && rule.headed.In(cue.Split(spacedWords.Replace(s.Heading.At(0)))) {
		return true
	}
	const longestHeading = 7
	return s.Part&(Introduction|Results) == 0 && len(s.Heading.Words) <= longestHeading && rule.headed.In(s.Heading) && !roleOfFunder.In(s.Heading)
}

var (
	spacedWords  = strings.NewReplacer("of", " of ", "interest", " interest", "availab", " availab", "statement", " statement", "information", " information")
	roleOfFunder = cue.Of(`role of`)
)

// isAmongDeclarations takes in the paragraphs that close the text, where acknowledgements often stand without a heading.
func (p *Paper) isAmongDeclarations(s *Sentence) bool {
	const reach = 12
	if s.Part == Statements || s.InAbstract || s.Part&(Discussion|Conclusion|Unlabelled) == 0 {
		return s.Part == Statements
	}
	rest := p.Sentences[s.Index:]
	closes := len(rest) <= reach || !slices.ContainsFunc(rest[reach:], func(later *Sentence) bool { return later.Part != Statements })
	return closes && !stance.Cites(s.Text) && (acknowledging.In(s.Text) || s.Start > 0 && acknowledging.In(cue.Split(s.Block.Text[:s.Start])))
}

var acknowledging = cue.Of(`acknowledg*|thank|thanks|grateful|fellowship*|honoraria|disclos*, this ~1 work|study|research was ~1 supported|funded,
	grant no|number*|from, conflict|conflicts|competing ?of interest*, all ~1 data ~4 available`)

func (r reading) in(text cue.Text) (cue.Match, bool) {
	switch {
	case r.phrases == nil:
		return cue.Match{}, true
	case r.answer != Yes || r.despiteNo:
		return r.phrases.Find(text)
	}
	return r.phrases.Affirmed(text)
}
