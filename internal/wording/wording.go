// Package wording has the small turns of English that messages and pages share: counts, lists and cut text.
package wording

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
)

// Count writes "1 paper" or "2 papers". Digits are not grouped, so that scripts and the report's gates can read the number.
func Count(n int, noun string) string { return strconv.Itoa(n) + " " + Plural(n, noun, "") }

// Plural chooses the words for n things. An empty many stands for the regular plural of one.
func Plural(n int, one, many string) string { return english.PluralWord(n, one, many) }

// List joins the items that are not empty as "a, b and c".
func List(items ...string) string { return english.WordSeries(filled(items), "and") }

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string { return strings.Join(filled(parts), separator) }

func filled(parts []string) []string {
	return slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
}

// OneLine makes each run of white space one space, and leaves none at the ends.
func OneLine(text string) string {
	afterSpace := true
	for _, r := range text {
		isSpace := (r <= ' ' || r >= utf8.RuneSelf) && unicode.IsSpace(r)
		if isSpace && (afterSpace || r != ' ') {
			return strings.Join(strings.Fields(text), " ")
		}
		afterSpace = isSpace
	}
	return strings.TrimSuffix(text, " ") // Most texts are so already, and need no copy.
}

// Spaced puts a value of a vocabulary, such as "well_supported", into words.
func Spaced[S ~string](value S) string { return strings.ReplaceAll(string(value), "_", " ") }

// Shorten cuts a text to a number of characters, the last of which is then an ellipsis.
// It leaves out whole a number or an interval that it would otherwise cut, since a part of one reads as another.
func Shorten(text string, limit int) string {
	if len(text) <= limit || utf8.RuneCountInString(text) <= limit {
		return text
	}
	kept := string([]rune(text)[:limit-1])
	if gap := strings.LastIndexByte(kept, ' '); gap > 0 && text[len(kept)] != ' ' && strings.ContainsAny(kept[gap:], digits) {
		kept = kept[:gap]
	}
	const longestInterval = 40
	if open := strings.LastIndexAny(kept, "()[]"); open > 0 && len(kept)-open <= longestInterval &&
		strings.ContainsAny(kept[open:], "([") && strings.ContainsAny(kept[open:], digits) {
		kept = kept[:open]
	}
	return strings.TrimSpace(kept) + "…"
}

const digits = "0123456789"

// ShortenBytes keeps the whole characters in a text's first bytes, and adds an ellipsis if there were more.
func ShortenBytes(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// Capitalised changes only the letters a to z, since β is not Β.
func Capitalised(text string) string {
	if text == "" || text[0] >= utf8.RuneSelf {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Bracketed completes the brackets that a stretch of a passage cuts through: "55 (73%" becomes "55 (73%)".
// It adds no number, and puts an ellipsis for more than a few words. A bracket that the passage itself leaves open stays so.
func Bracketed(stretch, passage string) string {
	const (
		openers, closers = "([", ")]"
		mostAdded        = 12
	)
	before, after, found := strings.Cut(passage, stretch)
	if !found || !strings.ContainsAny(stretch, openers+closers) {
		return stretch
	}
	short := func(added string) string {
		if len(added) > mostAdded || strings.ContainsAny(added, digits+openers+closers+"\t") {
			return "…"
		}
		return added
	}
	open := 0
	for _, r := range stretch {
		switch {
		case strings.ContainsRune(openers, r):
			open++
		case !strings.ContainsRune(closers, r):
		case open > 0:
			open--
		default:
			if at := unpaired(slices.Backward([]byte(before)), openers, closers); at >= 0 {
				stretch, before = before[at:at+1]+short(before[at+1:])+stretch, before[:at]
			}
		}
	}
	for range open {
		if at := unpaired(slices.All([]byte(after)), closers, openers); at >= 0 {
			stretch, after = stretch+short(after[:at])+after[at:at+1], after[at+1:]
		}
	}
	return stretch
}

// unpaired is the offset of the first wanted bracket that none of the others has claimed on the way to it, or -1.
func unpaired(text iter.Seq2[int, byte], wanted, others string) int {
	depth := 0
	for at, b := range text {
		if strings.IndexByte(others, b) >= 0 {
			depth++
		} else if strings.IndexByte(wanted, b) >= 0 {
			if depth--; depth < 0 {
				return at
			}
		}
	}
	return -1
}

// Some names the first few, and counts the rest: "a, b and 3 more".
func Some(names []string, few int) string {
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}
