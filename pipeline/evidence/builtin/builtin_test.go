package builtin

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	studied "paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

// The papers of these tests are fiction.
const trial = `# A daily evening walk for insomnia: a randomised controlled trial

## Abstract

We randomly assigned 160 adults with insomnia to a daily evening walk or to usual activity for eight weeks. The walk shortened sleep onset latency in adults with insomnia.

## Methods

Participants were randomly assigned by computer. The primary outcome was sleep onset latency (SOL). SOL was measured by wrist actigraphy. We also recorded fatigue, mood and appetite.

Beds were made by the porters.

## Results

### Sleep

SOL was shorter in the walking group than in the control group (mean difference −8.7 minutes, 95% CI −13.8 to −3.6; p = 0.001; Table 1).
Smith et al. found that walking increased fatigue in the elderly [3].

### Subgroup analyses

Among women, SOL was shorter in the walking group than in the control group (p = 0.02).

### Other outcomes

At baseline, fatigue did not differ between the groups (p = 0.80).

Table 1. Outcomes in week eight

| Outcome | Walking (n = 78) | Control (n = 76) | p |
|---|---|---|---|
| SOL, min | 31.4 (15.2) | 40.1 (16.8) | 0.001 |
| Mood | 7.4 (3.5) | 7.9 (3.6) | 0.38 |
| Appetite | 5.0 (1.5) | 5.1 (1.6) | 0.69 |

## Discussion

Walking is cheap and may be pleasant.

## Conclusion

A daily evening walk reduced sleep onset latency. A daily evening walk improved mood compared with usual activity.
`

const cohort = `# Evening walking and sleep: a prospective cohort study

## Abstract

We followed 1240 adults with insomnia. A daily evening walk was associated with shorter sleep onset latency compared with usual activity.

## Methods

This was a prospective cohort study of the patients of one clinic. A daily evening walk was reported by a third of them.

## Results

A daily evening walk reduced sleep onset latency compared with usual activity (adjusted mean difference −5.9 minutes, 95% CI −8.3 to −3.5; p < 0.001).
The daily evening walk was taken in the park.
`

func read(t testing.TB, markdown string) *schemas.Paper {
	t.Helper()
	document, err := plaintext.ReadMarkdown([]byte(markdown))
	if err != nil {
		t.Fatal(err)
	}
	return document.Paper("p", schemas.Source{})
}

func classify(t testing.TB, paper *schemas.Paper) schemas.Classification {
	t.Helper()
	class, err := Steps().Classifier.Classify(t.Context(), studied.Read(paper), schemas.BlockSet{})
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func packetsOf(t testing.TB, paper *schemas.Paper) (packets []schemas.Packet) {
	t.Helper()
	kept := []schemas.SectionType{schemas.SectionMethods, schemas.SectionResults, schemas.SectionDiscussion, schemas.SectionConclusion}
	trimmed := slices.DeleteFunc(slices.Clone(paper.Blocks), func(b schemas.Block) bool { return !slices.Contains(kept, b.SectionType) })
	scopes, err := Steps().Mapper.MapScopes(t.Context(), studied.Read(paper), classify(t, paper), schemas.BlockSet{Blocks: trimmed})
	if err != nil {
		t.Fatal(err)
	}
	for _, scope := range scopes {
		blocks := slices.DeleteFunc(slices.Clone(trimmed), func(b schemas.Block) bool { return !slices.Contains(scope.SourceBlockIDs, b.BlockID) })
		packets = append(packets, schemas.Packet{StudyID: scope.StudyID, StudyDesign: scope.StudyDesign, StudyRoleInPaper: scope.StudyRoleInPaper, Blocks: blocks})
	}
	return packets
}

// extract also holds every quote and number to its packet.
func extract(t testing.TB, paper *schemas.Paper) (findings []schemas.Finding) {
	t.Helper()
	packets := packetsOf(t, paper)
	all, err := Steps().Extractor.Extract(t.Context(), studied.Read(paper), packets)
	if err != nil || len(all) != len(packets) {
		t.Fatalf("got %d entries for %d packets, and error %v", len(all), len(packets), err)
	}
	for i, entry := range all {
		printed := func(id, text string) {
			if !slices.ContainsFunc(packets[i].Blocks, func(b schemas.Block) bool { return b.BlockID == id && strings.Contains(b.Text, text) }) {
				t.Errorf("%q is not in block %s of packet %d", text, id, i)
			}
		}
		for _, finding := range entry.CanonicalEvidence {
			for _, observation := range finding.Observations {
				printed(observation.SourceBlockID, observation.SourceQuote)
			}
			for _, value := range finding.QuantitativeData.Values {
				printed(value.SourceBlockID, value.Value)
			}
		}
		findings = append(findings, entry.CanonicalEvidence...)
	}
	return findings
}

func TestClassification(t *testing.T) {
	const sections = "\n\n## Methods\n\n%s\n\n## Results\n\nThe pain of the patients was low at the end of the year.\n"
	for _, test := range []struct {
		paper, paperType string
		family           schemas.PaperFamily
	}{
		{trial, "randomized_controlled_trial", schemas.FamilyPrimaryResearch},
		{cohort, "cohort_study", schemas.FamilyPrimaryResearch},
		{"# Walks: a meta-analysis of randomised trials" + fmt.Sprintf(sections, "We searched PubMed for the trials."), "meta_analysis", schemas.FamilyEvidenceSynthesis},
		{"# Walks: protocol for a randomised trial\n\n## Methods\n\nThe adults will be randomised to the walk.", "study_protocol", schemas.FamilyMethodological},
		{"# Sleepwalking after tea: a case report\n\n## Discussion\n\nThe tea is to blame for the walk.", "case_report", schemas.FamilyCaseBased},
		{"# On walks\n\n## Introduction\n\nIn this editorial we praise the walk of the evening.", "editorial", schemas.FamilyOpinionOrTheory},
		{"# On walks\n\n## Introduction\n\nIn this review we weigh the walk of the evening.", "narrative_review", schemas.FamilyEvidenceSynthesis},
	} {
		class := classify(t, read(t, test.paper))
		if class.PaperFamily != test.family || class.PaperType != test.paperType || class.HasMetaAnalysis != (test.paperType == "meta_analysis") {
			t.Errorf("want %s, got %+v", test.paperType, class)
		}
		if len(class.RoutingEvidence) != 1 || !strings.Contains(test.paper, class.RoutingEvidence[0]) {
			t.Errorf("%s: routing evidence %q is not the paper's own words", test.paperType, class.RoutingEvidence)
		}
	}
}

func TestScopesFollowTheResultsAndTakeOnlyWhatTheyNeed(t *testing.T) {
	packets := packetsOf(t, read(t, trial))
	var got []string
	for _, packet := range packets {
		has := func(words string) bool {
			return slices.ContainsFunc(packet.Blocks, func(b schemas.Block) bool { return strings.Contains(b.Text, words) })
		}
		got = append(got, fmt.Sprint(packet.StudyID, " ", packet.StudyDesign, " ", packet.StudyRoleInPaper, " ", has("31.4"), has("primary outcome"), has("porters") || has("cheap")))
	}
	want := []string{"study_001 rct main_study true true false", "study_001 rct subgroup_analysis false true false", "study_001 rct main_study true true false"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestNumberedExperimentsAreSeparateStudies(t *testing.T) {
	var ids []string
	for _, packet := range packetsOf(t, read(t, "# Tea\n\n## Results\n\n### Experiment 1\n\nIt was hot.\n\n### Experiment 2\n\nIt was cold.\n\n### Both\n\nIt was wet.\n")) {
		ids = append(ids, packet.StudyID)
	}
	if want := []string{"study_001", "study_002", "study_001"}; !slices.Equal(ids, want) {
		t.Errorf("got %q, want %q", ids, want)
	}
}

func TestATrialGivesEachOfItsOwnFindingsOnce(t *testing.T) {
	paper := read(t, trial)
	findings := extract(t, paper)
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s %s %s %s %q %d", f.RawOutcomes, f.EffectDirection, f.EvidenceRoleInPaper, f.AssertionType, f.Timepoint, len(f.Observations)))
	}
	want := []string{
		`[sleep onset latency (SOL)] decrease primary_result comparative_effect "week eight" 3`,
		`[mood appetite] no_effect secondary_result no_association "week eight" 2`,
		`[sleep onset latency (SOL)] decrease subgroup_result comparative_effect "" 1`,
		`[fatigue] no_effect method_detail methodological "baseline" 1`,
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if main := findings[0]; main.Duration != "eight weeks" || main.MeasurementMethod != "wrist actigraphy" || main.Organism != schemas.OrganismHuman {
		t.Errorf("got %+v", main)
	}
	if !reflect.DeepEqual(findings, extract(t, paper)) {
		t.Error("a second run differs")
	}
}

func TestATrialAndACohortOnOneQuestionAreNamedAlike(t *testing.T) {
	for markdown, effect := range map[string]string{trial: "-8.7 -13.8 -3.6", cohort: "-5.9 -8.3 -3.5"} {
		f := extract(t, read(t, markdown))[0]
		outcome, _, _ := strings.Cut(f.RawOutcomes[0], " (")
		got := fmt.Sprintf("%s|%s|%s|%s|%s|%s|%v", f.RawExposure, f.Comparator, outcome, f.Population, f.EffectDirection, f.CanonicalEvidenceStatus, f.Effect)
		if want := "daily evening walk|usual activity|sleep onset latency|adults with insomnia|decrease|accepted|&{mean_difference " + effect + " 95 minutes}"; got != want {
			t.Errorf(" got %s\nwant %s", got, want)
		}
	}
}

func TestOnlyAnExperimentEarnsACausalAssertion(t *testing.T) {
	randomised := strings.ReplaceAll(cohort, "prospective cohort study", "randomised controlled trial")
	for markdown, want := range map[string]schemas.AssertionType{cohort: schemas.AssertsAssociation, randomised: schemas.AssertsCausalEffect} {
		if got := extract(t, read(t, markdown))[0].AssertionType; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzAnyPaperIsQuotedVerbatim(f *testing.F) {
	f.Add(trial)
	f.Add(cohort)
	f.Fuzz(func(t *testing.T, markdown string) {
		if _, err := plaintext.ReadMarkdown([]byte(markdown)); err == nil {
			extract(t, read(t, markdown))
		}
	})
}

func BenchmarkSteps(b *testing.B) {
	paper := read(b, trial)
	for b.Loop() {
		extract(b, paper)
	}
}

func TestABriefPaperNeedNotRepeatItsArmsOrOutcomes(t *testing.T) {
	for _, test := range []struct{ methods, results, want string }{
		{"We randomly assigned 60 adults to oats or placebo.", "Mood scores were higher with oats than with placebo (p = 0.01).", "oats [mood score] increase"},
		{"Participants were randomised.", "Blood pressure was lower in the exercise group than in the control group (p < 0.001).", "exercise [blood pressure] decrease"},
		{"Patients were randomised to zorvastatin or placebo.", "Compared with zorvastatin, placebo was associated with higher LDL (p = 0.01).", "zorvastatin [LDL] decrease"},
		{"We followed a prospective cohort of 2000 women.", "Coffee intake was associated with a lower risk of stroke (HR 0.80, 95% CI 0.70 to 0.94).", "coffee intake [stroke] decrease"},
	} {
		var got []string
		for _, finding := range extract(t, read(t, "# A study\n\n## Methods\n\n"+test.methods+"\n\n## Results\n\n"+test.results)) {
			got = append(got, fmt.Sprint(finding.RawExposure, " ", finding.RawOutcomes, " ", finding.EffectDirection))
		}
		if !slices.Equal(got, []string{test.want}) {
			t.Errorf("%s\n got %q\nwant %q", test.results, got, test.want)
		}
	}
}
