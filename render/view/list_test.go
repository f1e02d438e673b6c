package view

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func TestEveryPageOfAVeryLongListIsAFewClicksAway(t *testing.T) {
	const pages = 400
	reached := map[int]bool{0: true}
	for range 6 {
		for from := range maps.Clone(reached) {
			for _, page := range linkedPages(from, pages) {
				reached[page] = true
			}
		}
	}
	if links := len(linkedPages(pages/2, pages)); len(reached) != pages || links > 16 {
		t.Errorf("six clicks reach %d of %d pages, with %d links on one", len(reached), pages, links)
	}
}

func TestAListIsWrittenFromItsLastPageToItsFirst(t *testing.T) {
	var got []string
	err := WriteList(Site{}, "a/index.html", "Letters", []string{"x", "y", "z"}, 2, func(list List, items []string) error {
		got = append(got, fmt.Sprint(list.file(), " ", list.Title, " ", items, " ", list.Pager.Links))
		return nil
	})
	want := []string{
		"a/index-2.html Letters, 3 to 3 [z] [{1 index.html false} {2 index-2.html true}]",
		"a/index.html Letters [x y] [{1 index.html true} {2 index-2.html false}]",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAListThatFitsIsNotPaged(t *testing.T) {
	for _, items := range [][]int{nil, {1, 2}} {
		var links []int
		err := WriteList(Site{}, "index.html", "Numbers", items, 2, func(list List, _ []int) error {
			links = append(links, len(list.Pager.Links))
			return nil
		})
		if err != nil || !slices.Equal(links, []int{0}) {
			t.Errorf("the pages of %v have %v links: %v", items, links, err)
		}
	}
}
