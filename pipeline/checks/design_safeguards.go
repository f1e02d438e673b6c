package checks

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

const unlikeGroups = "The groups may have differed from the start, so a difference in outcome need not be an effect of the treatment."

var allocationCheck = check{
	id: "allocation", title: "A randomised trial that was not",
	doc: "Finds a trial that is called randomised, and whose own words say that it allocated in turn, by odd and even numbers, by dates or record numbers, " +
		"or by somebody's choice. Odd and even random numbers are random.",
	run: func(s *subject) []finding {
		return allocated(s, true, "The trial is called randomised, but participants were allocated %s. That is not a random method.")
	},
	meaning: Meaning{
		One: "The method of allocation is not random", Category: Methods, Severity: schemas.SeverityMajor, OfStudy: true, Biases: true,
		Impact: "Whoever enrolled a participant could foresee the group. " + unlikeGroups,
		Remedy: "Describe the trial as not randomised, and adjust for differences at baseline.",
	},
}

var unrandomisedCheck = check{
	id: "not_randomised", title: "Groups not formed at random",
	doc: "Finds any other experiment that says that its groups were not formed at random, or that names such a method. " +
		"Animals that were assigned to groups, in a paper with no word of randomisation, are a query.",
	run: func(s *subject) []finding {
		if found := allocated(s, false, "The paper says that allocation was %s."); len(found) > 0 {
			return found
		}
		said := design.AnimalsAssigned(s.study.Paper)
		if said == nil {
			return nil
		}
		f := onSaid(said)
		f.ask("it may have been done at random without being said", "Animals were put into groups, and the paper has no word of randomisation.")
		return []finding{f}
	},
	meaning: Meaning{
		One: "The groups were not formed at random", Question: "How were the animals assigned to their groups?",
		Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true, Biases: true,
		Impact: unlikeGroups, Remedy: "Adjust for differences at baseline, and word the conclusion as an association.",
	},
}

var concealmentCheck = check{
	id: "concealment", title: "Allocation not concealed",
	doc: "Finds the paper's own word that allocation was not concealed, was read from an open list or unsealed envelopes, or was known in advance. " +
		"A paper that says nothing of concealment is not flagged.",
	run: checkConcealment,
	meaning: Meaning{
		One: "The next allocation could be known in advance", Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true, Biases: true,
		Impact: "Knowing the next group can sway who is enrolled. Trials without concealment report larger effects on average.",
		Remedy: "Say who could see the sequence, and compare the groups at baseline.",
	},
}

var blindingCheck = check{
	id: "blinding", title: "No blinding, with a subjective outcome",
	doc: "Finds a comparison whose participants are said to have known their group while they reported the main outcome, " +
		"or whose assessors knew it while they rated that outcome. It is a query where that only follows from an open design or a waiting list. " +
		"An open trial with an objective outcome, or a rated one with blinded assessors, is not flagged.",
	run: checkBlinding,
	meaning: Meaning{
		One: "A subjective outcome was measured without blinding", Question: "Did those who reported or rated the outcome know the groups?",
		Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true, Biases: true,
		Impact: "Expectations can move a reported or rated outcome, even where blinding was not possible.",
		Remedy: "Support the result with an objective outcome or a blinded assessment, or name this limit beside the conclusion.",
	},
}

var makerCheck = check{
	id: "maker", title: "Ties to the product's maker",
	doc: "Finds a company that funded the study or employs an author, where the paper's own words also say that it made or supplied what was tested. " +
		"In a trial, a company that does both is enough. An author's own company in the paper's field is a query. It is context for the reader, and no fault in the work.",
	run: checkMaker,
	meaning: Meaning{
		One: "The study has a declared tie to the product's maker", Question: "Does the authors' company have an interest in this result?",
		Category: Methods, Severity: schemas.SeverityMinor, OfStudy: true,
		Impact: "This is disclosed, and says nothing against the work. Independent confirmation carries more weight where a party has an interest in the result.",
		Remedy: "State the company's part in the design, the analysis and the decision to publish, if the paper does not.",
	},
}

func onSaid(said *design.Said) finding { return inSentence(said.In.Passage().Sentence, said.Words) }

// concernOn raises a concern if the paper says that a safeguard is missing. The format takes our words for how.
func concernOn(said *design.Said, format string) []finding {
	if !said.Is(study.No) {
		return nil
	}
	f := onSaid(said)
	f.concern(format, said.How)
	return []finding{f}
}

var ofGroups = cue.Of(`groups|arms|controlled|controls|assign*|allocat*`)

func allocated(s *subject, calledRandomised bool, format string) []finding {
	if (s.study.Design.Kind == study.RandomisedTrial) != calledRandomised {
		return nil
	}
	// An order of conditions may well alternate, and a study of one group has none to allocate.
	layout, _ := s.study.Layout()
	said := design.Allocation(s.study.Paper)
	if layout.Name == study.WithinSubjects || said != nil && len(s.study.Arms().Arms) == 0 && said.How == design.Unspecified && !ofGroups.In(said.In.Text) {
		return nil
	}
	return concernOn(said, format)
}

func checkConcealment(s *subject) []finding {
	if design.Allocation(s.study.Paper).Is(study.No) {
		return nil
	}
	return concernOn(design.Concealment(s.study.Paper), "The paper says that allocation was %s.")
}

var waiting = cue.Of(`wait*`)

func checkBlinding(s *subject) []finding {
	kind := s.study.Design.Kind
	if !design.IsExperiment(s.study.Paper) || kind != study.RandomisedTrial && len(s.study.Arms().Arms) == 0 {
		return nil
	}
	blinded, soft := design.Blinded(s.study.Paper), design.SoftOutcomes(s.study.Paper)
	raise := func(said, outcome *design.Said, lead, doubt string) []finding {
		f := onSaid(said)
		f.concern("%s, and an outcome is %s (“%s”).", lead, outcome.How, outcome.Words)
		f.cite(schemas.PlaceContext, outcome.In.Passage().Sentence)
		f.question(doubt)
		return []finding{f}
	}
	isReported := soft.SelfReported != nil && kind != study.AnimalExperiment
	switch {
	case isReported && blinded.Participants.Is(study.No):
		return raise(blinded.Participants, soft.SelfReported, "By the paper's account the participants were not blinded", "")
	case soft.Judged != nil && blinded.Assessors.Is(study.No) && blinded.Inferred():
		return raise(blinded.Assessors, soft.Judged, "By the paper's account the trial was not blinded", "those who rated it may have been blinded all the same")
	case soft.Judged != nil && blinded.Assessors.Is(study.No):
		return raise(blinded.Assessors, soft.Judged, "By the paper's account the assessors were not blinded", "")
	case isReported && blinded.Participants == nil && kind == study.RandomisedTrial:
		// Where no outcome is put first, usual care may be compared on harder ones.
		if control := design.PlainControl(s.study.Paper); control != nil && (design.NamesMainOutcome(s.study.Paper) || waiting.In(control.In.Text)) {
			return raise(control, soft.SelfReported, "The treatment was "+control.How, "the paper was not found to say whether participants knew their group")
		}
	}
	return nil
}

func checkMaker(s *subject) []finding {
	if !s.study.Design.Kind.HasResults() {
		return nil
	}
	interest := design.MakersInterest(s.study.Paper)
	if interest == nil {
		founders := concernOn(design.Founders(s.study.Paper, s.study.Lexicon()), "An author %s in the paper's field.")
		for i := range founders {
			founders[i].question("the company may have no product that the result bears on")
		}
		return founders
	}
	f := onSaid(&interest.Said)
	if interest.Makes == nil {
		f.concern("%s funded the trial, and employs or employed an author.", interest.Words)
		f.cite(schemas.PlaceContext, interest.Employs.Passage().Sentence)
		return []finding{f}
	}
	f.concern("%s %s, and the paper names it as the maker or supplier of a product that was studied.", interest.Words, interest.How)
	f.cite(schemas.PlaceContext, interest.Makes.Passage().Sentence)
	return []finding{f}
}
