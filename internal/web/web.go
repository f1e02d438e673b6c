// Package web is the one HTTP client. It retries as the services document,
// lets no redirect lead to another host, bounds what it reads, and keeps secrets out of its errors.
package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	retries = 4
	// Waits double from firstWait to longestBackoff. A server may ask for up to longestWait; beyond that we give up.
	firstWait      = 500 * time.Millisecond
	longestBackoff = 8 * time.Second
	longestWait    = 2 * time.Minute
	maxBodySize    = 32 << 20
	mostRedirects  = 5
)

// Client talks to one service.
type Client struct {
	// Timeout is for each attempt.
	Timeout time.Duration
	// Secret is blanked in every error and in every response that is no success.
	Secret string
	// IsBilled is set where a request that timed out may be charged for, and is therefore not sent again.
	IsBilled bool
	// Amend, if set, corrects the usual reading of an answer by what the service's own documents say.
	Amend func(*Response)
	// BeforeRetry, if set, may hold back a further attempt after its backoff. The last answer is zero if none came.
	BeforeRetry func(ctx context.Context, last Response) error
}

// Response is a whole answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// IsPassing marks a failure that is worth another attempt, and Wait, if set, is how long the server wants before it.
	IsPassing bool
	Wait      *time.Duration
}

// ErrTimeout is wrapped by the error for an attempt that ran out of time.
var ErrTimeout = errors.New("no answer")

// Do sends a request, again if need be. It returns an error only if no answer came.
func (c Client) Do(ctx context.Context, method, address string, header http.Header, body []byte) (Response, error) {
	var last Response
	client := &retryablehttp.Client{
		HTTPClient: &http.Client{Timeout: c.Timeout, CheckRedirect: withinService},
		RetryMax:   retries, ErrorHandler: retryablehttp.PassthroughErrorHandler,
		Backoff: func(_, _ time.Duration, attempt int, _ *http.Response) time.Duration {
			return *cmp.Or(last.Wait, new(min(firstWait<<attempt, longestBackoff)))
		},
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if last = (Response{}); err == nil {
				last, err = c.read(response)
			}
			return ctx.Err() == nil && c.mayRetry(last, err), cmp.Or(ctx.Err(), err)
		},
	}
	if c.BeforeRetry != nil {
		client.PrepareRetry = func(*http.Request) error { return c.BeforeRetry(ctx, last) }
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, method, address, body)
	if err == nil {
		request.Header = header
		var response *http.Response
		if response, err = client.Do(request); response != nil {
			_ = response.Body.Close() // It has been read.
		}
	}
	if err == nil || ctx.Err() != nil {
		return last, ctx.Err()
	}
	if isTimeout(err) {
		return last, fmt.Errorf("%w within %s", ErrTimeout, c.Timeout)
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return last, errors.New(c.blank(err.Error()))
}

// withinService follows only a look-up that stays on its host. Any other redirect would hand the key, or the paper, to a server that nobody named.
func withinService(next *http.Request, via []*http.Request) error {
	if first := via[0]; first.Method != http.MethodGet || next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host || len(via) > mostRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

func (c Client) mayRetry(r Response, err error) bool {
	if err != nil {
		return !errors.Is(err, errTooLarge) && (!c.IsBilled || !isTimeout(err))
	}
	return r.IsPassing && (r.Wait == nil || *r.Wait <= longestWait)
}

func isTimeout(err error) bool {
	failure, ok := errors.AsType[net.Error](err)
	return ok && failure.Timeout()
}

var errTooLarge = fmt.Errorf("the answer is larger than %d MB", maxBodySize>>20)

func (c Client) read(response *http.Response) (Response, error) {
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodySize+1))
	if len(body) > maxBodySize {
		return Response{}, errTooLarge
	}
	if response.StatusCode != http.StatusOK || bytes.Contains(body, []byte(c.Secret)) && len(c.Secret) >= shortestRealKey {
		body = []byte(c.blank(string(body)))
	}
	r := Response{Status: response.StatusCode, Header: response.Header, Body: body, IsPassing: isPassing(response)}
	// The library reads Retry-After only on a 429 or a 503, and otherwise gives the least wait.
	if wait := retryablehttp.DefaultBackoff(-1, -1, 0, &http.Response{StatusCode: http.StatusTooManyRequests, Header: r.Header}); wait >= 0 {
		r.Wait = &wait
	}
	if c.Amend != nil && err == nil {
		c.Amend(&r)
	}
	return r, err
}

// shortestRealKey keeps a stand-in key such as "x", which local servers accept, from garbling their answers.
const shortestRealKey = 8

func (c Client) blank(text string) string {
	if len(c.Secret) < shortestRealKey {
		return text
	}
	return strings.NewReplacer(c.Secret, "[key]", url.QueryEscape(c.Secret), "[key]").Replace(text)
}

func isPassing(response *http.Response) bool {
	status := response.StatusCode
	if said := response.Header.Get("X-Should-Retry"); said != "" && status != http.StatusOK {
		return said == "true"
	}
	return status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests ||
		status >= http.StatusInternalServerError && status != http.StatusNotImplemented
}

// BaseURL checks the address of a service, and returns it without a final slash.
func BaseURL(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(address, "?#") {
		return "", errors.New("it must start with http:// or https://, and have no user name, query or fragment")
	}
	return strings.TrimRight(parsed.String(), "/"), nil
}
