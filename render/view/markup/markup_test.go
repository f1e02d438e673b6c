package markup

import "testing"

func TestMarkdownIsSafeAndMentionsAreLinked(t *testing.T) {
	const c1 = `<a href="#C1" title="A &quot;claim&quot;" class="ref">C1</a>`
	for source, want := range map[string]string{
		"*very* **much**":               "<em>very</em> <strong>much</strong>",
		"a 2*3*4 design":                "a 2*3*4 design",
		"group*time*sex":                "group*time*sex",
		"(a+b)*2*(c+d), n*2*k, 2**3**2": "(a+b)*2*(c+d), n*2*k, 2**3**2",
		"*t*(78), *R*2 and **2*3**":     "<em>t</em>(78), <em>R</em>2 and <strong>2*3</strong>",
		"很*重要*的":                        "很<em>重要</em>的",
		"|a|b|\n|-|-:|\n|<i>|[C1](javascript:x)|": "<table>\n<thead>\n<tr>\n<th>a</th>\n<th align=\"right\">b</th>\n</tr>\n</thead>\n<tbody>\n<tr>\n" +
			"<td>&lt;i&gt;</td>\n<td align=\"right\">" + c1 + "</td>\n</tr>\n</tbody>\n</table>",
		"one\n\ntwo":                      "<p>one</p>\n<p>two</p>",
		"    indented":                    "indented",
		"# no heading":                    "# no heading",
		"p<a and b>c":                     "p&lt;a and b&gt;c",
		"[web](https://example.org)":      `<a href="https://example.org">web</a>`,
		"[script](javascript:alert(1))":   "script",
		"[script](java&#115;cript:x)":     "script",
		"[local](../../secret)":           "local",
		"![chart](https://example.org/a)": "chart",
		"See C1, and (C1).":               "See " + c1 + ", and (" + c1 + ").",
		"*C1*\nnext":                      "<em>" + c1 + "</em>\nnext",
		"ends C1\nnext":                   "ends " + c1 + "\nnext",
		"C12, BC1, C1a, C2 and `C1`":      "C12, BC1, C1a, C2 and <code>C1</code>",
		"“vertebra *C1*” is C1":           "“vertebra <em>C1</em>” is " + c1,
		"[C1](https://example.org)":       `<a href="https://example.org">C1</a>`,
	} {
		if got := string(HTML(source, Items{"C1": `A "claim"`})); got != want {
			t.Errorf("HTML(%q) = %q, want %q", source, got, want)
		}
	}
}

func TestPlainKeepsWordsAndOperators(t *testing.T) {
	if got, want := Plain("*p* \\< .05 &\n\n- x > `y`"), "p < .05 & x > y"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A final newline changes nothing in Markdown, and sends a text through the parser.
func TestPlainTextComesOutAsTheParserWouldGiveIt(t *testing.T) {
	for _, start := range []string{"Walk", "é", "1", "-", " "} {
		for r := range rune(0x250) {
			for _, text := range []string{start + string(r), start + " " + string(r) + "x" + string(r) + " C1", start + string(r) + string(r) + " <b> amp; a"} {
				if !isPlain(text) {
					continue
				}
				items := Items{"C1": "A claim"}
				if got, want := HTML(text, items), HTML(text+"\n", items); got != want {
					t.Errorf("%q gives %q, want %q", text, got, want)
				}
				if got, want := Plain(text), Plain(text+"\n"); got != want {
					t.Errorf("%q reads %q, want %q", text, got, want)
				}
			}
		}
	}
}
