package webcheck

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Every work and person in these tests is fiction.

// catalogues stands in for both services, and holds requests to their rules.
type catalogues struct {
	*testing.T
	files  *folder.Folder
	config Config
	// crossref, openAlex and agencies have the entries, as JSON, by DOI. A search returns all of them.
	crossref, openAlex, agencies map[string]string
	// intercept, if set, may answer instead.
	intercept func(http.ResponseWriter, *http.Request) bool

	mutex    sync.Mutex
	requests []string
}

func newCatalogues(t *testing.T) *catalogues {
	t.Helper()
	t.Parallel()
	files, err := folder.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	c := &catalogues{T: t, files: files, crossref: map[string]string{}, openAlex: map[string]string{}, agencies: map[string]string{}}
	server := httptest.NewServer(c)
	t.Cleanup(func() {
		server.Close()
		_ = files.Close()
	})
	c.config = Config{CrossrefURL: server.URL + "/crossref", OpenAlexURL: server.URL + "/openalex/", Now: on(2030, 1, 2)}
	return c
}

func on(year int, month time.Month, day int) func() time.Time {
	return func() time.Time { return time.Date(year, month, day, 12, 0, 0, 0, time.UTC) }
}

func (c *catalogues) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mutex.Lock()
	c.requests = append(c.requests, r.URL.RequestURI())
	c.mutex.Unlock()
	w.Header().Set("X-Rate-Limit-Limit", "500")
	w.Header().Set("X-Rate-Limit-Interval", "1s")
	w.Header().Set("Retry-After", "0")
	if c.intercept != nil && c.intercept(w, r) {
		return
	}
	query := r.URL.Query()
	allow := func(names ...string) {
		for name, values := range query {
			if !slices.Contains(append(names, "mailto"), name) || values[0] == "" {
				c.Errorf("%s: the service refuses %s=%q", r.URL.Path, name, values[0])
			}
		}
	}
	switch path := r.URL.Path; {
	case path == "/crossref/works":
		if allow("query.bibliographic", "filter", "rows"); strings.Contains(query.Get("filter"), ",") {
			c.Errorf("a comma ends the filter %s", query.Get("filter"))
		}
		fmt.Fprintf(w, `{"status":"ok","message":{"items":[%s]}}`, all(c.crossref))
	case path == "/openalex/works":
		if allow("search", "per-page", "select", "api_key"); strings.ContainsAny(query.Get("search"), `"(),*?`) {
			c.Errorf("the search %q has operators", query.Get("search"))
		}
		fmt.Fprintf(w, `{"results":[%s]}`, all(c.openAlex))
	case strings.HasPrefix(path, "/openalex/works/doi:"):
		allow("select", "api_key")
		serveEntry(w, "%s", c.openAlex[strings.TrimPrefix(path, "/openalex/works/doi:")])
	case strings.HasSuffix(path, "/agency"):
		allow()
		serveEntry(w, `{"message":{"agency":%s}}`, c.agencies[strings.TrimSuffix(strings.TrimPrefix(path, "/crossref/works/"), "/agency")])
	default:
		allow()
		serveEntry(w, `{"status":"ok","message":%s}`, c.crossref[strings.TrimPrefix(path, "/crossref/works/")])
	}
}

func all(entries map[string]string) string {
	var items []string
	for _, entry := range entries {
		items = append(items, entry)
	}
	slices.Sort(items)
	return strings.Join(items, ",")
}

func serveEntry(w http.ResponseWriter, envelope, entry string) {
	if entry == "" {
		http.Error(w, "Resource not found.", http.StatusNotFound)
		return
	}
	fmt.Fprintf(w, envelope, entry)
}

// fail answers every request whose path starts so.
func (c *catalogues) fail(prefix string, status int, body string) {
	c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, prefix) {
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
		return strings.HasPrefix(r.URL.Path, prefix)
	}
}

// asked counts the requests whose address has the text.
func (c *catalogues) asked(text string) (n int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, request := range c.requests {
		if strings.Contains(request, text) {
			n++
		}
	}
	return n
}

const (
	ownDOI, ownTitle = "10.5555/own", "Moss tea and sleep in night workers"
	citedDOI         = "10.5555/cited.1"
	citedTitle       = "Lichen broth shortens the common cold"
	citedWithoutDOI  = "1. Quill A, Reed B. " + citedTitle + ". J Fict Med. 2015;3:1-9."
	citedWithDOI     = citedWithoutDOI + " doi:" + citedDOI

	correction = `{"DOI":"10.5555/fix","type":"correction","source":"publisher","updated":{"date-parts":[[2021,3,6]]}}`
	retraction = `{"DOI":"10.5555/gone","type":"retraction","source":"retraction-watch","record-id":"7","updated":{"date-parts":[[2023,2]]}}`
)

// inCrossref adds a work by Quill and Reed, of 2015. Later fields replace earlier ones.
func (c *catalogues) inCrossref(doi, title string, fields ...string) {
	c.crossref[doi] = fmt.Sprintf(`{"DOI":%q,"type":"journal-article","title":[%q],"issued":{"date-parts":[[2015,6]]},"deposited":{"date-parts":[[2024,5,1]]},`+
		`"author":[{"given":"Ada","family":"Quill"},{"given":"Bo","family":"Reed"}]%s}`, doi, title, strings.Join(append([]string{""}, fields...), ","))
}

func (c *catalogues) inOpenAlex(doi, title string, fields ...string) {
	c.openAlex[doi] = fmt.Sprintf(`{"id":"W1","doi":"https://doi.org/%s","display_name":%q,"publication_year":2015,"is_retracted":false,"abstract_inverted_index":null,`+
		`"authorships":[{"author":{"display_name":"Ada Quill"}}]%s}`, doi, title, strings.Join(append([]string{""}, fields...), ","))
}

func updatedBy(entries ...string) string { return `"updated-by":[` + strings.Join(entries, ",") + `]` }

func paperCiting(references ...string) *schemas.Paper {
	paper := document.Document{
		Metadata: schemas.Metadata{Title: ownTitle, Authors: []string{"Ada Quill", "Bo Reed"}, Year: 2015, DOI: ownDOI},
		Blocks:   []schemas.Block{{ContentKind: schemas.KindParagraph, Page: 2, Text: "Colds are common. Lichen broth shortens them [1]."}},
	}
	for _, reference := range references {
		paper.Blocks = append(paper.Blocks, schemas.Block{ContentKind: schemas.KindReference, Text: reference})
	}
	for i := range paper.Blocks {
		paper.Blocks[i].SectionPath, paper.Blocks[i].SectionType = []string{"Text"}, schemas.SectionUnknown
	}
	return paper.Paper("own", schemas.Source{File: "own.md", Format: schemas.FormatMarkdown, SHA256: folder.Sum(nil)})
}

func (c *catalogues) client(model *llm.Client) *Client {
	c.Helper()
	client, err := New(c.config, c.files, model)
	if err != nil {
		c.Fatal(err)
	}
	for _, s := range []*service{client.crossref, client.openAlex, client.registry} {
		s.hurry()
	}
	return client
}

// check is one run. Whatever it returns must pass validation.
func (c *catalogues) check(paper *schemas.Paper, earlier *schemas.WebResults, model *llm.Client) (*schemas.WebResults, []string) {
	c.Helper()
	results, failures, err := c.client(model).Check(c.Context(), paper, earlier)
	if err != nil {
		c.Fatal(err)
	}
	c.store(results)
	if stored := Load(c.files, paper.PaperID, nil); len(stored.Problems) > 0 {
		c.Errorf("the results are not valid: %v", stored.Problems)
	}
	return results, failures
}

// newServer returns the address of a server that lasts as long as the test.
func newServer(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// hurry skips the cautious start, which would cost each test a second.
func (s *service) hurry() {
	for _, limiter := range s.pace.limiters {
		limiter.SetLimit(500)
	}
}
