package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"paperaudit/internal/web"
)

// vendor is one API.
type vendor struct {
	endpoint, path, keyVariable string
	// contextTokens is assumed unless the user gives the model's own.
	contextTokens int
	header        func(key string) http.Header
	body          func(Config, request) ([]byte, error)
	// parse is given the size of the request, in bytes. It returns the usage even with an error.
	parse func(response []byte, sent int) (answer, error)
}

var vendors = map[string]vendor{
	"anthropic": {"https://api.anthropic.com", "/v1/messages", "ANTHROPIC_API_KEY", 200_000, anthropicHeader, anthropicBody, parseAnthropic},
	"openai":    {"https://api.openai.com/v1", "/chat/completions", "OPENAI_API_KEY", 128_000, bearer, openAIBody, parseOpenAI},
	"ollama":    {"http://127.0.0.1:11434", "/api/chat", "", 32_000, bearer, ollamaBody, parseOllama},
}

var (
	errRefused     = errors.New("the model refused to answer")
	errOverContext = errors.New("the request did not fit the model's context; give its real size with --context-tokens")
)

func unreadable(err error) error {
	return fmt.Errorf("the endpoint's answer is not that of this API: %w", err)
}

func bearer(key string) http.Header {
	if key == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + key}}
}

func withSystem(r request) []message { return append([]message{{"system", r.system}}, r.messages...) }

func anthropicHeader(key string) http.Header {
	return http.Header{"X-Api-Key": {key}, "Anthropic-Version": {"2023-06-01"}}
}

func anthropicBody(c Config, r request) ([]byte, error) {
	type format struct {
		Type   string          `json:"type"`
		Schema json.RawMessage `json:"schema"`
	}
	return json.Marshal(struct {
		Model        string            `json:"model"`
		MaxTokens    int               `json:"max_tokens"`
		System       string            `json:"system"`
		Messages     []message         `json:"messages"`
		OutputConfig map[string]format `json:"output_config"`
	}{c.Model, r.answerTokens, r.system, r.messages, map[string]format{"format": {"json_schema", r.schema}}})
}

func parseAnthropic(data []byte, _ int) (answer, error) {
	var response struct {
		Content    []struct{ Type, Text string }
		StopReason string `json:"stop_reason"`
		Usage      struct {
			Input  int `json:"input_tokens"`
			Output int `json:"output_tokens"`
		}
	}
	if err := json.Unmarshal(data, &response); err != nil {
		return answer{}, unreadable(err)
	}
	var text strings.Builder
	for _, block := range response.Content {
		if block.Type == "text" {
			text.WriteString(block.Text)
		}
	}
	got := answer{text.String(), response.Usage.Input, response.Usage.Output}
	return got, stopped(response.StopReason, "end_turn")
}

// stopped is nil only for the reason that marks a complete answer.
func stopped(reason, complete string) error {
	switch reason {
	case complete:
		return nil
	case "max_tokens", "length":
		return errTruncated
	case "refusal", "content_filter":
		return errRefused
	case "model_context_window_exceeded":
		return errOverContext
	}
	return fmt.Errorf("the model stopped early, for the reason %.40q", reason)
}

func openAIBody(c Config, r request) ([]byte, error) {
	type namedSchema struct {
		Name   string          `json:"name"`
		Strict bool            `json:"strict"`
		Schema json.RawMessage `json:"schema"`
	}
	type format struct {
		Type   string      `json:"type"`
		Schema namedSchema `json:"json_schema"`
	}
	return json.Marshal(struct {
		Model     string    `json:"model"`
		MaxTokens int       `json:"max_completion_tokens"`
		Messages  []message `json:"messages"`
		Format    format    `json:"response_format"`
	}{c.Model, r.answerTokens, withSystem(r), format{"json_schema", namedSchema{r.step, true, r.schema}}})
}

func parseOpenAI(data []byte, _ int) (answer, error) {
	var response struct {
		Choices []struct {
			Message      struct{ Content, Refusal string }
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			Input  int `json:"prompt_tokens"`
			Output int `json:"completion_tokens"`
		}
	}
	if err := json.Unmarshal(data, &response); err != nil || len(response.Choices) == 0 {
		return answer{}, unreadable(cmp.Or(err, errors.New("it has no choices")))
	}
	choice := response.Choices[0]
	got := answer{choice.Message.Content, response.Usage.Input, response.Usage.Output}
	if choice.Message.Refusal != "" {
		return got, errRefused
	}
	return got, stopped(choice.FinishReason, "stop")
}

// ollamaBody sets the context and forbids cutting the prompt, which the server otherwise does in silence.
func ollamaBody(c Config, r request) ([]byte, error) {
	return json.Marshal(struct {
		Model    string          `json:"model"`
		Messages []message       `json:"messages"`
		Format   json.RawMessage `json:"format"`
		Stream   bool            `json:"stream"`
		Truncate bool            `json:"truncate"`
		Shift    bool            `json:"shift"`
		Options  map[string]int  `json:"options"`
	}{Model: c.Model, Messages: withSystem(r), Format: r.schema, Options: map[string]int{"num_ctx": c.ContextTokens, "num_predict": r.answerTokens}})
}

func parseOllama(data []byte, sent int) (answer, error) {
	var response struct {
		Message    struct{ Content string }
		DoneReason string `json:"done_reason"`
		Input      int    `json:"prompt_eval_count"`
		Output     int    `json:"eval_count"`
	}
	if err := json.Unmarshal(data, &response); err != nil {
		return answer{}, unreadable(err)
	}
	got := answer{response.Message.Content, response.Input, response.Output}
	// No tokeniser packs text this tightly, so the server has dropped some of it.
	const mostBytesPerToken = 10
	if response.Input > 0 && response.Input*mostBytesPerToken < sent {
		return got, fmt.Errorf("the server read only %d tokens of the prompt: %w", response.Input, errOverContext)
	}
	return got, stopped(response.DoneReason, "stop")
}

var (
	outOfQuota  = regexp.MustCompile(`(?i)insufficient_quota|spend(?:ing)? (?:cap|limit)|usage limits?|credit balance|billing`)
	overContext = regexp.MustCompile(`(?i)context[ _](?:length|window|size)|prompt is too long|too many tokens`)
)

// isOutOfQuota tells a limit on money, which waiting does not lift, from a limit on speed.
func isOutOfQuota(r web.Response) bool {
	return r.Status >= http.StatusBadRequest && r.Status < http.StatusInternalServerError && r.Header.Get("Retry-After") == "" && outOfQuota.Match(r.Body)
}

// failure puts an HTTP error in words, and marks those that no other paper could get past.
func (c *Client) failure(r web.Response) error {
	var nested struct{ Error struct{ Message string } }
	var flat struct{ Error string }
	_, _ = json.Unmarshal(r.Body, &nested), json.Unmarshal(r.Body, &flat) // It may be either, or a proxy's HTML.
	said := fmt.Sprintf("%s answered %d: %.300s", c.config.Vendor, r.Status, cmp.Or(nested.Error.Message, flat.Error, http.StatusText(r.Status)))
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
	}
	return errors.New(said)
}
