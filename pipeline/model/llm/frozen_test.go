package llm

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

func TestAKeptResponseOfVersion1IsRecalledAndANewerOneRefused(t *testing.T) {
	const name = "data/responses/c1/c15134123d73d6ba54e48f57ec2900a14ab9e5fead6b74b5963492bda0a65fb2.json"
	frozen, err := os.ReadFile("../../../testdata/formats/v1/workspace/" + name)
	files, openErr := folder.Open(t.TempDir())
	if err = errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	recall := func(data []byte) (string, error) {
		if _, err := files.Write(name, data); err != nil {
			t.Fatal(err)
		}
		return (&Client{kept: files}).recall(name)
	}
	if text, err := recall(frozen); err != nil || !strings.Contains(text, `"contribution": "A trial of mulch."`) {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := recall(bytes.Replace(frozen, []byte(": 1,"), []byte(": 2,"), 1)); !errors.Is(err, schemas.ErrNewerVersion) {
		t.Errorf("got %v", err)
	}
}
