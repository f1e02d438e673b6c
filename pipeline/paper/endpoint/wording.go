package endpoint

import (
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/thesaurus"
)

var (
	// generic words stand in the wording of any outcome.
	generic = thesaurus.StemSet(`primary main principal secondary outcome endpoint end point objective aim goal purpose measure measured measurement variable
		parameter criterion criteria study trial analysis efficacy effectiveness effective effect impact benefit evaluate evaluation evaluated assess assessment
		assessed determine determined compare comparison compared comparing demonstrate investigate examine test show establish estimate whether will would
		change changed difference baseline mean median average total overall number proportion percentage percent rate incidence frequency occurrence presence
		level value score scale index questionnaire inventory instrument rating rated concentration amount time day week month year hour minute visit period
		follow post pre patient participant subject people adult child children female male group arm treatment treated therapy intervention placebo control
		dose daily defined definition using used use based according including included following achieving achieved achieve reported self least more less
		greater higher lower increase decrease reduction reduce reduced improvement improve improved superior inferior inferiority non significant clinically
		randomization randomized first last final each all any no not other either our mg kg ml dl mmol mm cm recorded calculated obtained collected
		receiving received administration start initial can may such how what there new standard versus relative absolute result`)
	// common words narrow an outcome down, but many that differ share them.
	common = thesaurus.StemSet(`blood serum plasma clinical disease symptom function functional response event quality life health status severity activity
		physical body rate risk control care duration length success failure free composite major severe acute chronic global general postoperative surgery
		hospital performance volume pressure cell area curve maximum peak status related adverse safety intensity state system`)
)

// kindred has on each line words of one domain, with the instruments that are commonly named in its place.
const kindred = `death survival survive alive os
pain analgesia analgesic vas nrs analogue analog womac mcgill
depression depressive hamd hdrs ham madrs bdi phq epds beck hamilton montgomery
anxiety gad stai hads
hba1c glucose diabetes insulin hypoglycemia
weight bmi obesity adiposity waist
lipid cholesterol ldl hdl triglyceride lipoprotein
hypertension systolic diastolic sbp dbp
lung pulmonary fev fvc spirometry expiratory pef
renal kidney creatinine gfr egfr glomerular albuminuria proteinuria
cognition cognitive memory mmse adas neuropsychological
abstinence smoking tobacco cigarette
alcohol drinking drink
sleep insomnia psqi
nausea vomiting ponv
safety tolerability toxicity adverse reactogenicity
immunogenicity antibody seroconversion seroprotection titer titre immune
virologic virological viral svr rna hbv hcv
pharmacokinetic auc cmax bioavailability bioequivalence
progression pfs ttp
tumor recist orr
exercise fitness vo walk walking step mvpa
pregnancy birth conception
bone bmd osteoporosis
healing wound ulcer closure
schizophrenia panss psychosis psychotic
arthritis acr das
psoriasis pasi
cure eradication parasitological acpr clearance resolution
recurrence relapse
feasibility recruitment retention acceptability
qol sf eq wellbeing`

var domains = sync.OnceValue(func() (all []thesaurus.Terms) {
	for line := range strings.Lines(kindred) {
		all = append(all, thesaurus.Stems(line))
	}
	return all
})

// related adds the words of every domain that the terms touch.
func related(terms thesaurus.Terms) thesaurus.Terms {
	widened := slices.Clone(terms)
	for _, domain := range domains() {
		if slices.ContainsFunc(domain, func(term string) bool { return slices.Contains(terms, term) }) {
			widened = append(widened, domain...)
		}
	}
	return widened
}

var (
	capitals  = pattern.MustCompile(`\b[A-Z]{2,6}`)
	objective = pattern.MustCompile(`(?i)\bto (?:evaluate|assess|compare|determine|demonstrate|investigate|show|test|examine)\b|\b(?:efficacy|effects?) of\b`)
	inWhom    = pattern.MustCompile(`(?i)\bin (?:\pL+ )?(?:patients|subjects|participants|adults|children|women) with [^,.;]*$`)
)

// withAbbreviations keeps the short forms beside the long ones, since the registry may have either.
func withAbbreviations(terms thesaurus.Terms, text string) thesaurus.Terms {
	return append(terms, thesaurus.Stems(strings.Join(capitals.FindAllString(text, -1), " "))...)
}

func isObjective(measure string) bool { return objective.MatchString(measure) }

// withoutWhom cuts off whom an outcome is measured in. An objective may name nothing else.
func withoutWhom(measure string) string {
	if isObjective(measure) {
		return measure
	}
	return inWhom.ReplaceAllString(measure, "")
}

// spellsAny reports whether an abbreviation of either text is the initials of some words of the other.
func spellsAny(a, b string) bool {
	spells := func(short, long string) bool {
		var initials strings.Builder
		for _, word := range words.Split(strings.ReplaceAll(long, "-", " ")) {
			if len(thesaurus.Stems(word)) > 0 {
				initials.WriteString(strings.ToUpper(word[:1]))
			}
		}
		return slices.ContainsFunc(capitals.FindAllString(short, -1), func(letters string) bool { return len(letters) > 2 && strings.Contains(initials.String(), letters) })
	}
	return spells(a, b) || spells(b, a)
}
