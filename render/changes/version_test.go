package changes

import "testing"

func TestVersionsMarkWhatDiffersAndLoseNothing(t *testing.T) {
	for _, c := range []struct{ before, after, removed, added string }{
		{"It is sound.", "It is not sound.", "", "not"},
		{"Of 925 adults", "Of 905 adults", "925", "905"},
		{"It holds.", "It holds. Or does it?", "", "Or does it?"},
		{"very very good", "very good", "very", ""},
		{"睡眠", "睡気", "睡眠", "睡気"},
		{" a  b ", " a b ", "", ""},
	} {
		got := versions("Was", c.before, "Now", c.after)
		if got[0].Changed != c.removed || got[1].Changed != c.added || got[0].String() != "Was: "+c.before || got[1].String() != "Now: "+c.after {
			t.Errorf("%q to %q gives %#v", c.before, c.after, got)
		}
	}
}
