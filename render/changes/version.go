package changes

import "strings"

// version is the old or the new words of something, cut around what the other version does not have.
type version struct {
	// When says which they are.
	When                 string
	Start, Changed, Rest string
}

func (v version) String() string { return v.When + ": " + v.Start + v.Changed + v.Rest }

// versions cuts both between words, so that a "not" that was slipped into a paragraph stands out.
func versions(was, before, now, after string) []version {
	a, b := strings.Split(before, " "), strings.Split(after, " ")
	shorter, start, rest := min(len(a), len(b)), 0, 0
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+rest < shorter && a[len(a)-1-rest] == b[len(b)-1-rest] {
		rest++
	}
	cut := func(when, text string, words []string) version {
		from := len(strings.Join(words[:start], " "))
		to := max(from, len(text)-len(strings.Join(words[len(words)-rest:], " ")))
		changed := strings.TrimLeft(text[from:to], " ")
		from, changed = to-len(changed), strings.TrimRight(changed, " ")
		return version{when, text[:from], changed, text[from+len(changed):]}
	}
	return []version{cut(was, before, a), cut(now, after, b)}
}
