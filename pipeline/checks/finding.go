package checks

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stats"
	"paperaudit/schemas"
)

// finding is a check in the making.
type finding struct {
	schemas.Check
	// in is the sentence or table row, and offset where the statistic starts in it.
	in     prose.Sentence
	offset int
}

func (f *finding) input(label, value string) {
	f.Inputs = append(f.Inputs, schemas.KeyValue{Label: label, Value: value})
}

func (f *finding) recomputed(value float64) {
	if !math.IsNaN(value) && !math.IsInf(value, 0) {
		f.Recomputed = new(stats.SixDigits(value))
	}
}

// decide gives the status, and the arithmetic that led to it.
func (f *finding) decide(agrees bool, format string, args ...any) {
	f.Status, f.Result = schemas.Inconsistent, fmt.Sprintf(format, args...)
	if agrees {
		f.Status = schemas.Consistent
	}
}

// excuse turns a mismatch into a result that could not be checked, for a reason that completes "not counted as an error, because".
// An empty reason, or a result that is no mismatch, changes nothing.
func (f *finding) excuse(reason string) {
	if reason != "" && f.Status == schemas.Inconsistent {
		f.Status, f.DecisionError, f.OppositeSides = schemas.NotCheckable, false, false
		f.Result += " This is not counted as an error, because " + reason + "."
	}
}

// cannotCheck gives a result for which there is no arithmetic.
func (f *finding) cannotCheck(reason string) {
	f.Status, f.Result, f.Recomputed, f.DecisionError = schemas.NotCheckable, "Not recomputed, because "+reason+".", nil, false
}

var (
	// aboutReporting marks a sentence whose subject is how results are written, not a result.
	aboutReporting = pattern.MustCompile(`(?i)\b(?:suppose|imagine|hypothetical|fictitious|made-up|misreported|erroneous|` +
		`(?:in)?correctly reported|would be (?:reported|written|flagged|counted|classified)|reported as|written as|as an example|to illustrate)\b`)
	// otherWork matches a report of what others found.
	otherWork = pattern.MustCompile(`\bet al\b|\band colleagues\b|\b[A-Z]\pL+(?:'s)? \((?:19|20)\d\d[a-z]?\)|` +
		`(?i:\b(?:previous|earlier|prior|recent|another|other|published|original) (?:\pL+[ -]){0,2}(?:stud(?:y|ies)|trials?|reports?|papers?|work|research|meta-analys[ie]s|reviews?|surveys?)\b)`)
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
		f.excuse("the text was recognised from a scan (OCR), which misreads digits and signs")
	case strings.ContainsRune(f.Reported, schemas.Unreadable):
		f.excuse("a sign in it could not be read from the file")
	case block.ContentKind == schemas.KindTable:
	case aboutReporting.MatchString(before) || strings.Count(before, "“") > strings.Count(before, "”") || strings.Count(before, `"`)%2 == 1:
		f.excuse("the paper seems to quote it as an example")
	case f.isBackground(), section != schemas.SectionResults && section != schemas.SectionAbstract && otherWork.MatchString(before):
		f.excuse("it seems to come from another work")
	}
}

// isBackground reports whether the statistic stands where papers review the work of others.
func (f *finding) isBackground() bool {
	section := f.in.Block.SectionType
	return f.in.Block.ContentKind == schemas.KindParagraph &&
		(section == schemas.SectionIntroduction || section == schemas.SectionRelatedWork || section == schemas.SectionDiscussion && cites.MatchString(f.in.Text))
}

// showP writes a p-value with enough digits to compare it with a printed one.
func showP(p float64) string {
	switch {
	case p < 1e-300:
		return "nearly 0"
	case p < 0.0001:
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(p, 'e', 1, 64), "e-")
		return mantissa + " × 10^−" + strings.TrimLeft(exponent, "0")
	}
	return strconv.FormatFloat(min(p, 1), 'g', 3, 64)
}

// showPRange writes a recomputed p-value with the range that rounding leaves open.
func showPRange(p float64, allowed stats.Range, allowingFor string) string {
	if low, high := showP(allowed.Low), showP(allowed.High); low != high {
		return fmt.Sprintf("%s (%s to %s, allowing for %s)", showP(p), low, high, allowingFor)
	}
	return showP(p)
}
