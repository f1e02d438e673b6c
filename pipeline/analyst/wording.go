package analyst

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/wording"
)

var straightQuotes = strings.NewReplacer("“", "‘", "”", "’", "\t", " ")

// quoted sets the paper's words in curly quotes, inside which nothing is taken for an id.
func quoted(text string) string {
	return "“" + prose.Literal(straightQuotes.Replace(text)) + "”"
}

// shortQuoteWords keeps a quote within a line of a rationale.
const shortQuoteWords = 14

// excerpt quotes the start of a text.
func excerpt(text string) string { return quoted(shorten(text, shortQuoteWords)) }

func shorten(text string, most int) string {
	words := strings.Fields(text)
	if len(words) <= most {
		return strings.Join(words, " ")
	}
	kept := wording.Shorten(strings.Join(words, " "), utf8.RuneCountInString(strings.Join(words[:most], " "))+1)
	return strings.TrimRight(kept, "…,;:(") + " …"
}

// someIDs lists the first few ids and counts the rest.
func someIDs(ids []string) string {
	const most = 5
	if len(ids) > most+1 {
		ids = append(slices.Clone(ids[:most]), fmt.Sprintf("%d more", len(ids)-most))
	}
	return wording.List(ids...)
}

// idAt is the id of the item at an index of its list.
func idAt(prefix string, index int) string { return prefix + strconv.Itoa(index+1) }

func backwards[T any](items []T) []T {
	reversed := slices.Clone(items)
	slices.Reverse(reversed)
	return reversed
}
