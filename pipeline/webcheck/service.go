package webcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/internal/web"
	"paperaudit/schemas"
)

// patience is how many look-ups in a row may fail, each after its retries, before a service is left alone for the rest of the run.
const patience = 3

// service is one catalogue. It is safe for concurrent use.
type service struct {
	name, base string
	// flag is the one that names another base.
	flag string
	// reliability is how a source from this catalogue is described.
	reliability string
	// usualRate is in requests a second, for answers that state no limit.
	usualRate float64
	// private are the parameters that are sent, and never kept.
	private url.Values
	// amend and explain, if set, know the service's own ways to refuse. The latter words one for the terminal.
	amend   func(pool, *web.Response)
	explain func(web.Response) string

	web     web.Client
	pace    *pace
	kept    *folder.Folder
	now     func() time.Time
	refresh bool
	flights singleflight.Group

	mutex sync.Mutex
	// renewed has the addresses that this run has asked.
	renewed      map[string]bool
	sent, reused int
	failedInARow int
	// givenUp is the failure that every further request of a pool would meet.
	givenUp [pools]*failure
}

// open readies a service at the address that the user named, or else at its own.
func (s *service) open(named, own string, config Config, kept *folder.Folder) (err error) {
	if s.base, err = web.BaseURL(cmp.Or(named, own)); err != nil {
		return fmt.Errorf("%s: %w", s.flag, err)
	}
	s.pace, s.kept, s.now, s.refresh, s.renewed = newPace(), kept, config.Now, config.Refresh, map[string]bool{}
	s.web.Timeout = cmp.Or(config.Timeout, 30*time.Second)
	return nil
}

// request is one question to a catalogue.
type request struct {
	// path follows the base URL, and may have a query.
	path string
	// about says what is asked, for the list of sources.
	about string
	// reduce fills in the answer from the body of a success.
	reduce func(body []byte, answer *schemas.KeptLookup) error
	// mayBeMissing is set where a 404 is an answer. To a search it only shows a wrong address.
	mayBeMissing bool
	// accept is the type of the answer, if that is not JSON.
	accept string
}

func (r request) pool() pool {
	if r.mayBeMissing {
		return singleWorks
	}
	return searches
}

// failure is a look-up that came to nothing.
type failure struct {
	// brief may be published. The detail may name this machine's network, and is for the terminal.
	brief, detail string
}

func (f *failure) Error() string { return strings.TrimSuffix(f.brief+": "+f.detail, ": ") }

// ask returns the kept answer, or else a new one. When renewing an answer fails, it returns both the old one and the failure.
func (s *service) ask(ctx context.Context, r request) (*schemas.KeptLookup, error) {
	address := s.base + r.path
	answer, err, _ := s.flights.Do(address, func() (any, error) {
		name := paths.Lookup(folder.Sum([]byte(address)))
		old := s.recall(name, address)
		if old != nil && s.mayReuse(address) {
			return old, nil
		}
		answer, err := s.fetch(ctx, r)
		if err != nil {
			return old, err
		}
		data, err := schemas.Encode(answer)
		if err == nil {
			_, err = s.kept.Write(name, data)
		}
		return answer, err
	})
	return answer.(*schemas.KeptLookup), err
}

// recall returns nil for an answer that is missing or damaged.
func (s *service) recall(name, address string) *schemas.KeptLookup {
	file, _ := jsonfile.Open[schemas.KeptLookup](s.kept, name, schemas.KeptLookupSchema)
	if file.Valid() != nil && file.Value.URL == address {
		return file.Value
	}
	return nil
}

func (s *service) mayReuse(address string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.refresh && !s.renewed[address] {
		return false
	}
	s.reused++
	return true
}

func (s *service) fetch(ctx context.Context, r request) (*schemas.KeptLookup, error) {
	if err := s.whyGivenUp(r.pool()); err != nil {
		return nil, err
	}
	leave, err := s.pace.enter(ctx, r.pool())
	if err != nil {
		return nil, err
	}
	defer leave()
	if err := s.whyGivenUp(r.pool()); err != nil {
		return nil, err
	}
	answer := &schemas.KeptLookup{URL: s.base + r.path}
	header := http.Header{"Accept": {cmp.Or(r.accept, "application/json")}, "User-Agent": {"paperaudit"}}
	response, err := s.clientFor(r.pool()).Do(ctx, http.MethodGet, withParameters(answer.URL, s.private), header, nil)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s.pace.obey(r.pool(), response.Header, s.usualRate)
	answer.Accessed = s.now().UTC().Format(time.DateOnly)

	var failed *failure
	switch {
	case err != nil:
		failed = &failure{s.name + " gave no answer", err.Error()}
	case response.Status == http.StatusNotFound && r.mayBeMissing:
	case response.Status != http.StatusOK:
		failed = &failure{fmt.Sprintf("%s answered with status %d", s.name, response.Status), s.remedy(response)}
	case r.reduce(response.Body, answer) != nil:
		failed = &failure{brief: s.name + " gave an answer of an unknown shape"}
	}
	if s.account(r, response.Status, failed); failed != nil {
		return nil, failed
	}
	return answer, nil
}

// clientFor makes a retry, which keeps its request's slot, count against the rate like any other request.
func (s *service) clientFor(in pool) web.Client {
	client := s.web
	client.BeforeRetry = func(ctx context.Context, refusal web.Response) error {
		if refusal.Header != nil {
			s.pace.obey(in, refusal.Header, s.usualRate)
		}
		return s.pace.limiters[in].Wait(ctx)
	}
	if s.amend != nil {
		client.Amend = func(response *web.Response) { s.amend(in, response) }
	}
	return client
}

func (s *service) remedy(response web.Response) string {
	switch {
	case response.Status/100 == 3:
		return "a redirect is followed only on the same host; if the service has moved, give its address as " + s.flag
	case s.explain != nil:
		return s.explain(response)
	}
	return ""
}

func (s *service) whyGivenUp(in pool) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.givenUp[in] == nil {
		return nil
	}
	return s.givenUp[in]
}

func (s *service) account(r request, status int, failed *failure) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.sent++
	switch {
	case failed == nil:
		s.failedInARow, s.renewed[s.base+r.path] = 0, true
	case status == http.StatusTooManyRequests:
		s.givenUp[r.pool()] = failed
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		s.givenUp = [pools]*failure{failed, failed}
	case status == 0 || status >= http.StatusInternalServerError:
		if s.failedInARow++; s.failedInARow >= patience {
			s.givenUp = [pools]*failure{failed, failed}
		}
	}
}

func withParameters(address string, parameters url.Values) string {
	switch {
	case len(parameters) == 0:
		return address
	case strings.Contains(address, "?"):
		return address + "&" + parameters.Encode()
	}
	return address + "?" + parameters.Encode()
}

// escapeDOI keeps the slashes, as both services' documents do, unless a server would tidy them away.
func escapeDOI(doi string) string {
	escaped := url.PathEscape(doi)
	if strings.Contains(doi, "//") || strings.Contains(doi, "/.") {
		return escaped
	}
	return strings.ReplaceAll(escaped, "%2F", "/")
}

var errUnknownShape = errors.New("unknown shape")
