package design

import (
	"cmp"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

const (
	subjects = `participants|patients|subjects|women|parents|children|volunteers|students|families|
		participant|patient|men|mothers|residents|pupils|adolescents|caregivers`
	assessors = `assessor*|observer*|rater*|examiner*|evaluator*|collectors|interviewer*|adjudicat*|radiologist*|
		pathologist*|grader*|coders`
	blind = `blind|blinded|masked|mask`
)

// unblinded gives the phrases in which some people are said to have known the groups.
func unblinded(who, were string) *cue.List {
	return cue.Of(who + ` ~6 ` + were + `|could ?also|therefore not ?be ?kept ` + blind + `, ` + who + ` ~6 cannot be ` + blind + `,
		` + who + ` ~4 ` + were + `|remained ?therefore|all|both unblinded|unmasked !after|at|if|only, not blind|mask ~3 ` + who + `,
		not|unable|impossible|infeasible ~2 to ?fully blind|mask ~4 ` + who + `, no|without blinding|masking of ~3 ` + who + `,
		lack|absence of blinding|masking of ~3 ` + who + `, neither ~5 ` + who + ` ~6 ` + blind + `, unblinded|unmasked|nonblinded ?outcome ` + who + `,
		blinding|masking of ~3 ` + who + ` ~7 not|impossible,
			` + who + ` ~4 ` + were + ` ?necessarily|inevitably|therefore|all|fully|both aware of ~3 allocation*|assignment*|group|arm|treatment,
		` + who + ` ~3 knew ~3 allocation*|assignment*|group|arm|treatment`)
}

var (
	notOfTheTrial = cue.Of(`extension|emergency|colour|color, open label* ~2 phase|period|run|lead|follow !i|ii|iii|iv|#|2a|2b|iia|iib, run in`)
	noneKnew      = cue.Of(`neither|none|nobody ~9 aware|knew, no one`)

	nobodyBlinded = way{name: "not blinded", denies: true, unless: notOfTheTrial, words: cue.Of(`open label*, non blind*, nonblind*,
		unblinded|unmasked ~9 trial|study|design, study|trial|intervention|design|allocation|assignment* was|were unblinded|unmasked !after|at|once|when|only,
		study|trial|intervention|treatment*|allocation|assignment* ~2 not ?be blind*|masked, not a ~1 blind*|masked study|trial,
		no|without blinding|masking !of, lack|absence of blinding|masking !of, blinding|masking was|is not ?considered possible|feasible|done|used|performed|
		attempted|applied|practical|undertaken|implemented|employed|carried, blinding|masking was|is impossible|impractical,
			open ?prospective randomi* ~3 trial|study`)}
	subjectsKnew  = way{name: "participants not blinded", denies: true, unless: noneKnew, words: unblinded(subjects, `were|are`)}
	assessorsKnew = way{name: "assessors not blinded", denies: true, unless: noneKnew,
		words: unblinded(assessors+`|graded|rated|scored|assessed|assessment*|ratings`, `were|was|are|is`)}

	allBlinded = []way{
		{name: "triple-blind", words: cue.Of(`triple blind*|masked`)},
		{name: "double-blind", words: cue.Of(`double blind*|masked`)},
	}
	singleBlind      = way{name: "single-blind", words: cue.Of(`single blind*|masked`)}
	assessorsBlinded = way{name: "assessors blinded", words: cue.Of(assessors + ` ~4 blind*|masked|unaware,
		blind|blinded|masked ~2 assess*|endpoint*|end|evaluation|review|` + assessors + `,
			assessed|rated|scored|graded|read ~7 blind|blinded|blindly|masked|unaware`)}
)

// Blinding answers for each party whether it was kept from knowing the groups.
type Blinding struct{ Participants, Assessors *Said }

// Blinded reads who was blinded. What is said of one party outweighs what is said of the trial.
func Blinded(paper *study.Paper) Blinding {
	if !assigns(paper) {
		return Blinding{}
	}
	ofAll := cmp.Or(find(paper, settingOut, study.Yes, allBlinded...), find(paper, lookingBack, study.No, nobodyBlinded))
	ofAssessors := cmp.Or(find(paper, settingOut, study.Yes, assessorsBlinded), find(paper, lookingBack, study.No, assessorsKnew), ofAll)
	if ofAll.Is(study.Yes) {
		return Blinding{ofAll, ofAssessors}
	}
	return Blinding{cmp.Or(find(paper, lookingBack, study.No, subjectsKnew), ofAll), ofAssessors}
}

// Inferred reports whether the assessors' answer is only that of the trial as a whole.
func (b Blinding) Inferred() bool { return b.Assessors != nil && b.Assessors.How == nobodyBlinded.name }

var (
	plainControl = way{name: "compared with no treatment or usual care", denies: true, with: toGroups,
		words: cue.Of(`waitlist*, wait|waiting list*, usual|routine care, treatment|care as usual, no treatment|intervention control|group`)}
	disguise = way{words: cue.Of(`placebo|sham, ` + subjects + ` ~6 blind|blinded|masked|unaware`)}
)

// PlainControl finds a control that participants can tell from the treatment, in a paper that speaks of no disguise.
func PlainControl(paper *study.Paper) *Said {
	if find(paper, settingOut, study.Yes, disguise) != nil {
		return nil
	}
	return find(paper, settingOut, study.No, plainControl)
}

// blindingInBrief is the most that the paper says of its blinding.
func blindingInBrief(paper *study.Paper) *Said {
	blinding := Blinded(paper)
	if blinding.Participants.Is(study.Yes) {
		return blinding.Participants
	}
	return cmp.Or(find(paper, settingOut, study.Yes, singleBlind), blinding.Assessors, blinding.Participants, find(paper, settingOut, study.Yes, keptFrom...))
}
