package analyst

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// The topics of the signals that are no [study.Topic].
const (
	topicDesign         = "design"
	topicSampleSize     = "sample_size"
	topicPrimaryOutcome = "primary_outcome"
	topicAnalysed       = "numbers_analysed"
	topicLimitation     = "limitation"
)

// maxLimitations keeps a long section of limitations from burying the other signals.
const maxLimitations = 8

type signal struct {
	schemas.Signal
	answer study.Answer
	// gist is the few words of the quote that matter, for rationales.
	gist string
}

var findings = map[study.Answer]schemas.SignalFinding{
	study.NotFound: schemas.FindingNotFound, study.Yes: schemas.FindingStated, study.NotApplicable: schemas.FindingNotApplicable,
	// "Stated" would look like a pass, so what a paper says it did not do is restricted too; the note tells them apart.
	study.Restricted: schemas.FindingRestricted, study.No: schemas.FindingRestricted,
}

func (r *review) readSignals() {
	if !r.paper.English {
		return
	}
	r.addFound(schemas.GroupDesign, topicDesign, wording.Capitalised(r.paper.Design.Name)+".", r.paper.Design.Shown)
	if r.paper.Design.Kind != study.Essay && r.paper.Design.Kind != study.CaseReport {
		r.sample, _ = r.paper.Sample()
		r.addFound(schemas.GroupDesign, topicSampleSize, prose.Literal(r.sample.Words), r.sample.Shown)
		r.latestSignal().gist = r.sample.Words
		if outcome := r.paper.PrimaryOutcome(); outcome != nil {
			r.addFound(schemas.GroupDesign, topicPrimaryOutcome, "", outcome)
		}
		if in := r.fewLost(); in != nil {
			r.addFound(schemas.GroupDesign, topicAnalysed, "Nine tenths or more of those randomised.", &study.Sentence{Text: cue.Split(in.Text), Block: in.Block, Start: in.Start})
		}
		for _, mention := range r.paper.Safeguards() {
			r.addFound(schemas.GroupDesign, mention.Name, "", mention.Shown)
			r.latestSignal().gist = around(mention.Shown, mention.Cue)
		}
	}
	for _, s := range r.paper.Statements() {
		r.addSignal(schemas.GroupTransparency, string(s.Topic), s.Answer, s.Note, s.Shown)
		if s.Cue.To > 0 {
			r.latestSignal().gist = around(s.Shown, s.Cue)
		}
	}
	limitations := lists.First(study.Filter(r.paper.Limitations(), isWhole), maxLimitations)
	for _, sentence := range limitations {
		r.addFound(schemas.GroupLimitation, topicLimitation, "", sentence)
	}
	if len(limitations) == 0 {
		r.addFound(schemas.GroupLimitation, topicLimitation, "", nil)
	}
}

// addFound adds a signal that is stated if there is a sentence to show it.
func (r *review) addFound(group schemas.SignalGroup, topic, note string, shown *study.Sentence) {
	if shown == nil {
		r.addSignal(group, topic, study.NotFound, "", nil)
	} else {
		r.addSignal(group, topic, study.Yes, note, shown)
	}
}

func (r *review) addSignal(group schemas.SignalGroup, topic string, answer study.Answer, note string, shown *study.Sentence) {
	added := schemas.Signal{ID: idAt("M", len(r.signals)), Group: group, Topic: topic, Finding: findings[answer], Note: note}
	if shown != nil {
		added.Location, added.Quote = shown.Location(), shown.Raw
	}
	r.signals = append(r.signals, signal{Signal: added, answer: answer, gist: shorten(added.Quote, shortQuoteWords)})
}

func (r *review) latestSignal() *signal { return &r.signals[len(r.signals)-1] }

// around returns a cue with a few words on either side, and … where the sentence goes on.
func around(s *study.Sentence, match cue.Match) string {
	const margin = 3
	from, to := max(0, match.From-margin), min(len(s.Words), match.To+margin)
	words := s.Printed(cue.Match{From: from, To: to})
	if to < len(s.Words) {
		words += " …"
	} else {
		words = s.Raw[s.Words[from].Start:]
	}
	if from > 0 {
		words = "… " + words
	}
	return words
}

// signalOn returns the first signal on a topic, or one that was not found.
func (r *review) signalOn(topic string) signal {
	if i := slices.IndexFunc(r.signals, func(s signal) bool { return s.Topic == topic }); i >= 0 {
		return r.signals[i]
	}
	return signal{}
}

func (r *review) states(topic study.Topic) bool { return r.signalOn(string(topic)).isStated() }

func (s signal) isStated() bool { return s.answer == study.Yes }

func (s signal) name() string { return strings.ReplaceAll(s.Topic, "_", " ") }

// named gives the signal's topic and id.
func (s signal) named() string { return s.name() + " (" + s.ID + ")" }

// cited gives the signal's topic, id and gist.
func (s signal) cited() string { return s.name() + " (" + s.ID + ", " + quoted(s.gist) + ")" }

// citeSignal gives the opening words and the id of the signal on a topic.
func (r *review) citeSignal(topic string) string {
	const words = 30
	s := r.signalOn(topic)
	if s.Quote == "" {
		return r.paper.Design.Name + ", by its title"
	}
	return quoted(shorten(s.Quote, words)) + " (" + s.ID + ")"
}

func (r *review) inGroup(group schemas.SignalGroup) []signal {
	return study.Filter(r.signals, func(s signal) bool { return s.Group == group })
}

func (r *review) limitations() []signal {
	return study.Filter(r.inGroup(schemas.GroupLimitation), signal.isStated)
}
