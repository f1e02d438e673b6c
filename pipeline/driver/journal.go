package driver

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"sync"

	"paperaudit/internal/folder"
)

// journal is the cached results of one stage, in one file: reading ten thousand small ones would take longer
// than the rest of a run. A result is a line, appended as it comes, so a killed run keeps its work and damage
// costs only the lines that it touches. Of two lines for one paper, the later counts.
//
// It is not an embedded database, since one wrong byte in those can end the process beyond recovery.
type journal struct {
	mutex sync.Mutex
	// file is nil in a journal that keeps nothing.
	file    *os.File
	entries map[string]entry
}

// entry is a result as JSON. Its seal covers all that it depends on too, and so tells a damaged one as well as a stale one.
type entry struct {
	seal  string
	value []byte
}

// line starts with its line break, so that it stands clear of one that was cut short.
func (e entry) line(id string) []byte { return append([]byte("\n"+id+"\t"+e.seal+"\t"), e.value...) }

func readEntries(file io.Reader) map[string]entry {
	entries, lines := map[string]entry{}, bufio.NewScanner(file)
	lines.Buffer(make([]byte, 256<<10), folder.MaxFileSize)
	for lines.Scan() {
		if fields := bytes.SplitN(lines.Bytes(), []byte("\t"), 3); len(fields) == 3 && folder.IsSum(string(fields[1])) {
			entries[string(fields[0])] = entry{string(fields[1]), bytes.Clone(fields[2])}
		}
	}
	return entries
}

// withJournal opens a journal for some work. It first writes the file anew if a third of it no longer counts.
func (d *Driver) withJournal(name string, work func(*journal) error) (err error) {
	if d.Cache == nil {
		return work(&journal{})
	}
	file, err := d.Cache.OpenLog(name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	j, live := &journal{file: file, entries: readEntries(file)}, 0
	for id, kept := range j.entries {
		live += len(id) + len(kept.seal) + len(kept.value) + len("\n\t\t")
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err == nil && size > int64(live+live/2) {
		err = j.rewrite()
	}
	if err != nil {
		return err
	}
	return work(j)
}

func (j *journal) rewrite() error {
	_, err := j.file.Seek(0, io.SeekStart)
	out := bufio.NewWriter(j.file)
	if err = errors.Join(err, j.file.Truncate(0)); err != nil {
		return err
	}
	for id, kept := range j.entries {
		_, _ = out.Write(kept.line(id)) // Flush reports it.
	}
	return out.Flush()
}

// take hands out an entry once, so that a stage does not hold each result twice.
func (j *journal) take(id string) entry {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	defer delete(j.entries, id)
	return j.entries[id]
}

func (j *journal) add(id string, result entry) (err error) {
	if j.file != nil {
		_, err = j.file.Write(result.line(id))
	}
	return err
}

// Forget drops everything cached for a paper.
func (d *Driver) Forget(id string) error {
	if d.Cache == nil {
		return nil
	}
	names, err := d.Cache.List(".")
	for _, name := range names {
		err = errors.Join(err, d.withJournal(name, func(j *journal) error {
			if j.take(id).seal == "" {
				return nil
			}
			return j.rewrite()
		}))
	}
	return err
}

// Adopt adds what the journal in another workspace's cache has for the given papers. Each result is still checked before it is used.
func (d *Driver) Adopt(name string, data []byte, ids map[string]bool) error {
	return d.withJournal(name, func(ours *journal) (err error) {
		for id, theirs := range readEntries(bytes.NewReader(data)) {
			if _, known := ours.entries[id]; ids[id] && !known && err == nil {
				err = ours.add(id, theirs)
			}
		}
		return err
	})
}
