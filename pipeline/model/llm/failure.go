package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"paperaudit/internal/web"
)

// ErrRefused marks a refusal, which the same request would meet again.
var ErrRefused = errors.New("the model refused to answer")

var (
	errTruncated   = errors.New("the model's answer was cut off at its limit")
	errOverContext = errors.New("the request did not fit the model's context; give its real size with --context-tokens")
	errOldName     = errors.New("the server wants max_completion_tokens")
)

func unreadable(err error) error {
	return fmt.Errorf("the endpoint's answer is not that of this API: %w", err)
}

var (
	spentForTheDay = regexp.MustCompile(`(?i)per ?day`)
	outOfMoney     = regexp.MustCompile(`(?i)insufficient_quota|spend(?:ing)? (?:cap|limit)|usage limits?|credit balance|billing[ _](?:hard[ _]limit|not[ _]active)`)
	overContext    = regexp.MustCompile(`(?i)context[ _](?:length|window|size)|prompt is too long|too many tokens`)
	oldName        = regexp.MustCompile(`(?s)max_tokens.*max_completion_tokens`)
	aboutThinking  = regexp.MustCompile(`(?i)effort|think|max_\w*tokens`)
	// retryDelay is where Gemini says how long to wait.
	retryDelay = regexp.MustCompile(`"retryDelay":\s*"([\d.]+s)"`)
)

// complaint reads the error in a body. It is empty for an answer, or for a proxy's HTML.
func complaint(body []byte) (words string, code int) {
	body = bytes.Trim(body, "[] \r\n") // Gemini sends a list of one.
	var nested struct {
		Error struct {
			Message string
			Code    int
		}
	}
	var flat struct{ Error, Message, Detail string }
	_, _ = json.Unmarshal(body, &nested), json.Unmarshal(body, &flat) // Each takes what fits it.
	return cmp.Or(nested.Error.Message, flat.Error, flat.Message, flat.Detail), nested.Error.Code
}

// amend finds what servers say only in the body: a failure under a status of success, a delay, or a quota that waiting does not renew.
func amend(r *web.Response) {
	if words, code := complaint(r.Body); r.Status == http.StatusOK && words != "" && bytes.Contains(r.Body, []byte(`"error"`)) {
		if r.Status = code; code < http.StatusBadRequest || code > 599 {
			r.Status = http.StatusBadGateway
		}
		r.IsPassing = code == http.StatusTooManyRequests
	}
	if match := retryDelay.FindSubmatch(r.Body); match != nil && r.Wait == nil {
		if wait, err := time.ParseDuration(string(match[1])); err == nil {
			r.Wait = &wait
		}
	}
	r.IsPassing = r.IsPassing && !isOutOfQuota(*r)
}

// isOutOfQuota tells a limit on money, or on the day, from a limit on speed.
func isOutOfQuota(r web.Response) bool {
	return r.Status == http.StatusPaymentRequired || r.Status == http.StatusTooManyRequests && spentForTheDay.Match(r.Body) ||
		r.Status >= http.StatusBadRequest && r.Status < http.StatusInternalServerError && r.Wait == nil && outOfMoney.Match(r.Body)
}

// failure puts an HTTP error in words, and marks those that no other paper could get past.
func (c *Client) failure(r web.Response) error {
	words, _ := complaint(r.Body)
	said := fmt.Sprintf("%s answered %d: %.300s", c.config.Vendor, r.Status, cmp.Or(words, http.StatusText(r.Status)))
	isInvalid := r.Status == http.StatusBadRequest || r.Status == http.StatusUnprocessableEntity
	switch {
	case isOutOfQuota(r):
		return fmt.Errorf("%w: %s. The account's quota is used up", ErrStopped, said)
	case r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden:
		return fmt.Errorf("%w: %s. Check %s", ErrStopped, said, cmp.Or(c.vendor.keyVariable, "the endpoint"))
	case r.Status == http.StatusNotFound:
		return fmt.Errorf("%w: %s. Check --model and --endpoint", ErrStopped, said)
	case r.Status < http.StatusBadRequest:
		return fmt.Errorf("%w: %s. Redirects are not followed; give the final address as --endpoint", ErrStopped, said)
	case r.Status == http.StatusRequestEntityTooLarge || overContext.Match(r.Body):
		return fmt.Errorf("%s: %w", said, errOverContext)
	case isInvalid && oldName.MatchString(words):
		return fmt.Errorf("%s: %w", said, errOldName)
	case isInvalid && aboutThinking.MatchString(words):
		return fmt.Errorf("%w: %s. Check --effort and --answer-tokens", ErrStopped, said)
	}
	return errors.New(said)
}
