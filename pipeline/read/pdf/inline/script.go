package inline

import (
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

// script is a run of raised and lowered glyphs, which may be stacked as in η²ₚ.
type script struct {
	marks []mark
	// next is the character that follows without a space, or 0.
	next rune
	// afterVariable is set when it follows a letter of a formula.
	afterVariable bool
	// exponent writes a raised number that is no citation.
	exponent func(string) string
}

func (s script) appendTo(text []rune) []rune {
	var up, down []rune
	for _, m := range s.marks {
		if m.level == raised {
			up = m.appendTo(up, m.spaced && len(up) > 0)
		} else {
			down = m.appendTo(down, m.spaced && len(down) > 0)
		}
	}
	if s.marks[0].spaced {
		text = append(text, ' ')
	}
	// The longest context that tells an exponent is a number and its operator.
	const context = 24
	before := words.Clean(string(text[max(0, len(text)-context):]))
	// "ηp²" and "χ²1": an index that is a number comes last, where it cannot join the base.
	if len(down) > 0 && !unicode.IsDigit(down[0]) {
		text, down = append(text, down...), nil
	}
	if len(up) > 0 {
		text = append(text, []rune(s.superscript(before, words.Clean(string(up))))...)
	}
	if len(down) > 0 && len(text) > 0 && unicode.IsDigit(text[len(text)-1]) {
		text = append(text, ' ')
	}
	text = append(text, down...)
	last := text[len(text)-1]
	if unicode.IsDigit(last) && unicode.IsDigit(s.next) || last == ']' && isAlphanumeric(s.next) {
		text = append(text, ' ')
	}
	return text
}

var (
	citation        = pattern.MustCompile(`^[\[(]?\d{1,3}(?: ?[,;–—−-] ?\d{1,3}| \d{1,3})*[,–-]?[\])]?$`)
	spacedSeparator = pattern.MustCompile(` ?([,;–—−-]) ?`)
	// signed is an exponent or a charge.
	signed = pattern.MustCompile(`^(?:[−–+-] ?\d+|\d+[−+])$`)
	// powerOfTen is a 10 that is not the end of a longer number, a range or a name.
	powerOfTen = pattern.MustCompile(`(?:^|[ (\[=<>≤≥~∼≈×x*·∙/±]|10\S{1,3}[–-])10$`)
	// numbered names something that "10" may be the number of.
	numbered = pattern.MustCompile(`(?i)\b(?:table|fig\.?|figure|day|week|month|year|version|grade|icd|of|age|aged) 10$`)
	// squarable are the units and statistics that are squared or cubed.
	squarable = pattern.MustCompile(`(?:^|[^\pL])(?:[kcdmnµμ]?m|in|ft|s|sec|ms|Hz|Å|[µμm]?V|[RrIχXxηωτσεφϕρfhHQTDZztdnNpKƞɳ]|[Cc]hi|[Tt]au|[Ee]ta|Δ[Rχ]|ηp|ηG|pη|adjR|SD|height)\pM?$|kgm$|\pL\(\pL\)$|\d ?[+−/×*] ?[\d.]+\)$|\pL ?− ?\pL\pM?\pL?\)$`)
)

// superscript writes raised text by what it means after the text before it.
func (s script) superscript(before, up string) string {
	tight := strings.ReplaceAll(up, " ", "")
	detached := before == "" || s.marks[0].spaced || strings.HasSuffix(before, "(") || strings.HasSuffix(before, "[")
	afterDigit := before != "" && unicode.IsDigit(rune(before[len(before)-1]))
	switch {
	case tight == "◦", tight == "∘", afterDigit && s.next == 'C' && (tight == "o" || tight == "0" || tight == "O"):
		return "°"
	case signed.MatchString(up):
		return s.exponent(tight)
	case !citation.MatchString(up):
		return s.other(tight)
	case strings.Trim(up, "0123456789") != "":
	case before == "", up[0] == '0', detached && unicode.IsUpper(s.next):
		return words.Superscript(up) // A note's own number, or an isotope.
	case s.afterVariable && len(up) == 1, isPower(before, up):
		return s.exponent(up)
	}
	if before == "" {
		return words.Superscript(up)
	}
	// Numbers that only a space parts are different references.
	numbers := spacedSeparator.ReplaceAllString(strings.Trim(up, "[]()"), "$1")
	return " [" + strings.ReplaceAll(numbers, " ", ",") + "]"
}

func isPower(before, digits string) bool {
	if powerOfTen.MatchString(before) {
		return len(digits) <= 2 && !numbered.MatchString(before)
	}
	// Only lengths are cubed, whereas a single letter may well precede reference 3.
	return (digits == "2" || digits == "3" && strings.HasSuffix(before, "m")) && squarable.MatchString(before)
}

// other writes a footnote mark, an ordinal's ending or a formula, and keeps it apart from what follows.
func (s script) other(up string) string {
	text := words.Superscript(up)
	if strings.HasPrefix(text, "^") && isAlphanumeric(s.next) {
		return text + " "
	}
	return text
}
