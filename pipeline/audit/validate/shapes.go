package validate

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// The limits of a record are a hundred times what a long one has. Items are all those with an id, and the relations.
const (
	maxRecordSize  = 32 << 20
	maxRecordItems = 50_000
)

// ReadRecord parses a record and holds it to its schema, but to no other rule.
func ReadRecord(name string, data []byte, upgrades ...jsonfile.Upgrade) jsonfile.File[schemas.Record] {
	if len(data) > maxRecordSize {
		return jsonfile.Refuse[schemas.Record](name, fmt.Sprintf("the record is larger than the limit of %d MB", maxRecordSize>>20), "Keep the items that matter most.")
	}
	// Few records need other shapes, and accepting those doubles the time.
	if file := jsonfile.Read[schemas.Record](name, data, schemas.RecordSchema, upgrades...); len(file.Problems) == 0 {
		return file
	}
	return jsonfile.Read[schemas.Record](name, data, schemas.RecordSchema, append(upgrades, acceptPlainShapes)...)
}

// DecodeRecord reads a record that has passed validation.
func DecodeRecord(data []byte) (*schemas.Record, error) {
	if record, err := jsonfile.Decode[schemas.Record](data); err == nil {
		return record, nil
	}
	return jsonfile.Decode[schemas.Record](data, acceptPlainShapes)
}

// acceptPlainShapes reads the other forms in which people and models naturally
// write a few fields, where the meaning is beyond doubt.
func acceptPlainShapes(root jsonfile.Object) {
	for _, check := range jsonfile.Objects(root, "verification_checks") {
		labelledValues(check, "inputs")
		if text, isText := check["recomputed"].(string); isText {
			inputs, _ := check["inputs"].([]any)
			check["inputs"], check["recomputed"] = append(inputs, labelled("recomputed", text)), nil
		}
	}
	for _, evidence := range jsonfile.Objects(root, "evidence") {
		labelledValues(evidence, "key_values")
	}
	if bibliographic, ok := root["bibliographic"].(jsonfile.Object); ok {
		// A journal's page range says nothing about how many pages the file has.
		if pageRange.MatchString(jsonfile.Text(bibliographic, "pages")) {
			delete(bibliographic, "pages")
		}
	}
	assessment, _ := root["assessment"].(jsonfile.Object)
	scores, _ := assessment["scores"].(jsonfile.Object)
	for _, dimension := range scores {
		score, _ := dimension.(jsonfile.Object)
		if number, ok := score["score"].(json.Number); ok {
			score["score"] = json.Number(strings.TrimSuffix(number.String(), ".0"))
		}
	}
}

var pageRange = pattern.MustCompile(`^\pL?\d+ ?[-–]+ ?\pL?\d+$`)

func labelled(label string, value any) jsonfile.Object {
	return jsonfile.Object{"label": label, "value": fmt.Sprint(value)}
}

// labelledValues turns a string, a list of strings or an object into a list of labels and values.
func labelledValues(parent jsonfile.Object, key string) {
	switch value := parent[key].(type) {
	case string:
		parent[key] = []any{labelled(strings.ReplaceAll(key, "_", " "), value)}
	case jsonfile.Object:
		list := []any{}
		for _, label := range slices.Sorted(maps.Keys(value)) {
			list = append(list, labelled(label, value[label]))
		}
		parent[key] = list
	case []any:
		for i, item := range value {
			if object, ok := item.(jsonfile.Object); ok {
				jsonfile.NumberAsText(object, "value")
			} else if item != nil {
				value[i] = labelled(strconv.Itoa(i+1), item)
			}
		}
	}
}
