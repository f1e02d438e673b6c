// Package web is the one HTTP client. It retries as the services document,
// follows no redirect, bounds what it reads, and keeps secrets out of its errors.
package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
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
)

// Client talks to one service.
type Client struct {
	// Timeout is for each attempt.
	Timeout time.Duration
	// Secret is blanked in every error and in every response that is no success.
	Secret string
	// IsFinal, if set, spots a failure that looks passing and is not, such as an exhausted quota.
	IsFinal func(Response) bool
	// BeforeRetry, if set, may hold back a further attempt after its backoff. The last answer is zero if none came.
	BeforeRetry func(ctx context.Context, last Response) error
}

// Response is a whole answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// Do sends a request, again if need be. It returns an error only if no answer came.
func (c Client) Do(ctx context.Context, method, address string, header http.Header, body []byte) (Response, error) {
	var last Response
	client := &retryablehttp.Client{
		HTTPClient: &http.Client{
			Timeout: c.Timeout,
			// A redirect would hand the key, and the paper, to a server that nobody named.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		RetryMax: retries, ErrorHandler: retryablehttp.PassthroughErrorHandler,
		Backoff: retryablehttp.DefaultBackoff, RetryWaitMin: firstWait, RetryWaitMax: longestBackoff,
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if last = (Response{}); err == nil {
				last, err = c.read(response)
			}
			if ctx.Err() != nil {
				return false, ctx.Err()
			}
			return err != nil && !errors.Is(err, errTooLarge) || err == nil && c.isPassing(last), err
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
	if failure, ok := errors.AsType[*url.Error](err); ok {
		if err = failure.Err; failure.Timeout() {
			return last, fmt.Errorf("no answer within %s", c.Timeout)
		}
	}
	return last, errors.New(c.blank(err.Error()))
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
	return Response{response.StatusCode, response.Header, body}, err
}

// shortestRealKey keeps a stand-in key such as "x", which local servers accept, from garbling their answers.
const shortestRealKey = 8

func (c Client) blank(text string) string {
	if len(c.Secret) < shortestRealKey {
		return text
	}
	return strings.NewReplacer(c.Secret, "[key]", url.QueryEscape(c.Secret), "[key]").Replace(text)
}

func (c Client) isPassing(r Response) bool {
	if asked := retryablehttp.DefaultBackoff(0, 0, 0, &http.Response{StatusCode: r.Status, Header: r.Header}); asked > longestWait {
		return false
	}
	if said := r.Header.Get("X-Should-Retry"); said != "" && r.Status != http.StatusOK {
		return said == "true"
	}
	if c.IsFinal != nil && c.IsFinal(r) {
		return false
	}
	return r.Status == http.StatusRequestTimeout || r.Status == http.StatusConflict || r.Status == http.StatusTooManyRequests ||
		r.Status >= http.StatusInternalServerError && r.Status != http.StatusNotImplemented
}

// BaseURL checks the address of a service, and returns it without a final slash.
func BaseURL(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(address, "?#") {
		return "", errors.New("it must start with http:// or https://, and have no user name, query or fragment")
	}
	return strings.TrimRight(parsed.String(), "/"), nil
}
