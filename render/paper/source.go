package paper

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

const ocrNote = "Some of the text was recognised from pictures of the pages (OCR) and may be misread. It is labelled OCR wherever it appears."

var sourceTemplate = view.PageTemplate("aside/source.html")

type sourcePage struct {
	subpage
	FullText bool
	Rights   rightsView
	Contents []view.Tab
	Sheets   []*sheet
}

// sheet is one page of the paper. A source without pages is one sheet, numbered zero.
type sheet struct {
	// File names the supplement that it is of, and Anchor is empty for a later sheet of one.
	File, Anchor string
	// Whole is false where only the quoted sentences are shown.
	Whole   bool
	Number  int
	PDFHref string
	Unread  bool
	Blocks  []piece
}

// piece is as much of a block as is shown in one place.
type piece struct {
	page schemas.OptionalInt
	// Headings are those that open before the block.
	Headings []heading
	// Anchor is set on the first piece of a block, for other papers' checks to lead to.
	Anchor string
	// Kind is the block's content kind, which the stylesheet knows.
	Kind schemas.ContentKind
	OCR  bool
	// Text is empty for a table.
	Text  []run
	Table *sourceTable
}

type heading struct {
	Text string
	Sub  bool
	// Anchor is empty for a subheading.
	Anchor string
}

func (v *viewer) writeSource() error {
	if v.Audit.Paper == nil {
		return nil
	}
	if v.PDF != nil {
		if err := v.site.Write(v.file(view.PDFFile), v.PDF); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.SupplementPDFs)) {
		if err := v.site.Write(v.file(view.SupplementFile(name)), v.SupplementPDFs[name]); err != nil {
			return err
		}
	}
	paper := v.Audit.Paper
	page := sourcePage{subpage: v.subpage(view.SourceFile, "Source text"), FullText: v.FullText, Rights: v.rights(), Sheets: v.sheets()}
	page.Contents = anchorHeadings(page.Sheets)
	if slices.ContainsFunc(paper.Blocks, func(b schemas.Block) bool { return strings.ContainsRune(b.Text, schemas.Unreadable) }) {
		page.Cautions = append(page.Cautions, "The sign \uFFFD stands for a glyph that could not be read from the file. It is not the authors' mistake.")
	}
	return v.site.WritePage(sourceTemplate, page)
}

func (v *viewer) sheets() []*sheet {
	all := v.sheetsOf("")
	for _, supplement := range v.Audit.Paper.Supplements {
		own := v.sheetsOf(supplement.Name)
		if len(own) > 0 {
			own[0].Anchor = view.SupplementAnchor(supplement.Name)
		}
		all = append(all, own...)
	}
	return all
}

// sheetsOf are those of a supplement, or of the paper for an empty name.
func (v *viewer) sheetsOf(file string) []*sheet {
	paper := v.Audit.Paper
	byNumber := map[int]*sheet{}
	sheetAt := func(number int) *sheet {
		if byNumber[number] == nil {
			byNumber[number] = &sheet{File: file, Whole: v.isWhole(file), Number: number, PDFHref: v.pdfPageLink(file, number)}
			if file == "" && number != 0 {
				byNumber[number].Anchor = "page-" + strconv.Itoa(number)
			}
		}
		return byNumber[number]
	}
	for _, number := range paper.Part(file).Source.UnreadPages {
		sheetAt(number).Unread = true
	}
	marks, anchored := v.marks(), map[string]bool{}
	var path []string
	for i := range paper.Blocks {
		block := &paper.Blocks[i]
		if block.File != file {
			continue
		}
		for n, piece := range v.piecesOf(block, marks[i]) {
			piece.Kind, piece.OCR = block.ContentKind, block.OCR
			if anchor := blockAnchor(block.BlockID); n == 0 && file == "" && !anchored[anchor] {
				piece.Anchor, anchored[anchor] = anchor, true
			}
			if block.SectionType != schemas.SectionFrontMatter {
				piece.Headings, path = newHeadings(path, block.SectionPath), block.SectionPath
			}
			sheet := sheetAt(int(piece.page))
			sheet.Blocks = append(sheet.Blocks, piece)
		}
	}
	return lists.Map(slices.Sorted(maps.Keys(byNumber)), sheetAt)
}

// anchorHeadings gives each of the paper's main headings an anchor, and returns the links to them and to the supplements.
func anchorHeadings(sheets []*sheet) (contents []view.Tab) {
	for _, sheet := range sheets {
		if sheet.File != "" && sheet.Anchor != "" {
			contents = append(contents, view.Tab{Label: wording.Shorten(sheet.File, view.SectionLength), Href: "#" + sheet.Anchor})
		}
		for _, block := range sheet.Blocks {
			if len(block.Headings) > 0 && !block.Headings[0].Sub && sheet.File == "" {
				main := &block.Headings[0]
				main.Anchor = "section-" + strconv.Itoa(len(contents)+1)
				label := cmp.Or(wording.Shorten(main.Text, view.SectionLength), "Untitled")
				contents = append(contents, view.Tab{Label: label, Href: "#" + main.Anchor})
			}
		}
	}
	return contents
}

// newHeadings are those of a section path that the one before did not have.
func newHeadings(before, path []string) []heading {
	shared := 0
	for shared < min(len(before), len(path)) && before[shared] == path[shared] {
		shared++
	}
	var headings []heading
	for depth := shared; depth < len(path); depth++ {
		headings = append(headings, heading{Text: path[depth], Sub: depth > 0})
	}
	return headings
}

// pdfPageLink is empty where there is no such page to open.
func (v *viewer) pdfPageLink(file string, page int) string {
	return only(v.pdfOf(file) != "" && page != 0, v.pdfOf(file)+"#page="+strconv.Itoa(page))
}

// pagesNote says something of one page or of several. It is empty for none.
func pagesNote(pages []int, ofOne, ofMany string) string {
	if len(pages) == 0 {
		return ""
	}
	numbers := strings.Join(lists.Map(pages, strconv.Itoa), ", ")
	return wording.Plural(len(pages), "Page "+numbers+" "+ofOne, "Pages "+numbers+" "+ofMany)
}
