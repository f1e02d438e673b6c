package checks

import (
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/readtest"
)

// concluding takes cases of the form "outcomes results ⇒ conclusion", of a trial whose primary outcome is knee pain.
func concluding(t *testing.T, kind string, cases ...string) {
	t.Helper()
	for _, c := range cases {
		want, text, _ := strings.Cut(c, " ")
		results, conclusion, _ := strings.Cut(text, " ⇒ ")
		got := Run(paper.Read(readtest.Paper(t, "# Mud packs for sore knees: a randomised trial\n\n## Abstract\n\nConclusions: "+conclusion+
			"\n\n## Methods\n\nWe randomly assigned 60 adults to the mud group (n = 30) or to the placebo group (n = 30). "+
			"The primary outcome was knee pain at six weeks. Stiffness was a secondary outcome.\n\n## Results\n\n"+results)))
		if outcomes(kind, got) != strings.TrimPrefix(want, "0") {
			t.Errorf("%s\n\tgot %q, want %q", text, outcomes(kind, got), want)
		}
	}
}

const (
	painNull   = "Knee pain did not differ between the groups (p = 0.41). "
	painLower  = "Knee pain was lower in the mud group than in the placebo group (p = 0.01). "
	lessStiff  = "Stiffness was lower in the mud group than in the placebo group (p = 0.02). "
	painInMud  = "In the mud group knee pain fell from 6.1 at baseline to 4.0 (p < 0.001). "
	painInRows = "\n\n| Outcome | Mud group | Placebo group | p |\n|-|-|-|-|\n| Knee pain | 4.0 | 4.3 | 0.41 |\n| Stiffness | 2.0 | 3.1 | 0.02 |\n"
)

func TestABenefitNeedsThePrimaryResult(t *testing.T) {
	concluding(t, "spin_null_primary",
		"c "+painNull+"⇒ Mud packs reduce knee pain.", "c "+painInRows+" ⇒ Mud packs are an effective treatment.",
		"c Knee pain was 4.0 with mud and 4.3 with placebo. This difference was not significant (p = 0.41). ⇒ Mud packs relieved knee pain.",
		"c "+painNull+"In a subgroup of women, mud lowered knee pain (p = 0.03). ⇒ Mud packs reduce knee pain.",
		"c Stiffness (p = 0.02) and knee pain (p = 0.41) were lower with mud than with placebo. ⇒ Mud packs reduce knee pain.",
		"q "+painNull+"⇒ Mud packs may reduce knee pain.", "0 "+painLower+"⇒ Mud packs reduce knee pain.",
		"0 "+painNull+"⇒ We found no evidence that mud packs reduce knee pain.",
		"0 "+painNull+"Mud was within the non-inferiority margin. ⇒ Mud packs are effective.",
		"0 Knee pain was similar at baseline (p = 0.8). "+painLower+"⇒ Mud packs reduce knee pain.")
	concluding(t, "spin_secondary",
		"c "+painNull+lessStiff+"⇒ Mud packs reduce stiffness.", "0 "+painLower+lessStiff+"⇒ Mud packs reduce stiffness.",
		"0 "+painNull+lessStiff+"⇒ Mud packs did not ease knee pain, but reduced stiffness.",
		"0 "+painNull+lessStiff+"⇒ Mud packs reduced stiffness, with similar outcomes otherwise.")
}

func TestAChangeInOneArmIsNoEffect(t *testing.T) {
	const stiff = "In the mud group stiffness fell from 3.2 at baseline to 2.0 (p < 0.001). "
	concluding(t, "spin_within_arm",
		"c "+painInMud+"⇒ Mud packs reduce knee pain.", "0 "+painInMud+painLower+"⇒ Mud packs reduce knee pain.",
		"c "+painLower+stiff+"Stiffness did not differ between the groups (p = 0.3). ⇒ Mud packs reduce stiffness.",
		"0 "+painInMud+"⇒ Knee pain improved in both groups.")
}

func TestNoDifferenceIsNoSameness(t *testing.T) {
	concluding(t, "spin_equivalence",
		"c "+painNull+"⇒ For knee pain, placebo is as effective as mud.", "q "+painNull+"⇒ Mud packs have no effect on knee pain.",
		"0 "+painNull+"⇒ We found no significant effect of mud packs on knee pain.",
		"0 "+painNull+"⇒ We measured knee pain as well as stiffness.",
		"0 "+painNull+"It lay within the equivalence margin. ⇒ For knee pain, placebo is as effective as mud.")
}

func TestThePrimaryOutcomeIsGiven(t *testing.T) {
	concluding(t, "primary_unreported", "q "+lessStiff+"⇒ Mud packs reduce stiffness.", "0 Knee pain is shown in Figure 2. "+lessStiff+"⇒ Mud packs work.")
}
