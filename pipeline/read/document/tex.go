package document

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

var (
	texCommand = pattern.MustCompile(`\\([A-Za-z]+|.)`)
	texRaised  = pattern.MustCompile(`\^(?:\{[^{}]*\}|.)`)
	texSymbols = map[string]string{
		"alpha": "α", "beta": "β", "chi": "χ", "delta": "δ", "Delta": "Δ", "eta": "η", "mu": "μ", "rho": "ρ", "sigma": "σ", "tau": "τ",
		"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lt": "<", "gt": ">", "pm": "±", "times": "×", "cdot": "·", "approx": "≈", "%": "%",
		",": " ", ";": " ", " ": " ", "left": "", "right": "", "text": "", "mathrm": "", "mathit": "", "mathbf": "", "textit": "", "rm": "",
	}
)

// TeXText spells out the TeX in which statistics are reported. Other commands stay as they are.
func TeXText(tex string) string {
	if _, body, found := strings.Cut(tex, `\begin{document}`); found {
		tex, _, _ = strings.Cut(body, `\end{document}`)
	}
	tex = texCommand.ReplaceAllStringFunc(strings.Trim(tex, "$ "), func(command string) string {
		if symbol, known := texSymbols[command[1:]]; known {
			return symbol
		}
		return command
	})
	tex = texRaised.ReplaceAllStringFunc(tex, func(raised string) string { return words.Superscript(strings.Trim(raised, "^{}")) })
	if strings.Contains(tex, `\`) {
		return tex // The braces hold some command's arguments apart.
	}
	return strings.NewReplacer("{", "", "}", "", "_", "", "~", " ").Replace(tex)
}

// Grouped puts brackets around a term that needs them above or below a fraction's slash.
func Grouped(term string) string {
	if term = strings.TrimSpace(term); strings.ContainsAny(term, " +−-/") {
		return "(" + term + ")"
	}
	return term
}
