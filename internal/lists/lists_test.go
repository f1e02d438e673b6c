package lists

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestGroupsKeepTheOrderOfFirstAppearance(t *testing.T) {
	got := Groups([]string{"bb", "a", "cc", "ddd", "e"}, func(word string) int { return len(word) })
	if fmt.Sprint(got) != "[[bb cc] [a e] [ddd]]" {
		t.Errorf("got %v", got)
	}
}

func TestEditLeavesTheOriginalAlone(t *testing.T) {
	original := []string{"a", "b"}
	edited := original
	Edit(&edited, func(word *string) { *word = strings.ToUpper(*word) })
	if !slices.Equal(original, []string{"a", "b"}) || !slices.Equal(edited, []string{"A", "B"}) {
		t.Errorf("%q became %q", original, edited)
	}
}
