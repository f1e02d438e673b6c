package jsonfile

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

// VersionKey is the field that holds the version of a file's format.
const VersionKey = "schema_version"

// versionReach is how far into a file [checkVersion] looks. Every paperaudit writes the version at the start.
const versionReach = 4 << 10

// checkVersion refuses the start of a file, or of its first line, that has a newer version. Anything else passes, even if it is not JSON.
func checkVersion(head []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(bytes.TrimPrefix(head[:min(len(head), versionReach)], []byte("\uFEFF"))))
	opening, err := decoder.ReadToken()
	for isObject := opening.Kind() == '{'; isObject && err == nil && decoder.PeekKind() == '"'; {
		name, _ := decoder.ReadToken() // A failure shows at the value.
		isVersion := name.String() == VersionKey
		var value jsontext.Value
		var version schemas.Version
		if value, err = decoder.ReadValue(); isVersion && version.UnmarshalJSON(value) == nil {
			return version.Check()
		}
	}
	return nil
}

// ProtectNewer keeps a folder from replacing or removing a JSON or JSONL file of a newer version, among those that stored picks.
func ProtectNewer(files *folder.Folder, stored func(name string) bool) {
	files.Protect(func(name string) error {
		if !strings.HasPrefix(path.Ext(name), ".json") || !stored(name) {
			return nil
		}
		head, _ := files.Head(name, versionReach)
		return checkVersion(head)
	})

}

// settleVersion reports a newer version, which may differ in any way and so is all there is to say of the file.
// It rewrites another spelling of today's version as the schema has it.
func (s *Source) settleVersion(root any, schema string) []schemas.Diagnostic {
	object, _ := root.(Object)
	key, spelling := VersionKey, any(json.Number("1"))
	if schema != "" {
		// The batch picker's files have a key of their own.
		for _, name := range []string{"version", VersionKey} {
			if field := compiled(schema).Properties[name]; field != nil && len(field.Constant) > 0 {
				key, spelling = name, field.Constant[0]
			}
		}
	}
	value, stated := object[key]
	text, _ := json.Marshal(value) // What was decoded can be encoded.
	var version schemas.Version
	if !stated || version.UnmarshalJSON(text) != nil {
		return nil
	}
	if err := version.Check(); err != nil {
		return []schemas.Diagnostic{s.Diagnostic("/"+key, RuleSchema, err.Error(), "Lowering the number by hand may have it misread.")}
	}
	object[key] = spelling
	return nil
}
