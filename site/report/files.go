// Package report is what writing a report and judging it have in common: the files
// of report/, the audits that it draws on, and how far those bear a claim out.
//
// A ledger claim points at its sources by what they say, as a correction does, and notes
// what the audit found. [Audits.Allowed] looks for them again in today's audits.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/internal/textenc"
	"paperaudit/schemas"
)

// The folders and files of a report, relative to the workspace. Package schemas names the nine manifests.
const (
	Root = "report"

	RawMaterials    = "report/inputs/raw_materials"
	Idea            = "report/inputs/idea.md"
	ExperimentalLog = "report/inputs/experimental_log.md"
	VenueProfile    = "report/inputs/venue_profile.md"

	OutlineFile          = "report/planning/outline.json"
	FigurePlanFile       = "report/planning/figure_plan.json"
	LiteraturePlanFile   = "report/planning/literature_plan.json"
	ResultsInventoryFile = "report/planning/results_inventory.json"

	Bibliography = "report/citations/refs.bib"
	Figures      = "report/figures"
	CaptionsFile = "report/figures/captions.json"
	Tables       = "report/tables"

	Drafts        = "report/drafts"
	MarkdownDraft = "report/drafts/paper.md"
	LaTeXDraft    = "report/drafts/paper.tex"

	SafetyReport         = "report/reviews/ip_safety_report.md"
	HostileReview        = "report/reviews/hostile_review.md"
	AcknowledgementsFile = "report/reviews/acknowledgements.json"
	ReviewHistoryFile    = "report/reviews/history.json"

	Exports          = "report/exports"
	ExecutiveSummary = "report/exports/executive_summary.md"
	TalkingPoints    = "report/exports/bd_talking_points.md"

	// GeneratedFile has the hashes of what this program wrote, and Replaced what it was asked to write over.
	GeneratedFile = "report/generated.json"
	Replaced      = "report/replaced"

	Final  = "report/final"
	Bundle = "report/final/submission_bundle.zip"
)

// SynthesisPath is how a manifest names the synthesis across papers.
const SynthesisPath = "../" + paths.Corpus

// InWorkspace turns a path in a manifest, which is relative to report/, into one relative to the workspace.
func InWorkspace(name string) string { return path.Join(Root, name) }

// Load reads a JSON file. One of the nine manifests is held to its schema; any other need only
// be JSON that fits T. The error is for a file that is there and cannot be read.
func Load[T any](files *folder.Folder, name string) (jsonfile.File[T], error) {
	return jsonfile.Open[T](files, name, schemas.ManifestSchemas()[name])
}

// ReadText reads a text file, however it was saved. A missing one is empty, and not found.
func ReadText(files *folder.Folder, name string) (text string, found bool, err error) {
	data, err := files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	if err != nil {
		return "", true, err
	}
	if text, err = textenc.Decode(data); err != nil {
		return "", true, fmt.Errorf("%s: %w; save it as UTF-8", files.Path(name), err)
	}
	return text, true, nil
}

// ModeOf is the mode that counts: the user's, or else the selected one. Without a route it is that of a research paper.
func ModeOf(route *schemas.Route) schemas.ReportMode {
	if route == nil {
		return schemas.ModeResearchPaper
	}
	return cmp.Or(route.UserOverride, route.SelectedMode)
}

// EnoughConfidence is what a route needs to stand without the user's word.
const EnoughConfidence = 0.5

// IsManuscript tells a draft's own text from what a typesetter leaves beside it.
func IsManuscript(name string) bool {
	return slices.Contains([]string{".md", ".tex", ".txt"}, strings.ToLower(path.Ext(name)))
}

// EmbedFolders are where a draft's figures and parts are looked for, in order.
func EmbedFolders() []string {
	return []string{Drafts, Root, Figures, Figures + "/generated", Figures + "/supplied"}
}
