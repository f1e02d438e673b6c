package pdf

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"paperaudit/pipeline/read/pdf/glyph"
)

// Transcript returns every word of a PDF in the order in which it is drawn, with the margins, hidden
// text, bookmarks and metadata that a paper is read without. A form feed ends each page.
func (r *Reader) Transcript(data []byte) (_ string, err error) {
	opened, err := r.engine.Open(data)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	file, err := readRepaired(opened, nil)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, page := range file.Pages {
		text.WriteString(strings.Join(glyph.Lines(page.Glyphs), "\n") + "\n" + page.Unseen + "\f")
	}
	for _, bookmark := range file.Bookmarks {
		text.WriteString(bookmark.Title + "\n")
	}
	for _, key := range slices.Sorted(maps.Keys(file.Info)) {
		text.WriteString(file.Info[key] + "\n")
	}
	return text.String() + string(file.XMP), nil
}
