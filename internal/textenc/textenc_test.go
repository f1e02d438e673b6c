package textenc

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	const want = "Café “trial”\n5 ± 2 – p < 0·05\n"
	encodings := map[string]encoding.Encoding{
		"UTF-8":        unicode.UTF8,
		"UTF-8 BOM":    unicode.UTF8BOM,
		"UTF-16LE BOM": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE BOM": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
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
	if _, err := Decode([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x02")); !errors.Is(err, ErrNotText) {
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

func TestNoEncodingIsGuessed(t *testing.T) {
	for data, want := range map[string]string{
		"One\nCaf\xe9\n":             "first on line 2",
		"\xef\xbb\xbfCaf\xe9":        "first on line 1",
		"C\x00a\x00f\x00e\x00\n\x00": "binary data",
	} {
		if _, err := Decode([]byte(data)); !errors.Is(err, ErrNotText) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", data, err)
		}
		if got := Skim([]byte(data)); !strings.Contains(got, "Caf") {
			t.Errorf("%q skims as %q", data, got)
		}
	}
}
