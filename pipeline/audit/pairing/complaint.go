package pairing

import (
	"strings"

	"paperaudit/internal/lang/pattern"
)

// complaint is what an issue finds fault with. Analysts word titles and name categories as they like, and one
// category holds unlike complaints, so it is read from the first cue in the title, or else in the category.
type complaint struct {
	// fault and number are indices into the groups of [faults] and [numbers], counted from 1; zero when there is no cue.
	fault, number int
	// slip is set when it says that printed numbers disagree.
	slip bool
}

func anyOf(cues ...string) string { return `\b(?:(` + strings.Join(cues, ")|(") + `))` }

var (
	faults = pattern.MustCompile(anyOf(
		`reverse caus`,
		`causal|causation|cause and effect|cause (?:is )?(?:drawn|inferred|claimed)|as (?:a )?cause|observational|correlational`,
		`confound`,
		`trend|marginal|borderline`,
		`null\b|no effect|no difference|absence of|equivalence`,
		`recommend|advice|advis|prescri`,
		`generali[sz]|extrapolat|external validity`,
		`mechanis`,
		`citation|cited|miscit`,
		`underpower|power\b|small sample|sample is (?:too )?small`,
		`multiple (?:compar|test)|multiplicity`,
		`attrition|drop ?out|lost? to follow`,
		`(?:un)?blind`,
	))
	numbers = pattern.MustCompile(anyOf(
		`p values?\b|p\b`, `interval|ci\b`, `percent|share\b|proportion\b`, `means?\b|grim`, `totals?\b|sums?\b|counts do`, `effect size`, `abstract`,
	))
	slips = pattern.MustCompile(`mismatch|misprint|misreport|miscalc|typo|inconsisten|disagree|discrepan|wrong|incorrect|impossible|recomput|` +
		`\bnot (?:match|fit|agree|add up|follow from)`)
)

func complaintOf(title, category sentence) complaint {
	text := strings.Join(title.words, " ") + " . " + strings.Join(category.words, " ")
	first := func(groups []string) int {
		for i := 1; i < len(groups); i++ {
			if groups[i] != "" {
				return i
			}
		}
		return 0
	}
	return complaint{first(faults.FindStringSubmatch(text)), first(numbers.FindStringSubmatch(text)), slips.MatchString(text)}
}

func differ(a, b int) bool { return a != 0 && b != 0 && a != b }

// excludes reports whether the two are surely different complaints.
func (c complaint) excludes(other complaint) bool {
	return differ(c.fault, other.fault) || c.fault+other.fault == 0 && differ(c.number, other.number)
}

// matches reports whether the two are surely the same, if they are made of one sentence.
func (c complaint) matches(other complaint) bool {
	return c.fault == other.fault && (c.fault != 0 || c.slip && other.slip) && !c.excludes(other)
}
