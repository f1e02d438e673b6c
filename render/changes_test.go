package render

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"paperaudit/render/changes"
	"paperaudit/render/corpus"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

func changed(id string, changes ...schemas.Change) schemas.PaperDiff {
	return schemas.PaperDiff{ID: id, Title: "Title", BaseState: schemas.StateAudited, HeadState: schemas.StateAudited, Changes: changes}
}

func TestMarkdownLeadsWithJudgementsAndFoldsWording(t *testing.T) {
	first := changed("a", schemas.Change{Kind: schemas.ChangeIssueNew, After: "minor"}, schemas.Change{Kind: schemas.ChangeClaimAdded, After: "weak"})
	first.Edits = []schemas.Edit{{Part: "summary", Before: "old", After: "new", Weight: schemas.EditDerived}}
	text := string(changes.Markdown(&schemas.Diff{
		Changed: true, Consensus: []schemas.ConsensusChange{{Question: "Does it work?", After: &schemas.Answer{Papers: 2}}},
		Papers: []schemas.PaperDiff{
			first, changed("b", schemas.Change{Kind: schemas.ChangeRating, Before: "weak", After: "strong"}),
			changed("c", schemas.Change{Kind: schemas.ChangeVerdict, Before: "unsupported", After: "well_supported"}),
		},
	}))
	if !regexp.MustCompile(`(?s)\*\*Verdict.*\*\*Rating.*New issue.*Does it work.*New claim.*<details>.*summary.*</details>`).MatchString(text) {
		t.Error(text)
	}
}

func TestMarkdownFitsACommentAndCountsWhatItLeavesOut(t *testing.T) {
	const ratings = 2000
	crowded := changed("a")
	for i := range ratings {
		crowded.Changes = append(crowded.Changes, schemas.Change{
			Kind: schemas.ChangeRating, HeadID: fmt.Sprint("C", i+1), Before: "weak", After: "strong", Text: strings.Repeat("睡", 99) + "END",
		})
	}
	crowded.Changes = append([]schemas.Change{{Kind: schemas.ChangeVerdict, After: "unsupported"}}, crowded.Changes...)
	diff := &schemas.Diff{Changed: true, Papers: []schemas.PaperDiff{crowded, changed("z", schemas.Change{Kind: schemas.ChangeVerdict, After: "well_supported"})}}
	text := string(changes.Markdown(diff))
	shown := strings.Count(text, "**Rating of")
	if len(text) > 65536 || len(text) < 60000 || shown != strings.Count(text, "END”\n") {
		t.Errorf("%d bytes, with %d ratings of which not all are whole", len(text), shown)
	}
	if !strings.Contains(text, "**"+strconv.Itoa(ratings-shown)+" more items left out**") || !strings.Contains(text, "Well supported") {
		t.Errorf("the count or the last paper's verdict is missing from …%s", text[len(text)-400:])
	}

	site := renderAt(t, view.Site{Changes: diff}, corpus.Input{})
	wantCount(t, site.page(t, "changes.html"), map[string]int{".changes li": view.PageSize})
	wantText(t, site.page(t, "changes-5.html"), map[string]string{".changes": "Well supported"})
}

func TestRecordsCannotMentionLinkOrMarkUp(t *testing.T) {
	const hostile = "@octocat @org/team #12 org/repo#3 GH-7 https://example.org www.example.org a@example.org :tada: :+1: " +
		"[a](//x) ![b](y) <img src=z> </details> <!-- `c` **d** _e_ ~~f~~ $g$ \\<b> &#64;h | [^1]\n# i\n```\u202e\x1b"
	paper := changed("gh-1", schemas.Change{Kind: schemas.ChangeCheck, HeadID: "V1", After: "inconsistent", Text: hostile, Reason: hostile, By: hostile})
	paper.Title, paper.Causes = hostile, []schemas.Cause{{Kind: schemas.CauseAnalyst, Before: "x", After: hostile}}
	markdown := changes.Markdown(&schemas.Diff{
		Base: hostile, Changed: true, Papers: []schemas.PaperDiff{paper}, Consensus: []schemas.ConsensusChange{{Question: hostile}},
		Corpus: &schemas.CorpusDiff{Changes: []schemas.CorpusChange{
			{Kind: schemas.CorpusChangeAnalyst, Before: "x", After: hostile}, {Kind: schemas.CorpusChangeSynonyms, Text: hostile, Added: []string{hostile}},
		}},
	})
	var rendered bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert(markdown, &rendered); err != nil {
		t.Fatal(err)
	}
	page, err := goquery.NewDocumentFromReader(&rendered)
	if err != nil {
		t.Fatal(err)
	}
	wantCount(t, page, map[string]int{"body *:not(h2, h3, h4, p, ul, li, strong, code)": 0, "li": 4, "strong": 4, "code": 1})
	page.Find("code").Remove()
	if live := regexp.MustCompile(`(?i)@\w|#\d|gh-\d|://|www\.|:[\w+]+:|\x{202e}|\x1b`).FindString(page.Text()); live != "" {
		t.Errorf("GitHub would act on %q", live)
	}
	if shown, _, _ := strings.Cut(hostile, "\n"); !strings.Contains(strings.ReplaceAll(page.Text(), "\u200b", ""), shown) {
		t.Errorf("the text is not shown as it is: %s", page.Text())
	}
}

func TestPreviewMarksChangedItemsInWords(t *testing.T) {
	diff := &schemas.Diff{Changed: true, Papers: []schemas.PaperDiff{changed(cohortID,
		schemas.Change{Kind: schemas.ChangeRating, BaseID: "C1", HeadID: "C4", Before: "not_assessed", After: "adequate"},
		schemas.Change{Kind: schemas.ChangeIssueNew, HeadID: "I2", After: "moderate"},
		schemas.Change{Kind: schemas.ChangeClaimRemoved, BaseID: "C2", Before: "weak"},
	)}}
	page := renderAt(t, view.Site{Changes: diff}, corpus.Input{}, paper.Input{Audit: cohortAudit(t)}).page(t, view.PaperFile(cohortID, view.IndexFile))
	wantText(t, page, map[string]string{"#C4 .changed": "was not assessed", "#I2 .changed": "New", ".node.marked[href='#C4']": "was not assessed"})
	wantCount(t, page, map[string]int{".item .changed": 2, ".node.marked": 1, ".banner a[href$='changes.html']": 1})
}
