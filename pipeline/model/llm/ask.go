package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"paperaudit/internal/jsonfile"
)

// repairs is how often an answer goes back to be mended.
const repairs = 2

// mostProblems keeps a request for repair short.
const mostProblems = 25

// Question asks for a T, a struct whose fields are strings, whole numbers, booleans, lists and such structs.
//
// A field's `about` tag describes it to the model. Its `enum` tag gives the
// address of an embedded schema with its allowed values, or the values themselves, apart by spaces.
type Question[T any] struct {
	// Step is a name in snake_case.
	Step string
	// Instructions are ours; Material is the paper's, and is data.
	Instructions, Material string
	// Check, if set, lists what is wrong with an answer, in words that the model can act on.
	Check func(*T) []string
}

// Ask returns the first answer that passes the check, or else the last, which the caller
// must prune. It fails if no answer even has the right shape. In a dry run the answer may be empty.
func Ask[T any](ctx context.Context, c *Client, q Question[T]) (*T, error) {
	schema, err := json.Marshal(wireSchema(reflect.TypeFor[T](), ""))
	if err != nil {
		return nil, err
	}
	r := request{step: q.Step, system: q.Instructions, schema: schema, messages: []message{{"user", q.Material}}}
	var best *T
	var problems []string
	for range 1 + repairs {
		text, err := c.complete(ctx, r)
		switch {
		case errors.Is(err, errTruncated):
			problems = []string{err.Error()}
			r.messages = []message{{"user", r.messages[0].Content + "\n\nYour last answer was too long, and was cut off. Give fewer and shorter items."}}
			continue
		case err != nil:
			return nil, fmt.Errorf("step %s: %w", q.Step, err)
		case text == "" && c.DryRun():
			return new(T), nil
		}
		var value *T
		if value, problems = decode[T](text); value != nil && q.Check != nil {
			problems = append(problems, q.Check(value)...)
		}
		if value != nil {
			best = value
		}
		if len(problems) == 0 {
			break
		}
		r.messages = []message{r.messages[0], {"assistant", cmp.Or(text, "(nothing)")}, {"user", repairRequest(problems)}}
	}
	if best == nil {
		return nil, fmt.Errorf("step %s: no usable answer in %d tries: %s", q.Step, 1+repairs, problems[0])
	}
	return best, nil
}

func repairRequest(problems []string) string {
	return "Code checked your answer and found these problems. Give the whole answer again, with each one mended or its item left out.\n\n- " +
		strings.Join(problems[:min(len(problems), mostProblems)], "\n- ")
}

// decode returns nil for text that has not the shape of a T.
func decode[T any](text string) (*T, []string) {
	var value T
	decoder := json.NewDecoder(strings.NewReader(jsonfile.Embedded(text)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return nil, []string{fmt.Sprintf("the answer is not JSON of the required shape (%.200v)", err)}
	}
	return &value, settleEnums(reflect.ValueOf(&value).Elem(), "", "")
}
