package render

import (
	"bytes"
	"fmt"
	"html/template"
	"sync"

	"github.com/tdewolff/minify/v2/html"

	"paperaudit/templates"
)

// lazyTemplate parses files on first use, since most rebuilds need few pages. The first file is the one that is executed.
func lazyTemplate(patterns ...string) func() *template.Template {
	return sync.OnceValue(func() *template.Template {
		return template.Must(template.ParseFS(templates.Files(), patterns...)) // The files are part of the program.
	})
}

// pageTemplate is the layout around the files, one of which defines "main".
func pageTemplate(patterns ...string) func() *template.Template {
	return lazyTemplate(append([]string{"layout.html", "parts.html"}, patterns...)...)
}

// writePage renders into a buffer first, so that a failure never leaves half a page.
func (r *Renderer) writePage(sink Sink, name string, page *template.Template, view any) error {
	data, err := r.execute(page, view)
	if err != nil {
		return fmt.Errorf("rendering %s: %w", name, err)
	}
	return sink(name, data)
}

// scratch holds buffers for pages before they are minified.
var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// execute returns a page or a fragment, minified.
func (r *Renderer) execute(page *template.Template, view any) ([]byte, error) {
	full := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(full)
	full.Reset()
	if err := page.Execute(full, view); err != nil {
		return nil, err
	}
	small, minifier := bytes.NewBuffer(make([]byte, 0, full.Len())), html.Minifier{KeepDocumentTags: true, KeepQuotes: true}
	err := minifier.Minify(r.minifiers, small, bytes.NewBuffer(printable(full.Bytes())), nil)
	return small.Bytes(), err
}
