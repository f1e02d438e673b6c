package stored

import (
	"fmt"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

const deriveAgain = "Run `paperaudit evidence`, which writes this file anew."

// Validate holds the paper's evidence files to their schemas and to each other.
func (d *Directory) Validate(paper *schemas.Paper) (problems []schemas.Diagnostic, outcomes []schemas.RuleOutcome) {
	l, notRun := d.Load(paper), ""
	switch {
	case !l.Current:
		notRun = "the evidence is older than the paper's blocks"
	case !slices.ContainsFunc(paths.EvidenceFiles(d.id), d.files.Exists):
		notRun = "no evidence has been extracted"
	case d.manifest.Files != nil:
		// Another producer's derived files have shapes of their own, and ours will replace them.
		problems = d.validateDerived(l)
	}
	problems = append(problems, l.Problems...)
	for _, rule := range []schemas.RuleDoc{validate.EvidenceSchema, validate.EvidenceReference, validate.EvidenceQuote} {
		switch {
		case notRun != "":
			outcomes = append(outcomes, validate.NotRun(rule.ID, notRun))
		case rule == validate.EvidenceQuote && len(l.findingIDs) == 0:
			outcomes = append(outcomes, validate.NotRun(rule.ID, "the paper has no findings"))
		case rule == validate.EvidenceQuote && !l.Verified:
			outcomes = append(outcomes, validate.NotRun(rule.ID, "the paper's blocks are not at hand"))
			problems = append(problems, validate.About(validate.QuoteUnchecked, d.path(paths.FindingsFile),
				"the paper's blocks are not at hand, so the quotes of its findings were not checked", "Put its paper.processed.json beside this file."))
		default:
			outcomes = append(outcomes, validate.Outcome(rule.ID, problems))
		}
	}
	return problems, outcomes
}

// changed reads a derived file only if it is no longer as we wrote it.
func changed[T any](d *Directory, name, schema string) jsonfile.File[T] {
	if d.files.Hash(d.path(name)) == d.manifest.Files[name] {
		return jsonfile.File[T]{}
	}
	return read[T](d, name, schema)
}

// edited reports a sound derived file whose content is no longer what had the given hash. Reformatting is no edit.
func edited[T any](file jsonfile.File[T], hash string) []schemas.Diagnostic {
	if file.Valid() == nil || hash == "" {
		return nil
	}
	if data, err := schemas.Encode(file.Value); err != nil || folder.Sum(data) == hash {
		return nil
	}
	return []schemas.Diagnostic{file.Diagnostic("", validate.EvidenceReference.ID, "this file was edited, and no longer follows from those it was made from", deriveAgain)}
}

func (d *Directory) validateDerived(l *Loaded) []schemas.Diagnostic {
	packets := changed[schemas.Packets](d, paths.PacketsFile, schemas.PacketsSchema)
	bundle := read[schemas.Bundle](d, paths.BundleFile, schemas.BundleSchema)
	export := changed[schemas.RAGExport](d, paths.ExportFile, schemas.RAGExportSchema)
	trimmed := changed[schemas.BlockSet](d, paths.TrimmedFile, schemas.BlockSetSchema)
	problems := slices.Concat(packets.Problems, bundle.Problems, export.Problems, trimmed.Problems,
		changed[schemas.BlockSet](d, paths.ClassifierInputFile, schemas.BlockSetSchema).Problems,
		changed[schemas.EvidenceSkipped](d, paths.SkippedFile, schemas.EvidenceSkippedSchema).Problems)
	if packets.Valid() != nil {
		for i, packet := range packets.Value.ExperimentPackets {
			sameBlocks := slices.EqualFunc(packet.SourceBlockIDs, packet.Blocks, func(id string, block schemas.Block) bool { return id == block.BlockID })
			if scopes := l.Scopes(); !sameBlocks || packet.ScopeIndex >= len(scopes) || !slices.Equal(scopes[packet.ScopeIndex].SourceBlockIDs, packet.SourceBlockIDs) {
				problems = append(problems, packets.Diagnostic(fmt.Sprintf("/experiment_packets/%d", i), validate.EvidenceReference.ID,
					"this packet does not hold exactly the blocks of its scope", deriveAgain))
			}
		}
	}
	if problems = append(problems, bundleReferences(bundle, export, l.findingIDs)...); len(problems) > 0 {
		return problems
	}
	hashes := d.manifest.Files
	if d.files.Hash(d.path(paths.BundleFile)) != hashes[paths.BundleFile] {
		problems = edited(bundle, hashes[paths.BundleFile])
	}
	return slices.Concat(problems, edited(trimmed, hashes[paths.TrimmedFile]), edited(packets, hashes[paths.PacketsFile]),
		edited(export, hashes[paths.ExportFile]))
}

// bundleReferences checks the ids within a bundle and its export. Those of findings are checked only if findingIDs is given.
func bundleReferences(
	bundle jsonfile.File[schemas.Bundle], export jsonfile.File[schemas.RAGExport], findingIDs map[string]bool,
) (problems []schemas.Diagnostic) {
	b := bundle.Valid()
	if b == nil {
		return nil
	}
	known := knownIDs(b)
	require := func(in *jsonfile.Source, exists bool, id, format string, args ...any) {
		if !exists {
			problems = append(problems, in.Diagnostic(fmt.Sprintf(format, args...), validate.EvidenceReference.ID, fmt.Sprintf("there is no %.100q", id), deriveAgain))
		}
	}
	for i, p := range b.EvidenceProjections {
		require(bundle.Source, findingIDs == nil || findingIDs[p.CanonicalEvidenceID], p.CanonicalEvidenceID, "/evidence_projections/%d/canonical_evidence_id", i)
		require(bundle.Source, known[string(p.ExposureID)], string(p.ExposureID), "/evidence_projections/%d/exposure_id", i)
		require(bundle.Source, known[string(p.OutcomeID)], string(p.OutcomeID), "/evidence_projections/%d/outcome_id", i)
	}
	for i, g := range b.GeneralEvidence {
		for _, id := range slices.Concat([]string{string(g.ExposureID), string(g.OutcomeID)},
			g.SupportingProjectionIDs, g.NullProjectionIDs, g.MixedProjectionIDs, g.OpposingProjectionIDs, g.RepresentativeProjectionIDs) {
			require(bundle.Source, known[id], id, "/general_evidence/%d", i)
		}
	}
	for i, link := range b.GeneralEvidenceSupport {
		require(bundle.Source, known[link.GeneralEvidenceID] && known[link.ProjectionID], link.ProjectionID, "/general_evidence_support/%d", i)
	}
	if export.Valid() != nil {
		for i, document := range export.Value.Documents {
			require(export.Source, known[document.ID], document.ID, "/documents/%d/id", i)
		}
	}
	return problems
}

func knownIDs(b *schemas.Bundle) map[string]bool {
	known := map[string]bool{"": true} // A rejected projection may name no exposure or outcome.
	for _, exposure := range b.ExposureRegistry {
		known[exposure.ExposureID] = true
	}
	for _, outcome := range b.OutcomeRegistry {
		known[outcome.OutcomeID] = true
	}
	for _, p := range b.EvidenceProjections {
		known[p.ProjectionID] = true
	}
	for _, g := range b.GeneralEvidence {
		known[g.GeneralEvidenceID] = true
	}
	return known
}

// CurrentBuild reads the file that names the corpus build. It has no value if there is none.
func CurrentBuild(files *folder.Folder) jsonfile.File[schemas.CurrentBuild] {
	file := readFile[schemas.CurrentBuild](files, paths.CurrentBuild, "", schemas.CurrentBuildSchema)
	file.Value = file.Valid()
	return file
}

// ValidateCorpus holds the status file and the current corpus build to their schemas.
// A file of the build that still has the hash it was written with is sound, and is not read.
func ValidateCorpus(files *folder.Folder) []schemas.Diagnostic {
	current := CurrentBuild(files)
	problems := slices.Concat(current.Problems, validateStatus(files))
	if current.Value == nil {
		return problems
	}
	bundleName, exportName := paths.OfBuild(current.Value.BuildID, paths.BundleFile), paths.OfBuild(current.Value.BuildID, paths.ExportFile)
	if files.Hash(bundleName) == current.Value.Files[paths.BundleFile] && files.Hash(exportName) == current.Value.Files[paths.ExportFile] {
		return problems
	}
	bundle := readFile[schemas.Bundle](files, bundleName, "", schemas.BundleSchema)
	export := readFile[schemas.RAGExport](files, exportName, "", schemas.RAGExportSchema)
	if !files.Exists(bundleName) || !files.Exists(exportName) {
		problems = append(problems, current.Diagnostic("/build_id", validate.EvidenceReference.ID, "this build's files are missing", deriveAgain))
	}
	if faults := slices.Concat(bundle.Problems, export.Problems, bundleReferences(bundle, export, nil)); len(faults) > 0 {
		return append(problems, faults...)
	}
	return slices.Concat(problems, edited(bundle, current.Value.Files[paths.BundleFile]), edited(export, current.Value.Files[paths.ExportFile]))
}
