package schemas

import (
	"bytes"
	"encoding/json"
	"testing"
)

// Ids and seals are hashes of stored files, so a change of library must not move a byte.
func TestEncodeGivesTheBytesOfEncodingJSON(t *testing.T) {
	value := struct {
		Text    string
		Number  json.Number
		Raw     json.RawMessage
		Floats  []float64
		Map     map[string][]int
		Empty   struct{}
		None    []string
		Omitted OptionalInt `json:",omitempty"`
		Null    OptionalString
	}{
		Text: "<a & b>\u2028\x1b\b é", Number: "1.50", Raw: json.RawMessage(`{"b":[1.0,{}],"a":"\u00e9"}`),
		Floats: []float64{1, 1e-7, 1e21, 0.1}, Map: map[string][]int{"é": {1}, "Z": nil, "a": {}},
	}
	got, err := Encode(&value)
	var want bytes.Buffer
	encoder := json.NewEncoder(&want)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if wantErr := encoder.Encode(value); err != nil || wantErr != nil || string(got) != want.String() {
		t.Errorf("got %s, %v\nwant %s, %v", got, err, &want, wantErr)
	}
}
