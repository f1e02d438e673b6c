package checks

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

const lowPower = "A study with little power misses real effects, and tends to overstate those that it finds."

var shortfallCheck = check{
	id: "shortfall", title: "Fewer recruited than planned",
	doc: "Compares the largest count of participants with the number that the paper's own power calculation or target needs. " +
		"A shortfall of a tenth is a concern, as is the paper's own word that it missed its target. " +
		"It is a query if enough began, and too few were left for the analysis.",
	run: checkShortfall,
	meaning: Meaning{
		One: "Fewer took part than the study was planned to need", Question: "Did the study reach the size that it needed?",
		Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true,
		Impact: lowPower, Remedy: "Say why recruitment fell short, and read the results by their intervals.",
	},
}

var smallSampleCheck = check{
	id: "small_sample", title: "Small sample",
	doc: "Finds a paper that says that it had too little power for its main question, or that it did not calculate the size of a modest sample. " +
		"That is a concern at 12 or fewer in each arm, or beside a null primary result, and otherwise a query. " +
		"A trial in people with no calculation that we can find is a concern at 12 or fewer in each arm, and a query at 25 or fewer. " +
		"Where the arms are alike in size, the smallest effect that it could detect is given. Lack of power for subgroups or secondary outcomes is passed over.",
	run: checkSmallSample,
	meaning: Meaning{
		One: "The study may be too small for its question", Question: "How was the size of the sample chosen?",
		Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true,
		Impact: lowPower, Remedy: "Say what effect the study could detect, and present the findings as preliminary.",
	},
}

func peopleIn(s *subject) []flow.Size {
	return flow.Most(s.study.Sizes(), s.study.Arms(), s.study.SharesSubjects())
}

func (f *finding) citeSizes(sizes []flow.Size) {
	for _, size := range sizes {
		f.cite(schemas.PlaceInput, size.In.Sentence)
	}
}

func checkShortfall(s *subject) []finding {
	if !s.study.Design.Kind.IsFirstHand() {
		return nil
	}
	if planned, sizes := design.Planned(s.study.Paper, s.study.Setup().Power), peopleIn(s); planned != nil && len(sizes) > 0 {
		needed := planned.N
		if planned.PerArm && !s.study.SharesSubjects() {
			needed *= 2 // A third arm may be smaller by design.
		}
		// The plan's own number may have been read as the sample's.
		if had := flow.Sum(sizes); 10*had < 9*needed && had != planned.N && (sizes[0].AtEntry() || !sizes[0].InTable() && !isClustered(s)) {
			f := inSentence(planned.In, strconv.Itoa(planned.N))
			f.concern("The paper's plan needs %d, and %d took part: %.0f%% of that.", needed, had, percentOf(had, needed))
			if f.citeSizes(sizes); !sizes[0].AtEntry() && 2*had > needed {
				f.question("more may have been recruited than were counted here")
			} else if pilot.In(s.study.Title) && pilot.In(cue.Split(planned.In.Block.Text)) && 2*had > needed {
				f.question("the calculation may be that of a full trial")
			}
			return []finding{f}
		}
		if few := fewAnalysed(s, planned, needed); len(few) > 0 && design.CutShort(s.study.Paper) == nil {
			return few
		}
	}
	return concernOn(design.CutShort(s.study.Paper), "The paper says that it recruited %s.")
}

var allowsForLoss = cue.Of(`drop*|attrition|loss|losses|lost|withdraw*|recruit*|enrol*|nonresponse|evaluable|missing`)

// fewAnalysed finds a study that recruited enough, and analysed fewer than its calculation needs before any allowance for loss.
func fewAnalysed(s *subject, planned *design.Target, needed int) []finding {
	c := coursesOf(s)
	courses := c.whole
	if len(courses) == 0 {
		courses = c.arms
	}
	began, lost := totalOf(courses)
	left := began - lost
	if lost == 0 || 10*left >= 9*needed || courses[0].End.InTable() || allowsForLoss.In(cue.Split(planned.In.Text)) ||
		design.AllAnalysed(s.study.Paper).Is(study.Yes) {
		return nil
	}
	f := inSentence(planned.In, strconv.Itoa(planned.N))
	f.ask("the plan may already allow for losses", "The paper's plan needs %d. Of %d who began, %d were left for the analysis.", needed, began, left)
	for _, course := range courses {
		f.citeSizes([]flow.Size{course.Start, course.End})
	}
	return []finding{f}
}

// detectable is the standardised difference that a two-sided t test at 0.05 finds 80% of the time, with n in each of two groups or in one.
func detectable(n, groups int) float64 {
	const alpha, beta = 0.05, 0.2
	df := float64(groups * (n - 1))
	return (stats.StudentCritical(alpha, df) + stats.StudentCritical(2*beta, df)) * math.Sqrt(float64(groups)/float64(n))
}

// pilot marks a trial that is not meant to have power.
var pilot = cue.Of(`pilot|feasibility|preliminary|exploratory`)

// owesCalculation reports whether a trial's methods are full enough for a missing calculation to mean something.
func owesCalculation(s *subject) bool {
	const fewestSentences = 12
	isTrial := s.study.Design.Kind == study.RandomisedTrial || s.study.Design.Kind == study.Trial && len(s.study.Arms().Arms) > 1
	return isTrial && !pilot.In(s.study.Title) && len(s.study.Body(study.Methods)) >= fewestSentences
}

// hasUnevenArms reports whether one arm is stated to be at least twice the size of another.
func hasUnevenArms(s *subject) bool {
	var largest []int
	for _, arm := range s.study.Arms().Arms {
		if sizes := flow.Of(s.study.Sizes(), arm); len(sizes) > 0 {
			largest = append(largest, slices.MaxFunc(sizes, flow.ByN).N)
		}
	}
	return len(largest) > 1 && slices.Max(largest) >= 2*slices.Min(largest)
}

func checkSmallSample(s *subject) []finding {
	// These are sizes of an arm, and the last that of a sample. So few as the first are likelier one part of the sample.
	const misread, tiny, small, modest = 3, 12, 25, 200
	kind := s.study.Design.Kind
	if !kind.IsFirstHand() || kind == study.Qualitative || kind == study.CaseReport || len(checkShortfall(s)) > 0 {
		return nil
	}
	sized, sizes := design.Sized(s.study.Paper), peopleIn(s)
	groups, each := 2, flow.Sum(sizes)/max(2, len(s.study.Arms().Arms))
	isUneven := !s.study.SharesSubjects() && hasUnevenArms(s)
	if s.study.SharesSubjects() {
		groups, each = 1, flow.Sum(sizes)
	} else if isUneven { // Some may be strata, so the sample is given the benefit of only two.
		each = flow.Sum(sizes) / 2
	}
	var findings []finding
	if sized.Is(study.No) && flow.Sum(sizes) <= modest {
		findings = concernOn(sized, "The paper says that there was %s of the sample size.")
	} else {
		findings = concernOn(design.Underpowered(s.study.Paper), "The paper says that the study had %s, for some or all of its questions.")
	}
	// Those who are their own controls count double.
	worth := each * 2 / groups
	if len(findings) > 0 && (worth == 0 || worth > tiny) && s.study.Shown().NullPrimary() == nil {
		findings[0].question("the sample may be large enough for what is concluded")
	}
	compares := kind.Intervenes() && kind != study.AnimalExperiment && len(s.study.Arms().Arms) > 0 && each > misread && !isClustered(s) &&
		!flow.OfAnimals(s.study.Title) && !flow.OfAnimals(cue.Split(sizes[0].In.Text))
	if len(findings) == 0 && compares && sized == nil && len(s.study.Body(study.Methods)) > 0 && len(s.study.Body(study.Results)) > 0 {
		if worth <= tiny || worth <= small && owesCalculation(s) {
			f := onSize(sizes[0])
			f.concern("The study has %d participants, and no calculation of its size was found.", flow.Sum(sizes))
			if worth > tiny {
				f.question("the size may have been calculated in a protocol")
			}
			findings = []finding{f}
		}
	}
	if len(findings) > 0 && compares && each <= small && !isUneven {
		findings[0].Result += fmt.Sprintf(" With %d in each %s, a t test has 80%% power only for a difference of %.1f standard deviations or more.",
			each, map[int]string{1: "condition", 2: "arm"}[groups], detectable(each, groups))
		findings[0].citeSizes(sizes)
	}
	return findings
}
