// Package document is what every reader produces: a paper's header and blocks,
// before the paper has an id. It also holds the rules that must not differ
// between formats, such as which heading means which section type.
package document

import "paperaudit/schemas"

// Document is a paper as a reader found it.
//
// A reader fills each block's section path and type, content kind, role, text,
// page, regions and table fields. [Document.Paper] derives the rest.
type Document struct {
	Metadata schemas.Metadata
	// Pages is zero for a source without pages.
	Pages int
	// UnreadPages hold only pictures, and were not given to OCR.
	UnreadPages []int
	// CoverPages are cover sheets and letters, which were left out.
	CoverPages []int
	// AbstractOnly is set for a file that lacks the paper's body.
	AbstractOnly bool
	// UnseenText is prose that the file holds and the page does not show.
	UnseenText []schemas.UnseenText
	Blocks     []schemas.Block
	// Data are a spreadsheet's tables of raw data, which are in no block.
	Data []schemas.DataTable
}

// UnreadableError says why a file is no readable paper, in words for its owner.
// The same bytes always give the same error.
type UnreadableError struct {
	// Cause completes "cannot read paper.pdf: ".
	Cause string
	// Remedy is a sentence in the imperative.
	Remedy string
}

func (e *UnreadableError) Error() string { return e.Cause }
