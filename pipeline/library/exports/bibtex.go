package exports

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/library/bibtex"
	"paperaudit/schemas"
)

// maxAncestors is more than any chain of crossref has, and ends one that goes round in a circle.
const maxAncestors = 8

// fields are a BibTeX entry's, still in TeX.
type fields map[string]string

// first returns the first of the named fields that has a value.
func (f fields) first(names ...string) string {
	for _, name := range names {
		if strings.Trim(f[name], "{} \t\n") != "" {
			return f[name]
		}
	}
	return ""
}

func (f fields) text(names ...string) string { return bibtex.Text(f.first(names...)) }

func (f fields) each(convert func(string) string, names ...string) (values []string) {
	for _, name := range names {
		for line := range strings.SplitSeq(f[name], `\\`+"\n") {
			values = append(values, convert(line))
		}
	}
	return values
}

func (e *Export) readBibTeX(text string) {
	e.Format = "BibTeX"
	file := bibtex.Parse(text)
	for _, problem := range file.Problems {
		if problem.Lost {
			e.lose(problem.Line, problem.Key, problem.Message, problem.Remedy)
		} else {
			e.warn(problem.Line, problem.Key, problem.Message, problem.Remedy)
		}
	}
	byKey := map[string]fields{}
	for _, entry := range file.Entries {
		byKey[strings.ToLower(entry.Key)] = entry.Fields
	}
	groups := readGroups(file.Comments)
	e.Collections = groups.all
	for _, entry := range file.Entries {
		if entry.Type == "xdata" || entry.Type == "set" || entry.Type == "ieeetranbstctl" || entry.Type == "control" {
			continue // These hold settings or shared fields, and are no works.
		}
		all := fields(maps.Clone(entry.Fields))
		if missing := all.inherit(byKey); missing != "" {
			e.warn(entry.Line, entry.Key, "the cross-reference to "+called(missing)+" leads nowhere", "Export that entry too.")
		}
		r := all.record(entry)
		r.collections = groups.of(entry.Key, all.first("groups", "mendeley-groups"))
		e.add(r)
	}
}

// inherit fills in what the entry's ancestors say of where and when it appeared, and returns the key of one that is missing.
// A parent's DOI, abstract and files are its own: a chapter that took them would be taken for the book.
func (f fields) inherit(byKey map[string]fields) (missing string) {
	queue := strings.Split(f["xdata"]+","+f.first("crossref", "xref"), ",")
	for taken := 0; len(queue) > 0 && taken < maxAncestors; queue = queue[1:] {
		key := bibtex.Verbatim(queue[0])
		parent, found := byKey[strings.ToLower(key)]
		if key == "" || !found {
			missing = cmp.Or(missing, key)
			continue
		}
		dated := f.first("year", "date") != ""
		for _, name := range []string{"author", "editor", "journal", "journaltitle", "booktitle", "publisher", "volume", "year", "date"} {
			if f[name] == "" && (!dated || name != "year" && name != "date") {
				f[name] = parent[name]
			}
		}
		f["booktitle"] = cmp.Or(f["booktitle"], parent["title"])
		queue, taken = append(queue, parent["crossref"]), taken+1
	}
	return missing
}

func (f fields) record(entry bibtex.Entry) record {
	r := record{
		line: entry.Line, key: entry.Key, itemType: itemType(f.text("entrysubtype"), entry.Type),
		title: withSubtitle(f.text("title"), f.text("subtitle")), abstract: f.text("abstract"),
		venue:  f.text("journaltitle", "journal", "booktitle", "eventtitle", "school", "institution", "publisher", "organization"),
		volume: f.text("volume"), pages: f.text("pages"),
		authors: bibNames(f.first("author", "authors")), editors: bibNames(f["editor"]),
		otherCreators: bibNames(f.first("translator", "collaborator", "book-group-author", "group-author")),
		dates:         f.each(bibtex.Text, "date", "year", "early access date", "eventdate"),
		dois:          f.each(bibtex.Verbatim, "doi"), urls: f.each(bibtex.Verbatim, "url", "ee", "link", "bdsk-url-1"),
		notes: f.each(verbatimLines, "note", "annotation", "annote", "extra", "howpublished", "addendum"),
		tags:  bibKeywords(f), files: bibFiles(f),
	}
	if entry.Type == "inbook" && f["booktitle"] == "" && strings.Contains(f.text("chapter"), " ") {
		r.title, r.venue = f.text("chapter"), r.title // In BibTeX's own @inbook, the title is the book's.
	}
	if address := bibtex.Verbatim(f["howpublished"]); webAddress.MatchString(address) {
		r.urls = append(r.urls, address)
	}
	if r.itemType == "" || r.itemType == "webpage" {
		if strings.EqualFold(f.text("archiveprefix", "eprinttype", "publisher"), "arxiv") || strings.Contains(strings.ToLower(f["doi"]), "10.48550/arxiv.") {
			r.itemType = "preprint"
		}
	}
	return r
}

func verbatimLines(tex string) string {
	return strings.Join(lists.Map(slices.Collect(strings.Lines(tex)), bibtex.Verbatim), "\n")
}

func withSubtitle(title, subtitle string) string {
	switch {
	case title == "" || subtitle == "":
		return title + subtitle
	case strings.ContainsAny(title[len(title)-1:], ".:?!"):
		return title + " " + subtitle
	}
	return title + ": " + subtitle
}

// namePart matches a part of BibLaTeX's extended form: "family=Dijk, given=Ada, prefix=van".
var namePart = regexp.MustCompile(`\b(family|given|prefix|suffix)\s*=\s*([^,]*)`)

// invertedNames matches a list of people, which braces around the whole field do not make an organisation.
var invertedNames = regexp.MustCompile(`^[^,]+, [^,]+(?: and [^,]+, [^,]+)+$`)

func bibNames(tex string) (creators []schemas.Creator) {
	list := bibtex.Guarded(tex)
	plainList := bibtex.Unguarded(list)
	if invertedNames.MatchString(plainList) && !strings.Contains(list, " ") && !organisation.MatchString(words.Fold(plainList)) {
		list = plainList
	}
	if !namePart.MatchString(list) {
		creators = parseNames(list)
	} else {
		for _, name := range nameBreak.Split(list, -1) {
			creators = append(creators, extendedName(name))
		}
	}
	for i, c := range creators {
		creators[i] = schemas.Creator{Family: bibtex.Unguarded(c.Family), Given: bibtex.Unguarded(c.Given), Suffix: bibtex.Unguarded(c.Suffix)}
	}
	return creators
}

func extendedName(name string) schemas.Creator {
	parts := map[string]string{}
	for _, match := range namePart.FindAllStringSubmatch(name, -1) {
		parts[match[1]] = match[2]
	}
	if len(parts) == 0 {
		return parseName(name)
	}
	return schemas.Creator{Family: withParticle(parts["prefix"], parts["family"]), Given: parts["given"], Suffix: parts["suffix"]}
}

// bibKeywords splits at semicolons where there are any, since a keyword may then hold a comma.
func bibKeywords(f fields) (tags []string) {
	for _, name := range []string{"keywords", "keyword", "author_keywords", "keywords-plus", "mendeley-tags"} {
		tex := strings.TrimSpace(f[name])
		if inner, wrapped := strings.CutPrefix(tex, "{"); wrapped && !strings.Contains(inner, "{") && strings.HasSuffix(inner, "}") {
			tex = inner // Web of Science doubles every field's braces.
		}
		if !strings.ContainsAny(tex, ",;") {
			tex = strings.ReplaceAll(tex, "\n", ";") // EndNote gives each a line.
		}
		list, separator := bibtex.Guarded(tex), ","
		if strings.Contains(list, ";") {
			separator = ";"
		}
		for tag := range strings.SplitSeq(list, separator) {
			tags = append(tags, bibtex.Unguarded(tag))
		}
	}
	return tags
}
