package typeset

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// mathematics pairs characters with how TeX's mathematics writes them.
const mathematics = `α \alpha β \beta γ \gamma δ \delta ε \varepsilon ϵ \epsilon ζ \zeta η \eta θ \theta ι \iota κ \kappa λ \lambda μ \mu ν \nu
ξ \xi ο o π \pi ρ \rho σ \sigma ς \varsigma τ \tau υ \upsilon φ \varphi ϕ \phi χ \chi ψ \psi ω \omega Γ \Gamma Δ \Delta ∆ \Delta Θ \Theta Λ \Lambda
Ξ \Xi Π \Pi Σ \Sigma Υ \Upsilon Φ \Phi Ψ \Psi Ω \Omega Α A Β B Ε E Ζ Z Η H Ι I Κ K Μ M Ν N Ο O Ρ P Τ T Χ X
− - ≤ \leq ⩽ \leq ≦ \leq ≥ \geq ⩾ \geq ≧ \geq ≠ \neq ≈ \approx ∼ \sim ≃ \simeq ≅ \cong ≡ \equiv ≪ \ll ≫ \gg ∝ \propto ∓ \mp ∞ \infty
→ \rightarrow ← \leftarrow ↔ \leftrightarrow ↑ \uparrow ↓ \downarrow ⇒ \Rightarrow ′ ' ″ '' ∗ * ⋅ \cdot ∙ \cdot ∘ \circ √ \surd ∑ \sum ∏ \prod ∫ \int
∂ \partial ∇ \nabla ∈ \in ∩ \cap ∪ \cup ⊂ \subset ∣ | ⟨ \langle ⟩ \rangle ⁄ / ∕ / ⁻ ^{-} ⁺ ^{+} ₋ _{-} ₊ _{+}`

// isSetByLaTeX reports whether pdflatex knows the character with the T1 encoding.
func isSetByLaTeX(r rune) bool {
	return r <= 'ž' && !strings.ContainsRune("ĦħĸĿŀŉŦŧ", r) || strings.ContainsRune("ȘșȚț–—‘’‚“”„†‡•…‰‹›€™", r)
}

// declarations teach pdflatex the other characters of a text, any one of which would stop it.
// The text itself keeps them, so it can still be read and searched.
func declarations(text string) string {
	unknown := slices.DeleteFunc([]rune(text), isSetByLaTeX)
	if slices.Sort(unknown); len(unknown) == 0 {
		return ""
	}
	return "\\ifdefined\\DeclareUnicodeCharacter\n" + each(slices.Compact(unknown), "\n", func(r rune) string {
		return fmt.Sprintf(`\DeclareUnicodeCharacter{%04X}{%s}`, r, standIn(r))
	}) + "\n\\fi"
}

// standIn is the nearest that TeX's own fonts come to a character, and failing that its number.
func standIn(r rune) string {
	words := strings.Fields(mathematics)
	if i := slices.Index(words, string(r)); i >= 0 {
		return `\ensuremath{` + words[i+1] + "}"
	}
	// Such as a ligature, a raised digit, or a letter with an accent that the fonts lack.
	base := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(string(r)))
	switch {
	case r == '‐' || r == '‑' || r == '‒':
		return "-"
	case base == "" || strings.ContainsFunc(base, func(r rune) bool { return r > unicode.MaxASCII }):
		return fmt.Sprintf("{[U+%04X]}", r)
	case '⁰' <= r && r <= 'ⁿ':
		return `\textsuperscript{` + latexText(base) + "}"
	case '₀' <= r && r <= 'ₜ':
		return `\textsubscript{` + latexText(base) + "}"
	default:
		return latexText(base)
	}
}
