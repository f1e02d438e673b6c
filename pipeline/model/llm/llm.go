// Package llm asks a language model for JSON of a given shape.
//
// Every answer is kept in the workspace under the hash of its request, so that
// running again, or going on after a failure, costs nothing. Nothing that a
// model says is trusted here or anywhere: callers check it, and send back what is wrong.
package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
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
	// AnswerTokens limits each answer with the thinking before it. Zero means a usual limit, which is doubled if thinking fills it.
	AnswerTokens int
	// Effort is how hard the model thinks: "none", "low", "medium" or "high". Empty leaves it to the model.
	Effort string
	// AtOnce is how many requests may be under way; zero means the vendor's usual.
	AtOnce int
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
	// TimedOut counts the requests that got no answer in time. Their tokens are the most that they could cost.
	TimedOut int
}

// ErrStopped marks a failure that every further request would meet too: a bad key, an exhausted quota, a spent budget.
var ErrStopped = errors.New("the model run was stopped")

// Client talks to one model. It is safe for concurrent use.
type Client struct {
	config Config
	vendor vendor
	web    web.Client
	kept   *folder.Folder
	turns  *semaphore.Weighted
	// isHosted is set for the vendor's own service. Less can be assumed of a server that copies its API.
	isHosted bool
	// What the run has learnt of the server: that it wants the limit under OpenAI's newer name, and that its model thinks at length.
	wantsNewName, thinksLong atomic.Bool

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
	case config.AnswerTokens > cmp.Or(config.ContextTokens, vendor.contextTokens)/2:
		return nil, fmt.Errorf("--answer-tokens may be half of the context at most, which is %d; give the model's real size with --context-tokens",
			cmp.Or(config.ContextTokens, vendor.contextTokens)/2)
	}
	var err error
	if config.Endpoint, err = web.BaseURL(cmp.Or(config.Endpoint, vendor.endpoint)); err != nil {
		return nil, fmt.Errorf("--endpoint: %w", err)
	}
	config.ContextTokens = cmp.Or(config.ContextTokens, vendor.contextTokens)
	c := &Client{
		config: config, vendor: vendor, kept: workspace, isHosted: vendor.keyVariable != "" && config.Endpoint == vendor.endpoint,
		web:   web.Client{Timeout: cmp.Or(config.Timeout, 10*time.Minute), Secret: config.Key, IsBilled: true, Amend: amend},
		turns: semaphore.NewWeighted(int64(cmp.Or(config.AtOnce, vendor.atOnce, math.MaxInt))),
	}
	c.wantsNewName.Store(c.isHosted)
	return c, nil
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
	// usualAnswer is within what older models, which do not think, can be asked for.
	usualAnswer = 16000
	// bytesPerToken is low for English, so that tables and other scripts fit too.
	bytesPerToken = 3
)

// textTokens is the room for an answer's text, without any thinking.
func (c *Client) textTokens() int { return min(usualAnswer, c.config.ContextTokens/4) }

func (c *Client) answerTokens() int { return cmp.Or(c.config.AnswerTokens, c.textTokens()) }

// Room is how many bytes of material fit in a request beside its instructions,
// leaving space for the answer and for one round of repair.
func (c *Client) Room(instructions string) int {
	const schemaAndRepair = 1500
	return max(1000, (c.config.ContextTokens-c.answerTokens()-c.textTokens()-schemaAndRepair)*bytesPerToken-len(instructions))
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
		c.usage.Requests + add.Requests, c.usage.InputTokens + add.InputTokens, c.usage.OutputTokens + add.OutputTokens,
		c.usage.Reused + add.Reused, c.usage.TimedOut + add.TimedOut,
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
