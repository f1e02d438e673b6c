package design

import (
	"slices"
	"strconv"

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
	plainlyOwn  = pattern.MustCompile(`^(?:This|The present|Our) (?:study|trial)(?: \((?:[\w. ]{0,30}[:,] )?[A-Z]{3,6} ?\d| (?:is|was) registered)`)
	registering = cue.Of(`regist*|preregist*|identifier|clinicaltrials|eudract`)
	registered  = cue.Of(`registered|registration|preregistered, is|was register, entered|recorded|lodged|listed in|into|on|with ~3 registry|register|clinicaltrials`)
)

// Registrations lists a paper's own numbers, and costs little where it prints none.
func Registrations(source *schemas.Paper) []schemas.Registration {
	for _, registry := range registries {
		if slices.ContainsFunc(source.Blocks, func(block schemas.Block) bool { return registry.number.MatchString(block.Text) }) {
			if paper := study.Read(source); paper.English {
				return registrations(paper)
			}
			break
		}
	}
	return nil
}

// registrations lists the study's own numbers. Those in the introduction and the discussion are other studies', as are the trials' in a review.
func registrations(paper *study.Paper) (found []schemas.Registration) {
	for i, s := range paper.Sentences {
		ofOthers := !s.InAbstract && s.Part&(study.Introduction|study.Results|study.Discussion) != 0
		isUnsure := !s.InAbstract && s.Part != study.Statements && (!registering.In(s.Text) && !registering.In(s.Heading) || !isOwn(s))
		if (ofOthers || isUnsure) && !plainlyOwn.MatchString(s.Raw) {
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

func dateOfRegistration(s *study.Sentence) string {
	if event, found := dateAfter(s, registered); found {
		return event.String()
	}
	return ""
}

var (
	ofTheStudy = cue.Of(`trial|trials|study|protocol|clinicaltrials|nct|isrctn, ^registered|registration|date|first|retrospectively|prospectively`)
	ofSubjects = cue.Of(`patients|participants|births|cases|deaths|women|children|students|drug|product|device ~4 registered`)
	tooLate    = way{name: "retrospectively", unless: ofSubjects, words: cue.Of(`retrospectively|retroactively registered, retrospective ?trial registration,
		registered ~9 retrospectively|retroactively, trial|study|protocol ~4 registered|registration|registry ~9 after ~6 enrol*|recruit*|start|began|commenced|
		completion|completed|ended|collection`)}
	notInTime = way{name: "late or not at all", denies: true, words: cue.Of(`not prospectively registered, not registered prospectively|before|prior`)}
)

// Registered returns the first registration of the study that the paper dates, or nil.
func Registered(paper *study.Paper) *Event {
	return earliest(paper, registered, func(s *study.Sentence) bool {
		return (ofTheStudy.In(s.Text) || registering.In(s.Heading)) && !ofSubjects.In(s.Text)
	})
}

// RegisteredLate finds that the paper says that the study was not registered before it began.
func RegisteredLate(paper *study.Paper) *Said {
	return find(paper, lookingBack, study.No, tooLate, notInTime)
}

// yearInNumber has the last two digits of the year, and perhaps the month, in the numbers of the registries that show when one was issued.
var yearInNumber = pattern.MustCompile(`^(?:ACTRN ?126|ChiCTR[-A-Z]*)(\d\d)|^(?:CTRI/|TCTR|PACTR|IRCT)20(\d\d)/?(0[1-9]|1[0-2])`)

// Issued returns when a registry gave out a number, if the number shows it.
func Issued(number string) (d Date, found bool) {
	groups := yearInNumber.FindStringSubmatch(number)
	if groups == nil {
		return d, false
	}
	d.year, _ = strconv.Atoi("20" + groups[1] + groups[2])
	d.month, _ = strconv.Atoi(groups[3])
	return d, true
}
