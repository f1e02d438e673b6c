package lake

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Files names the three files.
func Files() []string { return []string{paths.PaperMetadata, paths.PDFLinks, paths.Documents} }

// Validate holds the files to their schemas and to each other.
func Validate(files *folder.Folder) (problems []schemas.Diagnostic) {
	metadata, metadataProblems := parseLines[schemas.PaperMetadata](files, paths.PaperMetadata, schemas.PaperMetadataSchema)
	links, linkProblems := parseLines[schemas.PDFLink](files, paths.PDFLinks, schemas.PDFLinkSchema)
	rows, rowProblems := parseLines[schemas.Document](files, paths.Documents, schemas.DocumentSchema)
	problems = append(append(metadataProblems, linkProblems...), rowProblems...)
	report := func(file string, number int, message, remedy string) {
		problem := validate.About(validate.IntakeRecord, file, message, remedy)
		problem.Line, problem.Column = number, 1
		problems = append(problems, problem)
	}

	dois, latest := map[string]string{}, map[string]*line[schemas.PDFLink]{}
	for _, record := range metadata.all {
		dois[record.value.MetadataID] = document.NormaliseDOI(string(record.value.SourceMetadata.DOI))
	}
	for _, link := range links.all {
		latest[link.value.MetadataID] = link
	}
	for _, link := range links.all {
		doi, known := dois[link.value.MetadataID]
		if link != latest[link.value.MetadataID] {
			doi = string(link.value.DOI) // The record may have changed since.
		}
		if message, remedy := linkFault(link.value, doi); message != "" && known {
			report(paths.PDFLinks, link.number, message, remedy)
		} else if !known && len(metadataProblems) == 0 {
			report(paths.PDFLinks, link.number, fmt.Sprintf("%s has no record %.100q", paths.PaperMetadata, link.value.MetadataID), "Add the record, or delete this line.")
		}
	}
	seen := map[string]int{}
	for _, row := range rows.all {
		doi := document.NormaliseDOI(row.value.DOI)
		if doi != "" && seen[doi] != 0 {
			report(paths.Documents, row.number, fmt.Sprintf("line %d has this DOI too", seen[doi]), "Merge the two lines.")
		}
		seen[doi] = cmp.Or(seen[doi], row.number)
	}
	return problems
}

// linkFault words the first thing that is wrong with a link whose record has the DOI, or returns nothing.
func linkFault(link schemas.PDFLink, doi string) (message, remedy string) {
	linked, err := time.Parse(time.RFC3339, link.LinkedAt)
	artifact := path.Base(link.ArtifactPDFPath)
	switch _, offset := linked.Zone(); {
	case string(link.DOI) != doi:
		return fmt.Sprintf("doi is %.100q, and its metadata record has %.100q", link.DOI, doi), "Copy the record's DOI, in lower case and without a prefix."
	case link.PaperID != strings.TrimSuffix(artifact, path.Ext(artifact)):
		return "paper_id is not the stem of artifact_pdf_path", "Correct one of the two."
	case err != nil || offset != 0:
		return fmt.Sprintf("linked_at cannot be %.60q", link.LinkedAt), "Write a time in UTC, such as 2026-03-04T05:06:07Z."
	}
	return "", ""
}
