package phrase

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
)

var (
	determiners = words.Set(`a an the their its his her our both all any each either this these those some such other`)
	grammar     = words.Set(`% a an the their its his her our both all any each either neither this that these those some such other others another same several many much most few none every
		about above according across after against along among amongst around as at before below between beyond by concerning despite due during except following for from in including into irrespective
		of off on onto out over per regarding regardless since through throughout to toward towards under until unlike up upon versus vs via with within without
		and or nor but although though because if so than then thus therefore hence however moreover furthermore nevertheless nonetheless whereas while whilst whether yet when where which who whom whose what how why once
		i we it they he she them there here itself themselves not no also again already even ever never just still too very well quite rather somewhat almost often always now indeed further together instead likewise least
		one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thirds half twice times fold latter former respective
		more less fewer higher greater larger smaller better worse similar comparable different significant nonsignificant insignificant statistical likely evident apparent able consistent
		noticeable reliable possible appreciable discernible robust intergroup intragroup considerable substantial marked slight modest notable pronounced obvious clear meaningful important
		addition contrast comparison comparisons terms respect regard relation favour favor case example summary conclusion particular fact e g`)
	verbs = words.Set(`is are was were be been being am has have had having do does did done can could may might must shall should will would became become becomes remain remains remained
		show shows showed shown showing reveal reveals revealed revealing demonstrate demonstrates demonstrated demonstrating indicate indicates indicated indicating suggest suggests suggested suggesting
		find finds found see seen saw observe observed noted detect detected reported reporting gave give gives given giving made make took take taken taking got went led lead leads leading met felt kept lost spent
		occur occurs occurring resulted resulting compared comparing using used receive received receiving undergo underwent undergoing reach reached achieve achieving tend tends seem seems appear appears
		differ differs vary exist exists emerge yield yields yielded affect affects alter experienced exhibit exhibits produce produces provide provides confirm confirms favouring favoring favours favors
		compare compares evaluate evaluates assess examine investigate determine explore involving enrolling comprising presenting based adjusting controlling considering excluding representing reflecting corresponding ranging fell rose grew fed began came ate drank slept`)
	statistics = words.Set(`p n t f z η ηp η2 χ χ2 eta partial ci sd se sem iqr df ns anova ancova manova table tables figure figures fig figs appendix supplementary analysis analyses significance interaction interactions
		difference differences effect effects trend trends tendency evidence result results finding findings data group groups arm arms study studies trial`)
	reportingCompounds = cue.Of(`between|within|inter|intra group|groups|subject|subjects|arm|treatment, post hoc, p value|values, t test|tests, chi square*, non significant*, and or, mann whitney, kruskal wallis,
		pre post, per protocol, intention|intent to treat, two|one way|sided|tailed|third|thirds|fold, two|three|four|five fold, repeated measures, i e, e g, twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety`)
	namesInLy      = words.Set(`daily weekly monthly yearly early elderly family supply anomaly bodily belly assembly fly italy cardiomegaly hepatomegaly splenomegaly`)
	lettered       = words.Set(`vitamin type class grade stage phase hepatitis factor apolipoprotein influenza immunoglobulin toxin omega`)
	beforeModifier = words.Set(`a an the their its of in on for with between mean median average total higher lower greater less more fewer better worse that receive either`)
	units          = words.Set(`% mg g gm gram grams kg µg μg ug mcg ng pg ml l dl µl μl mmol µmol μmol nmol pmol mol iu u units unit mm cm m km mmhg kcal kj cal bpm ms s sec seconds min mins minute minutes h hr hrs hour hours
		d day days wk week weeks month months y yr year years points point percent percentage hz gy w nm db`)
)

// IsUnit reports whether a word in lower case is a unit of measurement when it follows a number.
func IsUnit(word string) bool { return units()[word] }

// IsVerb reports whether the word at an index is a verb by the lists or by its ending.
func (t Text) IsVerb(i int) bool {
	return !t.Names(i) && !t.Joined(i) && (verbs()[t.At(i)] || isParticiple(t.At(i)))
}

var people = words.Set(`patient patients participant participants subject subjects volunteers adults children women men students undergraduates respondents individuals people persons adolescents infants neonates newborns
	workers employees smokers nonsmokers mothers fathers parents residents boys girls nurses physicians athletes players outpatients inpatients survivors veterans users recipients males females couples schoolchildren caregivers
	mice rats rabbits pigs piglets lambs sheep dogs cows calves animals`)

// IsSubjects reports whether a word in lower case names those who are studied: "patients", "women", "rats".
func IsSubjects(word string) bool { return people()[word] }
