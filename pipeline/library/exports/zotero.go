package exports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

// mainRoles are the creators whom Zotero files a work under, each for its own item types.
var mainRoles = []string{
	"", "author", "artist", "cartographer", "director", "interviewee", "inventor", "performer", "podcaster", "presenter", "programmer", "sponsor",
}

func isZoteroItem(item placedObject) bool { return zoteroFields(item.object).text("itemType") != "" }

// zoteroFields unwraps an item of Zotero's web API.
func zoteroFields(item object) object {
	if data := item.child("data"); data != nil {
		return data
	}
	return item
}

func (e *Export) readZotero(items []placedObject, root object) {
	e.Format = "Better BibTeX JSON"
	collections := readCollections(root)
	e.Collections = slices.SortedFunc(maps.Values(collections.byKey), slices.Compare)
	// The web API lists an attachment beside its item, and not within it.
	filesOf := map[string][]string{}
	for _, item := range items {
		if fields := zoteroFields(item.object); fields.text("parentItem") != "" {
			filesOf[fields.text("parentItem")] = append(filesOf[fields.text("parentItem")], zoteroFile(fields))
		}
	}
	for _, item := range items {
		fields := zoteroFields(item.object)
		r := zoteroRecord(fields)
		if slices.Contains([]string{"note", "annotation", "attachment"}, r.itemType) {
			if fields.text("parentItem") == "" {
				e.Report(schemas.LevelNote, ruleUntidy, item.line, fmt.Sprintf("a standalone %s is no work, and was left out", r.itemType),
					"To import it, give it a parent item in Zotero.")
			}
			continue
		}
		r.line, r.files = item.line, append(r.files, filesOf[r.itemKey]...)
		for _, key := range fields.texts("collections") {
			if path := collections.byKey[key]; path != nil {
				r.collections = append(r.collections, path)
			}
		}
		for _, id := range fields.texts("itemID", "itemKey", "key") {
			r.collections = append(r.collections, collections.byItem[id]...)
		}
		e.add(r)
	}
}

func zoteroRecord(item object) record {
	r := record{
		key: item.text("citationKey", "citekey"), itemKey: item.text("itemKey", "key"), itemType: item.text("itemType"),
		title: item.text("title", "caseName", "nameOfAct", "subject"), abstract: item.text("abstractNote"),
		venue: item.text("publicationTitle", "proceedingsTitle", "bookTitle", "encyclopediaTitle", "dictionaryTitle", "websiteTitle", "blogTitle",
			"conferenceName", "journalAbbreviation", "repository", "university", "institution", "publisher"),
		volume: item.text("volume"), pages: item.text("pages"),
		dates: item.texts("date", "dateDecided", "dateEnacted", "issueDate", "year"),
		dois:  item.texts("DOI", "doi"), urls: item.texts("url"), notes: item.texts("extra"), tags: item.texts("tags"), files: item.texts("attachments"),
	}
	for _, tag := range item.children("tags") {
		r.tags = append(r.tags, tag.text("tag"))
	}
	for _, attachment := range item.children("attachments") {
		r.files = append(r.files, zoteroFile(attachment))
	}
	for _, creator := range item.children("creators") {
		name := schemas.Creator{Family: creator.text("name")}
		if name.Family == "" {
			name = schemas.Creator{Family: creator.text("lastName", "family"), Given: creator.text("firstName", "given")}
		}
		switch role := words.Fold(creator.text("creatorType")); {
		case slices.Contains(mainRoles, role):
			r.authors = append(r.authors, name)
		case role == "editor":
			r.editors = append(r.editors, name)
		default:
			r.otherCreators = append(r.otherCreators, name)
		}
	}
	return r
}

func zoteroFile(attachment object) string {
	if name := attachment.text("filename"); name != "" && attachment.text("path", "localPath") == "" {
		return "storage/" + attachment.text("key") + "/" + name
	}
	return attachment.text("path", "localPath", "defaultPath")
}

type zoteroCollections struct {
	byKey  map[string]schemas.CollectionPath
	byItem map[string][]schemas.CollectionPath
}

// readCollections takes a collection's parent from its own field, or else from the parent's list of children.
func readCollections(root object) zoteroCollections {
	all := map[string]object{}
	for key := range root.child("collections") {
		all[key] = root.child("collections").child(key)
	}
	if len(all) == 0 {
		for _, collection := range root.children("collections") {
			all[collection.text("key")] = collection
		}
	}
	keys, parents := slices.Sorted(maps.Keys(all)), map[string]string{}
	for _, key := range keys {
		parents[key] = cmp.Or(all[key].text("parent", "parentCollection"), parents[key])
		for _, child := range all[key].texts("collections") {
			parents[child] = cmp.Or(parents[child], key)
		}
	}
	found := zoteroCollections{map[string]schemas.CollectionPath{}, map[string][]schemas.CollectionPath{}}
	for _, key := range keys {
		var path schemas.CollectionPath
		var seen []string
		for at := key; all[at] != nil && !slices.Contains(seen, at) && len(seen) < maxCollectionDepth; at = parents[at] {
			path, seen = slices.Insert(path, 0, cmp.Or(words.Clean(all[at].text("name")), at)), append(seen, at)
		}
		if path == nil {
			continue
		}
		found.byKey[key] = path
		for _, id := range all[key].texts("items") {
			found.byItem[id] = append(found.byItem[id], path)
		}
	}
	return found
}
