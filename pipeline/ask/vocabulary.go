package ask

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/thesaurus"
)

type terms = thesaurus.Terms

var (
	// summaries say how an outcome is given, or in what unit, and not what it is.
	summaries = thesaurus.StemSet(`mean median average sd se sem ci iqr range standard deviation error n no number percent percentage proportion rate incidence frequency
		level value score scale subscale index concentration amount patient participant subject people case group arm outcome endpoint primary secondary result
		effect measure measured variable parameter characteristic data analysis yes present occurrence occurred experienced experiencing reported reporting
		achieved achieving m ls lsm least square adjusted unadjusted estimated observed arithmetic point kg mg ml dl l mmol μg µg ng pg mm cm
		mmhg min minute h hour
		day week month year change δ delta difference baseline postoperative postoperatively post end final last main intention intent treat total visit period
		standardized phase table comparison based assessed rated using mol pmol nmol μmol iu u`)
	// roles say that something is a group, or how it was given.
	roles = thesaurus.StemSet(`group arm patient participant subject received receiving receive given administered treated n no mean sd se sem median ci number m condition
		phase period cluster alone only plus i mg μg µg mcg ml kg iu day daily d week dose once twice oral total change value score`)
	// treated are labels that name no treatment.
	treated = thesaurus.StemSet(`intervention treatment experimental study active test trial case therapy program programme`)
	// dosing tells doses of one treatment apart.
	dosing = thesaurus.StemSet(`low lower high higher medium middle mid standard full half single double short long course regimen
		h hour month weekly monthly bid qd tid q w`)
	// narrowing make another outcome of the one that they qualify.
	narrowing = thesaurus.StemSet(`non serious severe major minor mild moderate fatal nonfatal related attributable due leading
		cardiovascular cardiac vascular cancer sudden
		intraoperative curve auc male female specific free composite grade other < > partial`)
)

var (
	inactive = cue.Of(`placebo*|sham|saline|vehicle|dummy|untreated|waitlist|control|controls|tau|nothing, wait|waiting list, as usual,
		usual|standard|routine|conventional|supportive ~2 care|treatment|therapy|practice, ^no|non|without|none|usual|standard|conventional`)
	changed = cue.Of(`change|changes|δ|delta|gain|reduction|decrease|increase|improvement|loss|decline|difference`)
)
