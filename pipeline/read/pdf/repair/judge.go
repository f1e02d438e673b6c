package repair

import (
	"slices"
	"strings"
	"unicode"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

// doubt is the reason to look at a glyph.
type doubt int

const (
	trusted doubt = iota
	// symbolFont is a font that spells no words, and so may hold anything.
	symbolFont
	// misfit is ink of the wrong size or place for the character.
	misfit
	// nameless is a code that names no character.
	nameless
)

// Distances between shapes. The same character in an unknown typeface is
// nearly always close, and different characters seldom are.
const (
	closeMatch = 0.22
	// clearLead is how much closer a shape must be to a new character than to the one it claims.
	clearLead = 0.1
	// narrowLead is how much closer it must be than to any other with a different meaning.
	narrowLead = 0.03
	// refuted is the distance from its own character at which a glyph is surely not that.
	refuted = 0.45
)

// leastRise is how far above the baseline a superscript's ink starts, in ems.
const leastRise = 0.2

// plainStroke is how geometric typefaces draw 1, I and l alike.
var plainStroke = frame{width: 0.2, top: 0.7}

// blank marks a glyph for removal.
const blank = ' '

// verdict is what to make of a glyph. The zero value leaves it alone.
type verdict struct {
	// character replaces the glyph's own; besideDigit does so next to a number, where more is at stake.
	character, besideDigit rune
	// raise is set for a superscript that the font draws by itself, at full size on the baseline.
	raise bool
}

func become(character rune) verdict { return verdict{character: character, besideDigit: character} }

func (v verdict) apply(g *glyph.Glyph, besideDigit bool) {
	character := v.character
	if besideDigit {
		character = v.besideDigit
	}
	if character != 0 {
		g.Rune, g.Unmapped = character, false
	}
	if v.raise {
		const scale, rise = 0.65, 0.35
		dx, dy := upwards(g.Turns)
		g.X, g.Y, g.Size = g.X+dx*rise*g.Size, g.Y+dy*rise*g.Size, scale*g.Size
	}
}

// upwards is the direction from a glyph's baseline to its top.
func upwards(turns int) (dx, dy float64) {
	return [...]float64{0, -1, 0, 1}[turns], [...]float64{-1, 0, 1, 0}[turns]
}

// unseen is the verdict on a glyph that is not looked at, or shows nothing.
func unseen(g *glyph.Glyph) verdict {
	switch {
	case g.Rune == '\u00AD' && g.Ink.Height() > 0:
		return become('-') // A soft hyphen that is printed, perhaps as a minus sign.
	case symbolEncoded(g) != 0:
		return become(symbolEncoded(g))
	case isNameless(g):
		// A font that is not embedded may lack the glyph only here.
		if painted := g.Ink.Height() > 0 || g.Program == 0; painted && g.Box.Width() > 0 {
			return verdict{character: blank, besideDigit: schemas.Unreadable}
		}
		return become(blank)
	case meaning(g.Rune) != g.Rune && strings.ContainsRune("˂˃＜＞＝", g.Rune):
		return become(meaning(g.Rune))
	}
	return verdict{}
}

func (r *repairer) doubt(g *glyph.Glyph, ink frame) doubt {
	switch {
	case symbolEncoded(g) != 0, g.Rune == '\u00AD':
		return trusted
	case isNameless(g):
		return nameless
	case g.Program == 0:
		return trusted // What is shown comes from the claim, and so cannot contradict it.
	case !r.specimens.fits(g.Rune, ink):
		return misfit
	case g.Unmapped, !r.spelling[g.Font] && (g.Rune <= unicode.MaxLatin1 || isOddOperator(g.Rune)):
		return symbolFont
	}
	return trusted
}

// judge weighs a glyph's shape against its claim.
func (r *repairer) judge(g *glyph.Glyph, d doubt, seen *shape) verdict {
	switch {
	case seen == nil:
		return unseen(g)
	case d == nameless:
		return r.name(seen, r.specimens.rank(seen))
	case r.specimens.distance(seen, g.Rune) < clearLead:
		return verdict{}
	case d == misfit && !strings.ContainsRune(".,_-'|", g.Rune) && r.specimens.resembles(seen, g.Rune) < closeMatch/2:
		// The right character, in a font that draws it at an unusual size or height.
		return verdict{raise: !isSymbol(g.Rune) && seen.frame.bottom > leastRise}
	case d == misfit && r.spelling[g.Font] && (unicode.IsDigit(g.Rune) || g.Rune >= 'a' && g.Rune <= 'z') &&
		seen.frame.bottom > leastRise && r.specimens.resembles(seen, g.Rune) < refuted:
		return verdict{raise: true} // A text font's superior figures and letters are drawn wider and bolder than any specimen.
	}
	matches := r.specimens.rank(seen)
	own, known := distanceTo(matches, g.Rune)
	switch {
	case g.Unmapped && own > refuted:
		return r.name(seen, matches)
	case !known || r.spelling[g.Font]:
		// Only the plainest evidence overrules a text font, or a character that has no specimen.
		if best, sure := identify(matches); sure && best.distance < closeMatch/2 && own > refuted && isOperator(best.character) {
			return become(best.character)
		}
		if r.spelling[g.Font] || unicode.IsLetter(g.Rune) {
			return verdict{}
		}
	}
	return judgeSymbol(g.Rune, seen, matches)
}

// judgeSymbol decides on a glyph from a font that spells nothing.
func judgeSymbol(claim rune, seen *shape, matches []match) verdict {
	own, known := distanceTo(matches, claim)
	best, sure := identify(matches)
	// Many Greek fonts keep the Symbol font's codes, which is evidence beside the shape.
	if greek := document.InSymbolFont(claim); greek != 0 && own > 0.9*closeMatch {
		if d, _ := distanceTo(matches, greek); d < min(own-narrowLead, best.distance+clearLead, 1.4*closeMatch) {
			return become(greek)
		}
	}
	// A font that names one thing and draws another holds symbols, so γ is likelier than y.
	symbol, sureSymbol := identify(slices.DeleteFunc(slices.Clone(matches), func(m match) bool { return !isSymbol(m.character) }))
	switch {
	case strings.ContainsRune("1Il", claim) && seen.frame.isWithin(0.13, plainStroke):
		return verdict{}
	case sureSymbol && symbol.distance < best.distance+clearLead/2 && own > symbol.distance+clearLead &&
		(own > refuted || !strings.ContainsRune("○◦!|[]", symbol.character)):
		return become(symbol.character)
	case !known || own < refuted:
		return verdict{}
	case strings.ContainsRune("®©", best.character) && best.distance < 1.4*closeMatch:
		return become(best.character) // The ring is plain, but the letter in it varies.
	case (sure || unicode.IsLetter(best.character)) && best.distance < closeMatch/2:
		return become(best.character)
	case best.distance < closeMatch && !isSymbol(best.character):
		return verdict{} // Some letter or digit, so perhaps the one claimed, in a style that no specimen has.
	case unicode.IsDigit(claim):
		return unknown(seen) // A false digit joins whatever number comes next.
	}
	// An ornament or a script capital is harmless away from numbers.
	return verdict{besideDigit: schemas.Unreadable}
}

// name identifies a glyph that claims nothing.
func (r *repairer) name(seen *shape, matches []match) verdict {
	if best, sure := identify(matches); sure && (isOperator(best.character) || best.distance < 0.75*closeMatch) {
		return become(best.character)
	}
	if seen.frame.height() > 1 {
		// Brackets and the like are drawn at any size.
		var tall []match
		for _, character := range "()[]{}∑∫√" {
			tall = append(tall, match{character, r.specimens.resembles(seen, character)})
		}
		sortMatches(tall)
		if best, sure := identify(tall); sure {
			return become(best.character)
		}
	}
	return unknown(seen)
}

// unknown is the verdict on a glyph that is not what it claims, and like no specimen.
// One that is larger than any operator is an icon or a bracket's piece, and is dropped.
func unknown(seen *shape) verdict {
	const largestOperator = 0.85
	if max(seen.frame.height(), seen.frame.width) > largestOperator {
		return verdict{character: blank, besideDigit: schemas.Unreadable}
	}
	return become(schemas.Unreadable)
}

// identify returns the best match, and whether it is close and has no rival.
func identify(matches []match) (best match, sure bool) {
	best = matches[0]
	for _, rival := range matches[1:] {
		if meaning(rival.character) != meaning(best.character) {
			sure = best.distance < closeMatch && rival.distance > best.distance+narrowLead
			break
		}
	}
	// Dashes and dots differ in use as well as size, so those stay as they matched.
	if !strings.ContainsRune("–-—•´", best.character) {
		best.character = meaning(best.character)
	}
	return best, sure
}

// distanceTo is the distance to a character, or to one that means the same. Known is false if it has no specimen.
func distanceTo(matches []match, character rune) (distance float64, known bool) {
	character = meaning(character)
	for _, m := range matches {
		if meaning(m.character) == character {
			return m.distance, true
		}
	}
	return unlike, false
}
