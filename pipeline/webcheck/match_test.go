package webcheck

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paperaudit/schemas"
)

var broth = schemas.Work{Title: "Lichen broth, rest, and colds", Subtitle: "part I", Authors: []string{"van Quíll", "Reed"}, GivenNames: []string{"Ada", "Bo"}, Years: []int{2015}}

func TestAFirmMatchHoldsInEveryStyleAndFailsOnANearMiss(t *testing.T) {
	for printed, firm := range map[string]bool{
		"7. van Quill A, Reed B. Lichen broth, rest, and colds: part I. J Fict. 2015;3:1-9.":             true,
		"van Quíll, A., & Reed, B. (2015b). Lichen broth, rest, and colds: Part I. J. Fict., 3, 1–9.":    true,
		"[7] A. van Quill and B. Reed, “Lichen broth, rest, and colds—part I,” J. Fict., vol. 3, 2015.":  true,
		"7 VAN QUILL, A.; REED, B. LICHEN BROTH, REST, AND COLDS. PART I. J Fict, v. 3, 2015.":           true,
		"7. van Quill A, Reed B: Li-chen broth, rest, and colds (part I). J Fict 2016, 3:1-9.":           true,
		"Ada van Quill and Bo Reed. 2015 Lichen broth, rest, and colds: part I. In Proceedings.":         true,
		"van Quill A. Lichen broth, rest, and colds: part II. J Fict. 2015.":                             false,
		"van Quill A. More on lichen broth, rest, and colds: part I. J Fict. 2015.":                      false,
		"van Quill A. Lichen broth, rest, and colds: part I: a reanalysis. J Fict. 2015.":                false,
		"Reed B, van Quill A. Lichen broth, rest, and colds: part I. J Fict. 2015.":                      false,
		"van Thorn A. Lichen broth, rest, and colds: part I. J Fict. 2015.":                              false,
		"van Quill A. Lichen broth, rest, and colds: part I. J Fict. 2011. https://example.org/2015/a.b": false,
	} {
		r := parseReference(printed)
		if got := compare(r, broth); got.firm() != firm || firm && (!r.isSearchable() || got.differences() != nil) {
			t.Errorf("%s: %+v, searched as %q", printed, got, r.likelyTitle())
		}
	}
}

func TestDOIsAreReadAcrossTheEndOfALine(t *testing.T) {
	for printed, want := range map[string][]string{
		"doi:10.5555/AB.1. PMID: 123":                                             {"10.5555/ab.1"},
		"https://doi.org/10. 5555/ ab.1 (2020)":                                   {"10.5555/ab.1"},
		"(doi:10.5555/s1%2897%29–2) [CrossRef]":                                   {"10.5555/s1(97)-2"},
		"doi.org/10.5555/j.fict. 2015.3":                                          {"10.5555/j.fict", "10.5555/j.fict.2015.3"},
		"doi.org/10.5555/ab.1.PMid:123.":                                          {"10.5555/ab.1"},
		"Quill A. Broth. 2015. doi:10.5555/own Cite this article as: Reed: Moss.": nil,
		"10. Quill A. Broth. 2015;10:1234/5":                                      nil,
	} {
		if got := parseReference(printed).dois; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", printed, got)
		}
	}
}

func TestNoTextMatchesAWorkThatItDoesNotName(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"", " ", ".", ": ", "“", "”", "(", "[7] ", "2015", "10.5555/", "é", "\xff", "Reed", " and ", "Lichen broth"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		for _, r := range []reference{parseReference(text), ownReference(schemas.Metadata{Title: text})} {
			if compare(r, broth).firm() || compare(r, schemas.Work{}).identifies() {
				t.Fatalf("%q matches", text)
			}
		}
	})
}
