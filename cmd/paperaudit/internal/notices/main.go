// Command notices writes the licence notices for a release, and stops one whose version is not the program's.
//
// Usage, from the root of the repository: notices VERSION FILE
package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"paperaudit/pipeline"
)

var (
	//go:embed preface.txt
	preface string
	// embedded has the licences of what is compiled into WebAssembly, which the modules that carry it leave out.
	//
	//go:embed embedded
	embedded embed.FS
)

// carriers are those modules. The preface names the version of each that it was written for.
var carriers = []string{"github.com/klippa-app/go-pdfium", "github.com/goccy/go-graphviz"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: notices VERSION FILE")
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func write(version, file string) error {
	if version != pipeline.Version {
		return fmt.Errorf("the release is %s, but pipeline.Version is %s; make them the same", version, pipeline.Version)
	}
	modules, err := linkedModules("linux", "darwin", "windows")
	if err != nil {
		return err
	}
	text, err := notices(modules)
	if err != nil {
		return err
	}
	return os.WriteFile(file, []byte(text), 0o666)
}

func notices(modules map[string]*module) (string, error) {
	var text strings.Builder
	text.WriteString(preface)
	for _, path := range slices.Sorted(maps.Keys(modules)) {
		m := modules[path]
		title := path + " " + m.version
		if slices.Contains(carriers, path) && !strings.Contains(preface, title+"\n") {
			return "", fmt.Errorf("preface.txt was not written for %s; see what its WebAssembly now holds, then name that version there", title)
		}
		if err := quote(&text, title, m.files, m.licences()); err != nil {
			return "", err
		}
	}
	names, err := fs.Glob(embedded, "embedded/*")
	err = errors.Join(err, quote(&text, "WebAssembly", embedded, names))
	return text.String(), err
}

func quote(text *strings.Builder, title string, files fs.FS, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("%s has no licence file, so it may not be distributed", title)
	}
	for _, name := range names {
		licence, err := fs.ReadFile(files, name)
		if err != nil {
			return fmt.Errorf("reading the licence of %s: %w", title, err)
		}
		fmt.Fprintf(text, "\n%s\n%s: %s\n%[1]s\n\n%[4]s\n", strings.Repeat("=", 80), title, name, strings.TrimRight(string(licence), "\n"))
	}
	return nil
}
