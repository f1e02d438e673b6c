package screen

import (
	"bytes"
	"encoding/hex"
	"html"
	"strconv"
	"unicode/utf16"
)

// longestEntity is that of HTML's longest name, with its "&" and ";".
const longestEntity = 33

// nesting is how deep in strings a text may lie.
type nesting int

const (
	// unquoted takes "\n" for the start of a command, and quotedOnce for a line break.
	unquoted nesting = iota
	quotedOnce
	// requoted is JSON within JSON, as in a model's kept answer.
	requoted
)

// unescape undoes entities, percent escapes and backslash escapes, and reports whether it uncovered a "<".
func unescape(text []byte, backslashes nesting) (uncoveredTag bool) {
	for at := 0; at < len(text); at++ {
		var plain string
		var size int
		switch text[at] {
		case '&':
			plain, size = entity(text[at:])
		case '%':
			plain, size = percentEscapes(text[at:])
		case '\\':
			plain, size = backslashEscape(text[at:], backslashes != unquoted)
		}
		if size <= len(plain) {
			continue
		}
		// The plain text goes last, so that an escape within an escape, such as "&amp;#70;", is whole again.
		end := at + size
		fill(text[at:end], nothing)
		copy(text[end-len(plain):], plain)
		uncoveredTag = uncoveredTag || plain == "<"
		if at = end - 1; plain == "&" || plain == "%" || plain == `\` && backslashes == requoted {
			at--
		}
	}
	return uncoveredTag
}

func entity(text []byte) (plain string, size int) {
	for size = 1; size < min(len(text), longestEntity) && (isASCIILetter(text[size]) || isDigit(text[size]) || text[size] == '#'); {
		size++
	}
	if size < len(text) && text[size] == ';' {
		size++
	}
	return html.UnescapeString(string(text[:size])), size
}

// percentEscapes undoes those of one character.
func percentEscapes(text []byte) (plain string, size int) {
	var decoded []byte
	for ; len(text) >= size+3 && text[size] == '%'; size += 3 {
		var b [1]byte
		if _, err := hex.Decode(b[:], text[size+1:size+3]); err != nil || size > 0 && b[0]&0xC0 != 0x80 {
			break
		}
		decoded = append(decoded, b[0])
	}
	// "5%decrease" holds no escape.
	if string(bytes.ToValidUTF8(decoded, nil)) != string(decoded) {
		return "", 0
	}
	return string(decoded), size
}

func backslashEscape(text []byte, inStrings bool) (plain string, size int) {
	const unitSize = len(`\u0000`)
	if first, ok := codeUnit(text); ok {
		if second, ok := codeUnit(text[unitSize:]); ok && utf16.IsSurrogate(first) {
			return string(utf16.DecodeRune(first, second)), 2 * unitSize
		}
		return string(first), unitSize
	}
	if !inStrings || len(text) < 2 {
		return "", 0
	}
	switch text[1] {
	case 'n', 'r', 'l':
		return "\n", 2
	case 't':
		return "\t", 2
	case '\\', '"', '/':
		return string(text[1:2]), 2
	}
	return "", 0
}

func codeUnit(text []byte) (rune, bool) {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(unit), err == nil
}
