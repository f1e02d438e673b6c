// Package supplement makes a supplement of what any reader has found in a file, and tells which supplements a paper mentions.
package supplement

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

var (
	callsItselfOne = pattern.MustCompile(`^(?:online |web |e)?(?:supplement|appendix)(?:$| to | for | [a-z]$| \d)|\b(?:checklist|analysis plan|(?:study|trial) protocol)\b|` +
		`\b(?:supplementa(?:ry|l)|supporting|additional) (?:materials?|information|appendix|files?|methods|results|tables?|figures?|data|online)\b`)
	methodsHeading = pattern.MustCompile(`\be?(?:methods?|methodology|procedures?|protocol|statistical analys[ie]s)\b`)
	resultsHeading = pattern.MustCompile(`\be?(?:results?|analys[ie]s)\b`)
)

// Reading is one supplement as it was read.
type Reading struct {
	schemas.Supplement
	Blocks []schemas.Block
	Data   []schemas.DataTable
}

// Of completes a supplement that has its name, format and hash.
func Of(paperID string, s schemas.Supplement, doc document.Document) Reading {
	read := Reading{Data: doc.Data}
	// The ids outlast the coming and going of other supplements.
	prefix := paperID + ":s" + folder.Sum([]byte(s.Name))[:6]
	blocks := doc.Paper(paperID, schemas.Source{}).Blocks
	s.Holds = partsOf(s.Name, blocks, doc.Data)
	// A text file that is nothing but a table has come out of a spreadsheet.
	isExport := s.Format == string(schemas.FormatText) && len(blocks) == 1
	for _, block := range blocks {
		if block.ContentKind == schemas.KindTable && len(block.Rows) > 0 && IsData(block, isExport) {
			read.Data = append(read.Data, DataTable(block.Caption, block.Rows, block.HeaderRows))
			continue
		}
		block.File, block.BlockID, block.SectionType = s.Name, fmt.Sprintf("%s:b%d", prefix, block.Order), sectionOf(block)
		read.Blocks = append(read.Blocks, block)
	}
	for i := range read.Data {
		read.Data[i].File = s.Name
	}
	s.Pages, s.UnreadPages, s.DataTables = schemas.OptionalInt(doc.Pages), doc.UnreadPages, len(read.Data)
	rights.AsSupplement(&doc.Metadata, blocks, nil)
	s.Licence, s.Rights = doc.Metadata.Licence, doc.Metadata.Rights
	read.Supplement = s
	return read
}

// sectionOf looks past the word that makes a section back matter in a paper: "Supplementary methods" are methods here.
func sectionOf(block schemas.Block) schemas.SectionType {
	if own := block.SectionType; own != schemas.SectionSupplementary && own != schemas.SectionAppendix && own != schemas.SectionUnknown {
		return own
	}
	switch headings := words.Fold(strings.Join(block.SectionPath, " ")); {
	case methodsHeading.MatchString(headings):
		return schemas.SectionMethods
	case resultsHeading.MatchString(headings):
		return schemas.SectionResults
	}
	return schemas.SectionUnknown
}

// IsPaper reports whether a file that is named like a supplement is a paper all the same: it has a title and an abstract, and does not call itself one.
func IsPaper(paper *schemas.Paper) bool {
	const opening = 3
	header := paper.Metadata
	return header.Title != "" && header.Abstract != "" && !callsItselfOne.MatchString(words.Fold(header.Title)) &&
		!slices.ContainsFunc(paper.Blocks[:min(len(paper.Blocks), opening)], func(block schemas.Block) bool {
			isLine := len(block.Text) < 80 && block.SectionType != schemas.SectionAbstract
			return callsItselfOne.MatchString(words.Fold(block.SectionPath[0])) || isLine && callsItselfOne.MatchString(words.Fold(block.Text))
		})
}

var tableName = pattern.MustCompile(`^(?i)(?:S\d+[ _]Table|(?:(?:supplementa(?:ry|l)|suppl?\.?|extended data|appendix)[ _]?|e)?table[ _]?[A-Z]?\.?\d+[a-z]?)\b`)

// TableName is the "Table S2" or "S2 Table" that opens a caption, or "".
func TableName(caption string) string { return tableName.FindString(caption) }
