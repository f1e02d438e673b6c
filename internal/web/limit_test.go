package web

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestAnAnswerIsRefusedJustPastTheLimit(t *testing.T) {
	for over := range 2 {
		_, err := Client{}.read(&http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(strings.Repeat("a", maxBodySize+over)))})
		if errors.Is(err, errTooLarge) != (over > 0) {
			t.Errorf("%d past the limit: %v", over, err)
		}
	}
}
