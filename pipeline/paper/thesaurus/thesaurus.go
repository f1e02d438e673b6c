// Package thesaurus reads a paper, and words from outside it, in the same terms.
package thesaurus

import (
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

// Terms are the stems of a wording, with its abbreviations spelt out and its synonyms made one.
type Terms []string

// Dictionary reads the question and the paper in the same terms.
type Dictionary struct {
	// long has the long form of each abbreviation, as the paper prints it.
	long map[string]string
	// same has the phrases that stand for others, by their first stem, the longest first.
	same map[string][]equivalent
	// unexplained are the abbreviations of the tables that have no long form.
	unexplained []string
	// used has every stem of the paper.
	used  map[string]bool
	known map[string]Terms
}

type equivalent struct{ wording, preferred Terms }

var (
	token = pattern.MustCompile(`\d+(?:\.\d+)?|\pL+|[<>≤≥]`)
	// Word is what may be an abbreviation.
	Word   = pattern.MustCompile(`[\pL\d]+(?:[-/_][\pL\d]+)*`)
	listed = pattern.MustCompile(`(?:^|[;,.:] ?|\^\pL ?)([A-Z][\pL\d-]*[A-Z\d]s?)(?: ?[:=,] ?| )(\pL[^;,.:=^*†]{3,70})`)
	// glossed is plainly an entry of a list of abbreviations.
	glossed   = pattern.MustCompile(`(?:[;.] |^)([\w-]*[A-Z][\w-]*[A-Z][\w-]*)(?: ?[:=] ?|, )(\w[^;,.:=]{3,90})`)
	capitals  = pattern.MustCompile(`\b[A-Z]{2,6}\b`)
	spellings = strings.NewReplacer("ae", "e", "oe", "e", "isation", "ization", "ised", "ized", "our", "or", "α", "alpha", "β", "beta", "≤", "<", "≥", ">")
)

// New learns a paper's abbreviations. Synonyms are those of the settings.
func New(s *study.Paper, synonyms map[string][]string) *Dictionary {
	d := &Dictionary{long: maps.Clone(commonAbbreviations), same: map[string][]equivalent{}, used: map[string]bool{}, known: map[string]Terms{}}
	for _, t := range s.Tables {
		for _, match := range listed.FindAllStringSubmatch(t.Notes, -1) {
			if spells(match[1], match[2]) {
				d.long[match[1]] = match[2]
			}
		}
		for _, match := range glossed.FindAllStringSubmatch(t.Notes, -1) {
			if strings.Contains(t.Block.Text, match[1]) && len(strings.Fields(match[2])) <= 2*len(match[1]) && !words.IsCapitals(match[2]) {
				d.long[match[1]] = match[2]
			}
		}
	}
	maps.Copy(d.long, s.Abbreviations)
	for _, t := range s.Tables {
		d.unexplained = append(d.unexplained, slices.DeleteFunc(capitals.FindAllString(t.Block.Text, -1),
			func(short string) bool { return d.long[short] != "" })...)
	}
	for _, preferred := range slices.Sorted(maps.Keys(synonyms)) {
		for _, wording := range synonyms[preferred] {
			delete(d.long, wording)
			d.equate(wording, preferred)
		}
	}
	for line := range strings.Lines(commonSynonyms) {
		wordings := strings.Split(line, ",")
		for _, wording := range wordings[1:] {
			d.equate(wording, wordings[0])
		}
	}
	for _, block := range s.Source.Blocks {
		for _, word := range words.Split(strings.ToLower(block.Text)) {
			d.used[word] = true
		}
	}
	return d
}

// spells reports whether a long form starts as its abbreviation does, and has the other letters in order.
func spells(short, long string) bool {
	short, long = words.Letters(short), words.Letters(long)
	for i, letter := range short {
		at := strings.IndexRune(long, letter)
		if at < 0 || i == 0 && at > 0 {
			return false
		}
		long = long[at+1:]
	}
	return short != ""
}

func (d *Dictionary) equate(wording, preferred string) {
	if from := Stems(wording); len(from) > 0 {
		d.same[from[0]] = append(d.same[from[0]], equivalent{from, Stems(preferred)})
		slices.SortStableFunc(d.same[from[0]], func(a, b equivalent) int { return len(b.wording) - len(a.wording) })
	}
}

// learn takes the paper's unexplained abbreviations for the words of the question that they spell.
func (d *Dictionary) learn(wording string) {
	fields := slices.DeleteFunc(words.Split(wording), func(field string) bool { return grammar()[strings.ToLower(field)] })
	for from := range fields {
		var initials []rune
		for to := from; to < len(fields); to++ {
			initials = append(initials, []rune(fields[to])[0])
			short := strings.ToUpper(string(initials))
			isSure := len(initials) > 2 || len(initials) == 2 && (len(fields) == 2 || slices.Contains(d.unexplained, short))
			if isSure && d.long[short] == "" && d.used[strings.ToLower(short)] {
				d.long[short] = strings.Join(fields[from:to+1], " ")
			}
		}
	}
	named := slices.DeleteFunc(slices.Clone(fields), IsNumber)
	for _, short := range d.unexplained {
		if spare := len(short) - len(named); len(named) > 1 && spare > 0 && spare <= 2 && spells(short, wording) && hasInitials(short, named) {
			d.long[short] = strings.Join(named, " ")
		}
	}
}

// Adopt puts a wording of the question into the paper's spelling.
func (d *Dictionary) Adopt(wording string) string {
	wording = notation.Normalise(wording).Plain
	d.learn(wording)
	return Word.ReplaceAllStringFunc(wording, func(word string) string {
		const shortestSlip = 7
		if upper := strings.ToUpper(word); len(word) > 2 && d.long[upper] != "" && d.long[word] == "" && word == wording {
			return upper
		} else if lower := strings.ToLower(word); len(word) >= shortestSlip && !d.used[lower] {
			// Two letters that have changed places never make another word of this length.
			for i := range len(lower) - 1 {
				if mended := lower[:i] + lower[i+1:i+2] + lower[i:i+1] + lower[i+2:]; d.used[mended] {
					return mended
				}
			}
		}
		return word
	})
}

// Spell writes out the abbreviations of a text.
func (d *Dictionary) Spell(text string) string {
	return Word.ReplaceAllStringFunc(text, func(word string) string {
		if long := d.long[word]; long != "" {
			return long
		} else if long := d.long[strings.TrimSuffix(word, "s")] + d.long[word+"s"]; long != "" && abbreviation.IsShortForm(word) {
			return long
		} else if parts := strings.FieldsFunc(word, func(r rune) bool { return r == '-' || r == '/' || r == '_' }); len(parts) > 1 {
			return d.Spell(strings.Join(parts, " "))
		}
		return word
	})
}

// Terms reads any text in normal form.
func (d *Dictionary) Terms(text string) (found Terms) {
	if known, ok := d.known[text]; ok {
		return known
	}
	for rest := Stems(d.Spell(text)); len(rest) > 0; {
		next := equivalent{rest[:1], rest[:1]}
		for _, e := range d.same[rest[0]] {
			if len(e.wording) <= len(rest) && slices.Equal(e.wording, rest[:len(e.wording)]) {
				next = e
				break
			}
		}
		for _, term := range next.preferred {
			found = lists.AppendNew(found, term)
		}
		rest = rest[len(next.wording):]
	}
	d.known[text] = found
	return found
}

func hasInitials(short string, fields []string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return !strings.Contains(short, strings.ToUpper(field[:1])) })
}

// IsAbbreviation reports whether a word has a known long form.
func (d *Dictionary) IsAbbreviation(word string) bool { return d.long[word] != "" }
