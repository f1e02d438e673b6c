package bibtex

import (
	"strings"
	"sync"
)

// accents has each accent's combining character.
var accents = map[string]rune{
	"`": 0x300, "'": 0x301, "^": 0x302, "~": 0x303, "=": 0x304, "u": 0x306, ".": 0x307, `"`: 0x308, "h": 0x309, "r": 0x30a, "H": 0x30b,
	"v": 0x30c, "d": 0x323, "c": 0x327, "k": 0x328, "b": 0x331, "t": 0x361, "textcommabelow": 0x326,
	"grave": 0x300, "acute": 0x301, "hat": 0x302, "tilde": 0x303, "bar": 0x304, "breve": 0x306, "dot": 0x307, "ddot": 0x308, "check": 0x30c,
}

// letters are the commands that stand within a word.
var letters = map[string]string{
	"aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "o": "ø", "O": "Ø", "ss": "ß", "SS": "SS", "l": "ł", "L": "Ł",
	"i": "ı", "j": "ȷ", "dh": "ð", "DH": "Ð", "dj": "đ", "DJ": "Đ", "th": "þ", "TH": "Þ", "ng": "ŋ", "NG": "Ŋ",
}

// silent are the commands that print nothing, or only change the type.
const silent = " - / @ ! relax protect em it bf sc rm sf tt sl cal itshape bfseries scshape upshape slshape rmfamily sffamily ttfamily" +
	" normalfont selectfont small footnotesize large Large left right big Big displaystyle textstyle xspace unskip ignorespaces cyr" +
	" emph textit textbf textsc textrm mathrm mathbf mathit mathcal mathbb "

// symbolTable pairs names with what they print. Most have a text form too, as in \textalpha.
const symbolTable = `alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ mu μ
nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω
Alpha Α Beta Β Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω ohm Ω micro µ
le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > less < greater > ne ≠ neq ≠ ll ≪ gg ≫ lesssim ≲ gtrsim ≳ approx ≈ sim ∼ simeq ≃
cong ≅ equiv ≡ propto ∝ pm ± mp ∓ minus − times × div ÷ cdot · periodcentered · circ ∘ bullet • ast * asteriskcentered * star ⋆ prime ′
infty ∞ partial ∂ nabla ∇ sqrt √ surd √ sum ∑ prod ∏ int ∫ in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ cup ∪ cap ∩ emptyset ∅ forall ∀
exists ∃ neg ¬ lnot ¬ wedge ∧ vee ∨ oplus ⊕ otimes ⊗ odot ⊙ perp ⊥ parallel ∥ ell ℓ hbar ħ aleph ℵ langle ⟨ rangle ⟩ mid | vert |
to → rightarrow → longrightarrow → leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftrightarrow ⇔ uparrow ↑ downarrow ↓
endash – emdash — hyphen - ldots … dots … cdots ⋯ ellipsis … slash / backslash \ underscore _ asciitilde ~ asciicircum ^ textbar |
braceleft { braceright } lbrace { rbrace } lbrack [ rbrack ] quoteleft ‘ quoteright ’ quotesingle ' quotedbl " dq " lq ‘ rq ’
quotedblleft “ quotedblright ” quotedblbase „ quotesinglbase ‚ glqq „ grqq “ guillemotleft « guillemotright » guillemetleft «
guillemetright » guilsinglleft ‹ guilsinglright › exclamdown ¡ questiondown ¿ S § section § P ¶ paragraph ¶ dag † dagger † ddag ‡
daggerdbl ‡ copyright © registered ® circledR ® trademark ™ degree ° celsius °C perthousand ‰ numero № ordfeminine ª ordmasculine º
onehalf ½ onequarter ¼ threequarters ¾ onesuperior ¹ twosuperior ² threesuperior ³ dollar $ pounds £ sterling £ euro € yen ¥ cent ¢
ampersand & percent % asciiacute ´ asciigrave ' fractionsolidus /`

var symbols = sync.OnceValue(func() map[string]string {
	table := map[string]string{}
	words := strings.Fields(symbolTable)
	for i := 0; i < len(words); i += 2 {
		table[words[i]] = words[i+1]
	}
	for _, space := range []string{`\`, ",", ";", ":", " ", "\n", "par", "newline", "quad", "qquad", "space", "thinspace", "nobreakspace", "item"} {
		table[space] = " "
	}
	return table
})

func symbolFor(name string) (symbol string, known bool) {
	if symbol, known = letters[name]; known {
		return symbol, true
	}
	for _, prefix := range []string{"", "text", "up", "math"} {
		if rest, found := strings.CutPrefix(name, prefix); found && symbols()[rest] != "" {
			return symbols()[rest], true
		}
	}
	return "", false
}
