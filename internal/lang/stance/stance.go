// Package stance reads what one sentence does: whether it states an aim, a
// finding or somebody else's work, how firmly it speaks, whether it speaks of
// cause or of association, and what its statistics say.
//
// Every reading is a list of English cue phrases held against the sentence's
// own words. Nothing here knows of papers or records.
package stance

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
)

var aims = cue.Of(`aim|aims|objective|objectives|purpose|goal|goals ~6 was|is|were|are ~2 to, we|i|study|paper|trial|article|work|review|research ~2 aimed|aim|aims|sought|seek|seeks,
	set|sets out to, we|i ~1 hypothesi*|asked|ask|wondered, our|the ~1 hypothesis|question was|is, study|trial was designed|conducted|undertaken|performed|done to,
	we|study|paper|trial|article|review|work ~2 investigat*|examin*|explor*|evaluat*|assess*|tested|test|tests|compared|compares|studied|addresses|address|determined|analys*|analyz*,
	^to ?better assess|evaluate|determine|examine|investigate|compare|test|explore|identify|describe|estimate|study|analyse|analyze|characteri*|understand|report|quantify,
	objetivo*|objectif|ziel|objetivou|avaliar|analisar|evaluar`)

// IsAim reports whether a sentence says what the work sets out to learn.
func IsAim(text cue.Text) bool { return aims.In(text) && !HasOwnFinding(text) }

var procedures = cue.Of(`was|were|been ~1 randomi*|randomly|recruited|enrolled|assigned|allocated|measured|assessed|collected|analysed|analyzed|performed|conducted|
	used|calculated|evaluated|administered|interviewed|searched|extracted|screened|excluded|included|divided|examined|recorded|tested|computed|applied|asked|employed|
	investigated|determined|obtained|compared|carried|entered|fitted|run|selected|invited|eligible|approached|followed|studied|explored|utili*|submitted|defined|set|adjusted|retained|trained|given|exposed|treated|sampled|prepared,
	took place, consisted of, is|are ~1 sampled|chosen|underway, study combined|used, patients|participants|subjects|group|groups received|completed|underwent|attended, outcome|outcomes|endpoint|endpoints ?measure|measures was|were|included,
	we ~1 used|use|employ|perform|conducted|performed|recruited|enrolled|collected|measured|randomly|randomi*|searched|included|excluded|followed|ran|calculated|applied|fitted|employed|
	computed|repeated|carried|trained|did|discuss|reflect|describe|review|consider|outline|focus|begin|turn, is|are ~1 discussed|described|presented|reviewed|outlined,
	paper|article|review|commentary|section|chapter ~2 discusses|describes|reviews|outlines|summari*|focuses|presents|is`)

var estimates = cue.Of(`determined|calculated|estimated|measured to be #`)

var thresholds = cue.Of(`level of significance, significance level|threshold, considered|deemed ~3 significant`)

// IsProcedure reports whether a sentence says what was done, or what the paper will do, and not what came of it.
func IsProcedure(text cue.Text) bool {
	return thresholds.In(text) || procedures.In(text) && !HasOwnFinding(text) && !differences.In(text.WithoutAsides()) &&
		!estimates.In(text) && !ReadStatistics(text).Inferential()
}

var futureWork = cue.Of(`further|future|additional|more|larger|longer|prospective|randomi*|longitudinal|subsequent ~5 research|study|studies|trial|trials|work|investigation*|
	evaluation|validation|data|analyses|evidence|exploration|rcts ~9 needed|required|warranted|necessary|should|must|could|might|may|will|would|recommended|need|needs|encouraged|essential,
	studies|trials ~9 not indicated|warranted|needed,
	^future|further !more, future research|studies|work|trials|investigation*, need*|warrant*|require*|merit*|deserve*|call*|await* ~4 further|future|confirmation|replication|validation,
	research|studies|trials|investigation* ~3 is|are ~1 needed|required|warranted|necessary, need for ~5 research|studies|study|trials|trial, remain* ~1 unclear|unknown|uncertain,
	remain*|need*|yet to be ~1 determined|seen|established|elucidated|confirmed|investigated|explored|tested|validated|studied|clarified|verified,
	should|must|will|to be further, should|will be ~1 investigated|studied|explored|confirmed|examined|validated|replicated|tested, we hope|plan|intend|will, warranted to, to be ~1 investigated|elucidated|confirmed|evaluated|clarified`)

// IsFutureWork reports whether a sentence calls for more research or leaves a question open.
func IsFutureWork(text cue.Text) bool { return futureWork.In(text) }

var (
	otherWork = cue.Of(`et al, previous|prior|earlier|other|recent|past|several|many|some|published|existing|numerous|former|those ~2 studies|research|work|reports|trials|authors|literature|investigators|researchers,
		previous|prior|earlier|another|recent|one ~2 study|report|trial|review|meta|findings|paper, previously|elsewhere ~1 reported|shown|described|found|published|observed,
		has|have ?also|long|recently|previously been ~1 shown|reported|found|suggested|demonstrated|linked|proposed|described|associated, and colleagues|coworkers, previous|prior|earlier evidence*,
		studies|research|literature has|have ~1 shown|found|reported|suggested|demonstrated, ^they ?also found|reported|showed|concluded|observed, their study|results|findings|trial, the authors found|showed|concluded|observed`)
	commonKnowledge = cue.Of(`is|are ~1 known|thought|believed|recogni*|established, is|are often|commonly|widely cited|regarded|considered, little is known, poorly|well understood, in recent years|decades, increasingly|worldwide, leading|major cause, public health problem|concern|issue`)
	// citation matches "[12]", "[3,4]", "(Strand, 2008)" and "Strand (2008)", but no interval such as "[0.2, 0.9]".
	citation = pattern.MustCompile(`\[[1-9]\d{0,2}(?:[,–−-] ?[1-9]\d{0,2})*\]|\pL \([1-9]\d?(?:[,–-] ?[1-9]\d?)*\)\.$|\p{Lu}\pL+,? \(?(?:19|20)\d\d[a-z]?[);,]`)
)

// SpeaksOfOthers reports whether a sentence names other people's work in words.
func SpeaksOfOthers(text cue.Text) bool { return otherWork.In(text) }

// Cites reports whether a sentence has a citation or speaks of other people's work.
func Cites(text cue.Text) bool {
	if SpeaksOfOthers(text) {
		return true
	}
	mayHaveYear := strings.Contains(text.Raw, "19") || strings.Contains(text.Raw, "20")
	mayCite := strings.Contains(text.Raw, "[") || strings.HasSuffix(text.Raw, ").") || strings.Contains(text.Raw, ")") && mayHaveYear
	return mayCite && citation.MatchString(text.Raw)
}

// IsBackground reports whether a sentence sets the scene with what is already known.
func IsBackground(text cue.Text) bool { return commonKnowledge.In(text) && !HasOwnFinding(text) }

var (
	ownFindings = cue.Of(`we|i ~2 found|find|show|showed|shown|demonstrate*|observed|conclude*|argue*|propose*|suggest|identified|confirm*|discovered|contend|believe|emphasi*|interpret|introduce|reveal*,
		results|result|findings|finding|data|study|analysis|analyses|trial|evidence|experiment*|work|paper|article|essay|review|research ~3 suggest*|indicat*|show|shows|showed|shown|demonstrat*|
		support|supports|supported|reveal*|highlight*|confirm*|found|provide*|underscore*|imply|implies|argue*|establish*|illustrate*|point|points`)
	summings = cue.Of(`in conclusion|summary|sum|short, to conclude|summari*|sum, we|i ~2 conclude*|argue*|contend, taken together, ^collectively|altogether|together !with, it ~2 concluded,
		main|key|principal|major|central finding*|conclusion*|result|argument|claim, conclui*|conclu* se, en|em conclusion|conclusión|conclusão|resumen|suma, zusammenfassend`)
)

// HasOwnFinding reports whether the authors present something as found or argued: "we show", "these results suggest".
func HasOwnFinding(text cue.Text) bool { return ownFindings.In(text) || summings.In(text) }

// SumsUp reports whether a sentence announces itself as the conclusion.
func SumsUp(text cue.Text) bool { return summings.In(text) }

var (
	backReferences = cue.Of(`^doing so, ^it !is|was|seems|appears|can|may|should, ^it was|is ?also !concluded|found|shown|argued|suggested|possible|feasible|important|essential|necessary|clear|likely|recommended|evident,
		^it can|may|should be !concluded|argued, ^it can|may|should !be,
		^they|their|its|he|she|his|her|such|that|similarly|likewise|which|and|or|then|otherwise|instead|again,
		^this|these !study|studies|trial|paper|article|work|review|meta|research|analysis|analyses|essay|results|result|findings|finding|data|observations|experiment*|prospective|
		retrospective|randomi*|pilot|large|systematic|cohort|cross|case|report|two|three|first|suggests|indicates|shows|demonstrates|perspective|commentary,
		^the same|latter|former|opposite|reverse|other|remaining|rest|answer|two, ^a|the similar, ^similar, ^for example|instance, ^in other words, ^in|for this|that|these|such !study|trial|paper|article|essay|work|review|meta|analysis|cohort|large|prospective|randomi*|retrospective|pilot|research|sample|population,
		^the ?observed association|difference|effect|relationship|pattern|interaction was|is|remained, as follows, ^as such, ^note that, the same answer|result|results|pattern|conclusion, ^figure|figures|fig|table|tables, see|described|mentioned|noted|discussed above|below|earlier`)
	namedResults = cue.Of(`^these ~2 estimates|results|findings|data`)
	connectives  = cue.Of(`^however|moreover|furthermore|additionally|also|therefore|thus|hence|overall|finally|importantly|interestingly|notably|nevertheless|nonetheless|but|yet|
		conversely|consequently|specifically|indeed|first|second|third|lastly|still, ^in addition|contrast|particular|fact, ^by contrast, ^on the other hand`)
)

// Continues reports whether a sentence opens as an addition to the one before it.
func Continues(text cue.Text) bool { return additions.In(text) }

var additions = cue.Of(`^however|moreover|furthermore|additionally|also|noteworthy|interestingly|nevertheless|finally|further, ^in addition|contrast, we also|additionally|further`)

// StandsAlone reports whether a sentence makes sense without the one before it.
func StandsAlone(text cue.Text) bool {
	opening, _ := connectives.At(text, 0)
	rest := text.Slice(opening.To, len(text.Words))
	return !backReferences.In(rest) || namedResults.In(rest)
}

var pointers = cue.Of(`^table|tables|figure|figures|fig|supplementary|appendix|additional|multimedia ~5 show*|present*|give*|summari*|list*|display*|describe*|report*|illustrate*|provide*|depict*|contain*|compare*,
	is|are|was|were|be ~1 shown|presented|given|summari*|listed|displayed|described|reported|provided|illustrated|depicted|found|detailed|available in ~6 table*|fig*|supplement*|appendix|additional|multimedia, ^see, ^the ~1 subplot|panel ~3 shows`)

// IsPointer reports whether a sentence only sends the reader to a table or figure.
func IsPointer(text cue.Text) bool { return pointers.In(text) && !ReadStatistics(text).Inferential() }

var advice = cue.Of(`should|must|ought|recommend*|advis*|urge|deserve*, need|needs to|for, is|are ~2 needed|necessary|essential|required|warranted|vital|imperative|crucial|paramount, we call, important|critical to|that, necessity`)

// Advises reports whether a sentence's main point is what ought to be done. Advice tacked on to a finding does not count.
func Advises(text cue.Text) bool {
	match, found := advice.Find(text)
	if !found {
		return false
	}
	lead := text.Slice(0, match.From)
	return !tackedOn.In(lead) || ReadCause(lead).Class == NoRelation
}

var tackedOn = cue.Of(`and|so|thus|therefore|hence|which|suggesting|highlighting|underscoring|indicating|emphasi*|supporting`)

var hedges = cue.Of(`may|might|could|possibl*|potential*|probabl*|perhaps|seem*|appear|appears|appeared|presumably|apparently|promising|putative*|plausibl*|would, is|are|was|were|most ?very likely, likely to be`)

// IsHedged reports whether a sentence says that something may be so.
func IsHedged(text cue.Text) bool { return hedges.In(text) }

var outlooks = cue.Of(`insight|insights|implications|opportunity|opportunities|avenues, potential for|to, understanding, shed|sheds ~1 light, pave|paves`)

// LooksAhead reports whether a sentence is about what the work may lead to.
func LooksAhead(text cue.Text) bool { return outlooks.In(text) }

var predictions = cue.Of(`will, is|are expected|projected|predicted to`)

// Predicts reports whether a sentence says what will happen.
func Predicts(text cue.Text) bool { return predictions.In(text) }

var interpretations = cue.Of(`results|findings|data|study|evidence|work|this ~3 suggest*|indicate|indicates|demonstrate|demonstrates|support|supports|highlight*|underscore*|imply|implies, we|i ~2 show|shown|argue|propose|interpret|demonstrate`)

// Interprets reports whether a sentence says what the results mean.
func Interprets(text cue.Text) bool { return interpretations.In(text) }

var inferences = cue.Of(`therefore|thus|hence|consequently|because|since, it follows, in our|my view|opinion`)

// Argues reports whether a sentence draws an inference or urges something.
func Argues(text cue.Text) bool { return inferences.In(text) || advice.In(text) }
