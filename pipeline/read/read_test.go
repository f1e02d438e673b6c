package read

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"paperaudit/pipeline/checks"
	studied "paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/docx"
	"paperaudit/pipeline/read/docx/docxtest"
	"paperaudit/pipeline/read/pdf/pdfium/pdftest"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

func causeOf(t *testing.T, format schemas.SourceFormat, data string) string {
	t.Helper()
	response, err := Read(Request{Format: format, Data: []byte(data)})
	if err != nil {
		t.Fatal(err)
	}
	if response.Unreadable == nil {
		return ""
	}
	return response.Unreadable.Cause
}

func TestAPaperIsRefusedJustPastEachLimit(t *testing.T) {
	for limit, paper := range map[string]func(over int) (schemas.SourceFormat, string){
		"limit of 32 MB": func(over int) (schemas.SourceFormat, string) {
			return schemas.FormatText, "Some words." + strings.Repeat("\x00", maxTextSize+over-len("Some words."))
		},
		"more than 200 deep": func(over int) (schemas.SourceFormat, string) {
			depth := 200 - 3 + over
			return schemas.FormatJATS, "<article><body><p>" + strings.Repeat("<italic>", depth) + "Some words." + strings.Repeat("</italic>", depth) + "</p></body></article>"
		},
		"limit of 2000": func(over int) (schemas.SourceFormat, string) {
			pages := 2000 + over
			return schemas.FormatPDF, string(pdftest.File{
				Catalog: "/Pages 5 0 R", Content: pdftest.Text(50, 400, "Some words."),
				Objects: []string{fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", pages, strings.Repeat("3 0 R ", pages))},
			}.Bytes())
		},
	} {
		format, atLimit := paper(0)
		if cause := causeOf(t, format, atLimit); strings.Contains(cause, "limit") {
			t.Errorf("at the %s: %s", limit, cause)
		}
		if _, past := paper(1); !strings.Contains(causeOf(t, format, past), limit) {
			t.Errorf("past the %s: %q", limit, causeOf(t, format, past))
		}
	}
}

// fuzzFormat requires of any paper that is read what the later stages rely on.
func fuzzFormat(f *testing.F, format schemas.SourceFormat, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if format == schemas.FormatWord && !docx.Is(data) { // Few changes to a zip file leave one, so the XML is fuzzed too.
			xml := string(data)
			data = docxtest.File(xml, map[string]string{"styles": xml, "numbering": xml, "footnotes": xml})
		}
		response, err := Read(Request{Format: format, Data: data})
		if err != nil {
			t.Fatalf("an error that blames no file: %v", err)
		}
		if response.Unreadable != nil {
			return
		}
		paper := response.Document.Paper("fuzz", schemas.Source{Format: format})
		for _, block := range paper.Blocks {
			if !utf8.ValidString(block.Text) {
				t.Errorf("a block holds %q", block.Text)
			}
		}
		checks.Run(studied.Read(paper))
		if _, err := plaintext.Read(plaintext.PageTagged(paper)); err != nil && len(data) == len(strings.Map(printable, string(data))) {
			t.Errorf("our own text of it cannot be read: %v", err)
		}
	})
}

func printable(r rune) rune {
	if r < ' ' && r != '\n' && r != '\t' {
		return -1
	}
	return r
}

func FuzzJATS(f *testing.F) {
	fuzzFormat(f, schemas.FormatJATS, `<!DOCTYPE article [<!ENTITY e "x">]><article><front><article-meta><article-id pub-id-type="doi">10.5555/a</article-id>
<title-group><article-title>Mulch &agr;&e;</article-title></title-group><contrib-group><contrib contrib-type="author"><name><surname>Fiction</surname></name></contrib></contrib-group>
<pub-date><year>2020</year></pub-date><abstract><p>It works.</p></abstract></article-meta></front><body><sec><title>Results</title><p>So <italic>t</italic>(4) = 1.2,
p = .03<sup><xref ref-type="bibr">1</xref></sup><math><mfrac><mi>a</mi><mn>2</mn></mfrac><msup><mi>x</mi></msup></math></p><list><list-item><p>One</p></list-item></list>
<table-wrap><label>Table 1</label><table><thead><tr><th colspan="2">n (%)</th></tr></thead><tbody><tr><td rowspan="2">4 (5.0)</td><td>7</td></tr><tr><td>1</td></tr></tbody></table></table-wrap>
</sec></body><back><ref-list><ref><element-citation><source>J</source><year>2001</year></element-citation></ref></ref-list></back></article>`)
}

func FuzzWord(f *testing.F) {
	fuzzFormat(f, schemas.FormatWord, string(docxtest.File(docxtest.Paragraph("t(4) = 1.2, p = .03"), nil)),
		`<style styleId="a"><name val="heading 1"/><basedOn val="a"/></style><p><pPr><pStyle val="a"/></pPr><r><t>Abstract</t><br/><t>It.</t></r></p>`,
		`<abstractNum><lvl ilvl="1"><numFmt val="upperRoman"/><start val="3"/><lvlText val="Table %2"/></lvl></abstractNum><num numId="1"/>
<p><pPr><numPr><numId val="1"/><ilvl val="1"/></numPr><rPr><del/></rPr></pPr><r><sym font="Symbol" char="F063"/><tab/><t>a</t></r></p><p/>`,
		`<tbl><tr><trPr><gridBefore val="1"/></trPr><tc><tcPr><gridSpan val="2"/></tcPr><p><r><t>Table 1</t></r></p></tc></tr><tr><tc><tcPr><vMerge/></tcPr>
<p><r><t>a</t><br/><t>b</t></r></p></tc><tc><p><r><t>4 (5.0)</t><br/><t>1</t></r></p></tc><tc><tcPr><hMerge/></tcPr></tc></tr></tbl>`,
		`<footnote><p><r><fldChar fldCharType="begin"/><instrText>ADDIN ZOTERO_BIBL</instrText><fldChar fldCharType="separate"/><t>A</t><footnoteReference/>
<pict><txbxContent><p><r><rPr><vertAlign val="superscript"/></rPr><t>1,2</t></r></p></txbxContent></pict></r><oMath><f><num><t>1</t></num></f></oMath></p></footnote>`)
}

func FuzzMarkdown(f *testing.F) {
	fuzzFormat(f, schemas.FormatMarkdown, "---\ntitle: Mulch\nauthor: [A, B]\n---\n# Mulch\n\nResults\n===\n\n*t*(4) = 1.2, $p < .03$ [a](b) ![c](d) <sup>1</sup>[^1]\n\n"+
		"Table 1. Weeds\n\n| A | n (%) |\n|---|--:|\n| x | 4 (5.0) |\n\n- one\n  1. two\n\n> q\n\n```\ncode\n```\n<table><tr><td>1</td></tr></table>\n\n## References\n\n1. Fiction A. 2001.\n")
}

func FuzzPlainText(f *testing.F) {
	fuzzFormat(f, schemas.FormatText, "Mulch and weeds\nA. Fiction1, B. Fiction2\n\nAbstract\nBackground: it wo-\nrks.\n\n1. Results\nt(4) = 1.2, p = .03\n\nTable 1. Weeds\n"+
		"Group    n (%)    p\nMulch    4 (5.0)  .2\nNone     1 (2.0)  .3\n\n1\n\fMulch and weeds\n\nReferences\n[1] Fiction A. 2001.\n[2] Other B. 2002.\n", "--- Page 1 ---\nOne.\n--- Page 3 ---\nTwo.")
}

func FuzzTaggedText(f *testing.F) {
	fuzzFormat(f, schemas.FormatText, "%% Text extracted by paperaudit\nTitle: Mulch\nAuthors: A; B\nYear: 2021\n\n=== PAGE 1 ===\n\n# Results\n\n## Weeds\n\n[note] A note\n\nt(4) = 1.2,\n\n"+
		"=== PAGE 2 ===\n\n[table caption] Table 1. Weeds\n\n[table] header rows: 1\nA\tn (%)\nx\t4 (5.0)\n\n[table note] None.\n\n[reference] 1. Fiction A. 2001.\n")
}
