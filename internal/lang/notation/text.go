// Package notation reads numbers and statistics as papers print them.
//
// [Normalise] reduces the many spellings of minus signs, operators, decimal
// points and superscripts to one each, and remembers where every byte came
// from. The parsers work on that form, so each knows a single spelling.
package notation

import (
	"slices"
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
	// PointsGroup is set when it shows that it writes 1.250 for 1,250. Those points are not in Plain.
	PointsGroup bool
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

// Closed ends some words with the bracket that they leave open.
func Closed(text string) string {
	switch {
	case OpenBrackets(text) <= 0:
		return text
	case text[strings.LastIndexAny(text, "([")] == '[':
		return text + "]"
	}
	return text + ")"
}

// spellings are sequences that stand for one sign.
var spellings = []struct{ printed, plain string }{
	{"&lt;", "<"}, {"&gt;", ">"}, {"&le;", "≤"}, {"&ge;", "≥"}, {"&minus;", "-"}, {"&chi;", "χ"}, {"&nbsp;", " "},
	{"< or =", "≤"}, {"> or =", "≥"}, {"<=", "≤"}, {"=<", "≤"}, {"= <", "<"}, {">=", "≥"}, {"= >", ">"}, {"<<", "<"}, {"+/-", "±"}, {"+/−", "±"},
	{`\chi`, "χ"}, {`\eta`, "η"}, {`\beta`, "β"}, {`\rho`, "ρ"}, {`\pm`, "±"}, {`\leq`, "≤"}, {`\geq`, "≥"}, {`\times`, "×"}, {`\%`, "%"}, {"$", ""},
}

// lookalikes include what symbol fonts turn operators into when text is copied from a PDF.
var lookalikes = map[rune]string{
	'−': "-", '⫺': "-", '˗': "-", '⫽': "=", '¼': "=", '≈': "=", '⬍': "<", '˂': "<", '‹': "<", '≪': "<", '⬎': ">", '˃': ">", '›': ">",
	'⩽': "≤", '≦': "≤", '⩾': "≥", '≧': "≥", '⫾': "±", '␹': "χ", 'ᵡ': "χ", 'Χ': "X", '∆': "Δ", '’': "'", '⋅': "·", '∙': "·", '•': "·",
}

var decimalCommaSign = pattern.MustCompile(`(?:^|[^\d.,])0,\d|[=<>≤≥] ?-?\d+,\d\d?(?:\D|$)|(?:^|[^\d.,])\d+,\d\d? ?%|` +
	`\d\.\d{3}(?: ?\(\d+)?,\d\d?(?:[^\d.]|$)`)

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
		case replacement == "'" && afterDigit && threeDigits.MatchString(text[at+size:]):
			replacement = "" // The Swiss write 1'250.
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
	if result.PointsGroup = result.groupsByPoints(); result.PointsGroup {
		return result.WithoutPoints()
	}
	return result
}

var (
	threeDigits = pattern.MustCompile(`^\d{3}\b`)
	withPoint   = pattern.MustCompile(`[\d.]*\.\d+`)
	pointGroups = pattern.MustCompile(`^[1-9]\d{0,2}(?:\.\d{3})+$`)
	// pointedCount has points where only a whole number can stand.
	pointedCount = pattern.MustCompile(`\d\.\d{3}\.\d{3}\b|\b[nN] ?= ?\d{1,3}\.\d{3}\b|\d(?: ?/ ?| (?:out )?of (?:the )?)\d{1,3}\.\d{3}\b[\pL ]*\(\d+ ?%`)
)

// groupsByPoints reports whether every point in a number could mark thousands, and something shows that they do.
func (t Text) groupsByPoints() bool {
	if !strings.Contains(t.Plain, ".") || !t.DecimalComma && !pointedCount.MatchString(t.Plain) {
		return false
	}
	numbers := withPoint.FindAllString(t.Plain, -1)
	return numbers != nil && !slices.ContainsFunc(numbers, func(number string) bool { return !pointGroups.MatchString(number) })
}

// WithoutPoints drops the points between digits, for a part of a text that marks thousands by them.
func (t Text) WithoutPoints() Text {
	var plain []byte
	var origins []int32
	for i := range len(t.Plain) {
		if t.Plain[i] != '.' || i == 0 || i+1 == len(t.Plain) || !isDigit(t.Plain[i-1]) || !isDigit(t.Plain[i+1]) {
			plain, origins = append(plain, t.Plain[i]), append(origins, t.origins[i])
		}
	}
	origins = append(origins, int32(len(t.Raw)))
	t.Plain, t.origins = string(plain), origins
	return t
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
