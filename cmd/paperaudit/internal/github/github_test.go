package github

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func problem(level schemas.Level, file, message string) Problem {
	return Problem{Diagnostic: schemas.Diagnostic{Severity: level, Rule: "rule", File: file, Message: message}, Fingerprint: "f:1"}
}

func TestAnnotationCannotStartAnotherCommand(t *testing.T) {
	lines, _ := Annotations([]Problem{problem(schemas.LevelNote, "a,line=9::b%0A.pdf", "5%\r\n::error::forged")})
	if want := "::notice file=a%2Cline=9%3A%3Ab%250A.pdf,title=rule::5%25%0D%0A::error::forged"; !slices.Equal(lines, []string{want}) {
		t.Errorf("got %q", lines)
	}
}

func TestErrorsGetRoomFirstAndTheRestIsCounted(t *testing.T) {
	problems := append(slices.Repeat([]Problem{problem(schemas.LevelWarning, "a", strings.Repeat("é", 9000))}, 30000), problem(schemas.LevelError, "z", "last"))
	lines, leftOut := Annotations(problems)
	if len(lines) != 11 || leftOut != 29990 || !strings.HasPrefix(lines[0], "::error") {
		t.Errorf("%d annotations, %d left out, first %.20s", len(lines), leftOut, lines[0])
	}
	log, leftOut := SARIF("1.0.0", nil, problems)
	data, err := schemas.Encode(log)
	if results := log.Runs[0].Results; err != nil || len(data) > 10e6 || len(results)+leftOut != len(problems) || results[0].Level != schemas.LevelError {
		t.Errorf("%d bytes, %d results, %d left out (%v)", len(data), len(results), leftOut, err)
	}
	if !strings.Contains(string(data), "25001 more problems") {
		t.Error("the file does not say what it leaves out")
	}
}

func TestSARIFPlacesAFileWithoutLinesAndMakesNoLinks(t *testing.T) {
	got := resultOf(problem(schemas.LevelError, "c:/my papers/#1.pdf", "[x](https://example.org)"))
	if at := got.Locations[0].Physical; at.Artifact.URI != "c%3A/my%20papers/%231.pdf" || at.Region.Line != 1 || got.Message.Text != `\[x\](https://example.org)` {
		t.Errorf("got %+v", got)
	}
}

func TestNoActionRunsOnARetiredNode(t *testing.T) {
	firstOnNode24 := map[string]string{"checkout": "5", "upload-artifact": "6", "upload-pages-artifact": "5", "deploy-pages": "5"}
	for _, name := range Files {
		data, err := scaffold.ReadFile(strings.Replace(name, ".github", "scaffold", 1))
		if err != nil {
			t.Fatal(err)
		}
		for _, use := range regexp.MustCompile(`uses: actions/(\S+)@v(\d)`).FindAllStringSubmatch(string(data), -1) {
			if first, known := firstOnNode24[use[1]]; !known || use[2] < first {
				t.Errorf("%s %s", name, use[0])
			}
		}
	}
}
