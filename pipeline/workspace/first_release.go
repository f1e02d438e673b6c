package workspace

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

// The first release guessed the encoding of text. This file keeps whole what it had accepted, and guesses for nothing else.

// ConvertText saves the text files of a workspace of the first release as UTF-8, and sets their originals aside.
// Papers stay as they are, since records and corrections know them by their hash: see [Contents.ReadSource].
func ConvertText(files *folder.Folder) error {
	data, _ := files.Read(paths.Registry) // A folder without one has not been built.
	if registry, err := jsonfile.Decode[struct {
		StrictText bool `json:"strict_text"`
	}](guessed(data)); err != nil || registry.StrictText {
		return nil //nolint:nilerr // Reading the registry reports what is wrong with it.
	}
	return fs.WalkDir(os.DirFS(files.Path(".")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && name != "." && !hasTextToConvert(name) {
			return fs.SkipDir
		}
		if !isTextToConvert(files, name) {
			return nil
		}
		original, _ := files.Read(name) // Whoever needs the file reports one that cannot be read.
		text := guessed(original)
		if bytes.Equal(text, original) {
			return nil
		}
		if err = files.SetAside(files.Path(name), name, original); err == nil {
			_, err = files.Keep(name, text)
		}
		return err
	})
}

// hasTextToConvert is false for copies, and for what is only ever passed on as it is.
func hasTextToConvert(dir string) bool {
	top, _, _ := strings.Cut(dir, "/")
	return slices.Contains([]string{paths.Records, paths.AllCorrections, paths.Texts, paths.Library, "data", "report"}, top) &&
		!slices.Contains([]string{folder.Replaced, "replaced", "final", "raw_materials"}, path.Base(dir))
}

func isTextToConvert(files *folder.Folder, name string) bool {
	switch path.Dir(name) {
	case ".":
		return name == paths.Settings || name == "generation_plan.md"
	case paths.Texts:
		head, _ := files.Head(name, 1<<10)
		return plaintext.IsOurs(head)
	}
	return slices.Contains([]string{".json", ".jsonl", ".md", ".markdown", ".tex", ".txt", ".bib"}, strings.ToLower(path.Ext(name)))
}

// mayBeGuessed is true of a paper whose file is not at hand too, since that may come back.
func (c *Contents) mayBeGuessed(entry schemas.RegistryEntry) bool {
	if format := read.FormatOf(entry.File); format == "" || format == schemas.FormatPDF {
		return false
	}
	data, _ := c.files.Read(entry.File)
	return folder.Sum(data) != entry.SHA256 || !bytes.Equal(guessed(data), data)
}

// ReadSource returns a paper's file for its reader: in UTF-8, if the first release had guessed the encoding of these very bytes.
func (c *Contents) ReadSource(source schemas.Source) ([]byte, error) {
	data, err := c.readFile(source.File)
	if err != nil || source.Format == schemas.FormatPDF || isText(data) {
		return data, err
	}
	for _, entry := range c.Registry {
		if entry.GuessedText != "" && entry.GuessedText == source.SHA256 {
			return guessed(data), nil
		}
	}
	return data, nil
}

func isText(data []byte) bool {
	_, err := textenc.Decode(data)
	return err == nil
}

// guessed returns data in UTF-8 if it is text only by the first release's guess, and otherwise as it is.
func guessed(data []byte) []byte {
	if isText(data) {
		return data
	}
	var text []byte
	if wide := wideEncoding(data); wide != nil {
		text, _ = wide.NewDecoder().Bytes(data) // It replaces what it cannot read.
	} else {
		for rest := data; len(rest) > 0; {
			r, size := utf8.DecodeRune(rest)
			if size == 1 { // A file may have been pasted together from both.
				r = charmap.Windows1252.DecodeByte(rest[0])
			}
			text, rest = utf8.AppendRune(text, r), rest[size:]
		}
	}
	if !isText(text) {
		return data
	}
	return text
}

// wideEncoding knows UTF-16 and UTF-32 without a byte order mark by the zero bytes of Latin letters.
func wideEncoding(data []byte) encoding.Encoding {
	sample := data[:min(len(data), 4096)]
	var zeros [4]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%4]++
		}
	}
	mostlyZero := func(position int) bool { return zeros[position]*8 > len(sample) }
	switch {
	case !mostlyZero(0) && mostlyZero(2) && mostlyZero(3):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case mostlyZero(0) && mostlyZero(1) && !mostlyZero(3):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case mostlyZero(1) && !mostlyZero(0):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case mostlyZero(0) && !mostlyZero(1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
