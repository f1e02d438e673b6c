package main

import (
	"slices"
	"testing"

	"paperaudit/site"
)

func TestWhatWasNotCheckedIsNeverCountedAsSound(t *testing.T) {
	for name, c := range map[string]struct {
		report site.Report
		want   []string
	}{
		"no paper was audited": {site.Report{Papers: 2}, nil},
		"no check came to a result": {
			site.Report{Audited: 1, Checks: 2, Coverage: site.Coverage{NotCheckable: 2}},
			[]string{"Statistics:  none could be recomputed, which is not a pass.", "Issues:      0 raised."},
		},
		"some did, in a retracted paper": {
			site.Report{Audited: 1, Checks: 5, Retracted: 1, Coverage: site.Coverage{NotCheckable: 2}},
			[]string{"Retracted:   1 paper.", "Statistics:  3 recomputed, 0 inconsistent.", "Issues:      0 raised."},
		},
	} {
		if got := findings(c.report); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
