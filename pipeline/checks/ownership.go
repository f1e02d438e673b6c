package checks

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

var (
	// aboutReporting marks a sentence whose subject is how results are written, not a result.
	aboutReporting = pattern.MustCompile(`(?i)\b(?:suppose|imagine|hypothetical|fictitious|made-up|misreported|erroneous|` +
		`(?:in)?correctly reported|would be (?:reported|written|flagged|counted|classified)|reported as|written as|as an example|to illustrate)\b`)
	// otherWork matches a report of what others found.
	otherWork = pattern.MustCompile(`\bet al\b|\band colleagues\b|\b[A-Z]\pL+(?:'s)? \((?:19|20)\d\d[a-z]?\)|` +
		`(?i:\b(?:previous|earlier|prior|recent|another|other|published|original) (?:\pL+[ -]){0,2}(?:stud(?:y|ies)|trials?|reports?|papers?|work|` +
		`research|meta-analys[ie]s|reviews?|surveys?)\b)`)
	cites = pattern.MustCompile(`\pL[.,)]? ?\[\d[\d,;– -]*\]|\b[A-Z]\pL+,? (?:19|20)\d\d[a-z]?[;)]`)
)

// spareTheAuthors withdraws a mismatch that may be our misreading, or somebody else's numbers.
func (f *finding) spareTheAuthors() {
	if f.Status != schemas.Inconsistent {
		return
	}
	block, sentence := f.in.Block, f.in.Text
	before := sentence[:min(f.offset, len(sentence))]
	switch section := block.SectionType; {
	case block.OCR:
		f.explain("the text was recognised from a scan (OCR), which misreads digits and signs")
	case strings.ContainsRune(f.Reported, schemas.Unreadable):
		f.explain("a sign in it could not be read from the file")
	case block.Shape != nil:
		f.question(misreadFigure)
	case block.ContentKind == schemas.KindTable:
	case aboutReporting.MatchString(before) || words.EndsInQuote(before):
		f.explain("the paper seems to quote it as an example")
	case f.Check.Check == shortfallCheck.id, f.Check.Check == schemas.CitedNumberCheck: // These are meant to take their numbers from other work.
	case f.isBackground(), section != schemas.SectionResults && section != schemas.SectionAbstract && otherWork.MatchString(before):
		f.explain("it seems to come from another work")
	}
}

// isBackground reports whether the statistic stands where papers review the work of others.
func (f *finding) isBackground() bool {
	section := f.in.Block.SectionType
	return f.in.Block.ContentKind == schemas.KindParagraph &&
		(section == schemas.SectionIntroduction || section == schemas.SectionRelatedWork || section == schemas.SectionDiscussion &&
			cites.MatchString(f.in.Text))
}

// isOwnResult is false in a discussion, which quotes papers with methods of their own.
func (f *finding) isOwnResult() bool {
	section := f.in.Block.SectionType
	return f.Location.Row != "" || section == schemas.SectionResults || section == schemas.SectionAbstract
}
