package design

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var registries = []struct {
	name   string
	number *pattern.Pattern
}{
	{"ClinicalTrials.gov", pattern.MustCompile(`NCT ?\d{8}`)},
	{"ISRCTN", pattern.MustCompile(`ISRCTN ?\d{8}`)},
	{"ANZCTR", pattern.MustCompile(`ACTRN ?\d{14}`)},
	{"ChiCTR", pattern.MustCompile(`ChiCTR[-A-Z]{0,6}\d{8,10}`)},
	{"PROSPERO", pattern.MustCompile(`CRD ?42\d{9,10}`)},
	{"DRKS", pattern.MustCompile(`DRKS\d{8}`)},
	{"UMIN-CTR", pattern.MustCompile(`UMIN ?\d{9}`)},
	{"CTRI", pattern.MustCompile(`CTRI/\d{4}/\d{2,3}/\d{6}`)},
	{"IRCT", pattern.MustCompile(`IRCT\d{8,16}N\d+`)},
	{"EudraCT", pattern.MustCompile(`\b20\d\d-\d{6}-\d\d\b`)},
	{"Netherlands Trial Register", pattern.MustCompile(`\bNTR ?\d{3,4}\b`)},
	{"PACTR", pattern.MustCompile(`PACTR\d{15}`)},
	{"TCTR", pattern.MustCompile(`TCTR\d{11}`)},
	{"CRIS", pattern.MustCompile(`\bKCT\d{7}`)},
}

var (
	registering = cue.Of(`regist*|preregist*|identifier|clinicaltrials|eudract`)
	registered  = cue.Of(`registered|registration`)
	otherDates  = cue.Of(`enrol*|recruit*|approv*|conducted|between|first|accessed`)
)

// registrations lists the study's own numbers. Those in the introduction and the discussion are other studies', as are the trials' in a review.
func registrations(paper *study.Paper) (found []schemas.Registration) {
	for i, s := range paper.Sentences {
		ofOthers := !s.InAbstract && s.Part&(study.Introduction|study.Results|study.Discussion) != 0
		if ofOthers || !s.InAbstract && s.Part != study.Statements && (!registering.In(s.Text) && !registering.In(s.Heading) || !isOwn(s)) {
			continue
		}
		for _, registry := range registries {
			number := registry.number.FindString(s.Raw)
			if number == "" || paper.Design.Kind.Synthesises() && registry.name != "PROSPERO" {
				continue
			}
			entry := schemas.Registration{Registry: registry.name, Number: number}
			entry.Date, entry.Source = dated(s, paper.Sentences[min(i+1, len(paper.Sentences)-1)])
			at := slices.IndexFunc(found, func(known schemas.Registration) bool { return known.Number == number })
			if at < 0 {
				found = append(found, entry)
			} else if found[at].Date == "" && entry.Date != "" {
				found[at] = entry
			}
		}
	}
	return found
}

// dated returns the date in the sentence with the number, or in a next one such as "Registered 4 May 2019", and the words that give both.
func dated(s, next *study.Sentence) (string, schemas.StudySource) {
	date, source := dateOfRegistration(s), s.Passage().Stated()
	if later := dateOfRegistration(next); date == "" && later != "" && next.Block == s.Block && registered.In(next.Slice(0, 4)) {
		date, source.Quote = later, s.Block.Text[s.Start:next.Start+len(next.Raw)]
	}
	return date, source
}

// dateOfRegistration returns a sentence's one date, unless the sentence may give it for something else.
func dateOfRegistration(s *study.Sentence) string {
	given := study.Filter(datesIn(s.Raw), func(d date) bool { return d.year > 0 && d.month > 0 })
	if len(given) != 1 || !registered.In(s.Text) || otherDates.In(s.Text) {
		return ""
	}
	return given[0].String()
}
