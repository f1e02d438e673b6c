package webcheck

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"paperaudit/internal/paths"
)

const (
	trial        = "NCT00000017"
	trialEntry   = `{"protocolSection": {"identificationModule": {"nctId":"` + trial + `"}}}` + "\n\n"
	openArticle  = `{"pmid":"17","pmcid":"PMC17","doi":"10.5555/Own","title":"Moss <i>tea</i>","isOpenAccess":"Y"}`
	articleStart = `<article><front><article-meta><title-group><article-title>Moss tea</article-title></title-group>` +
		`<abstract><p>It is fiction.</p></abstract></article-meta></front>`
	articleText = articleStart + `<body><p>Moss was brewed.</p></body></article>`
)

func hits(next string, articles ...string) string {
	return fmt.Sprintf(`{"hitCount":%d,"nextCursorMark":%q,"resultList":{"result":[%s]}}`, len(articles), next, strings.Join(articles, ","))
}

// mishap is how a server answers so many requests before it behaves. With no status it says nothing.
type mishap struct {
	status int
	body   string
	times  int32
	// want is a part of the failure, and empty for success.
	want string
}

var mishaps = map[string]mishap{
	"none": {}, "slow": {0, "", 1, ""}, "limited for a while": {429, "", 2, ""}, "limited for good": {429, "", 99, "status 429"}, "down": {503, "", 99, "status 503"},
	"empty": {200, "", 1, "unknown shape"}, "an empty object": {200, "{}", 1, "unknown shape"}, "a portal": {200, "<html>Sign in</html>", 1, "unknown shape"},
	"cut short": {200, trialEntry[:30], 1, "unknown shape"}, "a page of studies": {200, `{"studies":[` + trialEntry + `],"nextPageToken":"a"}`, 1, "unknown shape"},
	"another trial": {200, strings.Replace(trialEntry, "17", "18", 1), 1, "unknown shape"},
}

// serve has the mishap befall the requests whose path has the text.
func (m mishap) serve(t *testing.T, text string, behave http.HandlerFunc) string {
	var count atomic.Int32
	return newServer(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", "0")
		w.Header().Set("X-Rate-Limit-Limit", "500")
		w.Header().Set("X-Rate-Limit-Interval", "1s")
		switch {
		case !strings.Contains(r.URL.Path, text) || count.Add(1) > m.times:
			behave(w, r)
		case m.status == 0:
			<-r.Context().Done()
		default:
			w.WriteHeader(m.status)
			fmt.Fprint(w, m.body)
		}
	})
}

func (c *catalogues) fetchTrial() (_ Fetched, saved string) {
	c.Helper()
	fetched, err := c.client(nil).FetchRegistration(c.Context(), trial)
	if err != nil {
		c.Fatal(err)
	}
	data, _ := c.files.Read(paths.Registration(trial)) // There may be none.
	return fetched, string(data)
}

func TestAnEntryIsSavedAsServedOrNotAtAll(t *testing.T) {
	for name, m := range mishaps {
		t.Run(name, func(t *testing.T) {
			c := newCatalogues(t)
			c.config.Timeout = time.Second
			c.config.RegistryURL = m.serve(t, "", func(w http.ResponseWriter, r *http.Request) {
				if r.URL.RequestURI() != "/api/v2/studies/"+trial {
					t.Errorf("asked for %s", r.URL)
				}
				fmt.Fprint(w, trialEntry)
			})
			if got, saved := c.fetchTrial(); got.Failed != (m.want != "") || !strings.Contains(got.Note, m.want) || saved != map[bool]string{false: trialEntry}[got.Failed] {
				t.Errorf("got %+v, and saved %q", got, saved)
			}
		})
	}
}

func TestOnlyOurOwnEntryIsRenewed(t *testing.T) {
	c, served := newCatalogues(t), ""
	merged := `{"protocolSection":{"identificationModule":{"nctId":"NCT00000018","nctIdAliases":["` + trial + `"]}}}`
	c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if served == merged && strings.HasSuffix(r.URL.Path, trial) {
			http.Redirect(w, r, "/api/v2/studies/NCT00000018", http.StatusMovedPermanently)
		} else {
			serveEntry(w, "%s", served)
		}
		return true
	}
	step := func(serve, note, saved string, requests int) {
		t.Helper()
		served = serve
		if got, file := c.fetchTrial(); !strings.Contains(got.Note, note) || file != saved || c.asked(trial) != requests {
			t.Errorf("got %+v and %q, after %q", got, file, c.requests)
		}
	}
	step(trialEntry, "add --ctgov-url", "", 0)
	c.config.RegistryURL, c.config.Offline = strings.TrimSuffix(c.config.CrossrefURL, "crossref")+"api/v2/", true
	step(trialEntry, "offline", "", 0)
	c.config.Offline = false
	step("", "no such entry on 2030-01-02", "", 1)
	step(trialEntry, "no such entry", "", 1)
	c.config.Refresh = true
	step(trialEntry, "saved", trialEntry, 2)
	step("", "no such entry", trialEntry, 3)
	step(merged, "saved", merged, 4)
	if copies := c.files.Copies(); len(copies) != 1 {
		t.Errorf("the earlier version is in %v", copies)
	}
	c.config.Refresh = false
	step(trialEntry, "at hand", merged, 4)
	if _, err := c.files.Write(paths.Registration(trial), []byte("mine")); err != nil {
		t.Fatal(err)
	}
	c.config.Refresh = true
	step(trialEntry, "kept your own", "mine", 4)
}

func fetchPaper(t *testing.T, address string, id Identifier) (string, error) {
	archive, err := NewArchive(address, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	archive.service.hurry()
	article, err := archive.Find(t.Context(), id)
	if err != nil {
		return "", err
	}
	text, err := archive.Text(t.Context(), article)
	return string(text), err
}

// serveArchive has the open article on the second page, after its closed preprint and a paper that only cites it.
func serveArchive(w http.ResponseWriter, r *http.Request) {
	switch query := r.URL.Query(); {
	case r.URL.Path == "/PMC17/fullTextXML" && !strings.Contains(r.Header.Get("Accept"), "json"):
		fmt.Fprint(w, articleText)
	case r.URL.Path != "/search" || query.Get("format") != "json":
		http.NotFound(w, r)
	case !slices.Contains([]string{`DOI:"10.5555/own"`, "EXT_ID:17 AND SRC:MED", "PMCID:PMC17"}, query.Get("query")):
		fmt.Fprint(w, hits(""))
	case query.Get("cursorMark") == "*":
		fmt.Fprint(w, hits("more", `{"doi":"10.5555/own","isOpenAccess":"N"}`, strings.NewReplacer("17", "18", "Own", "other").Replace(openArticle)))
	default:
		fmt.Fprint(w, hits("more", openArticle))
	}
}

func TestAPaperIsFetchedWholeOrNotAtAll(t *testing.T) {
	closed := strings.Replace(openArticle, `"Y"`, `"N"`, 1)
	for path, own := range map[string]map[string]mishap{
		"search": {
			"no hit": {200, hits(""), 1, "not found in Europe PMC"}, "closed, page after page": {200, hits("more", closed), 99, "open-access"},
			"a path for a PMCID": {200, hits("", strings.Replace(openArticle, "PMC17", "../x", 1)), 1, "open-access"},
		},
		"fullText": {
			"closed after all": {500, "<errorBean><errMsg>Article with id PMC17 is not open access one</errMsg></errorBean>", 1, "open-access"},
			"gone":             {404, "", 1, "open-access"}, "half of it": {200, articleStart + "<body><p>Moss", 1, "cannot be read"},
			"only its abstract": {200, articleStart + "</article>", 1, "no more than the abstract"},
		},
	} {
		maps.Copy(own, mishaps)
		for name, m := range own {
			t.Run(path+" "+name, func(t *testing.T) {
				t.Parallel()
				text, err := fetchPaper(t, m.serve(t, path, serveArchive), Identifier{DOI: ownDOI})
				if (err == nil) != (m.want == "") || !strings.Contains(fmt.Sprint(err), m.want) || err == nil && text != articleText {
					t.Errorf("got %q, %v", text, err)
				}
			})
		}
	}
	for _, id := range []Identifier{{PMID: "17"}, {PMCID: "PMC17"}} {
		if text, err := fetchPaper(t, mishap{}.serve(t, "", serveArchive), id); text != articleText {
			t.Errorf("%s: got %q, %v", id, text, err)
		}
	}
}

func TestIdentifiersAreReadAsPeoplePasteThem(t *testing.T) {
	for want, forms := range map[string][]string{
		"[10.5555/a(1)b]": {
			"10.5555/A(1)b", "doi:10.5555/a(1)b.", "DOI: 10.5555/a(1)b", "doi 10.5555/a(1)b", "<https://doi.org/10.5555/a(1)b>", "(dx.doi.org/10.5555%2Fa%281%29b)",
			"https://example.org/doi/full/10.5555/a(1)b?af=R#top", "https://example.org/article?id=10.5555/a(1)b&type=printable", "example.org/10.5555/a(1)b/full",
			"https://doi.org/10.5555/a(1)b/", "doi: https://doi.org/10.5555/a(1)b",
		},
		"[10.5555/(sici)1,2<3::aid>3.0.co;2-#]": {"10.5555/(SICI)1,2<3::AID>3.0.CO;2-#"},
		"[PMID 17]": {
			"17", "PMID17", "pmid:17", "PMID:\u00a017.", "PubMed ID: 17", "https://pubmed.ncbi.nlm.nih.gov/17/", "www.ncbi.nlm.nih.gov/pubmed/17?dopt=Abstract",
			"https://europepmc.org/article/MED/17#free", "[PMID 17] 17", "https://pubmed.ncbi.nlm.nih.gov/17/?from=10.1",
		},
		"[PMC17]": {
			"pmc17", "PMC 17", "PMCID: PMC17", "PMCID: 17", "PMC17.2", "https://pmc.ncbi.nlm.nih.gov/articles/PMC17/pdf/a.pdf",
			"https://www.ncbi.nlm.nih.gov/pmc/articles/17/", "https://europepmc.org/article/PMC/PMC17", "https://europepmc.org/article/PMC/17",
		},
		"[10.5555/a 10.5555/b PMID 1234567 PMC17]": {"10.5555/a,10.5555/b;1234567,PMC17", "10.5555/a , 10.5555/b\r\nPMID: 1234567; PMCID: PMC17."},
		"[]": {"", "moss", "10.5555", "NCT00000017", "2101.00001", "0", "https://example.org/17", "17 and 18"},
	} {
		for _, form := range forms {
			if ids, err := ParseIdentifiers(form); fmt.Sprint(ids) != want || (err != nil) != (want == "[]") {
				t.Errorf("%q: got %v, %v", form, ids, err)
			}
		}
	}
}
