package workspace

import (
	"errors"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// PaperStatus is how far one paper has got.
type PaperStatus struct {
	ID    string     `json:"id"`
	Stage PaperStage `json:"stage"`
	// File is the paper's source; empty when it is missing.
	File string `json:"file"`
	// Supplements are the files of those that are at hand.
	Supplements []string `json:"supplements"`
	// Analyst is what wrote the record; empty when there is none that can be read.
	Analyst schemas.AnalystKind `json:"analyst"`
	// Checks counts the program's own, as they were last run, less those dismissed. It is nil if they have not been run.
	Checks *schemas.CheckCounts `json:"checks"`
	// Notes say, in plain words, what needs attention.
	Notes []string `json:"notes"`
}

// PaperStage is the last stage that a paper has been through.
type PaperStage string

// The stages of a paper.
const (
	PaperNew        PaperStage = "new"
	PaperUnreadable PaperStage = "unreadable"
	PaperExtracted  PaperStage = "extracted"
	PaperAnalysed   PaperStage = "analysed"
	PaperWithdrawn  PaperStage = "withdrawn"
)

// Overview is what [Status] finds.
type Overview struct {
	Papers   []PaperStatus
	Problems []schemas.Diagnostic
	Unread   []intake.Skipped
}

// Status lists the papers in dir, and the files that belong to none. It writes
// nothing and takes no lock, so it can be used while a build runs.
func Status(dir string) (status Overview, err error) {
	c, err := Inspect(dir)
	if err != nil {
		return status, err
	}
	defer func() { err = errors.Join(err, c.files.Close()) }()
	for _, entry := range c.Entries() {
		if c.hasAnyFile(entry.ID) {
			status.Papers = append(status.Papers, c.status(entry))
		}
	}
	status.Problems, status.Unread = c.Problems(), c.unreadFiles()
	return status, nil
}

func (c *Contents) status(entry schemas.RegistryEntry) PaperStatus {
	id := entry.ID
	source, atHand := c.Sources[id]
	status := PaperStatus{ID: id, Stage: PaperNew, File: source.File}
	note := func(applies bool, text string) {
		if applies {
			status.Notes = append(status.Notes, text)
		}
	}
	note(!atHand, "source missing")
	for _, file := range c.Supplements[id] {
		status.Supplements = append(status.Supplements, file.File)
	}
	note(len(status.Supplements) > 0, "with "+wording.Count(len(status.Supplements), "supplement"))
	if c.files.Exists(paths.Processed(id)) {
		status.Stage = PaperExtracted
	}
	if c.files.Exists(paths.Record(id)) {
		status.Stage = PaperAnalysed
		record, err := jsonfile.Load[schemas.Record](c.files, paths.Record(id))
		if note(err != nil, "the record cannot be read"); err == nil {
			then := record.Provenance
			status.Analyst = then.Analyst.Kind
			note(then.Analyst.Kind == schemas.AnalystBuiltin && c.IsProtected(id), "record edited, so it is not replaced")
			note(atHand && then.SourceSHA256 != "" && then.SourceSHA256 != source.SHA256, "source changed since the analysis")
		}
	}
	for _, failure := range c.ReadFailure(id) {
		status.Stage, status.Notes = PaperUnreadable, append(status.Notes, failure.Message)
	}
	if entry.Withdrawn {
		status.Stage = PaperWithdrawn
	} else if checks, err := c.standingChecks(entry); err == nil {
		status.Checks = new(schemas.CountChecks(checks))
	}
	return status
}

func (c *Contents) standingChecks(entry schemas.RegistryEntry) ([]schemas.Check, error) {
	// Both files list the checks under the same name.
	results, err := jsonfile.Load[schemas.CheckResults](c.files, paths.Checks(entry.ID))
	if err != nil {
		if results, err = jsonfile.Load[schemas.CheckResults](c.files, paths.Excerpts(entry.ID)); err != nil {
			return nil, err
		}
	}
	audit := &schemas.Audit{Record: &schemas.Record{VerificationChecks: results.Checks}}
	corrections.Apply(audit, slices.DeleteFunc(corrections.Load(c.files, entry).List, func(c schemas.Correction) bool {
		return c.Action != schemas.ActionDismiss
	}), nil)
	return audit.Record.VerificationChecks, nil
}

// FilesByDOI has the file of each paper in dir that is at hand and has been read. Like [Status], it takes no lock.
func FilesByDOI(dir string) (map[string]string, error) {
	c, err := Inspect(dir)
	if errors.Is(err, ErrNoPapers) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, entry := range c.Entries() {
		if source, atHand := c.Sources[entry.ID]; atHand && entry.DOI != "" {
			files[entry.DOI] = source.File
		}
	}
	return files, c.files.Close()
}
