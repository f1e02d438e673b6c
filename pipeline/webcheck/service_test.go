package webcheck

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"paperaudit/schemas"
)

func TestAFailedLookupIsNotCheckedAndIsAskedAgain(t *testing.T) {
	for name, test := range map[string]struct {
		status        int
		body, failure string
	}{
		"400 with a list":   {400, `{"status":"failed","message":[{"type":"parameter-not-allowed","message":"No such field"}]}`, "status 400: No such field"},
		"429 with HTML":     {429, "<html><body>Slow down</body></html>", "status 429"},
		"503":               {503, "", "status 503"},
		"a redirect":        {301, "", "status 301"},
		"a page, not JSON":  {200, "<html>Sign in to this network</html>", "unknown shape"},
		"JSON of no work":   {200, "{}", "unknown shape"},
		"404 to everything": {404, "Resource not found.", "status 404"},
	} {
		t.Run(name, func(t *testing.T) {
			c, paper := newCatalogues(t), paperCiting(citedWithDOI)
			c.fail("/crossref", test.status, test.body)
			results, failures := c.check(paper, nil, nil)
			for _, got := range []schemas.WorkCheck{results.Paper, results.References[0]} {
				if got.Outcome != schemas.LookupNotChecked || got.NoticesChecked != "" || !strings.Contains(strings.Join(failures, " "), test.failure) {
					t.Errorf("got %+v, with failures %q", got, failures)
				}
			}
			c.intercept = nil
			c.inCrossref(citedDOI, citedTitle)
			if results, failures = c.check(paper, results, nil); results.References[0].Outcome != schemas.LookupMatched || failures != nil {
				t.Errorf("then got %+v, with failures %q", results.References[0], failures)
			}
		})
	}
}

func TestSilenceFromOneCatalogueIsNoCleanBill(t *testing.T) {
	c := newCatalogues(t)
	c.inCrossref(ownDOI, ownTitle)
	c.inCrossref(citedDOI, citedTitle, updatedBy(retraction))
	c.fail("/openalex", http.StatusUnauthorized, "")
	results, failures := c.check(paperCiting(citedWithDOI), nil, nil)
	if _, retracted := results.References[0].Retraction(); !retracted || results.Paper.NoticesChecked != "" || !strings.Contains(results.Paper.Note, "status 401") {
		t.Errorf("got %+v", results)
	}
	if c.asked("/openalex") != 1 || !strings.Contains(failures[0], KeyVariable) {
		t.Errorf("failures %q after %q", failures, c.requests)
	}
}

func TestATimeOutIsNotChecked(t *testing.T) {
	c, paper := newCatalogues(t), paperCiting()
	paper.Metadata.DOI, c.config.Timeout = "", 20*time.Millisecond
	c.intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/crossref") {
			<-r.Context().Done()
		}
		return false
	}
	results, failures := c.check(paper, nil, nil)
	if results.Paper.Outcome != schemas.LookupNotChecked || !strings.Contains(failures[0], "Crossref gave no answer: no answer within 20ms") {
		t.Errorf("got %+v, with failures %q", results.Paper, failures)
	}
}

func TestAServiceThatIsDownIsLeftAlone(t *testing.T) {
	c := newCatalogues(t)
	c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/openalex") {
			return false
		}
		w.Header().Set("X-Should-Retry", "false")
		w.WriteHeader(http.StatusBadGateway)
		return true
	}
	results, _ := c.check(paperCiting(citedWithDOI, citedWithDOI+"2", citedWithDOI+"3"), nil, nil)
	if last := results.References[2]; c.asked("/crossref") != patience || last.Outcome != schemas.LookupNotChecked {
		t.Errorf("got %+v after %q", last, c.requests)
	}
}

func TestAPassingRefusalIsRetried(t *testing.T) {
	c := newCatalogues(t)
	c.inCrossref(ownDOI, ownTitle)
	c.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		if c.asked("") == 1 {
			http.Error(w, "<html>Slow down</html>", http.StatusTooManyRequests)
		}
		return c.asked("") == 1
	}
	if results, failures := c.check(paperCiting(), nil, nil); results.Paper.Outcome != schemas.LookupMatched || failures != nil {
		t.Errorf("got %+v, with failures %q", results.Paper, failures)
	}
}

func TestARetryWaitsItsTurnUnderTheLimitThatTheRefusalStated(t *testing.T) {
	c := newCatalogues(t)
	c.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Retry-After", "0")
		w.Header().Set("X-Rate-Limit-Limit", "1")
		w.Header().Set("X-Rate-Limit-Interval", "1000h")
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	}
	// The limiter refuses at once a turn that would come after the deadline.
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	crossref := c.client(nil).crossref
	crossref.pace.limiters[singleWorks].SetLimit(0.001) // It has one turn in hand.
	if _, err := crossref.ask(ctx, crossrefEntry(ownDOI)); err == nil || c.asked("") != 1 {
		t.Errorf("got %v after %q", err, c.requests)
	}
}

func TestAnswersAreKeptWithTheirDateUntilRefreshed(t *testing.T) {
	c, paper := newCatalogues(t), paperCiting(citedWithDOI, citedWithDOI)
	c.inCrossref(ownDOI, ownTitle)
	first, _ := c.check(paper, nil, nil)
	sent := c.asked("")

	c.config.Now = on(2031, 5, 6)
	c.inCrossref(ownDOI, ownTitle, updatedBy(retraction))
	if again, _ := c.check(paper, nil, nil); c.asked("") != sent || !reflect.DeepEqual(again, first) {
		t.Errorf("a second run sent %q, and got %+v", c.requests[sent:], again)
	}

	c.config.Refresh = true
	renewed, _ := c.check(paper, first, nil)
	if c.asked("") != 2*sent || renewed.Paper.NoticesChecked != "2031-05-06" || !IsRetracted(c.files, "own") {
		t.Errorf("a refresh sent %q, and got %+v", c.requests[sent:], renewed.Paper)
	}

	c.config.Now = on(2032, 1, 1)
	c.fail("/", http.StatusForbidden, "")
	if kept, failures := c.check(paper, nil, nil); failures == nil || !reflect.DeepEqual(kept, renewed) {
		t.Errorf("a failed refresh got %+v, with failures %q", kept, failures)
	}
	if err := os.RemoveAll(c.files.Path("data/lookups")); err != nil {
		t.Fatal(err)
	}
	if c.check(paper, renewed, nil); !IsRetracted(c.files, "own") {
		t.Error("a failure without kept answers lost the retraction")
	}
}

func TestTheKeyGoesOnlyToOpenAlexAndNeitherItNorTheAddressIsStored(t *testing.T) {
	c := newCatalogues(t)
	c.config.OpenAlexKey, c.config.Mailto = "sesame", "quill@example.org"
	c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Query().Has("search") {
			http.Error(w, "Bad request: "+r.URL.String(), http.StatusBadRequest)
		}
		return r.URL.Query().Has("search")
	}
	_, failures := c.check(paperCiting(citedWithDOI), nil, nil)
	if c.asked("api_key=sesame") != c.asked("/openalex") || c.asked("mailto=quill%40example.org") != c.asked("") || failures == nil {
		t.Errorf("sent %q", c.requests)
	}
	written, workspace := strings.Join(failures, " "), os.DirFS(c.files.Path("."))
	err := fs.WalkDir(workspace, ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := fs.ReadFile(workspace, name) // A directory has no bytes.
		written += string(data)
		return err
	})
	if err != nil || strings.Contains(written, "sesame") || strings.Contains(written, "example.org") {
		t.Errorf("%v in %s", err, written)
	}
}

func TestAnInterruptionIsAnErrorAndNoResult(t *testing.T) {
	c := newCatalogues(t)
	ctx, cancel := context.WithCancel(t.Context())
	c.intercept = func(http.ResponseWriter, *http.Request) bool {
		cancel()
		return false
	}
	if _, _, err := c.client(nil).Check(ctx, paperCiting(citedWithDOI), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAllJobsTogetherKeepToTheStatedConcurrency(t *testing.T) {
	c := newCatalogues(t)
	var underWay atomic.Int32
	c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/crossref") {
			w.Header().Set("X-Concurrency-Limit", "2")
			if underWay.Add(1) > 2 {
				t.Error("more than two requests at once")
			}
			time.Sleep(20 * time.Millisecond)
			underWay.Add(-1)
		}
		return false
	}
	client := c.client(nil)
	var jobs sync.WaitGroup
	for i := range 8 {
		jobs.Go(func() {
			if _, failures, err := client.Check(t.Context(), paperCiting(fmt.Sprint(citedWithDOI, i)), nil); err != nil || failures != nil {
				t.Error(err, failures)
			}
		})
	}
	if jobs.Wait(); c.asked("/crossref/works/"+ownDOI+"/agency") != 1 {
		t.Errorf("the jobs did not share their answers: %q", c.requests)
	}
}

// The clock here is simulated, so the test takes no time and cannot flake.
func TestAllJobsTogetherKeepToTheStrictestStatedRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, starts := newPace(), make(chan time.Time, 20)
		for _, limit := range []string{"50", "4", "50"} {
			p.obey(searches, http.Header{"X-Rate-Limit-Limit": {limit}, "X-Rate-Limit-Interval": {"2s"}, "X-Concurrency-Limit": {"3"}}, 100)
		}
		for range cap(starts) {
			go func() {
				leave, _ := p.enter(t.Context(), searches)
				starts <- time.Now()
				leave()
			}()
		}
		last := <-starts
		for range cap(starts) - 1 {
			next := <-starts
			if gap := next.Sub(last); gap < time.Second/2 || gap > time.Second {
				t.Errorf("two requests started %s apart", gap)
			}
			last = next
		}
	})
}
