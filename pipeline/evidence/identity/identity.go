// Package identity derives the ids of evidence from its content. Other
// producers derive the same ids, so every byte that is hashed is part of the format.
package identity

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

// Map is the id of an experiment map.
func Map(m schemas.ExperimentMap) string {
	content := struct {
		Scopes   []schemas.Scope `json:"experiment_scopes"`
		Unmapped []string        `json:"unmapped_block_ids"`
	}{m.ExperimentScopes, m.UnmappedBlockIDs}
	return "experiment_map_" + hash("experiment_map", m.PaperID, Tree(content))
}

// Finding is the id of the finding at a position, from 0, within its packet. The record is its [Tree], with or without an id.
func Finding(paperID, studyID string, position int, record map[string]any) string {
	record = maps.Clone(record)
	delete(record, "canonical_evidence_id")
	return "canonical_evidence_" + hash(paperID, studyID, json.Number(strconv.Itoa(position)), record)
}

// Projection is the id of a finding as it bears on one outcome.
func Projection(buildID, findingID string, question schemas.Question) string {
	return "projection_" + inBuild(buildID, findingID, orNull(question.ExposureID), orNull(question.OutcomeID))
}

// Group is the id of a group of general evidence.
func Group(buildID string, q schemas.Question) string {
	context := string(Compact(Tree(q.ContextIdentity)))
	return "general_evidence_" + inBuild(buildID, orNull(q.ExposureID), orNull(q.OutcomeID), string(q.Organism), orNull(q.PopulationScope), context)
}

// Build is the id of a corpus build, given the [Compact] form of its findings
// sorted by id and of its maps sorted by paper. Synonyms count only if there are any.
func Build(findings, experimentMaps [][]byte, synonyms map[string][]string) string {
	sum := sha256.New()
	for i, list := range [][][]byte{findings, experimentMaps} {
		sum.Write([]byte([]string{"[[", "],["}[i]))
		for j, item := range list {
			sum.Write(append([]byte(",")[:min(j, 1)], item...))
		}
	}
	sum.Write([]byte("]"))
	if len(synonyms) > 0 {
		sum.Write(append([]byte(","), Compact(Tree(synonyms))...))
	}
	sum.Write([]byte("]"))
	return "evidence_build_" + hex.EncodeToString(sum.Sum(nil))
}

// inBuild leaves out the build where there is none, as in the bundle of one paper.
func inBuild(buildID string, parts ...any) string {
	if buildID == "" {
		return hash(parts...)
	}
	return hash(append([]any{buildID}, parts...)...)
}

func orNull(text schemas.OptionalString) any {
	if text == "" {
		return nil
	}
	return string(text)
}

func hash(parts ...any) string { return folder.Sum(Compact(parts)) }

// Tree is a struct or a map as it would be read back from its file, with numbers as written.
func Tree[T any](value T) (tree map[string]any) {
	data, _ := schemas.Encode(&value) // The contracts hold nothing that JSON cannot.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&tree)
	return tree
}

// Compact writes a tree with sorted keys, no spaces, and no more escapes than JSON requires.
// The standard encoder will not do: it always escapes U+2028 and U+2029.
func Compact(tree any) []byte { return appendCompact(nil, tree) }

func appendCompact(out []byte, tree any) []byte {
	switch value := tree.(type) {
	case nil:
		return append(out, "null"...)
	case string:
		return appendString(out, value)
	case json.RawMessage:
		return append(out, value...)
	case []any:
		out = append(out, '[')
		for _, item := range value {
			out = append(appendCompact(out, item), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	case map[string]any:
		out = append(out, '{')
		for _, key := range slices.Sorted(maps.Keys(value)) {
			out = append(appendCompact(append(appendString(out, key), ':'), value[key]), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}')
	default:
		return fmt.Append(out, value)
	}
}

var shortEscapes = map[byte]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, c := range []byte(text) {
		switch {
		case c >= ' ' && c != '"' && c != '\\':
			out = append(out, c)
		case shortEscapes[c] != 0:
			out = append(out, '\\', shortEscapes[c])
		default:
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return append(out, '"')
}
