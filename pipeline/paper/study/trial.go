package study

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
)

var (
	// clinical tells a trial of a treatment from an experiment on how people think.
	clinical = cue.Of(`patients|placebo|supplementation|therapy|surgery|clinicaltrials|nct0*|isrctn*|actrn*, intervention group|groups|arm|arms,
		training program*|intervention, week|month ~3 intervention|program*|training`)
	calledTrial = cue.Of(`controlled|clinical|prospective|field|intervention|pilot|crossover|comparative ~1 trial, intervention|interventional study,
		placebo|sham controlled, double|single blind* ~3 study|design|crossover|cross, received|given|took ~9 or ?a ?matching placebo, effects of placebo`)
	randomOrder = cue.Of(`in ?a random|randomised|randomized ~1 order|sequence|fashion|manner, randomly received, randomised|randomized ~1 cross|crossover,
		by ~1 randomisation|randomization`)
	notRandom   = cue.Of(`single|one arm, non randomised|randomized, nonrandomi*, quasi experiment*|random*, not randomi*|randomly`)
	intervening = cue.Of(`intervention|placebo|sham|experiment|experiments|experimental|manipulated|administered|randomi*|randomly|training|stimuli`)
	ofAnimals   = cue.Of(animals + `|manikin*|mannequin*|cadaver*, in vitro`)
)

func affirms(list *cue.List) func(*Sentence) bool {
	return func(s *Sentence) bool { return list.Affirms(s.Text) }
}

// asTrial finds the trials that do not call themselves so, and the randomised ones that call themselves only "open-label" or "phase 2".
func (p *Paper) asTrial(design Design) Design {
	abstract := lists.Filter(p.Abstract(Methods|Results|Unlabelled|Statements), isOwn)
	mayBe := design.Kind == Trial || design.Kind == Experiment || design.Kind == Empirical ||
		design.Kind == Laboratory && First(abstract, affirms(calledTrial)) != nil
	if !mayBe || ofAnimals.In(p.Title) {
		return design
	}
	own := slices.Concat(abstract, lists.Filter(p.methods(), isOwn))
	called := First(own, affirms(calledTrial))
	if design.Kind != Trial && called == nil && !clinical.In(p.Title) && First(abstract, affirms(clinical)) == nil {
		return design
	}
	random := First(own, affirms(RandomAllocation))
	if random == nil && called != nil {
		random = First(own, affirms(randomOrder))
	}
	switch denied := notRandom.In(p.Title) || slices.ContainsFunc(own, func(s *Sentence) bool { return notRandom.In(s.Text) }); {
	case random != nil && !denied:
		return Design{Kind: RandomisedTrial, Name: "randomised trial", Shown: random}
	case called != nil && design.Kind != Trial:
		return Design{Kind: Trial, Name: "trial, not described as randomised", Shown: called}
	}
	return design
}
