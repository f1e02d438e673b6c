package thesaurus

import (
	"strings"
	"sync"

	"paperaudit/internal/lang/words"
)

// commonSynonyms has on each line wordings that mean the same in any trial.
const commonSynonyms = `death, mortality, died, die, dead, deceased, fatality, fatalities
total, overall, any, all, all cause, any cause, at least one, at least 1, one or more, cumulative, global
adverse event, adverse effect, side effect, adverse reaction, adverse experience, adverse drug reaction
hospital stay, length of stay, length of hospital stay, length of hospitalization, duration of hospitalization, hospitalization time
hospitalization, hospital admission, admission to hospital, admitted to hospital, hospitalized
readmission, re admission, rehospitalization, readmitted
operation time, operative time, operating time, duration of surgery, duration of operation, surgery time, surgical time, surgery duration, length of surgery
bleeding, hemorrhage, bleed
myocardial infarction, heart attack
cesarean, cesarean section, cesarean delivery, c section
pain, pain intensity, pain severity
vomiting, emesis, vomited
pruritus, itching, itch
weight, body weight, bodyweight
quality life, health related quality of life, qol
glucose, glycemia, glycemic, blood sugar
hba1c, glycated hemoglobin, glycosylated hemoglobin, hemoglobin a1c
female, women, woman, girl
male, men, man, boy
withdrawal, withdrew, withdrawn, dropout, drop out, dropped out
discontinuation, discontinued
recurrence, recurred, recurrent
response, responder, responded
success, successful
cure, cured
abstinence, abstinent, cessation, quit
intake, consumption
flexion, flexor
extension, extensor
diarrhea, loose stool
infection, infected
pregnancy, pregnant
satisfaction, satisfied
compliance, adherence, adherent, compliant
maximum, max, maximal
repetition, rep
emergency, er, ed, emergency room, emergency department
vitamin d, 25 oh d, 25 hydroxyvitamin d
1, one
2, two, ii
3, three, iii
4, four, iv
5, five
6, six
first, 1st
second, 2nd
third, 3rd
non, not, without
plus, combined with, combination`

var commonAbbreviations = map[string]string{
	"AE": "adverse event", "SAE": "serious adverse event", "TEAE": "treatment-emergent adverse event", "BMI": "body mass index", "BP": "blood pressure",
	"SBP": "systolic blood pressure", "DBP": "diastolic blood pressure", "ICU": "intensive care unit", "LOS": "length of stay", "MI": "myocardial infarction",
	"VAS": "visual analogue scale", "TAU": "treatment as usual", "SOC": "standard of care", "IG": "intervention", "CG": "control", "EG": "experimental",
	"ITT": "intention to treat", "HRQoL": "quality of life", "PBO": "placebo",
}

var grammar = words.Set(`a an the of in on at to for with by from and or as is are was were be been being that which who whom this these those their its it
	if when had has have did do does than per during before after within between over through until into up s e g ie vs versus there they we also both`)

// StemSet makes a list of words into one that [Terms.Except] takes.
func StemSet(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, stem := range Stems(strings.ToLower(list)) {
			set[stem] = true
		}
		return set
	})
}
