package checks

import (
	"strings"
	"testing"
)

func replaceAt(form, value string) string { return strings.Replace(form, "@", value, 1) }

func TestGRIM(t *testing.T) {
	expect(t, "grim",
		"+ Taste was a single 7-point item (M = 4.33, SD = 1.1, n = 12).",
		"- Taste was a single 7-point item (M = 4.37, SD = 1.1, n = 12).",
		"- On one Likert item, the 12 tasters gave a mean of 4.37.",
		"- Taste was scored in whole numbers. It was good (n = 12, M = 4.37).",
		"+ Taste was the mean of two 7-point items (M = 4.38, n = 12).",
		"-+ On the single 7-point item, pears (n = 12, M = 4.37) beat figs (n = 10, M = 3.70).",
		"? Taste was a single 7-point item (M = 4.16, n = 12).",
		"0 Taste was good (M = 4.37, n = 12).",
		"0 Taste was rated on a 7-point scale (M = 4.37, n = 12).",
		"0 Taste was a single 7-point item (M = 4.37, n = 120).",
		"0 The adjusted mean on a single 7-point item was 4.37 (n = 12).",
	)
}

func TestEffectSizes(t *testing.T) {
	expect(t, "effect_size",
		"+ F(2, 40) = 5.00, p = .01, ηp² = .20", "- F(2, 40) = 5.00, p = .01, partial η² = .08",
		"? F(2, 40) = 5.00, p = .01, η² = .08", "- F(2, 40) = 5.00, p = .01, η² = .48",
		"+ t(62) = 2.00, p = .05, d = 0.50", "+ t(63) = 2.00, p = .05, d = 0.25", "? t(62) = 2.00, p = .05, d = 1.50",
		"- An independent samples test gave t(62) = 2.00, p = .05, d = 1.50",
		"+ t(12) = 2.00, p = .07, r = .50",
		"+ χ²(1, N = 100) = 9.00, p = .003, φ = .30", "- χ²(1, N = 100) = 9.00, p = .003, φ = .60",
	)
}

func TestImpossibleValues(t *testing.T) {
	expect(t, "impossible_value",
		"- t(30) = 0.20, p = 1.84", "- r(30) = 1.41, p = .02", "- F(1, 30) = −6.00, p = .02", "- M = 3.1, SD = −1.2", "- F(1, 30) = 6.00, p = .02, R² = 1.17",
		"- Rot struck 52 of 48 plots (92%).",
		"- Pest|p\nA|.1\nB|.2\nC|.3\nD|.4\nE|1.5", "0 Pest|P\nA|1.1\nB|2.2\nC|.3",
		"0 With r = 1.5 cm and p = 2.4 bar.", "0 t(30) = 0.00, p = 1.00", "0 F(1, 30) = 6.00, p = .02, R² = 1.7%",
	)
}

func TestAbstractAgainstBody(t *testing.T) {
	const abstract = "abstract:: Mulch raised the yield (difference 3.7 kg, 95% CI 1.4 to 5.8). ¶ "
	expect(t, "abstract",
		"+ "+abstract+"The yield was higher under mulch (difference 3.68 kg, 95% CI 1.42 to 5.81).",
		"- "+abstract+"The yield was higher under mulch (difference 3.1 kg, 95% CI 1.4 to 5.8).",
		"0 "+abstract+"The yield was higher under mulch (difference 3.1 kg, 95% CI 1.4 to 5.8). Adjusted, it was 3.7 (1.4 to 5.8).",
		"0 "+abstract+"Snails grew (difference 3.1 mm, 95% CI 1.4 to 5.8).",
		"0 "+abstract+"The yield was higher under mulch (difference 2.1 kg, 95% CI 0.4 to 3.8).",
		"- abstract:: We planted beans in 142 garden plots across the valley. ¶ We planted beans in 124 garden plots across the valley [3].",
		"0 abstract:: We planted beans in 142 garden plots across the valley. ¶ We planted beans in 124 garden plots across the valley. Later there were 142.",
	)
}
