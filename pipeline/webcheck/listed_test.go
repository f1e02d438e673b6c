package webcheck

import (
	"reflect"
	"strings"
	"testing"

	"paperaudit/pipeline/webcheck/retractions"
	"paperaudit/schemas"
)

func row(doi, title, nature, date string) retractions.Entry {
	return retractions.Entry{
		DOI: doi, PMID: "77", Title: title, FirstAuthor: "Ada B Quill", Journal: "JFM: The Journal of Fictional Medicine", Year: 2015,
		Nature: nature, NoticeDOI: noticeDOI, Date: date,
	}
}

func (c *catalogues) offlineWith(rows ...retractions.Entry) {
	c.config.Offline, c.config.Retractions = true, &retractions.List{Entries: rows, Latest: "2029-05-06", SHA256: rows[len(rows)-1].Date}
}

func TestAWorkIsFoundInTheListOnlyIfItIsThatWork(t *testing.T) {
	with := func(old, text string) string { return strings.Replace(citedWithoutDOI, old, text, 1) }
	const retracted, unlisted, open = "retracted", "clear", "not checked"
	for printed, want := range map[string]string{
		citedWithDOI: retracted, citedWithoutDOI: retracted, with("J Fict Med", "JFM"): retracted,
		"A. Quill, J. Fict. Med. 3, 1 (2015). doi:" + citedDOI: retracted, "A. Quill, J. Fict. Med. 3, 1 (2015). PMID: 77": retracted,
		"Quill, A., & Reed, B. (2015). " + citedTitle + ". Journal of Fictional Medicine, 3, 1–9.": retracted,
		// The sound paper of which the retracted one is a copy, and other near misses.
		citedWithoutDOI + " doi:10.5555/sound": open, with("J Fict Med", "J Imag Med"): open,
		with("Quill A", "Thorn C"): unlisted, with("2015", "2009"): unlisted, with("cold", "cold in children"): unlisted,
		with(citedTitle, "Retraction: "+citedTitle): unlisted, with(citedTitle, "Retraction: "+citedTitle) + " doi:" + noticeDOI: unlisted,
		with(citedTitle, "Heather smoke and the child") + " doi:" + citedDOI: open, "Personal communication.": open,
	} {
		t.Run(printed, func(t *testing.T) {
			c := newCatalogues(t)
			c.offlineWith(row(citedDOI, citedTitle, "retraction", "2023-02-06"))
			results, _ := c.check(paperCiting(printed), nil, nil)
			work, got := results.References[0], open
			if _, isRetracted := work.Retraction(); isRetracted {
				got = retracted
			} else if work.SearchedIn() == "the Retraction Watch list, which runs to 2029-05-06" {
				got = unlisted
			}
			if got != want || (work.List.Note != "") != (want == open) || work.Outcome != schemas.LookupNotChecked || c.asked("") > 0 {
				t.Errorf("got %+v and %+v, after %q", work, work.List, c.requests)
			}
		})
	}
}

func TestTheListAndTheCataloguesKeepEachOthersFindings(t *testing.T) {
	c, paper := newCatalogues(t), paperCiting(citedWithDOI)
	c.inCrossref(ownDOI, ownTitle)
	c.inCrossref(citedDOI, citedTitle, updatedBy(retraction))
	online, _ := c.check(paper, nil, nil)
	sent, rows := c.asked(""), []retractions.Entry{row(citedDOI, citedTitle, "retraction", "2023-02-06"), row(ownDOI, ownTitle, "retraction", "2024-01-01")}

	c.offlineWith(rows...)
	both, _ := c.check(paper, online, nil)
	if got := summarise(both.References[0].Notices); !IsRetracted(c.files, "own") || both.Paper.Outcome != schemas.LookupMatched || c.asked("") != sent ||
		got != "retraction true 2023-02 Crossref (Retraction Watch) and the Retraction Watch list" ||
		both.Paper.SearchedIn() != "Crossref or OpenAlex on 2030-01-02, or in the Retraction Watch list, which runs to 2029-05-06" {
		t.Errorf("got %+v", both)
	}

	c.config.Now = on(2031, 1, 1)
	if again, _ := c.check(paper, both, nil); !reflect.DeepEqual(again, both) {
		t.Errorf("the same list on another day gave %+v", again)
	}
	c.config.Offline, c.config.Retractions = false, nil
	if again, _ := c.check(paper, both, nil); !reflect.DeepEqual(again, both) {
		t.Errorf("a run without the list gave %+v", again)
	}

	c.offlineWith(append(rows, row(ownDOI, ownTitle, "reinstatement", ""))...)
	if c.check(paper, both, nil); IsRetracted(c.files, "own") {
		t.Error("a reinstated paper is still retracted")
	}
	c.offlineWith(row("10.5555/other", "Peat baths for the old", "retraction", "2020-01-01"))
	if later, _ := c.check(paper, both, nil); len(later.Paper.Notices) > 0 || !reflect.DeepEqual(later.References[0].Notices, online.References[0].Notices) {
		t.Errorf("a list without those rows gave %+v", later)
	}
}
