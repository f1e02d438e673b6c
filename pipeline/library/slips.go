package library

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"paperaudit/internal/lists"
	"paperaudit/internal/suggest"
)

var (
	// decoration is what people forget of an id: its separators, and zeros before a number.
	decoration = regexp.MustCompile(`[^\pL\pN]+`)
	padding    = regexp.MustCompile(`(^|\D)0+(\d)`)
	// counter is what tells the ids of a series apart: R1_B2 from R1_B1, and pilot-b from pilot-a.
	counter = regexp.MustCompile(`\d+|[^\pL\pN]\pL$`)
)

// meantBatch returns the batch of which a new id is likely a misspelling, or "". The next of a series is none.
func (v *View) meantBatch(id string) string {
	bare := func(id string) string {
		return decoration.ReplaceAllString(padding.ReplaceAllString(caseless(id), "$1$2"), "")
	}
	series := func(id string) string { return counter.ReplaceAllString(id, "#") }
	ids := v.batchIDs()
	at := slices.IndexFunc(ids, func(other string) bool {
		return bare(other) == bare(id) && (series(other) != series(id) || isPadded(other) != isPadded(id))
	})
	if at < 0 && !slices.ContainsFunc(ids, func(other string) bool { return series(other) == series(id) }) {
		at = slices.IndexFunc(ids, func(other string) bool { return oneSlipApart(caseless(id), caseless(other)) })
	}
	if at < 0 {
		return ""
	}
	return ids[at]
}

func isPadded(id string) bool { return padding.MatchString(id) }

// oneSlipApart allows for a character added, lost or changed, or two that changed places. Very short ids are all that close.
func oneSlipApart(a, b string) bool {
	const shortest = 4
	first, second := []rune(a), []rune(b)
	if max(len(first), len(second)) < shortest {
		return false
	}
	slices.Sort(first)
	slices.Sort(second)
	distance := levenshtein.ComputeDistance(a, b)
	return distance == 1 || distance == 2 && slices.Equal(first, second)
}

// checkKeys refuses a key that neither the catalogue nor the batches have. Before the first import any key may be right.
func (v *View) checkKeys(keys []string) (notes []string, err error) {
	var unknown []string
	for _, key := range distinct(keys) {
		if v.Find(key) != nil {
			continue
		}
		if !isName(key) {
			return nil, fmt.Errorf("%q cannot be a citekey", key)
		}
		if !slices.ContainsFunc(v.Batches, func(batch Batch) bool { return slices.Contains(batch.Unknown, key) }) {
			unknown = append(unknown, key)
		}
	}
	if len(unknown) == 0 {
		return nil, nil
	}
	lacking := fmt.Sprintf("has no %q", unknown[0])
	if len(unknown) > 1 {
		lacking += fmt.Sprintf(", nor %d more of the keys", len(unknown)-1)
	}
	if v.AllowNew || len(v.Entries) == 0 {
		return []string{"The catalogue " + lacking + ". Such a paper has no PDF until an import brings it."}, nil
	}
	return nil, fmt.Errorf("the catalogue %s, so nothing was changed. %s", lacking,
		strings.TrimSpace(suggest.Remedy(unknown[0], v.Keys(), "")+" For a paper that is still to be imported, add --new."))
}

// checkLeaving refuses a key that is nowhere, and close to one that the batch has.
func (v *View) checkLeaving(batch Batch, keys []string) error {
	_, absent := v.partition(distinct(keys), batch.Papers)
	for _, key := range lists.First(absent, maxSuggestions) {
		if meant := suggest.Nearest(key, batch.Papers); meant != "" && len(v.Entries) > 0 && v.Find(key) == nil {
			return fmt.Errorf("%s does not have %q, so nothing was changed. Did you mean %q?", batch.ID, key, meant)
		}
	}
	return nil
}
