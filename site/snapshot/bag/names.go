package bag

import (
	"io/fs"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/pattern"
)

// staysInside reports whether a name leads to a file within the bag, on every system.
func staysInside(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.HasPrefix(name, "~") && !strings.ContainsAny(name, `\:`) && !strings.ContainsFunc(name, unicode.IsControl)
}

// awkward matches what Windows refuses or changes in a name.
var awkward = pattern.MustCompile(`(?i)[<>"|?*]|[ .](/|$)|(^|/)(con|prn|aux|nul|(com|lpt)[0-9])([./]|$)`)

func isPortable(name string) bool {
	return staysInside(name) && !awkward.MatchString(name) && strings.TrimSpace(name) == name && norm.NFC.IsNormalString(name)
}

// names are the files and folders of an archive, by the name that a file system
// which ignores case and Unicode form knows them by. A folder's name ends in a slash.
type names map[string]string

func folded(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }

// clash returns the earlier name that a file's could be taken for, or "".
func (n names) clash(name string) string {
	if other := n[folded(name)]; other != "" {
		return other
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if other := n[folded(dir)]; other != "" && other != dir+"/" {
			return other
		}
	}
	return ""
}

func (n names) add(name string) {
	n[folded(name)] = name
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		n[folded(dir)] = dir + "/"
	}
}
