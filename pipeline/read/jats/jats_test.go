package jats

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

func TestAnArticleIsReadInOrderWithItsHeader(t *testing.T) {
	data, err := os.ReadFile("testdata/article.xml")
	if err != nil {
		t.Fatal(err)
	}
	doc, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	header := schemas.Metadata{
		Title: "Walking and sleep: a fictional trial", Authors: []string{"Zoé Quill"}, Abstract: "Results: Walkers slept longer.",
		DOI: "10.5555/nap.1", Journal: "Journal of Naps", Year: 2021, Licence: "CC BY 4.0",
		Rights: schemas.Rights{Status: schemas.RightsOpen, Statement: "https://creativecommons.org/licenses/by/4.0/"},
	}
	if !reflect.DeepEqual(doc.Metadata, header) {
		t.Errorf("header: got %+v", doc.Metadata)
	}
	var got []string
	for _, b := range doc.Blocks[2:] {
		got = append(got, string(b.SectionType)+" "+strings.Join(b.SectionPath, ">")+": "+b.Text)
	}
	want := []string{
		"abstract Abstract>Results: Walkers slept longer.",
		"abstract Summary: For lay readers.",
		"methods Methods>Design: We followed 200 adults (Table 1).",
		"methods Methods>Design: Table 1 Sleep",
		"methods Methods>Design: Group\tHours\t\n\tMean\tSD\nWalkers\t7.1^a\t0.9",
		"methods Methods>Design: SD, standard deviation.",
		"methods Methods>Design: They walked.",
		"references References: 1 Moss C Dreams 2003",
		"disclosure Competing interests: None declared.",
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	spans := []schemas.CellSpan{{Rows: 2, Columns: 1}, {Column: 1, Rows: 1, Columns: 2}}
	if table := doc.Blocks[6]; table.HeaderRows != 2 || table.Caption != "Table 1 Sleep" || !slices.Equal(table.Spans, spans) {
		t.Errorf("table: got %+v", table)
	}
}

func paragraphOf(t *testing.T, prolog, markup string) string {
	t.Helper()
	doc, err := Read([]byte(prolog + "<article><front/><body><p>" + markup + "</p></body></article>"))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Blocks[len(doc.Blocks)-1].Text
}

func TestInlineMarkupFollowsTheTextConventions(t *testing.T) {
	for markup, want := range map[string]string{
		`in 2010<sup><xref ref-type="bibr">12</xref>,<xref ref-type="bibr">13</xref></sup>.`:                          "in 2010 [12,13].",
		`so<xref ref-type="bibr"><sup>1</sup></xref><sup>–</sup><xref ref-type="bibr"><sup>3</sup></xref> on`:         "so [1–3] on",
		`in 2010<xref ref-type="bibr">4</xref> and [<xref ref-type="bibr">5</xref>]`:                                  "in 2010 [4] and [5]",
		`3 &times; 10<sup>&minus;6</sup>, <italic>F</italic><sub>1,38</sub>&thinsp;&les; &khgr;<sup>2</sup>`:          "3 × 10⁻⁶, F1,38 ⩽ χ²",
		`<math><msup><mi>χ</mi><mn>2</mn></msup><mo>=</mo><mfrac><mn>1</mn><mi>n</mi></mfrac></math>`:                 "χ² = 1/n",
		`<alternatives><tex-math>\begin{document}$$\chi^{2} \le 4$$\end{document}</tex-math></alternatives>`:          "χ² ≤ 4",
		`<math><mi>F</mi><mfenced separators=""><mn>2</mn><mo>,</mo><mn>52</mn></mfenced></math>`:                     "F(2,52)",
		`<math><mfenced open="" close="]" separators="; ,"><mn>1</mn><mn>2</mn><mn>3</mn><mn>4</mn></mfenced></math>`: "1;2,3,4]",
		`&b.chi; &b.alpha; &b.Delta; &aacgr; &OHacgr; &agr; &ohgr; &Sgr;`:                                             "χ α Δ ά Ώ α ω Σ",
		`p <inline-graphic/> 0.05 and p &unheard; 0.01`:                                                               "p \uFFFD 0.05 and p \uFFFD 0.01",
	} {
		if got := paragraphOf(t, "", markup); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEntitiesNeitherOpenFilesNorMultiply(t *testing.T) {
	other := filepath.Join(t.TempDir(), "other.txt")
	if err := os.WriteFile(other, []byte("outside"), 0o600); err != nil {
		t.Fatal(err)
	}
	prolog := `<!DOCTYPE article [<!ENTITY file SYSTEM "` + other + `"><!ENTITY a "naps"><!ENTITY b "&a;&a;">]>`
	if got := paragraphOf(t, prolog, "&file; &a; &b;"); got != "\uFFFD naps &a;&a;" {
		t.Errorf("got %q", got)
	}
}

func TestMalformedXMLNamesItsPlace(t *testing.T) {
	_, err := Read([]byte("<article>\n<front></article>"))
	if unreadable, ok := errors.AsType[*document.UnreadableError](err); !ok || !strings.Contains(unreadable.Cause, "line 2, column 18") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyArticlesAreRecognised(t *testing.T) {
	for head, want := range map[string]bool{
		`<pmc-articleset><article article-type="x"><front>`:                     true,
		`<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96)//EN" "x.dtd"><art`: true,
		`<article><title>A DocBook article</title>`:                             false,
		`<project><name>article</name></project>`:                               false,
	} {
		if Is([]byte(head)) != want {
			t.Errorf("%s: want %t", head, want)
		}
	}
}

func TestXMLIsReadInTheEncodingThatItDeclares(t *testing.T) {
	for _, c := range []struct{ encoding, written, want string }{
		{"ISO-8859-1", "caf\xe9", "café"},
		{"ISO-8859-7", "\xe1 level", "α level"},
		{"ISO-8859-1", "café", "café"},
	} {
		if got := paragraphOf(t, `<?xml version="1.0" encoding="`+c.encoding+`"?>`, c.written); got != c.want {
			t.Errorf("%q in %s reads as %q", c.written, c.encoding, got)
		}
	}
}
