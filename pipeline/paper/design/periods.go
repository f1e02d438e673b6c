package design

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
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
