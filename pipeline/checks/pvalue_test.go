package checks

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

func TestPValueNotations(t *testing.T) {
	var cases []string
	// Each is true as written, and false once its p is replaced.
	for _, form := range []string{
		"t(30) = 2.45, p = @", "t (30)=−2.45;P=@", "t[30] = – 2.45, p-value = @", "t30 = 2.45, P value = @", "t₃₀ = 2.45, p = @", "t_{30} = 2.45, p = @",
		"t(df = 30) = 2.45, p = @", "t = 2.45, d.f. = 30, p = @", "df = 30, t = 2.45, p = @", "p = @, t(30) = 2.45", "t = 2.45 on 30 df, p = @",
		"t(30) ¼ 2.45, p ¼ @", "t(30) ⫽ ⫺2.45, p ⫽ @", "𝑡(30) = 2·45, 𝑝 = @", "t(30) = 2,45, p = @", "t(29.7) = 2.45, p = @", "t(30) = 2.45 (p = @)",
		"t(30) = 2.45, Cohen’s d = 0.87, p = @", "t(30) = 2.45, 95% CI [0.1, 1.3], p = @", "t(30) = 2.45, r = .41, p = @", "Welch's t(30) = 2.45, two-tailed p = @",
		"F(1, 30) = 6.00, p = @", "F(1,30)=6.00, MSE = 2.1, p=@", "F1,30 = 6.00, p = @", "F 1, 30 = 6.00, p = @", "F(1; 30) = 6,00; p = @", "F = 6.00, df = 1, 30, p = @",
		"F2(1, 30) = 6.00, p = @", "ΔF(1, 30) = 6.00, p = @", "F(1, 1,200) = 5.40, p = @", "F(1.8, 54.2) = 4.40, p = @", "F(1, 30) = 6.00, ηp² = .17, p = @",
		"χ²(2) = 7.80, p = @", "χ2 (2, N = 1,204) = 7.80, p = @", "χ^2(2) = 7.80, p = @", "X² = 7.80, df = 2, p = @", "chi-square(2) = 7.80, p = @", "Chi² = 7.80, df = 2 (P = @)",
		"χ 2 (2) = 7.80, p = @", "χ²₂ = 7.80, p = @", "Wald χ²(2) = 7.80, p = @", "2(2, N = 90) = 7.80, p = @", "H(2) = 7.80, p = @", "Q(2) = 7.80, p = @", "Q = 7.80, df = 2, p = @",
		"r(30) = −.41, p = @", "r = 0.41, n = 32, p = @", "r = 0.41, p = @, N = 32", "z = 2.32, p = @", "U = 61, Z = −2.32, p = @",
		"t-value: 2.45, degrees of freedom: 30, p-value: @", "F(l, 30) = 6.00, p = @", "F(1, 30) p 6.00, p p @", "X-squared = 7.80, df = 2, p-value = @",
		"F-statistic: 6.00 on 1 and 30 DF, p-value: @", "chi2(2) = 7.80 Pr = @", "F(1, 30) = 6.00, Prob > F = @", "LRT = 7.80, df = 2, p = @", "χ²F(2) = 7.80, p = @",
		"\\chi^{2}_{(2)} = 7.80, p = @", "by chi-square, 2(2) = 7.80, p = @", "coefficient = 0.58, standard error = 0.25, p = @",
		"b = 0.58, SE = 0.25, p = @", "B = −0.58 (SE 0.25), p = @", "b = 0.58, SE = 0.24, t(30) = 2.45, p = @",
	} {
		cases = append(cases, "+ It held ("+strings.Replace(form, "@", "0.02", 1)+").", "! It held, "+strings.Replace(form, "@", ".62", 1)+".")
	}
	expect(t, "p_value", cases...)
}

func TestPValueWordings(t *testing.T) {
	expect(t, "p_value",
		"+ t(30) = 2.45, p < .05", "- t(30) = 2.45, p < .01", "! t(30) = 2.45, p > .05", "+ t(30) = 2.45, p &lt; .05", "+ t(30) = 2.45, p b .05",
		"+ t(30) = 2.45, p,0.05", "+ t(30) = 2.45, po0.05", `+ t(30) = 2.45, p \ .05`, "+ t(30) = 0.45, p N .05", "+ t(30) = 2.45, significant at p < or = .05",
		"+ t(30) = 2.45, with a p-value of .02", "+ t(30) = 0.00, p = 1,000", "! v2(2, N = 90) = 7.80, p = .62", "? Kolmogorov-Smirnov Z = 1.36, p = .049",
		"+ t(30) = 1.2, ns", "! t(30) = 3.2, n.s.", "+ t(30) = 1.2, p = NS", "+ F(1, 30) < 1, ns", "! F(1, 30) < 1, p = .01",
		"+ t(30) = 5.1, p = .000", "- t(30) = 2.45, p = .000",
		"+ z = 5.00, p = 5.7e-7", "+ z = 5.00, p = 5.7 × 10⁻⁷", "+ z = 5.00, P = 5.7 x 10−7", "- z = 4.00, p = 5.7 × 10^-7",
		"+ t(1,204) = 2.33, p = .02", "+ t(30) = 1,310, p = 0,200",
		"+ F(1, 85) = 9.90, p < .002", "- F(1, 85) = 6.00, p < .002",
		"+ t(30) = 2.10, p = .04", "! t(30) = 2.00, p = .04",
		"+! Rain helped, t(30) = 2.45, p = .02, and so did sun, t(30) = 0.45, p = .02.",
		"++ Both held (t(30) = 2.45, p = .02; t(30) = 0.45, p = .66).",
		"? Rain helped (F = 0.45, p = .02).",
		"0 Rain helped (t(30) = 0.45) (p = .02 for the trend).",
		"0 The peak was at x = 12, y = −8, z = 1, p < .001.",
		"0 We had W(40) = 0.97, p = .01, and f(2) = 1.5, p = .01, and pseudo-F(2, 9) = 1.1, p = .01.",
		"+ It held (t = 2.45, p = 0.02).", "! It held (t = 0.45, p = 0.02).", "? It held (t = 4.80, p = 0.017).",
	)
}

func TestPValueUnderStatedReadings(t *testing.T) {
	expect(t, "p_value",
		"q t(30) = 1.80, p = .04",
		"! methods:: All tests were two-sided. ¶ t(30) = 1.80, p = .04",
		"+ t(30) = 1.80, p = .04, one-tailed", "! t(30) = 0.80, p = .04, one-tailed", "! t(30) = 0.80, p = .04, Bonferroni-corrected for 3 comparisons",
		"+ methods:: All tests were one-sided. ¶ t(30) = 1.80, p = .04",
		"! methods:: Most tests were one-sided. ¶ A two-tailed test gave t(30) = 1.80, p = .04",
		"+ After Bonferroni correction for four comparisons, t(30) = 2.45, p = .08",
		"- After Bonferroni correction for four comparisons, t(30) = 2.45, p = .30",
		"? methods:: We used Tukey's test. ¶ t(30) = 2.45, p = .08",
		"- methods:: We used Tukey's test. ¶ t(30) = 2.45, p = .002",
		"+ t(30) = 2.45, Bonferroni-adjusted p = .06 (3 pairwise comparisons)",
		"? t(30) = 2.45, padj = .08",
		"+ F(3, 60) = 3.50, p = .055, Greenhouse-Geisser ε = .50",
		"? methods:: Sphericity was corrected for. ¶ F(3, 60) = 3.50, p = .04",
		"! methods:: Sphericity was corrected for. ¶ F(3, 60) = 3.50, p = .40",
		"? By bootstrap, t(30) = 2.45, p = .008",
		"? β = 0.58, SE = 0.05, p = .20",
	)
}

func TestPValuesInTables(t *testing.T) {
	expect(t, "p_value",
		"+!+ Source|df1|df2|F|p\nRain|1|30|6.00|.02\nSun|1|30|0.20|.02\nSoil|2|30|9.00|<.001*",
		"+! Source|df|F|P value\nRain|1|6.00|0.02\nSun|1|0.20|0.02\nResidual|30||",
		"+! Source|F (df)|p\nRain|6.00 (1, 30)|.02\nSun|0.20 (1, 30)|.02",
		"+! Source|t(30)|p\nRain|2.45|.02\nSun|0.45|.02",
		"+! Source|Test|p\nRain|χ²(2) = 7.80|.02\nSun|t(30) = 0.45|.02",
		"+! Term|B|SE|p\nRain|0.58|0.25|.02\nSun|0.08|0.25|.02",
		"q?? Source|t(30)|p\nRain|2.45|.52\nSun|0.45|.02\nSoil|1.00|.01",
		"+! Source|F|p\nRain|6.00|.02\nSun|0.20|.02 ¶ All tests have df = 1, 30.", "0 Source|F|p\nRain|0.20|.02 ¶ Tests have df = 1, 30 or 2, 60.",
		"+ Model|χ²|df|Δχ²|Δdf|p\nMetric|193.1|105|10.7|9|.297",
		"0 Source|t(30)|p for trend\nRain|0.45|.02",
	)
}

// printer writes numbers the way one journal might.
type printer struct {
	*rand.Rand
	point, minus, space, separator string
}

func newPrinter(r *rand.Rand) printer {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	p := printer{r, pick(".", ".", "·", ","), pick("-", "−", "–", "− "), pick("", " ", "\u00a0", "\u2009"), pick(", ", "; ")}
	if p.point == "," {
		p.separator = "; "
	}
	return p
}

func (p printer) number(value float64, decimals int) string {
	return strings.NewReplacer(".", p.point, "-", p.minus).Replace(fmt.Sprintf("%.*f", decimals, value))
}

func (p printer) term(name, operator, value string) string {
	return name + p.space + operator + p.space + value
}

func (p printer) pValue(value float64) string {
	name, decimals := []string{"p", "P", "p-value"}[p.IntN(3)], 2+p.IntN(3)
	switch {
	case value < 0.001 && p.IntN(2) == 0:
		return p.term(name, "<", p.number(0.001, 3))
	case value < 0.001 && value > 1e-14 && p.IntN(2) == 0:
		mantissa, exponent, _ := strings.Cut(fmt.Sprintf("%.1e", value), "e-")
		return p.term(name, "=", strings.Replace(mantissa, ".", p.point, 1)+[]string{"e-", " × 10^−"}[p.IntN(2)]+exponent)
	case value > 0.05 && p.IntN(6) == 0:
		return "ns"
	case p.point == "." && p.IntN(2) == 0:
		return p.term(name, "=", strings.TrimPrefix(p.number(value, decimals), "0"))
	}
	return p.term(name, "=", p.number(value, decimals))
}

// trueResult prints a result whose p was computed from the unrounded statistic, by other code than ours.
func (p printer) trueResult() string {
	df1, df2, decimals := float64(1+p.IntN(6)), float64(8+p.IntN(400)), 1+p.IntN(3)
	z, brackets := p.NormFloat64()*2, []string{"(%s)", "[%s]", " (%s)"}[p.IntN(3)]
	test := func(name, df string, value, probability float64) string {
		if df != "" {
			name += fmt.Sprintf(brackets, df)
		}
		return p.term(name, "=", p.number(value, decimals)) + p.separator + p.pValue(probability)
	}
	twoTailed := 2 * distuv.StudentsT{Sigma: 1, Nu: df2}.Survival(math.Abs(z))
	normalP := 2 * distuv.UnitNormal.Survival(math.Abs(z))
	se := 0.05 + p.Float64()/2
	switch p.IntN(8) {
	case 0:
		return test("t", fmt.Sprint(df2), z, twoTailed)
	case 1:
		return test("F", fmt.Sprint(df1)+","+p.space+fmt.Sprint(df2), z*z, distuv.F{D1: df1, D2: df2}.Survival(z*z))
	case 2:
		return test([]string{"χ²", "χ2", "X2", "Q", "H"}[p.IntN(5)], fmt.Sprint(df1), z*z*df1, distuv.ChiSquared{K: df1}.Survival(z*z*df1))
	case 3:
		return test("r", fmt.Sprint(df2), z/math.Sqrt(z*z+df2), twoTailed)
	case 4:
		return test("z", "", z, normalP)
	case 5:
		return "OR " + p.number(math.Exp(z*se), 2) + p.separator + "95% CI " + p.number(math.Exp((z-1.96)*se), 2) + []string{"–", " to ", p.separator}[p.IntN(3)] +
			p.number(math.Exp((z+1.96)*se), 2) + p.separator + p.pValue(normalP)
	case 6:
		return "difference " + p.number(z*se*10, 2) + p.separator + "95% CI " + p.number((z-1.96)*se*10, 2) + []string{"–", " to ", p.separator}[p.IntN(3)] +
			p.number((z+1.96)*se*10, 2) + p.separator + p.pValue(normalP)
	}
	count := p.IntN(int(df2) + 1)
	return fmt.Sprintf("%d%s%.0f [%s%s%%]", count, []string{"/", " of "}[p.IntN(2)], df2, p.number(100*float64(count)/df2, decimals-1), p.space)
}

func TestTrueResultsAreRecognisedAndNeverFlagged(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		p := newPrinter(r)
		text := "Beans differed (" + p.trueResult() + "), and so did peas (" + p.trueResult() + ")."
		got := Run(paper.Read(paperOf(text)))
		if len(got) != 2 || got[0].Status != schemas.Consistent || got[1].Status != schemas.Consistent {
			t.Fatalf("%s\n%+v", text, got)
		}
	}
}
