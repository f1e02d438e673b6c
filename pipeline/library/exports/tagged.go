package exports

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"paperaudit/pipeline/library/bibtex"
)

// dialect is a format whose lines each start with a tag. A line without one goes on from the line before.
type dialect struct {
	name string
	// line matches a tag in any of its groups but the last, which is the value.
	line *regexp.Regexp
	// opener is the tag that starts a record, and closer the one, if any, that ends it.
	opener, closer string
	record         func(tags) record
}

var dialects = []dialect{
	// The standard has two spaces before the hyphen and one after. Editors and mail programs lose some,
	// but only a tag that we read may lack them, since a wrapped line can start with "UK - ".
	{"RIS", regexp.MustCompile(`^(?:([A-Z][A-Z0-9])  -|\s*(` + risTags + `)\s*[-–](?:\s|$)|(ER)$)(.*)`), "TY", "ER", risRecord},
	{"PubMed", regexp.MustCompile(`^([A-Z]{2,4}) {0,2}[-–](?: |$)(.*)`), "PMID", "", pubMedRecord},
	{"EndNote", regexp.MustCompile(`^(%\S)(?: |$)(.*)`), "%0", "", endNoteRecord},
}

func (d dialect) split(line string) (tag, value string) {
	if match := d.line.FindStringSubmatch(strings.TrimRight(line, " \t\n")); match != nil {
		last := len(match) - 1
		return strings.Join(match[1:last], ""), strings.TrimSpace(match[last])
	}
	return "", strings.TrimSpace(line)
}

// taggedDialectOf goes by whichever opens first, a record or a BibTeX entry, since an abstract can quote either.
func taggedDialectOf(text string) (dialect, bool) {
	for line := range strings.Lines(text) {
		if bibtex.Is(line) {
			break
		}
		for _, d := range dialects {
			if tag, _ := d.split(line); tag == d.opener {
				return d, true
			}
		}
	}
	return dialect{}, false
}

// tags are one record's values, in the file's order.
type tags []tagged

type tagged struct {
	tag string
	// lines has the value, and then the lines that go on from it.
	lines []string
}

// all returns the values of the tags, in the file's order.
func (t tags) all(names ...string) (values []string) {
	for _, field := range t {
		if value := strings.TrimSpace(strings.Join(field.lines, "\n")); value != "" && slices.Contains(names, field.tag) {
			values = append(values, value)
		}
	}
	return values
}

// ranked is [tags.all] in the order of the names.
func (t tags) ranked(names ...string) (values []string) {
	for _, name := range names {
		values = append(values, t.all(name)...)
	}
	return values
}

func (t tags) first(names ...string) string {
	return cmp.Or(t.ranked(names...)...)
}

// listed is [tags.all] for tags of which each line, and each part between semicolons, is a value of its own.
func (t tags) listed(names ...string) (values []string) {
	for line := range strings.Lines(strings.Join(t.all(names...), "\n")) {
		for value := range strings.SplitSeq(strings.TrimSpace(line), "; ") {
			values = append(values, strings.TrimSuffix(value, ";"))
		}
	}
	return values
}

// paths is [tags.listed] for the names of files.
func (t tags) paths(names ...string) (values []string) {
	for line := range strings.Lines(strings.Join(t.all(names...), "\n")) {
		values = append(values, splitPaths(strings.TrimSpace(line))...)
	}
	return values
}

func (e *Export) readTagged(text string, d dialect) {
	e.Format = d.name
	var fields tags
	number, start := 0, 0
	finish := func(closed bool) {
		if len(fields) > 0 {
			e.addTagged(d, fields, start, closed)
		}
		fields = nil
	}
	for line := range strings.Lines(text) {
		number++
		tag, value := d.split(line)
		// A few programs write other tags, such as ID, before the opener.
		if tag == d.opener && (d.closer == "" || len(fields.all(d.opener, "TI", "T1")) > 0) {
			finish(false)
		}
		switch {
		case tag == "" && len(fields) > 0:
			last := &fields[len(fields)-1]
			last.lines = append(last.lines, value)
		case tag == "": // Databases put headings and numbers between records.
		case tag == d.closer:
			finish(true)
		case len(fields) == 0:
			start = number
			fallthrough
		default:
			fields = append(fields, tagged{tag, []string{value}})
		}
	}
	finish(false)
}

func (e *Export) addTagged(d dialect, fields tags, line int, closed bool) {
	r := d.record(fields)
	r.line = line
	before := len(e.Items)
	if e.add(r); len(e.Items) == before {
		return
	}
	if fields.first(d.opener) == "" {
		e.warn(line, r.key, "there is no "+d.opener+" line", "Start the record with one.")
	}
	if d.closer != "" && !closed {
		e.warn(line, r.key, "there is no "+d.closer+" line, so the record may be cut short", "Check it, and end it with one.")
	}
}
