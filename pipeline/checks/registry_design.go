package checks

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/thesaurus"
	"paperaudit/schemas"
)

var registeredSizeCheck = check{
	id: "registered_enrolment", title: "Registered enrolment", scope: schemas.ScopeExternal,
	doc: "Asks where the actual enrolment in the registry is printed nowhere in the paper, and is over a tenth from the number that it says were randomised or " +
		"enrolled. A planned enrolment, and a paper on part of a trial, are not compared.",
	run:     againstRegistry(compareEnrolment),
	meaning: Meaning{Question: "Why does the enrolment differ from the registry's?", Category: Reporting, OfStudy: true},
}

var registeredArmsCheck = check{
	id: "registered_arms", title: "Registered arms", scope: schemas.ScopeExternal,
	doc:     "Asks where the registry has more arms than were read in the paper, and one of them has no telling word that is in the paper.",
	run:     againstRegistry(compareArms),
	meaning: Meaning{Question: "What became of this registered arm?", Category: Methods, OfStudy: true},
}

var registeredMaskingCheck = check{
	id: "registered_masking", title: "Registered masking", scope: schemas.ScopeExternal,
	doc:     "Asks where one of the registry and the paper's title or abstract calls the trial open, and the other double-blind or more.",
	run:     againstRegistry(compareMasking),
	meaning: Meaning{Question: "Was the trial masked as it was registered?", Category: Methods, OfStudy: true},
}

var registeredDateCheck = check{
	id: "registered_date", title: "Date of registration, by the registry", scope: schemas.ScopeExternal,
	doc:     "Asks where the entry was first submitted over a month after its own start date, unless the paper says so itself.",
	run:     againstRegistry(compareDates),
	meaning: Meaning{Question: "Why was the trial registered after it began?", Category: Methods, OfStudy: true},
}

var partOfATrial = cue.Of(`substudy|subset|subsample|ancillary|nested|subgroup|interim, sub study|sample, secondary|hoc|exploratory|pooled ?data analys*,
	parent|main|larger|original ~2 trial|study, part of ~3 trial|study`)

func (e entry) isPartial() bool {
	return partOfATrial.In(e.study.Title) || len(e.outside.Registrations) > 1 ||
		slices.ContainsFunc(e.study.Abstract(study.Anywhere&^(study.Results|study.Conclusion)), func(s *study.Sentence) bool { return partOfATrial.In(s.Text) })
}

func compareEnrolment(e entry) []finding {
	const slack = 0.1
	enrolment := e.Protocol.Design.Enrolment
	if enrolment.Count <= 0 {
		return nil
	}
	registered := strings.TrimSuffix(fmt.Sprintf("%d, %s", enrolment.Count, strings.ToLower(enrolment.Type)), ", ")
	totals := lists.Filter(flow.Stated(e.study.Sizes(), nil, schemas.StageRandomised, schemas.StageEnrolled), func(size flow.Size) bool { return !size.Clusters })
	if len(totals) == 0 {
		f := e.beside(registered, prose.Sentence{}, "")
		f.leaveOpen("Not compared, because the number who were randomised or enrolled was not found in the paper.")
		return []finding{f}
	}
	gap := func(size flow.Size) int { return max(size.N-enrolment.Count, enrolment.Count-size.N) }
	nearest := slices.MinFunc(totals, func(a, b flow.Size) int { return gap(a) - gap(b) })
	isPrinted := slices.ContainsFunc(e.study.Source.Blocks, func(block schemas.Block) bool { return printed.Mentions(block.Text, enrolment.Count) })
	f := e.beside(registered, nearest.In.Sentence, strconv.Itoa(nearest.N))
	switch {
	case gap(nearest) == 0:
		f.decide(true, "The paper has %d too.", nearest.N)
	case enrolment.Type != "ACTUAL" || isPrinted || e.isPartial() || float64(gap(nearest)) <= slack*float64(enrolment.Count):
		f.leaveOpen(fmt.Sprintf("The paper has %d, which need not count the same people.", nearest.N))
	default:
		f.ask("the registry may count all who consented, or another part of the trial",
			"The registry gives an actual enrolment of %d, and the paper %d.", enrolment.Count, nearest.N)
	}
	return []finding{f}
}

var armWords = thesaurus.StemSet(`arm group cohort part drug behavioral procedure device other biological dietary supplement experimental active comparator
	control intervention treatment placebo sham usual standard care dose low high mg plus`)

func compareArms(e entry) []finding {
	groups, own := e.Protocol.Arms.Groups, e.study.Arms().Arms
	if len(groups) == 0 {
		return nil
	}
	words := thesaurus.New(e.study.Paper, nil)
	var labels, missing []string
	for _, group := range groups {
		labels = append(labels, group.Label)
		named := slices.DeleteFunc(words.Terms(words.Adopt(group.Label+" "+strings.Join(group.Interventions, " "))).Except(armWords), thesaurus.IsNumber)
		isIn := func(block schemas.Block) bool { return named.ShareIn(words.Terms(block.Text)) > 0 }
		if len(named) > 0 && !slices.ContainsFunc(e.study.Whole.Blocks, isIn) {
			missing = append(missing, group.Label)
		}
	}
	f := e.beside(strings.Join(labels, "; "), prose.Sentence{}, "")
	if allocates := study.First(e.study.Sentences, func(s *study.Sentence) bool { return study.RandomAllocation.In(s.Text) }); allocates != nil {
		f = e.beside(f.Reported, allocates.Passage().Sentence, allocates.Raw)
	}
	read := strings.Join(lists.Map(own, (*arms.Arm).Label), "; ")
	switch {
	case len(own) < 2:
		f.leaveOpen("Not compared, because the paper's arms were not found.")
	case len(groups) == len(own) && len(missing) == 0:
		f.decide(true, "The paper has as many: %s.", read)
	case len(groups) > len(own) && len(missing) > 0 && len(missing) < len(groups) && !e.isPartial():
		f.ask("it may have another name in the paper", "The registered arm “%s” was not found in the paper.", missing[0])
	default:
		f.leaveOpen("The paper's arms were read as " + read + ". They may be the same under other names, or in other groupings.")
	}
	return []finding{f}
}

var (
	calledBlind = cue.Of(`double|triple|quadruple blind*|mask*`)
	calledOpen  = cue.Of(`open label|labelled|labeled, unblinded|unmasked|nonblinded, non blinded`)
)

func compareMasking(e entry) []finding {
	level := strings.ToLower(e.Protocol.Design.Info.Masking.Level)
	if level == "" {
		return nil
	}
	says := func(words *cue.List, in []*study.Sentence) *study.Sentence {
		return study.First(in, func(s *study.Sentence) bool { return words.Affirms(s.Text) })
	}
	summary := lists.Filter(append([]*study.Sentence{e.study.TitleSentence()}, e.study.Abstract(study.Anywhere)...), func(s *study.Sentence) bool { return s != nil })
	same, other := calledBlind, calledOpen
	if level == "none" {
		same, other = other, same
	}
	f := e.beside(level, prose.Sentence{}, "")
	f.leaveOpen("Not compared, because the paper's title and abstract call the trial neither open nor double-blind.")
	if level == "single" {
		f.leaveOpen("Not compared, because a trial with one masked party is called both open and blind.")
	} else if s := says(same, summary); s != nil {
		f = e.beside(level, s.Passage().Sentence, s.Raw)
		f.decide(true, "The paper says the like.")
	} else if s := says(other, summary); s != nil && says(same, e.study.Body(study.Methods)) == nil && !e.isPartial() {
		f = e.beside(level, s.Passage().Sentence, s.Raw)
		f.ask("the entry may be of another phase, or be mistaken", "The registry gives the masking as “%s”, and the paper says otherwise.", level)
	}
	return []finding{f}
}

func compareDates(e entry) []finding {
	const grace = 30 * 24 * time.Hour
	status := e.Protocol.Status
	submitted, err := time.Parse(time.DateOnly, status.Submitted)
	began, notADay := time.Parse(time.DateOnly, status.Start.Date)
	if month, notAMonth := time.Parse("2006-01", status.Start.Date); notAMonth == nil {
		began, notADay = month.AddDate(0, 1, -1), nil
	}
	if err != nil || notADay != nil {
		return nil
	}
	f := e.beside("First submitted "+status.Submitted+"; start "+status.Start.Date, prose.Sentence{}, "")
	switch late := submitted.Sub(began); {
	case late <= 0 && (len(status.Start.Date) == len(time.DateOnly) || submitted.Format("2006-01") < status.Start.Date):
		f.decide(true, "The entry was submitted before the start that it gives.")
	case late <= grace || status.Start.Type == "ESTIMATED":
		f.leaveOpen("The entry was submitted about the time of the start, or the start is only planned.")
	case design.RegisteredLate(e.study.Paper) != nil || slices.ContainsFunc(checkRegistration(e.subject), func(f finding) bool { return f.doubt == "" }):
		// The two sources agree. That the trial was late is for late_registration to raise, once.
		f.decide(true, "The registry agrees with the paper that the trial was registered late, after it had begun.")
	default:
		f.ask("the trial may have been in another registry first, or the start date may be that of preparations",
			"The entry was first submitted on %s, and gives the start as %s.", status.Submitted, status.Start.Date)
	}
	return []finding{f}
}
