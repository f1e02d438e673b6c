package folder

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"sync"
	"time"
)

// A file system's clock ticks this often at worst. Within one tick a file can change and keep its stamp.
const (
	fineTick   = 20 * time.Millisecond
	coarseTick = 2 * time.Second
)

// stamp differs whenever a file's content does, as git's index relies on too.
type stamp struct {
	size, modified, changed int64
	inode                   uint64
}

func stampOf(info fs.FileInfo) stamp {
	inode, changed := identity(info)
	return stamp{info.Size(), info.ModTime().UnixNano(), changed, inode}
}

// Stamp is what the file system knows of a file as it is now, or of a directory for as long as it exists. A copy has another.
func (f *Folder) Stamp(name string) string {
	info, err := f.root.Lstat(name)
	if err != nil {
		return ""
	}
	if info.IsDir() {
		return fmt.Sprint(stampOf(info).inode)
	}
	return fmt.Sprint(stampOf(info))
}

// settled reports whether any later change will give the file another stamp.
func (s stamp) settled(now time.Time) bool {
	tick := fineTick
	if s.changed%int64(fineTick/2) == 0 {
		tick = coarseTick
	}
	return now.Sub(time.Unix(0, s.changed)) > tick
}

type digest = [sha256.Size]byte

type remembered struct {
	stamp
	sum digest
	// used is set once this run has asked. The others may be of files that are long gone.
	used bool
}

// memo remembers the hashes of files, so that one that has not changed need not be read.
type memo struct {
	mutex   sync.Mutex
	files   map[string]*remembered
	changed bool
}

func (m *memo) recall(name string, now stamp) (sum digest, known bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	file := m.files[name]
	if file == nil || file.stamp != now {
		return sum, false
	}
	file.used = true
	return file.sum, true
}

func (m *memo) note(name string, now stamp, sum digest) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.files == nil {
		m.files = map[string]*remembered{}
	}
	m.files[name], m.changed = &remembered{now, sum, true}, true
}

// memoRecord is the size of a stamp and a sum. Each is followed by the file's name and a zero.
const memoRecord = 4*8 + sha256.Size

// Recall takes up the hashes that [Folder.Remembered] gave. Damaged data is ignored, which only costs time.
func (f *Folder) Recall(data []byte) {
	order := binary.LittleEndian
	if len(data) < crc32.Size || order.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return
	}
	f.memo.mutex.Lock()
	defer f.memo.mutex.Unlock()
	f.memo.files = make(map[string]*remembered, len(data)/(2*memoRecord))
	for rest := data[crc32.Size:]; len(rest) > memoRecord; {
		file := &remembered{
			stamp: stamp{int64(order.Uint64(rest)), int64(order.Uint64(rest[8:])), int64(order.Uint64(rest[16:])), order.Uint64(rest[24:])},
			sum:   digest(rest[32:memoRecord]),
		}
		var name []byte
		name, rest, _ = bytes.Cut(rest[memoRecord:], []byte{0})
		f.memo.files[string(name)] = file
	}
}

// Remembered returns the hashes that are worth keeping for the next run, or nil if nothing has been learnt.
func (f *Folder) Remembered() []byte {
	f.memo.mutex.Lock()
	defer f.memo.mutex.Unlock()
	if !f.memo.changed {
		return nil
	}
	order, data, now := binary.LittleEndian, make([]byte, crc32.Size, 2*memoRecord*len(f.memo.files)), time.Now()
	for name, file := range f.memo.files {
		if !file.settled(now) || !file.used && f.isMissing(name) {
			continue
		}
		for _, field := range [...]uint64{uint64(file.size), uint64(file.modified), uint64(file.changed), file.inode} {
			data = order.AppendUint64(data, field)
		}
		data = append(append(append(data, file.sum[:]...), name...), 0)
	}
	order.PutUint32(data, crc32.ChecksumIEEE(data[crc32.Size:]))
	return data
}
