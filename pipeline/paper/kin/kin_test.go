package kin

import (
	"fmt"
	"maps"
	"testing"
)

func TestAReportWithTwoNumbersJoinsThoseWithEither(t *testing.T) {
	got := Relate(map[string]Print{
		"a": {Trials: []string{"NCT1"}}, "b": {Trials: []string{"NCT1", "ISRCTN1"}}, "c": {Trials: []string{"ISRCTN1"}}, "d": {Trials: []string{"NCT2"}}, "e": {},
	})
	if want := map[string]string{"a": "ISRCTN1", "b": "ISRCTN1", "c": "ISRCTN1"}; !maps.Equal(got.Trials, want) || len(got.Links["a"]) != 2 || len(got.Links) != 3 {
		t.Errorf("got %+v", got)
	}
}

// crowd has papers that all report one trial, print one table of norms and have one title. Each two share a table besides.
func crowd(size int) map[string]Print {
	prints := map[string]Print{}
	for i := range size {
		pairs := []string{"norm 1", "norm 2", fmt.Sprint("first of ", i/2), fmt.Sprint("second of ", i/2)}
		for j := range 60 {
			pairs = append(pairs, fmt.Sprint(i, j))
		}
		title := hashesOf([]string{"title"})
		prints[fmt.Sprintf("p%05d", i)] = Print{Trials: []string{"NCT1"}, Names: title, Cites: title, Pairs: hashesOf(pairs)}
	}
	return prints
}

func TestWhatEveryPaperHasLinksOnlyAFew(t *testing.T) {
	const size = 200
	got, links := Relate(crowd(size)), 0
	for _, own := range got.Links {
		links += len(own)
	}
	if want := mostReports*(mostReports-1) + size - mostReports; links != want || len(got.Trials) != size {
		t.Errorf("got %d links and %d reports, want %d and %d", links, len(got.Trials), want, size)
	}
}

func BenchmarkRelate(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		prints := crowd(size)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				Relate(prints)
			}
		})
	}
}
