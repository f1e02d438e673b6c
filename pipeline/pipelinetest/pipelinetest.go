// Package pipelinetest makes workspaces for tests.
package pipelinetest

import (
	"errors"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"paperaudit/internal/graphviz"
	"paperaudit/pipeline"
	"paperaudit/pipeline/read"
	"paperaudit/testdata"
)

// Main is the TestMain of a package whose tests open a workspace.
func Main(m *testing.M) {
	read.Task.ServeIfWorker()
	graphviz.Task.ServeIfWorker()
	m.Run()
}

// CopyDemo copies the demo's files that match the patterns into a new folder.
func CopyDemo(t *testing.T, patterns ...string) string {
	t.Helper()
	demo, err := testdata.Demo()
	chosen, dir := fstest.MapFS{}, t.TempDir()
	for _, pattern := range patterns {
		names, _ := fs.Glob(demo, pattern)
		for _, name := range names {
			data, readErr := fs.ReadFile(demo, name)
			chosen[name], err = &fstest.MapFile{Data: data}, errors.Join(err, readErr)
		}
	}
	if err = errors.Join(err, os.CopyFS(dir, chosen)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Analysed opens a workspace until the test ends, and runs its stages.
func Analysed(t *testing.T, dir string) *pipeline.Workspace {
	t.Helper()
	ws, err := pipeline.Open(dir, pipeline.Options{})
	if err == nil {
		t.Cleanup(func() { _ = ws.Close() })
		_, err = pipeline.Run(t.Context(), ws, pipeline.Plan{Stages: pipeline.Build})
	}
	if err != nil {
		t.Fatal(err)
	}
	return ws
}

// Need skips a test whose tool is missing, except in CI.
func Need(t *testing.T, there bool, remedy string) {
	t.Helper()
	if there {
		return
	}
	if os.Getenv("CI") != "" {
		t.Fatal(remedy)
	}
	t.Skip(remedy)
}
