package table

import "paperaudit/internal/lang/cue"

var mention = cue.Of(`table|tables|tabela|tabla|tabelle|tableau #|i|ii|iii|iv|v|vi|vii|viii`)

// NumeralOf returns the number with which a caption opens, in lower case, or "".
func NumeralOf(caption string) string {
	if text := cue.Split(caption); mention.IsAt(text, 0) {
		return text.At(1)
	}
	return ""
}

// CitedIn lists the numerals of the paper's own tables that a text names.
func CitedIn(text cue.Text) (numerals []string) {
	for match := range mention.All(text) {
		if text.At(match.From-1) != "supplementary" {
			numerals = append(numerals, text.At(match.To-1))
		}
	}
	return numerals
}
