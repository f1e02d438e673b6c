// Package llm asks a language model for JSON of a given shape.
//
// Every answer is kept in the workspace under the hash of its request, so that
// running again, or going on after a failure, costs nothing. Nothing that a
// model says is trusted here or anywhere: callers check it, and send back what is wrong.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/internal/web"
	"paperaudit/schemas"
)

// Config names a model. It comes from flags and the environment, never from a workspace.
type Config struct {
	// Vendor is "anthropic", "openai" or "ollama".
	Vendor, Model string
	// Endpoint is the base URL, as the vendor's own clients take it; empty means the vendor's own.
	Endpoint string
	// Key is sent to the endpoint and nowhere else.
	Key string
	// ContextTokens is the size of the model's context; zero means the vendor's usual.
	ContextTokens int
	// TokenBudget stops the run before a request that could pass it; zero means none.
	TokenBudget int
	// Timeout is for each attempt; zero means ten minutes.
	Timeout time.Duration
	// DryRun counts requests and sends none.
	DryRun bool
}

// Usage is what a run asked of the model. In a dry run the requests are those that would be sent, and the input is an estimate.
type Usage struct {
	Requests, InputTokens, OutputTokens int
	// Reused counts the requests that a kept response answered.
	Reused int
}

// ErrStopped marks a failure that every further request would meet too: a bad key, an exhausted quota, a spent budget.
var ErrStopped = errors.New("the model run was stopped")

// errTruncated means that the answer was cut off at its limit of tokens.
var errTruncated = errors.New("the model's answer was cut off at its limit")

// Client talks to one model. It is safe for concurrent use.
type Client struct {
	config Config
	vendor vendor
	web    web.Client
	kept   *folder.Folder

	mutex sync.Mutex
	usage Usage
	// reserved is the most that the requests now under way can cost.
	reserved int
}

// New checks the configuration. Responses are kept in the workspace.
func New(config Config, workspace *folder.Folder) (*Client, error) {
	vendor, known := vendors[config.Vendor]
	switch {
	case !known:
		return nil, fmt.Errorf("there is no analyst %q", config.Vendor)
	case config.Model == "":
		return nil, fmt.Errorf("--analyst %s needs --model, with the name of a model", config.Vendor)
	case config.Key == "" && config.Endpoint == "" && vendor.keyVariable != "" && !config.DryRun:
		return nil, fmt.Errorf("--analyst %s needs a key: set %s", config.Vendor, vendor.keyVariable)
	case config.ContextTokens != 0 && config.ContextTokens < smallestContext:
		return nil, fmt.Errorf("--context-tokens must be at least %d, to hold the instructions, some text and an answer", smallestContext)
	}
	var err error
	if config.Endpoint, err = web.BaseURL(cmp.Or(config.Endpoint, vendor.endpoint)); err != nil {
		return nil, fmt.Errorf("--endpoint: %w", err)
	}
	config.ContextTokens = cmp.Or(config.ContextTokens, vendor.contextTokens)
	client := web.Client{Timeout: cmp.Or(config.Timeout, 10*time.Minute), Secret: config.Key, IsFinal: isOutOfQuota}
	return &Client{config: config, vendor: vendor, web: client, kept: workspace}, nil
}

// KeyVariable names the environment variable that holds a vendor's key; "" if it needs none.
func KeyVariable(vendor string) string { return vendors[vendor].keyVariable }

// Analyst is how a record names this model.
func (c *Client) Analyst() schemas.Analyst {
	return schemas.Analyst{Kind: schemas.AnalystModel, Name: c.config.Model, Version: c.config.Vendor}
}

// DryRun reports whether answers that were not kept come back empty.
func (c *Client) DryRun() bool { return c.config.DryRun }

// Usage is the total so far.
func (c *Client) Usage() Usage {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.usage
}

const (
	smallestContext = 8000
	// longestAnswer stays under the size from which Anthropic demands streaming.
	longestAnswer = 16000
	// bytesPerToken is low for English, so that tables and other scripts fit too.
	bytesPerToken = 3
)

func (c *Client) answerTokens() int { return min(longestAnswer, c.config.ContextTokens/4) }

// Room is how many bytes of material fit in a request beside its instructions,
// leaving space for the answer and for one round of repair.
func (c *Client) Room(instructions string) int {
	const schemaAndRepair = 1500
	return max(1000, (c.config.ContextTokens-2*c.answerTokens()-schemaAndRepair)*bytesPerToken-len(instructions))
}

// message is one turn of a conversation.
type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// request is what is asked, whichever vendor is asked.
type request struct {
	step, system string
	messages     []message
	schema       json.RawMessage
	answerTokens int
}

// answer is what came back.
type answer struct {
	text                      string
	inputTokens, outputTokens int
}

// complete returns the model's text, or "" in a dry run.
func (c *Client) complete(ctx context.Context, r request) (string, error) {
	r.answerTokens = c.answerTokens()
	body, err := c.vendor.body(c.config, r)
	if err != nil {
		return "", err
	}
	name := paths.Response(folder.Sum(append([]byte(c.config.Vendor+"\n"), body...)))
	if text, err := c.recall(name); text != "" || err != nil {
		return text, err
	}
	estimate := len(body) / bytesPerToken
	if c.config.DryRun {
		c.account(0, Usage{Requests: 1, InputTokens: estimate})
		return "", nil
	}
	if err := c.reserve(estimate + r.answerTokens); err != nil {
		return "", err
	}
	got, err := c.send(ctx, body)
	c.account(estimate+r.answerTokens, Usage{Requests: 1, InputTokens: got.inputTokens, OutputTokens: got.outputTokens})
	if err != nil {
		return "", err
	}
	return got.text, c.keep(name, r.step, got)
}

func (c *Client) send(ctx context.Context, body []byte) (answer, error) {
	header := c.vendor.header(c.config.Key)
	header.Set("Content-Type", "application/json")
	response, err := c.web.Do(ctx, http.MethodPost, c.config.Endpoint+c.vendor.path, header, body)
	if err != nil {
		return answer{}, fmt.Errorf("asking %s: %w", c.config.Vendor, err)
	}
	if response.Status != http.StatusOK {
		return answer{}, c.failure(response)
	}
	got, err := c.vendor.parse(response.Body, len(body))
	if got.inputTokens+got.outputTokens == 0 {
		// A server that reports no usage must not slip past the budget.
		got.inputTokens, got.outputTokens = len(body)/bytesPerToken, len(got.text)/bytesPerToken
	}
	return got, err
}

func (c *Client) reserve(tokens int) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	spent := c.usage.InputTokens + c.usage.OutputTokens
	if budget := c.config.TokenBudget; budget > 0 && spent+c.reserved+tokens > budget {
		return fmt.Errorf("%w: %d tokens are spent, and the next request could pass the budget of %d. Run again to go on; what has been answered is kept",
			ErrStopped, spent, budget)
	}
	c.reserved += tokens
	return nil
}

func (c *Client) account(release int, add Usage) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.reserved -= release
	c.usage = Usage{
		c.usage.Requests + add.Requests, c.usage.InputTokens + add.InputTokens, c.usage.OutputTokens + add.OutputTokens, c.usage.Reused + add.Reused,
	}
}

// recall returns "" for an answer that is missing or damaged. One of a newer version is an error, since a new answer could not be kept.
func (c *Client) recall(name string) (string, error) {
	data, _ := c.kept.Read(name) // A file that is not there holds no JSON.
	kept, err := jsonfile.Decode[schemas.KeptResponse](data)
	if errors.Is(err, schemas.ErrNewerVersion) {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	if err == nil && kept.Text != "" {
		c.account(0, Usage{Reused: 1})
		return kept.Text, nil
	}
	return "", nil
}

// keep stores an answer, unless it holds no JSON at all: recalling that would make a passing fault a lasting one.
func (c *Client) keep(name, step string, got answer) error {
	if !json.Valid([]byte(jsonfile.Embedded(got.text))) {
		return nil
	}
	data, err := schemas.Encode(&schemas.KeptResponse{
		Vendor: c.config.Vendor, Model: c.config.Model, Step: step,
		InputTokens: got.inputTokens, OutputTokens: got.outputTokens, Text: got.text,
	})
	if err == nil {
		_, err = c.kept.Keep(name, data)
	}
	return err
}
