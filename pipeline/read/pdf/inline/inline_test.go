package inline

import (
	"testing"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/pagetest"
)

// set gives a line's glyphs, with the text between carets raised.
func set(text string) []glyph.Glyph { return pagetest.New(1).Lines(pagetest.Body, text).Glyphs }

func TestSuperscriptsAreWrittenByMeaning(t *testing.T) {
	for printed, want := range map[string]string{
		"as shown.^12,13^ Next": "as shown. [12,13] Next",
		"in 2010^12^ and":       "in 2010 [12] and",
		"trials^3–5, 9^":        "trials [3–5,9]",
		"risk^(4)^":             "risk [4]",
		"2 × 10^6^ cells":       "2 × 10⁶ cells",
		"see Table 10^6^":       "see Table 10 [6]",
		"p = 0.10^6^":           "p = 0.10 [6]",
		"p < 10^−8^":            "p < 10⁻⁸",
		"25 kg/m^2^":            "25 kg/m²",
		"the arm^2^":            "the arm [2]",
		"χ^2^(1) and R^2^":      "χ²(1) and R²",
		"vitamin D^3^":          "vitamin D [3]",
		"with ^18^F and Ca^2+^": "with ¹⁸F and Ca²⁺",
		"0.04^a,b^ and 0.01^*^": "0.04^a,b and 0.01*",
		"^a^Adjusted":           "^a Adjusted",
		"^1^Department":         "¹Department",
		"the 2^nd^ at 37^o^C":   "the 2nd at 37°C",
		"r = − 0.3 and 5 − 2":   "r = −0.3 and 5 − 2",
	} {
		if got := Text(set(printed)); got != want {
			t.Errorf("%s reads %q, want %q", printed, got, want)
		}
	}
}

func TestCellsSpellExponentsOutAndKeepTheirSign(t *testing.T) {
	for printed, want := range map[string]string{"kg/m^2^": "kg/m^2", "− 0.89": "−0.89", "57^9^": "57 [9]"} {
		if got := Cell(set(printed)); got != want {
			t.Errorf("%s reads %q, want %q", printed, got, want)
		}
	}
}

func TestSubscriptsAreInlineButNeverJoinANumber(t *testing.T) {
	for printed, want := range map[string]string{"F^1,38^ = 1.9": "F1,38 = 1.9", "log^10^5": "log10 5", "101^2^": "101 2"} {
		line := set(printed)
		for i := range line {
			if line[i].Size < line[0].Size {
				line[i].Y = line[0].Y + 2
			}
		}
		if got := Text(line); got != want {
			t.Errorf("%s reads %q, want %q", printed, got, want)
		}
	}
}

// shift moves the glyphs from an index on.
func shift(line []glyph.Glyph, from int, by float64) []glyph.Glyph {
	for i := from; i < len(line); i++ {
		line[i].Box.Left += by
		line[i].Box.Right += by
	}
	return line
}

func TestAnAccentJoinsOnlyTheLetterUnderIt(t *testing.T) {
	for want, line := range map[string][]glyph.Glyph{
		"Belém": shift(set("Bel´em"), 4, -5),
		"naïve": shift(set("naı¨ve"), 3, -5),
		"d´Or":  set("d´Or"),
	} {
		if got := Text(line); got != want {
			t.Errorf("read %q, want %q", got, want)
		}
	}
}

func TestSpacesComeFromGaps(t *testing.T) {
	spaced := set("RESULTS")
	for i := range spaced {
		shift(spaced, i, 2)
	}
	for want, line := range map[string][]glyph.Glyph{
		"need for": shift(set("needfor"), 4, 1.3),
		"therefor": shift(set("therefor"), 5, 0.6),
		"0.05":     shift(set("0.05"), 2, 1.3),
		"RESULTS":  spaced,
	} {
		if got := Text(line); got != want {
			t.Errorf("read %q, want %q", got, want)
		}
	}
}

func TestTextBesideADropCapitalIsNoSuperscript(t *testing.T) {
	line := set("Trials")
	line[0].Size, line[0].Y = 30, line[0].Y+12
	if got := Text(line); got != "Trials" {
		t.Errorf("read %q", got)
	}
}
