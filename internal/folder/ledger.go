package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"paperaudit/schemas"
)

// LedgerFile lists the [Mark] of each file as we last wrote it. It is outside the cache, so that deleting that loses no edit.
const LedgerFile = ".paperaudit-written"

const (
	ledgerHeading = "# Hashes of files as paperaudit wrote them, by which it notices an edit.\n"
	ledgerVersion = "# version: "
)

// Ownership tells our files from people's, among those that are made again without being asked for.
type Ownership struct {
	// Covers reports whether a file is one of these, and which directory has its ledger. It need not have one.
	Covers func(name string) (ledgerDir string, covered bool)
	// Recognises reports whether we wrote a file that no ledger lists, as after an upgrade, a clone or a restore.
	Recognises func(name string, data []byte) bool
}

// ledgers is a folder's [Ownership] at work.
type ledgers struct {
	Ownership
	// locks has a mutex for each ledger, since files that share one may have different writers.
	locks sync.Map
}

// KeepEdits has the folder set a covered file aside before it replaces or removes it, unless it is as we wrote it.
func (f *Folder) KeepEdits(ownership Ownership) { f.ledgers = &ledgers{Ownership: ownership} }

func (f *Folder) ledgerOf(name string) (ledger string, covered bool) {
	if f.ledgers == nil {
		return "", false
	}
	if path.Base(name) == LedgerFile {
		return "", true
	}
	dir, covered := f.ledgers.Covers(name)
	if dir == "" || !covered {
		return "", covered
	}
	return path.Join(dir, LedgerFile), true
}

// rescue comes before a file is replaced by another, or removed if that is "". It returns the mark of a covered file that is there.
func (f *Folder) rescue(name, replacement string) (marks []string, err error) {
	ledger, covered := f.ledgerOf(name)
	if !covered || f.isMissing(name) {
		return nil, nil
	}
	entries, err := f.readLedger(ledger)
	if err != nil {
		return nil, err
	}
	listed := entries[name]
	if marks = []string{Mark(f.Hash(name))}; slices.Contains(listed, marks[0]) {
		return marks, nil
	}
	data, err := f.Read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist): // A broken link holds nothing.
		return nil, nil
	case err != nil:
		return nil, err
	case path.Base(name) == LedgerFile && strings.HasPrefix(string(data), strings.TrimSpace(ledgerHeading)):
	case IsMarked(data, listed...), f.isCutShort(name, data, replacement):
	case len(listed) == 0 && path.Base(name) != LedgerFile && f.ledgers.Recognises(name, data):
	default:
		err = f.SetAside(f.Path(name), name, data)
	}
	return marks, err
}

// isCutShort knows JSON that a power cut left. Text that ends early may have been meant to.
func (f *Folder) isCutShort(name string, data []byte, replacement string) bool {
	if path.Ext(name) != ".json" || replacement == "" {
		return false
	}
	start, _ := f.Head(replacement, int64(len(data)))
	return bytes.Equal(start, data)
}

// enter lists a file with the given marks, or with none strikes it out.
func (f *Folder) enter(name string, marks ...string) error {
	ledger, _ := f.ledgerOf(name)
	if ledger == "" {
		return nil
	}
	lock, _ := f.ledgers.locks.LoadOrStore(ledger, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	entries, err := f.readLedger(ledger)
	if err != nil || slices.Equal(entries[name], marks) {
		return err
	}
	entries[name] = marks
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		for _, mark := range entries[name] {
			lines.WriteString(mark + " " + name + "\n")
		}
	}
	if lines.Len() == 0 {
		return f.Remove(ledger)
	}
	_, err = f.Write(ledger, []byte(ledgerHeading+ledgerVersion+"1\n"+lines.String()))
	return err
}

// readLedger passes over damaged lines. Their files are then judged as if they had never been listed. It fails only for a newer version.
func (f *Folder) readLedger(ledger string) (map[string][]string, error) {
	entries := map[string][]string{}
	if ledger == "" {
		return entries, nil
	}
	data, _ := f.Read(ledger)
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		var version schemas.Version
		if stated, found := strings.CutPrefix(line, ledgerVersion); found && version.UnmarshalJSON([]byte(stated)) == nil && version.Check() != nil {
			return nil, fmt.Errorf("%s: %w", ledger, version.Check())
		}
		if mark, name, found := strings.Cut(line, " "); found && len(mark) == markLength {
			entries[name] = append(entries[name], mark)
		}
	}
	return entries, nil
}
