package docx

import (
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
)

var spacedRelations = strings.NewReplacer("=", " = ", "<", " < ", ">", " > ", "≤", " ≤ ", "≥", " ≥ ", "≈", " ≈ ", "≠", " ≠ ", "±", " ± ", "×", " × ")

// mathText writes an equation on one line, as prose would.
func mathText(n *node) string {
	if n == nil {
		return ""
	}
	part := func(name string) string { return mathText(n.Child(name)) }
	sign := func(name, usual string) string { return n.Child(n.Name+"Pr").Child(name).AttrOr("val", usual) }
	switch n.Name {
	case "t":
		return spacedRelations.Replace(n.Content())
	case "phant":
		return ""
	case "sSup", "sSubSup":
		return part("e") + part("sub") + words.Superscript(part("sup"))
	case "f":
		return document.Grouped(part("num")) + "/" + document.Grouped(part("den"))
	case "rad":
		return words.Superscript(part("deg")) + "√" + document.Grouped(part("e"))
	case "d":
		return sign("begChr", "(") + mathParts(n, sign("sepChr", "|")) + sign("endChr", ")")
	case "nary":
		return sign("chr", "∫") + part("sub") + words.Superscript(part("sup")) + " " + part("e")
	case "func", "m", "mr", "eqArr":
		return mathParts(n, " ")
	}
	return mathParts(n, "")
}

func mathParts(n *node, between string) string {
	var parts []string
	for _, child := range contents(n) {
		parts = append(parts, mathText(child))
	}
	return strings.Join(parts, between)
}
