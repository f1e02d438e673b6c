package design

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

const comparator = `control|comparison|comparator group|groups|arm|condition`

var (
	oneArm = way{name: "a single arm", unless: cue.Of(`extension|randomi*|historical|external`), words: cue.Of(
		`single|one arm|group ~5 trial|study|design|pilot, uncontrolled|noncomparative ~3 trial|study|design|pilot, non comparative ~3 trial|study`)}
	noControl = way{name: "no control group", denies: true, unless: cue.Of(`differ*|significan*|patients|participants`), words: cue.Of(
		`lack|absence of ?a|an ` + comparator + `, was|had no ` + comparator + `, without|lacked|lacks a ` + comparator + `,
		not include|have|use a ` + comparator + `, no ` + comparator + ` was included|used`)}
)

// Uncontrolled finds that the paper says that it had one arm, or no control group.
func Uncontrolled(paper *study.Paper) *Said {
	if said := find(paper, settingOut, study.No, oneArm); said != nil && paper.Design.Kind != study.RandomisedTrial {
		return said
	}
	return find(paper, lookingBack, study.No, noControl)
}

var unsampled = []way{
	{name: "by convenience", unless: cue.Of(`random*|pilot|pretest*|interviews`), words: cue.Of(`convenience|convenient ~1 sampl*, sample of convenience`)},
	{name: "by referral from other participants", unless: cue.Of(`random*|interviews`), words: cue.Of(`snowball ~1 sampl*|technique|method|recruit*`)},
}

// Unsampled finds that the participants were whoever could be reached.
func Unsampled(paper *study.Paper) *Said { return find(paper, settingOut, study.No, unsampled...) }

var (
	putInGroups = way{words: cue.Of(`animals|mice|rats|rabbits|pigs|piglets|dogs|birds|fish were ~2 assigned|allocated|divided ~7 groups`)}
	notByHand   = cue.Of(`random*|littermate*|genotype*, latin square`)
)

// AnimalsAssigned finds that animals were put into groups, in a paper that nowhere speaks of chance or of groups that are born so.
func AnimalsAssigned(paper *study.Paper) *Said {
	if paper.Design.Kind != study.AnimalExperiment || study.First(paper.Sentences, func(s *study.Sentence) bool { return notByHand.In(s.Text) }) != nil {
		return nil
	}
	return find(paper, settingOut, study.No, putInGroups)
}
