package analyst

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/flow"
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
	if !r.paper.English || r.paper.Design.Name == study.AbstractOnly {
		return
	}
	r.addFound(schemas.GroupDesign, topicDesign, wording.Capitalised(r.paper.Design.Name)+".", r.paper.Design.Shown)
	if r.paper.Design.Kind != study.Essay && r.paper.Design.Kind != study.CaseReport {
		r.sample = r.readSample()
		r.addFound(schemas.GroupDesign, topicSampleSize, prose.Literal(r.sample.Words), r.sample.Shown)
		r.latestSignal().gist = r.sample.Words
		if outcome := r.paper.PrimaryOutcome(); outcome != nil {
			r.addFound(schemas.GroupDesign, topicPrimaryOutcome, "", outcome)
		}
		if in := r.fewLost(); in != nil {
			r.addFound(schemas.GroupDesign, topicAnalysed, "Nine tenths or more of those randomised.", sentenceOf(*in))
		}
		r.readSafeguards()
	}
	for _, s := range slices.Concat(r.paper.Declarations(), design.Statements(r.paper.Paper)) {
		r.addStatement(schemas.GroupTransparency, s)
	}
	limitations := lists.First(lists.Filter(r.paper.Limitations(), isWhole), maxLimitations)
	for _, sentence := range limitations {
		r.addFound(schemas.GroupLimitation, topicLimitation, "", sentence)
	}
	if len(limitations) == 0 {
		r.addFound(schemas.GroupLimitation, topicLimitation, "", nil)
	}
}

// readSample prefers the number randomised. It falls back on the rest of the flow, and last on any count of participants.
func (r *review) readSample() study.Sample {
	sample, found := r.paper.Sample()
	if r.paper.Design.Kind.Synthesises() {
		return sample
	}
	whole := lists.Filter(flow.Main(lists.Filter(r.paper.GroupSizes(), func(size flow.Size) bool { return size.Arm == nil })), func(size flow.Size) bool {
		return !size.Clusters && !study.IsTablePart(size.In.Block) && strings.Contains(size.In.Text, strconv.Itoa(size.N))
	})
	for _, stage := range []schemas.FlowStage{schemas.StageRandomised, schemas.StageEnrolled, schemas.StageAnalysed} {
		at := slices.IndexFunc(whole, func(size flow.Size) bool { return size.Stage == stage })
		if at >= 0 && whole[at].N != sample.Size {
			return study.Sample{Size: whole[at].N, Words: strconv.Itoa(whole[at].N), Shown: sentenceOf(whole[at].In)}
		} else if found {
			return sample
		}
	}
	if sample, found := r.paper.LikelySample(); found {
		return sample
	}
	// Some papers count only their groups.
	for _, size := range r.paper.GroupSizes() {
		if size.Arm != nil && !size.Clusters && !study.IsTablePart(size.In.Block) {
			return study.Sample{Shown: sentenceOf(size.In)}
		}
	}
	return study.Sample{}
}

func sentenceOf(in study.Passage) *study.Sentence {
	return &study.Sentence{Text: cue.Split(in.Text), Block: in.Block, Start: in.Start}
}

// safeguards are the topics of the methods. Each is looked for where the rubric asks for it, and in these designs besides.
var safeguards = []struct {
	topic study.Topic
	also  designs
}{
	{study.Sequence, 0}, {study.Concealment, 0}, {"eligibility", trials}, {"intention_to_treat", trials}, {"control_group", 0},
	{"adjustment_for_confounders", 0}, {"missing_data", 0}, {"sensitivity_analysis", 0}, {"search_strategy", 0}, {"independent_raters", 0},
	{"risk_of_bias_assessment", 0}, {"heterogeneity", 0}, {"publication_bias", 0}, {"replicates", 0}, {"statistical_test", 0},
	{"held_out_validation", 0}, {"baseline_comparison", 0}, {"repeated_runs", 0},
}

func (r *review) readSafeguards() {
	own := designOf(r.paper.Design)
	for _, guard := range safeguards {
		if guard.also&own != 0 || slices.ContainsFunc(criteria, func(c criterion) bool { return c.id == string(guard.topic) && c.designs&own != 0 }) {
			r.addStatement(schemas.GroupDesign, design.Stated(r.paper.Paper, guard.topic))
		}
	}
	if corrected := design.Stated(r.paper.Paper, "multiple_comparisons"); corrected.Shown != nil {
		r.addStatement(schemas.GroupDesign, corrected)
	}
}

func (r *review) addStatement(group schemas.SignalGroup, s study.Statement) {
	r.addSignal(group, string(s.Topic), s.Answer, s.Note, s.Shown)
	if s.Cue.To > 0 {
		r.latestSignal().gist = around(s.Shown, s.Cue)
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

func (s signal) name() string { return wording.Spaced(s.Topic) }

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
	return lists.Filter(r.signals, func(s signal) bool { return s.Group == group })
}

func (r *review) limitations() []signal {
	return lists.Filter(r.inGroup(schemas.GroupLimitation), signal.isStated)
}
