package jats

import (
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
)

// mathText writes MathML on one line, as prose would.
func mathText(n *node) string {
	parts := lists.Map(n.Elements(), mathText)
	part := func(i int) string {
		if i < len(parts) {
			return parts[i]
		}
		return ""
	}
	switch n.Name {
	case "annotation", "annotation-xml", "mphantom":
		return ""
	case "mi", "mn", "mo", "ms":
		text := textOf(n)
		if len([]rune(text)) == 1 && strings.ContainsAny(text, "=<>≤≥≈≠±×") {
			return " " + text + " "
		}
		return text
	case "mtext":
		var text inline
		text.children(n)
		return text.String()
	case "mspace":
		return " "
	case "msup":
		return part(0) + words.Superscript(part(1))
	case "msubsup", "munderover":
		return part(0) + part(1) + words.Superscript(part(2))
	case "mfrac":
		return document.Grouped(part(0)) + "/" + document.Grouped(part(1))
	case "msqrt":
		return "√" + document.Grouped(strings.Join(parts, ""))
	case "mroot":
		return words.Superscript(part(1)) + "√" + document.Grouped(part(0))
	case "mfenced":
		return n.AttrOr("open", "(") + separated(parts, n.AttrOr("separators", ",")) + n.AttrOr("close", ")")
	case "mtable", "mtr":
		return strings.Join(parts, " ")
	}
	return strings.Join(parts, "")
}

// separated puts each separator between two parts, and the last between all further ones.
func separated(parts []string, separators string) string {
	signs := []rune(strings.Join(strings.Fields(separators), ""))
	var text strings.Builder
	for i, part := range parts {
		if i > 0 && len(signs) > 0 {
			text.WriteRune(signs[min(i, len(signs))-1])
		}
		text.WriteString(part)
	}
	return text.String()
}
