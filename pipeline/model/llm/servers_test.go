package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Each stand-in here has one habit of a real server.

// standIn returns a client of a server that answers each request as it sees fit.
func standIn(t *testing.T, config Config, answer func(w http.ResponseWriter, body sent)) *Client {
	t.Helper()
	return clientOf(t, config, func(w http.ResponseWriter, r *http.Request) {
		var body sent
		if data, _ := io.ReadAll(r.Body); json.Unmarshal(data, &body) != nil {
			t.Errorf("the request is %s", data)
		}
		answer(w, body)
	})
}

func (s sent) limit() int { return s.MaxTokens + s.MaxCompletion + s.Options["num_predict"] }

// streamed is how Anthropic sends an answer that was asked for as a stream.
const streamed = `event: message_start
data: {"type":"message_start","message":{"content":[],"stop_reason":null,"usage":{"input_tokens":500,"output_tokens":1}}}

event: content_block_delta
data: {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"Hm."}}

event: content_block_delta
data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":%q}}

event: content_block_delta
data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":%q}}

event: message_delta
data: {"type":"message_delta","delta":{"stop_reason":%q},"usage":{"output_tokens":20}}

event: message_stop
data: {"type":"message_stop"}

`

// thinker needs so many tokens before it writes a word.
func thinker(t *testing.T, config Config, needs int) (*Client, *[]int) {
	var limits []int
	return standIn(t, config, func(w http.ResponseWriter, body sent) {
		limits = append(limits, body.limit())
		switch isStream := body.Stream != nil && *body.Stream; {
		case config.Vendor == "anthropic" && body.MaxTokens > 21333 && !isStream:
			http.Error(w, `{"error": {"message": "Streaming is required"}}`, http.StatusBadRequest)
		case isStream && body.limit() < needs:
			fmt.Fprintf(w, streamed, "", "", "max_tokens")
		case isStream:
			fmt.Fprintf(w, streamed, goodPet[:9], goodPet[9:], "end_turn")
		case body.limit() < needs:
			fmt.Fprint(w, envelope(config.Vendor, reply{reason: "long"}))
		default:
			fmt.Fprint(w, envelope(config.Vendor, reply{text: goodPet}))
		}
	}), &limits
}

func TestAModelThatThinksPastItsLimitGetsMoreRoomOnce(t *testing.T) {
	for vendor := range vendors {
		config := Config{Vendor: vendor, ContextTokens: 100_000}
		client, limits := thinker(t, config, 25_000)
		for _, material := range []string{"One.", "Two.", "One."} {
			if _, err := askForPet(t, client, material); err != nil {
				t.Errorf("%s: %v", vendor, err)
			}
		}
		if fmt.Sprint(*limits) != "[16000 32000 32000]" || client.Usage() != (Usage{Requests: 3, InputTokens: 1500, OutputTokens: 60, Reused: 1}) {
			t.Errorf("%s: the limits were %v, and the usage %+v", vendor, *limits, client.Usage())
		}
		client, limits = thinker(t, config, 90_000)
		if _, err := askForPet(t, client, "One."); err == nil || !strings.Contains(err.Error(), "--answer-tokens") || len(*limits) != 2 {
			t.Errorf("%s: got %v after the limits %v", vendor, err, *limits)
		}
	}
}

func TestATimeOutIsNotSentAgainAndCountsAgainstTheBudget(t *testing.T) {
	client, requests := serve(t, Config{Vendor: "openai", Timeout: 50 * time.Millisecond, TokenBudget: 25_000}, reply{hang: true})
	_, first := askForPet(t, client, "One.")
	_, second := askForPet(t, client, "Two.")
	if first == nil || !strings.Contains(first.Error(), "--request-timeout") || !errors.Is(second, ErrStopped) || requests.Load() > 1 {
		t.Errorf("got %v, then %v, after %d requests", first, second, requests.Load())
	}
}

func TestOllamaIsAskedOneThingAtATime(t *testing.T) {
	var underWay atomic.Int32
	client := standIn(t, Config{Vendor: "ollama"}, func(w http.ResponseWriter, _ sent) {
		if underWay.Add(1) > 1 {
			t.Error("a request waits in the server's queue, where its time runs out")
		}
		time.Sleep(5 * time.Millisecond)
		underWay.Add(-1)
		fmt.Fprint(w, envelope("ollama", reply{text: goodPet}))
	})
	var jobs sync.WaitGroup
	for i := range 4 {
		jobs.Go(func() {
			if _, err := askForPet(t, client, fmt.Sprint(i)); err != nil {
				t.Error(err)
			}
		})
	}
	jobs.Wait()
}

func TestEachServersFailureIsUnderstood(t *testing.T) {
	gemini := func(period, delay string) reply {
		return reply{status: 429, text: `[{"error": {"code": 429, "message": "Over your quota, please check your plan and billing details.",
			"details": [{"violations": [{"quotaId": "GenerateRequestsPer` + period + `PerProjectPerModel"}]}, {"retryDelay": "` + delay + `"}]}}]`}
	}
	ok := func(text string) reply { return reply{status: 200, text: text} }
	for name, c := range map[string]struct {
		vendor   string
		first    reply
		requests int32
		want     string
		stops    bool
	}{
		"a limit for the minute":   {"openai", gemini("Minute", "0.01s"), 2, "", false},
		"a delay of an hour":       {"openai", gemini("Minute", "3600s"), 1, "Over your quota", false},
		"a limit for the day":      {"openai", gemini("Day", "1s"), 1, "Over your quota", true},
		"no credit":                {"openai", reply{status: 402, text: `{"error": {"code": 402, "message": "Insufficient credits"}}`}, 1, "Insufficient credits", true},
		"an error in a success":    {"openai", ok(`{"error": {"message": "The upstream model is gone"}}`), 1, "upstream model is gone", false},
		"no credit in a success":   {"openai", ok(`{"error": {"code": 402, "message": "Top up"}}`), 1, "Top up", true},
		"an error in a choice":     {"openai", ok(`{"choices": [{"finish_reason": "error", "error": {"message": "Provider hung up"}}]}`), 1, "Provider hung up", false},
		"Ollama's error":           {"ollama", ok(`{"error": "the runner has crashed"}`), 1, "runner has crashed", false},
		"an error in a stream":     {"anthropic", ok("event: error\ndata: {\"error\": {\"message\": \"Overloaded\"}}\n\n"), 1, "Overloaded", false},
		"a refusal in words":       {"openai", ok(`{"choices": [{"message": {"refusal": "Not that."}, "finish_reason": "stop"}]}`), 1, "Not that.", false},
		"an effort that it lacks":  {"ollama", reply{status: 400, text: `{"error": "\"small\" does not support thinking"}`}, 1, "--effort", true},
		"content in several parts": {"openai", ok(fmt.Sprintf(`{"choices": [{"message": {"content": [{"type": "text", "text": %q}]}, "finish_reason": "stop"}]}`, goodPet)), 1, "", false},
		"a refusal with its cause": {
			"anthropic", ok(`{"content": [], "stop_reason": "refusal", "stop_details": {"category": "bio", "explanation": "It is about germs."}}`), 1, "bio: It is about germs.", false,
		},
	} {
		client, requests := serve(t, Config{Vendor: c.vendor}, c.first, reply{text: goodPet})
		_, err := askForPet(t, client, "Please.")
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) || errors.Is(err, ErrStopped) != c.stops || requests.Load() != c.requests {
			t.Errorf("%s: got %v after %d requests", name, err, requests.Load())
		}
	}
}

func TestTheAnswersLimitIsGivenUnderTheNameThatTheServerKnows(t *testing.T) {
	for server, known := range map[string]func(http.ResponseWriter, sent) int{
		"Ollama's /v1": func(_ http.ResponseWriter, body sent) int { return body.MaxTokens },
		"Mistral": func(w http.ResponseWriter, body sent) int {
			if body.MaxCompletion > 0 {
				http.Error(w, `{"message": {"detail": [{"type": "extra_forbidden", "loc": ["body", "max_completion_tokens"]}]}}`, http.StatusUnprocessableEntity)
				return -1
			}
			return body.MaxTokens
		},
		"a proxy of OpenAI": func(w http.ResponseWriter, body sent) int {
			if body.MaxTokens > 0 {
				http.Error(w, `{"error": {"message": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."}}`, http.StatusBadRequest)
				return -1
			}
			return body.MaxCompletion
		},
	} {
		var limits []int
		client := standIn(t, Config{Vendor: "openai"}, func(w http.ResponseWriter, body sent) {
			if limits = append(limits, known(w, body)); limits[len(limits)-1] >= 0 {
				fmt.Fprint(w, envelope("openai", reply{text: goodPet}))
			}
		})
		_, first := askForPet(t, client, "One.")
		_, second := askForPet(t, client, "Two.")
		if got := strings.Replace(fmt.Sprint(limits), "[-1 ", "[", 1); first != nil || second != nil || got != "[16000 16000]" {
			t.Errorf("%s: got %v and %v, with the limits %v", server, first, second, limits)
		}
	}
}

func TestAPromptThatTheServerCutIsAnError(t *testing.T) {
	// The first request counts as one token for each word of its material.
	for _, c := range []struct {
		words, window int
		isCut         bool
	}{{13_000, 2050, true}, {4200, 4096, true}, {13_000, 3000, true}, {13_000, 32_768, false}, {4096, 32_768, false}, {13_000, 0, false}} {
		overhead := 0
		client := standIn(t, Config{Vendor: "openai"}, func(w http.ResponseWriter, body sent) {
			words := len(strings.Fields(fmt.Sprint(body.Messages)))
			overhead = cmp.Or(overhead, words-c.words)
			fmt.Fprint(w, strings.Replace(envelope("openai", reply{text: goodPet}), "500", fmt.Sprint(min(words-overhead, c.window)), 1))
		})
		if _, err := askForPet(t, client, strings.Repeat("word ", c.words)); errors.Is(err, errOverContext) != c.isCut || !c.isCut && err != nil {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestAServerThatEnforcesNoSchemaStillShowsItToTheModel(t *testing.T) {
	for _, vendor := range []string{"openai", "ollama"} {
		client := standIn(t, Config{Vendor: vendor}, func(w http.ResponseWriter, body sent) {
			text := `{"pet": "Rex"}`
			if strings.Contains(body.Messages[0].Content, `"legs"`) {
				text = goodPet
			}
			fmt.Fprint(w, envelope(vendor, reply{text: text}))
		})
		if _, err := askForPet(t, client, "Please."); err != nil || client.Usage().Requests != 1 {
			t.Errorf("%s: got %v after %+v", vendor, err, client.Usage())
		}
	}
}

func TestEffortAndLimitAreSentAsEachVendorNamesThem(t *testing.T) {
	for want, config := range map[string]Config{
		`"effort":"low"}`: {Vendor: "anthropic", Effort: "low"}, `}}},"thinking":{"type":"disabled"}`: {Vendor: "anthropic", Effort: "none"},
		`"reasoning_effort":"high"`: {Vendor: "openai", Effort: "high"}, `"max_tokens":40000`: {Vendor: "openai", AnswerTokens: 40_000},
		`"think":false`: {Vendor: "ollama", Effort: "none"}, `"think":"low"`: {Vendor: "ollama", Effort: "low"},
	} {
		client := clientOf(t, config, func(w http.ResponseWriter, r *http.Request) {
			if data, _ := io.ReadAll(r.Body); !strings.Contains(string(data), want) {
				t.Errorf("no %s in %s", want, data)
			}
			fmt.Fprint(w, envelope(config.Vendor, reply{text: goodPet}))
		})
		if _, err := askForPet(t, client, "Please."); err != nil {
			t.Error(err)
		}
	}
}
