package model

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestEveryStepsInstructionsAreListed(t *testing.T) {
	names, _ := filepath.Glob("*.go")
	step, prompts := regexp.MustCompile(`(?:Step: +|step\(ctx, d, )"(\w+)"`), Prompts()
	for _, name := range names {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range step.FindAllStringSubmatch(string(source), -1) {
			if prompts[match[1]] == "" {
				t.Errorf("%s asks %q, which a snapshot would lack", name, match[1])
			}
		}
	}
}
