package builtin

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var organisms = []struct {
	organism schemas.Organism
	words    *cue.List
}{
	{schemas.OrganismHuman, cue.Of(`patient|patients|participant*|subjects|volunteers|adults|children|women|men|students|undergraduates|respondents|people|persons|adolescents|infants|neonates|
		workers|employees|smokers|mothers|parents|residents|boys|girls|nurses|physicians|athletes|players|households|consumers, informed consent`)},
	{schemas.OrganismAnimal, cue.Of(`mice|mouse|rats|rat|rabbits|pigs|piglets|swine|lambs|sheep|dogs|cats|cows|calves|horses|goats|chickens|broilers|hens|monkeys|macaques|zebrafish|drosophila|flies|larvae|animals|pups|birds|fish|elegans`)},
	{schemas.OrganismInVitro, cue.Of(`in vitro, cell line|lines|culture*, cells were ~1 cultured|incubated|seeded|treated|grown|transfected|washed, manikin*|mannequin*|organoids|isolates`)},
}

// organismOf goes by the subjects that the title, the abstract and the methods name most.
// The sentence that says who was studied weighs as much as one of the abstract.
func organismOf(paper *paper.Study) schemas.Organism {
	const (
		titleWeight, abstractWeight = 6, 3
		// fewest keeps a passing mention from deciding.
		fewest = 3
	)
	best, most, second := schemas.OrganismUnclear, 0, 0
	enrolled := enrolment(paper)
	for _, candidate := range organisms {
		count := titleWeight * countIn(candidate.words, paper.Title)
		for _, sentence := range paper.Sentences {
			if sentence.InAbstract || sentence == enrolled {
				count += abstractWeight * countIn(candidate.words, sentence.Text)
			} else if sentence.Part == study.Methods {
				count += countIn(candidate.words, sentence.Text)
			}
		}
		if second = max(second, min(most, count)); count > most {
			best, most = candidate.organism, count
		}
	}
	switch {
	case most < fewest:
		return schemas.OrganismUnclear
	case 3*second > 2*most:
		return schemas.OrganismMixed
	}
	return best
}

func countIn(phrases *cue.List, text cue.Text) (count int) {
	for range phrases.All(text) {
		count++
	}
	return count
}
