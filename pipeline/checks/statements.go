package checks

import (
	"paperaudit/internal/lang/cue"
)

// statement is something that a paper can say of its methods and that changes how its numbers must be read.
// Several are joined with |.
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

// A subscript is fused with its p, as in "pone-tailed".
var statementCues = map[statement]*cue.List{
	oneTailed: cue.Of(`one|1|single|pone|p1 tail*|sided, onetail*|unicaudal|tost, directional test*|hypothes*, equivalence|unilateral test*`),
	twoTailed: cue.Of(`two|2|ptwo|p2 tail*|sided`),
	multiplicity: cue.Of(`bonferroni*|holm|tukey*|sidak*|šidák|šídák|scheff*|dunnett*|benjamini|hochberg, dunn s, games howell, newman keuls,
		false discovery, fdr*|pfdr|qfdr|fwe*|pfwe*|familywise, family wise, for multiple compar*|test*, for multiplicity,
		corrected p|pairwise|post, adjusted p, p adj*, padj*|pcorr*|pbonf*|pholm|ptukey|psidak`),
	sphericity: cue.Of(`greenhouse|geisser|huynh|sphericity|nonsphericity`),
	resampling: cue.Of(`permutation*|permanova*|bootstrap*|resampl*|mcmc*, monte carlo, randomization|randomisation|mantel test*`),
	exactTest:  cue.Of(`exact test*|p|probabilit*|permutation|poisson, fisher ?s exact`),
	rankTest: cue.Of(`wilcoxon*|kruskal*|friedman*|spearman*|kendall*|nonparametric*, mann whitney, signed rank*, rank sum*,
		non parametric*`),
	unusualInterval: cue.Of(`exact|profile|adjusted ci|cis|confidence|interval*, exact|profile|adjusted 90|95|97.5|99,
		exact binomial|logistic|method*, mid p, profile likelihood*, wilson score, repeated confidence, bias corrected,
		clopper|credible|bayesian|firth*|hodges|newcombe*|simultaneous*|bca|boot`),
	shiftedNull: cue.Of(`non inferior*, noninferior*|equivalence|bioequivalence`),
	weighting: cue.Of(`were|are weighted, weighted percent*|prevalence*|proportion*|estimate*|%, sample|sampling|survey weight*,
		complex sampl*, ponderad*, age standardi*|adjusted`),
	missingData: cue.Of(`missing*|nonmissing|denominator*|unknown*|evaluable|unevaluable|nonevaluable, available data,
		data ?were available, not available|sum|answer*, not add up, valid percent*, non respon*`),
	studentTest:        cue.Of(`t test*, student ?s t, welch*`),
	independentSamples: cue.Of(`independent sample|samples|t|two, unpaired, two sample t, between subjects t`),
	countTest:          cue.Of(`chi square*|test*, chi2|χ|χ2|fisher*`),
	otherDistribution: cue.Of(`kolmogorov|smirnov*|shapiro|lilliefors|dickey|durbin|grubbs|studentized|studentised|hotelling*, chi bar,
		tukey ?s q`),
	rankCorrelation: cue.Of(`spearman*|kendall*`),
	transformed:     cue.Of(`log|ln|root|back transform*, logarithm*|logged`),
	modelled: cue.Of(`adjusted|adjusting for, ancova*|mancova*|covariance*|regression*|cluster*, mixed model*|effect*,
		generalized|generalised estimating, paired t, repeated measure*`),
}

// statementsIn returns the set of those that a text makes.
func statementsIn(raw string) (found statement) {
	text := cue.Split(raw)
	for stated, phrases := range statementCues {
		if phrases.In(text) {
			found |= stated
		}
	}
	return found
}

// has reports whether a set holds any of the given statements.
func (s statement) has(wanted statement) bool { return s&wanted != 0 }
