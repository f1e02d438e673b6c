package pipeline

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/archive"
	"paperaudit/pipeline/internal/excerpt"
	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/jsonfile"
	"paperaudit/pipeline/internal/model"
	"paperaudit/pipeline/internal/paths"
	"paperaudit/pipeline/internal/validate"
	"paperaudit/schemas"
)

// omissionError is why a file of a known kind is left out.
type omissionError string

func (e omissionError) Error() string { return string(e) }

const (
	errWithheld  omissionError = "it holds the text of a paper that is withheld"
	errWithdrawn omissionError = "its paper has been withdrawn"
)

// prepare returns what the snapshot holds of a file, or an [omissionError].
func (h *Holdings) prepare(name string) ([]byte, error) {
	treatment, id := h.kindOf(name)
	entry, known := h.w.registry[id]
	switch {
	case entry.Withdrawn:
		return nil, errWithdrawn
	case id != "" && !known && name != paths.Corrections(id):
		return nil, omissionError("its paper is no longer in the workspace")
	case treatment == archive.FullText && !h.isOpen(id):
		return nil, errWithheld
	}
	data, err := h.w.files.Read(name)
	if err != nil {
		return nil, omissionError("it cannot be read: " + folder.Cause(err).Error())
	}
	trimmed, reason, err := h.trim(treatment, id, data)
	if err == nil {
		err = h.admit(treatment, trimmed)
	}
	if err == nil && !bytes.Equal(trimmed, data) {
		h.Snapshot.Trimmed = append(h.Snapshot.Trimmed, schemas.SnapshotFile{File: name, Reason: reason})
	}
	return trimmed, err
}

func (h *Holdings) trim(treatment archive.Treatment, id string, data []byte) (trimmed []byte, reason string, err error) {
	const unshown = "without the paper's words that the site does not show"
	switch {
	case treatment == archive.Catalogue && h.all:
		return archive.WithoutOutsidePaths(data), "without paths that lead out of the workspace", nil
	case treatment == archive.Catalogue:
		return archive.WithoutAbstracts(archive.WithoutOutsidePaths(data)), "without abstracts, and paths that lead out of the workspace", nil
	case h.isOpen(id):
	case treatment == archive.Record || treatment == archive.ReplacedRecord:
		return resealed(archive.TrimRecord(data, h.standIn(id)), data), unshown, nil
	case treatment == archive.Web:
		trimmed, err = archive.TrimWeb(data)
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

// standIn is nil for a paper without sound excerpts, which validation has reported.
func (h *Holdings) standIn(id string) *excerpt.StandIn {
	standIn, _ := excerpt.Load(h.w.files, id)
	return standIn
}

// resealed keeps a record that was the built-in analyst's own from counting as edited, now that it has been trimmed.
func resealed(trimmed, original []byte) []byte {
	if bytes.Equal(trimmed, original) || !isSealed(original) {
		return trimmed
	}
	content, _, _ := jsonfile.Canonical(trimmed, sealPointer...) // It parses as the original did.
	return jsonfile.Rewritten(validate.ReadRecord("", trimmed).Source, map[string]string{"/" + strings.Join(sealPointer, "/"): folder.Sum(content)})
}

// admit returns an [omissionError] for a file whose content may not go in.
func (h *Holdings) admit(treatment archive.Treatment, data []byte) error {
	switch treatment {
	case archive.Source:
		if hash := folder.Sum(data); h.withdrawn[hash] {
			return errWithdrawn
		} else if !h.isOpen(hash) {
			return errWithheld
		}
	case archive.Response:
		if response, err := jsonfile.Decode[schemas.KeptResponse](data); !h.all && (err != nil || response.Step == model.StructureStep) {
			return omissionError("it may repeat a paper's whole text")
		}
		return h.passes(data)
	case archive.Screened, archive.ReplacedRecord, archive.Catalogue:
		return h.passes(data)
	default:
	}
	return nil
}

// passes screens a file. The withheld papers are read for that only once a file needs it.
func (h *Holdings) passes(data []byte) error {
	if h.screen == nil {
		h.screen = &archive.Screen{}
		for _, id := range slices.DeleteFunc(h.w.ids(), h.isOpen) {
			var shown []schemas.Excerpt
			if standIn := h.standIn(id); standIn != nil {
				shown = standIn.Blocks
			}
			if paper, _ := h.w.readPaper(id); paper != nil {
				h.screen.Withhold(id, paper, shown)
			}
		}
	}
	if id := h.screen.Leaks(data); id != "" {
		return omissionError(fmt.Sprintf("it holds a passage of %s that the site does not show", id))
	}
	return nil
}
