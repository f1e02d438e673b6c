// Package checksum hashes bytes as a [paperaudit/pipeline.Folder] hashes files, so that the two can be compared.
package checksum

import (
	"crypto/sha256"
	"encoding/hex"
)

// Of is the SHA-256 of data, in lower-case hexadecimal.
func Of(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
