package checks

import "strings"

// statement is something that a paper can say of its methods and that changes how its numbers must be read.
type statement uint32

const (
	oneTailed statement = 1 << iota
	twoTailed
	multiplicity
	sphericity
	resampling
	exactTest
	rankTest
)

// statementCues are matched in lower case, with hyphens as spaces.
var statementCues = []struct {
	statement statement
	cues      []string
}{
	{oneTailed, []string{"one tail", "1 tail", "one sided", "1 sided", "single tail", "single sided", "onetail", "directional test", "directional hypothes", "unicaudal", "unilateral test"}},
	{twoTailed, []string{"two tail", "2 tail", "two sided", "2 sided"}},
	{multiplicity, []string{
		"bonferroni", "holm ", "holm'", "holm)", "tukey", "sidak", "šidák", "šídák", "scheff", "dunnett", "dunn's", "games howell", "newman keuls", "benjamini", "hochberg",
		"false discovery", "fdr", "fwe", "family wise", "familywise", "for multiple compar", "for multiple test", "for multiplicity", "corrected p", "adjusted p ", "p adj", "padj", "pcorr", "pbonf",
	}},
	{sphericity, []string{"greenhouse", "geisser", "huynh", "sphericity"}},
	{resampling, []string{"permutation", "permanova", "bootstrap", "monte carlo", "randomization test", "randomisation test", "resampl", "mcmc", "mantel test"}},
	{exactTest, []string{"exact test", "exact p", "fisher's exact", "fisher exact", "exact probabilit"}},
	{rankTest, []string{"wilcoxon", "mann whitney", "signed rank", "rank sum", "kruskal", "friedman", "spearman", "kendall"}},
}

// statements is a set of them.
type statements struct{ set statement }

var plainWords = strings.NewReplacer("-", " ", "‐", " ", "‑", " ", "–", " ", "’", "'", "_", " ", "uncorrected p", "", "unadjusted p", "", "stockholm", "")

func (s *statements) add(text string) {
	text = plainWords.Replace(strings.ToLower(text))
	for _, entry := range statementCues {
		for _, cue := range entry.cues {
			if !s.has(entry.statement) && strings.Contains(text, cue) {
				s.set |= entry.statement
			}
		}
	}
}

func statementsIn(text string) (found statements) {
	found.add(text)
	return found
}

// has reports whether any of the given statements was made.
func (s statements) has(wanted statement) bool { return s.set&wanted != 0 }
