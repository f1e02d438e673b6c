package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"paperaudit/internal/wording"
)

// vendor is one API.
type vendor struct {
	endpoint, path, keyVariable string
	// contextTokens is assumed unless the user gives the model's own.
	contextTokens int
	// atOnce is set for a server that queues further requests, whose time would run out while they wait.
	atOnce int
	header func(key string) http.Header
	body   func(Config, request) ([]byte, error)
	// parse returns the usage even with an error.
	parse func(response []byte) (answer, error)
}

var vendors = map[string]vendor{
	"anthropic": {"https://api.anthropic.com", "/v1/messages", "ANTHROPIC_API_KEY", 200_000, 0, anthropicHeader, anthropicBody, parseAnthropic},
	"openai":    {"https://api.openai.com/v1", "/chat/completions", "OPENAI_API_KEY", 128_000, 0, bearer, openAIBody, parseOpenAI},
	"ollama":    {"http://127.0.0.1:11434", "/api/chat", "", 32_000, 1, bearer, ollamaBody, parseOllama},
}

const noEffort = "none"

func bearer(key string) http.Header {
	if key == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + key}}
}

func withSystem(r request) []message { return append([]message{{"system", r.system}}, r.messages...) }

// content is a text, which may be sent as a list of blocks of which some are thinking.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var blocks []struct{ Type, Text string }
	if json.Unmarshal(data, &blocks) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, block := range blocks {
		if block.Type == "text" {
			*c += content(block.Text)
		}
	}
	return nil
}

// stopped is nil only for the reason that marks a complete answer. The details are the server's own words, if any.
func stopped(reason, complete, details string) error {
	var err error
	switch reason {
	case complete:
		return nil
	case "max_tokens", "length":
		return errTruncated
	case "model_context_window_exceeded":
		return errOverContext
	case "refusal", "content_filter":
		err = ErrRefused
	default:
		err = fmt.Errorf("the model stopped early, for the reason %.40q", reason)
	}
	if details != "" {
		return fmt.Errorf("%w (%.300s)", err, wording.OneLine(details))
	}
	return err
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
	limit, oldLimit := r.answerTokens, 0
	if r.hasOldName {
		limit, oldLimit = oldLimit, limit
	}
	return json.Marshal(struct {
		Model    string    `json:"model"`
		Limit    int       `json:"max_completion_tokens,omitempty"`
		OldLimit int       `json:"max_tokens,omitempty"`
		Effort   string    `json:"reasoning_effort,omitempty"`
		Messages []message `json:"messages"`
		Format   format    `json:"response_format"`
	}{c.Model, limit, oldLimit, c.Effort, withSystem(r), format{"json_schema", namedSchema{r.step, true, r.schema}}})
}

func parseOpenAI(data []byte) (answer, error) {
	var response struct {
		Choices []struct {
			Message      struct{ Content, Refusal content }
			FinishReason string `json:"finish_reason"`
			Error        struct{ Message string }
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
	got := answer{string(choice.Message.Content), response.Usage.Input, response.Usage.Output}
	if choice.Message.Refusal != "" {
		return got, stopped("refusal", "stop", string(choice.Message.Refusal))
	}
	return got, stopped(choice.FinishReason, "stop", choice.Error.Message)
}

// ollamaBody sets the context and forbids cutting the prompt, which the server otherwise does in silence.
func ollamaBody(c Config, r request) ([]byte, error) {
	var think json.RawMessage
	if c.Effort == noEffort {
		think = []byte("false")
	} else if c.Effort != "" {
		think = strconv.AppendQuote(nil, c.Effort)
	}
	return json.Marshal(struct {
		Model    string          `json:"model"`
		Messages []message       `json:"messages"`
		Format   json.RawMessage `json:"format"`
		Think    json.RawMessage `json:"think,omitempty"`
		Stream   bool            `json:"stream"`
		Truncate bool            `json:"truncate"`
		Shift    bool            `json:"shift"`
		Options  map[string]int  `json:"options"`
	}{Model: c.Model, Messages: withSystem(r), Format: r.schema, Think: think, Options: map[string]int{"num_ctx": c.ContextTokens, "num_predict": r.answerTokens}})
}

func parseOllama(data []byte) (answer, error) {
	var response struct {
		Message    struct{ Content string }
		DoneReason string `json:"done_reason"`
		Input      int    `json:"prompt_eval_count"`
		Output     int    `json:"eval_count"`
	}
	if err := json.Unmarshal(data, &response); err != nil {
		return answer{}, unreadable(err)
	}
	return answer{response.Message.Content, response.Input, response.Output}, stopped(response.DoneReason, "stop", "")
}
