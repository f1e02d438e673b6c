package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// largestGrammar is the size of schema, in bytes, near which Anthropic is reported to refuse it.
const largestGrammar = 3600

// fakeModel DIR starts an OpenAI-style server and sets $MODEL to its address. It answers each step with
// the file DIR/STEP.json, or DIR/STEP.repaired.json when it is asked to mend an answer, and with 400 if there is no file.
// A file that holds "refuse" is a refusal.
func fakeModel(ts *testscript.TestScript, _ bool, args []string) {
	answers := http.Dir(ts.MkAbs(args[0]))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Messages []struct{ Content string }
			Format   struct {
				Schema struct {
					Name   string
					Schema json.RawMessage
				} `json:"json_schema"`
			} `json:"response_format"`
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		step := request.Format.Schema.Name
		if size := len(request.Format.Schema.Schema); size > largestGrammar {
			http.Error(w, fmt.Sprintf(`{"error": {"message": "a schema of %d bytes is too complex"}}`, size), http.StatusBadRequest)
			return
		}
		if strings.Contains(string(request.Format.Schema.Schema), `"updated_section_registry"`) {
			step += ".later"
		}
		file, err := answers.Open(step + ".repaired.json")
		if err != nil || len(request.Messages) < 3 {
			file, err = answers.Open(step + ".json")
		}
		var answer json.RawMessage
		if err != nil || json.NewDecoder(file).Decode(&answer) != nil {
			http.Error(w, `{"error": {"message": "no answer for `+step+`"}}`, http.StatusBadRequest)
			return
		}
		if _ = file.Close(); string(answer) == `"refuse"` {
			fmt.Fprint(w, `{"choices": [{"message": {"refusal": "Not that."}, "finish_reason": "stop"}]}`)
			return
		}
		text, _ := json.Marshal(string(answer))
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}`, text)
	}))
	ts.Defer(server.Close)
	ts.Setenv("MODEL", server.URL)
}

// nowhere DIR TEXT... requires that no file in the tree holds any of the texts.
func nowhere(ts *testscript.TestScript, _ bool, args []string) {
	for _, file := range filesIn(ts, args[0]) {
		for _, text := range args[1:] {
			if strings.Contains(ts.ReadFile(args[0]+"/"+file), text) {
				ts.Fatalf("%s holds %q", file, text)
			}
		}
	}
}

// repeat FILE OLD N TEXT replaces OLD with N paragraphs of the text.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[2])
	ts.Check(err)
	replace(ts, false, []string{args[0], args[1], strings.Repeat(args[3]+`\n\n`, count)})
}

// capture NAME PATTERN sets a variable to the pattern's first group in the last output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}
