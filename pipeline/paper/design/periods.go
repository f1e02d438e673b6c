package design

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Period is a time in which some of the study was done. As printed, it may end before it begins.
type Period struct {
	From, To Date
	// Enrols is set for one in which subjects were taken in, and Whole for one that is given for the study itself.
	Enrols, Whole bool
	Words         string
	In            *study.Sentence
}

// RunsBackwards reports whether the period ends before it begins.
func (p Period) RunsBackwards() bool { return p.From.DaysAfter(p.To) > 0 }

var (
	conducting = cue.Of(`recruit*|enrol*|randomi*|conducted|performed|undertaken|collected|admitted|included|screened|surveyed|interviewed|treated|
		underwent|attending|attended|ran, carried out, took place, study|trial period`)
	enrolling  = cue.Of(`recruit*|enrol*, were|we ?then randomised|randomized|included|screened, randomly assigned|allocated`)
	wholeStudy = cue.Of(`study|trial ~2 conducted|performed|undertaken|ran|period|lasted, study|trial ~1 carried|took out|place`)
	// otherPeriods are those of something that went before.
	otherPeriods = cue.Of(`born|published|searched|census|historical, pilot !study|trial|randomi*, a|earlier|previous pilot`)
	periodLink   = pattern.MustCompile(`^,? ?(?:and|to|until|till|through|[-–—]|and (?:ended|finished|closed|was completed) (?:in|on)),? ?(?:the end of )?$`)
)

// Periods lists those of the paper's own work: the methods' first, then the abstract's, the results' and the declarations'.
func Periods(paper *study.Paper) (found []Period) {
	for _, s := range slices.Concat(paper.Body(study.Methods), paper.Abstract(analysing), paper.Body(study.Results), paper.Body(study.Statements)) {
		given := datesIn(s.Raw)
		if len(given) < 2 || !conducting.In(s.Text) || otherPeriods.In(s.Text) || !isOwn(s) || s.Part == study.Statements && !wholeStudy.In(s.Text) {
			continue
		}
		for i := 1; i < len(given); i++ {
			from, to := given[i-1], given[i]
			if from.year == 0 && from.month <= to.month {
				from.year = to.year // "from March to June 2019"
			}
			link := s.Raw[from.end:to.start]
			isList := strings.HasSuffix(link, "and ") && !strings.Contains(strings.ToLower(s.Raw[:from.start]), "between")
			// Two bare numbers that fall are more often a code than a slip.
			isCode := from.month == 0 && from.year > to.year && !strings.Contains(link, " ")
			if from.year > 0 && to.year > 0 && periodLink.MatchString(link) && !isList && !isCode {
				found = append(found, Period{from, to, enrolling.In(s.Text), wholeStudy.In(s.Text), s.Raw[from.start:to.end], s})
			}
		}
	}
	return found
}

// conduct returns the first period that says when the work was done, or nil.
func conduct(paper *study.Paper) *schemas.Period {
	for _, p := range Periods(paper) {
		if !p.RunsBackwards() {
			return &schemas.Period{From: p.From.String(), To: p.To.String(), Source: p.In.Passage().Stated()}
		}
	}
	return nil
}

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
	periods := study.Filter(Periods(paper), func(p Period) bool { return !p.RunsBackwards() && (p.Enrols || p.Whole) })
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
