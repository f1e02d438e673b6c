package document

import "strings"

// Subscript writes lowered digits as such, as in "H₂O". Anything else stays on the line.
func Subscript(text string) string {
	if strings.Trim(text, "0123456789") != "" {
		return text
	}
	return strings.Map(func(r rune) rune { return '₀' + r - '0' }, text)
}
