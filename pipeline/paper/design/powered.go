package design

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var (
	// sideQuestions are those for which no study is expected to have power.
	sideQuestions = cue.Of(`secondary|subgroup*|subset*|safety|adverse|interaction*|rare|within|some|certain|specific|stratified|moderat*|mediat*|smaller|
		subtle, sub group*, detect|for|assess|examine|test these|this|such|those|other`)

	ofLaterSums  = cue.Of(`post hoc, secondary|subgroup*|reestimation, re estimation|calculation`)
	uncalculated = []way{
		{name: "no calculation", lacks: true, unless: ofLaterSums, words: cue.Of(`power|size calculation*|analysis|analyses|estimation|determination,
			calculate|estimate|predetermine|calculation|estimation ~2 sample size*`)},
		{name: "no calculation", denies: true, unless: ofLaterSums, words: cue.Of(`sample size* ~2 not ~1 calculated|estimated|determined|predetermined|computed,
			not based on ~3 power, no statistical method* ~4 predetermine, not|lack|unable|impossible ~9 formally power*,
			could|can not be ~1 powered, cannot be ~1 powered, not|unable|impossible ~2 to ~1 power the|this|our,
			sample size* ~1 was not ~1 calculated|based`)},
	}
	underpowered = way{name: "too little power", denies: true, unless: sideQuestions,
		words: cue.Of(`was|were|is|be|being|been|remained ~2 underpowered !nature|analys*|comparison*,
		was|were|is|being|been ~2 under|insufficiently|inadequately powered, not ?been|be ?adequately|sufficiently|statistically powered,
		insufficient|inadequate|low|limited|lacked|lacks|lacking ?the|sufficient|adequate statistical power,
			insufficient|inadequate|lacked|lacks ?the|sufficient|adequate power,
		lack of ?statistical power, not have|reach|provide ~1 sufficient|enough|adequate ?statistical power, limited|reduced the|our ?statistical power,
		statistical power was|is not|low|limited|insufficient`)}
	cutShort = way{name: "fewer than planned", denies: true, words: cue.Of(
		`not|unable|failed|never ~2 reach*|achiev*|meet|met|attain*|recruit|enrol* ~2 planned|target*|required|intended|calculated ~1 sample|
		number|size|enrol*|recruit*,
		planned|target|required|intended|calculated sample size ~5 not ?be reached|achieved|met|attained, recruitment|enrol*|accrual target ~4 not ?be reached|met,
		stopped|terminated|closed|halted|ended ~6 slow|poor|low|insufficient|difficult*|problems ~1 recruit*|accrual|enrol*,
		stopped|terminated|closed|halted|ended ~6 recruitment|accrual difficult*|problems,
		slow|poor|low|insufficient ~1 recruitment|accrual|enrol* ~6 stopped|terminated|closed|halted`)}

	ofOtherPower = cue.Of(`post hoc|posteriori ~2 power, a posteriori, achieved|observed|retrospective power, future|definitive ~2 trial|trials|study|studies|rct,
		determine|calculate effect size*, detect ?the observed, watt*|mw|laser|spectral|spectrum, peak|mean|output power, power output`)
	// sizing is in order of how much of the calculation it shows.
	sizing = []way{
		{name: calculated, spans: true, unless: ofOtherPower, words: cue.Of(`# % ?statistical power, power ~5 # %, power ?of|was|at|1 ?β|beta 0.8*|0.9*|80|90|.8*|.9*,
			power ~5 to detect`)},
		{name: calculated, spans: true, unless: ofOtherPower, words: cue.Of(`power calculation*|analysis|analyses, g power, gpower, powered to|for|on|at,
			sample ?size|sizes ~1 calculat*|estimation|determination, sample size of # ~9 detect|achieve*|provide*|determined|calculated, sample size* ~6 calculat*|estimat*|computed|determin*|based|required|needed|sufficient|chosen,
			calculat*|estimat*|determin*|required ~4 sample size*, to detect ~9 ~9 ~9 needed|required|necessary, needed|required|need|require|sufficient ~9 to detect, needed|required|need|require ~9 ~9 ~5 beta|β #,
			drop|dropout|attrition ~9 ~4 had|needed|required to be included|enrolled|recruited|randomi*`)},
	}
	byConvenience = cue.Of(`convenience|feasibility|pragmatic*|practical|logistic|logistical|budget*|resources|arbitrar*`)
)

const calculated = "calculated"

// Sized answers whether the size of the sample was calculated.
func Sized(paper *study.Paper) *Said {
	if said := find(paper, lookingBack, study.No, uncalculated...); said != nil {
		return said
	}
	said := search(paper, analysing, study.Yes, tellsMethod, sizing)
	if said != nil && byConvenience.In(said.In.Text) && powerIn(said.In.Text) == 0 {
		said.Answer, said.How = study.Restricted, "set by what was practical"
	}
	return said
}

var (
	forSomething = cue.Of(`to|for`)
	forTheMain   = cue.Of(`primary|main|efficacy|effectiveness|formal|groups|arms`)
	smallSample  = cue.Of(`small ~1 sample|number|numbers`)
)

// Underpowered finds that the authors say that the study had too little power for its main question.
// One that was sized for something may well say that it was not for something else.
func Underpowered(paper *study.Paper) *Said {
	said := find(paper, lookingBack, study.No, underpowered)
	if said == nil {
		return nil
	}
	match, _ := underpowered.words.Find(said.In.Text)
	rest := said.In.Slice(match.To, len(said.In.Words))
	if forSomething.In(rest.Slice(0, 3)) && !forTheMain.In(rest) && !smallSample.In(said.In.Text) && Sized(paper).Is(study.Yes) {
		return nil
	}
	return said
}

// CutShort finds that the authors say that they recruited fewer than they had planned.
func CutShort(paper *study.Paper) *Said { return find(paper, lookingBack, study.No, cutShort) }

// Target is how many a study meant to recruit, in all or for each arm.
type Target struct {
	N      int
	PerArm bool
	// In is the sentence, or the few, that give it.
	In prose.Sentence
}

var aiming = way{unless: afterwards, words: cue.Of(`target|planned|required|intended|calculated|minimum sample size, recruitment|enrolment|accrual target,
	aimed|planned|intended to recruit|enrol|enroll|include|randomise|randomize`)}

// Planned returns the size that the power calculation needs or, failing that, the paper's stated target. It is nil if there is neither.
func Planned(paper *study.Paper, calculated *schemas.PowerCalculation) *Target {
	if calculated != nil && calculated.N > 0 {
		quote := calculated.Source.Quote
		if s := study.First(paper.Sentences, func(s *study.Sentence) bool { return strings.HasPrefix(s.Block.Text[s.Start:], quote) }); s != nil {
			return &Target{calculated.N, calculated.PerArm, prose.Sentence{Block: s.Block, Start: s.Start, Text: quote}}
		}
	}
	if said := find(paper, settingOut, study.Yes, aiming); said != nil {
		if n, perArm := neededIn(said.In.Text); n > 0 {
			return &Target{n, perArm, said.In.Passage().Sentence}
		}
	}
	return nil
}
