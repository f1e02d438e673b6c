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
	unusualInterval
	shiftedNull
	weighting
	missingData
	studentTest
	independentSamples
	countTest
	modelled
	transformed
	rankCorrelation
	otherDistribution
)

// statementCues are matched in lower case, with hyphens as spaces. Each has three bytes or more.
var statementCues = []struct {
	statement statement
	cues      []string
}{
	{oneTailed, []string{"one tail", "1 tail", "one sided", "1 sided", "single tail", "single sided", "onetail", "directional test", "directional hypothes", "unicaudal", "tost ", "tost)", "equivalence test", "unilateral test"}},
	{twoTailed, []string{"two tail", "2 tail", "two sided", "2 sided"}},
	{multiplicity, []string{
		"bonferroni", "holm ", "holm'", "holm)", "tukey", "sidak", "šidák", "šídák", "scheff", "dunnett", "dunn's", "games howell", "newman keuls", "benjamini", "hochberg",
		"false discovery", "fdr", "fwe", "family wise", "familywise", "for multiple compar", "for multiple test", "for multiplicity", "corrected p", "adjusted p ", "p adj", "padj", "pcorr", "pbonf",
	}},
	{sphericity, []string{"greenhouse", "geisser", "huynh", "sphericity"}},
	{resampling, []string{"permutation", "permanova", "bootstrap", "monte carlo", "randomization test", "randomisation test", "resampl", "mcmc", "mantel test"}},
	{exactTest, []string{"exact test", "exact p", "fisher's exact", "fisher exact", "exact probabilit"}},
	{rankTest, []string{"wilcoxon", "mann whitney", "signed rank", "rank sum", "kruskal", "friedman", "spearman", "kendall", "nonparametric", "non parametric"}},
	{unusualInterval, []string{
		"exact ci", "exact 9", "exact confidence", "exact interval", "exact binomial", "exact logistic", "exact method", "mid p", "clopper", "profile likelihood", "profile ci", "profile 9", "profile interval",
		"credible", "bayesian", "firth", "hodges", "newcombe", "wilson score", "simultaneous", "adjusted ci", "adjusted 9", "adjusted confidence", "adjusted interval", "repeated confidence", "bias corrected", "bca ", "boot ",
	}},
	{shiftedNull, []string{"non inferior", "noninferior", "equivalence"}},
	{weighting, []string{"were weighted", "are weighted", "weighted percent", "weighted prevalence", "weighted proportion", "weighted estimate", "weighted %", "sample weight", "sampling weight", "survey weight", "complex sampl", "ponderad", "age standardi", "age adjusted"}},
	{missingData, []string{"missing", "available data", "data available", "data were available", "not available", "denominator", "unknown", "not add up", "not sum", "valid percent", "evaluable", "not answer", "non respon"}},
	{studentTest, []string{" t test", "(t test", "student's t", "student t", "welch"}},
	{independentSamples, []string{"independent samples", "independent sample ", "independent t", "unpaired", "two sample t", "between subjects t"}},
	{countTest, []string{"chi square", "chi²", "chi2", "χ²", "χ2", "χ^2", "fisher"}},
	{otherDistribution, []string{"kolmogorov", "smirnov", "shapiro", "lilliefors", "dickey", "durbin", "grubbs", "studentized", "studentised", "hotelling", "chi bar", "tukey's q", "tukey q"}},
	{rankCorrelation, []string{"spearman", "kendall"}},
	{transformed, []string{"log transform", "logarithm", "ln transform", "root transform", "logged", "back transform"}},
	{modelled, []string{"adjusted for", "adjusting for", "ancova", "covariance", "regression", "mixed model", "mixed effect", "generalized estimating", "generalised estimating", " paired t", "repeated measure", "cluster"}},
}

// statements is a set of them.
type statements struct{ set statement }

var plainWords = strings.NewReplacer("-", " ", "‐", " ", "‑", " ", "–", " ", "’", "'", "_", " ", "uncorrected p", "", "unadjusted p", "", "stockholm", "", "unweighted", "", "unadjusted 9", "")

func (s *statements) add(text string) {
	text = plainWords.Replace(strings.ToLower(text))
	// The triples of bytes that the text has rule out nearly every cue without a search.
	var triples [1 << 11]bool
	slot := func(triple string) int {
		return (int(triple[0])<<6 ^ int(triple[1])<<3 ^ int(triple[2])) % len(triples)
	}
	for i := range len(text) - 2 {
		triples[slot(text[i:])] = true
	}
	for _, entry := range statementCues {
		for _, cue := range entry.cues {
			if triples[slot(cue)] && triples[slot(cue[len(cue)-3:])] && !s.has(entry.statement) && strings.Contains(text, cue) {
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
