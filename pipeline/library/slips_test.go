package library

import "testing"

func TestASlipIsToldFromANewBatch(t *testing.T) {
	view := &View{Batches: []Batch{{ID: "R1_B1"}, {ID: "R1_B11"}, {ID: "pilot-a"}, {ID: "reviews"}, {ID: "A"}}}
	for id, want := range map[string]string{
		"R1_B2": "", "R11_B1": "", "R2_B1": "", "pilot-b": "", "trials": "", "B": "",
		"R1B1": "R1_B1", "R1-B1": "R1_B1", "R1_B01": "R1_B1", "R1_Bl": "R1_B1", "reveiws": "reviews", "review": "reviews", "pilt-a": "pilot-a",
	} {
		if got := view.meantBatch(id); got != want {
			t.Errorf("%s is taken for %q, want %q", id, got, want)
		}
	}
}
