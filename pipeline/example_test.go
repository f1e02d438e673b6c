package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"paperaudit/pipeline"
	"paperaudit/schemas"
)

// A program that does this calls [pipeline.ServeIfWorker] first in main.
func Example() {
	dir, err := os.MkdirTemp("", "papers")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "moss.md"), []byte("# Moss and shade\n\n## Results\n\nOf the shaded plots, 12 of 40 (45.0%) bloomed.\n"), 0o666)
	}
	if err = errors.Join(err, audit(context.Background(), dir), os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	// Output: moss: A percentage does not match its count: 12 of 40 (45.0%)
}

func audit(ctx context.Context, dir string) (err error) {
	workspace, err := pipeline.Open(dir, pipeline.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, workspace.Close()) }()
	if _, err := workspace.Extract(ctx); err != nil {
		return err
	}
	if _, err := workspace.Analyse(ctx, pipeline.AnalyseOptions{}); err != nil {
		return err
	}
	moss, err := workspace.Audit(ctx, "moss")
	if err != nil || moss.State != schemas.StateAudited {
		return err
	}
	for _, issue := range moss.Record.Issues {
		fmt.Printf("%s: %s\n", moss.ID, issue.Title)
	}
	return nil
}

func ExampleCheck() {
	checks, err := pipeline.Check(context.Background(), "snippet.txt", []byte("Moss grew faster in shade, t(28) = 1.20, p = .02."), pipeline.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, check := range checks {
		fmt.Println(check.Check, check.Status, check.DecisionError)
	}
	// Output: p_value inconsistent true
}
