package view

import "testing"

func TestNoCellStartsAFormula(t *testing.T) {
	got := CSV{}.Text("=1+1", " \t+1", "\u202e-1", "@x", "＝1", `a "b"; =1`, "1-1").end()
	if want := `"'=1+1","'+1","'-1","'@x","'＝1","a ""b""; =1","1-1"` + "\n"; string(got) != want {
		t.Errorf("got %s", got)
	}
}
