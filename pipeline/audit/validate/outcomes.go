package validate

import (
	"fmt"
	"strings"

	"paperaudit/schemas"
)

func marksOutsideQuotes(p *pass) {
	for _, q := range p.record.Quotations() {
		// The quotes of a withheld paper are emptied or cut, and keep their marks.
		if *q.Quote == "" || strings.HasSuffix(*q.Quote, schemas.CutMark) {
			continue
		}
		for i, mark := range q.Marks {
			if !mark.Within(*q.Quote) {
				p.report(fmt.Sprintf("%s/marks/%d", q.Pointer, i), "Count the quote's bytes in UTF-8 from 0, or leave the marks out.",
					"%s marks %d to %d, which is no stretch of its quote of %d bytes", q.ID, mark[0], mark[1], len(*q.Quote))
			}
		}
	}
}

func outcomeMismatches(p *pass) {
	for i, check := range p.record.VerificationChecks {
		need := func(isSet bool, field string, status schemas.CheckStatus) {
			if isSet && check.Status != status {
				p.report(fmt.Sprintf("/verification_checks/%d/%s", i, field), fmt.Sprintf("Set the status to %s, or leave %s out.", status, field),
					"%s has %s set, but is %s", check.ID, field, check.Status)
			}
		}
		need(check.Query, "query", schemas.NotCheckable)
		need(check.Concern, "concern", schemas.NotCheckable)
		need(check.Sanity, "sanity", schemas.Consistent)
	}
}
