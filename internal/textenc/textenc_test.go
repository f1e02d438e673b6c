package textenc

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"paperaudit/pipeline/read/document"
)

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	const want = "Café “trial”\n5 ± 2 – p < 0·05\n"
	encodings := map[string]encoding.Encoding{
		"UTF-8":        unicode.UTF8,
		"UTF-8 BOM":    unicode.UTF8BOM,
		"UTF-16LE":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-16LE BOM": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE BOM": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-32LE":     utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
		"UTF-32BE":     utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
		"UTF-32LE BOM": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"Windows-1252": charmap.Windows1252,
	}
	for name, enc := range encodings {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			data, err := enc.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", ending)))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := Decode(data); err != nil || got != want {
				t.Errorf("%s with %q: got %q, %v", name, ending, got, err)
			}
		}
	}
}

func TestBinaryDataIsRefusedButAStrayControlCharacterIsNot(t *testing.T) {
	var unreadable *document.UnreadableError
	if _, err := Decode([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x02")); !errors.As(err, &unreadable) {
		t.Errorf("a picture: got %v", err)
	}
	if _, err := Decode([]byte("A sentence that was copied from a PDF with a hy\x02phen in it.")); err != nil {
		t.Errorf("text: got %v", err)
	}
}

func TestPastedTextLosesItsHardSpacesAndColours(t *testing.T) {
	if got, err := Decode([]byte("\x1b[32m#\u00a0Results\x1b[0m [32m]")); err != nil || got != "# Results [32m]" {
		t.Errorf("got %q, %v", got, err)
	}
}
