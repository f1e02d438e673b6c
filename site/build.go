package site

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/graphviz"
	"paperaudit/internal/worker"
	"paperaudit/pipeline"
	"paperaudit/pipeline/analyst"
	"paperaudit/pipeline/checks"
	"paperaudit/render"
	"paperaudit/render/corpus"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/note"
)

// Options say where the site goes and what it publishes.
type Options struct {
	// Out is the output folder. Empty means public/ in the workspace.
	Out string
	// Sources says whose full text and PDF are published. Empty means "none" while the workspace remembers that, and else "auto".
	Sources schemas.Sources
	// Library publishes the library's batches and collections, and the papers in them that have not been audited.
	Library bool
	// IDs are papers whose pages are rendered even if they are up to date. Other
	// papers stay listed, and are rendered only if they are not.
	IDs []string
	// Changes, if set, make the site a preview of them.
	Changes *schemas.Diff
	// Guard, if set, takes the place of one with the workspace's own rules. If it has chosen its sources, that stands, and is not remembered.
	Guard *guard.Guard
	// ReplaceSite allows Out to hold another workspace's site.
	ReplaceSite bool
}

// Report says what a build came to.
type Report struct {
	// Index is the path of the front page.
	Index      string
	Validation schemas.Validation
	// Folders are those that papers are read from.
	Folders []string
	// Sources is the choice that was applied.
	Sources schemas.Sources
	// Papers counts every paper of the workspace. The other counts are of the audited ones.
	Papers, Audited, Issues, Queries int
	Checks                           schemas.CheckCounts
	// Coverage says what those counts leave out.
	Coverage Coverage
	// Severities divides Issues.
	Severities map[schemas.Severity]int
	// InconsistentPapers have an inconsistent check, and Retracted papers a notice that retracts them.
	InconsistentPapers, Retracted int
	// Withheld is how many papers' full text was at hand but not published.
	Withheld int
	// HeldBack is set when the workspace has a corpus report that fails a gate, and so is not on the site.
	HeldBack bool
	// Written and Removed count files. One that was already right is not written.
	Written, Removed int
}

// builtPaper is what is kept of a paper between builds.
type builtPaper struct {
	Summary view.Summary
	// Files has the SHA-256 of each of the paper's files, by name.
	Files map[string]string
	// Rows is the SHA-256 of its rows in the cache.
	Rows     string
	Withheld bool
	// Changes stands for the changes that its pages mark.
	Changes string
}

// builder is one build.
type builder struct {
	workspace *pipeline.Workspace
	options   Options
	site      view.Site
	output    *output
	guard     *guard.Guard
	graphs    *worker.Pool[[]byte, []byte]
	// layouts has room for each that is under way. A layout is a third of a paper's work, so two jobs share a worker, and its memory.
	layouts chan struct{}
}

// Build brings the workspace's site up to date. A paper that could not be read, or
// whose record has errors, is no error here: it is reported on the site and in the Report.
// What the IP policy or the passport forbids is a [*guard.BlockedError].
func Build(ctx context.Context, ws *pipeline.Workspace, opts Options) (report Report, err error) {
	b, err := newBuilder(ctx, ws, opts)
	if err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, b.output.close()) }()
	if b.output.checkpoint != nil {
		if err := b.output.checkpoint.begin(); err != nil {
			return Report{}, err
		}
	}
	return b.build(ctx)
}

func newBuilder(ctx context.Context, ws *pipeline.Workspace, opts Options) (_ *builder, err error) {
	g := opts.Guard
	if g == nil {
		g, err = guard.Open(ws)
	}
	if err == nil && g.Sources() == "" {
		err = choose(ws, g, opts.Sources, opts.Out, true)
	}
	if err != nil {
		return nil, err
	}
	opts.Sources = g.Sources()
	site := render.NewSite(view.Site{
		Title: ws.Settings().Title, BaseURL: ws.Settings().BaseURL, Changes: opts.Changes, Rules: pipeline.Rules(), Checks: checks.Docs(),
		Criteria: analyst.Criteria(), Questions: ws.Settings().Questions,
	})
	output, err := openOutput(ws, opts)
	if err != nil {
		return nil, err
	}
	output.guardBy(ctx, g)
	return &builder{
		workspace: ws, options: opts, site: site, output: output, guard: g,
		graphs: graphviz.Task.NewPool(graphviz.Limits), layouts: make(chan struct{}, max(1, (ws.Jobs+1)/2)),
	}, nil
}

func (b *builder) layOut(ctx context.Context, dot []byte) ([]byte, error) {
	b.layouts <- struct{}{}
	defer func() { <-b.layouts }()
	return b.graphs.Do(ctx, dot)
}

func (b *builder) build(ctx context.Context) (Report, error) {
	settings := b.workspace.Settings()
	papers, err := pipeline.EachAudit(ctx, b.workspace, pipeline.AuditStage[builtPaper]{
		Name: "render", Settings: b.frameSettings() + b.guard.Choice(),
		Withholds: b.guard.Withholds, Run: b.buildPaper, Fresh: b.isFresh,
	})
	b.graphs.Release()
	if err != nil {
		return Report{}, err
	}
	// Validation comes second, so that it reports any paper that could not be rendered.
	validation, err := b.workspace.Validate(ctx)
	if err != nil {
		return Report{}, err
	}
	report := Report{
		Index: b.output.folder.Path(view.IndexFile), Validation: validation, Sources: b.options.Sources,
		Folders: b.workspace.Folders, Papers: len(papers), Severities: map[schemas.Severity]int{}, Checks: schemas.CheckCounts{},
	}
	corpus := corpus.Input{Introduction: settings.Introduction, Validation: validation.Public()}
	if corpus.Shelves, err = b.workspace.Shelves(b.options.Library); err != nil {
		return Report{}, err
	}
	for _, paper := range papers {
		corpus.Papers = append(corpus.Papers, paper.Summary)
		b.output.keep(paper.Files)
		report.count(paper.Summary)
		if paper.Withheld {
			report.Withheld++
		}
	}
	if corpus.Report, err = b.buildReport(ctx); err != nil {
		return Report{}, err
	}
	report.HeldBack = corpus.Report == view.ReportHeldBack
	if err := b.buildCorpus(ctx, corpus); err != nil {
		return Report{}, err
	}
	if b.output.held {
		if err := b.output.release(); err != nil {
			return Report{}, err
		}
	}
	if report.Removed, err = b.output.removeStale(); err != nil {
		return Report{}, err
	}
	report.Written = b.output.written
	return report, nil
}

func (b *builder) buildPaper(ctx context.Context, audit *schemas.Audit) (builtPaper, error) {
	built := builtPaper{Changes: b.changesOf(audit.ID)}
	paper := paper.Input{Audit: audit, Graphviz: b.layOut}
	err := errors.Join(b.workspace.AddPictures(ctx, audit), b.workspace.AddOutline(audit))
	if err != nil {
		return builtPaper{}, err
	}
	if audit.Record != nil && audit.Paper != nil {
		paper.FullText = !audit.Excerpted
		built.Withheld = audit.Excerpted && audit.SourceFile != ""
		if paper.SupplementPDFs, err = b.supplementPDFs(audit); err != nil {
			return builtPaper{}, err
		}
		if paper.FullText && audit.SourceFile != "" && audit.Paper.Source.Format == schemas.FormatPDF {
			if paper.PDF, err = b.workspace.Folder().Read(audit.SourceFile); err != nil {
				return builtPaper{}, err
			}
			if folder.Sum(paper.PDF) != audit.Paper.Source.SHA256 {
				paper.PDF = nil // What was cleared is the text that was read, and this file has not been.
			}
		}
	}
	files := b.output.newBatch()
	if audit.Record != nil {
		if err := files.Write(view.PaperFile(audit.ID, view.NoteFile), []byte(note.Draft(paper))); err != nil {
			return builtPaper{}, err
		}
	}
	summary, rows, err := render.Paper(ctx, b.site.To(files), paper)
	content := folder.ContentOf(rows)
	if err == nil {
		_, err = b.workspace.Folder().Put(rowsFile(audit.ID), content)
	}
	built.Summary, built.Files, built.Rows = summary, files.hashes, content.Sum()
	return built, err
}

// supplementPDFs are the files of the supplements that go out whole, as they were read. One with raw data in it stays.
func (b *builder) supplementPDFs(audit *schemas.Audit) (pdfs map[string][]byte, err error) {
	pdfs = map[string][]byte{}
	for _, s := range audit.Paper.Supplements {
		if file := b.workspace.SupplementFile(audit.ID, s); file.Format == schemas.FormatPDF && !s.Abridged && s.Unreadable == "" && s.DataTables == 0 {
			if pdfs[s.Name], err = b.workspace.Folder().Read(file.File); err != nil {
				return nil, err
			}
		}
	}
	return pdfs, nil
}

// frameSettings is what every page depends on.
func (b *builder) frameSettings() string {
	settings := b.workspace.Settings()
	return fmt.Sprintf("%q %q %q %t", b.options.Sources, settings.Title, settings.BaseURL, b.options.Changes != nil)
}

// isFresh reports whether an earlier build's pages can stand. A drawing that
// failed gets another try, since the failure may have been the machine's.
func (b *builder) isFresh(paper builtPaper) bool {
	return !paper.Summary.LayoutFailed && !slices.Contains(b.options.IDs, paper.Summary.ID) &&
		paper.Changes == b.changesOf(paper.Summary.ID) && b.output.holds(paper.Files) && b.workspace.Folder().Hash(rowsFile(paper.Summary.ID)) == paper.Rows
}

func (b *builder) changesOf(id string) string {
	if b.options.Changes == nil {
		return ""
	}
	return folder.Sum(fmt.Appendf(nil, "%#v", b.site.ChangesOf(id)))
}
