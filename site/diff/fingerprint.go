package diff

import (
	"fmt"
	"strconv"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// Fingerprints names each of the workspace's diagnostics in a way that outlasts moved lines, reordered
// lists and renumbered items: by its file, its rule, its message and the words of the item that it is about.
// Like ones are counted off, so no two are the same.
func Fingerprints(files *folder.Folder, diagnostics []schemas.Diagnostic) []string {
	fingerprints, seen := make([]string, len(diagnostics)), map[string]int{}
	var file string
	var tree jsonfile.Object
	for i, d := range diagnostics {
		if d.Pointer != "" && d.File != file {
			data, _ := files.Read(d.File) // A file that cannot be read or parsed has no items to tell apart.
			file = d.File
			tree, _ = jsonfile.Tree(data)
		}
		place := placeOf(tree, d.Pointer)
		// These point at whichever of several items comes first or last.
		if d.Rule == validate.QuoteUnchecked.ID || d.Rule == "duplicate_id" {
			place = ""
		}
		const length = 32
		sum := folder.Sum(fmt.Appendf(nil, "%q %q %q %q", d.File, d.Rule, digits.ReplaceAllString(d.Message, "0"), place))[:length]
		seen[sum]++
		fingerprints[i] = sum + ":" + strconv.Itoa(seen[sum])
	}
	return fingerprints
}

var digits = pattern.MustCompile(`[0-9]+`)

// namingFields tell a list's items apart, the most lasting first.
var namingFields = []string{"quote", "statement", "title", "term", "reported", "paper_id", "evidence_text", "name", "description"}

// placeOf is a JSON pointer with each index replaced by the words of its item.
func placeOf(tree jsonfile.Object, pointer string) string {
	steps := strings.Split(pointer, "/")[1:]
	var value any = tree
	for i, step := range steps {
		list, isList := value.([]any)
		if !isList {
			object, _ := value.(jsonfile.Object)
			value = object[step]
			continue
		}
		value, steps[i] = nil, ""
		if index, err := strconv.Atoi(step); err == nil && 0 <= index && index < len(list) {
			value = list[index]
		}
		item, _ := value.(jsonfile.Object)
		for _, field := range namingFields {
			if steps[i] == "" {
				steps[i] = jsonfile.Text(item, field)
			}
		}
	}
	return strings.Join(steps, "/")
}
