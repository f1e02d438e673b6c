package jsonfile

import (
	"encoding/json"
	"strings"
)

// Embedded finds the JSON object in an answer that may have chatter or a code
// fence around it. What comes before is blanked, so that lines and columns
// stay those of the text. If the object is broken, it is still returned, for its error to be found.
func Embedded(text string) string {
	best, bestLength := 0, 0
	for start := 0; start < len(text); start++ {
		found := strings.IndexByte(text[start:], '{')
		if found < 0 {
			break
		}
		start += found
		// The object is the one that a parser gets furthest into, whether or not it ends well.
		decoder := json.NewDecoder(strings.NewReader(text[start:]))
		var object json.RawMessage
		err := decoder.Decode(&object)
		length := len(object)
		if err != nil {
			length = brokenLength(text[start:])
		}
		if length > bestLength {
			best, bestLength = start, length
		}
		start += max(length-1, 0)
	}
	if bestLength == 0 {
		return text
	}
	blank := func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}
	return strings.Map(blank, text[:best]) + text[best:best+bestLength]
}

// brokenLength takes a broken object to run to the end of its fence, or of the text. A brace in chatter opens no object.
func brokenLength(text string) int {
	if rest := strings.TrimSpace(text[1:min(len(text), 200)]); !strings.HasPrefix(rest, `"`) && !strings.HasPrefix(rest, "“") {
		return 0
	}
	if end := strings.Index(text, "\n```"); end >= 0 {
		return end
	}
	return len(text)
}
