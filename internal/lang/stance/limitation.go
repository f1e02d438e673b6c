package stance

import "paperaudit/internal/lang/cue"

// Admission is how clearly a sentence owns up to a weakness of the work.
type Admission int

// The degrees of admission.
const (
	NoAdmission Admission = iota
	// PossibleAdmission is wording that names a limitation where limitations are being discussed, and need not elsewhere.
	PossibleAdmission
	// PlainAdmission names a limitation wherever it stands.
	PlainAdmission
)

var (
	limitationWords = cue.Of(`limitation|limitations|shortcoming*|caveat|caveats|drawback*, weakness|weaknesses of|in|is|was, study|trial|analysis|argument|work|approach has|had ~2 limits|weaknesses`)
	plainAdmissions = cue.Of(`study|trial|analysis|results|findings|data|work|review|conclusions|we ~3 limited by|to|in, interpret*|viewed|treated|taken ~4 caution|cautiously|care, caution ~5 interpret*|generali*|extrapolat*,
		not|limit*|restrict*|reduce*|affect*|preclude* ~4 generali*|extrapolat*|representative*, generali* ~7 limited|uncertain|unclear|unknown, residual|unmeasured|uncontrolled confound*,
		cannot|not ~2 rule*|exclude|excluded|discount*|infer|inferred ~1 out|possibility|that|caus*, cannot|not be ~1 ruled|excluded|inferred, not|cannot|preclude*|prevent*|limit* ~6 causal*|causation,
		small|limited|modest|insufficient ~1 sample|samples, sample ?size|sizes was|is|were ~2 small|limited|modest, underpowered, not ~1 powered, lack*|insufficient|limited|low ~2 power,
		we ~1 unable|lacked, we were|are not able, we could|can not, we cannot, we did|do not ~1 have|measure|assess|collect|include|control|adjust|examine|account|evaluate|record|test|consider|investigate|perform,
		we had|have no|little|limited ~1 data|information|measure*, recall|selection|response|reporting|desirability|information|attrition|measurement bias*, may|might|could have ~2 bias*|underestimat*|overestimat*|confounded|missed|misclassif*|introduced,
		our|this|present ~1 study|trial|analysis|sample|design ~1 not|cannot|only|lack*, single ~1 center|centre|institution|site|clinic|hospital`)
	// weaknesses are enough alone for a possible admission.
	weaknesses = cue.Of(`^first|firstly|second|secondly|third|thirdly|fourth|fourthly|fifth|sixth|finally|lastly|last|another|unfortunately|nevertheless|nonetheless|ideally,
		we ~1 not, not ~1 checked|reached|detect|determine|establish|distinguish|adjust*, no ~2 follow|comparison|adjustment, affect*|influenc* ~2 results|findings|estimates|conclusions,
		results|findings|conclusions ~4 apply|applicable|valid|confirmed, exclu* ~4 patients|participants, assumption|assumptions, error|errors, may|might|could have ~1 influenced|affected|contributed|led,
		bias|biases|biased|confound*|generali*|underestimat*|overestimat*|misclassif*|unable|cannot|unavailable|limit|limits|limited|limiting|lack*|caution|representative|retrospective*|observational|preliminary|unknown|missing|inaccura*|imprecis*|subjective|uncertain*|flaw*|incomplete|arbitrar*|crude|proxy|surrogate,
		self report*, cross sectional, sample size*, small|few|low number*|group|cohort|study|sample, short ~1 follow|duration|period, relatively small|short|low|few, only|exclusively|solely,
		not ~2 possible|available|able|measured|assessed|collected|blind*|included|evaluated|recorded|performed|account*|consider*|studied|examined|obtained|randomi*|controlled|known|allow|reflect|apply|applicable|taken|captur*|validated|designed|have|always|necessarily|address*,
		is|was|be|are|were ~1 difficult|impossible, it is|could|may ~1 possible, it could|may ?well be that, further|future|larger ~3 studies|research|study|trials|work, would ~1 have|be, no ~1 data|information|control|measure, strength|strengths,
		we ~1 acknowledge|recogni*|relied|assum*|appreciate|tried|attempted, had to be, external|externally valid*, other|different settings|populations|countries, must|should be ~1 considered|noted|acknowledged|kept`)
	// reservations are as common in the explanation of a finding, so they count only with a word on how the work was done.
	reservations  = cue.Of(`may|might|could|possibility|however|although|though|despite|unlikely|not|no`)
	conduct       = cue.Of(`we|data|sample|samples|design|method*|measur*|assess*|estimat*|analys*|model*|recruit*|selection|criteria|definition*|defined|follow|participants|cohort|trial|trials|questionnaire*|records|registry|database|results|findings|study|information|power`)
	ourWork       = cue.Of(`we|our, this|present|current study|trial|analysis|review`)
	announcements = cue.Of(`has|have|had|are|were|with|without|to|acknowledge|note ~4 limitations|limits|weaknesses|caveats|shortcomings, several|some|few|certain|following|number ~3 limitations|caveats, strengths and limitations|weaknesses`)
)

// NamesLimitations reports whether a sentence or heading uses the word itself.
func NamesLimitations(text cue.Text) bool { return limitationWords.In(text) }

// AnnouncesLimitations reports whether a sentence only says that limitations follow.
func AnnouncesLimitations(text cue.Text) bool {
	const longestAnnouncement = 22
	return len(text.Words) <= longestAnnouncement && announcements.In(text) && !examples.In(text)
}

var examples = cue.Of(`including|include|includes|first|namely|notably, such as`)

// ReadAdmission grades a sentence as an admission of a limitation.
func ReadAdmission(text cue.Text) Admission {
	switch {
	case limitationWords.In(text) || plainAdmissions.In(text):
		return PlainAdmission
	case SpeaksOfOthers(text) && !ourWork.In(text), HasOwnFinding(text) && !weaknesses.In(text):
		return NoAdmission
	case weaknesses.In(text), reservations.In(text) && conduct.In(text):
		return PossibleAdmission
	}
	return NoAdmission
}
