package main

import (
	"errors"
	"strings"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/webcheck"
	"paperaudit/pipeline/workspace"
)

type addCommand struct {
	Identifiers  []string `arg:"" name:"identifier" help:"A DOI, PMID or PMCID, bare or in a web address."`
	EuropePMCURL string   `name:"europepmc-url" placeholder:"URL" help:"Ask Europe PMC at URL, in place of https://www.ebi.ac.uk/europepmc/webservices/rest."`
	lookupTimeoutFlag
}

type lookupTimeoutFlag struct {
	LookupTimeout time.Duration `placeholder:"DURATION" help:"How long to wait for each look-up. Default: 30s."`
}

func (f lookupTimeoutFlag) check() error {
	if f.LookupTimeout < 0 {
		return errors.New("--lookup-timeout cannot be negative")
	}
	return nil
}

func (addCommand) Help() string {
	return `Saves each paper's full text as pdf/PMCID.xml, and replaces no file. Only open-access papers can be fetched. For any other it says so, goes on, and exits with status 1.

Example:

  paperaudit add 10.5555/demo.2021.014 PMC1234567`
}

func (c *addCommand) Run(in *invocation) (err error) {
	ids, err := webcheck.ParseIdentifiers(strings.Join(c.Identifiers, " "))
	archive, addressErr := webcheck.NewArchive(c.EuropePMCURL, c.LookupTimeout)
	if err = errors.Join(err, addressErr, c.check()); err != nil {
		return err
	}
	files, err := folder.Create(in.dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	held, err := workspace.FilesByDOI(in.dir)
	if err != nil {
		return err
	}
	a := addition{invocation: in, archive: archive, files: files, held: held}
	for _, id := range ids {
		if err := a.add(id); err != nil {
			return err
		}
	}
	if a.added > 0 {
		in.printf("Added %s. Next, run: paperaudit build %s", wording.Count(a.added, "paper"), wording.ShellWord(in.dir))
	}
	if a.failed > 0 {
		return errReported
	}
	return nil
}

// addition is one run of add.
type addition struct {
	*invocation
	archive *webcheck.Archive
	files   *folder.Folder
	// held has the files of the papers that have been read, by DOI.
	held          map[string]string
	added, failed int
}

// add reports a paper that cannot be had. It returns only what would stop the next one too.
func (a *addition) add(id webcheck.Identifier) error {
	if a.has(id, id.DOI, id.PMCID) {
		return nil
	}
	article, err := a.archive.Find(a.ctx, id)
	if a.has(id, article.DOI, article.PMCID) {
		return nil
	}
	var text []byte
	if err == nil {
		text, err = a.archive.Text(a.ctx, article)
	}
	if a.ctx.Err() != nil {
		return a.ctx.Err()
	}
	named := wording.Join(", ", id.String(), wording.Shorten(strings.TrimSuffix(article.Title, "."), 70))
	if err != nil {
		a.failed++
		a.notef("Not added: %s: %v.", named, err)
		return nil
	}
	if a.added == 0 {
		if err := a.keepSubfolders(); err != nil {
			return err
		}
	}
	name := paths.Fetched(article.PMCID)
	folder.RemovePartialsOf(a.files.Path(name))
	if _, err := a.files.Keep(name, text); err != nil {
		return err
	}
	a.added++
	a.printf("Added %s: %s", a.files.Path(name), named)
	return nil
}

// keepSubfolders registers the papers of a folder that has none at its top. Once it has one there, only that would be read.
func (a *addition) keepSubfolders() error {
	if reads, err := workspace.ReadsSubfolders(a.dir); !reads || err != nil {
		return err
	}
	w, err := pipeline.Open(a.dir, pipeline.Options{})
	if errors.Is(err, workspace.ErrNoPapers) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(w.SaveRegistry(), w.Close())
}

// has says so if the workspace has the paper, or any file under the name that it would get.
func (a *addition) has(id webcheck.Identifier, doi, pmcid string) bool {
	file := a.held[doi]
	if name := paths.Fetched(pmcid); pmcid != "" && a.files.Exists(name) {
		file = name
	}
	if file != "" {
		a.printf("Kept %s, which was there already for %s.", a.files.Path(file), id)
	}
	return file != ""
}
