package prose

import "testing"

func TestThePapersWordsStayText(t *testing.T) {
	for text, want := range map[string]string{"*a* <b> [c](d)": `\*a\* \<b> \[c](d)`, "1. One": `1\. One`, "- two": `\- two`, "12 of 40": "12 of 40"} {
		if got := Literal(text); got != want {
			t.Errorf("Literal(%q) = %q, want %q", text, got, want)
		}
	}
}
