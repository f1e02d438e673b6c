package cover

import (
	"slices"
	"strings"
	"testing"
)

const (
	title     = "Naps and memory in night porters"
	titlePage = title + "\nAda Quill and Ben Reed\nAbstract\nPorters napped.\nIntroduction\nNights are long."
	body      = "Methods\nWe timed the naps."
	form      = "Journal of Naps\n" + title + "\n--Manuscript Draft--\nManuscript Number: NAP-D-1\nFull Title: " + title + "\nSuggested Reviewers: Cy Moss"
	letter    = "3 May\nDear Dr Moss,\nPlease consider our manuscript for publication."
)

func TestCoversAreToldFromThePapersOwnPages(t *testing.T) {
	for name, c := range map[string]struct {
		pages []string
		want  []Kind
	}{
		"a form": {[]string{form, titlePage, body}, []Kind{Submission, None, None}},
		"a form with a page that has no label": {
			[]string{form, "and more of the abstract", "Opposed Reviewers:\nDee Fern", titlePage},
			[]Kind{Submission, Submission, Submission, None},
		},
		"a form without colons": {
			[]string{"For Peer Review\n" + title + "\nManuscript ID NAP-1\nComplete List of Authors: Quill, Ada", "Abstract\nPorters napped.", body},
			[]Kind{Submission, None, None},
		},
		"a form and a letter of two pages": {[]string{form, letter, "Yours sincerely,\nAda", titlePage}, []Kind{Submission, Submission, Submission, None}},
		"an unknown system's form":         {[]string{"Submission ID: 4\nTitle: " + title + "\nStatus: With editor", titlePage}, []Kind{Submission, None}},
		"a letter after the paper":         {[]string{titlePage, body, letter}, []Kind{None, None, Submission}},
		"a repository's name":              {[]string{"Wren University Research Repository\nDownloaded from the library", titlePage}, []Kind{Repository, None}},
		"two repositories": {
			[]string{"See discussions, stats, and author profiles\n" + title + "\nwww.researchgate.net", "HAL Id: hal-1\nTo cite this version:\n" + title, titlePage},
			[]Kind{Repository, Repository, None},
		},
		"an archive's sheet": {[]string{title + "\nStable URL: https://example.org/1\nYour use of the JSTOR archive", titlePage}, []Kind{Repository, None}},

		"the authors' title page": {[]string{"Full title: " + title + "\nShort title: Naps\nCorresponding author: Ada Quill", titlePage}, []Kind{None, None}},
		"a stamped title page": {
			[]string{"This is the accepted version, downloaded from the institutional repository\n" + title, title + "\nAbstract\nPorters napped.", body},
			[]Kind{None, None, None},
		},
		"a preprint server's only title page": {[]string{title + "\nPosted Date: 3 May\nRead Full License", "Abstract\nPorters napped."}, []Kind{None, None}},
		"a published letter":                  {[]string{title + "\nDear Editor,\nWe read the trial with interest.\nSincerely,", "References"}, []Kind{None, None}},
		"a footer on every page": {
			[]string{"Full title: " + title + "\nScholarOne Manuscripts", body + "\nScholarOne Manuscripts", "References\nScholarOne Manuscripts"},
			[]Kind{None, None, None},
		},
		"nothing but a form": {[]string{form}, []Kind{None}},
	} {
		var pages []Page
		for _, page := range c.pages {
			pages = append(pages, strings.Split(page, "\n"))
		}
		if got := Find(pages); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestATextWithoutPagesBeginsAtThePapersTitle(t *testing.T) {
	for _, c := range []struct {
		cover, paper string
		want         Kind
	}{
		{form + "\n\n", titlePage, Submission},
		{"# Journal of Naps\n\n| Manuscript Number | 1 |\n|---|---|\n| Suggested Reviewers | Cy Moss |\n\n", "# " + titlePage, Submission},
		{form + "\n\n# Cover letter\n\n" + letter + "\n\n", "# " + titlePage, Submission},
		{letter + "\n\nSincerely,\nAda\n\n", "# " + titlePage, Submission},
		{"# University Research Repository\n\nAll rights reserved.\n\n", "# " + titlePage, Repository},
		{"", "# " + titlePage + "\n\n# Appendix\n\n" + letter + "\n\n# References", None},
	} {
		if length, kind := Leading(strings.Split(c.cover+c.paper, "\n")); length != strings.Count(c.cover, "\n") || kind != c.want {
			t.Errorf("got %d lines of kind %d in:\n%s", length, kind, c.cover+c.paper)
		}
	}
}
