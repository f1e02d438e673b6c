// Package testdata puts the demo into the program, for "init --demo". It stands here because
// a file can only be embedded from its own folder or one above it.
package testdata

import (
	"embed"
	"io/fs"
)

// The files are named so that a build inside demo/ adds nothing to the program.
//
//go:embed demo/README.md demo/paperaudit.toml demo/pdf/*.pdf demo/json/_corpus.json demo/json/dunmore-2020-cohort.json
//go:embed demo/registrations/*.json demo/supplements/*/*.csv
var files embed.FS

// Demo is a workspace of fictional papers, not yet built.
func Demo() (fs.FS, error) { return fs.Sub(files, "demo") }
