package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"paperaudit/internal/folder"
)

const key = "sk-test-0123456789"

type pet struct {
	Name  string   `json:"name" about:"What it is called."`
	Kind  string   `json:"kind" enum:"guinea_pig cat"`
	Roles []string `json:"roles" enum:"record.schema.json#/$defs/claim/properties/role"`
	Legs  int      `json:"legs"`
}

const goodPet = `{"name": "Rex", "kind": "Guinea Pig", "roles": ["main"], "legs": 4}`

// reply is what a server does with one request. With no status it answers text, stopping for the reason given.
type reply struct {
	status       int
	header       map[string]string
	text, reason string
	hang         bool
}

type sent struct {
	Model, System   string
	Messages        []message
	MaxTokens       int `json:"max_tokens"`
	MaxCompletion   int `json:"max_completion_tokens"`
	Format          map[string]any
	Stream          *bool
	Truncate, Shift *bool
	Options         map[string]int
	OutputConfig    struct {
		Format struct {
			Type   string
			Schema map[string]any
		}
	} `json:"output_config"`
	ResponseFormat struct {
		Type       string
		JSONSchema struct {
			Name   string
			Strict bool
			Schema map[string]any
		} `json:"json_schema"`
	} `json:"response_format"`
}

// breaksRules holds a request to what its vendor documents.
func breaksRules(vendor string, r *http.Request, body sent) bool {
	isOff := func(flag *bool) bool { return flag != nil && !*flag }
	switch format := body.ResponseFormat; vendor {
	case "anthropic":
		return r.URL.Path != "/v1/messages" || r.Header.Get("X-Api-Key") != key || r.Header.Get("Anthropic-Version") == "" || body.System == "" ||
			body.Messages[0].Role != "user" || body.MaxTokens < 1 || body.MaxTokens > 21333 || body.OutputConfig.Format.Type != "json_schema" || !isPortable(body.OutputConfig.Format.Schema)
	case "openai":
		return r.URL.Path != "/chat/completions" || r.Header.Get("Authorization") != "Bearer "+key || (body.MaxTokens > 0) == (body.MaxCompletion > 0) ||
			format.Type != "json_schema" || !format.JSONSchema.Strict || format.JSONSchema.Name == "" || !isPortable(format.JSONSchema.Schema)
	}
	return r.URL.Path != "/api/chat" || !isOff(body.Stream) || !isOff(body.Truncate) || !isOff(body.Shift) || body.Options["num_ctx"] < smallestContext || !isPortable(body.Format)
}

// isPortable wants closed objects with every field required, and no keyword that a vendor refuses.
func isPortable(schema map[string]any) bool {
	for keyword := range schema {
		if !slices.Contains([]string{"type", "description", "enum", "items", "properties", "required", "additionalProperties"}, keyword) {
			return false
		}
	}
	fields, _ := schema["properties"].(map[string]any)
	required, _ := schema["required"].([]any)
	for _, field := range fields {
		if !isPortable(field.(map[string]any)) {
			return false
		}
	}
	items, isList := schema["items"].(map[string]any)
	return schema["type"] != nil && (!isList || isPortable(items)) && (schema["type"] != "object" || schema["additionalProperties"] == false && len(required) == len(fields))
}

func envelope(vendor string, r reply) string {
	text, _ := json.Marshal(r.text)
	reason := map[string]map[string]string{
		"anthropic": {"": "end_turn", "long": "max_tokens", "refused": "refusal"},
		"openai":    {"": "stop", "long": "length", "refused": "content_filter"},
		"ollama":    {"": "stop", "long": "length", "refused": "refusal"},
	}[vendor][r.reason]
	return fmt.Sprintf(map[string]string{
		"anthropic": `{"content": [{"type": "thinking"}, {"type": "text", "text": %s}], "stop_reason": %q, "usage": {"input_tokens": 500, "output_tokens": 20}}`,
		"openai":    `{"choices": [{"message": {"content": %s, "refusal": null}, "finish_reason": %q}], "usage": {"prompt_tokens": 500, "completion_tokens": 20}}`,
		"ollama":    `{"message": {"content": %s}, "done_reason": %q, "prompt_eval_count": 500, "eval_count": 20}`,
	}[vendor], text, reason)
}

// serve returns a client whose server gives the replies in turn, and then the last again.
func serve(t *testing.T, config Config, replies ...reply) (*Client, *atomic.Int32) {
	t.Helper()
	var requests atomic.Int32
	return clientOf(t, config, func(w http.ResponseWriter, r *http.Request) {
		var body sent
		data, _ := io.ReadAll(r.Body)
		if err := json.Unmarshal(data, &body); err != nil || breaksRules(config.Vendor, r, body) {
			t.Errorf("the request breaks the API's rules: %s %s", r.URL, data)
		}
		next := replies[min(int(requests.Add(1)), len(replies))-1]
		for name, value := range next.header {
			w.Header().Set(name, value)
		}
		switch {
		case next.hang:
			<-r.Context().Done()
		case next.status != 0:
			w.WriteHeader(next.status)
			fmt.Fprint(w, next.text)
		default:
			fmt.Fprint(w, envelope(config.Vendor, next))
		}
	}), &requests
}

func clientOf(t *testing.T, config Config, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	workspace, err := folder.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	config.Model, config.Endpoint, config.Key = "small", server.URL+"/", key
	client, err := New(config, workspace)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func askForPet(t *testing.T, c *Client, material string) (*pet, error) {
	return Ask(t.Context(), c, Question[pet]{Step: "pet", Instructions: "Name a pet.", Material: material, Check: func(p *pet) []string {
		if p.Legs != 4 {
			return []string{"count again"}
		}
		return nil
	}})
}

func TestEachVendor(t *testing.T) {
	good, soon := reply{text: goodPet}, map[string]string{"Retry-After": "0"}
	for name, c := range map[string]struct {
		replies  []reply
		requests int32
		// want is a part of the error, and empty for success.
		want  string
		stops bool
	}{
		"answers":            {[]reply{good}, 1, "", false},
		"chatters":           {[]reply{{text: "Sure {here}:\n```json\n" + goodPet + "\n```"}}, 1, "", false},
		"is busy":            {[]reply{{status: 529, header: soon}, {status: 429, header: map[string]string{"Retry-After": "0"}}, good}, 3, "", false},
		"stays busy":         {[]reply{{status: 503, header: soon, text: "<html>"}}, 5, "503", false},
		"says not to retry":  {[]reply{{status: 500, header: map[string]string{"X-Should-Retry": "false"}}}, 1, "500", false},
		"asks for an hour":   {[]reply{{status: 429, header: map[string]string{"Retry-After": "3600"}}}, 1, "429", false},
		"is out of quota":    {[]reply{{status: 429, text: `{"error": {"type": "insufficient_quota", "message": "Pay up."}}`}}, 1, "Pay up", true},
		"echoes a bad key":   {[]reply{{status: 401, text: `{"error": {"message": "Wrong key ` + key + `"}}`}}, 1, "Wrong key [key]", true},
		"redirects":          {[]reply{{status: 307, header: map[string]string{"Location": "/elsewhere"}}}, 1, "Redirects are not followed", true},
		"finds it too long":  {[]reply{{status: 400, text: `{"error": "prompt is too long"}`}}, 1, "--context-tokens", false},
		"refuses":            {[]reply{{reason: "refused"}}, 1, "refused", false},
		"is cut off once":    {[]reply{{text: goodPet[:40], reason: "long"}, good}, 2, "", false},
		"is always cut off":  {[]reply{{text: goodPet[:40], reason: "long"}}, 3, "cut off", false},
		"mends its answer":   {[]reply{{text: "No."}, {text: strings.Replace(goodPet, "4", "3", 1)}, good}, 3, "", false},
		"never gives JSON":   {[]reply{{text: "No."}}, 3, "no usable answer", false},
		"is some other site": {[]reply{{status: 200, text: "<html>"}}, 1, "not that of this API", false},
	} {
		for vendor := range vendors {
			client, requests := serve(t, Config{Vendor: vendor}, c.replies...)
			got, err := askForPet(t, client, "Please.")
			if c.want == "" && (err != nil || got.Kind != "guinea_pig" || got.Legs != 4) || c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)) ||
				errors.Is(err, ErrStopped) != c.stops || requests.Load() != c.requests {
				t.Errorf("%s %s: got %+v, %v after %d requests", vendor, name, got, err, requests.Load())
			}
		}
	}
}

func TestAnswerIsPaidForOnceAndTheKeyIsNeverKept(t *testing.T) {
	client, requests := serve(t, Config{Vendor: "anthropic"}, reply{text: strings.Replace(goodPet, "Rex", key, 1)})
	for _, material := range []string{"Please.", "Please.", "Another."} {
		if _, err := askForPet(t, client, material); err != nil {
			t.Fatal(err)
		}
	}
	if usage := client.Usage(); requests.Load() != 2 || usage != (Usage{Requests: 2, InputTokens: 1000, OutputTokens: 40, Reused: 1}) {
		t.Errorf("%d requests, %+v", requests.Load(), usage)
	}
	root := os.DirFS(client.kept.Path("."))
	files, _ := fs.Glob(root, "data/responses/*/*.json")
	for _, file := range files {
		if data, _ := fs.ReadFile(root, file); strings.Contains(string(data), key) || len(files) != 2 {
			t.Errorf("%s of %d holds %s", file, len(files), data)
		}
	}
}

func TestBudgetStopsBeforeTheRequestThatCouldPassIt(t *testing.T) {
	client, requests := serve(t, Config{Vendor: "openai", ContextTokens: smallestContext, TokenBudget: 2800}, reply{text: goodPet})
	_, first := askForPet(t, client, "One.")
	if _, second := askForPet(t, client, "Two."); first != nil || !errors.Is(second, ErrStopped) || requests.Load() != 1 {
		t.Errorf("got %v, then %v, after %d requests", first, second, requests.Load())
	}
}

func TestDryRunSendsNothing(t *testing.T) {
	client, requests := serve(t, Config{Vendor: "ollama", DryRun: true}, reply{text: goodPet})
	if _, err := askForPet(t, client, strings.Repeat("word ", 600)); err != nil || requests.Load() != 0 || client.Usage().Requests != 1 || client.Usage().InputTokens < 1000 {
		t.Errorf("%v, %d requests, %+v", err, requests.Load(), client.Usage())
	}
}

func TestPromptThatOllamaCutIsAnError(t *testing.T) {
	client, _ := serve(t, Config{Vendor: "ollama"}, reply{text: goodPet})
	if _, err := askForPet(t, client, strings.Repeat("word ", 4000)); !errors.Is(err, errOverContext) {
		t.Errorf("got %v", err)
	}
}

func TestConfigurationIsChecked(t *testing.T) {
	for want, config := range map[string]Config{
		"--model": {Vendor: "openai"}, "ANTHROPIC_API_KEY": {Vendor: "anthropic", Model: "m"}, "--endpoint": {Vendor: "ollama", Model: "m", Endpoint: "localhost:1"},
	} {
		if _, err := New(config, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}
