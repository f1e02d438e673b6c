package stance

import (
	"testing"

	"paperaudit/internal/lang/cue"
)

func TestCausalWording(t *testing.T) {
	for _, c := range []struct {
		text  string
		class CauseClass
		plain bool
	}{
		{"Napping reduces errors in pilots.", Causal, true},
		{"Noise leads to poor recall.", Causal, true},
		{"Napping did not reduce errors.", Causal, false},
		{"Our data suggest that napping reduces errors.", Causal, false},
		{"A low score, which lowers the chance of a fault, is common.", Causal, false},
		{"Napping may reduce errors.", HedgedCausal, false},
		{"Napping was associated with reduced errors.", Correlational, false},
		{"Nappers had reduced error rates.", Correlational, false},
		{"Errors increased with age.", Correlational, false},
		{"The costs associated with napping are modest.", NoRelation, false},
		{"Future trials should test whether napping reduces errors.", NoRelation, false},
		{"Although fatigue was associated with age, napping reduces errors.", Causal, false},
		{"Further trials are needed, since napping reduces errors.", NoRelation, false},
		{"Adherence to the recommendations was related to recall.", Correlational, false},
		{"In pilots, increased fatigue is linked to errors.", Correlational, false},
		{"The fall in errors is due to napping.", Causal, false},
		{"Delays due to fog were rare.", NoRelation, false},
		{"Napping may help tired crews.", HedgedCausal, false},
		{"Airlines have tried to reduce errors.", NoRelation, false},
	} {
		if got := ReadCause(cue.Split(c.text)); got.Class != c.class || got.Plain != c.plain {
			t.Errorf("%q = %+v, want class %d, plain %v", c.text, got, c.class, c.plain)
		}
	}
}

func found(find func(cue.Text) (cue.Match, bool)) func(cue.Text) bool {
	return func(text cue.Text) bool { _, ok := find(text); return ok }
}

func TestReadingsFireAndNearlyMiss(t *testing.T) {
	significant := func(text cue.Text) bool { return ReadStatistics(text).AnySignificant() }
	notSignificant := func(text cue.Text) bool { return ReadStatistics(text).AllNotSignificant() }
	rising := func(text cue.Text) bool { return ReadDirection(text) == Up }
	mayAdmit := func(text cue.Text) bool { return ReadAdmission(text) == PossibleAdmission }
	admits := func(text cue.Text) bool { return ReadAdmission(text) == PlainAdmission }
	for _, c := range []struct {
		reading     func(cue.Text) bool
		fires, miss string
	}{
		{IsAim, "We examined whether naps help.", "We examined naps, and we found that they help."},
		{IsProcedure, "Errors were recorded by a rater.", "Errors were recorded more often than lapses."},
		{IsProcedure, "A significance level of p < .05 was set.", "Errors fell (p < .05)."},
		{IsFutureWork, "Larger trials are needed.", "Larger naps helped more."},
		{Cites, "Naps help [3,4].", "Naps help (95% CI [0.2, 0.9])."},
		{Cites, "Naps help (Orrin, 2011).", "Naps helped in 2011 (n = 20)."},
		{StandsAlone, "However, this trial shows that naps help.", "However, this was also true of coffee."},
		{StandsAlone, "It is concluded that naps help.", "It made pilots faster."},
		{IsPointer, "The means are shown in Table 2.", "Naps helped (Table 2)."},
		{Advises, "Airlines should allow naps.", "Naps reduce errors, and should be allowed."},
		{ReportsNull, "Errors did not differ by age.", "Errors differed by age."},
		{found(Trend), "There was a trend towards fewer errors.", "Errors fell with dose (p for trend = .01)."},
		{found(NoEffect), "Naps have no effect on errors.", "Naps had no significant effect on errors."},
		{significant, "Errors fell (P < 0.05).", "Errors fell (p = 0.05)."},
		{notSignificant, "Errors fell (p = .07; p = .3).", "Errors fell (p = .07; p < .1)."},
		{rising, "Errors were higher at night.", "Higher pay came with fewer errors."},
		{StandsAlone, "These age estimates exceed earlier ones.", "Doing so may cut costs."},
		{mayAdmit, "Our measure of sleep may be off.", "Caffeine may be the reason."},
		{admits, "We could not measure caffeine intake.", "We could measure caffeine intake."},
		{AnnouncesLimitations, "Our study has several limitations.", "Our study has limitations, such as its size."},
	} {
		if !c.reading(cue.Split(c.fires)) {
			t.Errorf("missed %q", c.fires)
		}
		if c.reading(cue.Split(c.miss)) {
			t.Errorf("fired on %q", c.miss)
		}
	}
}
