package driver

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"paperaudit/internal/folder"
)

// journal is the cached results of one stage, in one file: reading ten thousand small ones would
// take longer than the rest of a run. Results are appended as they come, so a killed run keeps its work.
//
// A record is the lengths of the id and the value, their seal, the id and the value. Of two for one id, the later counts.
type journal struct {
	mutex sync.Mutex
	// file is nil in a journal that keeps nothing.
	file *os.File
	// end is where the last whole record ends, and waste is how much before it is superseded.
	end, waste int64
	places     map[string]place
}

// seal covers a result and all that it depends on, so it tells a damaged record as well as a stale one.
type seal = [sha256.Size]byte

const headerSize = 4 + 4 + sha256.Size

// place is where a value lies.
type place struct {
	seal
	offset, size int64
}

func journalName(stage string) string { return stage + ".journal" }

func openJournal(cache *folder.Folder, name string) (*journal, error) {
	if cache == nil {
		return &journal{}, nil
	}
	file, err := folder.OpenLog(cache, name)
	if err != nil {
		return nil, err
	}
	j := &journal{file: file, places: map[string]place{}}
	j.scan(file)
	if err := file.Truncate(j.end); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return j, nil
}

// scan stops at the first record that is not whole.
func (j *journal) scan(file io.Reader) {
	const maxIDLength, bufferSize = 255, 256 << 10
	records := bufio.NewReaderSize(file, bufferSize)
	for buffer := make([]byte, headerSize+maxIDLength); ; {
		header := buffer[:headerSize]
		if _, err := io.ReadFull(records, header); err != nil {
			return
		}
		idSize, size := int64(binary.LittleEndian.Uint32(header)), int64(binary.LittleEndian.Uint32(header[4:]))
		if idSize == 0 || idSize > maxIDLength || size > folder.MaxFileSize {
			return
		}
		id := buffer[headerSize : headerSize+idSize]
		_, idErr := io.ReadFull(records, id)
		if _, err := records.Discard(int(size)); idErr != nil || err != nil {
			return
		}
		j.note(string(id), seal(header[8:]), size)
	}
}

func (j *journal) note(id string, sealed seal, size int64) {
	j.drop(id)
	start := j.end + headerSize + int64(len(id))
	j.places[id], j.end = place{sealed, start, size}, start+size
}

func (j *journal) drop(id string) {
	if old, known := j.places[id]; known {
		j.waste += headerSize + int64(len(id)) + old.size
		delete(j.places, id)
	}
}

func (j *journal) get(id string) (sealed seal, value []byte, found bool) {
	j.mutex.Lock()
	at, known := j.places[id]
	j.mutex.Unlock()
	if !known {
		return sealed, nil, false
	}
	value = make([]byte, at.size)
	_, err := j.file.ReadAt(value, at.offset)
	return at.seal, value, err == nil
}

func record(id string, sealed seal, value []byte) []byte {
	lengths := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, uint32(len(id))), uint32(len(value)))
	return slices.Concat(lengths, sealed[:], []byte(id), value)
}

func (j *journal) put(id string, sealed seal, value []byte) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if old, known := j.places[id]; j.file == nil || known && old.seal == sealed && j.holds(old, value) {
		return nil
	}
	if _, err := j.file.WriteAt(record(id, sealed, value), j.end); err != nil {
		return err
	}
	j.note(id, sealed, int64(len(value)))
	return nil
}

func (j *journal) holds(at place, value []byte) bool {
	held := make([]byte, at.size)
	_, err := j.file.ReadAt(held, at.offset)
	return err == nil && slices.Equal(held, value)
}

// close writes the file anew without its waste, if that is the larger part or force is set.
func (j *journal) close(cache *folder.Folder, name string, force bool) error {
	if j.file == nil {
		return nil
	}
	if j.waste == 0 || !force && j.waste < j.end/2 {
		return j.file.Close()
	}
	_, err := cache.Stream(name, func(out io.Writer) (err error) {
		for _, id := range slices.Sorted(maps.Keys(j.places)) {
			if sealed, value, found := j.get(id); found && err == nil {
				_, err = out.Write(record(id, sealed, value))
			}
		}
		// Windows cannot replace a file that is open.
		return errors.Join(err, j.file.Close())
	})
	return err
}

// Forget drops everything cached for a paper.
func (d *Driver) Forget(id string) error {
	if d.Cache == nil {
		return nil
	}
	names, err := d.Cache.List(".")
	for _, name := range names {
		j, openErr := openJournal(d.Cache, name)
		if err = errors.Join(err, openErr); openErr == nil {
			_, known := j.places[id]
			j.drop(id)
			err = errors.Join(err, j.close(d.Cache, name, known))
		}
	}
	return err
}

// Adopt adds what the journal in another workspace's cache has for the given papers. Each result is still checked before it is used.
func (d *Driver) Adopt(name string, data []byte, ids map[string]bool) error {
	theirs := &journal{places: map[string]place{}}
	theirs.scan(bytes.NewReader(data))
	ours, err := openJournal(d.Cache, name)
	if err != nil {
		return err
	}
	for id, at := range theirs.places {
		if _, known := ours.places[id]; ids[id] && !known && err == nil {
			err = ours.put(id, at.seal, data[at.offset:at.offset+at.size])
		}
	}
	return errors.Join(err, ours.close(d.Cache, name, false))
}
