package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"paperaudit/internal/folder"
)

// textDemo is the demo's papers as text files, and the model's record of one, by name.
// They are for tests in which the PDF is not the point, since loading PDFium is nearly half the cost of a small build.
var textDemo = sync.OnceValues(func() (files map[string]string, err error) {
	dir, err := os.MkdirTemp("", "texts")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/demo")); err != nil {
		return nil, err
	}
	if output, err := exec.Command("paperaudit", "-C", dir, "extract").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("extracting the demo: %w\n%s", err, output)
	}
	files = map[string]string{}
	texts, _ := filepath.Glob(filepath.Join(dir, "text/*.txt"))
	for _, name := range texts {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		_, files[filepath.Base(name)], _ = strings.Cut(string(text), "\n") // The first line marks it as no paper.
	}
	record, err := os.ReadFile(filepath.Join(dir, modelsRecord))
	hashes := regexp.MustCompile(`"source_sha256": "\w+",\s*"text_sha256": "\w+"`)
	files[modelsRecord] = hashes.ReplaceAllString(string(record), `"source_sha256": "`+folder.Sum([]byte(files[modelsPaper+".txt"]))+`"`)
	return files, err
})

const (
	builtinPaper = "brandt-2022-trial"
	// modelsPaper has a record that cannot be made again.
	modelsPaper  = "dunmore-2020-cohort"
	modelsRecord = "json/" + modelsPaper + ".json"
)

// writeTextDemo puts [textDemo] in a folder.
func writeTextDemo(dir string) error {
	files, err := textDemo()
	err = errors.Join(err, os.MkdirAll(filepath.Join(dir, "json"), 0o777))
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return err
}
