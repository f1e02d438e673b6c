package design

import (
	"cmp"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

const (
	assigned = `assigned|allocated|allotted|randomi*|divided|distributed|placed|grouped|split|assign|allocate|assigning|allocating|allocation|assignment`
	// assignedBy leads up to what decided the group.
	assignedBy = assigned + ` ~9 ~9 according|based|basis|depending|depended|determined|by|using|following|followed|reflected|per|at|on|in ~4 `
	programs   = `computer*|software|sas|excel|stata|spss|matlab|website|nquery|graphpad|redcap|randomizer|randomiser|generator`
	byChance   = `computer*|software|envelope*|dice|die|coin|lottery|lots|drawn|shuffl*|permuted|block|blocks, random ~1 number*|digit*|table*|list|sequence,
		randomi* list|table|code*|schedule|number*`
)

// Unspecified is how groups were formed if the paper only says that it was not at random.
const Unspecified = "without randomisation"

var (
	allocates      = cue.Of(`randomi*|randomly|allocat*|assign*|conceal*|envelope*, random number*|sequence|list|order|code*, treatment|study|drug code*`)
	toGroupsOrList = cue.Of(assigned + `|randomly|group|groups|arm|arms|sequence`)
	toGroups       = cue.Of(assigned + `|group|groups|arm|arms|received|receive|controls`)
	treats         = cue.Of(`control|controls|placebo|intervention|treatment|experimental|receive*|underwent|undergo|trial`)
	treatsOrGroups = cue.Of(`group|groups|arm|arms|treatment|control|placebo|intervention|randomi*|assign*|allocat*`)
	ordering       = cue.Of(`counterbalanc*|stratif*|items|questions|stimuli|runs|scans|sections|slices|folds, odd|even ?numbered trials|blocks`)

	// byRule are foreseeable, whatever else the paper says.
	byRule = []way{
		{name: "by odd and even numbers", spans: true, with: toGroups, unless: ordering, unlessNear: cue.Of(byChance),
			words: cue.Of(`odd ~9 ~9 even, even ~9 ~9 odd, parity of ~4 number*|date*|day|year`)},
		{name: "by dates or record numbers", with: treatsOrGroups, unless: ordering, unlessNear: cue.Of(byChance), words: cue.Of(
			assignedBy + `date|day|month|year|week of ?the|their birth|week|month|admission|presentation|attendance|visit|surgery,` +
				assignedBy + `birth|admission date*,` + assignedBy + `birthday*|birthdate*|weekday|surname*,` + assignedBy + `last|final digit*,` +
				assignedBy + `record|chart|file|hospital|admission|bed|registration|case|roll|security number*,
				attending|admitted|presenting|seen|born ~2 on|in|during ~1 monday*|tuesday*|wednesday*|thursday*|friday*|weekdays|alternate ~9 ` +
				assigned + `|formed|constituted|served`)},
		{name: "in turn", with: toGroups, unless: ordering, unlessNear: cue.Of(byChance), words: cue.Of(
			`alternately|alternatingly ~2 ` + assigned + `|enrolled|recruited, ` + assigned + `|enrolled ~2 alternately|alternatingly,
			assigned|allocated ~9 alternately, assigned|allocated ~1 alternatively, were alternatively assigned|allocated,
			alternate|alternating ~1 allocation|assignment, ` + assigned + ` ~9 alternation, assigned|allocated ~3 in turn|rotation,
			assigned|allocated|placed|divided|allocation|assignment ~9 alternate|alternating basis|order|sequence|manner|fashion,
			assigned|allocated ~4 on|in alternate|alternating days|weeks|months, first ~9 ~4 second ~9 and so on|forth,
			allocation|assignment ~1 alternated, assigned|allocated ~6 alternating between, systematic allocation|assignment, systematically assigned|allocated,
			every second|other|third ?eligible patient|participant|child|woman|subject|infant|student|admission ~6 ` + assigned + `|received|entered,
			alternate patients|participants|subjects|cases ~3 ` + assigned + `|received`)},
	}
	ofSampling = cue.Of(`random|randomly sampl*|selected|chosen !to|for, bootstrap*|simulat*|stimuli|imput*`)
	atRandom   = []way{
		{name: "at random, by computer", with: allocates, unless: cue.Of(`minimisation|minimization|bootstrap*|simulations|stimuli|displayed|presented|screen`), spans: true,
			words: cue.Of(`computer|computers|software|electronically|machine ~2 generat*|random*|derived|produced, random number* generat*|function|program*|software,
			computerised|computerized|computer|automated|electronic ~2 random*|allocation|list|sequence|algorithm, random* ~1 generator|function,
			generated|created|produced|prepared|drawn|drew|constructed|derived|obtained ~9 ` + programs + `, randomi* ~1 software|program*|website|algorithm|module|tool,
			randomi*|randomly|random ~9 ~9 using|used|by|with|via|through|in ~4 ` + programs + `, randomi* was ~1 computeri*|automated,
			` + programs + ` ~6 to generate|create|produce|randomi*|randomly, ` + programs + ` ~3 generated|randomly, random|randomization|randomizer org|com,
			sealedenvelope|randomiser|randomizer|ralloc|blockrand, proc plan`)},
		{name: "by minimisation", with: cue.Of(`randomi*|randomly|allocat*|assign*|balanc*|stratif*`), unless: cue.Of(`cost|energy|error|harm|risk minimi*`),
			words: cue.Of(`minimisation|minimization !of, biased coin, urn ~1 randomi*|design|method|procedure, dynamic|adaptive ~1 allocation|randomi*`)},
		{name: "at random, from a table of numbers", with: toGroupsOrList, words: cue.Of(`random|randomised|randomized number|numbers|digit|digits table*|list*|chart,
			table*|list* of random, randomi* table*`)},
		{name: "at random, by lot", with: toGroupsOrList, unless: cue.Of(`incentive*|prize*|voucher*`), words: cue.Of(`coin|dice|lottery|shuffl*|raffle,
			drawing|drew|draw|drawn ?of lots|cards|straws|names|slips, drawn|picked|drew|draw|drawing|pick|picking ~6 from|out ?of a|an ~2 hat|bag|box|urn|bowl|container,
			draw|drew|drawing|pick|picked|picking|choose|chose|choosing ~6 envelope*, roll* ~2 die`)},
		{name: "by random numbers", with: toGroupsOrList, unless: ofSampling, words: cue.Of(`random ~1 number|numbers|digits, randomly generated|created,
			random ~1 sequence|list|code|codes ~3 generated`)},
		{name: "at random, in blocks", with: allocates, unless: cue.Of(`stimuli|trials`), words: cue.Of(`block|blocked|blockwise randomi*, permuted|permutated ~1 block*,
			in blocks of, block size*|length*, randomi*|randomly ~9 blocks`)},
	}
	// byCircumstance count only where no method of chance is named, since the same words tell how a random list was used, or what care was given.
	byCircumstance = []way{
		{name: "in the order of arrival", spans: true, with: treats, unlessNear: cue.Of(byChance), words: cue.Of(
			`first # ~5 ` + assigned + `|received|underwent|formed|served ~9 ~9 next|subsequent|following|last|remaining #`)},
		{name: "in the order of arrival", with: cue.Of(`group|groups|arm|arms|control|controls`), unless: ordering, unlessNear: cue.Of(byChance), words: cue.Of(
			assignedBy + `order|sequence of ?their ?hospital arrival|admission|presentation|attendance|enrol*|visit*|registration|referral,` +
				assignedBy + `admission|arrival|visit|visiting order|sequence, groups ~1 consecutively`)},
		{name: "by the treatment that was given", with: toGroups, words: cue.Of(
			`divided|grouped ~9 ~4 according|based to|on ?the ?different treatment*|therapy|surgical|nursing ~1 received|method*|modalit*`)},
		{name: "by the choice of participants or staff", denies: true, with: cue.Of(`group*|arm|arms|allocation|assignment|allocated|assigned`),
			unless: cue.Of(`were|was ?then randomi*|randomly, both|all|either|each groups|arms|group|arm,
				rescue|analys*|additional|concomitant|regardless|irrespective`),
			words: cue.Of(assignedBy + `preference*|discretion|wish|wishes|willingness|choice|convenience,
			allocation|assignment|membership ~3 left|decided|chosen|determined ~4 surgeon*|physician*|clinician*|doctor*|patient*|participant*|parent*|teacher*,
			chose|choose|selected|select|decided ~1 which|their ?own ~1 group|arm|treatment|intervention|program*, self selected ~3 group*|arm*|into,
			free|allowed|asked to choose between, who declined|refused ~9 served|formed|constituted|assigned|allocated ~3 control|controls|comparison`)},
	}
	notOfGroups = cue.Of(`single arm|group, uncontrolled|missing|sampling|mendelian`)
	declared    = []way{
		{name: Unspecified, denies: true, unless: notOfGroups, words: cue.Of(`non randomised|randomized, nonrandomised|nonrandomized,
			quasi random*|experiment*, quasirandom*|quasiexperiment*|pseudorandomised|pseudorandomized, not ?been randomised|randomized !controlled,
			not ~1 assigned|allocated randomly, not ~1 assigned|allocated at random, non random allocation|assignment, nonrandom allocation|assignment,
			allocation|assignment ~4 not random`)},
		{name: Unspecified, lacks: true, unless: notOfGroups, words: cue.Of(`randomisation|randomization|randomise|randomize, random allocation|assignment,
			randomly assign*|allocat*`)},
		{name: "by time, with historical controls", words: cue.Of(`historical|historic control|controls`)},
	}
)

var calledTrial = way{words: cue.Of(`controlled|clinical|prospective|field|intervention ~1 trial`)}

// IsExperiment also takes in a paper of no known design that calls itself a trial.
func IsExperiment(paper *study.Paper) bool {
	return paper.Design.Kind.Intervenes() || paper.Design.Kind == study.Empirical && find(paper, settingOut, study.Yes, calledTrial) != nil
}

// assigns reports whether the paper may have put subjects into groups. One of no known design may have.
func assigns(paper *study.Paper) bool {
	kind := paper.Design.Kind
	return paper.English && (kind.Intervenes() || kind == study.Protocol || kind == study.Empirical)
}

// Allocation answers whether the groups were formed at random.
func Allocation(paper *study.Paper) *Said {
	if !assigns(paper) {
		return nil
	}
	const parts = settingOut | study.Results | study.Discussion
	said := cmp.Or(find(paper, parts, study.No, byRule...), find(paper, settingOut, study.Yes, atRandom...), find(paper, parts, study.No, byCircumstance...))
	if said == nil && paper.Design.Kind != study.RandomisedTrial {
		said = cmp.Or(find(paper, settingOut, study.No, declared...), find(paper, lookingBack, study.No, declared...))
	}
	if said != nil && !treats.In(said.In.Text) && paper.Design.Kind != study.Protocol && !IsExperiment(paper) {
		return nil
	}
	return said
}
