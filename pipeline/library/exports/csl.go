package exports

import (
	"cmp"
	"regexp"
	"strings"

	"paperaudit/schemas"
)

// zoteroID matches what Zotero gives as the id of an item that has no citekey, and holds its item key.
var zoteroID = regexp.MustCompile(`^(?:https?://.*/items|\d+)/([A-Z0-9]{8})$`)

func (e *Export) readCSL(items []placedObject) {
	e.Format = "CSL JSON"
	for _, item := range items {
		r := record{
			line: item.line, itemType: itemType(item.text("type")),
			title: withSubtitle(item.text("title", "title-short"), item.text("subtitle")), abstract: item.text("abstract"),
			venue:  item.text("container-title", "event-title", "event", "container-title-short", "journalAbbreviation", "publisher"),
			volume: item.text("volume"), pages: item.text("page"),
			authors: cslNames(item.object, "author"), editors: cslNames(item.object, "editor"),
			otherCreators: cslNames(item.object, "director", "composer", "compiler", "translator", "contributor"),
			dates:         cslDates(item.object), dois: item.texts("DOI", "doi"), urls: item.texts("URL", "url"),
			notes: item.texts("note"), tags: item.texts("categories"), files: item.texts("file"),
		}
		if item.text("type") == "article" && item.text("container-title") == "" {
			r.itemType = "preprint"
		}
		for _, keywords := range item.texts("keyword", "keywords") {
			r.tags = append(r.tags, strings.FieldsFunc(keywords, func(r rune) bool { return r == ',' || r == ';' })...)
		}
		id := item.text("id")
		if match := zoteroID.FindStringSubmatch(id); match != nil {
			r.itemKey, id = match[1], ""
		} else if webAddress.MatchString(id) {
			r.urls, id = append(r.urls, id), ""
		}
		r.key = cmp.Or(item.text("citation-key", "citationKey"), noted(item.text("note"), "citation key"), id)
		e.add(r)
	}
}

func cslNames(item object, roles ...string) (creators []schemas.Creator) {
	for _, role := range roles {
		for _, name := range item.children(role) {
			family := withParticle(name.text("dropping-particle"), withParticle(name.text("non-dropping-particle"), name.text("family")))
			creators = append(creators, schemas.Creator{Family: cmp.Or(family, name.text("literal", "name")), Given: name.text("given"), Suffix: name.text("suffix")})
		}
		for _, names := range item.texts(role) {
			creators = append(creators, parseNames(names)...)
		}
	}
	return creators
}

func withParticle(particle, family string) string {
	if particle == "" || strings.TrimRight(particle, "'’-") != particle {
		return particle + family
	}
	return particle + " " + family
}

func cslDates(item object) (dates []string) {
	for _, key := range []string{"issued", "published", "published-print", "published-online", "year", "event-date"} {
		dates = append(dates, item.texts(key)...)
		for _, date := range item.children(key) {
			// The parts are a list of dates, each a list that starts with its year. Some programs leave out the outer list.
			if parts, _ := date["date-parts"].([]any); len(parts) > 0 {
				dates = append(dates, object{"first": parts[0]}.text("first"))
			}
			dates = append(dates, date.texts("year", "raw", "literal", "edtf")...)
		}
	}
	return dates
}
