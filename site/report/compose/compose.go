// Package compose writes the first version of a report from a workspace's audits.
//
// A writer goes through the sections, and offers the ledger a claim for everything that it
// says. The ledger is merged with what a person has made of it, and the drafts are then worded
// from the merged ledger: a claim that was reworded there is reworded in them, and one that
// was deleted is gone. Package keep decides which files and entries may be refreshed.
package compose

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/library/bibtex"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/keep"
	"paperaudit/site/report/typeset"
)

// Options say what to write.
type Options struct {
	// These three change the intent. What is empty stays as it is, or gets a default.
	Audience, Thesis string
	Mode             schemas.ReportMode
	// Renew names files, and ids of ledger claims, to be written anew whatever a person did to them.
	Renew []string
	// Title is the site's, and may be empty.
	Title string
	// HoldsTerm, if set, reports whether a text holds a forbidden term of the IP policy.
	HoldsTerm func(text string) bool
	// Names are those by which the passport may know each paper.
	Names map[string][]string
}

// Outcome says what was done. When there are Problems, nothing was.
type Outcome struct {
	keep.Outcome
	Route schemas.Route
	// Claims counts those of the ledger.
	Claims int
	// Notes tell of papers that were left out, and of claims that the audits no longer bear out.
	Notes []string
	// Problems are the errors of files that would have to be merged.
	Problems []schemas.Diagnostic
}

// composer is one run.
type composer struct {
	files   *folder.Folder
	audits  *report.Audits
	keeper  *keep.Keeper
	options Options

	intent   *schemas.Intent
	topics   report.Topics
	passport passport.Passport
	// restricted has what the passport says of each paper, by its id.
	restricted map[string]passport.Restriction
	works      map[string]schemas.PoolCitation
	renewedID  map[string]bool
	// metTerm is set once something was left out for a forbidden term.
	metTerm bool
	outcome Outcome
}

var claimID = pattern.MustCompile(`^C\d+$`)

// Init writes or refreshes everything under report/ that the audits can fill in.
func Init(files *folder.Folder, audits *report.Audits, options Options) (Outcome, error) {
	if audits.Tallies[report.TallyAudited] == 0 {
		return Outcome{}, errors.New("no paper has a valid audit, so there is nothing to report; `paperaudit status` shows how far each has got")
	}
	c := &composer{files: files, audits: audits, options: options, renewedID: map[string]bool{}}
	var renewed []string
	for _, name := range options.Renew {
		if claimID.MatchString(name) {
			c.renewedID[name] = true
		} else {
			renewed = append(renewed, report.InWorkspace(strings.TrimPrefix(name, report.Root+"/")))
		}
	}
	problems, err := unmergeable(files, renewed)
	if err != nil || len(problems) > 0 {
		return Outcome{Problems: problems}, err
	}
	if c.keeper, err = keep.Open(files, renewed...); err != nil {
		return Outcome{}, err
	}
	if err := c.compose(); err != nil {
		return Outcome{}, err
	}
	c.outcome.Outcome, err = c.keeper.Commit(func(name string) bool { return !strings.HasPrefix(name, report.Final+"/") })
	return c.outcome, err
}

func (c *composer) compose() error {
	if err := c.writeIntent(); err != nil {
		return err
	}
	c.topics = report.TopicsOf(c.intent)
	if slices.ContainsFunc(c.audits.Papers, func(p report.Paper) bool { return p.State == schemas.StatePending }) {
		c.notef("Some papers have not been audited yet, and are left out; `paperaudit build` audits them.")
	}
	charts := chartsOf(c.audits.Tallies)
	materials, err := c.writeMaterials(charts)
	if err != nil {
		return err
	}
	if err := errors.Join(c.writeRoute(materials, c.options.Mode), c.writeCitations()); err != nil {
		return err
	}
	charts = slices.DeleteFunc(charts, func(chart typeset.Chart) bool { return !c.mayShow(chart) })
	w := newWriter(c, charts)
	documents := w.documents()
	ledger, err := c.writeLedger(w.claims)
	if err != nil {
		return err
	}
	documents[report.HostileReview] = w.objections(ledger)
	for name, document := range documents {
		documents[name] = c.wordedFrom(ledger, document)
	}
	if c.metTerm {
		c.notef("What holds a term of the IP policy was left out; `paperaudit validate` says where the terms stand.")
	}
	return errors.Join(c.writeFigures(charts, materials), c.writePlans(documents[report.MarkdownDraft]), c.writeDocuments(documents))
}

func (c *composer) writeDocuments(documents map[string]typeset.Document) error {
	mode := report.ModeOf(&c.outcome.Route)
	var errs []error
	if mode != schemas.ModeWhitePaper {
		errs = append(errs, c.keeper.File(report.LaTeXDraft, documents[report.MarkdownDraft].LaTeX()))
	}
	if mode != schemas.ModeResearchPaper {
		for _, name := range slices.Sorted(maps.Keys(documents)) {
			errs = append(errs, c.keeper.File(name, documents[name].Markdown()))
		}
	}
	return errors.Join(errs...)
}

// unmergeable finds the errors in the files that are merged, of which no part could be told to be a person's.
func unmergeable(files *folder.Folder, renewed []string) (problems []schemas.Diagnostic, err error) {
	for _, load := range []func() ([]schemas.Diagnostic, error){
		problemsOf[schemas.Intent](files, schemas.IntentFile), problemsOf[schemas.Route](files, schemas.RouteFile),
		problemsOf[schemas.MaterialsManifest](files, schemas.MaterialsManifestFile), problemsOf[schemas.MaterialsPassport](files, schemas.MaterialsPassportFile),
		problemsOf[schemas.FiguresManifest](files, schemas.FiguresManifestFile), problemsOf[report.Captions](files, report.CaptionsFile),
		problemsOf[schemas.ClaimLedger](files, schemas.ClaimLedgerFile), problemsOf[schemas.CitationPool](files, schemas.CitationPoolFile),
		func() ([]schemas.Diagnostic, error) {
			text, _, err := report.ReadText(files, report.Bibliography)
			_, problems := bibtex.Keys(report.Bibliography, text)
			return problems, err
		},
	} {
		found, err := load()
		if err != nil {
			return nil, err
		}
		problems = append(problems, found...)
	}
	schemas.SortDiagnostics(problems)
	return slices.DeleteFunc(problems, func(p schemas.Diagnostic) bool {
		return p.Severity != schemas.LevelError || slices.Contains(renewed, p.File)
	}), nil
}

func problemsOf[T any](files *folder.Folder, name string) func() ([]schemas.Diagnostic, error) {
	return func() ([]schemas.Diagnostic, error) {
		file, err := report.Load[T](files, name)
		return file.Problems, err
	}
}

const (
	defaultAudience = "mixed"
	// defaultThesis is true of any corpus, and so needs no claim in the ledger.
	defaultThesis = "What these papers conclude should be read beside what their audit confirmed, questioned and left unchecked."
)

func (c *composer) writeIntent() error {
	options := c.options
	existing, err := report.Load[schemas.Intent](c.files, schemas.IntentFile)
	if err != nil {
		return err
	}
	intent := schemas.Intent{
		PaperID: "corpus-report", Audience: cmp.Or(options.Audience, defaultAudience),
		Thesis: cmp.Or(options.Thesis, defaultThesis), PreferredMode: options.Mode,
	}
	intent.DocType = cmp.Or(options.Mode, modeFor(intent.Audience), schemas.ModeHybrid)
	var fields []string
	for field, set := range map[string]bool{
		"schema_version": false, "paper_id": false, "audience": options.Audience != "", "thesis": options.Thesis != "",
		"doc_type": options.Mode != "", "preferred_mode": options.Mode != "",
	} {
		if set || existing.Missing {
			fields = append(fields, field)
		}
	}
	c.intent, err = keep.Set(c.keeper, schemas.IntentFile, &intent, fields...)
	return err
}

func (c *composer) notef(format string, args ...any) {
	c.outcome.Notes = append(c.outcome.Notes, fmt.Sprintf(format, args...))
}
