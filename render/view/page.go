package view

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"

	"paperaudit/internal/wording"
	"paperaudit/static"
	"paperaudit/templates"
)

// Frame is what the layout around every page needs.
type Frame struct {
	name                          string
	SiteTitle, Title, Description string
	// Root leads from the page to the site's root: empty, or ending in a slash.
	Root       string
	Navigation []Tab
	// Address is the page's own. It is empty unless the site's is known.
	Address string
	// Style is set, with its hash, for a page that cannot reach the site's stylesheet.
	Style     template.CSS
	StyleHash string
}

// Page is any view that embeds a [Frame].
type Page interface{ file() string }

func (f Frame) file() string { return f.name }

// Tab is an entry of a row of links, of which one may be to the page at hand.
type Tab struct {
	Label, Href string
	Current     bool
}

// Frame starts the page that is to be written to the named file.
func (s Site) Frame(name, title string) Frame {
	f := Frame{
		name: name, SiteTitle: s.Title, Title: wording.Shorten(title, TitleLength), Root: RootFrom(name), Address: s.Address(name),
		Description: "Audits of research papers: what each claims, what its evidence shows, and whether its numbers agree.",
	}
	for _, section := range s.Tabs {
		// Later pages of a list are named like issues-2.html.
		section.Current = strings.HasPrefix(name, strings.TrimSuffix(section.Href, ".html"))
		f.Navigation = append(f.Navigation, section)
	}
	return f
}

// Template is parsed on first use, since most rebuilds need few pages.
type Template func() *template.Template

// PageTemplate is the layout around some files of package templates, one of which defines "main".
func PageTemplate(patterns ...string) Template {
	return sync.OnceValue(func() *template.Template {
		all := append([]string{"layout.html", "parts.html"}, patterns...)
		return template.Must(template.ParseFS(templates.Files(), all...)) // The files are part of the program.
	})
}

// rowsSlot is what a list's template has in place of its rows. Text from a record is escaped, so cannot pass for it.
const rowsSlot = "<slot></slot>"

// WritePage renders the whole page first, so that a failure never leaves half of one. Rows, made by [Fragment], fill its slot.
func (s Site) WritePage(t Template, page Page, rows ...[]byte) error {
	data, err := Fragment(t, "layout.html", page)
	if err != nil {
		return fmt.Errorf("rendering %s: %w", page.file(), err)
	}
	if before, after, isList := bytes.Cut(data, []byte(rowsSlot)); isList {
		data = bytes.Join(slices.Concat([][]byte{before}, rows, [][]byte{after}), nil)
	}
	return s.Write(page.file(), data)
}

// noMinifiers is empty, since pages hold no style or script to minify.
var noMinifiers = minify.New()

// drafts are buffers for HTML that is yet to be minified.
var drafts = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Fragment renders one definition of a template, minified.
func Fragment[T any](t Template, name string, data T) ([]byte, error) {
	full := drafts.Get().(*bytes.Buffer)
	defer drafts.Put(full)
	full.Reset()
	if err := t().ExecuteTemplate(full, name, data); err != nil {
		return nil, err
	}
	small := bytes.NewBuffer(make([]byte, 0, full.Len()))
	minifier := html.Minifier{KeepDocumentTags: true, KeepQuotes: true}
	err := minifier.Minify(noMinifiers, small, bytes.NewBuffer(Printable(full.Bytes())), nil)
	return small.Bytes(), err
}

// Static joins files of package static.
func Static(names ...string) (joined []byte) {
	for _, name := range names {
		data, err := fs.ReadFile(static.Files(), name)
		if err != nil {
			panic(err) // The names are constants, and the files part of the program.
		}
		joined = append(joined, data...)
	}
	return joined
}

// Stylesheet joins and minifies files of package static, on first use.
func Stylesheet(names ...string) func() template.CSS {
	return sync.OnceValue(func() template.CSS {
		var small strings.Builder
		if err := css.Minify(noMinifiers, &small, bytes.NewReader(Static(names...)), nil); err != nil {
			panic(err) // The files are part of the program.
		}
		return template.CSS(small.String())
	})
}
