package library

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/pattern"
)

// maxNameBytes leaves room for a hash and an ending within the 255 bytes that a file name may have.
const maxNameBytes = 200

// deviceName matches what Windows takes for a device, whatever follows a dot.
var deviceName = pattern.MustCompile(`(?i)^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)`)

// fileNames hands out the names of one folder's files, so that no two are the same on any file system.
type fileNames map[string]bool

// of returns text as a file name. What is unsafe in one is percent-encoded, so that the text can be read back.
// A name that is too long, or that differs from an earlier one only in case, ends in "~" and a hash of the id.
func (taken fileNames) of(text, id string) string {
	var encoded strings.Builder
	cut := false
	for at, r := range text {
		if cut = encoded.Len() > maxNameBytes; cut {
			break
		}
		inside := at > 0 && at < len(text)-1
		safe := unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("_-+", r) || inside && strings.ContainsRune(". ", r)
		if safe && (at > 0 || !deviceName.MatchString(text)) {
			encoded.WriteRune(r)
			continue
		}
		for _, b := range utf8.AppendRune(nil, r) {
			fmt.Fprintf(&encoded, "%%%02X", b)
		}
	}
	name := encoded.String()
	for salt := id; cut || name == "" || taken[caseless(name)]; salt += "~" {
		name, cut = encoded.String()+"~"+shortHash(salt), false
	}
	taken[caseless(name)] = true
	return name
}

func caseless(name string) string { return cases.Fold().String(norm.NFD.String(name)) }
