package library

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// errNoPDF is for an entry of which the catalogue names no PDF.
var errNoPDF = errors.New("the catalogue names no PDF for it")

// pdfHeaderWithin is how far into a file readers look for "%PDF-".
const pdfHeaderWithin = 1024

var windowsDrive = pattern.MustCompile(`^[A-Za-z]:[/\\]`)

// FindPDF returns the absolute path of an entry's PDF: the linked one, or else the
// first attachment that is on this machine and is a PDF. The error says why there is none.
func (l *Library) FindPDF(catalogue *Catalogue, entry *Entry) (string, error) {
	var first error
	for _, attachment := range pdfsOf(entry) {
		failure := fs.ErrNotExist
		for _, candidate := range l.candidates(catalogue, attachment) {
			err := checkPDF(candidate)
			if err == nil {
				return filepath.Abs(candidate)
			}
			if !errors.Is(err, fs.ErrNotExist) {
				failure = folder.Cause(err)
			}
		}
		first = cmp.Or(first, fmt.Errorf("%s: %w", attachment.Path, failure))
	}
	return "", cmp.Or(first, errNoPDF)
}

func pdfsOf(entry *Entry) []schemas.Attachment {
	if entry.LinkedPDF == "" {
		return entry.Attachments
	}
	return append([]schemas.Attachment{{Path: entry.LinkedPDF, Base: "."}}, entry.Attachments...)
}

// namedPDF is where the catalogue says an entry's PDF is, or "". It looks at no file.
func namedPDF(entry *Entry) string {
	pdfs := pdfsOf(entry)
	switch {
	case len(pdfs) == 0:
		return ""
	case isRooted(pdfs[0].Path):
		return pdfs[0].Path
	}
	return path.Join(pdfs[0].Base, slashed(pdfs[0].Path))
}

func slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }

// isRooted reports whether a path is absolute on any system.
func isRooted(file string) bool {
	return strings.HasPrefix(slashed(file), "/") || strings.HasPrefix(file, "~/") || windowsDrive.MatchString(file)
}

func (c *Catalogue) noteAttachments(entry *Entry) {
	for _, attachment := range entry.Attachments {
		name := path.Base(slashed(attachment.Path))
		if c.pathsNamed[name] == nil {
			c.pathsNamed[name] = map[string]bool{}
		}
		c.pathsNamed[name][attachment.Path] = true
	}
}

// candidates lists where an attachment may be, likeliest first. A path from
// another machine is looked for by ever shorter endings, beside the export, in
// the workspace and in Zotero's folder. An ending that another attachment
// shares, such as "Full Text.pdf", could be the wrong paper and is not tried.
func (l *Library) candidates(catalogue *Catalogue, attachment schemas.Attachment) (found []string) {
	file, base := slashed(attachment.Path), l.resolve(cmp.Or(attachment.Base, "."))
	switch {
	case !isRooted(file):
		found = append(found, filepath.Join(base, file))
	case windowsDrive.MatchString(file) && !filepath.IsAbs(file):
		found = append(found, "/mnt/"+strings.ToLower(file[:1])+file[2:]) // As the Windows Subsystem for Linux mounts it.
	case strings.HasPrefix(file, "//"):
		// Opening a network share would let the workspace name a host.
	default:
		found = append(found, l.resolve(file))
	}
	roots := []string{base, l.dir}
	if l.home != "" {
		roots = append(roots, filepath.Join(l.home, "Zotero"))
	}
	for ending, more := file, true; more && !catalogue.sharesEnding(attachment.Path, ending); _, ending, more = strings.Cut(ending, "/") {
		for _, root := range roots {
			if filepath.IsLocal(ending) {
				found = append(found, filepath.Join(root, ending))
			}
		}
	}
	return spellings(found)
}

func (c *Catalogue) sharesEnding(own, ending string) bool {
	for other := range c.pathsNamed[path.Base(ending)] {
		if other != own && strings.HasSuffix("/"+slashed(other), "/"+ending) {
			return true
		}
	}
	return false
}

// spellings adds the forms that a name takes on its way between systems: accents composed or not, and percent-encoding undone.
func spellings(files []string) (all []string) {
	for _, file := range files {
		all = append(all, file, norm.NFC.String(file), norm.NFD.String(file))
		if unescaped, err := url.PathUnescape(file); err == nil {
			all = append(all, unescaped)
		}
	}
	return slices.Compact(all)
}

// checkPDF looks before it opens, because opening a named pipe would block for ever.
func checkPDF(name string) error {
	notPDF := errors.New("not a PDF")
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return notPDF
	case info.Size() > folder.MaxFileSize:
		return fmt.Errorf("larger than the limit of %d MB", folder.MaxFileSize>>20)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	head, err := io.ReadAll(io.LimitReader(file, pdfHeaderWithin))
	if err == nil && !bytes.Contains(head, []byte("%PDF-")) {
		err = notPDF
	}
	return cmp.Or(err, file.Close())
}

// ReadPDF reads a file that may lie anywhere, provided that it is a PDF.
func ReadPDF(name string) ([]byte, error) {
	if err := checkPDF(name); err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}
