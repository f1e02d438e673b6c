package builtin

import (
	"context"
	"slices"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/result"
	"paperaudit/schemas"
)

type extractor struct{}

// fewestForLanguage is how many sentences it takes to tell that a paper is not in English.
const fewestForLanguage = 10

// Extract reads each block once, in the first packet that holds it. A result
// that is given again becomes a further observation of the record that first gave it.
func (extractor) Extract(ctx context.Context, paper *paper.Study, packets []schemas.Packet) ([]schemas.Findings, error) {
	var passages []result.Passage
	holders := map[string][]int{}
	for p, packet := range packets {
		for b := range packet.Blocks {
			block := &packet.Blocks[b]
			if holders[block.BlockID] == nil && (paper.English || len(paper.Sentences) < fewestForLanguage) {
				passages = append(passages, paper.Reader().Block(block)...)
			}
			holders[block.BlockID] = append(holders[block.BlockID], p)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	background := newSetting(paper)
	all := make([]schemas.Findings, len(packets))
	for _, r := range gather(sift(passages), holders, packets) {
		all[r.packet].CanonicalEvidence = append(all[r.packet].CanonicalEvidence, background.finding(r, &packets[r.packet]))
	}
	read := map[string]bool{}
	for _, p := range passages {
		read[p.In.Block.BlockID] = read[p.In.Block.BlockID] || p.Tested
	}
	for p := range all {
		all[p].UnextractedPacketItems = unextracted(packets[p].Blocks, all[p].CanonicalEvidence, read)
	}
	return all, nil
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
