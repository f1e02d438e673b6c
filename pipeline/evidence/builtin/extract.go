package builtin

import (
	"context"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

type extractor struct{}

// passage is a result and the words that give it.
type passage struct {
	result.Result
	block *schemas.Block
	quote string
}

// fewestForLanguage is how many sentences it takes to tell that a paper is not in English.
const fewestForLanguage = 10

// Extract reads each block once, in the first packet that holds it. A result
// that is given again becomes a further observation of the record that first gave it.
func (extractor) Extract(ctx context.Context, paper *study.Paper, packets []schemas.Packet) ([]schemas.Findings, error) {
	reader := result.NewReader(paper, arms.Find(paper))
	var passages []passage
	holders := map[string][]int{}
	for p, packet := range packets {
		for b := range packet.Blocks {
			block := &packet.Blocks[b]
			if holders[block.BlockID] == nil && (paper.English || len(paper.Sentences) < fewestForLanguage) {
				passages = append(passages, readBlock(paper, reader, block)...)
			}
			holders[block.BlockID] = append(holders[block.BlockID], p)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	background := newSetting(paper, reader)
	all := make([]schemas.Findings, len(packets))
	for _, r := range gather(passages, holders, packets) {
		all[r.packet].CanonicalEvidence = append(all[r.packet].CanonicalEvidence, background.finding(r, &packets[r.packet]))
	}
	read := map[string]bool{}
	for _, p := range passages {
		read[p.block.BlockID] = read[p.block.BlockID] || p.Tested
	}
	for p := range all {
		all[p].UnextractedPacketItems = unextracted(packets[p].Blocks, all[p].CanonicalEvidence, read)
	}
	return all, nil
}

var (
	// aboutTheSample marks the sections that describe who took part.
	aboutTheSample = cue.Of(`characteristics|demographic*|sociodemographic*|recruitment|enrolment|enrollment|disposition|flow|attrition, randomisation|randomization check|checks, ^baseline ?data|comparisons $, ^study|patient ?population|sample $, ^participants|patients|subjects|sample $`)
	alsoOutcomes   = cue.Of(`outcome*|efficacy|effect*|change*|results|procedur*|operative|treatment`)
	posesQuestion  = cue.Of(`examined|tested|asked|investigated|assessed|explored whether|if, hypothesis that`)
	// notFindings compare those who stayed with those who left, or explain the analysis.
	notFindings = cue.Of(`dropouts|completers|noncompleters|withdrawals, dropped out, reliability|cronbach|kappa|kolmogorov|shapiro|levene|rmsea|cfi|gfi|normality, lost to follow, well balanced|matched, were ~1 balanced|matched|homogeneous,
		in|on|regarding ?terms ?of age ?and|or sex|gender|race, in|on|regarding ?terms ?of sex|gender ?and|or age, demographic*|sociodemographic*, baseline|patient|clinical|participant characteristics,
		considered ~2 significant, significance ~1 was ~1 set|defined|accepted, sample size, powered, inclusion|exclusion criteria`)
)

func readBlock(paper *study.Paper, reader result.Reader, block *schemas.Block) (passages []passage) {
	if i := slices.IndexFunc(paper.Tables, func(t *table.Table) bool { return t.Block.BlockID == block.BlockID }); i >= 0 {
		for _, row := range reader.Table(paper.Tables[i]) {
			passages = append(passages, passage{row.Result, block, row.Quote})
		}
		return passages
	}
	if block.SectionType == schemas.SectionMethods || isTablePart(block) {
		return nil
	}
	heading := cue.Split(block.SectionTitle)
	describesSample := aboutTheSample.In(heading) && !alsoOutcomes.In(heading)
	context := reader.Under(block.SectionTitle)
	for _, sentence := range prose.Sentences(block) {
		text := cue.Split(sentence.Text)
		if !reportsOwnResult(text, block) {
			continue
		}
		for _, found := range reader.Sentence(sentence.Text, context) {
			if isFinding(found, block, describesSample) {
				passages = append(passages, passage{found, block, sentence.Text})
			}
		}
	}
	completeOmnibusTests(passages)
	return slices.DeleteFunc(passages, func(p passage) bool { return p.Guessed && p.Direction == schemas.DirectionUnclear })
}

// completeOmnibusTests lets "the groups differed" take its reading from the sentence soon after that says how, and follow it.
func completeOmnibusTests(passages []passage) {
	const reach = 3
	for i := len(passages) - 2; i >= 0; i-- {
		vague := passages[i]
		if vague.Direction != schemas.DirectionUnclear {
			continue
		}
		stems := phrase.Stems(strings.Join(vague.Outcomes, " "))
		at := slices.IndexFunc(passages[i+1:min(len(passages), i+1+reach)], func(p passage) bool {
			others := phrase.Stems(strings.Join(p.Outcomes, " "))
			directed := p.Direction == schemas.DirectionIncrease || p.Direction == schemas.DirectionDecrease
			return directed && (phrase.Within(stems, others) || phrase.Within(others, stems))
		})
		if at >= 0 {
			plain := passages[i+1+at]
			plain.Tested, plain.Doubtful = true, plain.Doubtful && plain.Tested
			repeat := passage{plain.Result, vague.block, vague.quote}
			repeat.Quantities, repeat.Effect = vague.Quantities, nil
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
		return restatesResult(text, block)
	case posesQuestion.In(text) && !tested && !saysTested:
		return false
	case notFindings.In(text) || stance.IsPointer(text) && !saysTested:
		return false
	}
	return tested || !stance.SpeaksOfOthers(text) && !stance.IsHedged(text) && !stance.IsProcedure(text) || saysTested && !stance.Cites(text)
}

// isFinding asks more of a result the further it stands from the results' own prose.
func isFinding(found result.Result, block *schemas.Block, describesSample bool) bool {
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
	return found.Tested || found.Direction != schemas.DirectionUnclear && found.Kind != result.WithinGroup && !found.Guessed && found.Plain
}

// unextracted lists a packet's blocks that none of its findings quotes, by reason. read marks the blocks that gave a tested result.
func unextracted(blocks []schemas.Block, findings []schemas.Finding, read map[string]bool) (items []schemas.UnextractedItem) {
	quoted := map[string]bool{}
	for _, finding := range findings {
		for _, id := range finding.SourceBlockIDs {
			quoted[id] = true
		}
	}
	for b := range blocks {
		block, reason := &blocks[b], schemas.UnextractedInsufficientContext
		switch {
		case quoted[block.BlockID]:
			continue
		case read[block.BlockID]:
			reason = schemas.UnextractedDuplicateFindingPattern
		case block.ContentKind == schemas.KindCaption:
			reason = schemas.UnextractedNotScientificFinding
		case block.SectionType == schemas.SectionMethods:
			reason = schemas.UnextractedMethodOnly
		case block.SectionType != schemas.SectionResults:
			reason = schemas.UnextractedUnsupportedInterpretation
		}
		at := slices.IndexFunc(items, func(item schemas.UnextractedItem) bool { return item.Reason == reason })
		if at < 0 {
			at, items = len(items), append(items, schemas.UnextractedItem{Reason: reason})
		}
		items[at].SourceBlockIDs = append(items[at].SourceBlockIDs, block.BlockID)
	}
	return items
}
