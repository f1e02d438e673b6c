package compiled

import (
	"html/template"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

type leaf struct {
	Text  string
	Count int
}

func (l leaf) Prefixed(prefix string) string { return prefix + l.Text }

type tree struct {
	leaf
	Markup   template.HTML
	Style    template.CSS
	Month    time.Month
	Share    float64
	Flag     bool
	Other    *leaf
	Children []tree
}

// everything has each construct, and a value in each context.
const everything = `
{{define "place"}}{{.}} <a title="{{.}}" class={{.}} href="{{.}}"></a><a href="x/{{.}}#{{.}}"></a><a href="?{{.}}"></a>{{end}}
{{define "bare"}}<hr>{{end}}
{{define "tree"}}
  <title>{{.Text}}{{.Markup}}</title><style>{{.Style}}{{.Text}}</style><script>f({{.Text}}, "{{.Text}}", {{.Count}})</script>
  {{template "place" .Text}}{{template "place" .Count}}{{template "place" .Markup}}{{template "place" .Month}}{{template "place" .Share}}
  {{template "place" .Prefixed "<"}}{{template "bare"}}{{/* A comment. */}}{{- "" -}} {{or .Text "none"}} {{or .Count .Text}}
  {{with .Other}}{{.Text}}{{$.Count}}{{else}}{{.Flag}}{{end}}
  {{if and .Flag (not .Text)}}a{{else if or .Other .Share}}b{{else if gt (len .Children) 1}}c{{else if le .Count 0}}d{{end}}
  {{range $i, $child := .Children}}{{$i}}{{range $inner := .Children}}{{$child.Text}}{{$inner.Count}}{{$i}}{{end}}{{template "tree" .}}{{$.Text}}
  {{else}}{{.Text}}{{end}}
{{end}}`

func anyTree(t *rapid.T, depth int) tree {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-z/#]{0,4}[[:ascii:]]?[a-f0-9]{0,3}`), rapid.Just("javascript:f"), rapid.Just("\xff"))
	made := tree{
		leaf: leaf{text.Draw(t, "text"), rapid.IntRange(-2, 2).Draw(t, "count")}, Markup: template.HTML(text.Draw(t, "markup")),
		Style: "a>b{}", Month: time.May, Share: float64(rapid.IntRange(0, 1).Draw(t, "share")) / 2, Flag: rapid.Bool().Draw(t, "flag"),
	}
	if rapid.Bool().Draw(t, "other") {
		made.Other = &leaf{Text: text.Draw(t, "text")}
	}
	for range rapid.IntRange(0, depth).Draw(t, "children") {
		made.Children = append(made.Children, anyTree(t, depth-1))
	}
	return made
}

func parsed(source string) *template.Template {
	return template.Must(template.New("main").Parse(source))
}

func TestOutputIsThatOfTheStandardLibrary(t *testing.T) {
	standard, set := parsed(everything), New(parsed(everything))
	compare := func(name string, data any) {
		var want strings.Builder
		wantErr := standard.ExecuteTemplate(&want, name, data)
		if got, err := set.Append(nil, name, data); err != nil || wantErr != nil || string(got) != want.String() {
			t.Fatalf("got %s (%v)\nwant %s (%v)", got, err, &want, wantErr)
		}
	}
	for b := range 256 {
		compare("place", "a"+string([]byte{byte(b)})+"z")
	}
	for seed := range 100 {
		compare("tree", rapid.Custom(func(t *rapid.T) tree { return anyTree(t, 2) }).Example(seed))
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		`{{if .Flag}}{{.Txet}}{{end}}`: "compiled.tree has no Txet",
		`{{.leaf}}`:                    "has no leaf",
		`{{.Other.Text}}`:              "template main",
		`{{printf "%d" .Count}}`:       "not supported",
		`{{.Text | len}}`:              "not supported",
		`{{$a := .Text}}`:              "not supported",
		`{{range .Count}}{{end}}`:      "not a slice",
		`{{template "lost"}}`:          "no such template",
		`<a href="{{.Text}}`:           "non-text context",
		`{{define "a"}}{{.}}{{end}}<a title="{{template "a" .Text}}">`: "inside a tag",
	} {
		set := New(parsed(source))
		for range 2 {
			if out, err := set.Append(nil, "main", tree{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gave %q and %v, want %q", source, out, err, want)
			}
		}
	}
}
