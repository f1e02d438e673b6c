package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
)

// alpha is the significance level against which a decision is judged.
const alpha = 0.05

var conventionalLevels = []float64{0.1, alpha, 0.01, 0.005, 0.001, 0.0001}

// printedP is a p-value as a paper gives it.
type printedP struct {
	relation notation.Relation
	number   notation.Number
	// label is what tells it from a plain p, in lower case: "adj", "trend", "permutation".
	label string
}

// notSignificant is what "ns" says.
var notSignificant = printedP{relation: notation.Above, number: notation.Number{Value: alpha, Unit: 0.01, Text: "ns"}}

var (
	pName = pattern.MustCompile(`^(?:[pP](?i:s|'s|vals?|values?)?|[sS]ig\.?)$`)
	// labelledP is a p-value with a subscript that says what kind it is.
	labelledP  = pattern.MustCompile(`^[pP](?i:value)?(?i:(adj\w*|corr\w*|bonf\w*|holm|tukey|fdr|fwe\w*|gg|hf|perm\w*|boot\w*|mcmc|exact|trend|int|interaction|het\w*|rep|unc\w*|\w+tailed))\.?$`)
	pQualifier = pattern.MustCompile(`^(?:adj|correct|bonferroni|holm|tukey|fdr|permut|bootstrap|exact|trend|interaction|heterogeneity|empirical|posterior|probability)|-(?:adjusted|corrected)$`)
)

// pOf reads a term as a p-value.
func pOf(term notation.Term) (printedP, bool) {
	if term.Name == notation.NotSignificant {
		return notSignificant, term.Number.Text == ""
	}
	p := printedP{relation: term.Relation, number: term.Number.AsSmall(), label: strings.ToLower(term.Arguments)}
	name := namePunctuation.Replace(term.Name)
	if match := labelledP.FindStringSubmatch(name); match != nil {
		p.label = strings.ToLower(match[1])
	} else if !pName.MatchString(name) {
		return printedP{}, false
	}
	if p.label == "" && pQualifier.MatchString(term.Qualifier) {
		p.label = term.Qualifier
	}
	return p, true
}

// isProbability is false for a p that stands for a pressure, a page or a count of predictors.
func (p printedP) isProbability() bool { return p.number.Value >= 0 && p.number.Value <= 1 }

// allows is every p-value that may be printed this way.
func (p printedP) allows() stats.Range {
	value := p.number.Value
	switch {
	case p.relation == notation.Below && slices.Contains(conventionalLevels, value):
		return stats.Range{Low: 0, High: value}
	case p.relation == notation.Below && value > 0:
		return stats.Range{Low: 0, High: p.number.Range().High} // "p < .002" is often a rounded .0023.
	case p.relation == notation.Above:
		return stats.Range{Low: value, High: 1}
	case value == 0 && p.number.IsWhole():
		return stats.Range{Low: 0, High: 0.005}
	case value == alpha:
		return p.number.Range() // Cutting .058 down to .05 is no innocent rounding.
	}
	return p.number.LooseRange()
}

// changesDecision reports whether the printed and the recomputed p plainly fall on opposite sides of alpha.
func (p printedP) changesDecision(recomputed stats.Range) bool {
	value := p.number.Value
	claimsEffect := p.relation == notation.Below && value <= alpha || p.relation == notation.Equal && value < alpha
	claimsNone := p.relation == notation.Above && value >= alpha || p.relation == notation.Equal && value > alpha
	return claimsEffect && recomputed.Low > alpha || claimsNone && recomputed.High < alpha
}

// String is the p-value as printed, in one plain notation.
func (p printedP) String() string {
	if p == notSignificant {
		return "“not significant” (p > 0.05)"
	}
	return "p " + string(p.relation) + " " + p.number.Text
}
