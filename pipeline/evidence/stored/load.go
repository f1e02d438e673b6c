package stored

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/evidence"
	"paperaudit/pipeline/evidence/upgrade"
	"paperaudit/schemas"
)

// Loaded is a paper's three judgements. One that is missing, or has errors as a whole, is nil.
type Loaded struct {
	// Current is false when our own files were made from blocks that have changed since. Nothing else is then set.
	Current        bool
	Classification *schemas.Classification
	Map            *schemas.ExperimentMap
	// Findings are those without a fault: a bad one costs only itself.
	Findings []schemas.Finding
	// AssumedRole has the ids of the findings that are primary only by default.
	AssumedRole map[string]bool
	Problems    []schemas.Diagnostic

	// Verified is set when the findings have been held to the paper's blocks, now or before those left.
	Verified bool

	// anchors place the findings' observations in the excerpts, if those stand in.
	anchors [][]schemas.Anchor
	// findingIDs has the ids of all findings, good or bad.
	findingIDs map[string]bool
}

// Scopes are the map's, if there is one.
func (l *Loaded) Scopes() []schemas.Scope {
	if l.Map == nil {
		return nil
	}
	return l.Map.ExperimentScopes
}

// read holds a file to its schema, unless it is just as we wrote it. The result has no value if there is no file.
func read[T any](d *Directory, name, schema string, upgrades ...jsonfile.Upgrade) jsonfile.File[T] {
	return readFile[T](d.files, d.path(name), d.manifest.Files[name], schema, upgrades...)
}

func readFile[T any](files *folder.Folder, name, ownHash, schema string, upgrades ...jsonfile.Upgrade) (file jsonfile.File[T]) {
	data, err := files.Read(name)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			file.Problems = append(file.Problems, validate.About(validate.EvidenceSchema, name, files.Describe(err), "Mend or delete the file."))
		}
		return file
	}
	if folder.Sum(data) == ownHash {
		if file, ok := jsonfile.Trust[T](name, data); ok {
			return file
		}
	}
	file = jsonfile.Read[T](name, data, schema, upgrades...)
	for i := range file.Problems {
		file.Problems[i].Rule = validate.EvidenceSchema.ID
	}
	return file
}

// Load reads the judgements and holds them to the paper, which is nil if its blocks are not at hand.
func (d *Directory) Load(paper *schemas.Paper) *Loaded {
	paper, blocksHash := paper.Main(), d.files.Hash(paths.Processed(d.id))
	if blocksHash != "" && d.manifest.Files != nil && d.manifest.Files[paths.ProcessedFile] != blocksHash && !d.predatesRights() {
		return &Loaded{}
	}
	if blocksHash == "" || d.excerpts != nil {
		paper = nil // Blocks made from page-tagged text have other ids, and excerpts are not all of a block.
	}
	l := &Loaded{Current: true, Verified: paper != nil, AssumedRole: map[string]bool{}, findingIDs: map[string]bool{}}
	class := read[schemas.Classification](d, paths.ClassificationFile, schemas.ClassificationSchema, upgrade.Classification)
	l.Classification, l.Problems = class.Valid(), class.Problems
	l.Map = d.loadMap(paper, &l.Problems)
	d.loadFindings(l, paper)
	d.recall(l)
	return l
}

// predatesRights reports whether the judgements were made of these very blocks, when their header had no rights yet.
func (d *Directory) predatesRights() bool {
	paper, err := Blocks(d.files, d.id)
	if paper == nil || err != nil {
		return false
	}
	paper.Metadata.Rights = schemas.Rights{}
	data, err := schemas.Encode(paper)
	return err == nil && folder.Sum(data) == d.manifest.Files[paths.ProcessedFile]
}

func (d *Directory) loadMap(paper *schemas.Paper, problems *[]schemas.Diagnostic) *schemas.ExperimentMap {
	file := read[schemas.ExperimentMap](d, paths.MapFile, schemas.ExperimentMapSchema, upgrade.Map(d.id))
	if *problems = append(*problems, file.Problems...); file.Valid() == nil {
		return nil
	}
	report := func(pointer, message, remedy string) {
		*problems = append(*problems, file.Diagnostic(pointer, validate.EvidenceReference.ID, message, remedy))
	}
	trimmed := map[string]bool{}
	if paper != nil {
		for _, block := range evidence.Trim(paper).Blocks {
			trimmed[block.BlockID] = true
		}
	}
	checkBlocks := func(pointer string, ids []string) {
		for i, id := range ids {
			if paper != nil && !trimmed[id] {
				report(fmt.Sprintf("%s/%d", pointer, i), fmt.Sprintf("%.80q is no block of the paper's methods, results, discussion or conclusion", id),
					"Correct the id, or delete this file to have it made again.")
			}
		}
	}
	seen := map[string]bool{}
	for i, scope := range file.Value.ExperimentScopes {
		checkBlocks(fmt.Sprintf("/experiment_scopes/%d/source_block_ids", i), scope.SourceBlockIDs)
		// Older maps name only the study, and several scopes may share that.
		if seen[scope.ExperimentScopeID] && scope.ExperimentScopeID != scope.StudyID {
			report(fmt.Sprintf("/experiment_scopes/%d/experiment_scope_id", i), "two scopes have this id", "Give one of them another.")
		}
		seen[scope.ExperimentScopeID] = true
	}
	checkBlocks("/unmapped_block_ids", file.Value.UnmappedBlockIDs)
	return file.Value
}

func (d *Directory) loadFindings(l *Loaded, paper *schemas.Paper) {
	file := read[schemas.Findings](d, paths.FindingsFile, schemas.FindingsSchema, upgrade.Findings(d.id, l.AssumedRole))
	if l.Problems = append(l.Problems, file.Problems...); file.Value == nil {
		return
	}
	// Other producers' files may name their paper, map and scopes loosely.
	ownMap := l.Map != nil && !d.isForeign(paths.MapFile)
	const leftOut = " Until then this finding is left out."
	for i, finding := range file.Value.CanonicalEvidence {
		at := fmt.Sprintf("/canonical_evidence/%d", i)
		if l.findingIDs[finding.CanonicalEvidenceID] {
			l.Problems = append(l.Problems, file.Diagnostic(at+"/canonical_evidence_id", validate.EvidenceReference.ID, "two findings have this id", "Delete the id, and one is derived."+leftOut))
			continue
		}
		l.findingIDs[finding.CanonicalEvidenceID] = true
		if slices.ContainsFunc(file.Problems, func(p schemas.Diagnostic) bool { return strings.HasPrefix(p.Pointer+"/", at+"/") }) {
			continue
		}
		faults := l.faults(finding, paper)
		if len(faults) == 0 && ownMap {
			faults = strayIDs(finding, l.Map)
		}
		for _, fault := range faults {
			rule, remedy := validate.EvidenceQuote, "Copy the words from that block of paper.processed.json."
			if fault.BadReference {
				rule, remedy = validate.EvidenceReference, "Correct the id."
			}
			l.Problems = append(l.Problems, file.Diagnostic(at+fault.Pointer, rule.ID, fault.Message, remedy+leftOut))
		}
		if len(faults) == 0 {
			l.Findings = append(l.Findings, finding)
		}
	}
}

// strayIDs holds the ids that a finding gives to those of the map that it stands beside.
func strayIDs(finding schemas.Finding, m *schemas.ExperimentMap) (faults []evidence.Fault) {
	require := func(field, id string, fits bool) {
		if id != "" && !fits {
			faults = append(faults, evidence.Fault{Pointer: "/" + field, Message: fmt.Sprintf("the experiment map does not have %.100q", id), BadReference: true})
		}
	}
	require("paper_id", finding.PaperID, finding.PaperID == m.PaperID)
	require("experiment_map_id", finding.ExperimentMapID, finding.ExperimentMapID == m.ExperimentMapID)
	require("experiment_scope_id", finding.ExperimentScopeID, slices.ContainsFunc(m.ExperimentScopes, func(scope schemas.Scope) bool {
		return scope.ExperimentScopeID == finding.ExperimentScopeID || scope.StudyID == finding.ExperimentScopeID
	}))
	return faults
}

func (l *Loaded) faults(finding schemas.Finding, paper *schemas.Paper) []evidence.Fault {
	if _, found := evidence.ScopeOf(finding, l.Scopes()); !found && l.Map != nil && finding.ExperimentScopeID != "" {
		return []evidence.Fault{{Pointer: "/experiment_scope_id", Message: "the experiment map has neither this scope nor this study", BadReference: true}}
	}
	if paper == nil {
		return nil
	}
	// Scopes that share an id count as one.
	inScope := map[string]bool{}
	for _, scope := range l.Scopes() {
		for _, id := range scope.SourceBlockIDs {
			inScope[id] = inScope[id] || scope.ExperimentScopeID == finding.ExperimentScopeID
		}
	}
	hasScope := slices.ContainsFunc(l.Scopes(), func(s schemas.Scope) bool { return s.ExperimentScopeID == finding.ExperimentScopeID })
	var blocks []schemas.Block
	for _, block := range paper.Blocks {
		if !hasScope || inScope[block.BlockID] {
			blocks = append(blocks, block)
		}
	}
	return evidence.NewVerifier(blocks).Faults(finding)
}

// Summary is what pages show of a paper's evidence. It is nil unless the stages have run on these very blocks.
func (d *Directory) Summary(paper *schemas.Paper) *schemas.PaperEvidence {
	l := d.Load(paper)
	if !l.Current || d.manifest.Files == nil {
		return nil
	}
	summary := &schemas.PaperEvidence{
		Classification: l.Classification, Scopes: l.Scopes(), Findings: l.Findings, Anchors: l.anchors, Foreign: d.isForeign(paths.FindingsFile),
	}
	if bundle := d.Bundle(); bundle != nil {
		summary.Projections = bundle.EvidenceProjections
		return summary
	}
	if summary.Skipped = read[schemas.EvidenceSkipped](d, paths.SkippedFile, schemas.EvidenceSkippedSchema).Valid(); summary.Skipped == nil {
		return nil
	}
	return summary
}

// Bundle is the paper's own bundle as we wrote it, or nil.
func (d *Directory) Bundle() *schemas.Bundle {
	if d.manifest.Files[paths.BundleFile] == "" {
		return nil
	}
	return read[schemas.Bundle](d, paths.BundleFile, schemas.BundleSchema).Valid()
}
