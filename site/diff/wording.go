package diff

import (
	"regexp"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// maxTextLength, in characters, is enough to know a sentence by, and short enough to quote from any paper.
const maxTextLength = 240

// brief is the start of a text, on one line. The cut falls between words if it can, so that no number loses digits.
func brief(text string) string {
	text = wording.OneLine(text)
	letters := []rune(text)
	if len(letters) <= maxTextLength {
		return text
	}
	text = string(letters[:maxTextLength])
	if gap := strings.LastIndexByte(text, ' '); gap > 0 {
		text = text[:gap]
	}
	return text + " …"
}

// mention matches the id of an item, with the mark of its dismissal, which is reported as such.
var mention = pattern.MustCompile(`\b[CDEIKMRSV][1-9][0-9]*\b(?:` + regexp.QuoteMeta(schemas.DismissedMark) + `|` + schemas.DismissedMarkInBrackets + `)?`)

// essence is a text without its spacing and the numbers of the items that it mentions.
func essence(text string) string {
	return mention.ReplaceAllString(wording.OneLine(text), "#")
}

func sameWords(a, b string) bool { return a == b || essence(a) == essence(b) }
