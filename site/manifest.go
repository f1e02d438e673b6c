package site

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"

	"paperaudit/schemas"
)

const (
	versionPrefix = "# version: "
	sourcesPrefix = "# sources: "
	markPrefix    = "# wrote: "
	libraryLine   = "# library: published"
)

// manifest says which files of a folder are the site's. It is a list of lines,
// so that damage to one line loses nothing else.
type manifest struct {
	version schemas.Version
	sources schemas.Sources
	library bool
	files   []string
	// marks has, by name, the [folder.Mark] of what was written. A build that was cut short leaves two, and the first release none.
	marks map[string][]string
}

func parseManifest(data []byte) manifest {
	m := manifest{marks: map[string][]string{}}
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if sources, ok := strings.CutPrefix(line, sourcesPrefix); ok {
			m.sources = schemas.Sources(sources)
		} else if version, ok := strings.CutPrefix(line, versionPrefix); ok {
			_ = m.version.UnmarshalJSON([]byte(version)) // A damaged line states none.
		} else if entry, ok := strings.CutPrefix(line, markPrefix); ok {
			if mark, name, _ := strings.Cut(entry, " "); fs.ValidPath(name) {
				m.files, m.marks[name] = append(m.files, name), append(m.marks[name], mark)
			}
		} else if line == libraryLine {
			m.library = true
		} else if fs.ValidPath(line) {
			m.files = append(m.files, line)
		}
	}
	return m
}

// sourcesIn spares parsing the rest, which has two lines for each file.
func sourcesIn(data []byte) (sources schemas.Sources) {
	for line := range bytes.Lines(data) {
		if choice, found := bytes.CutPrefix(bytes.TrimSpace(line), []byte(sourcesPrefix)); found {
			sources = schemas.Sources(choice)
		}
	}
	return sources
}

// isManifest tells even a damaged manifest from someone's own file of that name.
func isManifest(data []byte) bool {
	isOurs := func(prefix string) bool { return bytes.Contains(data, []byte(prefix)) }
	return len(bytes.Trim(data, "\x00 \r\n")) == 0 || slices.ContainsFunc([]string{versionPrefix, sourcesPrefix, markPrefix}, isOurs)
}

func (m manifest) encode() []byte {
	data := []byte(versionPrefix + "1\n" + sourcesPrefix + string(m.sources) + "\n" + strings.Join(m.files, "\n") + "\n")
	if m.library {
		data = append(data, libraryLine+"\n"...)
	}
	for _, name := range m.files {
		for _, mark := range m.marks[name] {
			data = append(data, markLine(name, mark)...)
		}
	}
	return data
}

func markLine(name, mark string) string { return markPrefix + mark + " " + name + "\n" }
