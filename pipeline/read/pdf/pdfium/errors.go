package pdfium

import (
	"bytes"
	"regexp"
	"strconv"

	"paperaudit/pipeline/read/document"
)

var (
	errEmpty = &document.UnreadableError{
		Cause: "the file is empty", Remedy: "Download the paper again.",
	}
	errWebPage = &document.UnreadableError{
		Cause:  "it is a web page saved as a PDF, perhaps a login or error page",
		Remedy: "Open the paper's link in a browser and save the PDF itself.",
	}
	errNotPDF = &document.UnreadableError{
		Cause: "it is not a PDF", Remedy: "Give the file the extension of its real format, or download the paper again.",
	}
	errTruncated = &document.UnreadableError{
		Cause: "the PDF is truncated: its end is missing", Remedy: "Download the paper again.",
	}
	errDamaged = &document.UnreadableError{
		Cause: "the PDF is damaged", Remedy: "Download the paper again, or save a new copy from a PDF viewer that opens it.",
	}
	errPassword = &document.UnreadableError{
		Cause:  "the PDF is password-protected",
		Remedy: "Save a copy without the password, for example with `qpdf --decrypt --password=PASSWORD`.",
	}
	errLocked = &document.UnreadableError{
		Cause: "the PDF is encrypted with a rights-management scheme", Remedy: "Get an unencrypted copy of the paper.",
	}
	errTooLarge = &document.UnreadableError{
		Cause:  "the PDF is too large or complex for the parser's memory limit",
		Remedy: "Save a copy without its heaviest figures, or use the paper's XML or text.",
	}
	errCrashed = &document.UnreadableError{
		Cause: "the PDF is damaged and crashed the parser", Remedy: errDamaged.Remedy,
	}
)

// markerWindow is how far from a file's ends viewers look for its first and last markers.
const markerWindow = 1024

// sniff refuses what is plainly no PDF, before the engine is started for it.
func sniff(data []byte) error {
	head := data[:min(len(data), markerWindow+len("%PDF-"))]
	if bytes.Contains(head, []byte("%PDF-")) {
		return nil
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return errEmpty
	}
	// Dropping NULs lets UTF-16 pages match too.
	head = bytes.ToLower(bytes.ReplaceAll(head, []byte{0}, nil))
	for _, tag := range []string{"<!doctype html", "<html", "<head", "<body", "<script", "<meta"} {
		if bytes.Contains(head, []byte(tag)) {
			return errWebPage
		}
	}
	return errNotPDF
}

func isTruncated(data []byte) bool {
	data = bytes.TrimRight(data, "\x00 \r\n")
	return !bytes.Contains(data[max(0, len(data)-markerWindow):], []byte("%%EOF"))
}

// loadError explains a code of FPDF_GetLastError.
func loadError(code uint64, data []byte) error {
	const password, security = 4, 5
	switch {
	case code == password:
		return errPassword
	case code == security:
		return errLocked
	case isTruncated(data):
		return errTruncated
	}
	return errDamaged
}

// linearizedLength finds the file length that a linearized PDF states in its first object.
var linearizedLength = regexp.MustCompile(`/Linearized[^>]*?/L\s+(\d+)`)

func isShorterThanDeclared(data []byte) bool {
	match := linearizedLength.FindSubmatch(data[:min(len(data), markerWindow)])
	if match == nil {
		return false
	}
	declared, err := strconv.Atoi(string(match[1]))
	return err == nil && len(data) < declared
}
