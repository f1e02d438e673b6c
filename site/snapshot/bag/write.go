// Package bag writes and checks a BagIt 1.0 bag (RFC 8493) in a zip file.
//
// The bag's manifests cover the content of its files. The zip's own headers lie
// outside them, so the zip's comment seals every byte before it with a hash. A bag
// that another program has packed again has no seal, and is held to its manifests alone.
package bag

import (
	"archive/zip"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// The names within a bag.
const (
	payload         = "data/"
	declarationFile = "bagit.txt"
	infoFile        = "bag-info.txt"
	manifestFile    = "manifest-sha512.txt"
	tagManifestFile = "tagmanifest-sha512.txt"

	declaration = "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n"
	sealPrefix  = "paperaudit-sha256:"
	sumLength   = 2 * sha256.Size
)

// A zip's times start in 1980, and its extended ones end in 2106.
var earliest, latest = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(2106, 1, 1, 0, 0, 0, 0, time.UTC)

// Writer writes one bag. The same files in the same order give the same bytes.
type Writer struct {
	zip      *zip.Writer
	out      *sealer
	modified time.Time
	names    names
	sums     map[string]string
	size     int64
}

// NewWriter dates every file with the given time, as far as a zip can.
func NewWriter(out io.Writer, modified time.Time) *Writer {
	sealed := &sealer{out: out, hash: sha256.New()}
	return &Writer{
		zip: zip.NewWriter(sealed), out: sealed, names: names{}, sums: map[string]string{},
		modified: time.Unix(min(max(modified.Unix(), earliest.Unix()), latest.Unix()), 0).UTC(),
	}
}

// Accepts reports whether a payload file could be added under this name, and be found again on any file system and by any BagIt tool.
func (w *Writer) Accepts(name string) bool {
	// RFC 8493 encodes a per cent sign in a manifest, and the Library of Congress's tool does not decode it.
	return isPortable(name) && !strings.Contains(name, "%") && w.names.clash(payload+name) == ""
}

// Add writes a payload file. Its name is relative to the payload folder.
func (w *Writer) Add(name string, data []byte) error {
	if !w.Accepts(name) {
		return fmt.Errorf("%q cannot be the name of a file in an archive", name)
	}
	w.size += int64(len(data))
	return w.write(payload+name, data, w.sums)
}

// Size is that of the payload so far, in bytes.
func (w *Writer) Size() int64 { return w.size }

func (w *Writer) write(name string, data []byte, sums map[string]string) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: w.modified}
	if header.SetMode(0o644); slices.Contains([]string{".pdf", ".png"}, path.Ext(name)) {
		header.Method = zip.Store // They are compressed already.
	}
	file, err := w.zip.CreateHeader(header)
	if err != nil {
		return err
	}
	sum := sha512.Sum512(data)
	sums[name] = hex.EncodeToString(sum[:])
	w.names.add(name)
	_, err = file.Write(data)
	return err
}

// Field is a line of bag-info.txt.
type Field struct{ Label, Value string }

// Close writes the tag files and the seal.
func (w *Writer) Close(info []Field) error {
	var text strings.Builder
	for _, field := range append(info, Field{"Payload-Oxum", fmt.Sprintf("%d.%d", w.size, len(w.sums))}) {
		fmt.Fprintf(&text, "%s: %s\n", field.Label, strings.Join(strings.Fields(field.Value), " "))
	}
	tags := map[string]string{}
	for _, file := range [][2]string{{declarationFile, declaration}, {infoFile, text.String()}, {manifestFile, encodeManifest(w.sums)}} {
		if err := w.write(file[0], []byte(file[1]), tags); err != nil {
			return err
		}
	}
	if err := w.write(tagManifestFile, []byte(encodeManifest(tags)), map[string]string{}); err != nil {
		return err
	}
	if err := w.zip.SetComment(sealPrefix + strings.Repeat("0", sumLength)); err != nil {
		return err
	}
	if err := w.zip.Close(); err != nil {
		return err
	}
	_, err := io.WriteString(w.out.out, hex.EncodeToString(w.out.hash.Sum(nil)))
	return err
}

func encodeManifest(sums map[string]string) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		text.WriteString(sums[name] + "  " + name + "\n")
	}
	return text.String()
}

// sealer hashes and passes on all but the last sumLength bytes, whose place the hash takes.
type sealer struct {
	out  io.Writer
	hash hash.Hash
	held []byte
}

func (s *sealer) Write(data []byte) (int, error) {
	s.held = append(s.held, data...)
	ready := max(0, len(s.held)-sumLength)
	_, err := io.MultiWriter(s.out, s.hash).Write(s.held[:ready])
	s.held = s.held[:copy(s.held, s.held[ready:])]
	return len(data), err
}
