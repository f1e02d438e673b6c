package textenc

import (
	"html"
	"regexp"
	"strconv"
	"strings"
)

// escape matches a JSON escape, also within JSON that is itself held in a JSON string.
var escape = regexp.MustCompile(`\\+(?:u[0-9a-fA-F]{4}|[nrt])`)

// Unescaped undoes the escapes of JSON and HTML.
func Unescaped(text string) string {
	return html.UnescapeString(escape.ReplaceAllStringFunc(text, func(escaped string) string {
		if code, err := strconv.ParseUint(strings.TrimLeft(escaped, `\u`), 16, 16); err == nil {
			return string(rune(code))
		}
		return " "
	}))
}
