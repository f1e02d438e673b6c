package checks

import (
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/kin"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

const zelovirTrial = `---
title: "Zelovir for marsh fever in adults: a randomised trial"
author: Ada Quill
year: 2020
---

## Abstract

Zelovir shortened the fever.

## Methods

We randomised 120 adults with marsh fever to zelovir or placebo. The trial was registered as NCT99999999.

## Results

Table 1. Baseline characteristics

| Characteristic | Zelovir (n = 60) | Placebo (n = 60) |
|---|---|---|
| Age, years, mean (SD) | 48.3 (11.9) | 47.6 (12.4) |
| Weight, kg, mean (SD) | 71.4 (13.2) | 72.8 (12.7) |
| Women, n (%) | 33 (55.0) | 30 (50.0) |

Fever was shorter with zelovir than with placebo (mean difference −1.24 days, 95% CI −2.06 to −0.42). It returned in 12.5% of all.
`

// edited reads a text after some replacements, which are written "old → new ¶ old → new".
func edited(t *testing.T, text, edits string) *paper.Study {
	t.Helper()
	for edit := range strings.SplitSeq(edits, " ¶ ") {
		old, now, _ := strings.Cut(edit, " → ")
		if !strings.Contains(text, old) {
			t.Fatalf("there is no %q to replace", old)
		}
		text = strings.ReplaceAll(text, old, now)
	}
	doc, err := plaintext.Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return paper.Read(doc.Paper("test", schemas.Source{}))
}

// across finds the link as a build does, and checks the first paper against the second.
func across(own, other *paper.Study, sharesAuthors bool) []schemas.Check {
	var outside Outside
	for _, link := range kin.Relate(map[string]kin.Print{"own": kin.Of(own.Source), "other": kin.Of(other.Source)}).Links["own"] {
		outside.Papers = append(outside.Papers, Other{Link: link, Study: other, SharesAuthors: sharesAuthors})
	}
	return RunWith(own, outside)
}

// expectOnBoth takes lines of the form "outcomes edits", and holds the trial and its edited copy against each other.
func expectOnBoth(t *testing.T, kind string, sharesAuthors bool, cases ...string) {
	t.Helper()
	first := edited(t, zelovirTrial, "")
	for _, c := range cases {
		want, edits, _ := strings.Cut(c, " ")
		second := edited(t, zelovirTrial, edits)
		for _, results := range [][]schemas.Check{across(first, second, sharesAuthors), across(second, first, sharesAuthors)} {
			if got := outcomes(kind, results); got != strings.TrimPrefix(want, "0") {
				t.Errorf("%s\n\tgot %q, want %q", edits, got, want)
			}
		}
	}
}

func TestSizesInTwoReportsOfOneTrial(t *testing.T) {
	const fewer = "randomised 120 → randomised 112 ¶ n = 60 → n = 56"
	expectOnBoth(t, trialSizeCheck.id, true,
		"+ NCT9 → NCT 9",
		"q "+fewer,
		"0 "+fewer+" ¶ NCT99999999 → NCT99999998",
		"0 "+fewer+" ¶ NCT99999999. → NCT99999999. Its twin was registered as NCT99999998.",
		"? "+fewer+" ¶ a randomised trial → a substudy of a randomised trial",
		"? "+fewer+" ¶ a randomised trial → five-year follow-up of a randomised trial",
		"? "+fewer+" ¶ a randomised trial → a pooled analysis",
		"? "+fewer+" ¶ or placebo. → or placebo. They were a subset of those in the main trial.",
		"? "+fewer+" ¶ or placebo. → or placebo. The whole study had 120.",
	)
}

func TestBaselinesInTwoReportsOfOneTrial(t *testing.T) {
	expectOnBoth(t, trialBaselineCheck.id, true,
		"++++++ Age, years, → Age (y),",
		"++++++ 48.3 (11.9) → 48 (12)",
		"q+++++ 48.3 (11.9) → 44.3 (11.9)",
		"q+++++ 48.3 (11.9) → 48.3 (14.9)",
		"++q+++ 33 (55.0) → 34 (56.7)",
		"+?++?+ kg, mean (SD) | 71.4 (13.2) | 72.8 (12.7) → lb, mean (SD) | 157.4 (29.1) | 160.5 (28.0) ¶ lb,  → ",
		"++++ years, mean (SD) | 48.3 (11.9) | 47.6 (12.4) → years, median (IQR) | 46 (38–55) | 45 (37–56)",
		"++++ Age, years → Age at onset, years ¶ 48.3 → 41.3",
		"0 n = 60 → n = 41 ¶ 48.3 → 44.3",
	)
}

func TestTablesThatShareTheirNumbers(t *testing.T) {
	const another = "NCT99999999 → NCT99999998 ¶ marsh fever in adults → fen ague in children"
	const unregistered = " The trial was registered as NCT99999999. → "
	expectOnBoth(t, sharedNumbersCheck.id, false,
		"q "+another,
		"q "+unregistered,
		"q "+another+" ¶ 48.3 (11.9) | 47.6 (12.4) → 47.6 ± 12.4 | 48.3 ± 11.9 ¶ 71.4 (13.2) | 72.8 (12.7) → 72.8 ± 12.7 | 71.4 ± 13.2 ¶ n = 60 → n = 44",
		"0 Ada → Bo",
		"0 "+another+" ¶ 71.4 → 74.1",
		"0 "+another+" ¶ Placebo (n = 60) → Population norms",
		"0 "+another+" ¶ a randomised trial → a systematic review and meta-analysis",
		"0 "+another+" ¶ of all. → of all.\n\n## References\n\n1. Quill A. Zelovir for marsh fever in adults: a randomised trial. Fict Med. 2020;1:1.",
	)
	expectOnBoth(t, sharedNumbersCheck.id, true, "q "+another, "0 "+unregistered)

	const round = "48.3 (11.9) | 47.6 (12.4) → 2.5 (0.5) | 2.0 (1.0) ¶ 71.4 (13.2) | 72.8 (12.7) → 10.0 (2.5) | 12.0 (3.0)"
	if got := outcomes(sharedNumbersCheck.id, across(edited(t, zelovirTrial, round), edited(t, zelovirTrial, round+" ¶ "+another), false)); got != "" {
		t.Errorf("small round numbers give %q", got)
	}
}

func TestNumbersFromACitedPaper(t *testing.T) {
	const citing = "# Fevers of the fen\n\n## Introduction\n\nSAID\n\n## References\n\n" +
		"1. Quill A, Reed B. Zelovir for marsh fever in adults: a randomised trial. Fict Med. 2020;1:1.\n2. Sedge C. Ague and its cure. Fict Med. 2011;1:2.\n\n" +
		"## Discussion\n\nAgue is old [2].\n"
	cited := edited(t, zelovirTrial, "")
	for _, c := range []string{
		"+ A trial of 120 adults found that zelovir helps [1].",
		"+ Quill et al. (2020) randomised 120 adults.",
		"q A trial of 210 adults found that zelovir helps [1].",
		"0 A trial of about 130 adults found that zelovir helps [1].",
		"0 A trial of 210 adults found that zelovir helps [1, 2].",
		"0 A trial of 210 adults found that zelovir helps [2].",
		"0 We randomised 210 adults, as others have [1].",
		"0 A study of 65 year old adults found that zelovir helps [1].",
		"0 A trial of 210 adults found that zelovir helps [1]. ¶ a randomised trial. → protocol for a randomised trial.",
		"0 A trial of 210 adults found that zelovir helps [1]. ¶ Quill A, → Tern D,",
		"+ Zelovir shortens fever (mean difference −1.24 days, 95% CI −2.06 to −0.42) [1].",
		"+ Zelovir shortens fever by 1.2 days (95% CI 0.4 to 2.1) [1].",
		"q Zelovir shortens fever (mean difference −1.42 days, 95% CI −2.06 to −0.42) [1].",
		"? Zelovir shortens fever (mean difference −29.8 hours, 95% CI −49.4 to −10.1) [1].",
		"+ Fever returns in 12.5% of adults [1].",
		"? Fever stays away in 87.5% of adults [1].",
	} {
		want, edits, _ := strings.Cut(c, " ")
		if got := outcomes(citedNumberCheck.id, across(edited(t, citing, "SAID → "+edits), cited, false)); got != strings.TrimPrefix(want, "0") {
			t.Errorf("%s\n\tgot %q, want %q", edits, got, want)
		}
	}
}
