package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline/library"
)

type libraryCommand struct {
	Import      libraryImportCommand      `cmd:"" help:"Add a reference manager's export to the catalogue."`
	List        libraryListCommand        `cmd:"" help:"List the catalogue's papers."`
	Intake      intakeCommand             `cmd:"" help:"Match loose PDFs to the catalogue."`
	Collections libraryCollectionsCommand `cmd:"" help:"List the collections that hold papers."`
}

func (libraryCommand) Help() string {
	return `The catalogue is library/catalogue.json. These commands work in a folder that has no papers yet.

Example:

  paperaudit library import ~/Zotero/export.json`
}

type libraryImportCommand struct {
	Files       []string `arg:"" optional:"" name:"file" help:"The exports, or - for standard input. Default: AKMS_BBT_JSON."`
	Attachments string   `placeholder:"DIR" help:"Look for the export's PDFs in DIR. Default: the export's folder."`
	Prune       bool     `help:"Drop all that this export does not have, entries too."`
	Strict      bool     `help:"Fail on warnings too."`
}

func (libraryImportCommand) Help() string {
	return `Reads Better BibTeX JSON, CSL JSON, BibTeX, BibLaTeX, RIS, and PubMed's and EndNote's tagged formats, whatever the file is called. A work that the catalogue has is updated. A broken entry is reported with its line, and the rest are imported.

Example:

  paperaudit library import refs.bib`
}

func (c *libraryImportCommand) Run(in *invocation) error {
	lib, err := in.openLibrary("")
	if err != nil {
		return err
	}
	if len(c.Files) == 0 && lib.DefaultExport() != "" {
		file, err := filepath.Abs(lib.DefaultExport())
		if err != nil {
			return err
		}
		c.Files = []string{file}
	}
	switch {
	case len(c.Files) == 0:
		return errors.New("name the export to import, as in: paperaudit library import refs.bib")
	case len(c.Files) > 1 && c.Prune:
		return errors.New("--prune takes one export, since each would drop the entries of the one before")
	}
	var verdict error
	for _, file := range c.Files {
		if err := c.importFile(in, lib, file); errors.Is(err, errReported) {
			verdict = err
		} else if err != nil {
			return err
		}
	}
	return verdict
}

func (c *libraryImportCommand) importFile(in *invocation, lib *library.Library, file string) error {
	name, data, err := in.readFile(file)
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", failure.Path, failure.Err)
	} else if err != nil {
		return err
	}
	options := library.ImportOptions{Attachments: in.resolve(cmp.Or(c.Attachments, filepath.Dir(file))), Prune: c.Prune}
	imported, err := lib.Import(in.ctx, name, data, options)
	in.diagnoseFiles(in.log, imported.Problems)
	if err != nil {
		return err
	}
	in.printf("Imported %s from %s (%s): %d new, %d updated, %d unchanged.",
		wording.Count(imported.Added+imported.Updated+imported.Unchanged, "reference"), name, imported.Format, imported.Added, imported.Updated, imported.Unchanged)
	if imported.Rekeyed > 0 {
		in.printf("%s changed; the former keys still work.", wording.Count(imported.Rekeyed, "citekey"))
	}
	if len(imported.Removed) > 0 {
		in.printf("Pruned %s.", strings.Join(imported.Removed, ", "))
	}
	return runFlags{Strict: c.Strict}.verdict(imported.Problems)
}

type libraryListCommand struct {
	filterFlags
	listingFlags
	planFlag
}

func (libraryListCommand) Help() string {
	return `Lists the papers that meet every condition, by citekey, or with --suggest-for by score.

Example:

  paperaudit library list -q 'sleep memory' --collection Trials --year-from 2015 --only-with-pdf`
}

func (c *libraryListCommand) Run(in *invocation) error {
	view, err := c.view(in)
	if err != nil {
		return err
	}
	return c.list(in, view, c.spec())
}

type libraryCollectionsCommand struct{ jsonFlag }

func (libraryCollectionsCommand) Help() string {
	return `Prints each collection's path, as --collection takes it, with the number of papers in and below it.

Example:

  paperaudit library collections`
}

func (c *libraryCollectionsCommand) Run(in *invocation) error {
	view, err := planFlag{}.view(in)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(in.terminal, view.Collections())
	}
	rows := [][]string{{"PAPERS", "COLLECTION"}}
	for _, collection := range view.Collections() {
		rows = append(rows, []string{fmt.Sprint(collection.Papers), collection.Path.String()})
	}
	return in.printTable(rows)
}
