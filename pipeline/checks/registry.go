package checks

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/endpoint"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/schemas"
)

var registeredOutcomeCheck = check{
	id: schemas.RegisteredOutcomeCheck, title: "Registered primary outcome", scope: schemas.ScopeExternal,
	doc: "Looks for each primary outcome of the trial's entry in ClinicalTrials.gov. One that is found nowhere in the paper or its supplements, or only among " +
		"its secondary outcomes, is a query. Other words for it are none. The registry serves only an entry's latest version, so a match does not show that " +
		"the outcome was there from the start.",
	run:     againstRegistry(compareOutcomes),
	meaning: Meaning{Question: "Where is this registered primary outcome reported as primary?", Category: Methods, OfStudy: true},
}

var registeredTimeCheck = check{
	id: "registered_time", title: "Registered time of the primary outcome", scope: schemas.ScopeExternal,
	doc:     "Asks where the paper gives its primary outcome at a time, and names the registered one nowhere.",
	run:     againstRegistry(compareTimes),
	meaning: Meaning{Question: "Why is the primary outcome given at another time than was registered?", Category: Methods, OfStudy: true},
}

// entry is one registration, beside its paper.
type entry struct {
	*subject
	*schemas.RegistryStudy
	// named is where the paper gives the number, and stands in for a passage that the paper lacks.
	named prose.Sentence
}

func againstRegistry(compare func(entry) []finding) func(*subject) []finding {
	return func(s *subject) (findings []finding) {
		for _, registered := range s.outside.Registrations {
			e := entry{subject: s, RegistryStudy: registered}
			for _, sentence := range slices.Backward(s.study.Sentences) {
				if strings.Contains(sentence.Raw, e.Protocol.Identification.Number[len("NCT"):]) {
					e.named = sentence.Passage().Sentence
				}
			}
			for _, f := range compare(e) {
				f.Sanity, f.Source = true, e.source()
				findings = append(findings, f)
			}
		}
		return findings
	}
}

func (e entry) source() schemas.ExternalSource {
	number, updated := e.Protocol.Identification.Number, e.Protocol.Status.Updated.Date
	source := schemas.ExternalSource{
		ID: "S1", Title: "ClinicalTrials.gov, " + number, URL: "https://clinicaltrials.gov/study/" + number,
		Reliability: "Written by the trial's sponsor. Only the latest version is served, so a change to the entry does not show.",
	}
	if _, err := time.Parse(time.DateOnly, e.Derived.Misc.Served); err == nil {
		source.Accessed = e.Derived.Misc.Served
	}
	if updated != "" {
		source.Version = "Last updated " + wording.Shorten(updated, len(time.DateOnly))
	}
	return source
}

// beside starts a finding that sets what was registered beside some words of the paper. Without words it stands where the number is given.
func (e entry) beside(registered string, in prose.Sentence, words string) finding {
	const longest = 400
	if words == "" {
		in, words = e.named, e.Protocol.Identification.Number[len("NCT"):]
	}
	f := inSentence(in, words)
	f.Reported = wording.Shorten(wording.OneLine(registered), longest)
	if in == e.named && words == e.Protocol.Identification.Number[len("NCT"):] {
		f.Marks = nil
	}
	return f
}

func (e entry) finder() *endpoint.Finder {
	var treatments []string
	for _, given := range e.Protocol.Arms.Interventions {
		treatments = append(treatments, given.OtherNames...)
		if len(strings.Fields(given.Name)) == 1 {
			treatments = append(treatments, given.Name)
		}
	}
	return endpoint.New(e.study.Paper, treatments)
}

func compareOutcomes(e entry) (findings []finding) {
	finder := e.finder()
	primaries := finder.Primaries()
	for _, outcome := range e.Protocol.Outcomes.Primary {
		rank, at := finder.Find(outcome)
		if at.Words == "" && len(primaries) > 0 {
			at = primaries[0]
		}
		f := e.beside(cmp.Or(outcome.Measure, outcome.Description), at.In, at.In.Text)
		switch {
		case f.Reported == "":
			continue
		case !e.study.English || e.study.Scanned || e.study.Source.Source.AbstractOnly && rank != endpoint.Primary:
			f.leaveOpen("Not compared, because only a whole paper in English can be searched.")
		case rank == endpoint.Primary:
			f.decide(true, "The paper's primary outcome has words in common with it.")
		case rank == endpoint.Unnamed:
			f.leaveOpen("Not compared, because the entry names no measure that could be looked for.")
		case rank == endpoint.Mentioned:
			f.leaveOpen("The paper speaks of it, in a passage that gives it no rank.")
		case rank == endpoint.Secondary:
			f.ask("the paper may be a further report of the trial", "The registered primary outcome “%s” is found among the paper's secondary outcomes only.", f.Reported)
		default:
			f.ask("it may be in other words, or in another report of the trial", "The registered primary outcome “%s” was not found in the paper.", f.Reported)
		}
		findings = append(findings, f)
	}
	return findings
}

func compareTimes(e entry) (findings []finding) {
	finder := e.finder()
	for _, outcome := range e.Protocol.Outcomes.Primary {
		registered := observed.TimesIn(notation.Normalise(outcome.TimeFrame).Plain)
		rank, at := finder.Find(outcome)
		own := observed.TimesIn(notation.Normalise(at.Words).Plain)
		if rank != endpoint.Primary || len(registered) == 0 || len(own) == 0 {
			continue
		}
		isRegistered := func(when observed.When) bool { return slices.ContainsFunc(registered, when.Meets) }
		f := e.beside(outcome.TimeFrame, at.In, at.In.Text)
		switch {
		case slices.ContainsFunc(own, isRegistered):
			f.decide(true, "The paper names that time with its primary outcome.")
		case isOpenEnded(outcome.TimeFrame) || e.names(isRegistered):
			f.leaveOpen("The paper names " + own[len(own)-1].Text + " here, which need not be against it.")
		default:
			f.ask("the two may count from different days", "The registered time is “%s”. The paper has %s, and the registered time was not found in it.",
				f.Reported, own[len(own)-1].Text)
		}
		findings = append(findings, f)
	}
	return findings
}

func isOpenEnded(frame string) bool {
	return slices.ContainsFunc([]string{"up to", "approx", "average", "until", "through", "within", "expected", "maximum"}, func(words string) bool {
		return strings.Contains(strings.ToLower(frame), words)
	})
}

func (e entry) names(isWanted func(observed.When) bool) bool {
	return slices.ContainsFunc(e.study.Source.Blocks, func(block schemas.Block) bool {
		return block.SectionType != schemas.SectionReferences && slices.ContainsFunc(observed.TimesIn(notation.Normalise(block.Text).Plain), isWanted)
	})
}
