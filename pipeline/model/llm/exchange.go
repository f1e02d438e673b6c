package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"net/http"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/internal/web"
)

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
	// hasOldName has the limit sent as max_tokens, which is all that many copies of OpenAI's API know.
	hasOldName bool
}

// characters is the length of the prompt, counting a run of spaces as one.
func (r request) characters() (n int) {
	for _, turn := range withSystem(r) {
		for word := range strings.FieldsSeq(turn.Content) {
			n += utf8.RuneCountInString(word) + 1
		}
	}
	return n
}

// answer is what came back.
type answer struct {
	text                      string
	inputTokens, outputTokens int
}

// complete returns the model's text, or "" in a dry run.
func (c *Client) complete(ctx context.Context, r request) (string, error) {
	// An answer is kept under the plain form of its request, whatever had to be done for this server.
	r.answerTokens = c.answerTokens()
	plain, err := c.vendor.body(c.config, r)
	if err != nil {
		return "", err
	}
	name := paths.Response(folder.Sum(append([]byte(c.config.Vendor+"\n"), plain...)))
	if text, err := c.recall(name); text != "" || err != nil {
		return text, err
	}
	if !c.isHosted {
		// Such a server may ignore the schema. One that enforces it seldom shows it to the model.
		r.system += "\n\nAnswer with JSON of this schema, and nothing else:\n" + string(r.schema)
	}
	if c.config.DryRun {
		c.account(0, Usage{Requests: 1, InputTokens: len(plain) / bytesPerToken})
		return "", nil
	}
	got, err := c.negotiate(ctx, r)
	if err != nil {
		return "", err
	}
	return got.text, c.keep(name, r.step, got)
}

// negotiate sends a request, and again for each thing that its failure teaches about the server.
func (c *Client) negotiate(ctx context.Context, r request) (answer, error) {
	if err := c.turns.Acquire(ctx, 1); err != nil {
		return answer{}, err
	}
	defer c.turns.Release(1)
	raised := cmp.Or(c.config.AnswerTokens, max(r.answerTokens, min(2*r.answerTokens, c.config.ContextTokens-r.characters()/bytesPerToken)))
	for isLengthened := false; ; {
		if r.hasOldName = !c.wantsNewName.Load(); c.thinksLong.Load() {
			r.answerTokens = raised
		}
		got, err := c.send(ctx, r)
		// No tokeniser needs a token for each byte of an answer, so most of the limit went on something else.
		thoughtTooLong := errors.Is(err, errTruncated) && len(got.text) < max(got.outputTokens, 1)
		switch {
		case errors.Is(err, errOldName) && r.hasOldName:
			c.wantsNewName.Store(true)
		case !c.isHosted && fillsWindow(got.inputTokens) && !errors.Is(err, errOverContext):
			if isLengthened {
				return got, cutAt(got.inputTokens)
			}
			// It may be chance. Then a longer prompt has another count.
			r.system, isLengthened = r.system+"\n\nRead all that follows before you write any of your answer.", true
		case thoughtTooLong && r.answerTokens < raised:
			c.thinksLong.Store(true)
		case thoughtTooLong:
			return got, fmt.Errorf("the model spent its %d tokens on thinking; lower --effort, or raise --answer-tokens", r.answerTokens)
		default:
			return got, err
		}
	}
}

func (c *Client) send(ctx context.Context, r request) (got answer, err error) {
	body, err := c.vendor.body(c.config, r)
	estimate, timedOut := len(body)/bytesPerToken, 0
	if err == nil {
		err = c.reserve(estimate + r.answerTokens)
	}
	if err != nil {
		return got, err
	}
	defer func() {
		c.account(estimate+r.answerTokens, Usage{Requests: 1, InputTokens: got.inputTokens, OutputTokens: got.outputTokens, TimedOut: timedOut})
	}()
	header := c.vendor.header(c.config.Key)
	header.Set("Content-Type", "application/json")
	response, err := c.web.Do(ctx, http.MethodPost, c.config.Endpoint+c.vendor.path, header, body)
	switch {
	case errors.Is(err, web.ErrTimeout):
		timedOut = 1
		return answer{inputTokens: estimate, outputTokens: r.answerTokens}, fmt.Errorf("asking %s: %w; allow more with --request-timeout", c.config.Vendor, err)
	case err != nil:
		return got, fmt.Errorf("asking %s: %w", c.config.Vendor, err)
	case response.Status != http.StatusOK:
		return got, c.failure(response)
	}
	if got, err = c.vendor.parse(response.Body); !c.isHosted && c.wasCut(r.characters(), got.inputTokens) {
		err = cutAt(got.inputTokens)
	}
	if got.inputTokens+got.outputTokens == 0 {
		// A server that reports no usage must not slip past the budget.
		got.inputTokens, got.outputTokens = estimate, len(got.text)/bytesPerToken
	}
	return got, err
}

// wasCut tells from too few tokens read that the server dropped some of the prompt in silence.
func (c *Client) wasCut(characters, read int) bool {
	const mostCharactersPerToken = 8
	// No window is smaller, but some servers count only what they had not cached.
	isWindow := read >= smallestWindow/2 || c.config.Vendor == "ollama" && read > 0
	return isWindow && characters > read*mostCharactersPerToken
}

// smallestWindow is the least context that a server is known to default to.
const smallestWindow = 2048

// fillsWindow holds for the counts at which Ollama cuts a prompt: its context, or half of that and two.
func fillsWindow(read int) bool {
	return read >= smallestWindow && (bits.OnesCount(uint(read)) == 1 || bits.OnesCount(uint(read-2)) == 1)
}

func cutAt(read int) error {
	return fmt.Errorf("the server read only %d tokens of the prompt: %w, or enlarge it, as --analyst ollama does for Ollama", read, errOverContext)
}
