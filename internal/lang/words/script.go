package words

import "strings"

var superscripts = map[rune]rune{
	'0': '⁰', '1': '¹', '2': '²', '3': '³', '4': '⁴', '5': '⁵', '6': '⁶', '7': '⁷', '8': '⁸', '9': '⁹',
	'+': '⁺', '-': '⁻', '−': '⁻', '–': '⁻',
}

// Superscript writes raised text that is not a citation, so that it cannot
// fuse with a number before it.
func Superscript(text string) string {
	text = strings.ReplaceAll(Clean(text), " ", "")
	if strings.Trim(text, "*∗†‡§¶#®™©°′″,") == "" || text == "st" || text == "nd" || text == "rd" || text == "th" {
		return text
	}
	var raised strings.Builder
	for _, r := range text {
		up, ok := superscripts[r]
		if !ok {
			return "^" + text
		}
		raised.WriteRune(up)
	}
	return raised.String()
}

// Subscript writes lowered digits as such, as in "H₂O". Anything else stays on the line.
func Subscript(text string) string {
	if strings.Trim(text, "0123456789") != "" {
		return text
	}
	return strings.Map(func(r rune) rune { return '₀' + r - '0' }, text)
}
