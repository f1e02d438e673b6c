package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
)

// Glossary maps a paper's abbreviations to their long forms.
type Glossary map[string]string

// Name spells out a phrase's abbreviations and takes away the capitals that only its position gave it.
func (g Glossary) Name(printed string) string { return g.name(printed, false) }

// GlossedName is [Glossary.Name] with each abbreviation kept in brackets, so that a reader can find it in the quote.
func (g Glossary) GlossedName(printed string) string { return g.name(printed, true) }

func (g Glossary) name(printed string, glossed bool) string {
	var name []string
	for word := range strings.FieldsSeq(printed) {
		long := strings.Fields(g.expand(word))
		if glossed && g[word] != "" {
			long = append(long, "("+word+")")
		}
		// "CBT therapy" and "the HbA1c test" must not stutter once they are spelt out.
		if len(name) > 0 && strings.EqualFold(name[len(name)-1], long[0]) {
			long = long[1:]
		}
		name = append(name, long...)
	}
	for i, word := range name {
		name[i] = uncapitalise(word)
	}
	return strings.Join(name, " ")
}

func (g Glossary) expand(word string) string {
	if long, found := g[word]; found {
		return long
	}
	if long, found := g[strings.TrimSuffix(word, "s")]; found {
		return strings.TrimSuffix(long, "s") + "s"
	}
	for _, joiner := range []string{"+", "/"} {
		if parts := strings.Split(word, joiner); len(parts) > 1 && !slices.Contains(parts, "") {
			for i, part := range parts {
				parts[i] = g.expand(part)
			}
			return strings.Join(parts, strings.Replace(joiner, "+", " + ", 1))
		}
	}
	return word
}

// uncapitalise leaves "HbA1c", "D", "E." and "SF-36" as they are.
func uncapitalise(word string) string {
	if word[0] == '(' || strings.HasSuffix(word, ".") {
		return word
	}
	parts := strings.Split(word, "-")
	for i, part := range parts {
		_, size := utf8.DecodeRuneInString(part)
		if rest := part[size:]; rest != "" && !strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) }) {
			parts[i] = strings.ToLower(part)
		}
	}
	return strings.Join(parts, "-")
}

var fillers = words.Set(`a an the of in to for and with on s score level value rate mean`)

// Stems returns the sorted set of a name's words outside brackets, without their endings, so that names can be compared.
func Stems(name string) []string {
	var stems []string
	for i, word := range cue.Split(name).Words {
		isLetter := i > 0 && name[word.Start:word.End] == "A" // "vitamin A"
		if (!fillers()[words.Singular(word.Text)] || isLetter) && !word.Aside {
			stems = append(stems, words.Stem(word.Text))
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// Within reports whether there are some stems and all of them are among others.
func Within(some, others []string) bool {
	return len(some) > 0 && !slices.ContainsFunc(some, func(stem string) bool { return !slices.Contains(others, stem) })
}
