package thesaurus

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
)

// Stems keeps the "A" of "group A", and divides "IL6" as "IL-6" is.
func Stems(text string) (found Terms) {
	tokens := token.FindAllString(text, -1)
	for i, word := range tokens {
		lower := strings.TrimSuffix(strings.ToLower(word), ".0")
		if rest, isNegated := strings.CutPrefix(lower, "non"); isNegated && len(rest) > 3 {
			found, lower = append(found, "non"), rest
		}
		if !grammar()[lower] || word == "A" && (i > 0 || len(tokens) == 1) {
			found = append(found, words.Stem(words.Unaccented(spellings.Replace(lower))))
		}
	}
	return found
}

// Has allows for endings, so that "operative" meets "operation".
func (all Terms) Has(term string) bool {
	const shortestRoot, shortEnding, longEnding = 5, 2, 4
	return slices.ContainsFunc(all, func(other string) bool {
		root := 0
		for root < min(len(term), len(other)) && term[root] == other[root] {
			root++
		}
		return term == other || root > 2 && unended(term) == unended(other) ||
			root >= shortestRoot && !IsNumber(term) && min(len(term), len(other))-root <= shortEnding && max(len(term), len(other))-root <= longEnding
	})
}

// Without returns the terms that none of some others has.
func (all Terms) Without(others ...Terms) Terms {
	return slices.DeleteFunc(slices.Clone(all), func(term string) bool {
		return slices.ContainsFunc(others, func(other Terms) bool { return other.Has(term) })
	})
}

// Except drops the terms of a list.
func (all Terms) Except(list func() map[string]bool) Terms {
	return slices.DeleteFunc(slices.Clone(all), func(term string) bool { return list()[term] })
}

// ShareIn is the share of the terms that others have. That of none is zero.
func (all Terms) ShareIn(others ...Terms) float64 {
	return float64(len(all)-len(all.Without(others...))) / float64(max(len(all), 1))
}

// IsNumber reports whether a term is one.
func IsNumber(term string) bool { return term != "" && term[0] >= '0' && term[0] <= '9' }

func unended(term string) string { return strings.TrimSuffix(strings.TrimSuffix(term, "ed"), "e") }
