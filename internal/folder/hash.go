package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"strings"
	"time"
)

// maxHashedSize is far above the largest file that the stages write, and bounds the time that a hash can take.
const maxHashedSize = 16 << 30

// Hash returns the [Sum] of a file, or "" when it is missing or cannot be read.
func (f *Folder) Hash(name string) string {
	sum, readable := f.digest(name)
	if !readable {
		return ""
	}
	return hex.EncodeToString(sum[:])
}

func (f *Folder) digest(name string) (sum digest, readable bool) {
	if f.drafting != nil {
		return f.drafting.digest(name)
	}
	seen, err := f.glance(name)
	if errors.Is(err, fs.ErrNotExist) {
		return sum, false
	}
	if err == nil {
		if sum, known := f.memo.recall(name, seen); known {
			return sum, true
		}
	}
	now := time.Now()
	file, info, err := f.openRegular(name)
	if err != nil {
		return sum, false
	}
	if info.Size() > maxHashedSize {
		_ = file.Close() // Nothing was read.
		return sum, false
	}
	if sum, err = digestAndClose(file); err == nil && stampOf(info).settled(now) {
		f.memo.note(name, stampOf(info), sum)
	}
	return sum, err == nil
}

// SumAndClose returns the [Sum] of a stream without holding it in memory.
func SumAndClose(stream io.ReadCloser) (string, error) {
	sum, err := digestAndClose(stream)
	return hex.EncodeToString(sum[:]), err
}

func digestAndClose(stream io.ReadCloser) (digest, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, stream)
	return digest(hash.Sum(nil)), errors.Join(err, stream.Close())
}

// Sum is the SHA-256 of data, in lower-case hexadecimal.
func Sum(data []byte) string { return ContentOf(data).Sum() }

// Content is bytes that have been hashed.
type Content struct {
	data []byte
	sum  digest
}

// ContentOf hashes data, which must not change afterwards.
func ContentOf(data []byte) Content { return Content{data, sha256.Sum256(data)} }

// Sum is as the function [Sum].
func (c Content) Sum() string { return hex.EncodeToString(c.sum[:]) }

// IsSum reports whether text has the form of a [Sum].
func IsSum(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}
