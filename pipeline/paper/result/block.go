package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// Passage is a result and the sentence or row that gives it.
type Passage struct {
	Result
	In study.Passage
}

var (
	// aboutTheSample marks the sections that describe who took part.
	aboutTheSample = cue.Of(`characteristics|demographic*|sociodemographic*|recruitment|enrolment|enrollment|disposition|flow|attrition,
		randomisation|randomization check|checks, ^baseline ?data|comparisons $, ^study|patient ?population|sample $, ^participants|patients|subjects|sample $`)
	alsoOutcomes  = cue.Of(`outcome*|efficacy|effect*|change*|results|procedur*|operative|treatment`)
	posesQuestion = cue.Of(`examined|tested|asked|investigated|assessed|explored whether|if, hypothesis that`)
	// notFindings compare those who stayed with those who left, or explain the analysis.
	notFindings = cue.Of(`dropouts|completers|noncompleters|withdrawals, drop|dropped out,
		reliability|cronbach|kappa|kolmogorov|shapiro|levene|rmsea|cfi|gfi|normality, lost to follow, well balanced|matched, were ~1 balanced|matched|homogeneous,
		in|on|regarding ?terms ?of age ?and|or sex|gender|race, in|on|regarding ?terms ?of sex|gender ?and|or age, demographic*|sociodemographic*,
		baseline|patient|clinical|participant characteristics,
		considered ~2 significant, significance ~1 was ~1 set|defined|accepted, sample size, inclusion|exclusion criteria`)
	powered = cue.Of(`powered`)
)

// Block reads the results of a paragraph, a caption or a table.
func (r Reader) Block(block *schemas.Block) (passages []Passage) {
	if i := slices.IndexFunc(r.tables, func(t *typed.Table) bool { return t.Block.BlockID == block.BlockID }); i >= 0 {
		return r.Table(r.tables[i])
	}
	if block.SectionType == schemas.SectionMethods || study.IsTablePart(block) {
		return nil
	}
	heading := cue.Split(block.SectionTitle)
	describesSample := aboutTheSample.In(heading) && !alsoOutcomes.In(heading)
	context := r.Under(block.SectionTitle)
	ofOthers := false
	for _, sentence := range prose.Sentences(block) {
		text := cue.Split(sentence.Text)
		// A discussion that has turned to another study stays with it until it names its own.
		ofOthers = block.SectionType != schemas.SectionResults && !ours.In(text) && (ofOthers || stance.SpeaksOfOthers(text) && turnsToOthers.In(text))
		if ofOthers || !reportsOwnResult(text, block) {
			continue
		}
		for _, found := range r.Sentence(sentence.Text, context) {
			if isFinding(found, block, describesSample) {
				passages = append(passages, Passage{found, study.Passage{Sentence: sentence}})
			}
		}
	}
	completeOmnibusTests(passages)
	return slices.DeleteFunc(passages, func(p Passage) bool { return p.Guessed && p.Direction == schemas.DirectionUnclear })
}

// completeOmnibusTests lets "the groups differed" take its reading from the sentence soon after that says how, and follow it.
func completeOmnibusTests(passages []Passage) {
	const reach = 3
	for i := len(passages) - 2; i >= 0; i-- {
		vague := passages[i]
		if vague.Direction != schemas.DirectionUnclear {
			continue
		}
		stems := phrase.Stems(strings.Join(vague.Outcomes, " "))
		at := slices.IndexFunc(passages[i+1:min(len(passages), i+1+reach)], func(p Passage) bool {
			others := phrase.Stems(strings.Join(p.Outcomes, " "))
			directed := p.Direction == schemas.DirectionIncrease || p.Direction == schemas.DirectionDecrease
			return directed && (phrase.Within(stems, others) || phrase.Within(others, stems))
		})
		if at >= 0 {
			plain := passages[i+1+at]
			plain.Tested, plain.Doubtful = true, plain.Doubtful && plain.Tested
			repeat := Passage{plain.Result, vague.In}
			repeat.Quantities, repeat.Groups, repeat.Effect = vague.Quantities, vague.Groups, nil
			passages[i], passages[i+1+at] = plain, repeat
		}
	}
}

// longestSentence is in words. Anything longer is a list or a table that was read as prose.
const longestSentence = 200

func reportsOwnResult(text cue.Text, block *schemas.Block) bool {
	tested, saysTested := stance.ReadStatistics(text).Inferential(), testWords.In(text)
	switch {
	case len(text.Words) > longestSentence || strings.ContainsRune(text.Raw, schemas.Unreadable) && tested && !saysTested:
		return false
	case block.SectionType != schemas.SectionResults:
		return Restates(text, block)
	case posesQuestion.In(text) && !tested && !saysTested:
		return false
	case notFindings.In(text) || powered.In(text) && !foundNone.In(text) || stance.IsPointer(text) && !saysTested:
		return false
	}
	return tested || !stance.SpeaksOfOthers(text) && !stance.IsHedged(text) && !stance.IsProcedure(text) || saysTested && !stance.Cites(text)
}

// isFinding asks more of a result the further it stands from the results' own prose.
func isFinding(found Result, block *schemas.Block, describesSample bool) bool {
	switch {
	case found.AtBaseline:
		return !describesSample && found.OfArms && !found.Guessed && len(found.Quantities) > 0 && block.SectionType == schemas.SectionResults
	case describesSample:
		return found.Timepoint != "" && found.Tested
	case block.ContentKind != schemas.KindParagraph:
		return found.Direction != schemas.DirectionUnclear && found.Tested && !found.Doubtful
	case block.SectionType != schemas.SectionResults:
		return found.Direction != schemas.DirectionUnclear && !found.Guessed && (found.OfArms || found.Tested)
	}
	return found.Tested || found.Direction != schemas.DirectionUnclear && found.Kind != WithinGroup && !found.Guessed && found.Plain
}

var (
	ours          = cue.Of(`we|our|here, present|current ~1 study|trial|results|data, table|fig|figure #`)
	turnsToOthers = cue.Of(`et al, and colleagues|coworkers, a|one|another|their ~3 study|trial`)
	foundNone     = cue.Of(`no ?statistically ?significant difference|differences`)
	testWords     = cue.Of(`significant|significantly, no difference|differences`)
	ownStudy      = cue.Of(`our|this|present|current ~1 study|trial|results|findings|data|patients, we ~1 found|observed|showed|noted|demonstrated,
		group|groups|arm|arms|condition|placebo`)
)

// Restates reports whether a sentence of the discussion or conclusion gives a result of this study, and does not merely weigh one.
func Restates(text cue.Text, block *schemas.Block) bool {
	concludes := block.SectionType == schemas.SectionConclusion && stance.Compares(text)
	reports := testWords.In(text) && ownStudy.In(text) || concludes || stance.ReadStatistics(text).Inferential()
	isOwn := !stance.Cites(text) && !endsInCitation(text) && text.At(0) != "they"
	isFirm := !stance.IsHedged(text) && !stance.IsFutureWork(text)
	return reports && isOwn && isFirm && !stance.NamesLimitations(cue.Split(block.SectionTitle))
}

// endsInCitation tells the "(9)." of journals that number their references in round brackets.
func endsInCitation(text cue.Text) bool {
	last := text.At(len(text.Words) - 1)
	_, isCount := notation.ParseCount(last)
	return isCount && strings.HasSuffix(text.Raw, " ("+last+").")
}
