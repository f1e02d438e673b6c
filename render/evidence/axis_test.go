package evidence

import (
	"strings"
	"testing"
)

func TestTicksAreRoundAndIncludeNoEffect(t *testing.T) {
	for _, c := range []struct {
		axis plotAxis
		want string
	}{
		{newAxis(false, -15.2, -1.1), "−15 −10 −5 0"},
		{newAxis(false, 0.01, 0.34), "0 0.1 0.2 0.3"},
		{newAxis(false, 0), "−1 −0.5 0 0.5 1"},
		{newAxis(true, 0.2, 3), "0.25 0.5 1 2"},
		{newAxis(true, 1.02, 1.25), "0.909 1 1.1 1.21"},
		{newAxis(true, 0.5, 90000), "0.01 1 100 10000"},
		{newAxis(true, 0.3, 0.9), "0.444 0.667 1 1.5"},
	} {
		var labels []string
		for _, tick := range c.axis.Ticks() {
			if labels = append(labels, tick.Label); tick.At < margin || tick.At > 100-margin {
				t.Errorf("%+v lies outside the plot", tick)
			}
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestRatiosLieOnALogScale(t *testing.T) {
	if axis := newAxis(true, 0.25, 4); axis.NoEffect() != 50 || axis.At(0.5) != 29 || axis.At(2) != 71 {
		t.Errorf("0.5, 1 and 2 lie at %v, %v and %v", axis.At(0.5), axis.NoEffect(), axis.At(2))
	}
}
