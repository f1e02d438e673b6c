package document

// symbolEncoding is Adobe's Symbol font from code 0x20; a space stands for a code that is not read.
const symbolEncoding = " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_ αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼" +
	"                                  ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…"

// InSymbolFont returns the character that the Symbol font has at a code, or 0.
func InSymbolFont(code rune) rune {
	if characters := []rune(symbolEncoding); code > ' ' && int(code-' ') < len(characters) && characters[code-' '] != ' ' {
		return characters[code-' ']
	}
	return 0
}
