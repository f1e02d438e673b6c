package site_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"paperaudit/pipeline"
	"paperaudit/site"
)

// A program that does this calls [pipeline.ServeIfWorker] first in main.
func Example() {
	dir, err := os.MkdirTemp("", "papers")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "moss.md"), []byte("# Moss and shade\n\n## Results\n\nOf the shaded plots, 12 of 40 (45.0%) bloomed.\n"), 0o666)
	}
	if err = errors.Join(err, publish(context.Background(), dir), os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	// Output: index.html: 1 audited, 1 of 1 checks inconsistent
}

func publish(ctx context.Context, dir string) (err error) {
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
	report, err := site.Build(ctx, workspace, site.Options{})
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d audited, %d of %d checks inconsistent\n", filepath.Base(report.Index), report.Audited, report.Inconsistent, report.Checks)
	return nil
}
