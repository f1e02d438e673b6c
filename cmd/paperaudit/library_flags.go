package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"paperaudit/internal/clock"
	"paperaudit/internal/folder"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/library"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// maxTitleWidth keeps a row of a listing on one line of a wide terminal.
const maxTitleWidth = 70

type planFlag struct {
	Plan string `name:"plan" placeholder:"FILE" help:"The plan Markdown. Default: AKMS_PLAN_MD, or generation_plan.md in library/ or the workspace."`
}

// view reads the library, and prints what is wrong with the plan.
func (f planFlag) view(in *invocation) (*library.View, error) {
	lib, err := in.openLibrary(f.Plan)
	if err != nil {
		return nil, err
	}
	view, err := lib.View()
	if err == nil {
		in.diagnoseFiles(in.log, view.Problems)
	}
	return view, err
}

// filterFlags are the fields of a [schemas.FilterSpec].
type filterFlags struct {
	Q           string   `name:"q" short:"q" aliases:"search" placeholder:"WORDS" help:"Papers that have all these words, whatever their case and accents. Put a phrase in double quotes."`
	Collection  []string `placeholder:"COLLECTION" sep:"none" help:"Papers in or below this collection, or any that the flag is repeated for."`
	YearFrom    uint16   `placeholder:"YEAR" help:"Papers of this year or later."`
	YearTo      uint16   `placeholder:"YEAR" help:"Papers of this year or earlier."`
	ItemType    string   `placeholder:"TYPE" help:"Papers of this Zotero type, such as journalArticle."`
	OnlyWithPDF bool     `name:"only-with-pdf" help:"Papers for which the catalogue names a PDF."`
	SuggestFor  string   `placeholder:"BATCH" help:"Put first the papers that suit this batch."`
}

func (f filterFlags) spec() schemas.FilterSpec { return f.over(schemas.FilterSpec{}) }

// over returns a filter with the fields that the flags set in place of its own.
func (f filterFlags) over(spec schemas.FilterSpec) schemas.FilterSpec {
	if len(f.Collection) > 0 {
		spec.Collection = f.Collection
	}
	spec.Q, spec.ItemType, spec.SuggestFor = cmp.Or(f.Q, spec.Q), cmp.Or(f.ItemType, spec.ItemType), cmp.Or(f.SuggestFor, spec.SuggestFor)
	spec.YearFrom, spec.YearTo = cmp.Or(schemas.OptionalInt(f.YearFrom), spec.YearFrom), cmp.Or(schemas.OptionalInt(f.YearTo), spec.YearTo)
	spec.OnlyWithPDF = spec.OnlyWithPDF || f.OnlyWithPDF
	return spec
}

// overSaved is [filterFlags.over] a saved query.
func (f filterFlags) overSaved(in *invocation, name string) (schemas.FilterSpec, error) {
	lib, err := in.openLibrary("")
	if err != nil {
		return schemas.FilterSpec{}, err
	}
	saved, err := lib.Filter(name)
	return f.over(saved), err
}

type jsonFlag struct {
	JSON bool `name:"json" help:"Print JSON."`
}

type listingFlags struct {
	jsonFlag
	Limit uint `placeholder:"N" help:"List only the first N."`
}

func (f listingFlags) list(in *invocation, view *library.View, filter schemas.FilterSpec) error {
	found, err := view.Search(filter)
	if err != nil {
		return err
	}
	in.noteAll(found.Notes)
	return f.printFirst(in, found.Papers, found.Scored)
}

func (f listingFlags) printFirst(in *invocation, papers []schemas.LibraryPaper, scored bool) error {
	if f.Limit > 0 && uint(len(papers)) > f.Limit {
		in.notef("The first %d of %d:", f.Limit, len(papers))
		papers = papers[:f.Limit]
	}
	return f.printPapers(in, papers, scored)
}

func (f jsonFlag) printPapers(in *invocation, papers []schemas.LibraryPaper, scored bool) error {
	if f.JSON {
		return printJSON(in.terminal, papers)
	}
	rows := [][]string{{"CITEKEY", "YEAR", "PDF", "BATCHES", "TITLE"}}
	if scored {
		rows[0] = append(rows[0], "SCORE", "FOR")
	}
	for _, paper := range papers {
		row := []string{paper.Citekey, "", "no", strings.Join(paper.Batches, ","), wording.Shorten(paper.Title, maxTitleWidth)}
		if paper.Year != 0 {
			row[1] = fmt.Sprint(paper.Year)
		}
		if paper.HasPDF {
			row[2] = "yes"
		}
		if scored {
			row = append(row, fmt.Sprintf("%.2f", paper.Score), strings.Join(paper.Matched, " "))
		}
		rows = append(rows, row)
	}
	return in.printTable(rows)
}

// printTable aligns rows, the first of which is the header.
func (t *terminal) printTable(rows [][]string) error {
	table := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = inert(cmp.Or(cell, "-"))
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}

// openLibrary finds the library of a folder, which need not have papers. Plan is the plan Markdown, or "" for the usual places.
func openLibrary(dir, plan string) (*library.Library, error) {
	now, err := clock.Now()
	if err != nil {
		return nil, err
	}
	return library.Open(dir, library.Options{Plan: plan, Now: func() time.Time { return now }})
}

// convertText is for the commands that open no workspace. Whatever it cannot convert is reported when it is read.
func (in *invocation) convertText(dir string) {
	if files, err := folder.Open(dir); err == nil {
		_, _ = workspace.ConvertText(files), files.Close()
		in.nameCopies(files.Copies())
	}
}

func (in *invocation) openLibrary(plan string) (*library.Library, error) {
	in.convertText(in.dir)
	return openLibrary(in.dir, plan)
}
