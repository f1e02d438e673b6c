package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
	"paperaudit/site/snapshot/archive"
)

// omissionError is why a file of a known kind is left out.
type omissionError string

func (e omissionError) Error() string { return string(e) }

const (
	errWithheld  omissionError = "it holds the text of a paper that is withheld"
	errWithdrawn omissionError = "it may speak of a paper that has been withdrawn"
)

// prepare returns what the snapshot holds of a file, or an [omissionError].
func (h *holdings) prepare(name string) ([]byte, error) {
	treatment, id := h.kindOf(name)
	switch isOpen, isSupplement := h.supplements[name]; {
	case isSupplement && !isOpen:
		return nil, omissionError("it is a supplement that is withheld")
	case name == paths.Corpus && h.w.SynthesisNamesWithdrawn():
		return nil, errWithdrawn
	case name == paths.Corrections(id) && corrections.Load(h.w.Folder(), h.w.Registry[id]).Foreign:
		return nil, omissionError("they are another paper's")
	case read.FormatOf(name) == schemas.FormatWord:
		return nil, omissionError("a Word file may hold comments, deleted text and its authors' names")
	case (treatment == archive.FullText || treatment == archive.Supplements) && !h.isOpen(id):
		return nil, errWithheld
	}
	data, err := h.w.Folder().Read(name)
	if err != nil {
		return nil, omissionError("it cannot be read: " + folder.Cause(err).Error())
	}
	trimmed, reason, err := h.trim(treatment, name, id, data)
	if err == nil {
		err = h.admit(treatment, trimmed)
	}
	if err == nil && !bytes.Equal(trimmed, data) {
		h.Snapshot.Trimmed = append(h.Snapshot.Trimmed, schemas.SnapshotFile{File: name, Reason: reason})
	}
	return trimmed, err
}

func (h *holdings) trim(treatment archive.Treatment, name, id string, data []byte) (trimmed []byte, reason string, err error) {
	const unshown = "without the paper's words that the site does not show"
	switch {
	case treatment == archive.Listing:
		if trimmed, err = h.withoutWithdrawn(name, data); err == nil && name == schemas.MaterialsPassportFile {
			trimmed, err = h.withoutSubfolders(trimmed)
		}
		return trimmed, "with only the papers that stand, and under their public names", err
	case treatment == archive.Library && !h.library:
		trimmed, err = schemas.Encode(new(h.w.PublicCatalogue()))
		return trimmed, "with only the bibliographic facts of the snapshot's papers", err
	case (treatment == archive.Library || treatment == archive.Lookup) && h.all:
		return archive.WithoutOutsidePaths(data), "without paths that lead out of the workspace", nil
	case treatment == archive.Library || treatment == archive.Lookup:
		return archive.WithoutAbstracts(archive.WithoutOutsidePaths(data)), "without abstracts, and paths that lead out of the workspace", nil
	case h.abridged[id] != nil && (treatment == archive.Supplements || treatment == archive.Checks):
		trimmed, err = h.trimAbridged(treatment, h.abridged[id])
		return trimmed, unshown, err
	case h.abridged[id] != nil && (treatment == archive.Record || treatment == archive.ReplacedRecord):
		return workspace.Resealed(archive.TrimRecord(data, h.abridged[id]), data), unshown, nil
	case treatment == archive.Citations && (h.abridged[id] != nil || !h.isOpen(id)):
		record, _ := h.w.Folder().Read(paths.Record(id)) // Without it, no citation leads anywhere.
		trimmed, err = archive.TrimCitations(data, record, cmp.Or(h.abridged[id], h.standIn(id)))
		return trimmed, unshown, err
	case h.isOpen(id):
	case treatment == archive.Record || treatment == archive.ReplacedRecord:
		return workspace.Resealed(archive.TrimRecord(data, h.standIn(id)), data), unshown, nil
	case treatment == archive.Web:
		trimmed, err = archive.TrimWeb(data)
		return trimmed, unshown, err
	case treatment == archive.Evidence:
		trimmed, err = h.trimEvidence(name, id, data)
		return trimmed, unshown, err
	case treatment == archive.Checks:
		standIn := h.standIn(id)
		if standIn == nil {
			return nil, "", errWithheld
		}
		trimmed, err = schemas.Encode(&schemas.CheckResults{PaperID: id, Checks: standIn.Checks})
		return trimmed, unshown, err
	}
	return data, "", nil
}

// trimEvidence works out a paper's files together, since each vouches for another by its hash.
func (h *holdings) trimEvidence(name, id string, data []byte) (_ []byte, err error) {
	if h.evidenceOf != id {
		standIn := h.standIn(id)
		h.evidenceOf = id
		h.evidence, err = workspace.Wording{StandIn: standIn}.Evidence(h.w.Folder(), id).Trimmed()
		if err == nil && standIn != nil {
			h.evidence[paths.Excerpts(id)], err = standIn.Resealed()
		}
	}
	if trimmed, changes := h.evidence[name]; changes {
		return trimmed, err
	}
	return data, err
}

// standIn is nil for a paper without sound excerpts, which validation has reported.
func (h *holdings) standIn(id string) *excerpt.StandIn {
	standIn, _ := excerpt.Load(h.w.Folder(), id)
	if standIn == nil {
		return nil
	}
	data, _ := h.w.Folder().Read(paths.Record(id)) // Without it, there is no quote to stand for.
	if record := validate.ReadRecord("", data).Value; record != nil {
		standIn.AddStubs(*record, corrections.Load(h.w.Folder(), h.w.Registry[id]).List)
	}
	return standIn
}

// withoutWithdrawn drops the items of a [archive.Listing] that concern a withdrawn paper.
func (h *holdings) withoutWithdrawn(name string, data []byte) ([]byte, error) {
	switch {
	case name == paths.Registry:
		registry := schemas.Registry{StrictText: true} // The snapshot has its own choice of sources.
		for _, id := range h.w.IDs() {
			registry.Papers = append(registry.Papers, h.w.PublicEntry(id))
		}
		return schemas.Encode(&registry)
	case len(h.w.Withdrawn()) == 0:
		return data, nil
	case name == paths.Conclusions:
		// Those that the current build does not use may have been worded for the withdrawn paper.
		build, _ := h.w.Folder().Read(h.currentBuild + "/" + paths.BundleFile)
		used := textenc.Unescaped(string(build))
		return without(data, func(file *schemas.Conclusions) {
			maps.DeleteFunc(file.Conclusions, func(_ string, c schemas.Conclusion) bool { return !strings.Contains(used, c.Claim) })
		})
	case name == schemas.MaterialsPassportFile:
		return without(data, func(file *schemas.MaterialsPassport) {
			file.Materials = slices.DeleteFunc(file.Materials, func(entry schemas.PassportEntry) bool { return h.withdrawn.In(entry.MaterialID) })
		})
	}
	return without(data, func(file *schemas.MaterialsManifest) {
		file.Files = slices.DeleteFunc(file.Files, func(material schemas.Material) bool { return h.withdrawn.In(material.Path) })
		file.Gaps = slices.DeleteFunc(file.Gaps, h.withdrawn.In)
	})
}

// withoutSubfolders puts, in the place of a passport's entry for a private folder or a file in one, an entry for each file that it covers.
func (h *holdings) withoutSubfolders(data []byte) ([]byte, error) {
	renamed := false
	trimmed, err := without(data, func(file *schemas.MaterialsPassport) {
		var entries []schemas.PassportEntry
		for _, entry := range file.Materials {
			// A passport lists only what it restricts, and this asks only what the entry covers.
			covers := passport.Of(&schemas.MaterialsPassport{Materials: []schemas.PassportEntry{{MaterialID: entry.MaterialID}}})
			if !slices.ContainsFunc(slices.Collect(maps.Keys(covers)), h.w.IsInSubfolder) {
				entries = append(entries, entry)
				continue
			}
			renamed = true
			for _, name := range slices.Sorted(maps.Keys(h.public)) {
				if entry.MaterialID = "../" + h.public[name]; covers.On(name) > passport.Unrestricted && !h.withdrawn.In(entry.MaterialID) {
					entries = append(entries, entry)
				}
			}
		}
		file.Materials = entries
	})
	if !renamed {
		return data, nil
	}
	return trimmed, err
}

func without[T any](data []byte, drop func(*T)) ([]byte, error) {
	file, err := jsonfile.Decode[T](data)
	if err != nil {
		return nil, errWithdrawn
	}
	drop(file)
	return schemas.Encode(file)
}

// admit returns an [omissionError] for a file whose content may not go in.
func (h *holdings) admit(treatment archive.Treatment, data []byte) error {
	switch treatment {
	case archive.Source:
		if !h.isOpen(folder.Sum(data)) {
			return errWithheld
		}
		return nil
	case archive.Figure:
		if !h.all {
			return omissionError("a PDF goes in only with all sources")
		}
		return nil
	case archive.Response, archive.Lookup:
		// Neither says which paper it was asked for.
		if !h.withdrawn.None() {
			return errWithdrawn
		}
		response, err := jsonfile.Decode[schemas.KeptResponse](data)
		if mayBeWhole := err != nil || response.Step == model.StructureStep; treatment == archive.Response && mayBeWhole && !h.all {
			return omissionError("it may repeat a paper's whole text")
		}
	case archive.Screened, archive.Answers, archive.Material:
		if h.withdrawn.In(string(data)) {
			return errWithdrawn
		}
	case archive.Record, archive.Evidence:
		if json.Valid(data) { // It has been trimmed.
			return nil
		}
	case archive.ReplacedRecord, archive.Library:
	default:
		return nil
	}
	return h.passes(treatment, data)
}

// passes screens a file. The withheld papers are read for that only once a file needs it.
func (h *holdings) passes(treatment archive.Treatment, data []byte) error {
	if h.screen == nil {
		h.screen = &archive.Screen{}
		for _, id := range slices.DeleteFunc(h.w.IDs(), func(id string) bool { return h.isOpen(id) && h.abridged[id] == nil }) {
			var shown []schemas.Excerpt
			standIn := h.standIn(id)
			if standIn != nil {
				shown = standIn.Blocks
			}
			if paper, _ := h.w.ReadPaper(id); paper != nil {
				if abridged := h.abridged[id]; abridged != nil {
					paper.Blocks = slices.DeleteFunc(paper.Blocks, func(block schemas.Block) bool { return !abridged.Paper.Supplement(block.File).Abridged })
				}
				h.screen.Withhold(id, paper, shown)
			} else if record, err := h.w.Folder().Read(paths.Record(id)); err == nil && standIn != nil {
				h.screen.WithholdQuotes(record, standIn)
			}
		}
	}
	id := h.screen.Leaks(data)
	if id == "" && treatment.QuotesRows() {
		id = h.screen.LeaksRow(data)
	}
	if id != "" {
		return omissionError(fmt.Sprintf("it holds a passage of %s that the site does not show", id))
	}
	return nil
}
