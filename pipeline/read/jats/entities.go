package jats

import (
	"html"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

var (
	entityUse         = pattern.MustCompile(`&([A-Za-z][\w.-]*);`)
	entityDeclaration = pattern.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]{0,200})"|'([^']{0,200})')`)
)

// entities resolves the named entities that text uses, without opening its DTD
// or any other file. A declared one is expanded once, and an unknown one is unreadable.
func entities(text string) map[string]string {
	values := map[string]string{}
	for _, use := range entityUse.FindAllStringSubmatch(text, -1) {
		values[use[1]] = entity(use[1])
	}
	for _, declared := range entityDeclaration.FindAllStringSubmatch(text, -1) {
		values[declared[1]] = html.UnescapeString(declared[2] + declared[3])
	}
	return values
}

// greek names the DTDs' Greek letters from ά to ώ, in the order of Unicode. They are the only ones that HTML lacks.
var greek = strings.Fields("aacgr eacgr eeacgr iacgr udiagr agr bgr ggr dgr egr zgr eegr thgr igr kgr lgr mgr ngr xgr ogr pgr rgr sfgr sgr tgr ugr " +
	"phgr khgr psgr ohgr idigr udigr oacgr uacgr ohacgr")

func entity(name string) string {
	name = strings.TrimPrefix(name, "b.") // A bold letter is the same letter.
	if at := slices.Index(greek, strings.ToLower(name)); at >= 0 && words.StartsLower(name) {
		return string('ά' + rune(at))
	} else if at >= 0 {
		return strings.ToUpper(string('ά' + rune(at)))
	}
	if value := html.UnescapeString("&" + name + ";"); len(value) == 1 || !strings.HasSuffix(value, ";") {
		return value
	}
	return string(schemas.Unreadable)
}
