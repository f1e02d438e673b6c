package jats

import (
	"cmp"
	"strings"

	"paperaudit/internal/lang/words"
)

// mathText writes MathML on one line, as prose would.
func mathText(n *node) string {
	var parts []string
	for _, child := range n.elements() {
		parts = append(parts, mathText(child))
	}
	part := func(i int) string {
		if i < len(parts) {
			return parts[i]
		}
		return ""
	}
	switch n.name {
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
		return grouped(part(0)) + "/" + grouped(part(1))
	case "msqrt":
		return "√" + grouped(strings.Join(parts, ""))
	case "mroot":
		return words.Superscript(part(1)) + "√" + grouped(part(0))
	case "mfenced":
		return cmp.Or(n.attr("open"), "(") + strings.Join(parts, ",") + cmp.Or(n.attr("close"), ")")
	case "mtable", "mtr":
		return strings.Join(parts, " ")
	}
	return strings.Join(parts, "")
}

func grouped(term string) string {
	if term = strings.TrimSpace(term); strings.ContainsAny(term, " +−-/") {
		return "(" + term + ")"
	}
	return term
}
