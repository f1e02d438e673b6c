package document

import (
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

var (
	nameSeparator = pattern.MustCompile(`^[ ,]*(?:[Bb]y |(?i:authors?(?:\(s\))?) ?:)|\[[^\]]*\]|\([^)]*\)|\S+@\S+|\^\S+|[,;·•|&*∗†‡§¶#✉\d⁰¹²³⁴⁵⁶⁷⁸⁹\x{FFFD}\p{Co}\p{So}]|(?:^| )(?:and|AND|und|et|on behalf of|for the)(?: |$)| e | y `)
	degree        = pattern.MustCompile(`^(?:(?:[A-Z][a-z]?\.?){1,2}[A-Z]{1,4}\.?|[BMD](?:Sc|Phil|Ed|Med|Psych|Eng)\w*|Ph\.? ?D\.?|(?:Dr|Prof|Dipl)\.?)$`)
	institution   = pattern.MustCompile(`\b(?:univers\w+|depart[ae]?ment\w*|institut\w*|hospital\w*|school|college|facul\w+|cent(?:er|re|ro)|laborator\w+|division|unit|clinic\w*|` +
		`research|sciences?|medicine|medical|health|foundation|academy|ministry|program\w*|group|team|consortium|investigators|society|journal|press|inc|ltd|gmbh|` +
		`article|abstract|authors?|correspond\w+|received|accepted|published|editor|keywords|licen[cs]e|room|avenue|boulevard|drive|building|campus|access|review|study|trial|united|usa|street|road|the|for|with|in|on|to|of)\b`)
)

// orcidBadge is the "iD" that some journals print hard against a name.
var orcidBadge = pattern.MustCompile(`(\p{Ll}) ?[Ii]D\b`)

// nameParticles are the small words that a name may hold.
var nameParticles = strings.Fields("van von der den de del della di da das do dos du la le el al bin ben ter ten te af zu 't")

// misreadMarks are what OCR makes of the raised marks after a name.
const misreadMarks = ` '"’”?!`

// longestName is the most words that a person's name has.
const longestName = 6

// maxUnclosedBrackets is more than a misread byline has. Each sends the search to the end of the text.
const maxUnclosedBrackets = 20

// SplitNames finds the people in a byline. Others counts its parts that are no
// names, degrees or marks, which tells a byline from an address.
func SplitNames(byline string) (names []string, others int) {
	unclosed := strings.Count(byline[strings.LastIndexByte(byline, ')')+1:], "(") + strings.Count(byline[strings.LastIndexByte(byline, ']')+1:], "[")
	if unclosed > maxUnclosedBrackets {
		return nil, unclosed
	}
	for _, part := range nameSeparator.Split(orcidBadge.ReplaceAllString(byline, "$1"), -1) {
		parts := strings.Fields(strings.TrimRight(strings.TrimLeft(part, " .:"), misreadMarks))
		for len(parts) > 0 && isSuffix(parts) {
			parts = parts[:len(parts)-1]
		}
		switch name := strings.Join(parts, " "); {
		case isName(parts):
			names = append(names, strings.TrimRight(name, "."))
		case len(words.Letters(name)) > 3:
			others++
		}
	}
	return names, others
}

// IsByline reports whether a line is mostly people's names.
func IsByline(line string) bool {
	names, others := SplitNames(line)
	return len(names) > others
}

// isSuffix reports whether the last of a name's words is a degree or an affiliation mark.
func isSuffix(parts []string) bool {
	last := parts[len(parts)-1]
	if len(words.Letters(last)) == 0 || len(last) == 1 && words.StartsLower(last) {
		return true
	}
	// A short surname in capitals looks like a degree.
	isSurname := len(parts) > 1 && last == strings.ToUpper(last) && (len(parts) == 2 || len(last) > 3 || words.IsCapitals(strings.Join(parts, " ")))
	return degree.MatchString(last) && !isSurname
}

func isName(parts []string) bool {
	if len(parts) < 2 || len(parts) > longestName {
		return false
	}
	for _, word := range parts {
		if strings.ContainsAny(word, ":/?=<") || !slices.Contains(nameParticles, word) && !strings.ContainsFunc(word, unicode.IsUpper) {
			return false
		}
	}
	return !institution.MatchString(words.Fold(strings.Join(parts, " ")))
}
