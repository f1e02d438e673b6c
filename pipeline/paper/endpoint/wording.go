package endpoint

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/thesaurus"
)

var (
	// generic words stand in the wording of any outcome.
	generic = thesaurus.StemSet(`primary main principal secondary outcome endpoint end point objective aim goal purpose measure measured measurement variable
		parameter criterion criteria study trial analysis efficacy effectiveness effective effect impact benefit evaluate evaluation evaluated assess assessment
		assessed determine determined compare comparison compared comparing demonstrate investigate examine test show establish estimate whether will would
		change changed difference baseline mean median average total overall number proportion percentage percent rate incidence frequency occurrence presence
		level value score scale index questionnaire inventory instrument rating rated concentration amount time day week month year hour minute visit period
		follow post pre patient participant subject people adult child children female male group arm treatment treated therapy intervention placebo control
		dose daily defined definition using used use based according including included following achieving achieved achieve reported self least more less
		greater higher lower increase decrease reduction reduce reduced improvement improve improved superior inferior inferiority non significant clinically
		randomization randomized first last final each all any no not other either our mg kg ml dl mmol mm cm recorded calculated obtained collected
		receiving received administration start initial can may such how what there new standard versus relative absolute result prevalence recall provision`)
	// common words narrow an outcome down, but many that differ share them.
	common = thesaurus.StemSet(`blood serum plasma clinical disease symptom function functional response event quality life health status severity activity
		physical body rate risk control care duration length success failure free composite major severe acute chronic global general postoperative surgery
		hospital performance volume pressure cell area curve maximum peak status related adverse safety intensity state system diagnosis information delivered`)
)

// kindred has on each line words of one domain, with the instruments that are commonly named in its place.
//
//go:embed kindred.txt
var kindred string

var domains = sync.OnceValue(func() (all []thesaurus.Terms) {
	for line := range strings.Lines(kindred) {
		all = append(all, thesaurus.Stems(line))
	}
	return all
})

// related adds the words of every domain that the terms touch.
func related(terms thesaurus.Terms) thesaurus.Terms {
	widened := slices.Clone(terms)
	for _, domain := range domains() {
		if slices.ContainsFunc(domain, func(term string) bool { return slices.Contains(terms, term) }) {
			widened = append(widened, domain...)
		}
	}
	return widened
}

var (
	capitals = pattern.MustCompile(`\b[A-Z]{2,6}`)
	// coded may start with a digit or a small letter, as 6MWT and mRS do.
	coded     = pattern.MustCompile(`\b[a-z\d]?([A-Z]{2,6})`)
	objective = pattern.MustCompile(`(?i)\bto (?:evaluate|assess|compare|determine|demonstrate|investigate|show|test|examine)\b|\b(?:efficacy|effects?) of\b`)
	inWhom    = pattern.MustCompile(`(?i)\bin (?:\pL+ )?(?:patients|subjects|participants|adults|children|women) with [^,.;]*$`)
)

// withAbbreviations keeps the short forms beside the long ones, since the registry may have either.
func withAbbreviations(terms thesaurus.Terms, text string) thesaurus.Terms {
	return append(terms, thesaurus.Stems(strings.Join(capitals.FindAllString(text, -1), " "))...)
}

func isObjective(measure string) bool { return objective.MatchString(measure) }

// withoutWhom cuts off whom an outcome is measured in. An objective may name nothing else.
func withoutWhom(measure string) string {
	if isObjective(measure) {
		return measure
	}
	return inWhom.ReplaceAllString(measure, "")
}

// spellsAny reports whether an abbreviation of either text stands for some words of the other.
func spellsAny(a, b string) bool {
	spells := func(short, long string) bool {
		spelt := words.Split(strings.ToLower(strings.ReplaceAll(long, "-", " ")))
		for _, match := range coded.FindAllStringSubmatch(short, -1) {
			for from := range spelt {
				if standsFor(strings.ToLower(match[0]), spelt[from:], 0) || standsFor(strings.ToLower(match[1]), spelt[from:], 0) {
					return true
				}
			}
		}
		return false
	}
	return spells(a, b) || spells(b, a)
}

// standsFor takes the initial of each word in turn, and may pass over a small word, or take one more letter from inside a long one.
// Used counts the letters taken, of which a last one for "test" or "scale" may be lacking.
func standsFor(letters string, spelt []string, used int) bool {
	const fewest, longWord = 3, 10
	if used >= fewest && len(letters) <= 1 || letters == "" || len(spelt) == 0 {
		return used >= fewest && len(letters) <= 1
	}
	word := spelt[0]
	if count, isCount := notation.ParseCount(word); isCount {
		word = strconv.Itoa(count)
	}
	if word[0] != letters[0] {
		return used > 0 && len(thesaurus.Stems(word)) == 0 && standsFor(letters, spelt[1:], used)
	}
	isInside := len(letters) > 1 && len(word) >= longWord && strings.Contains(word[len("pre"):], letters[1:2])
	return standsFor(letters[1:], spelt[1:], used+1) || isInside && standsFor(letters[2:], spelt[1:], used+2)
}
