// Package view has what the families of pages share: the frame around a page, the names of files, badges and
// other small parts, and the summary by which one family tells another of a paper.
//
// Each page goes from contract to typed view to template. Views hold display strings, order and links;
// templates only loop and choose. Nothing here or in the families touches a file system.
package view

import (
	"cmp"
	"io"
	"slices"

	"paperaudit/schemas"
)

// Output takes finished files, each named by a slash path from the site's root. It is safe for concurrent use.
type Output interface {
	// Write does not keep the data.
	Write(name string, data []byte) error
	// Stream takes a file that may be too large to hold in memory.
	Stream(name string, write func(io.Writer) error) error
}

// Site is what every page knows of the whole, and where its files go.
type Site struct {
	Title string
	// BaseURL is where the site is published, ending in a slash. It may be empty.
	BaseURL string
	// Changes, if set, make the site a preview: it gets a page of them, and marks on what changed.
	Changes  *schemas.Diff
	Rules    []schemas.RuleDoc
	Checks   []schemas.CheckDoc
	Criteria []schemas.CriterionDoc
	// Questions are those of the settings.
	Questions []schemas.SiteQuestion
	// Tabs head every page.
	Tabs []Tab
	Output
}

// To returns the site with another place for its files.
func (s Site) To(out Output) Site {
	s.Output = out
	return s
}

// Address is a file's URL, or "" if the site's is not known.
func (s Site) Address(name string) string {
	if s.BaseURL == "" {
		return ""
	}
	return s.BaseURL + Link(name)
}

// ChangesOf is how a paper differs from the base, or nil. Its pages depend on it.
func (s Site) ChangesOf(id string) *schemas.PaperDiff {
	if s.Changes == nil {
		return nil
	}
	byID := func(paper schemas.PaperDiff, id string) int { return cmp.Compare(paper.ID, id) }
	if i, found := slices.BinarySearchFunc(s.Changes.Papers, id, byID); found {
		return &s.Changes.Papers[i]
	}
	return nil
}

// JSON is the content of a data file.
func JSON[T any](value *T) ([]byte, error) {
	data, err := schemas.Encode(value)
	return escapeHidden(data), err
}
