package jsonfile

import (
	"io/fs"
	"slices"
	"testing"

	"paperaudit/schemas"
)

func TestNoRuleStandsBesideAReference(t *testing.T) {
	references := 0
	var visit func(file string, value any)
	visit = func(file string, value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				visit(file, item)
			}
		case Object:
			for key, inner := range value {
				if key == "$ref" {
					references++
				} else if value["$ref"] != nil && !slices.Contains([]string{"description", "title", "$schema", "$defs"}, key) {
					t.Errorf("%s: %q would be lost beside the reference to %v", file, key, value["$ref"])
				}
				visit(file, inner)
			}
		}
	}
	files, _ := fs.Glob(schemas.Files(), "*.json")
	for _, file := range files {
		data, _ := fs.ReadFile(schemas.Files(), file)
		root, err := Tree(data)
		if err != nil {
			t.Fatal(file, err)
		}
		visit(file, root)
	}
	if references == 0 {
		t.Error("no reference was found")
	}
}
