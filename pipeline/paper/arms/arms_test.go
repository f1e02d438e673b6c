package arms

import (
	"slices"
	"testing"

	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

func find(title, abstract, results string, intervenes bool) *Set {
	source := &schemas.Paper{Metadata: schemas.Metadata{Title: title, Abstract: abstract}, Blocks: []schemas.Block{
		{SectionType: schemas.SectionAbstract, ContentKind: schemas.KindParagraph, Text: abstract},
		{SectionType: schemas.SectionResults, ContentKind: schemas.KindParagraph, Text: results},
	}}
	paper := study.Read(source)
	if paper.Design.Kind = study.Observational; intervenes {
		paper.Design.Kind = study.RandomisedTrial
	}
	return Find(paper)
}

func names(arms []*Arm) (names []string) {
	for _, arm := range arms {
		names = append(names, arm.Name)
	}
	return names
}

func TestArmsAreNamedByWhatTheyWereGivenWithTheComparatorLast(t *testing.T) {
	for _, test := range []struct {
		name, title, abstract, results string
		want                           []string
	}{
		{
			"placebo listed first", "Ginger for nausea", "Women were randomised to placebo or 250 mg ginger daily.",
			"The ginger group improved. The placebo group did not. Nobody left the ginger group.", []string{"ginger", "placebo"},
		},
		{
			"generic labels defined in brackets", "Breathing and fear", "Pupils had box breathing (intervention group) or story time (control group).",
			"The intervention group was calmer than the control group. The control group was as tall as the intervention group.", []string{"box breathing", "story time"},
		},
		{
			"generic labels named by the title", "Effect of music therapy on pain: a trial", "We enrolled 40 patients.",
			"The experimental group slept. The control group woke. The experimental group ate more than the control group.", []string{"music therapy", "control"},
		},
		{
			"lettered groups", "Two gargles", "Group A received salt water. Group B received sage extract.",
			"Group B healed sooner than group A.", []string{"sage extract", "salt water"},
		},
		{
			"abbreviations", "Cold wrap or warm bath", "We compared a cold wrap (CW) with a warm bath (WB).",
			"The CW group cooled. The WB group did not. The CW group slept as the WB group did.", []string{"cold wrap", "warm bath"},
		},
		{
			"a part of a combination is its comparator", "Zinc and honey", "We studied coughs.",
			"The zinc group coughed more than the zinc + honey group. The zinc + honey group slept longer than the zinc group.", []string{"zinc + honey", "zinc"},
		},
		{
			"the arm that is compared with is the comparator", "Sutures versus glue", "We studied cuts.",
			"The glue group healed sooner than the suture group. The glue group hurt less than the suture group. The glue group paid less than the suture group.", []string{"glue", "suture"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := names(find(test.title, test.abstract, test.results, true).Arms); !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestASurveyHasNoArms(t *testing.T) {
	set := find("Tea drinking in Northmere", "We surveyed 300 households.", "The oldest age group drank most. Each age group liked tea.", false)
	if len(set.Arms) > 0 {
		t.Errorf("got arms %q", names(set.Arms))
	}
}

func TestMentionsPassOverALabelsOtherSenses(t *testing.T) {
	set := find("Walking for sleep", "Adults were randomised to walking or usual care.", "The walking group slept. The control group woke. The walking group beat the control group.", true)
	for raw, want := range map[string][]string{
		"It was higher in the intervention and control groups.": {"walking", "usual care"},
		"It was higher with walking than in controls.":          {"walking", "usual care"},
		"Walking speed and glycaemic control were good.":        nil,
		"Both treatment groups slept after the intervention.":   nil,
	} {
		var got []*Arm
		for _, mention := range set.Mentions(phrase.Read(raw)) {
			got = append(got, mention.Arm)
		}
		if !slices.Equal(names(got), want) {
			t.Errorf("%q: got %q, want %q", raw, names(got), want)
		}
	}
}
