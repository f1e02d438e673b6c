// Package edits lists every difference between two values, with the old and the new words.
//
// It walks the values by reflection, so a field that is added to them later is compared without anyone thinking of it.
// Only spacing, the order of lists and the numbering of items count for nothing.
package edits

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/wording"
)

// node is a text, or has fields or items. The zero node stands for any empty value.
type node struct {
	name, text    string
	fields, items []node
}

func (n node) isEmpty() bool { return n.text == "" && len(n.fields)+len(n.items) == 0 }

func (n node) field(name string) node {
	if at := slices.IndexFunc(n.fields, func(f node) bool { return f.name == name }); at >= 0 {
		return n.fields[at]
	}
	return node{name: name}
}

func (n node) id() string { return n.field("ID").text }

// numbering are the fields that only count or locate what other fields say.
var numbering = []string{
	"Block.Order", "Block.Regions", "Paper.Sections", "Check.Marks", "Place.Marks", "Diagnostic.Line", "Diagnostic.Column", "Diagnostic.Pointer",
	"Outline.Anchors", "Reply.Anchors", "Reply.Key", "NumberSource.Quote", "PaperEvidence.Anchors", "PaperEvidence.Projections",
}

// madeID is the id of a block, or one that is a hash of other fields.
var madeID = pattern.MustCompile(`:b\d+$|[0-9a-f]{32}$`)

func treeOf(name string, v reflect.Value) node {
	n := node{name: name}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return treeOf(name, v.Elem())
		}
	case reflect.Struct:
		n.fields = fieldsOf(v)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if item := treeOf(name, v.Index(i)); !item.isEmpty() {
				n.items = append(n.items, item)
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			n.fields = append(n.fields, treeOf(fmt.Sprint(key), value))
		}
		slices.SortFunc(n.fields, func(a, b node) int { return strings.Compare(a.name, b.name) })
	case reflect.Func, reflect.Invalid:
	default:
		if n.text = wording.OneLine(fmt.Sprint(v)); strings.HasSuffix(strings.TrimSuffix(name, "s"), "ID") && madeID.MatchString(n.text) {
			n.text = ""
		}
	}
	return n
}

func fieldsOf(v reflect.Value) (fields []node) {
	for field, value := range v.Fields() {
		if !field.IsExported() || value.IsZero() || slices.Contains(numbering, v.Type().Name()+"."+field.Name) {
			continue
		}
		if child := treeOf(field.Name, value); field.Anonymous && child.text == "" {
			fields = append(fields, child.fields...)
		} else if !child.isEmpty() {
			fields = append(fields, child)
		}
	}
	return fields
}

// words are all of a node's texts, each under its name unless that is Words. Those of a list are sorted.
func (n node) words() string {
	var parts []string
	for _, f := range n.fields {
		switch f.name {
		case "ID":
		case "Words":
			parts = append(parts, f.words())
		default:
			parts = append(parts, label(f.name)+": "+f.words())
		}
	}
	if len(n.fields) > 0 {
		return strings.Join(parts, "; ")
	}
	for _, item := range n.items {
		parts = append(parts, item.words())
	}
	slices.Sort(parts)
	return n.text + strings.Join(parts, " | ")
}

var wordStart = pattern.MustCompile(`([a-z])([A-Z])`)

// label spells a field's name as words.
func label(name string) string { return strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2")) }
