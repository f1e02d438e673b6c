package picture

import "testing"

func TestOnlyPicturesThatRunNothingAreInert(t *testing.T) {
	for content, want := range map[string]bool{
		`<?xml version="1.0"?><svg><use href="#a"/><text>onload script</text></svg>`: true,
		`<svg><script>1</script></svg>`:                                              false,
		`<svg onload="1"/>`:                                                          false,
		`<svg><a href="&#106;avascript:1"/></svg>`:                                   false,
		`<!DOCTYPE svg [<!ATTLIST svg onload CDATA "1">]><svg/>`:                     false,
		`<svg><g>`: false,
	} {
		if IsInert("a.SVG", []byte(content)) != want {
			t.Errorf("%s: inert should be %t", content, want)
		}
	}
	if !IsInert("a.png", []byte("\x89PNG…")) || IsInert("a.png", []byte("<html>")) || IsInert("a.html", []byte("\x89PNG…")) {
		t.Error("a PNG needs both its name and its signature")
	}
}
