package bibtex

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// Every person and work in these tests is fictional.

func TestParseReadsWhatPeopleAndProgramsWrite(t *testing.T) {
	type fields = map[string]string
	for _, c := range []struct {
		name, text, key string
		want            fields
	}{
		{"any case and spacing", "@ARTICLE { k ,\n TITLE = {A {B}} , Year=2020,, }", "k", fields{"title": "A {B}", "year": "2020"}},
		{"round brackets", `@book(k, title = "A (b)", year = 2020)`, "k", fields{"title": "A (b)", "year": "2020"}},
		{"macros joined", "@string{J = {Sleep}}\n@STRING(k = j # \" Letters\")\n@misc{k, journal = \"The \" # K, month = sep}", "k",
			fields{"journal": "The Sleep Letters", "month": "sep"}},
		{"an accent in quotation marks", `@misc{k, author = "M\"uller {"}x{"}"}`, "k", fields{"author": `M\"uller {"}x{"}`}},
		{"an escaped brace alone", `@misc{k, title = {a \{ b}, year = 1}`, "k", fields{"title": `a \{ b`, "year": "1"}},
		{"a backslash last", `@misc{k, file = {C:\}, year = 1}`, "k", fields{"file": `C:\`, "year": "1"}},
		{"comments", "mail me@home (soon)\n% @misc{old,\n@comment{@misc{x, a = 1}}\n@preamble{\"x\"}\n@misc{k, % why\n% year = 1,\n title = {5% more}}", "k",
			fields{"title": "5% more"}},
		{"Scopus's keys and names", "@ARTICLE{O'Dell Vane2020,\nfunding_text 1={x}}", "O'Dell Vane2020", fields{"funding_text 1": "x"}},
		{"an empty key", "@misc{, title = {A}}", "", fields{"title": "A"}},
		{"no key at all", "@misc{\n title = {A, b}}", "", fields{"title": "A, b"}},
		{"only a key", "@misc{a:b/c}", "a:b/c", fields{}},
		{"fields given twice", "@misc{k, title={A}, title={B}, keywords={x}, keywords={y}}", "k", fields{"title": "A", "keywords": "x; y"}},
		{"an entry quoted in a value", "@misc{k, note = {Cite\n@book{b, a = {1}}\n}}", "k", fields{"note": "Cite\n@book{b, a = {1}}\n"}},
	} {
		file := Parse(c.text)
		if len(file.Entries) != 1 || len(file.Problems) != 0 || file.Entries[0].Key != c.key || !maps.Equal(file.Entries[0].Fields, c.want) {
			t.Errorf("%s: got %+v", c.name, file)
		}
	}
}

func TestABrokenEntryCostsOnlyItself(t *testing.T) {
	for _, broken := range []string{
		"@misc{bad,\n title = {Open,\n year = {2020}\n}\n", "@misc{bad,\n title = {A},\n", "@misc{bad,\n title = \"Open,\n year = 2020\n}\n",
		"@misc{bad,\n title = {A}},\n year = 2020\n}\n", "@misc{bad,\n title {A}\n}\n", "@misc{bad,\n title = Two words\n}\n",
		"@misc bad,\n title = {A}\n}\n", "@misc{bad, title = {Open}",
	} {
		file := Parse("@misc{a, title={A}}\n\n" + broken + "@misc{b, title={B}}@misc{c, title={C}}\n")
		var keys []string
		for _, entry := range file.Entries {
			keys = append(keys, entry.Key)
		}
		if strings.Join(keys, "") != "abc" || len(file.Problems) != 1 || file.Problems[0].Line != 3 || !file.Problems[0].Lost {
			t.Errorf("%q: read %q, with %+v", broken, keys, file.Problems)
		}
	}
}

func TestASlipIsReportedAndTheEntryRead(t *testing.T) {
	file := Parse("\n@misc{k, title = {A}\n journal = jsl}")
	if len(file.Entries) != 1 || file.Entries[0].Line != 2 || file.Entries[0].Fields["journal"] != "jsl" || len(file.Problems) != 2 || file.Problems[0].Lost {
		t.Errorf("got %+v", file)
	}
}

func TestMacrosCannotFillTheMemory(t *testing.T) {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "@string{m%d = m%d # m%d}\n", i+1, i, i)
	}
	file := Parse("@string{m0 = {xxxxxxxx}}\n" + text.String() + "@misc{k, title = {A}}")
	if len(file.Entries) != 1 || !strings.Contains(file.Problems[0].Message, "too much text") {
		t.Errorf("got %+v", file)
	}
}

func TestTextIsWhatTeXWouldPrint(t *testing.T) {
	for tex, want := range map[string]string{
		`M\"uller M{\"u}ller M\"{u}ller M{\"{u}}ller`:                "Müller Müller Müller Müller",
		`Garc\'{\i}a Mart\'\i n \c Cal{\i}\c{s} {\v S}imek Erd\H os`: "García Martín Çalış Šimek Erdős",
		`S\o ren {\AA}s Stra\ss{}e {\L}\k{a}ka Nguy{\~{\^e}}n`:       "Søren Ås Straße Łąka Nguyễn",
		"{{DNA}} \\& \\emph{in\n  vivo} {\\it tests}: 5\\% of \\#1":  "DNA & in vivo tests: 5% of #1",
		"1--2---``a'' `b's c' d's":                                   "1–2—“a” ‘b's c’ d's",
		`H$_2$O at $10^{-3}$, 37$^\circ$C, $p \le .05$`:              "H₂O at 10⁻³, 37°C, p ≤ .05",
		`$\alpha$-{\textbeta} \ensuremath{\mu}g CO\textsubscript{2}`: "α-β μg CO₂",
		`$5 or $10, and \$3`:                                         "$5 or $10, and $3",
		`$2n$ steps, snake_case, Fig.~1 in ~5 days`:                  "2n steps, snake_case, Fig. 1 in ~5 days",
		`{\noopsort{a}}The \LaTeX{} \mycommand{way} \enquote{x}`:     "The LaTeX way “x”",
		`\href{http://a.example/~b}{See} \url{a--b_c} \char"263A`:    "See a--b_c ☺",
		`a\textendash b \~{} $\frac{1}{2}$ }{ \`:                     "a–b ~ 1/2",
	} {
		if got := Text(tex); got != want {
			t.Errorf("%s\n got %s\nwant %s", tex, got, want)
		}
	}
}

func TestVerbatimUndoesOnlyEscapes(t *testing.T) {
	if got := Verbatim(`\url{10.5555/a{\_}b\_c--d~e{\textless}1$>$}`); got != "10.5555/a_b_c--d~e<1>" {
		t.Errorf("got %s", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("@string{j = {J}}\n@comment{x}\n@misc{k, title = \"A\\\"\" # j, % c\n year = 1}\n@book(b, a = {\\{})")
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Split(text, "\n")
		for _, entry := range Parse(text).Entries {
			if !strings.Contains(lines[entry.Line-1], "@") {
				t.Errorf("no entry opens on line %d", entry.Line)
			}
		}
	})
}

func FuzzText(f *testing.F) {
	f.Add(`{\"{\i}} $a^{\frac12}_b$ \char"41 \url{x} \ensuremath\alpha, ~`)
	f.Fuzz(func(t *testing.T, tex string) {
		for _, text := range []string{Text(tex), Unguarded(Guarded(tex)), Verbatim(tex)} {
			if strings.Contains(text, "\n") || text != strings.TrimSpace(text) {
				t.Errorf("%q is not one trimmed line", text)
			}
		}
	})
}
