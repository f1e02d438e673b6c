package main

import (
	"slices"
	"testing"

	"paperaudit/schemas"
	"paperaudit/site"
)

func TestWhatWasNotCheckedIsNeverCountedAsSound(t *testing.T) {
	for name, c := range map[string]struct {
		report site.Report
		want   []string
	}{
		"no paper was audited": {site.Report{Papers: 2}, nil},
		"no check came to a result": {
			site.Report{Audited: 1, Checks: schemas.CheckCounts{schemas.OutcomeNotCheckable: 2}},
			[]string{"Statistics:  none could be recomputed, which is not a pass.", "Issues:      0 raised."},
		},
		"only sanity tests and a query": {
			site.Report{Audited: 1, Queries: 1, Checks: schemas.CheckCounts{schemas.OutcomeSanity: 2, schemas.OutcomeQuery: 1}},
			[]string{
				"Statistics:  none could be recomputed, which is not a pass.", "Sanity only: 2 statistics passed a test that recomputes nothing.",
				"Issues:      0 raised.", "Queries:     1 raised, 1 statistic queried. A query is no error.",
			},
		},
		"some did, in a retracted paper": {
			site.Report{Audited: 1, Retracted: 1, Checks: schemas.CheckCounts{schemas.OutcomeConsistent: 3, schemas.OutcomeNotCheckable: 2}},
			[]string{"Retracted:   1 paper.", "Statistics:  3 recomputed, 0 inconsistent.", "Issues:      0 raised."},
		},
	} {
		if got := findings(c.report); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
