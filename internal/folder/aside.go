package folder

import (
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/textenc"
)

// Replaced is the directory for copies of people's files that were replaced or removed. Nothing publishes it.
const Replaced = "_replaced"

// Copy says where a person's file was set aside. Both paths are as the user would type them.
type Copy struct{ Original, Kept string }

type copies struct {
	mutex sync.Mutex
	made  []Copy
}

// markLength is how much of a [Sum] it takes to notice an edit.
const markLength = 16

// Mark shortens a [Sum] for a list of what was written.
func Mark(sum string) string { return sum[:min(len(sum), markLength)] }

func markOf(sum digest) string { return Mark(hex.EncodeToString(sum[:])) }

// IsMarked reports whether data has one of the marks.
// Another encoding or other line endings are no edit: editors and version control change them unasked.
func IsMarked(data []byte, marks ...string) bool {
	if slices.Contains(marks, Mark(Sum(data))) {
		return true
	}
	text, err := textenc.Decode(data)
	return err == nil && slices.Contains(marks, Mark(Sum([]byte(strings.ReplaceAll(text, "\r\n", "\n")))))
}

// SetAside keeps the content of a file that is about to be lost in [Replaced], under the given name and the content's hash.
// Original is where the user knows it to be.
func (f *Folder) SetAside(original, name string, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	// A copy may hold the full text of a paper, or a page that had to be withdrawn.
	if ignore := Replaced + "/.gitignore"; !f.Exists(ignore) {
		if _, err := f.Write(ignore, []byte("*\n")); err != nil {
			return err
		}
	}
	sum, extension := Sum(data), path.Ext(name)
	stem := fmt.Sprintf("%s/%s.%.12s", Replaced, strings.TrimSuffix(name, extension), sum)
	kept := stem + extension
	for n := 2; f.Exists(kept) && f.Hash(kept) != sum; n++ { // People edit the copies too.
		kept = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return f.KeepCopy(original, kept, data)
}

// KeepCopy is [Folder.SetAside] for a copy that has a place of its own.
func (f *Folder) KeepCopy(original, kept string, data []byte) error {
	if _, err := f.Keep(kept, data); err != nil {
		return err
	}
	f.copies.mutex.Lock()
	defer f.copies.mutex.Unlock()
	f.copies.made = append(f.copies.made, Copy{original, f.Path(kept)})
	return nil
}

// Copies lists, in order, what has been set aside since the folder was opened.
func (f *Folder) Copies() []Copy {
	f.copies.mutex.Lock()
	defer f.copies.mutex.Unlock()
	return slices.Compact(slices.SortedFunc(slices.Values(f.copies.made), func(a, b Copy) int { return strings.Compare(a.Kept, b.Kept) }))
}
