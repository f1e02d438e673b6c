package view

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// isHidden reports whether a character acts on a terminal or on the order of
// the text around it, or is one that HTML and XML forbid. The marks that
// right-to-left text needs, such as U+200F, reach no further than their neighbours, and stay.
func isHidden(r rune) bool {
	switch {
	case r < 0x7F:
		return r < ' ' && r != '\n' && r != '\t'
	case r <= 0x9F, 0x202A <= r && r <= 0x202E, 0x2066 <= r && r <= 0x2069:
		return true
	default:
		return 0xFDD0 <= r && r <= 0xFDEF || r&0xFFFE == 0xFFFE
	}
}

// indexHidden finds the first hidden character, or byte that is no UTF-8. Every file passes through it, so it spares ASCII the decoding.
func indexHidden(data []byte) int {
	for i := 0; i < len(data); i++ {
		if b := data[i]; b-' ' >= 0x7F-' ' && b != '\n' {
			r, size := utf8.DecodeRune(data[i:])
			if isHidden(r) || r == utf8.RuneError && size == 1 {
				return i
			}
			i += size - 1
		}
	}
	return -1
}

// Printable cleans a finished file, so that no path by which text gets there can be
// forgotten. A control character becomes a space, lest two numbers run together.
func Printable[T string | []byte](text T) T {
	data := []byte(text)
	if indexHidden(data) < 0 {
		return text
	}
	return T(bytes.Map(func(r rune) rune {
		switch {
		case !isHidden(r):
			return r
		case unicode.IsControl(r):
			return ' '
		default:
			return -1
		}
	}, data))
}

// escapeHidden does for JSON what Printable does for text, and loses nothing.
func escapeHidden(json []byte) []byte {
	if indexHidden(json) < 0 {
		return json
	}
	var out []byte
	for {
		at := bytes.IndexFunc(json, func(r rune) bool { return r <= 0xFFFF && isHidden(r) })
		if at < 0 {
			return append(out, json...)
		}
		r, size := utf8.DecodeRune(json[at:])
		out, json = fmt.Appendf(append(out, json[:at]...), `\u%04x`, r), json[at+size:]
	}
}
