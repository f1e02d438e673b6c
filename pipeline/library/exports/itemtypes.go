package exports

import (
	"strings"
	"sync"
)

// typeNames lists, for each of Zotero's item types, what the other formats call it.
// One table serves all, since no name means different things in two, except CSL's "article".
var typeNames = map[string]string{
	"journalArticle": "article, article-journal, journal article, electronic article, jour, ejour, jfull, abst, inpr, review, review-book, " +
		"periodical, suppperiodical",
	"book":                "book, mvbook, booklet, collection, mvcollection, proceedings, mvproceedings, reference, ebook, edbook, edited book, ser, classic",
	"bookSection":         "inbook, incollection, bookinbook, suppbook, chapter, chap, echap, book section, book chapter",
	"conferencePaper":     "inproceedings, conference, paper-conference, conf, cpaper, conference paper, conference proceedings",
	"thesis":              "thesis, phdthesis, mastersthesis, thes",
	"report":              "report, techreport, manual, rprt, govdoc, government document",
	"preprint":            "preprint",
	"manuscript":          "unpublished, manuscript, unpb, unpd, manscpt, unpublished work",
	"webpage":             "online, electronic, www, webpage, elec, web, web page",
	"blogPost":            "post-weblog, blog",
	"forumPost":           "post",
	"magazineArticle":     "article-magazine, mgzn, magazine, magazine article",
	"newspaperArticle":    "article-newspaper, news, newspaper, newspaper article",
	"encyclopediaArticle": "inreference, entry, entry-encyclopedia, encyc, encyclopedia",
	"dictionaryEntry":     "entry-dictionary, dict",
	"dataset":             "dataset, data, dbase, aggr",
	"computerProgram":     "software, comp, computer program",
	"patent":              "patent, pat",
	"standard":            "standard, stand",
	"presentation":        "speech, slide",
	"letter":              "letter, personal_communication, pcomm",
	"interview":           "interview",
	"case":                "jurisdiction, legal_case, case",
	"statute":             "legislation, stat",
	"bill":                "bill",
	"hearing":             "hearing, hear",
	"map":                 "map",
	"artwork":             "artwork, graphic, art",
	"film":                "movie, motion_picture, mpct",
	"videoRecording":      "video, broadcast",
	"audioRecording":      "audio, music, song, sound",
}

var typesByName = sync.OnceValue(func() map[string]string {
	types := map[string]string{}
	for itemType, names := range typeNames {
		for name := range strings.SplitSeq(names, ", ") {
			types[name] = itemType
		}
	}
	return types
})

// itemType returns Zotero's name for the first of these that has one, or "".
func itemType(names ...string) string {
	for _, name := range names {
		if found := typesByName()[strings.ToLower(strings.TrimSpace(name))]; found != "" {
			return found
		}
	}
	return ""
}
