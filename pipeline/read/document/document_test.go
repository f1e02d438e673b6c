package document

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func check[T comparable](t *testing.T, f func(string) T, cases map[string]T) {
	t.Helper()
	for input, want := range cases {
		if got := f(input); got != want {
			t.Errorf("%q: got %v, want %v", input, got, want)
		}
	}
}

func TestAHyphenStaysOnlyWhereItBelongs(t *testing.T) {
	words := NewVocabulary([]string{"The follow-up measurement was long, and the term was short."})
	for _, c := range [][3]string{
		{"the follow-", "up visit", "the follow-up visit"}, {"a measure-", "ment", "a measurement"}, {"unheard-of syl-", "lables", "unheard-of syllables"},
		{"a long-", "term plan", "a long-term plan"}, {"pre-", "and post-test", "pre- and post-test"}, {"COVID-", "19", "COVID-19"},
		{"computer-", "generated", "computer-generated"}, {"placebo-", "controlled", "placebo-controlled"}, {"re-", "generated", "regenerated"},
		{"uncor-", "related", "uncorrelated"}, {"under-", "reported", "underreported"},
		{"non-", "Hispanic", "non-Hispanic"}, {"CI 1.2–", "3.4", "CI 1.2–3.4"}, {"a dash -", "here", "a dash - here"},
		{"doi:10.5555/nap.", "2020.1", "doi:10.5555/nap.2020.1"}, {"at www.example.org.", "Then", "at www.example.org. Then"},
	} {
		if got := words.Join(c[:2]); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func TestHeadingsAreTypedInFiveLanguages(t *testing.T) {
	check(t, HeadingType, map[string]schemas.SectionType{
		"2. MATERIALS AND METHODS": schemas.SectionMethods, "Material e métodos": schemas.SectionMethods, "Méthodes": schemas.SectionMethods,
		"Introducción": schemas.SectionIntroduction, "Ergebnisse": schemas.SectionResults, "Considerações finais": schemas.SectionConclusion,
		"R E F E R E N C E S": schemas.SectionReferences, "Authors’ contributions": schemas.SectionAcknowledgements, "Ethics statement": schemas.SectionEthics,
		"Relative contributions of diet": schemas.SectionUnknown, "The ethics of placebos": schemas.SectionUnknown, "Reference values": schemas.SectionUnknown,
	})
}

func TestNumberingIsCutButANumberInATitleIsNot(t *testing.T) {
	title := func(heading string) string { _, title := SplitNumbering(heading); return title }
	check(t, title, map[string]string{"2.1. Design": "Design", "3 | RESULTS": "RESULTS", "IV. Results": "Results", "24-hour recall": "24-hour recall", "A new test": "A new test"})
}

func TestACaptionIsToldFromAMention(t *testing.T) {
	check(t, IsCaption, map[string]bool{"Table 2. Outcomes": true, "Fig. S1 Flow": true, "Tabela 3 - Dados": true, "Table 2 shows": false, "Figure 1). Then": false, "Tables were": false})
}

func TestASubsectionInheritsItsTypeUnlessItPlainlyDiffers(t *testing.T) {
	var outline Outline
	for _, step := range []struct {
		level   int
		heading string
		want    schemas.SectionType
	}{
		{1, "Study 1", schemas.SectionUnknown}, {2, "Method", schemas.SectionMethods}, {3, "Results of the pilot", schemas.SectionMethods},
		{3, "Ethical approval", schemas.SectionEthics}, {1, "Discussion", schemas.SectionDiscussion}, {2, "Conclusions", schemas.SectionConclusion},
		{1, "Summary", schemas.SectionConclusion}, {1, "References", schemas.SectionReferences}, {1, "Biographies", schemas.SectionSupplementary},
	} {
		if outline.Open(step.level, step.heading); outline.Type() != step.want {
			t.Errorf("%s: got %s, want %s", step.heading, outline.Type(), step.want)
		}
	}
}

func TestDOIsAreFoundWithoutTheirPunctuation(t *testing.T) {
	check(t, NormaliseDOI, map[string]string{" https://dx.doi.org/10.5555/ABC ": "10.5555/abc", "DOI: 10.5555/x": "10.5555/x"})
	if got := FindDOIs("(see 10.5555/S01(20)30-4). Not 10.5/20, but 10.5555/b."); !slices.Equal(got, []string{"10.5555/s01(20)30-4", "10.5555/b"}) {
		t.Errorf("got %q", got)
	}
}

func TestABylineIsToldFromAnAddress(t *testing.T) {
	names, others := SplitNames("Ada Quill, MD, PhD¹*, Ben van der Reed MSc; Zoë SILVA & C. J. MossID")
	if want := []string{"Ada Quill", "Ben van der Reed", "Zoë SILVA", "C. J. Moss"}; !slices.Equal(names, want) || others != 0 {
		t.Errorf("got %q and %d others", names, others)
	}
	if names, others := SplitNames("Department of Naps, Nowhere University, Utopia"); names != nil || others != 3 {
		t.Errorf("an address gave %q and %d others", names, others)
	}
}

func TestAPaperListsEachHeadingOnceWithItsOwnType(t *testing.T) {
	paper := Document{Blocks: []schemas.Block{
		{Text: "Approved.", SectionPath: []string{"Methods", "Ethics"}, SectionType: schemas.SectionEthics},
		{Text: " "},
		{Text: "We walked.", SectionPath: []string{"Methods"}, SectionType: schemas.SectionMethods},
	}}.Paper("walk", schemas.Source{})
	if len(paper.Sections) != 2 || paper.Sections[0].Type != schemas.SectionMethods || *paper.Sections[1].Parent != "Methods" || paper.Blocks[1].BlockID != "walk:b1" {
		t.Errorf("got %+v", paper)
	}
}

func TestABackgroundWithinALaterSectionIsNoIntroduction(t *testing.T) {
	for heading, want := range map[string]schemas.SectionType{"Background on naps": schemas.SectionUnknown, "Introduction": schemas.SectionIntroduction} {
		var outline Outline
		outline.Open(1, "Introduction")
		outline.Open(1, "Study 1")
		if outline.Open(2, heading); outline.Type() != want {
			t.Errorf("%q: got %s", heading, outline.Type())
		}
	}
}

func TestTextFullOfUnclosedBracketsIsNoByline(t *testing.T) {
	for brackets, want := range map[int]int{maxUnclosedBrackets: 2, maxUnclosedBrackets + 1: 0} {
		if names, _ := SplitNames("Ann Fiction, Bo Fiction, " + strings.Repeat("(", brackets)); len(names) != want {
			t.Errorf("with %d: %q", brackets, names)
		}
	}
}
