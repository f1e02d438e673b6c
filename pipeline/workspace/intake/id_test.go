package intake

import "testing"

func TestNoIDIsAReservedName(t *testing.T) {
	for file, want := range map[string]string{"CON.pdf": "con-paper", "lpt1.txt": "lpt1-paper", "builds.md": "builds-paper", "con-paper.json": "con-paper", "cone.pdf": "cone", "com10.pdf": "com10"} {
		if got := IDOf(file); got != want {
			t.Errorf("%s is %s, want %s", file, got, want)
		}
	}
}
