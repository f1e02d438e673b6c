package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"strings"
)

// Hash returns the [Sum] of a file, or "" when it is missing or cannot be read.
func (f *Folder) Hash(name string) string {
	file, _, err := f.openRegular(name)
	if err != nil {
		return ""
	}
	sum, _ := SumAndClose(file)
	return sum
}

// SumAndClose returns the [Sum] of a stream without holding it in memory.
func SumAndClose(stream io.ReadCloser) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, stream)
	if err = errors.Join(err, stream.Close()); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Sum is the SHA-256 of data, in lower-case hexadecimal.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// IsSum reports whether text has the form of a [Sum].
func IsSum(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}
