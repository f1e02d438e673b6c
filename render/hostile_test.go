package render

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"paperaudit/render/corpus"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

const hostile = `=javascript:x "'><evil onload=x></svg></title><script>x</script> \" & ]]> [a](javascript:x) ![b](https://example.org/b.png) <javascript:x>` + "\x01\x1b\u009b\u202e\u2067 &#x202e;&#27;"

// poison puts hostile text in every free-text field under value. The schema restricts ids and enums.
func poison(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			poison(value.Elem())
		}
	case reflect.Slice:
		for i := range value.Len() {
			poison(value.Index(i))
		}
	case reflect.Struct:
		for field, member := range value.Fields() {
			if name := field.Name; name != "From" && name != "To" && !strings.Contains(name, "ID") {
				poison(member)
			}
		}
	case reflect.String:
		if value.Type() == reflect.TypeFor[string]() || value.Type() == reflect.TypeFor[schemas.OptionalString]() {
			value.SetString(hostile)
		}
	default:
	}
}

func TestHostileTextStaysText(t *testing.T) {
	audit := cohortAudit(t)
	addFinding(audit, "A walk helped.", schemas.DirectionDecrease)
	audit.Evidence.Classification = &schemas.Classification{RoutingEvidence: []string{""}}
	audit.Diagnostics, audit.Rules = make([]schemas.Diagnostic, 1), []schemas.RuleOutcome{{Status: schemas.RuleNotRun}}
	audit.Notices = make([]schemas.Notice, 1)
	addChecklist(audit)
	corpus := corpus.Input{Validation: schemas.Validation{Corpus: &schemas.Corpus{
		Findings: []schemas.CorpusFinding{{ID: "F1", Papers: make([]schemas.CorpusCitation, 1)}}, OpenQuestions: []string{""},
	}}}
	other := trial("other", schemas.DirectionDecrease)
	bundle := bundleOf(audit, other)
	poison(reflect.ValueOf(bundle))
	poison(reflect.ValueOf(audit))
	poison(reflect.ValueOf(&corpus))
	for id, anchor := range audit.Anchors {
		quoteFrom(audit, id, anchor.Passages[0].Block, "<evil onload")
	}
	addBlock(audit, schemas.Block{Text: hostile, Rows: [][]string{{hostile}}})
	invalid := &schemas.Audit{ID: "invalid", State: schemas.StateInvalid, Paper: audit.Paper, Diagnostics: audit.Diagnostics}

	site := renderAll(t, view.Site{Title: hostile, BaseURL: "https://example.org/"}, corpus, bundle,
		[]paper.Input{{Audit: audit, FullText: true}, {Audit: other}, {Audit: invalid}})
	for name, data := range site {
		if at := bytes.IndexAny(data, "\x01\x1b\u009b\u202e\u2067"); at >= 0 {
			t.Errorf("%s has a control character after %q", name, data[max(0, at-60):at])
		}
		switch path.Ext(name) {
		case ".html":
			page := site.page(t, name)
			wantCount(t, page, map[string]int{
				`evil, img, [onload], [style], body script, [href^="javascript" i], [href*="ZgotmplZ"]`: 0,
				`meta[http-equiv="Content-Security-Policy"]`:                                            1,
			})
			if !slices.Contains([]string{view.MethodFile, view.SearchFile, "404.html"}, name) && !strings.HasPrefix(name, "papers/other/") {
				wantText(t, page, map[string]string{"main": "<evil onload=x>"})
			}
		case ".svg", ".xml":
			wantHarmlessXML(t, name, data)
		case ".csv":
			for _, cell := range slices.Concat(site.table(t, name)...) {
				if strings.IndexAny(cell, "=+-@\t\r") == 0 {
					t.Errorf("%s has the formula %q", name, cell)
				}
			}
		case ".json":
			if !json.Valid(data) {
				t.Errorf("%s is not JSON", name)
			}
		}
	}
}

func wantHarmlessXML(t *testing.T, name string, data []byte) {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if element, ok := token.(xml.StartElement); ok && (element.Name.Local == "evil" || element.Name.Local == "script") {
			t.Errorf("%s has the element %s", name, element.Name.Local)
		}
	}
}
