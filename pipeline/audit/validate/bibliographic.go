package validate

import (
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// The years allow for the first journals. The last is fixed, since a clock would make two builds differ.
const firstYear, lastYear = 1450, 2100

// doiForm takes short DOIs too. Some publishers' suffixes hold angle brackets, but none a space.
var doiForm = pattern.MustCompile(`^10(?:\.\d{4,9}(?:\.\d+)*)?/\S+$`)

func isYear(year schemas.OptionalInt) bool { return year == 0 || firstYear <= year && year <= lastYear }

func isDOI(doi string) bool { return doi == "" || doiForm.MatchString(document.NormaliseDOI(doi)) }

func impossibleDetails(p *pass) {
	paper := p.record.Bibliographic
	if !isYear(paper.Year) {
		p.report("/bibliographic/year", "Give the year of publication, or null.", "%d is no year of a paper, so it is not shown", paper.Year)
	}
	if !isDOI(paper.DOI) {
		p.report("/bibliographic/doi", `Give it as 10.1234/name, or as "".`, "%.60q is no DOI, so it is not shown", paper.DOI)
	}
}

// DropImpossibleDetails empties a year or a DOI that cannot be one, and leaves of a DOI's address only the DOI.
func DropImpossibleDetails(paper *schemas.Bibliographic) {
	if !isYear(paper.Year) {
		paper.Year = 0
	}
	if !isDOI(paper.DOI) {
		paper.DOI = ""
	} else if !doiForm.MatchString(paper.DOI) {
		paper.DOI = document.NormaliseDOI(paper.DOI)
	}
}
