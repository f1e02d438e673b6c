// Package notation reads numbers and statistics as papers print them.
//
// [Normalise] reduces the many spellings of minus signs, operators, decimal
// points and superscripts to one each, and remembers where every byte came
// from. The parsers work on that form, so each knows a single spelling.
package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"

	"golang.org/x/text/unicode/norm"
)

// Text is a sentence or a table cell in normal form.
type Text struct {
	// Raw is the text as it was given.
	Raw, Plain string
	// DecimalComma is set when the text shows that it writes 0,5 for a half.
	DecimalComma bool
	// origins has, for each byte of Plain and for its end, the offset in the original.
	origins []int32
}

// Span is a stretch of text, in bytes; End is exclusive.
type Span struct{ Start, End int }

// Union is the smallest span that covers both.
func (s Span) Union(other Span) Span { return Span{min(s.Start, other.Start), max(s.End, other.End)} }

// Overlaps reports whether two spans share a byte.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// Original converts a span of Plain into one of the text as it was given.
func (t Text) Original(span Span) Span {
	return Span{int(t.origins[span.Start]), int(t.origins[span.End])}
}

// Printed returns a span of Plain as it was given, with whatever directly follows it to close its brackets.
func (t Text) Printed(span Span) string {
	span = t.Original(span)
	for span.End < len(t.Raw) && strings.IndexByte("%)]", t.Raw[span.End]) >= 0 && OpenBrackets(t.Raw[span.Start:span.End]) > 0 {
		span.End++
	}
	return strings.TrimSpace(t.Raw[span.Start:span.End])
}

// OpenBrackets is how many more brackets the text opens than it closes.
func OpenBrackets(text string) int {
	return strings.Count(text, "(") + strings.Count(text, "[") - strings.Count(text, ")") - strings.Count(text, "]")
}

// spellings are sequences that stand for one sign.
var spellings = []struct{ printed, plain string }{
	{"&lt;", "<"}, {"&gt;", ">"}, {"&le;", "≤"}, {"&ge;", "≥"}, {"&minus;", "-"}, {"&chi;", "χ"}, {"&nbsp;", " "},
	{"< or =", "≤"}, {"> or =", "≥"}, {"<=", "≤"}, {"=<", "≤"}, {"= <", "<"}, {">=", "≥"}, {"= >", ">"}, {"<<", "<"}, {"+/-", "±"}, {"+/−", "±"},
	{`\chi`, "χ"}, {`\leq`, "≤"}, {`\geq`, "≥"}, {`\times`, "×"}, {`\%`, "%"}, {"$", ""},
}

// lookalikes include what symbol fonts turn operators into when text is copied from a PDF.
var lookalikes = map[rune]string{
	'−': "-", '⫺': "-", '˗': "-", '⫽': "=", '¼': "=", '≈': "=", '⬍': "<", '˂': "<", '‹': "<", '≪': "<", '⬎': ">", '˃': ">", '›': ">",
	'⩽': "≤", '≦': "≤", '⩾': "≥", '≧': "≥", '⫾': "±", '␹': "χ", 'ᵡ': "χ", 'Χ': "X", '∆': "Δ", '’': "'", '⋅': "·", '∙': "·", '•': "·",
}

var decimalCommaSign = pattern.MustCompile(`(?:^|[^\d.,])0,\d|[=<>≤≥] ?-?\d+,\d\d?(?:\D|$)|(?:^|[^\d.,])\d+,\d\d? ?%`)

// Normalise puts text in normal form.
func Normalise(text string) Text {
	plain := make([]byte, 0, len(text))
	origins := make([]int32, 0, len(text)+1)
	raised := false
	for at := 0; at < len(text); {
		if c := text[at]; 'a' <= c && c <= 'z' {
			plain, origins, raised, at = append(plain, c), append(origins, int32(at)), false, at+1
			continue
		}
		replacement, size := normalForm(text, at)
		r, _ := utf8.DecodeRuneInString(text[at:])
		wasRaised, afterDigit := raised, len(plain) > 0 && isDigit(plain[len(plain)-1])
		raised = strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", r)
		switch {
		case raised && !wasRaised && afterDigit:
			replacement = "^" + replacement
		case r == '^' && !afterDigit && at+1 < len(text) && isDigit(text[at+1]):
			replacement = "" // χ^2 is χ2, as χ² is.
		case replacement == " " && len(plain) > 0 && plain[len(plain)-1] == ' ':
			replacement = ""
		case replacement == "·" && at+size < len(text) && isDigit(text[at+size]) && !strings.HasPrefix(text[at+size:], "10⁻"):
			replacement = "."
		}
		for i := range len(replacement) {
			plain, origins = append(plain, replacement[i]), append(origins, int32(at))
		}
		at += size
	}
	result := Text{Raw: text, Plain: string(plain), origins: append(origins, int32(len(text)))}
	result.DecimalComma = hasCommaInNumber(result.Plain) && decimalCommaSign.MatchString(result.Plain)
	return result
}

func hasCommaInNumber(text string) bool {
	for i := 1; i+1 < len(text); i++ {
		if text[i] == ',' && isDigit(text[i-1]) && isDigit(text[i+1]) {
			return true
		}
	}
	return false
}

// normalForm returns what stands for the size bytes at the offset.
func normalForm(text string, at int) (plain string, size int) {
	r, size := utf8.DecodeRuneInString(text[at:])
	if strings.ContainsRune(`&<=>+\$`, r) {
		for _, spelling := range spellings {
			if strings.HasPrefix(text[at:], spelling.printed) {
				return spelling.plain, len(spelling.printed)
			}
		}
	}
	switch {
	case unicode.IsSpace(r):
		return " ", size
	case r < utf8.RuneSelf:
		return text[at : at+1], size
	case lookalikes[r] != "":
		return lookalikes[r], size
	case r == '⁻' || unicode.Is(unicode.Pd, r):
		return "-", size
	case unicode.Is(unicode.Cf, r):
		return "", size
	}
	return norm.NFKC.String(string(r)), size
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
