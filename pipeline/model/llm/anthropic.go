package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"paperaudit/internal/wording"
)

// longestUnstreamed, in tokens, is the limit above which Anthropic demands streaming.
const longestUnstreamed = 21_333

func anthropicHeader(key string) http.Header {
	return http.Header{"X-Api-Key": {key}, "Anthropic-Version": {"2023-06-01"}}
}

func anthropicBody(c Config, r request) ([]byte, error) {
	type typed struct {
		Type   string          `json:"type"`
		Schema json.RawMessage `json:"schema,omitempty"`
	}
	type output struct {
		Format typed  `json:"format"`
		Effort string `json:"effort,omitempty"`
	}
	wanted, thinking := output{typed{"json_schema", r.schema}, c.Effort}, typed{}
	if c.Effort == noEffort {
		wanted.Effort, thinking.Type = "", "disabled"
	}
	return json.Marshal(struct {
		Model     string    `json:"model"`
		MaxTokens int       `json:"max_tokens"`
		System    string    `json:"system"`
		Messages  []message `json:"messages"`
		Output    output    `json:"output_config"`
		Thinking  typed     `json:"thinking,omitzero"`
		Stream    bool      `json:"stream,omitempty"`
	}{c.Model, r.answerTokens, r.system, r.messages, wanted, thinking, r.answerTokens > longestUnstreamed})
}

type anthropicMessage struct {
	Content content
	// Text is a stream's next piece.
	Text        string
	StopReason  string                                 `json:"stop_reason"`
	StopDetails struct{ Category, Explanation string } `json:"stop_details"`
	Usage       struct {
		Input        int `json:"input_tokens"`
		CacheRead    int `json:"cache_read_input_tokens"`
		CacheWritten int `json:"cache_creation_input_tokens"`
		Output       int `json:"output_tokens"`
	}
}

func parseAnthropic(data []byte) (answer, error) {
	var m anthropicMessage
	read := func(data []byte) error { return json.Unmarshal(data, &m) }
	if bytes.HasPrefix(data, []byte("event:")) {
		read = m.readStream
	}
	if err := read(data); err != nil {
		return answer{}, unreadable(err)
	}
	got := answer{string(m.Content), m.Usage.Input + m.Usage.CacheRead + m.Usage.CacheWritten, m.Usage.Output}
	return got, stopped(m.StopReason, "end_turn", wording.Join(": ", m.StopDetails.Category, m.StopDetails.Explanation))
}

// readStream lays each event over the message so far.
func (m *anthropicMessage) readStream(stream []byte) error {
	var text strings.Builder
	for line := range bytes.Lines(stream) {
		data, isEvent := bytes.CutPrefix(line, []byte("data:"))
		if !isEvent {
			continue
		}
		m.Text = ""
		event := struct {
			Message, Delta *anthropicMessage
			Error          struct{ Message string }
		}{Message: m, Delta: m}
		if err := cmp.Or(json.Unmarshal(data, &event), json.Unmarshal(data, m)); err != nil {
			return err
		}
		if text.WriteString(m.Text); event.Error.Message != "" {
			m.StopReason, m.StopDetails.Explanation = "error", event.Error.Message
		}
	}
	m.Content = content(text.String())
	return nil
}
