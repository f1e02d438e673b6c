package webcheck

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzReference(f *testing.F) {
	f.Add("1. Fiction A, Other B-C, et al. (2001a). “Mulch: does it work?” Imag J Weeds. 2001;7(2):21–29. https://doi.org/10.5555/a (b).1 arXiv:2101.00001")
	f.Fuzz(func(t *testing.T, printed string) {
		if title := parseReference(strings.ToValidUTF8(printed, "")).likelyTitle(); !utf8.ValidString(title) {
			t.Errorf("the title is %q", title)
		}
	})
}
