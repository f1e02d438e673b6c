package jats

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

func mustRead(t *testing.T, text string) document.Document {
	t.Helper()
	doc, err := Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func articleOf(id, rest string) string {
	return `<article><front><article-meta>` + id + `<abstract><p>Naps &help;.</p></abstract></article-meta></front>` + rest + `</article>`
}

func TestEachArticleOfASetStandsAlone(t *testing.T) {
	const body = `<body><p>Text.</p></body>`
	first := articleOf(`<article-id pub-id-type="pmid">5</article-id><article-id pub-id-type="pmc">71</article-id>`, body+`<sub-article><front/></sub-article>`)
	set := `<!DOCTYPE pmc-articleset [<!ENTITY help "help">]><pmc-articleset><!-- <article> -->` + first +
		articleOf(`<article-id pub-id-type="pmid">6</article-id>`, "<body><p>Damaged.</body>") + articleOf("", body) + `</pmc-articleset>`
	articles := Split([]byte(set))
	if len(articles) != 3 || articles[0].Name != "PMC71" || articles[1].Name != "PMID6" || articles[2].Name != "3" {
		t.Fatalf("got %s", articles)
	}
	if got := mustRead(t, string(articles[2].Data)).Metadata.Abstract; got != "Naps help." {
		t.Errorf("the article after a damaged one has the abstract %q", got)
	}
	if _, err := Read([]byte(set)); err == nil || !strings.Contains(err.Error(), "set of 3 articles, from PMC71") {
		t.Errorf("the whole set: %v", err)
	}
	if one := Split([]byte(`<pmc-articleset>` + first + `</pmc-articleset>`)); one != nil {
		t.Errorf("a set of one was split: %s", one)
	}
}

func TestAnArticleWithoutItsBodyIsMarked(t *testing.T) {
	for body, want := range map[string]bool{
		"": true, "<body/>": true, "<back><ack><p>Thanks.</p></ack></back>": true,
		`<body><supplementary-material><label>12</label><graphic/></supplementary-material></body>`:                   true,
		`<body><sec><title>Full Text</title><p>The Full Text of this article is available as a PDF.</p></sec></body>`: true,
		"<body><p>Text.</p></body>": false,
	} {
		if got := mustRead(t, articleOf("", body)).AbstractOnly; got != want {
			t.Errorf("%s: got %v", body, got)
		}
	}
	if _, err := Read([]byte(`<article><front><article-meta/></front></article>`)); err == nil {
		t.Error("an article with neither was read")
	}
}

func TestACALSCellStandsInTheColumnThatItNames(t *testing.T) {
	doc := mustRead(t, articleOf("", `<body><table-wrap><table><tgroup cols="4"><colspec colname="a"/><colspec colname="b"/><colspec colnum="4" colname="d"/>
<spanspec spanname="arms" namest="b" nameend="d"/><thead><row><entry spanname="arms">Arms</entry></row></thead><tbody>
<row><entry morerows="1">Naps</entry><entry colname="d">7</entry></row><row><entry>1</entry><entry>2</entry></row>
<row><entry namest="a" nameend="b">All</entry><entry>3</entry></row></tbody></tgroup>
<tgroup cols="2"><colspec colname="d"/><colspec colname="a"/><tbody><row><entry colname="a">9</entry></row></tbody></tgroup></table></table-wrap></body>`))
	tables := slices.DeleteFunc(doc.Blocks, func(b schemas.Block) bool { return b.Rows == nil })
	want := [][]string{{"", "Arms", "", ""}, {"Naps", "", "", "7"}, {"", "1", "2", ""}, {"All", "", "3", ""}}
	if len(tables) != 2 || !reflect.DeepEqual(tables[0].Rows, want) || tables[0].Spans[0].Columns != 3 || tables[1].Text != "\t9" {
		t.Errorf("got %+v", tables)
	}
}

func TestAReferenceKeepsItsLinkAndEachOfItsWorks(t *testing.T) {
	for markup, want := range map[string]string{
		`<mixed-citation>Ash <ext-link xlink:href="https://doi.org/10.5555%2FA1">link</ext-link></mixed-citation>`:                                       "1 Ash link doi:10.5555/a1",
		`<mixed-citation>Ash <ext-link xlink:href="https://example.org/10.5555/a1/full">link</ext-link></mixed-citation>`:                                "1 Ash link",
		`<mixed-citation>Ash <ext-link xlink:href="10.5555/a1">10.5555/a1</ext-link></mixed-citation>`:                                                   "1 Ash 10.5555/a1",
		`<mixed-citation>Ash.</mixed-citation><mixed-citation>Birch <uri xlink:href="10.5555/b"/></mixed-citation>`:                                      "1 Ash.|Birch doi:10.5555/b",
		`<mixed-citation>Ash.</mixed-citation><element-citation><pub-id pub-id-type="doi">10.5555/a1</pub-id></element-citation>`:                        "1 Ash. doi:10.5555/a1",
		`<element-citation><name>Ash B</name> <article-title>Elms</article-title><source>Trees</source></element-citation>`:                              "1 Ash B. Elms. Trees",
		`<mixed-citation><article-title>Elms?</article-title> <source>Trees</source>. 10.5555/a.<pub-id pub-id-type="pmid">17</pub-id></mixed-citation>`: "1 Elms? Trees. 10.5555/a. 17",
		`<citation-alternatives><mixed-citation>Ash.</mixed-citation><mixed-citation>Esche.</mixed-citation></citation-alternatives>`:                    "1 Ash.",
	} {
		var got []string
		for _, block := range mustRead(t, articleOf("", `<back><ref-list><ref><label>1</label>`+markup+`</ref></ref-list></back>`)).Blocks {
			if block.ContentKind == schemas.KindReference {
				got = append(got, block.Text)
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
