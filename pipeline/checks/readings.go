package checks

import (
	"fmt"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
)

// readings is what a paper says about how one p-value was found.
type readings struct {
	// text is the sentence, or a table's headings, caption and notes.
	text string
	// local is stated in text, paper anywhere.
	local, paper statement
	test         notation.Test
}

func (s *subject) readings(text string) readings {
	return readings{text: text, local: statementsIn(text), paper: s.stated}
}

// of applies the readings to one test.
func (r readings) of(t notation.Test) readings {
	r.test = t
	return r
}

// recomputedP is the p-value of the printed numbers, and the range that is open.
type recomputedP struct {
	value       float64
	allowed     stats.Range
	allowingFor string
}

func (p recomputedP) times(factor float64) recomputedP {
	scale := func(value float64) float64 { return min(1, value*factor) }
	return recomputedP{scale(p.value), p.allowed.Map(scale), p.allowingFor}
}

// reading is one way to get from the statistic to a p-value.
type reading struct {
	recomputedP
	assumption string
}

var (
	bonferroniFactor = pattern.MustCompile(`(?i)(?:^|[^\d.,])\b(\d{1,3}|` + notation.CountWord + `)\b(?: \(bonferroni|(?: \pL+)? (?:comparisons|tests|contrasts))`)
	statedEpsilon    = pattern.MustCompile(`(?:[εϵ]\pL*|(?i:epsilon)) ?= ?(0?\.\d+)`)
)

// candidates lists the readings to try. The first is the one to report if none fits.
func (r readings) candidates(plain recomputedP) []reading {
	all := []reading{{plain, "Upper tail, with no correction."}}
	if r.test.Signed {
		all[0].assumption = "Two-tailed, with no correction."
	}
	hasDirection := r.test.Signed || len(r.test.DF) > 0 && r.test.DF[0].Value == 1
	if hasDirection && (r.local.has(oneTailed) || r.paper.has(oneTailed) && !r.local.has(twoTailed)) {
		half := reading{plain.times(0.5), "One-tailed, as the paper states."}
		otherTail := recomputedP{1 - half.value, stats.Exactly(1).Minus(half.allowed), plain.allowingFor}
		against := reading{otherTail, "One-tailed, with the effect against the predicted direction."}
		if all = append(all, half, against); r.local.has(oneTailed) {
			all[0], all[1] = all[1], all[0]
		}
	}
	if factor := r.bonferroni(); factor > 1 {
		corrected := reading{all[0].times(float64(factor)), fmt.Sprintf("Multiplied by %d, as the stated Bonferroni correction requires.", factor)}
		all = append([]reading{corrected}, all...)
	}
	if epsilon := r.epsilon(); epsilon > 0 {
		const rounding = 0.005
		value, allowed := r.test.PValues(epsilon)
		_, low := r.test.PValues(max(epsilon-rounding, epsilon/2))
		_, high := r.test.PValues(epsilon + rounding)
		corrected := recomputedP{value, allowed.Union(low).Union(high), plain.allowingFor}
		all = append(all, reading{corrected, fmt.Sprintf("Degrees of freedom multiplied by the stated ε of %g.", epsilon)})
	}
	return all
}

func (r readings) bonferroni() int {
	if match := bonferroniFactor.FindStringSubmatch(r.text); match != nil && strings.Contains(strings.ToLower(r.text), "bonferroni") {
		factor, _ := notation.ParseCount(match[1])
		return factor
	}
	return 0
}

func (r readings) epsilon() float64 {
	matches := statedEpsilon.FindAllStringSubmatch(r.text, -1)
	if r.test.Distribution != notation.Fisher || len(matches) != 1 {
		return 0
	}
	epsilon, _ := strconv.ParseFloat(matches[0][1], 64)
	return epsilon
}

// compareP tries each stated reading of a recomputed p against the printed one.
func (f *finding) compareP(from string, p notation.P, r readings, plain recomputedP) {
	candidates := r.candidates(plain)
	chosen, agrees := candidates[0], false
	for _, candidate := range candidates {
		if agrees = p.Allows().Overlaps(candidate.allowed); agrees {
			chosen = candidate
			break
		}
	}
	f.Assumption, f.DecisionError = chosen.assumption, false
	f.recomputed(chosen.value)
	f.decide(agrees, "%s gives p = %s. The paper prints %s.", from, showPRange(chosen.value, chosen.allowed, chosen.allowingFor), p)
	if agrees {
		return
	}
	f.DecisionError = p.ChangesDecision(chosen.allowed)
	if !r.local.has(twoTailed) && r.test.Signed && p.Allows().Overlaps(plain.times(0.5).allowed) {
		f.Result += " That would fit a one-tailed test, but no mention of one was found."
	}
	f.excuse(r.innocentCause(p, plain.allowed))
}

// exactCounterparts are the tests whose own p is often printed beside an approximate statistic.
var exactCounterparts = map[*notation.Distribution]statement{notation.Normal: exactTest | rankTest, notation.ChiSquare: exactTest, notation.Correlation: rankCorrelation}

var correctedLabel = pattern.MustCompile(`adj|corr|bonf|holm|tukey|fdr|fwe`)

// innocentCause names a stated method that could explain a mismatch but cannot be recomputed.
func (r readings) innocentCause(p notation.P, plain stats.Range) string {
	printed := p.Allows()
	larger := printed.Low > plain.High
	near := roughlyAgree(printed, plain)
	isOmnibus := r.test.Distribution == notation.Fisher && r.test.DF[0].Value > 1
	switch {
	case r.local.has(otherDistribution):
		return "the test that the sentence names has a distribution of its own"
	case correctedLabel.MatchString(p.Label) && !strings.HasPrefix(p.Label, "unc"):
		if larger {
			return "the p is said to be adjusted, by a method that cannot be recomputed"
		}
	case p.Label != "" && !strings.HasPrefix(p.Label, "unc") && !strings.Contains(p.Label, "tailed"):
		return fmt.Sprintf("the p is marked %q, and need not belong to this statistic", p.Label)
	case r.local.has(resampling) || near && r.paper.has(resampling):
		return "the paper finds p-values by resampling"
	case larger && r.bonferroni() == 0 && (r.local.has(multiplicity) || r.paper.has(multiplicity) && !isOmnibus):
		return "the paper corrects for multiple comparisons, which makes a p larger"
	case isOmnibus && r.epsilon() == 0 && r.paper.has(sphericity) && printed.Overlaps(r.sphericityRange()):
		return "the paper corrects for sphericity, and the p fits a correction of these degrees of freedom"
	case r.local.has(exactTest) || near && r.paper.has(exactCounterparts[r.test.Distribution]):
		return "the paper uses exact or rank tests, whose p differs somewhat from this approximation"
	case r.test.Distribution == notation.Correlation && (r.local.has(rankTest) || strings.Contains(r.text, "partial")):
		return "the p of a rank or partial correlation is found otherwise"
	}
	return ""
}

// sphericityRange is every p between no correction and the strongest possible one.
func (r readings) sphericityRange() stats.Range {
	_, uncorrected := r.test.PValues(1)
	_, lowerBound := r.test.PValues(1 / r.test.DF[0].Value)
	return uncorrected.Union(lowerBound)
}
