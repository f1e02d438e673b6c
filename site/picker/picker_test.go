package picker

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/library"
)

type visitor struct {
	*testing.T
	lib *library.Library
	dir string
}

func visit(t *testing.T) visitor {
	t.Helper()
	v := visitor{T: t, dir: t.TempDir()}
	var export strings.Builder
	export.WriteString(`@article{naps, title = {Naps and recall}, year = 2020, file = {naps.pdf}} @article{rest, title = {Rest, naps and mood}, year = 2010}`)
	for i := range pageSize + 1 {
		fmt.Fprintf(&export, "@book{tide%03d, title = {Tides, volume %[1]d}}", i)
	}
	var err error
	if v.lib, err = library.Open(v.dir, library.Options{}); err == nil {
		_, err = v.lib.Import(t.Context(), "refs.bib", []byte(export.String()), library.ImportOptions{Attachments: v.dir})
	}
	if err != nil || os.WriteFile(filepath.Join(v.dir, "naps.pdf"), []byte("%PDF-1.4\n%%EOF\n"), 0o600) != nil {
		t.Fatal(err)
	}
	return v
}

// send posts the form, if there is one.
func (v visitor) send(address, form string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(v.Context(), http.MethodGet, "http://localhost:1/library"+address, strings.NewReader(form))
	if form != "" {
		request.Method, headers = http.MethodPost, append(headers, "Content-Type", "application/x-www-form-urlencoded")
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response := httptest.NewRecorder()
	Handler(func() (*library.Library, error) { return v.lib, nil }).ServeHTTP(response, request)
	return response
}

func (v visitor) want(address, form string, words ...string) (page string) {
	v.Helper()
	page = v.send(address, form).Body.String()
	for _, wanted := range words {
		if !strings.Contains(html.UnescapeString(page), wanted) {
			v.Fatalf("%s %s: no %q in %s", address, form, wanted, page)
		}
	}
	return page
}

func (v visitor) batch(id string) library.Batch {
	v.Helper()
	view, err := v.lib.View()
	if err != nil {
		v.Fatal(err)
	}
	batch, _ := view.Batch(id)
	return batch
}

func TestPapersAreAddedMovedRemovedAndStaged(t *testing.T) {
	v := visit(t)
	v.want("?q=naps", "do=fill&to=pilot", "pilot has 2 papers", "No PDF")
	v.want("?batch=pilot", "do=move&to=later&key=rest", "1 removed from pilot")
	v.want("?batch=pilot&suggest=on", "", "1 paper suggested", "<mark>nap")
	v.want("?batch=pilot", "do=stage", "Staged 1 PDF")
	v.want("?batch=pilot", "do=add&to=pilot&key=ghost&new=on", "Unknown citekey <code>ghost")
	v.want("?batch=pilot", "do=remove&key=ghost", "1 removed")
	if _, err := os.Stat(filepath.Join(v.dir, "library/staged/pilot/naps.pdf")); err != nil || fmt.Sprint(v.batch("pilot").Papers, v.batch("later").Papers) != "[naps] [rest]" {
		t.Error(err, v.batch("pilot"), v.batch("later"))
	}
}

func TestAFormThatFailsChangesAndLosesNothing(t *testing.T) {
	v := visit(t)
	v.want("", "do=add&to=pilot&key=naps")
	v.want("", "form=found&do=add&to=pilto&key=rest", `Did you mean "pilot"`, `value="rest" checked`, `value="pilto"`, `name="new"`)
	v.want("?year_from=soon", "do=fill&to=pilot", `"soon" is not a year`)
	v.want("?batch=pilot", "do=remove", "tick some papers")
	typed := "\r\n</textarea><script>two\r\nlines"
	if page := v.want("?batch=pilot", "do=notes&was=&notes="+url.QueryEscape(typed), "Saved the notes"); strings.Contains(page, "<script>") {
		t.Error("the notes are markup")
	}
	v.want("?batch=pilot", "form=notes&do=notes&was=&notes=from+an+old+tab", "changed elsewhere", "from an old tab</textarea>")
	if batch := v.batch("pilot"); batch.Notes != "\n</textarea><script>two\nlines" || len(batch.Papers) != 1 || v.batch("pilto").ID != "" {
		t.Errorf("got %+v", batch)
	}
}

func TestASavedQueryAppliesToTheOpenBatch(t *testing.T) {
	v := visit(t)
	v.want("", "do=add&to=first&key=tide000")
	v.want("", "do=add&to=second&key=naps")
	v.want("?batch=first&suggest=on&year_to=2015", "do=save&name=Old+%26+apt", `Saved the query "Old & apt"`)
	v.want("?q=tides", "do=save&name=Old+%26+apt", "Save again to replace it")
	link := regexp.MustCompile(`href="([^"]*)">Old &amp; apt`).FindStringSubmatch(v.want("?batch=second", ""))
	address := html.UnescapeString(link[1])
	v.want(address, "", "1 paper suggested", `value="rest"`, `value="2015"`)
	v.want(address, "do=delete", "Deleted the query")
	if queries, err := v.lib.Queries(); len(queries) > 0 || err != nil {
		t.Error(queries, err)
	}
}

func TestALongListHasPagesAndAllOfItIsAdded(t *testing.T) {
	v := visit(t)
	v.want("?item_type=book", "", "101 papers found", "page=2")
	v.want("?item_type=book&page=9", "", `value="tide100"`, "Previous page")
	v.want("?item_type=book", "do=fill&to=sea", "101 added")
}

func TestOtherOriginsAreRefused(t *testing.T) {
	v := visit(t)
	for _, header := range [][]string{{"Origin", "http://localhost:2"}, {"Origin", "null"}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}} {
		for _, form := range []string{"", "do=add&to=pilot&key=naps"} {
			if response := v.send("", form, header...); response.Code != http.StatusForbidden {
				t.Errorf("%v %s: status %d", header, form, response.Code)
			}
		}
	}
	response := v.send("?do=add&to=pilot&key=naps", "", "Sec-Fetch-Site", "same-origin")
	if !strings.Contains(response.Header().Get("Content-Security-Policy"), "frame-ancestors 'none'") || v.batch("pilot").ID != "" {
		t.Error(response.Header(), v.batch("pilot"))
	}
}
