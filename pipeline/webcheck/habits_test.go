package webcheck

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"paperaudit/schemas"
)

// Each test here has the stand-in show one habit of the real catalogues.

const noticeDOI = "10.5555/gone"

// depositedBothWays has a work and its retraction each name the other as its notice. Retraction Watch's entries, if any, point the right way.
func (c *catalogues) depositedBothWays(doi, title, noticeTitle string, watched bool) {
	link := func(doi, kind, source string, month int) string {
		return fmt.Sprintf(`{"DOI":%q,"type":%q,"source":%q,"updated":{"date-parts":[[2015,%d]]}}`, doi, kind, source, month)
	}
	onWork, byNotice := []string{link(noticeDOI, "retraction", "publisher", 9)}, []string{link(doi, "erratum", "publisher", 9)}
	byWork := link(noticeDOI, "retraction", "publisher", 6)
	if watched {
		comment := link("10.5555/comment", "retraction", "publisher", 6)
		onWork = []string{link(noticeDOI, "retraction", "retraction-watch", 9), comment, link(noticeDOI, "erratum", "publisher", 9)}
		byWork, byNotice = byWork+","+comment, append(byNotice, link(doi, "retraction", "retraction-watch", 9))
	}
	c.inCrossref(doi, title, updatedBy(onWork...), `"update-to":[`+byWork+`]`)
	c.inCrossref(noticeDOI, noticeTitle, updatedBy(link(doi, "retraction", "publisher", 6)), `"update-to":[`+strings.Join(byNotice, ",")+`]`)
}

func TestARetractionDepositedBothWaysFallsOnTheWorkAndNotOnItsNotice(t *testing.T) {
	for _, watched := range []bool{true, false} {
		for _, marks := range [][2]string{{"RETRACTED: ", "Retraction—"}, {"", "Retraction: "}, {"", "Editors' note on "}} {
			t.Run(fmt.Sprint(watched, marks), func(t *testing.T) {
				c := newCatalogues(t)
				c.depositedBothWays(citedDOI, marks[0]+citedTitle, marks[1]+citedTitle, watched)
				ofNotice := strings.Replace(citedWithoutDOI, citedTitle, marks[1]+citedTitle, 1)
				paper := paperCiting(citedWithDOI, citedWithoutDOI, ofNotice+" doi:"+noticeDOI, ofNotice)
				paper.Metadata.DOI, paper.Metadata.Title = noticeDOI, marks[1]+citedTitle
				results, _ := c.check(paper, nil, nil)
				for i, got := range append(results.References, results.Paper) {
					if notice, retracted := got.Retraction(); retracted != (i < 2) || retracted && (notice.DOI != noticeDOI || notice.Date != "2015-09") {
						t.Errorf("%s: got %+v", got.Printed, got)
					}
				}
			})
		}
	}
}

func TestAMarkOnTheTitleIsANotice(t *testing.T) {
	for title, want := range map[string]string{
		"RETRACTED: %s": "retraction", "RETRACTED ARTICLE: %s": "retraction", "[Retracted] %s": "retraction", "%s [Retracted]": "retraction",
		"WITHDRAWN: %s": "withdrawal", "REMOVED: %s": "removal", "Withdrawn: %s": "", "%s": "",
	} {
		t.Run(title, func(t *testing.T) {
			c := newCatalogues(t)
			c.inCrossref(citedDOI, fmt.Sprintf(title, citedTitle))
			results, _ := c.check(paperCiting(citedWithDOI), nil, nil)
			if notice, _ := results.References[0].Retraction(); notice.Type != want || results.References[0].Outcome != schemas.LookupMatched {
				t.Errorf("got %+v", results.References[0])
			}
		})
	}
}

func TestASpentAllowanceEndsOnlyTheSearchesThatNothingPaysFor(t *testing.T) {
	for prepaid, searches := range map[string]int{"0": 1, "9.84": 2} {
		t.Run(prepaid, func(t *testing.T) {
			c := newCatalogues(t)
			c.inCrossref(ownDOI, ownTitle)
			c.inCrossref(citedDOI, citedTitle)
			c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
				if strings.HasPrefix(r.URL.Path, "/openalex") {
					w.Header().Set("X-RateLimit-Remaining", "0")
					w.Header().Set("X-RateLimit-Prepaid-Remaining-USD", prepaid)
				}
				refuses := r.URL.Query().Has("search") && prepaid == "0"
				if refuses {
					w.WriteHeader(http.StatusTooManyRequests)
				}
				return refuses
			}
			results, _ := c.check(paperCiting("2. Thorn C. Heather smoke and the child. 2011.", "3. Vetch D. Peat baths for the old. 2012.", citedWithDOI), nil, nil)
			if last := results.References[2]; last.NoticesChecked == "" || c.asked("search=") != searches {
				t.Errorf("got %+v after %q", last, c.requests)
			}
		})
	}
}

func TestARedirectIsFollowedOnlyWithinTheService(t *testing.T) {
	c, other := newCatalogues(t), newServer(t, func(http.ResponseWriter, *http.Request) { t.Error("another host was asked") })
	c.inCrossref("10.5555/merged", citedTitle, updatedBy(retraction))
	c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		target := map[string]string{"/crossref/works/" + citedDOI: "/crossref/works/10.5555/merged", "/crossref/works/" + ownDOI: other}[r.URL.Path]
		if target != "" {
			http.Redirect(w, r, target, http.StatusMovedPermanently)
		}
		return target != ""
	}
	results, failures := c.check(paperCiting("1. A. Quill, J. Fict. Med. 3, 1 (2015). doi:"+citedDOI), nil, nil)
	if _, retracted := results.References[0].Retraction(); !retracted || len(failures) != 1 || !strings.Contains(failures[0], "--crossref-url") {
		t.Errorf("got %+v, with failures %q", results.References[0], failures)
	}
}

func TestTheRateForListsDoesNotSlowSingleWorks(t *testing.T) {
	c := newCatalogues(t)
	c.inCrossref(ownDOI, ownTitle)
	c.inCrossref(citedDOI, citedTitle)
	c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/crossref/works" {
			w.Header().Set("X-Rate-Limit-Interval", "1000000h")
		}
		return false
	}
	// The limiter refuses at once a turn that would come after the deadline.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, failures, err := c.client(nil).Check(ctx, paperCiting(citedWithDOI), nil); err != nil || failures != nil {
		t.Errorf("got %v, with failures %q", err, failures)
	}
}

func TestOpenAlexsForbiddenIsALimitOnSpeed(t *testing.T) {
	c := newCatalogues(t)
	c.inCrossref(ownDOI, ownTitle)
	c.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		refuses := strings.HasPrefix(r.URL.Path, "/openalex") && c.asked("/openalex") == 1
		if refuses {
			http.Error(w, `{"error": "Rate limit exceeded"}`, http.StatusForbidden)
		}
		return refuses
	}
	if results, failures := c.check(paperCiting(), nil, nil); results.Paper.NoticesChecked == "" || failures != nil {
		t.Errorf("got %+v, with failures %q", results.Paper, failures)
	}
}

func TestADOIOfCrossrefsOwnIsNotRegisteredElsewhere(t *testing.T) {
	c := newCatalogues(t)
	c.agencies[citedDOI] = `{"id":"crossref","label":"Crossref"}`
	if results, _ := c.check(paperCiting(citedWithDOI), nil, nil); results.References[0].Outcome != schemas.LookupNotChecked {
		t.Errorf("got %+v", results.References[0])
	}
}
