package site

import (
	"io/fs"
	"strings"

	"paperaudit/schemas"
)

const (
	manifestFile  = ".paperaudit-files"
	versionPrefix = "# version: "
	sourcesPrefix = "# sources: "
)

// manifest says which files of a folder are the site's. It is a list of lines,
// so that damage to one line loses nothing else.
type manifest struct {
	version schemas.Version
	sources Sources
	files   []string
}

func parseManifest(data []byte) manifest {
	var m manifest
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if sources, ok := strings.CutPrefix(line, sourcesPrefix); ok {
			m.sources = Sources(sources)
		} else if version, ok := strings.CutPrefix(line, versionPrefix); ok {
			_ = m.version.UnmarshalJSON([]byte(version)) // A damaged line states none.
		} else if fs.ValidPath(line) {
			m.files = append(m.files, line)
		}
	}
	return m
}

func (m manifest) encode() []byte {
	return []byte(versionPrefix + "1\n" + sourcesPrefix + string(m.sources) + "\n" + strings.Join(m.files, "\n") + "\n")
}
