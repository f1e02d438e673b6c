package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
)

var (
	// outcomeLeads say how an outcome was summed up, not what it is.
	outcomeLeads = cue.Of(`the|both|these|those|median|average|overall !survival|response|mortality, mean !arterial|corpuscular|platelet, adjusted|unadjusted|estimated !glomerular|gfr|blood, geometric|observed|cumulative|absolute|respective|actual|only,
		percent|percentage|relative change|changes ?in|of, change|changes|gain|gains in|of|to, means|mean|average|median of, change from baseline in, incidence|incidences|occurrence|frequency|prevalence|rate|rates|risk|odds|level|levels|value|values|presence|
		proportion|proportions|percentage|percentages|measure|measures|measurement|measurements|degree|extent|amount|magnitude|terms|score|scores|concentration|concentrations|likelihood|probability of|for,
		number|no|proportion|percentage of patients|participants|subjects with, patients|participants|subjects with`)
	outcomeTails = words.Set(`percentage relative used value values level levels measurement measurements measure measures change changes data parameters variables`)
	// vague words name nothing on their own.
	vague = words.Set(`score value change mean median average level rate outcome measure variable parameter time magnitude size number proportion percentage treatment intervention control total overall point item
		factor term scale subscale domain dimension measurement endpoint end primary secondary period index degree extent amount range pattern direction finding estimate model test ratio order part way type case
		follow up post pre only relative absolute percent general individual additional previous present current initial final first second high low large small medium moderate positive negative
		incidence frequency prevalence risk odd condition session phase visit assessment baseline x standard clinical characteristic demographic category aspect marker indicator component sample gain efficacy
		supplementation therapy dose day week month year hour min side exception remaining regard use participant patient unit rating ranking information association relationship minute second answer criterion criteria age sex gender responder estimation exposure ancillary reported observed tested measured assessed studied other sub group night evaluation questionnaire child children difference t0 t1 t2 t3 t4 beneficial variation version household form post-trial reason view light
		mixed multivariate univariate hazard dependent predictor variance expected probability last next longer ii iii`)
	// incomplete words name something only with another: "cycle length", "weight loss".
	incomplete = words.Set(`path topic set cycle duration onset loss short country life`)
	// notOutcomes end the names of methods and of those studied.
	notOutcomes = words.Set(`model models regression population populations sample samples cohort cohorts subgroup subgroups subset testing hypothesis approach method methods adjustment covariates covariate confounders
		correction deviation distribution assumption assumptions sizes phase phases position expressers man woman analysing analyzing survey modeling modelling task trials analysis analyses characteristics demographics centre centres center centers site sites literature protocol protocols regimen regimens treatments interventions conditions clusters design power randomisation randomization allocation assignment homogenate homogenates`)
)

// ofCourse is the arm in "the cure rate of 12-week treatment".
var ofCourse = pattern.MustCompile(` of \d+-(?:day|week|month)(?: treatment| therapy)?$`)

// outcomeName cleans the words for something measured. It returns "" if they name nothing.
func (r Reader) outcomeName(printed string) string {
	printed = ofCourse.ReplaceAllString(printed, "")
	text := cue.Split(printed)
	from, to := 0, len(text.Words)
	for lead, found := outcomeLeads.At(text, from); found && lead.To < to &&
		printed[text.Words[lead.To].Start-1] == ' '; lead, found = outcomeLeads.At(text, from) {
		from = lead.To
	}
	for to > from+1 && outcomeTails()[text.At(to-1)] && printed[text.Words[to-1].Start-1] == ' ' {
		to--
	}
	says := slices.ContainsFunc(text.Words[from:to], func(w cue.Word) bool {
		return !w.IsNumber() && !vague()[words.Singular(w.Text)] && w.Text != "of" && w.Text != "the" && w.Text != "in"
	})
	last := text.At(to - 1)
	namesPeople := phrase.IsSubjects(last) && (to-from == 1 || to-from <= 3 && !strings.Contains(printed, " of "))
	if !says || to-from == 1 && incomplete()[words.Singular(last)] || notOutcomes()[last] || namesPeople {
		return ""
	}
	isModifier := strings.HasSuffix(last, "al") && phrase.IsAdjective(last) || strings.HasSuffix(last, "ively")
	if to-from == 1 && isModifier || strings.Contains(printed, "assignment") || to-from == 2 && (last == "intervention" || last == "treatment") {
		return "" // "emotional", "dietary intervention"
	}
	name := r.Glossary.GlossedName(text.Printed(cue.Match{From: from, To: to}))
	if long, _, glossed := strings.Cut(name, " ("); glossed && notOutcomes()[words.Last(long)] &&
		!strings.HasSuffix(long, "survey") && !strings.HasSuffix(long, "task") {
		return ""
	}
	for _, plural := range []string{" scores", " rates", " concentrations"} {
		if strings.HasSuffix(name, plural) {
			name = strings.TrimSuffix(name, "s")
		}
	}
	return strings.ReplaceAll(name, " of the ", " of ")
}

var modifierEndings = []string{"ed", "able", "ible", "-dependent", "healthy"}

// isModifier reports whether a name is one word that cannot stand without a noun: "subjective", "diet-induced".
func isModifier(name string) bool {
	ends := slices.ContainsFunc(modifierEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	return !strings.Contains(name, " ") && (phrase.IsAdjective(name) || ends && !strings.HasSuffix(name, "eed") && name != "vegetable")
}

var (
	// goodThings are looked for first, since "pain relief" and "disease-free survival" name a bad thing too.
	goodThings = cue.Of(`detection|relief|free|survival|remission|recovery|cure|success*|healing|control|quality|satisfaction|wellbeing|function*|strength|efficacy|adherence|compliance|knowledge|accuracy|vitality|tolerance|clearance|resolution|
		sensitivity|capacity|ability|abilities|performance*|skill*|competenc*|fitness|health|qol|activities|mobility|balance|memory|endurance|power|coordination|oxygenation|hdl|response|abstinence|cessation|efficiency, weight loss, physical activity`)
	badThings = cue.Of(`pain*|symptom*|depress*|anxiety|stress|distress|fatigue|disab*|impair*|severity|mortality|death*|morbidity|error*|nausea|vomiting|discomfort|insomnia|sleepiness|latency|complication*|adverse|toxicity|
		infection*|inflammat*|swelling|oedema|edema|bleeding|cough*|sputum|dyspn*|itch*|prurit*|stiffness|spasticity|relapse*|recurrence*|failure*|risk|burden|problem*|disturbance*|disorder*|deficit*|dysfunction|incontinence|
		hba1c|a1c|glucose|cholesterol|ldl|triglyceride*|pressure|bmi|weight|waist|fat|resistance|lesion*|plaque|wrinkle*|craving*|irritability|aggression|fear|worry|loneliness|cost|costs|stay|vas|womac|haq|das28|pasi|
		constipation|diarrh*|fever|headache*|injur*|damage|loss|impulsivity|violence|hospitali*|rales|wheez*|complaint*|difficult*|limitation*, health assessment questionnaire, reaction|completion|recovery|healing time, time to, disease activity, body mass index`)
	timings = cue.Of(`time|times|latency|latencies|duration|onset|days|delay`)
)

var instruments = cue.Of(`scale|score|questionnaire|inventory|index|form|instrument|survey`)

// worthOf returns +1 if more of an outcome is better, −1 if it is worse, and 0 if that is not known.
func worthOf(name string) int {
	text := cue.Split(name)
	good, isGood := goodThings.Find(text)
	bad, isBad := badThings.Find(text)
	switch {
	case isBad && (!isGood || bad.To-bad.From > 1 || bad.From > good.From && text.At(good.To) != "of"):
		return -1
	case isGood:
		return +1
	}
	return 0
}
