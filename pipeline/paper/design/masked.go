package design

import (
	"cmp"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

const (
	theGroups = `allocation*|assignment*|group|groups|arm|arms|treatment*|intervention*|randomi*|condition|conditions|medication*|drug|drugs|code|codes|
		identity|content|contents|status|which|whether|type|regimen|sequence|order|product*|supplement*|genotype*|nature`
	staff = `investigator*|researcher*|staff|personnel|clinician*|physician*|surgeon*|nurse*|therapist*|team|experimenter*|operator*|technician*|assistant*`
)

var (
	onBlinding = cue.Of(`blind*|mask*`)
	// notOfOutcomes are the blind whom a reader does not mean: those who only allocate or calculate, and those who cannot see.
	notOfOutcomes = cue.Of(`^statistician*|analyst*, ^the|a|an ~2 statistician*|analyst*, colour|color|legally|congenitally blind, blind* review of ?the data,
		randomi*|assignment|allocation|sequence ~2 performed|generated|done|prepared ~9 by, prior to unblinding, unaware of the effect*|result*,
		^data were analysed|analyzed`)

	// keptFrom name somebody who did not know the groups, the plainest first.
	keptFrom = []way{
		{name: someBlinded, unless: notOfOutcomes, spans: true, words: cue.Of(`blind|blinded|masked|unaware ?as ?with ?respect|regard to|of|for|regarding|about|from ~5 ` +
			theGroups)},
		{name: someBlinded, denies: true, spans: true, unless: cue.Of(`not|neither|nor ~9 blind*|masked`), words: cue.Of(
			`neither|none|nobody ~9 ~9 aware|knew|know|knowledge|informed|told ~6 ` + theGroups + `, no one ~6 aware|knew,
			not aware|know|informed|told ~6 ` + theGroups + `, no|without knowledge|knowing ~5 ` + theGroups)},
		{name: someBlinded, words: cue.Of(`concealed|hidden|withheld from ~3 ` + subjects + `|` + assessors), with: cue.Of(theGroups)},
		{name: someBlinded, unless: notOfOutcomes, spans: true, words: cue.Of(`was|were|remained|remain|are|stayed ~1 blind|blinded|masked,
			blinding|masking of ~6 ` + subjects + `|` + assessors + `|` + staff + ` ~4 maintained|ensured|achieved|preserved,
			blind|blinded|masked ~2 ` + assessors + `|` + staff + `, ` + assessors + `|` + staff + ` ?who blinded|masked !to`),
			with: cue.Of(subjects + `|` + assessors + `|` + staff + `|all|they|everyone`)},
	}
	disguised = []way{
		{name: "the treatments looked alike", words: cue.Of(`identical*|indistinguishable|matching|matched|same|dummy`), with: cue.Of(`blinding|masking|blind|mask`),
			unless: cue.Of(`not|unblind*|face|laryngeal|oxygen`)},
		{name: "the treatments looked alike", words: cue.Of(`identical*|indistinguishable`), under: onBlinding},
	}
	doneBlind = way{name: "assessed blind", unless: notOfOutcomes, words: cue.Of(`in ?a blind|blinded|masked manner|fashion|way, blindly`)}
	someKnew  = way{name: "some were not blinded", denies: true, spans: true, unless: notOfTheTrial, words: cue.Of(
		`not ?be|been ?kept|fully ` + blind + `, cannot be ` + blind + `, not|unable|impossible ~2 to ?fully blind|mask, neither|nor ~9 blinded|masked,
		blinding|masking ~9 not possible|feasible|practical, blinding|masking ~9 impossible|impractical, preclud* ~3 blinding|masking,
		were|was|been aware of ~3 allocation*|assignment*|allocated|assigned`)}
	analystsBlinded = way{name: "only those who analysed the data were blinded", spans: true,
		words: cue.Of(`statistician*|analyst*|analys*|analyz* ~9 ~9 blind|blinded|masked`)}
)

const someBlinded = "some were blinded"

// Masked finds the sentence that best says who was kept from knowing the groups, or that nobody was.
// One that names people is better than one that only calls the trial blind, and the methods are better than the abstract.
func Masked(paper *study.Paper) *Said {
	named := find(paper, settingOut, study.Yes, keptFrom...)
	if named != nil && !named.In.InAbstract {
		return named
	}
	return cmp.Or(
		find(paper, settingOut, study.Yes, disguised...), named, find(paper, settingOut, study.Yes, assessorsBlinded, doneBlind),
		find(paper, settingOut, study.Yes, allBlinded...), find(paper, study.Results|study.Discussion, study.Yes, keptFrom[0]),
		find(paper, settingOut, study.Yes, singleBlind), find(paper, settingOut, study.No, subjectsKnew, assessorsKnew, someKnew, nobodyBlinded),
		find(paper, settingOut, study.Restricted, analystsBlinded), find(paper, lookingBack, study.No, subjectsKnew, assessorsKnew, someKnew, nobodyBlinded),
		find(paper, study.Statements|study.Introduction, study.Yes, allBlinded...),
	)
}
