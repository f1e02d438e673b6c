package general

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

// Names turns the wordings of one paper into names that other papers share.
type Names struct {
	// abbreviations are the paper's own, by short form; synonyms are canonical names, by canonical name.
	abbreviations, synonyms map[string]string
}

// NewNames takes a paper's abbreviations, and the workspace's other wordings for each preferred name.
func NewNames(abbreviations map[string]string, synonyms map[string][]string) Names {
	names := Names{abbreviations, map[string]string{}}
	for _, preferred := range slices.Sorted(maps.Keys(synonyms)) {
		for _, other := range append([]string{preferred}, synonyms[preferred]...) {
			names.synonyms[canonical(other)] = canonical(preferred)
		}
	}
	return names
}

var (
	bracketed = pattern.MustCompile(` ?\(([^()\s]+)\)`)
	shortForm = pattern.MustCompile(`[\pL\d]+(?:-[\pL\d]+)*`)
)

// Of is the canonical name of a wording; "" if it has no letter or digit. A synonym wins over the paper's own expansion.
func (n Names) Of(wording string) string {
	if preferred, known := n.synonyms[canonical(wording)]; known {
		return preferred
	}
	wording = bracketed.ReplaceAllStringFunc(wording, func(aside string) string {
		if n.abbreviations[strings.Trim(aside, " ()")] != "" {
			return "" // "body mass index (BMI)" says it once.
		}
		return aside
	})
	name := canonical(shortForm.ReplaceAllStringFunc(wording, func(word string) string {
		if long, known := n.abbreviations[word]; known {
			return long
		}
		return word
	}))
	if preferred, known := n.synonyms[name]; known {
		return preferred
	}
	return name
}

var greekLetters = map[string]string{"alpha": "α", "beta": "β", "gamma": "γ", "kappa": "κ"}

// spelling gives a text's words in lower case. TNF-α is not TNF-β, but it is TNF-alpha.
func spelling(text string) []string {
	found := words.Split(strings.ToLower(norm.NFKC.String(text)))
	for i, word := range found {
		if letter, spelt := greekLetters[word]; spelt {
			found[i] = letter
		}
	}
	return found
}

func canonical(wording string) string {
	name := strings.TrimSuffix(strings.TrimSuffix(strings.Join(spelling(wording), "_"), "_consumption"), "_intake")
	return strings.ReplaceAll(name, "whole_egg", "egg")
}

// inactiveControl is the one name of every comparator that is no treatment of its own.
const inactiveControl = "control"

var inactive = pattern.MustCompile(`^(?:(?:the|a|an|matching|matched|identical|untreated|passive|inactive)_)*` +
	`(?:placebo\w*|sham\w*|vehicle|controls?|no_(?:treatment|intervention)|wait(?:ing)?_?list(?:_control)?|treatment_as_usual|(?:usual|standard|routine)_(?:care|treatment|practice|activity|activities))` +
	`(?:_(?:groups?|arm|condition|alone|only))*$`)

// comparator is the canonical name of a comparator, with every inactive one alike.
func (n Names) comparator(wording string) string {
	name := n.Of(wording)
	if inactive.MatchString(name) {
		return inactiveControl
	}
	return name
}

var (
	// anyone are words for people that do not say which.
	anyone = strings.Fields("the a an with of in and who had have having diagnosed suffering from all aged year old " +
		"patient participant subject individual people person volunteer adult")
	leadingCount = pattern.MustCompile(`^\s*(?:[nN] ?= ?)?\d[\d,]*\s+|\(\s*[nN] ?= ?[\d,]+\s*\)`)
	bounds       = strings.NewReplacer("<", " under ", "≤", " under ", ">", " over ", "≥", " over ")
)

// population is the same for wordings that differ only in order, number, filler and the size of the sample.
func (n Names) population(wording string) string {
	var kept []string
	for word := range strings.SplitSeq(n.Of(bounds.Replace(leadingCount.ReplaceAllString(wording, ""))), "_") {
		if len(word) > 3 && !strings.HasSuffix(word, "ss") {
			word = strings.TrimSuffix(word, "s")
		}
		if !slices.Contains(anyone, word) {
			kept = append(kept, word)
		}
	}
	// "Women without diabetes" must keep its order, or it could meet "diabetes without women".
	if !slices.Contains(kept, "without") {
		slices.Sort(kept)
	}
	return strings.Join(slices.Compact(kept), "_")
}

// plain is a canonical name or an id as running text.
func plain[T ~string](name T) string {
	_, after, found := strings.Cut(string(name), ".")
	if !found {
		after = string(name)
	}
	return strings.ReplaceAll(after, "_", " ")
}
