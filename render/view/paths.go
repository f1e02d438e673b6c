package view

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"
)

// The site's files and folders, from its root.
const (
	IndexFile         = "index.html"
	IssuesFile        = "issues.html"
	ValidationFile    = "validation.html"
	BiasFile          = "bias.html"
	MethodFile        = "method.html"
	SearchFile        = "search.html"
	ChangesFile       = "changes.html"
	ReportFile        = "report.html"
	GatesFile         = "gates.html"
	EvidenceIndexFile = "evidence/" + IndexFile
	EvidenceTable     = "data/evidence.csv"
	SearchFolder      = "assets/search/"
)

// The files that stand beside a paper's own index.html.
const (
	SourceFile   = "source.html"
	FindingsFile = "evidence.html"
	PDFFile      = "paper.pdf"
	NoteFile     = "note.md"
)

// PaperFile is a file in a paper's folder.
func PaperFile(id, name string) string { return "papers/" + id + "/" + name }

// SpotFile is the picture of a check, from its paper's folder.
func SpotFile(checkID string) string { return "printed/" + checkID + ".png" }

// MapFile is a paper's argument map, as "svg" or "dot".
func MapFile(id, extension string) string { return "data/maps/" + id + "." + extension }

// RecordFile is a paper's record as published.
func RecordFile(id string) string { return "data/records/" + id + ".json" }

// QuestionAnchor comes from the group's key, since its id changes whenever any paper does.
func QuestionAnchor(groupKey string) string { return "question-" + Fingerprint([]byte(groupKey)) }

// QuestionFile is the page of a question that papers share.
func QuestionFile(groupKey string) string { return "evidence/" + QuestionAnchor(groupKey) + ".html" }

// CheckAnchor is where the method page describes a kind of check.
func CheckAnchor(id string) string { return "check-" + id }

// FindingID names a finding by its place in the paper's list, from 0.
func FindingID(index int) string { return "F" + strconv.Itoa(index+1) }

// Fingerprint is enough of a hash to tell apart the things that one site names.
func Fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:6])
}

// Link turns a file's name into a relative URL.
func Link(name string) string { return (&url.URL{Path: name}).EscapedPath() }

// PaperLink leads from the site's root to a paper's page.
func PaperLink(id string) string { return Link(PaperFile(id, IndexFile)) }

// ItemLink leads from the site's root to an item of a paper's page.
func ItemLink(paperID, itemID string) string { return PaperLink(paperID) + "#" + itemID }

// DOILink leads to a work at its publisher's.
func DOILink(doi string) string { return "https://doi.org/" + Link(doi) }

// RootFrom leads from a file to the site's root.
func RootFrom(name string) string { return strings.Repeat("../", strings.Count(name, "/")) }

// supplementPrefix starts the names of a paper's supplements.
const supplementPrefix = "supplement-"

// SupplementAnchor is where a supplement starts in the source view. A hash is safe in any address, whatever the file is called.
func SupplementAnchor(name string) string {
	return fmt.Sprintf("%s%.4x", supplementPrefix, sha256.Sum256([]byte(name)))
}

// SupplementFile is the name of a supplement's PDF in its paper's folder.
func SupplementFile(name string) string { return SupplementAnchor(name) + ".pdf" }

// IsSupplementFile reports whether a file of the site is such a PDF.
func IsSupplementFile(name string) bool {
	return strings.HasPrefix(path.Base(name), supplementPrefix) && path.Ext(name) == ".pdf"
}
