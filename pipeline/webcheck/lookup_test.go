package webcheck

import (
	"fmt"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func summarise(notices []schemas.Notice) string {
	var each []string
	for _, n := range notices {
		each = append(each, fmt.Sprintf("%s %v %s %s", n.Type, n.Retracts, n.Date, n.Source))
	}
	return strings.Join(each, "; ")
}

func TestNoticesOnThePaperAreClassedAndDated(t *testing.T) {
	const retracted = "retraction true 2023-02 Crossref (Retraction Watch)"
	notice := func(doi, kind, date string) string {
		return fmt.Sprintf(`{"DOI":%q,"type":%q,"updated":{"date-parts":[[%s]]}}`, doi, kind, date)
	}
	for name, test := range map[string]struct {
		entry, otherWork string
		flagged          bool
		want             string
	}{
		"none":                         {entry: `"volume":"3"`},
		"a correction listed first":    {entry: updatedBy(correction, retraction), flagged: true, want: retracted + "; correction false 2021-03-06 Crossref (publisher)"},
		"an unknown type with no date": {entry: updatedBy(notice("10.5555/n", "editors_aside", "null")), want: "editors_aside false  Crossref"},
		"a new version of itself":      {entry: updatedBy(notice("10.5555/OWN", "new_version", "2016"))},
		"a new version elsewhere":      {entry: updatedBy(notice("10.5555/v2", "new_version", "2016")), want: "new_version false 2016 Crossref"},
		"withdrawn in place":           {entry: updatedBy(notice(ownDOI, "withdrawal", "2016")), want: "withdrawal true 2016 Crossref"},
		"retracted in part":            {entry: updatedBy(notice("10.5555/n", "partial_retraction", "2016")), flagged: true, want: "partial_retraction false 2016 Crossref"},
		"one notice from two sources": {
			entry: updatedBy(retraction, strings.Replace(retraction, "retraction-watch", "publisher", 1)), want: retracted + " and Crossref (publisher)",
		},
		"reinstated": {
			entry: updatedBy(retraction, notice("10.5555/n", "reinstatement", "2024")), flagged: true,
			want: "retraction false 2023-02 Crossref (Retraction Watch); reinstatement false 2024 Crossref",
		},
		"only OpenAlex knows":         {entry: `"volume":"3"`, flagged: true, want: "retraction true  OpenAlex"},
		"only the notice knows":       {entry: `"volume":"3"`, otherWork: `"update-to":[` + notice(ownDOI, "retraction", "2020") + `]`, want: "retraction true 2020 Crossref"},
		"a notice on some other work": {entry: `"volume":"3"`, otherWork: `"update-to":[` + retraction + `]`},
		"itself a notice":             {entry: `"update-to":[` + retraction + `]`, flagged: true},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCatalogues(t)
			if c.inCrossref(ownDOI, ownTitle, test.entry); test.flagged && name != "only OpenAlex knows" {
				c.inCrossref(ownDOI, "RETRACTED: "+ownTitle, test.entry)
			}
			c.inOpenAlex(ownDOI, ownTitle, fmt.Sprintf(`"is_retracted":%v`, test.flagged))
			if test.otherWork != "" {
				c.inCrossref("10.5555/notice", "Notice", test.otherWork)
			}
			results, _ := c.check(paperCiting(), nil, nil)
			if got := summarise(results.Paper.Notices); got != test.want || results.Paper.NoticesChecked != "2030-01-02" || results.Paper.Outcome != schemas.LookupMatched {
				t.Errorf("got %q, want %q, in %+v", got, test.want, results.Paper)
			}
			if first := results.Sources[0]; first.Version != "Entry as revised on 2024-05-01" || first.Accessed != "2030-01-02" || first.Reliability == "" {
				t.Errorf("the source is %+v", first)
			}
		})
	}
}

func TestAnotherWorksRetractionIsNotLaidOnThePaper(t *testing.T) {
	const long = "Moss tea and sleep in night workers of three northern ports: a randomised trial with ten years of follow-up in registers"
	for own, listed := range map[string]string{ownTitle: citedTitle, "Reply to " + long: long} {
		t.Run(own, func(t *testing.T) {
			c, paper := newCatalogues(t), paperCiting()
			paper.Metadata.Title = own
			c.inCrossref(ownDOI, listed, updatedBy(retraction))
			results, _ := c.check(paper, nil, nil)
			if got := results.Paper; len(got.Notices) > 0 || got.NoticesChecked != "" || got.Outcome != schemas.LookupDiffers || !strings.Contains(got.Note, "our misreading") {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAwkwardDOIsReachTheirEntry(t *testing.T) {
	c, paper := newCatalogues(t), paperCiting()
	paper.Metadata.DOI = "10.5555/(sici)1,2<3::aid>3.0.co;2-#?x"
	c.inCrossref(paper.Metadata.DOI, ownTitle)
	if results, _ := c.check(paper, nil, nil); results.Paper.DOI != paper.Metadata.DOI || c.asked("bibliographic") > 0 {
		t.Errorf("got %+v after %q", results.Paper, c.requests)
	}
}

func TestEachReferenceGetsTheOutcomeThatTheAnswersJustify(t *testing.T) {
	listedWith := func(fields ...string) func(*catalogues) {
		return func(c *catalogues) { c.inCrossref(citedDOI, citedTitle, append(fields, updatedBy(retraction))...) }
	}
	for name, test := range map[string]struct {
		printed   string
		setUp     func(*catalogues)
		outcome   schemas.LookupOutcome
		retracted bool
		note      string
	}{
		"by DOI":             {citedWithDOI, listedWith(), schemas.LookupMatched, true, "same title, first author and year"},
		"by search":          {citedWithoutDOI, listedWith(), schemas.LookupMatched, true, citedDOI},
		"a DOI across lines": {citedWithoutDOI + " doi:10.5555/cit ed.1", listedWith(), schemas.LookupMatched, true, citedDOI},
		"a misprinted DOI":   {citedWithDOI + "9", listedWith(), schemas.LookupDiffers, true, "We read its DOI as 10.5555/cited.19"},
		"no title printed":   {"1. A. Quill, J. Fict. Med. 3, 1 (2015). doi:" + citedDOI, listedWith(), schemas.LookupMatched, true, "same first author and year"},
		"a null date": {citedWithDOI, func(c *catalogues) {
			listedWith()(c)
			c.crossref[citedDOI] = strings.Replace(c.crossref[citedDOI], "2015,6", "null", 1)
		}, schemas.LookupMatched, true, "same title and first author."},
		"another year":         {citedWithDOI, listedWith(`"issued":{"date-parts":[[2009]]}`), schemas.LookupDiffers, true, "the year 2009. This may be our misreading"},
		"another first author": {citedWithDOI, listedWith(`"author":[{"given":"Cy","family":"Thorn"}]`), schemas.LookupDiffers, true, "the first author Thorn"},
		"other co-authors":     {strings.Replace(citedWithDOI, "Reed B", "Thorn C, Vetch D", 1), listedWith(), schemas.LookupDiffers, true, "other co-authors"},
		"a group as co-author": {strings.Replace(citedWithDOI, "Reed B", "Reed B, Broth Trial Study Group", 1), listedWith(), schemas.LookupMatched, true, ""},
		"another work's DOI":   {"1. Quill A. Heather smoke and the wheezing child. 2015. doi:" + citedDOI, listedWith(), schemas.LookupDiffers, false, "may be another work"},
		"a loose search hit":   {citedWithoutDOI, listedWith(`"issued":{"date-parts":[[2009]]}`), schemas.LookupNotFound, false, "does not show that there is no such work"},
		"an unknown DOI":       {citedWithDOI, func(*catalogues) {}, schemas.LookupNotFound, false, "Not found in Crossref or OpenAlex"},
		"a web page":           {citedWithoutDOI + " https://example.org/broth", func(*catalogues) {}, schemas.LookupNotChecked, false, "not visited"},
		"nothing to go by":     {"1. Personal communication.", listedWith(), schemas.LookupNotChecked, false, "Not looked up"},
		"only in OpenAlex": {
			citedWithoutDOI, func(c *catalogues) { c.inOpenAlex(citedDOI, citedTitle, `"is_retracted":true`) }, schemas.LookupMatched, true, "Found in OpenAlex",
		},
		"a DataCite DOI": {
			citedWithDOI, func(c *catalogues) { c.agencies[citedDOI] = `{"id":"datacite","label":"DataCite"}` }, schemas.LookupElsewhere, false, "registered with DataCite",
		},
		"twins": {citedWithoutDOI, func(c *catalogues) {
			listedWith()(c)
			c.inCrossref("10.5555/twin", citedTitle)
		}, schemas.LookupNotChecked, false, "cannot tell which"},
		"a withdrawn preprint and a notice beside the article": {citedWithoutDOI, func(c *catalogues) {
			listedWith(`"type":"posted-content"`)(c)
			c.inCrossref("10.5555/notice", citedTitle, `"update-to":[`+correction+`]`)
			c.inCrossref("10.5555/printed", citedTitle)
		}, schemas.LookupMatched, false, "10.5555/printed"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCatalogues(t)
			test.setUp(c)
			results, failures := c.check(paperCiting(test.printed), nil, nil)
			got := results.References[0]
			if _, retracted := got.Retraction(); got.Outcome != test.outcome || retracted != test.retracted || !strings.Contains(got.Note, test.note) || failures != nil {
				t.Errorf("got %+v, with failures %q", got, failures)
			}
			if len(got.Citations) != 1 || got.Citations[0].Status != schemas.ExternalNotChecked {
				t.Errorf("citations are %+v", got.Citations)
			}
		})
	}
}
