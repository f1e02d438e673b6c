package design

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Event is something that the paper dates.
type Event struct {
	Date
	Words string
	In    *study.Sentence
}

var (
	firstEnrolled = cue.Of(`recruitment|enrolment|enrollment|randomi* ~3 began|started|commenced|opened|initiated,
		first patient|participant|subject ~2 enrolled|recruited|randomi*|included`)
	approved = cue.Of(`approv*|clearance`)
	ethics   = cue.Of(`ethic*|irb, review board*`)
	renewed  = cue.Of(`amend*|renew*|extension|extended|helsinki|revised|secondary|additional|guidelines`)
	// otherEvents may stand between an event and a date, which is then theirs.
	otherEvents = cue.Of(`enrol*|recruit*|approved|conducted|between|accessed|updated|began|started|starting|since|until|regist* !number|no|id|date|on`)
)

// dateAfter returns the date that follows some words in their sentence, unless it may be that of something else.
func dateAfter(s *study.Sentence, words *cue.List) (Event, bool) {
	given := datesIn(s.Raw)
	for match := range words.All(s.Text) {
		for _, d := range given {
			at := slices.IndexFunc(s.Words, func(w cue.Word) bool { return w.End > d.start })
			// A bare year may be part of a file number or of a citation.
			isDate := d.year > 0 && (d.month > 0 || s.At(at-1) == "in" || d.end-d.start > len("2000"))
			if at >= match.To && isDate && !otherEvents.In(s.Slice(match.To, at)) {
				return Event{d, s.Raw[d.start:d.end], s}, true
			}
		}
	}
	return Event{}, false
}

// earliest returns the first in time of the dates that follow some words in the sentences that pass a test, or nil.
func earliest(paper *study.Paper, words *cue.List, test func(*study.Sentence) bool) (first *Event) {
	for _, s := range paper.Sentences {
		if s.Part&(analysing|study.Statements) == 0 || !words.In(s.Text) || !isOwn(s) || !test(s) {
			continue
		}
		if event, found := dateAfter(s, words); found && (first == nil || first.DaysAfter(event.Date) > 0) {
			first = &event
		}
	}
	return first
}

// Began returns when enrolment began or, failing that, the study. It is nil if the paper does not say.
func Began(paper *study.Paper) *Event {
	if event := earliest(paper, firstEnrolled, func(*study.Sentence) bool { return true }); event != nil {
		return event
	}
	periods := lists.Filter(Periods(paper), func(p Period) bool { return !p.RunsBackwards() && (p.Enrols || p.Whole) })
	if len(periods) == 0 {
		return nil
	}
	p := periods[max(0, slices.IndexFunc(periods, func(p Period) bool { return p.Enrols }))]
	return &Event{p.From, p.Words, p.In}
}

// Approved returns the first approval by an ethics committee that the paper dates, or nil.
func Approved(paper *study.Paper) *Event {
	return earliest(paper, approved, func(s *study.Sentence) bool { return ethics.In(s.Text) && !renewed.In(s.Text) })
}

var submitted = pattern.MustCompile(`(?i)^(?:\W*|.*\b(?:history|manuscript|article)\W+)(?:received|submitted)(?: on| date)?\W+$`)

// Submitted returns when the journal received the manuscript, if the paper's front matter says so.
func Submitted(paper *study.Paper) (Date, prose.Sentence, bool) {
	const longestLead = 60
	for i := range paper.Source.Blocks {
		block := &paper.Source.Blocks[i]
		if block.ContentKind != schemas.KindMetadata {
			continue
		}
		if given := datesIn(block.Text); len(given) > 0 && given[0].month > 0 && given[0].year > 0 && given[0].start < longestLead &&
			submitted.MatchString(block.Text[:given[0].start]) {
			return given[0], prose.Sentence{Block: block, Text: block.Text[:given[0].end]}, true
		}
	}
	return Date{}, prose.Sentence{}, false
}
