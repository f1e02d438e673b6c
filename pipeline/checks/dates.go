package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var periodsCheck = check{
	id: "periods", title: "Dates of the study",
	doc: "A period that ends before it begins is an error. Enrolment outside the time given for the study is a query, " +
		"as is a period in the abstract that the body gives otherwise.",
	run: checkPeriods,
	meaning: Meaning{
		One: "A period ends before it begins", Question: "When was the study carried out?", Category: Reporting, OfStudy: true,
		Severity: schemas.SeverityMinor, Impact: "The reader cannot tell when the study was done.", Remedy: "Check the dates.",
	},
}

var registrationCheck = check{
	id: "late_registration", title: "Registration after enrolment began",
	doc: "Finds a trial that says that it was registered retrospectively, or whose date of registration is over a month after enrolment began. " +
		"A registry's number that shows a later year is a query. The registry is not consulted.",
	run: checkRegistration,
	meaning: Meaning{
		One: "The trial was registered after it began", Question: "Was the trial registered before it began?",
		Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true,
		Impact: "The registry cannot show that the outcomes and the analysis were chosen before any data were seen.",
		Remedy: "Share a dated protocol from before enrolment, and say what changed since.",
	},
}

var approvalCheck = check{
	id: "approval_date", title: "Date of ethics approval",
	doc: "Asks about an experiment whose first dated ethics approval is later than the start of enrolment, " +
		"and any study whose approval is later than the journal's receipt of the paper. Amendments and renewals are passed over.",
	run:     checkApproval,
	meaning: Meaning{Question: "Are the dates of approval and enrolment as intended?", Category: Reporting, OfStudy: true},
}

func checkPeriods(s *subject) []finding {
	if kind := s.study.Design.Kind; kind.Synthesises() || kind == study.Essay {
		return nil
	}
	periods := design.Periods(s.study.Paper)
	for _, p := range periods {
		f := inSentence(p.In.Passage().Sentence, p.Words)
		if p.RunsBackwards() {
			f.decide(false, "The period is printed as running from %s back to %s.", p.From.InWords(), p.To.InWords())
			return []finding{f}
		}
	}
	for _, p := range periods {
		if other, reason := clashOf(p, periods); reason != "" {
			f := inSentence(p.In.Passage().Sentence, p.Words)
			f.ask("the two may be of different parts of the work", reason,
				p.From.InWords()+" to "+p.To.InWords(), other.From.InWords()+" to "+other.To.InWords())
			f.cite(schemas.PlaceConflict, other.In.Passage().Sentence)
			return []finding{f}
		}
	}
	return nil
}

// clashOf finds the period that another should fit and does not, with a format that takes the two. It is empty if any of its kind fits.
func clashOf(p design.Period, all []design.Period) (design.Period, string) {
	differs := func(a, b design.Date) bool { return a.DaysAfter(b) > 0 || b.DaysAfter(a) > 0 }
	wholes := lists.Filter(all, func(other design.Period) bool { return other.Whole && !other.Enrols })
	// A study may follow up people who were enrolled before it, but cannot enrol after its end.
	if p.Enrols && len(wholes) > 0 && !slices.ContainsFunc(wholes, func(whole design.Period) bool { return p.To.DaysAfter(whole.To) <= 0 }) {
		return wholes[0], "Enrolment is dated %s, but the study itself %s."
	}
	inBody := lists.Filter(all, func(other design.Period) bool { return !other.In.InAbstract })
	alike := lists.Filter(inBody, func(other design.Period) bool { return other.Enrols == p.Enrols && other.Whole == p.Whole })
	fits := func(other design.Period) bool { return !differs(p.From, other.From) && !differs(p.To, other.To) }
	if p.In.InAbstract && (p.Enrols || p.Whole) && len(alike) == 1 && !slices.ContainsFunc(inBody, fits) {
		return alike[0], "The abstract gives the period as %s, and the body as %s."
	}
	return p, ""
}

func checkRegistration(s *subject) []finding {
	// Registries take some weeks to publish an entry.
	const daysOfGrace = 30
	if kind := s.study.Design.Kind; !kind.Intervenes() && kind != study.Empirical || kind == study.AnimalExperiment {
		return nil
	}
	began, registered := design.Began(s.study.Paper), design.Registered(s.study.Paper)
	if began != nil && registered != nil && registered.DaysAfter(began.Date) > daysOfGrace && len(s.study.Setup().Registrations) < 2 {
		f := inSentence(registered.In.Passage().Sentence, registered.Words)
		f.concern("The start of the trial is dated %s, and its registration %s.", began.InWords(), registered.InWords())
		f.cite(schemas.PlaceConflict, began.In.Passage().Sentence)
		return []finding{f}
	}
	if late := concernOn(design.RegisteredLate(s.study.Paper), "The paper says that the trial was registered %s."); len(late) > 0 {
		return late
	}
	entries := s.study.Setup().Registrations
	if began == nil || registered != nil || len(entries) != 1 {
		return nil
	}
	issued, shows := design.Issued(entries[0].Number)
	in := study.First(s.study.Sentences, func(in *study.Sentence) bool { return strings.Contains(in.Raw, entries[0].Number) })
	if !shows || issued.DaysAfter(began.Date) <= daysOfGrace {
		return nil
	}
	f := inSentence(in.Passage().Sentence, entries[0].Number)
	f.ask("the date is only read from the number, and there may be an earlier entry",
		"The start of the trial is dated %s, and the registry's number seems to date from %s.", began.InWords(), issued.InWords())
	f.cite(schemas.PlaceConflict, began.In.Passage().Sentence)
	return []finding{f}
}

func checkApproval(s *subject) []finding {
	const innocent = "the date may be that of an amendment or a renewal, or a misprint"
	approved := design.Approved(s.study.Paper)
	if approved == nil {
		return nil
	}
	f := inSentence(approved.In.Passage().Sentence, approved.Words)
	if began := design.Began(s.study.Paper); s.study.Design.Kind.Intervenes() && began != nil && approved.DaysAfter(began.Date) > 0 {
		f.ask(innocent, "The approval is dated %s, and the start of the study %s.", approved.InWords(), began.InWords())
		f.cite(schemas.PlaceConflict, began.In.Passage().Sentence)
	} else if received, in, found := design.Submitted(s.study.Paper); found && s.study.Design.Kind.HasResults() && approved.DaysAfter(received) > 0 {
		f.ask(innocent, "The approval is dated %s, and the journal received the paper on %s.", approved.InWords(), received.InWords())
		f.cite(schemas.PlaceConflict, in)
	} else {
		return nil
	}
	return []finding{f}
}
