package plaintext

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

type reader func([]byte) (document.Document, error)

var unstated = schemas.Rights{Status: schemas.RightsUnstated}

func mustRead(t *testing.T, read reader, text string) document.Document {
	t.Helper()
	doc, err := read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func expect(t *testing.T, blocks []schemas.Block, want ...string) {
	t.Helper()
	var got []string
	for _, b := range blocks {
		got = append(got, string(b.SectionType)+" "+string(b.ContentKind)+": "+b.Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTextAndMarkdownReadTheSame(t *testing.T) {
	for name, read := range map[string]reader{"paper.txt": Read, "paper.md": ReadMarkdown} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile("testdata/" + name)
			if err != nil {
				t.Fatal(err)
			}
			doc := mustRead(t, read, string(data))
			header := schemas.Metadata{Title: "Walking and sleep: a fictional trial", Authors: []string{"Zoé Quill", "Ben Reed"}, Abstract: "Walkers slept longer.", DOI: "10.5555/nap.1"}
			header.Rights = unstated
			if !reflect.DeepEqual(doc.Metadata, header) {
				t.Errorf("header: got %+v", doc.Metadata)
			}
			expect(t, doc.Blocks[3:7],
				"abstract paragraph: Walkers slept longer.",
				"results paragraph: The walkers slept for longer than the others did, and the measurement was repeated a year later with much the same result, which was t(28) = 2.10, p = .045.",
				"results figure_caption: Table 1. Hours of sleep",
				"results table: Group\tMean\tSD\nWalkers\t7.1\t0.9\nOthers\t\t1.1")
			if references := doc.Blocks[7:]; len(references) != 2 || references[1].ContentKind != schemas.KindReference ||
				!strings.HasPrefix(references[1].Text, "2. Reed") || doc.Blocks[6].Caption == "" {
				t.Errorf("got %+v", doc.Blocks[6:])
			}
		})
	}
}

func TestASnippetIsProseWhateverItLooksLike(t *testing.T) {
	for _, snippet := range []string{"t(28) = 2.10, p = .045", "Results", "1. Of 40, 10 (25%) slept", "Mean 3.4.  SD 1.2", "P(A|B) = 0.3"} {
		expect(t, mustRead(t, Read, snippet+"\n").Blocks, "unknown paragraph: "+words.Clean(snippet))
	}
}

func TestTabsAndPipesMakeTablesButSentenceSpacingDoesNot(t *testing.T) {
	expect(t, mustRead(t, Read, "Group\tn\nWalkers\t20\n").Blocks, "unknown table: Group\tn\nWalkers\t20")
	expect(t, mustRead(t, Read, "| Group | n |\n|--|--|\n| Walkers | 20 |\n").Blocks, "unknown table: Group\tn\nWalkers\t20")
	prose := "The walkers slept well on most of the nights.  There were 20\nof them in all, and none of them dropped out.  Only 3 snored."
	expect(t, mustRead(t, Read, prose).Blocks, "unknown paragraph: "+words.Clean(prose))
}

func TestPagesAreFoundInTheUsualTagStyles(t *testing.T) {
	for _, tag := range []string{"=== PAGE N ===\n", "--- Page N ---\n", "[Page N]\n", "[[page N of 2]]\n", "<page n=\"N\">\n", "<!-- page N -->\n", "## Page N\n"} {
		text := strings.Replace(tag, "N", "1", 1) + "The sentence runs\n\n" + strings.Replace(tag, "N", "2", 1) + "\nover the page.\n"
		doc := mustRead(t, Read, text)
		expect(t, doc.Blocks, "unknown paragraph: The sentence runs over the page.")
		if block := doc.Blocks[0]; doc.Pages != 2 || block.PageAt(17) != 1 || block.PageAt(18) != 2 {
			t.Errorf("%q: got %+v", tag, doc)
		}
	}
}

func TestFormFeedsPartPagesAndRunningHeadsGo(t *testing.T) {
	doc := mustRead(t, Read, "It starts on one page and\n\n1\n\fJournal of Naps\n\ngoes on to the next and\n\fJournal of Naps\n\nthen to another and\n\fJournal of Naps\n\nends.\n\f")
	expect(t, doc.Blocks, "unknown paragraph: It starts on one page and goes on to the next and then to another and ends.")
	if doc.Pages != 4 {
		t.Errorf("got %d pages", doc.Pages)
	}
}

func TestMarkdownHeadersAndSuperscriptsAreRead(t *testing.T) {
	doc := mustRead(t, ReadMarkdown, "---\ntitle: \"Naps\"\nauthor:\n  - Ada Quill\n  - name: Ben Reed\ndate: 2021-03-01\n---\n# Results\n\np \\< 10<sup>-6</sup>, R^2^ &gt; 0.5\n")
	if want := (schemas.Metadata{Title: "Naps", Authors: []string{"Ada Quill", "Ben Reed"}, Year: 2021, Rights: unstated}); !reflect.DeepEqual(doc.Metadata, want) {
		t.Errorf("got %+v", doc.Metadata)
	}
	expect(t, doc.Blocks[1:], "results paragraph: p < 10⁻⁶, R² > 0.5")
}

func TestOurOwnTextReadsBackAsItWasWritten(t *testing.T) {
	results := func(block schemas.Block) schemas.Block {
		block.SectionPath, block.SectionType, block.Page = []string{"Results", "Sleep"}, schemas.SectionResults, max(block.Page, 2)
		block.Regions = []schemas.Region{{Page: 2}}
		return block
	}
	table := results(document.TableBlock([][]string{{"", "n"}, {"[All]", "20"}}, 1))
	table.Regions, table.Caption = nil, "Table 1"
	written := document.Document{
		Metadata: schemas.Metadata{Title: "Naps", Authors: []string{"Ada Quill", "Ben Reed"}, Year: 2021, DOI: "10.5555/nap.1", Rights: unstated},
		Pages:    2,
		Blocks: []schemas.Block{
			{
				ContentKind: schemas.KindParagraph, Text: "Over the page.", SectionPath: []string{"Results"}, SectionType: schemas.SectionResults,
				Page: 1, Regions: []schemas.Region{{Page: 1}, {Start: 5, Page: 2}},
			},
			results(schemas.Block{ContentKind: schemas.KindParagraph, Text: "=== PAGE 9 ==="}),
			results(schemas.Block{ContentKind: schemas.KindParagraph, Text: "# of naps", OCR: true}),
			results(schemas.Block{ContentKind: schemas.KindCaption, Role: schemas.BlockTableCaption, Text: "Table 1"}),
			table,
		},
	}
	text := string(PageTagged(written.Paper("naps", schemas.Source{})))
	if got := mustRead(t, Read, text); !reflect.DeepEqual(got, written) {
		t.Errorf("got  %+v\nwant %+v\nfrom\n%s", got, written, text)
	}
	if resaved := "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"); !IsOurs([]byte(resaved)) || IsOurs([]byte("=== PAGE 1 ===\n"+text)) {
		t.Error("only the first line marks a file as ours")
	}
}

func TestAnEmptyFileIsUnreadable(t *testing.T) {
	_, err := Read([]byte(" \r\n"))
	if _, ok := errors.AsType[*document.UnreadableError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestTextTakenFromATypesetPageIsPutBackTogether(t *testing.T) {
	doc := mustRead(t, Read, `Journal of Naps 2021, 4:17

RESEARCH ARTICLE

Walking and sleep in later life:
A fictional trial
Ada Quill1*, Ben Reed2 and Cy Moss1

Abstract
Walkers slept longer.

Results
The walkers slept for longer than the others did on most of the
nights of the year, and when we asked them about it again a year
later they told us much the same as

* Correspondence: Ada Quill.

they had told us before.

MEAN

7.1

References
1 Moss C. Dreams.
Naps 2003.
2 Reed B. Naps. 2004.
`)
	if doc.Metadata.Title != "Walking and sleep in later life: A fictional trial" || len(doc.Metadata.Authors) != 3 {
		t.Errorf("header: got %+v", doc.Metadata)
	}
	last := len(doc.Blocks)
	expect(t, doc.Blocks[last-2:], "references reference: 1 Moss C. Dreams. Naps 2003.", "references reference: 2 Reed B. Naps. 2004.")
	if b := doc.Blocks[last-6]; !strings.HasSuffix(b.Text, "the same as they had told us before.") || doc.Blocks[last-3].SectionType != schemas.SectionResults {
		t.Errorf("got %+v", doc.Blocks[last-6:])
	}
}
