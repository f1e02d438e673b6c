package pipeline_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline"
	"paperaudit/pipeline/driver"
)

func TestAChangeRedoesOnlyThePapersThatItTouches(t *testing.T) {
	dir := t.TempDir()
	write := func(id, size, number string) {
		text := "# The " + id + " report on zelovir\n\n## Methods\n\nWe randomised " + size + " adults to zelovir or placebo. The trial was registered as " + number + ".\n"
		if err := os.WriteFile(filepath.Join(dir, id+".md"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want string) {
		t.Helper()
		var redone []string
		w, err := pipeline.Open(dir, pipeline.Options{Progress: func(step driver.Step) {
			if !step.Cached && slices.Contains([]string{"fingerprint", "check", "validate"}, step.Stage) {
				redone = append(redone, step.Stage+":"+step.ID)
			}
		}})
		if err != nil {
			t.Fatal(err)
		}
		_, err = pipeline.Run(t.Context(), w, pipeline.Plan{Stages: pipeline.Build})
		_, validateErr := w.Validate(t.Context())
		if err := errors.Join(err, validateErr, w.Close()); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(slices.Sorted(slices.Values(redone)), " "); got != want {
			t.Errorf("redid %q, want %q", got, want)
		}
	}
	write("a", "120", "NCT99999991")
	write("b", "120", "NCT99999991")
	write("c", "80", "NCT99999992")
	expect("check:a check:b check:c fingerprint:a fingerprint:b fingerprint:c validate:a validate:b validate:c")
	expect("")
	write("b", "112", "NCT99999991")
	expect("check:a check:b fingerprint:b validate:a validate:b")
	write("c", "88", "NCT99999992")
	expect("check:c fingerprint:c validate:c")
	write("b", "112", "NCT99999993")
	expect("check:a check:b fingerprint:b validate:a validate:b")
}
