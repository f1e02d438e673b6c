package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/supplement"
	"paperaudit/pipeline/workspace"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

// maxSupplements is for one paper. The files after that many are listed, and not read.
const maxSupplements = 100

// supplementing is the supplements stage's result.
type supplementing struct {
	Files written
	// Papers names the files that turned out to be papers of their own.
	Papers []string
	// Unreadable files are tried again on each run, as papers are.
	Unreadable bool
}

// readSupplements brings the papers' supplements up to date. It returns the ids of the files that were only named like one.
func (w *Workspace) readSupplements(ctx context.Context, ids []string) (papers []string, err error) {
	w.FindSupplements()
	// Where neither a paper nor its supplements are at hand, what was read of them stays.
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		hadSome := w.Sources[id].File != "" && (w.files.Exists(paths.SupplementText(id)) || w.files.Exists(paths.SupplementData(id)))
		return len(w.failures[id]) > 0 || len(w.Supplements[id]) == 0 && !hadSome
	})
	if len(ids) == 0 {
		return nil, nil
	}
	results, err := runStage(ctx, w, driver.Stage[supplementing]{
		Name: "supplements", Portable: true,
		Inputs: func(id string) []string {
			return []string{fmt.Sprint(w.Supplements[id]), strconv.FormatBool(w.options.OCR)}
		},
		Run:   w.supplement,
		Fresh: func(s supplementing) bool { return !s.Unreadable && w.unchanged(s.Files) },
	}, ids)
	for _, result := range results {
		for _, name := range result.Value.Papers {
			papers = append(papers, w.AdmitSupplement(result.ID, name))
		}
	}
	return papers, err
}

func (w *Workspace) supplement(ctx context.Context, id string) (result supplementing, err error) {
	text, data := schemas.Supplements{PaperID: id}, schemas.SupplementData{PaperID: id}
	readings, kept := w.keptSupplements(id)
	for i, file := range w.Supplements[id] {
		if slices.ContainsFunc(readings, func(r supplement.Reading) bool { return r.Name == file.Name }) {
			continue
		}
		doc, failure, err := w.readSupplement(ctx, file, i)
		s := schemas.Supplement{Name: file.Name, Format: string(file.Format), SHA256: file.SHA256}
		switch {
		case err != nil:
			return result, err
		case failure != nil:
			s.Unreadable, s.Remedy, s.Holds = failure.Cause, failure.Remedy, supplement.Named(s.Name)
			readings, result.Unreadable = append(readings, supplement.Reading{Supplement: s}), result.Unreadable || file.Format != "" && i < maxSupplements
		case file.ByName && supplement.IsPaper(doc.Paper(id, file.Source)) && !match.TitlesAgree(doc.Metadata.Title, w.Registry[id].Title):
			result.Papers = append(result.Papers, file.Name)
		default:
			readings = append(readings, supplement.Of(id, s, doc))
		}
	}
	slices.SortFunc(readings, func(a, b supplement.Reading) int { return strings.Compare(a.Name, b.Name) })
	for _, r := range readings {
		text.Supplements, text.Blocks, data.Tables = append(text.Supplements, r.Supplement), append(text.Blocks, r.Blocks...), append(data.Tables, r.Data...)
	}
	text.Checks, result.Files = kept, written{}
	return result, errors.Join(
		writeUnlessEmpty(w.files, result.Files, paths.SupplementData(id), &data, len(data.Tables)),
		writeUnlessEmpty(w.files, result.Files, paths.SupplementText(id), &text, len(readings)),
	)
}

func writeUnlessEmpty[T any](files *folder.Folder, hashes written, name string, value *T, size int) (err error) {
	if hashes[name] = ""; size == 0 {
		return files.Remove(name)
	}
	hashes[name], err = jsonfile.Write(files, name, value)
	return err
}

// keptSupplements are those that this run could not read again, with their checks: those that a snapshot abridged or took only the text of,
// until their files come back, and what OCR once made of a file.
func (w *Workspace) keptSupplements(id string) (kept []supplement.Reading, checks []schemas.Check) {
	file, err := jsonfile.Load[schemas.Supplements](w.files, paths.SupplementText(id))
	if err != nil {
		return nil, nil
	}
	earlier := &schemas.Paper{Supplements: file.Supplements, Blocks: file.Blocks}
	data, _ := w.ReadData(id) // Only OCR would find them again.
	for _, s := range earlier.Supplements {
		blocks := earlier.Part(s.Name).Blocks
		isBack := slices.ContainsFunc(w.Supplements[id], func(f workspace.SupplementFile) bool {
			return f.Name == s.Name || f.SHA256 == s.SHA256 && s.SHA256 != ""
		})
		needsOCR := !w.options.OCR && w.SupplementFile(id, s).File != "" && slices.ContainsFunc(blocks, func(block schemas.Block) bool { return block.OCR })
		isAway := s.Abridged || slices.Contains(w.TextOnly[id], paths.Supplement(id, s.Name))
		if (!isAway || isBack) && (s.Abridged || !needsOCR) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(data), func(table schemas.DataTable) bool { return table.File != s.Name })
		kept = append(kept, supplement.Reading{Supplement: s, Blocks: blocks, Data: own})
		checks = append(checks, slices.DeleteFunc(slices.Clone(file.Checks), func(check schemas.Check) bool { return check.Location.File != s.Name })...)
	}
	return kept, checks
}

func (w *Workspace) readSupplement(ctx context.Context, file workspace.SupplementFile, index int) (document.Document, *document.UnreadableError, error) {
	refuse := func(cause, remedy string) (document.Document, *document.UnreadableError, error) {
		return document.Document{}, &document.UnreadableError{Cause: cause, Remedy: remedy}, nil
	}
	if file.Format == "" {
		return refuse("this kind of file is not read", "If it holds text or tables, save it as PDF, .docx, .xlsx or .csv; unpack an archive.")
	} else if index >= maxSupplements {
		return refuse(fmt.Sprintf("the paper has more than the limit of %d supplements", maxSupplements), "Take out those that hold no results.")
	}
	data, err := w.files.Read(file.File)
	if err != nil {
		return refuse(folder.Cause(err).Error(), "Put a readable copy of the file in the workspace; a link must stay inside it.")
	}
	response, err := w.Readers.Read(ctx, file.Format, data)
	return response.Document, response.Unreadable, err
}

// unreadSupplements has a warning for each file of a kind that is read, and a note for each other, such as a picture.
func (w *Workspace) unreadSupplements(id string, paper *schemas.Paper) (problems []schemas.Diagnostic) {
	if paper == nil {
		return nil
	}
	for _, s := range paper.Supplements {
		name := paths.Supplement(id, s.Name)
		if file := w.SupplementFile(id, s); file.File != "" {
			name = file.File
		}
		if s.Unreadable == "" {
			continue
		}
		problem := validate.About(validate.UnreadSupplement, name, "this supplement was not read: "+s.Unreadable, s.Remedy)
		if s.Format == "" && !slices.Contains(holdsText, strings.ToLower(path.Ext(s.Name))) {
			problem.Severity = schemas.LevelNote
		}
		problems = append(problems, problem)
	}
	return problems
}

// holdsText are the extensions of files that are not read, and could be if they were saved otherwise.
var holdsText = []string{".doc", ".odt", ".rtf", ".xls", ".ods", ".zip"}

// withheldSupplements names those of a paper's supplements that may go out only as far as they are quoted.
func withheldSupplements(id string, paper *schemas.Paper, withholds Withholds) []string {
	closed := slices.DeleteFunc(slices.Clone(paper.Supplements), func(s schemas.Supplement) bool { return !s.Abridged && !withholds(id, paper.Part(s.Name)) })
	return lists.Map(closed, func(s schemas.Supplement) string { return s.Name })
}
