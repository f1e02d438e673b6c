package bag

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// Verify holds every file to the manifests, and the archive to its seal if it has one.
func (b *Bag) Verify(ctx context.Context) (faults []Fault, sealed bool, err error) {
	if b.files[declarationFile] == nil && b.files[manifestFile] == nil {
		return []Fault{{Missing, declarationFile, "this is no snapshot"}}, false, nil
	}
	listed := map[string]string{}
	faults = slices.Concat(b.readManifest(tagManifestFile, listed), b.readManifest(manifestFile, listed))
	complete := len(faults) == 0 // Otherwise a file that is not listed may only have lost its line.
	for name, want := range listed {
		hash := sha512.New()
		switch err := cmp.Or(ctx.Err(), b.copy(hash, name)); {
		case ctx.Err() != nil:
			return nil, false, err
		case errors.Is(err, fs.ErrNotExist):
			faults = append(faults, Fault{Missing, name, ""})
		case err != nil || hex.EncodeToString(hash.Sum(nil)) != want:
			faults = append(faults, Fault{Changed, name, ""})
		}
	}
	for name := range b.files {
		if _, known := listed[name]; complete && !known && name != tagManifestFile {
			faults = append(faults, Fault{Extra, name, ""})
		}
	}
	for _, name := range []string{declarationFile, infoFile} {
		if _, known := listed[name]; !known && b.files[name] == nil {
			faults = append(faults, Fault{Missing, name, ""})
		}
	}
	sealed, holds, err := b.checkSeal()
	if sealed && !holds && len(faults) == 0 {
		faults = append(faults, Fault{Changed, "", "its files are intact, but the zip's own bytes are not as they were written"})
	}
	slices.SortFunc(faults, func(a, b Fault) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Detail, b.Detail)) })
	return slices.CompactFunc(faults, func(a, b Fault) bool { return a.File == b.File && a.Kind == b.Kind }), sealed, err
}

var unescape = strings.NewReplacer("%25", "%", "%0A", "\n", "%0D", "\r")

// readManifest adds a manifest's hashes to listed.
func (b *Bag) readManifest(manifest string, listed map[string]string) []Fault {
	var text strings.Builder
	if err := b.copy(&text, manifest); errors.Is(err, fs.ErrNotExist) {
		return []Fault{{Missing, manifest, ""}}
	} else if err != nil {
		return []Fault{{Changed, manifest, ""}}
	}
	const length = 2 * sha512.Size
	number := 0
	for line := range strings.Lines(text.String()) {
		number++
		end := min(len(line), length)
		sum, name := strings.ToLower(line[:end]), unescape.Replace(strings.Trim(line[end:], " \t\r\n"))
		switch _, twice := listed[name]; {
		case !isHex(sum, length) || name == "":
			return []Fault{{Changed, manifest, fmt.Sprintf("line %d is not a hash and a name", number)}}
		case !staysInside(name):
			return []Fault{{Refused, manifest, fmt.Sprintf("the path on line %d could escape the folder", number)}}
		case twice || strings.HasPrefix(name, payload) != (manifest == manifestFile):
			return []Fault{{Changed, manifest, fmt.Sprintf("line %d names %s, which does not belong there", number, name)}}
		}
		listed[name] = sum
	}
	return nil
}

func isHex(text string, length int) bool {
	return len(text) == length && strings.Trim(text, "0123456789abcdef") == ""
}

// checkSeal knows a seal by either half of the last bytes or by the comment, so that no one change can hide it.
func (b *Bag) checkSeal() (sealed, holds bool, err error) {
	tail := make([]byte, len(sealPrefix)+sumLength)
	if b.size < int64(len(tail)) {
		return false, false, nil
	}
	if _, err := b.archive.ReadAt(tail, b.size-int64(len(tail))); err != nil {
		return false, false, err
	}
	prefix, sum := string(tail[:len(sealPrefix)]), string(tail[len(sealPrefix):])
	if prefix != sealPrefix && !isHex(sum, sumLength) && !strings.HasPrefix(b.comment, sealPrefix) {
		return false, false, nil
	}
	hash := sha256.New()
	_, err = io.Copy(hash, io.NewSectionReader(b.archive, 0, b.size-sumLength))
	return true, hex.EncodeToString(hash.Sum(nil)) == sum, err
}
