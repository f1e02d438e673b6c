package general

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"paperaudit/schemas"
)

// Write writes what [schemas.Encode] would make of [Builder.Bundle], and of its export, one item at a time.
// The bundle of ten thousand trials takes over a gigabyte.
func (b *Builder) Write(bundle, export io.Writer, buildID, createdAt string) error {
	b.identify(buildID, createdAt)
	var links []schemas.SupportLink
	var agreed []schemas.GeneralEvidence
	out := &stream{to: bundle}
	out.text("{\n  \"schema_version\": ")
	value(out, schemas.Bundle{}.SchemaVersion, 1)
	out.text(",\n  \"build_id\": ")
	value(out, schemas.OptionalString(buildID), 1)
	list(out, ",", "exposure_registry", 1, slices.Values(b.exposures.exposures()))
	list(out, ",", "outcome_registry", 1, slices.Values(b.outcomes.outcomes()))
	list(out, ",", "evidence_projections", 1, slices.Values(b.projections))
	list(out, ",", "general_evidence", 1, func(yield func(schemas.GeneralEvidence) bool) {
		for group, err := range b.groups(buildID, createdAt) {
			if out.err = errors.Join(out.err, err); out.err != nil || !yield(group) {
				return
			}
			if links = append(links, supportLinks(group)...); isAgreed(group) {
				agreed = append(agreed, group)
			}
		}
	})
	list(out, ",", "general_evidence_support", 1, slices.Values(links))
	out.text(",\n  \"rag_export\": ")
	b.writeExport(out, agreed, 1)
	out.text("\n}\n")

	out.to = export
	b.writeExport(out, agreed, 0)
	out.text("\n")
	return out.err
}

func (b *Builder) writeExport(out *stream, agreed []schemas.GeneralEvidence, depth int) {
	list(out, "{", "documents", depth+1, func(yield func(schemas.RAGDocument) bool) {
		for document, err := range documents(agreed, b.projections) {
			if out.err = errors.Join(out.err, err); out.err != nil || !yield(document) {
				return
			}
		}
	})
	out.text(newLine(depth) + "}")
}

// stream writes indented JSON, and nothing more after its first error.
type stream struct {
	to  io.Writer
	err error
}

func newLine(depth int) string { return "\n" + strings.Repeat("  ", depth) }

func (s *stream) text(text string) {
	if s.err == nil {
		_, s.err = io.WriteString(s.to, text)
	}
}

func value[T any](s *stream, item T, depth int) {
	data, err := schemas.Encode(&item)
	if s.err = errors.Join(s.err, err); s.err == nil {
		_, s.err = s.to.Write(bytes.ReplaceAll(bytes.TrimSpace(data), []byte("\n"), []byte(newLine(depth))))
	}
}

// list writes a field, after the brace or comma that goes before it.
func list[T any](s *stream, before, name string, depth int, items iter.Seq[T]) {
	s.text(before + newLine(depth) + `"` + name + `": [`)
	separator := ""
	for item := range items {
		s.text(separator + newLine(depth+1))
		if value(s, item, depth+1); s.err != nil {
			return
		}
		separator = ","
	}
	if separator != "" {
		s.text(newLine(depth))
	}
	s.text("]")
}
