package screen

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paperaudit/schemas"
)

func compile(t testing.TB, policy schemas.IPPolicy) *Screen {
	s, err := New(policy, `<span class="grid">`)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func stops(s *Screen, name, text string) bool {
	return slices.ContainsFunc(s.Terms(name, text), func(hit Hit) bool { return !hit.Excepted })
}

func TestATermIsFoundHoweverItIsSpelt(t *testing.T) {
	s := compile(t, schemas.IPPolicy{ForbiddenTerms: []string{"Blue Finch", "Straße 9", "C++", "秘密計画", "XR7", "nimbus"}})
	for _, c := range [][2]string{
		{"a.md", "the BLUE FINCH study"}, {"a.md", "Blue\r\n> Finch"}, {"a.txt", "Blue Fin-\nch"}, {"a.md", "Bl**ue** _Fi_nch"},
		{"a.md", "[Blue](https://example.org/a) Finch"}, {"a.md", "Blue Fi<!-- x -->nch"}, {"a.md", `Blue\-Finch`},
		{"a.html", `<p>Blue <mark id="m1">Fi</mark>nch`}, {"a.html", "&#66;lue&nbsp;Fi&shy;nch"}, {"a.html", "Blue &amp;#70;inch"},
		{"a.html", "Blue &lt;b&gt;Finch"}, {"a.html", `<a href="?q=blue%20%46inch">`}, {"a.html", `<img alt="Blue Finch">`}, {"a.html", "<!-- Blue Finch -->"},
		{"a.svg", `<text><tspan x="1">Blue</tspan><tspan x="1">Finch</tspan></text>`}, {"a.svg", `<text x="1">Blue Fi</text><text x="1">nch</text>`},
		{"a.dot", `n [label="a Blue\lFinch\l"]`}, {"a.json", `{"a": "\u0042lue\nFinch"}`}, {"a.json", `{"blue_finch": 1}`}, {"a.json", `["{\"a\": \"Blue\\nFinch\"}"]`}, {"a.json", `["Blue \\emph{Finch}"]`},
		{"a.tex", `\textbf{Blue}~Fin\-ch`}, {"a.tex", "Blue Fi% why\nnch"}, {"a.tex", `Blue \textcolor{red}{F}\'inch`}, {"a.tex", `Stra\ss{}e 9`},
		{"a.md", "Blue ﬁnch"}, {"a.md", "Bl\u200bue Fi\u2060nch"}, {"a.md", "Ｂｌｕｅ Ｆｉｎｃｈ"}, {"a.md", "Blüe Fínch"}, {"a.md", "Blu\u0435 Fin\u0441h"}, {"a.md", "𝐁lue Finch"},
		{"", "papers/blue-finch-2020/index.html"}, {"", "BlueFinch.pdf"}, {"a.csv", "id,text\n1,\"Blue\nFinch\""}, {"a.md", "STRASSE 9"},
		{"a.md", "in C++ only"}, {"a.md", "この秘密\n計画は"}, {"a.md", "the XR-7 probe"}, {"a.md", "N i m b u s"}, {"a.md", `C:\nimbus`}, {"a.md", "cumulonimbus"},
		{"a.js", `receiveSearchShard("words-0",{"nimbus":[1]})`}, {"a.js", `receiveSearchShard("entries-0",[{"text":"Blue \u003cb\u003eFinch"}])`},
	} {
		if !stops(s, c[0], c[1]) {
			t.Errorf("missed %q in %s", c[1], c[0])
		}
	}
}

func TestChanceAndOurOwnCodeRaiseNoAlarm(t *testing.T) {
	s := compile(t, schemas.IPPolicy{ForbiddenTerms: []string{"span", "grid", "cafe", "3.5", "C++", "atlas", "", " "}})
	for _, c := range [][2]string{
		{"a.html", `<span class="grid">this panel</span><style>a{display:grid}</style>`}, {"a.svg", "<tspan>a</tspan>"}, {"a.css", "a{display:grid}"},
		{"a.js", `createElement("span")`}, {"a.json", `{"spans": [], "sha256": "00cafe1234567890"}`}, {"a.md", "35 or more in C, at last"},
		{"a.svg", `<path d="M3.5 1"/>`}, {"a.html", "<td>this</td><td>panel</td>"}, {"a.csv", "span,id\n1,2"},
		{"a.js", `receiveSearchShard("entries-papers-0",["<td><span class=\"grid\">a</span>"])`},
	} {
		if stops(s, c[0], c[1]) {
			t.Errorf("false alarm for %q in %s", c[1], c[0])
		}
	}
	if !stops(s, "a.html", "<span>the Grid trial</span>") || !stops(s, "a.js", `receiveSearchShard("entries-papers-0",["<a href=\"a\">the Grid trial</a>"])`) {
		t.Error("missed a word of our code where it is shown")
	}
}

func TestAnExceptionProtectsOnlyItsOwnPhrase(t *testing.T) {
	s := compile(t, schemas.IPPolicy{ForbiddenTerms: []string{"finch", "wren"}, RedlineExceptions: []string{"zebra finch"}, CodeNames: []string{"Finch Two", "Wren"}})
	for text, want := range map[string]bool{
		"a Zebra\n<b>finch</b>": false, "Finch Two": false, "zebra-finch": false, `receiveSearchShard("words-0",{"finch":[1]})`: false,
		"a zebra finch and a finch": true, "a zebra. Finch is next": true, "Wren": true,
	} {
		if got := stops(s, "a.html", text); got != want {
			t.Errorf("%q stops: %t", text, got)
		}
	}
}

func TestTheKeywordsOfABinaryFileSpellNoTerm(t *testing.T) {
	s := compile(t, schemas.IPPolicy{ForbiddenTerms: []string{"pdfTeX"}})
	for data, want := range map[string]int{"\x01/ProcSet [/PDF /Text]\x01": 0, "\x01/Creator (made by pdfTeX)\x01": 1} {
		if got := s.TermsInBinary(Strings([]byte(data))); len(got) != want {
			t.Errorf("in %q: %v", data, got)
		}
	}
}

func TestBase64IsDecodedEvenWhenWrapped(t *testing.T) {
	plain := strings.Repeat("Some words. ", 9) + "Blue Finch"
	encoded := base64.StdEncoding.EncodeToString([]byte(plain))
	var got []string
	for _, data := range Base64("See data:text/plain;base64," + encoded[:76] + "\n" + encoded[76:] + " and McDonalds") {
		got = append(got, string(data))
	}
	if !slices.Equal(got, []string{plain}) {
		t.Errorf("decoded %q", got)
	}
}

func TestMetricsAreFoundThroughMarkup(t *testing.T) {
	s := compile(t, schemas.IPPolicy{SensitiveMetricPatterns: []string{`\d+% margin`, `x*`}, RedlineExceptions: []string{"5% MARGIN"}})
	got := s.Metrics("a.tex", "A \\textbf{42}\\%\nmargin, a 5\\% margin, a 7\\% Margin")
	got = slices.DeleteFunc(got, func(m Metric) bool { return m.Number != 1 })
	if len(got) != 2 || got[0].Text != "42% margin" || got[0].Excepted || !got[1].Excepted {
		t.Errorf("found %+v", got)
	}
}

func TestAPatternThatGoLacksFailsWithoutBeingRepeated(t *testing.T) {
	_, err := New(schemas.IPPolicy{SensitiveMetricPatterns: []string{`a`, `(?<=Finch )\d+`}}, "")
	if err == nil || strings.Contains(err.Error(), "Finch") || !strings.Contains(err.Error(), "pattern 2") {
		t.Errorf("got %v", err)
	}
}

func TestNoMessageKeepsATermOnceMasked(t *testing.T) {
	s := compile(t, schemas.IPPolicy{ForbiddenTerms: []string{"Blue Finch"}, SensitiveMetricPatterns: []string{`\d+`}})
	if got := s.Mask("pdf/blue-finch-2.pdf"); got != "pdf/"+Blackout+"-2.pdf" {
		t.Errorf("got %q", got)
	}
	pieces := []string{"Blue", "Finch", " ", "<", "<b>", "</", "<!--", "\\", "\\u00", "%", "%4", "&", "&amp;", "](", `"`, "\xff", "é", "-\n", "\\ref", "<style>", "1"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
		for _, name := range []string{"a.json", "a.tex", "a.csv"} {
			s.Terms(name, text)
			s.Metrics(name, text)
		}
		if masked := s.Mask(text); stops(s, "", masked) {
			t.Fatalf("%q became %q", text, masked)
		}
	})
}

func BenchmarkTerms(b *testing.B) {
	s := compile(b, schemas.IPPolicy{ForbiddenTerms: []string{"Blue Finch", "nimbus"}})
	for name, piece := range map[string]string{"page": `<p class="a">Some <b>words</b> &amp; more.</p>`, "unclosed": `<!--<style><a](\ref&amp;%25`} {
		text := strings.Repeat(piece, 1<<16)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				s.Terms("a.html", text)
			}
		})
	}
}
