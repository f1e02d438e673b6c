package evidence

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/quote"
	"paperaudit/pipeline/evidence/identity"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// Extract has the extractor read every packet. A finding that is not borne out
// by its packet's words is left out, and its blocks are listed as unextracted.
func Extract(ctx context.Context, extractor Extractor, paper *paper.Study, packets []schemas.Packet) (schemas.Findings, error) {
	var all schemas.Findings
	extracted, err := extractor.Extract(ctx, paper, packets)
	if err != nil {
		return all, err
	}
	if len(extracted) != len(packets) {
		return all, fmt.Errorf("the extractor answered for %d of %d packets", len(extracted), len(packets))
	}
	for i, packet := range packets {
		verifier, position := NewVerifier(packet.Blocks), 0
		for _, finding := range extracted[i].CanonicalEvidence {
			if !verifier.printsEffect(finding) {
				finding.Effect = nil
			}
			if len(finding.Observations) == 0 || len(finding.SourceBlockIDs) == 0 || len(verifier.Faults(finding)) > 0 {
				known := slices.DeleteFunc(slices.Clone(finding.SourceBlockIDs), func(id string) bool { return verifier.blocks[id] == nil })
				all.UnextractedPacketItems = append(all.UnextractedPacketItems, schemas.UnextractedItem{
					SourceBlockIDs: known, Reason: schemas.UnextractedUnsupportedInterpretation,
				})
				continue
			}
			finding.PaperID, finding.StudyID = packet.PaperID, packet.StudyID
			finding.ExperimentMapID, finding.ExperimentScopeID = packet.ExperimentMapID, packet.ExperimentScopeID
			finding.CanonicalEvidenceID = identity.Finding(packet.PaperID, packet.StudyID, position, identity.Tree(finding))
			all.CanonicalEvidence, position = append(all.CanonicalEvidence, finding), position+1
		}
		all.UnextractedPacketItems = append(all.UnextractedPacketItems, extracted[i].UnextractedPacketItems...)
	}
	return all, nil
}

// Verifier holds findings to the words of some blocks.
type Verifier struct{ blocks map[string]*schemas.Block }

// NewVerifier prepares the blocks that findings may cite.
func NewVerifier(blocks []schemas.Block) Verifier { return Verifier{byID(blocks)} }

// Fault is one thing that a finding says and its blocks do not.
type Fault struct {
	// Pointer is relative to the finding.
	Pointer, Message string
	// BadReference is false for a misquotation.
	BadReference bool
}

// Faults lists what is wrong with a finding.
func (v Verifier) Faults(finding schemas.Finding) (faults []Fault) {
	block := func(pointer, id string) *schemas.Block {
		if v.blocks[id] == nil {
			faults = append(faults, Fault{pointer, fmt.Sprintf("%.80q is no block of this finding's scope", id), true})
		}
		return v.blocks[id]
	}
	for i, id := range finding.SourceBlockIDs {
		block("/source_block_ids/"+strconv.Itoa(i), id)
	}
	for i, observation := range finding.Observations {
		at := "/observations/" + strconv.Itoa(i)
		if in := block(at+"/source_block_id", observation.SourceBlockID); in != nil && !quotes(in, observation.SourceQuote) {
			faults = append(faults, Fault{Pointer: at + "/source_quote", Message: "the quote is not in block " + in.BlockID})
		}
	}
	for i, quantity := range finding.QuantitativeData.Values {
		at := "/quantitative_data/values/" + strconv.Itoa(i)
		if in := block(at+"/source_block_id", quantity.SourceBlockID); in != nil && !printsAll(in.Text, quantity.Value) {
			faults = append(faults, Fault{Pointer: at + "/value", Message: fmt.Sprintf("%.60q is not printed in block %s", quantity.Value, in.BlockID)})
		}
	}
	for _, match := range pValue.FindAllStringSubmatch(finding.EvidenceText, -1) {
		if len(faults) == 0 && !v.printsInOne(finding.SourceBlockIDs, match[1]) {
			faults = append(faults, Fault{Pointer: "/evidence_text", Message: fmt.Sprintf("%q is not printed in the finding's blocks", match[0])})
		}
	}
	if len(faults) == 0 && !v.printsEffect(finding) {
		faults = append(faults, Fault{Pointer: "/effect", Message: "the effect's numbers are not printed in the finding's blocks"})
	}
	return faults
}

func quotes(block *schemas.Block, text string) bool {
	if strings.TrimSpace(text) == "" {
		return false
	}
	return hasWhole(block.Text, text) || quote.NewIndex(&schemas.Paper{Blocks: []schemas.Block{*block}}).Has(text)
}

// hasWhole reports whether a text has some words exactly, and not as a part of a longer number.
func hasWhole(text, words string) bool {
	at := strings.Index(text, words)
	return at >= 0 && !cutsNumber(text, at) && !cutsNumber(text, at+len(words))
}

// cutsNumber reports whether the offset falls between two digits.
func cutsNumber(text string, at int) bool {
	return at > 0 && at < len(text) && strings.Trim(text[at-1:at+1], "0123456789") == ""
}

// printsAll reports whether the text has every number of the value, in whatever notation.
func printsAll(text, value string) bool {
	if hasWhole(text, value) {
		return true
	}
	printed := notation.Magnitudes(text)
	return !slices.ContainsFunc(notation.NumbersIn(value), func(wanted notation.Number) bool { return !slices.Contains(printed, math.Abs(wanted.Value)) })
}

// printsEffect allows for signs, which turn with the comparison.
func (v Verifier) printsEffect(finding schemas.Finding) bool {
	effect := finding.Effect
	return effect == nil || v.printsInOne(finding.SourceBlockIDs, effect.Estimate+" ; "+effect.Lower+" ; "+effect.Upper)
}

func (v Verifier) printsInOne(blockIDs []string, value string) bool {
	return slices.ContainsFunc(blockIDs, func(id string) bool { return v.blocks[id] != nil && printsAll(v.blocks[id].Text, value) })
}
