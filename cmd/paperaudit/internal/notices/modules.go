package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
)

// module is a Go module, or Go itself.
type module struct {
	version string
	files   fs.FS
	// packages are the folders of those that are linked.
	packages []string
}

// linkedModules lists, by path, what the program is made of on any of the systems.
func linkedModules(systems ...string) (map[string]*module, error) {
	toolchain, err := goLines(nil, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := map[string]*module{"Go": {version: toolchain[0], files: os.DirFS(toolchain[1])}}
	const format = "{{with .Module}}{{if not .Main}}{{$.ImportPath}} {{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}"
	for _, system := range systems {
		for _, processor := range []string{"amd64", "arm64"} {
			lines, err := goLines([]string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor}, "list", "-deps", "-f", format, "paperaudit/cmd/paperaudit")
			if err != nil {
				return nil, err
			}
			for _, line := range lines {
				fields := strings.SplitN(line, " ", 4)
				linked, name, version, dir := fields[0], fields[1], fields[2], fields[3]
				if modules[name] == nil {
					modules[name] = &module{version: version, files: os.DirFS(dir)}
				}
				modules[name].packages = append(modules[name].packages, path.Clean("."+strings.TrimPrefix(linked, name)))
			}
		}
	}
	return modules, nil
}

func goLines(environment []string, args ...string) ([]string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n"), nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(\.md|\.txt)?$`)

// otherPlaces are where golang/freetype, gonum and the Go fonts keep their terms.
var otherPlaces = []string{"licenses/ftl.txt", "THIRD_PARTY_LICENSES/*", "font/gofont/ttfs/README"}

// licences lists the terms that stand at the module's root, or on the way from there to a linked package.
func (m *module) licences() (names []string) {
	folders := map[string]bool{".": true}
	for _, folder := range m.packages {
		for ; !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		entries, _ := fs.ReadDir(m.files, folder) // A module without any licence stops the release.
		for _, entry := range entries {
			if licenceName.MatchString(entry.Name()) {
				names = append(names, path.Join(folder, entry.Name()))
			}
		}
	}
	for _, pattern := range otherPlaces {
		found, _ := fs.Glob(m.files, pattern)
		names = append(names, found...)
	}
	return names
}
