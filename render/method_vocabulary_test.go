package render

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"paperaudit/render/corpus"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

func TestTheMethodPageNamesEveryValueThatARecordJudgesBy(t *testing.T) {
	page := strings.ReplaceAll(strings.ToLower(string(renderSite(t, corpus.Input{})[view.MethodFile])), "-", " ")
	schema, err := fs.ReadFile(schemas.Files(), schemas.RecordSchema)
	if err != nil {
		t.Fatal(err)
	}
	// Each scale is known by one of its values.
	scales := []string{"web_verified", "coined", "definitional", "adequate", "self_evident", "corroborated", "motivates", "critical", "cross_paper", "well_supported"}
	for _, enum := range regexp.MustCompile(`"enum": \[([^\]]*)\]`).FindAllStringSubmatch(string(schema), -1) {
		values := regexp.MustCompile(`\w+`).FindAllString(enum[1], -1)
		at := slices.IndexFunc(scales, func(value string) bool { return slices.Contains(values, value) })
		if at < 0 {
			continue
		}
		scales = slices.Delete(scales, at, at+1)
		for _, value := range values {
			if value != "null" && !strings.Contains(page, strings.ReplaceAll(value, "_", " ")) {
				t.Errorf("the page lacks %s", value)
			}
		}
	}
	if len(scales) > 0 {
		t.Errorf("the schema has no scale with %v", scales)
	}
}
