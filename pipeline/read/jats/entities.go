package jats

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

var (
	entityUse         = regexp.MustCompile(`&([A-Za-z][\w.-]*);`)
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]{0,200})"|'([^']{0,200})')`)
)

// entities resolves the named entities that text uses, without opening its DTD
// or any other file. A declared one is expanded once, and an unknown one is unreadable.
func entities(text string) map[string]string {
	// The DTDs' Greek letters, in alphabetical order, are the only ones that HTML lacks.
	greek := strings.Fields("agr bgr ggr dgr egr zgr eegr thgr igr kgr lgr mgr ngr xgr ogr pgr rgr sfgr sgr tgr ugr phgr khgr psgr ohgr")
	values := map[string]string{}
	for _, use := range entityUse.FindAllStringSubmatch(text, -1) {
		value := html.UnescapeString(use[0])
		if at := slices.Index(greek, strings.ToLower(use[1])); at >= 0 {
			if value = string('α' + rune(at)); !words.StartsLower(use[1]) {
				value = strings.ToUpper(value)
			}
		} else if len(value) > 1 && strings.HasSuffix(value, ";") {
			value = string(schemas.Unreadable)
		}
		values[use[1]] = value
	}
	for _, declared := range entityDeclaration.FindAllStringSubmatch(text, -1) {
		values[declared[1]] = html.UnescapeString(declared[2] + declared[3])
	}
	return values
}
