package notation

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
)

// Alpha is the significance level against which a decision is judged.
const Alpha = 0.05

var conventionalLevels = []float64{0.1, Alpha, 0.01, 0.005, 0.001, 0.0001}

// P is a p-value as a paper gives it.
type P struct {
	Relation Relation
	Number   Number
	// Label is what tells it from a plain p, in lower case: "adj", "trend", "permutation".
	Label string
}

// notSignificant is what "ns" says.
var notSignificant = P{Relation: Above, Number: Number{Value: Alpha, Unit: 0.01, Text: ns}}

var (
	pName = pattern.MustCompile(`^(?:[pP](?i:s|'s|vals?|values?)?|[sS]ig\.?)$`)
	// labelledP is a p-value with a subscript that says what kind it is.
	labelledP = pattern.MustCompile(`^[pP](?i:value)?(?i:(adj\w*|corr\w*|bonf\w*|holm|tukey|fdr|fwe\w*|gg|hf|perm\w*|boot\w*|mcmc|exact|trend|int|` +
		`interaction|het\w*|rep|raw|unc\w*|\w+tailed))\.?$`)
	pQualifier = pattern.MustCompile(`^(?:adj|correct|bonferroni|holm|tukey|fdr|permut|bootstrap|exact|trend|interaction|heterogeneity|empirical|` +
		`posterior|probability)|-(?:adjusted|corrected)$`)
)

// P reads a term as a p-value.
func (term Term) P() (P, bool) {
	if term.Name == ns {
		return notSignificant, term.Number.Text == ""
	}
	p := P{Relation: term.Relation, Number: term.Number.AsSmall(), Label: strings.ToLower(term.Arguments)}
	name := term.Symbol()
	if match := labelledP.FindStringSubmatch(name); match != nil {
		p.Label = strings.ToLower(match[1])
	} else if !pName.MatchString(name) {
		return P{}, false
	}
	if p.Label == "" && pQualifier.MatchString(term.Qualifier) {
		p.Label = term.Qualifier
	}
	return p, true
}

var pAlone = pattern.MustCompile(`^(?:[pP] ?)?([=<>≤≥\x{FFFD}]?) ?(` + Signed + `) ?[a-h]?$`)

// ParseP reads text in normal form that is known to be a p-value, and so need not say "p =".
func ParseP(plain string) (P, bool) {
	if strings.EqualFold(strings.ReplaceAll(plain, ".", ""), ns) {
		return notSignificant, true
	}
	match := pAlone.FindStringSubmatch(plain)
	if match == nil {
		return P{}, false
	}
	number, ok := ParseNumber(match[2], true)
	return P{Relation: parseRelation(match[1]), Number: number}, ok
}

// IsProbability is false for a p that stands for a pressure, a page or a count of predictors.
func (p P) IsProbability() bool { return p.Number.Value >= 0 && p.Number.Value <= 1 }

// Allows is every p-value that may be printed this way.
func (p P) Allows() stats.Range {
	value := p.Number.Value
	switch {
	case p.Relation == Below && slices.Contains(conventionalLevels, value):
		return stats.Range{Low: 0, High: value}
	case p.Relation == Below && value > 0:
		return stats.Range{Low: 0, High: p.Number.Range().High} // "p < .002" is often a rounded .0023.
	case p.Relation == Above:
		return stats.Range{Low: value, High: 1}
	case value == 0 && p.Number.IsWhole():
		return stats.Range{Low: 0, High: 0.005}
	case value == Alpha:
		return p.Number.Range() // Cutting .058 down to .05 is no innocent rounding.
	}
	return p.Number.LooseRange()
}

// ChangesDecision reports whether the printed and the recomputed p plainly fall on opposite sides of alpha.
func (p P) ChangesDecision(recomputed stats.Range) bool {
	return p.Significant() && recomputed.Low > Alpha || p.NotSignificant() && recomputed.High < Alpha
}

// Significant reports whether the p plainly lies below [Alpha]. That of "p = 0.05" or "p < 0.1" lies on neither side.
func (p P) Significant() bool {
	return p.Relation == Below && p.Number.Value <= Alpha || p.Relation == Equal && p.Number.Value < Alpha
}

// NotSignificant reports whether the p plainly lies above [Alpha].
func (p P) NotSignificant() bool {
	return p.Relation == Above && p.Number.Value >= Alpha || p.Relation == Equal && p.Number.Value > Alpha
}

// String is the p-value as printed, in one plain notation.
func (p P) String() string {
	if p == notSignificant {
		return "“not significant” (p > 0.05)"
	}
	return "p " + string(p.Relation) + " " + p.Number.Text
}
