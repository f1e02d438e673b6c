package main

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"paperaudit/pipeline/driver"
)

const hostile = "a\x1b[2J\r\nb\u009b\u202e é"

func TestTextCannotSteerTheTerminal(t *testing.T) {
	var out bytes.Buffer
	(&terminal{out: &out}).printf("%s", hostile)
	if want := `a\u001b[2J\u000d\u000ab\u009b\u202e é` + "\n"; out.String() != want {
		t.Errorf("printed %q", out.String())
	}
}

func TestJSONKeepsControlCharactersButNeverPrintsThem(t *testing.T) {
	var out bytes.Buffer
	if err := printJSON(&terminal{out: &out}, []string{hostile}); err != nil {
		t.Fatal(err)
	}
	var back []string
	if err := json.Unmarshal(out.Bytes(), &back); err != nil || back[0] != hostile || strings.ContainsAny(out.String(), "\x1b\u009b\u202e") {
		t.Errorf("printed %q, %v", out.String(), err)
	}
}

func TestProgressIsABarOnlyOnATerminal(t *testing.T) {
	steps := []driver.Step{{Stage: "extract", ID: "old", Done: 1, Total: 3, Cached: true}, {Stage: "extract", ID: "new", Done: 2, Total: 3}}
	var plain, interactive bytes.Buffer
	for _, term := range []*terminal{{log: &plain}, {log: &interactive, interactive: true}} {
		for _, step := range steps {
			term.progress(step)
		}
	}
	if plain.String() != "extract 2/3 new\n" {
		t.Errorf("plain progress is %q", plain.String())
	}
	if bar := interactive.String(); !strings.Contains(bar, "(2/3)") || strings.ContainsAny(bar, "\n\x1b") {
		t.Errorf("the bar is %q", bar)
	}
}

func TestALogGetsALineOfProgressNowAndThen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		term := &terminal{log: &log}
		for done := 1; done <= 8; done++ {
			term.progress(driver.Step{Stage: "extract", ID: "a", Done: done, Total: 8})
			time.Sleep(time.Second)
		}
		if want := "extract 1/8 a\nextract 6/8 a\nextract 8/8 a\n"; log.String() != want {
			t.Errorf("the log is %q", log.String())
		}
	})
}
