package keep

import (
	"strings"
	"testing"
)

func FuzzEntries(f *testing.F) {
	f.Add("% mine\n@article{a, title = {B {c}}}\n\n@misc(d,\n note = \"@e\")\n")
	f.Add(`{"a": [1, {"id": "b"}], "c": null}`)
	f.Fuzz(func(t *testing.T, text string) {
		if head, _ := bibEntries(text); !strings.Contains(text, strings.TrimSpace(head)) {
			t.Errorf("the head %q is not the person's", head)
		}
		fieldsOf(text)
	})
}
