package jats

import (
	"cmp"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/textenc"
)

// Article is one of a set, as a file of its own.
type Article struct {
	// Name is its id in PubMed Central or PubMed, or else its place in the set. No two of a set have the same.
	Name string
	Data []byte
}

var (
	// articleTag also matches a comment, so that a tag within one is not taken.
	articleTag  = pattern.MustCompile(`(?s)<!--.*?-->|<(/?)(?:\w+:)?article[\s>]`)
	rootElement = pattern.MustCompile(`(?s)<!--.*?-->|<(?:\w+:)?(\w[\w-]*)`)
	archiveID   = pattern.MustCompile(`<article-id pub-id-type=["'](pmc|pmcid|pmid)["']>\s*(?:PMC)?(\d{1,12})\s*<`)
)

// MayBeSet reports whether a file that starts with head wraps its article, as archives do when they serve several.
func MayBeSet(head []byte) bool {
	for _, tag := range rootElement.FindAllStringSubmatch(textenc.Skim(head), 20) {
		if tag[1] != "" {
			return tag[1] != "article"
		}
	}
	return false
}

// Split returns the articles of a set of several, and nil for any other file. It parses nothing, so one damaged article costs no other.
func Split(data []byte) []Article {
	text, _ := textenc.Decode(asDeclared(data)) // Read says what is wrong with it.
	return split(text)
}

func split(text string) (articles []Article) {
	if !MayBeSet([]byte(text[:min(len(text), 16<<10)])) || strings.Count(text, "front>") <= 2 { // Counting is much quicker than matching.
		return nil
	}
	var texts []string
	start, first := -1, -1
	for _, tag := range articleTag.FindAllStringSubmatchIndex(text, -1) {
		switch isEnd := tag[3] > tag[2]; {
		case tag[2] < 0:
		case isEnd && start >= 0:
			texts, start = append(texts, text[start:tag[0]+strings.IndexByte(text[tag[0]:], '>')+1]), -1
		case !isEnd && start >= 0: // The one before was cut short.
			texts, start = append(texts, text[start:tag[0]]), tag[0]
		case !isEnd:
			if start = tag[0]; first < 0 {
				first = start
			}
		}
	}
	if start >= 0 {
		texts = append(texts, text[start:])
	}
	if len(texts) < 2 {
		return nil
	}
	prologue, taken := "", map[string]bool{}
	if declared := entityDeclaration.FindAllString(text[:first], -1); declared != nil {
		prologue = "<!DOCTYPE article [" + strings.Join(declared, ">") + ">]>"
	}
	for i, own := range texts {
		name := nameOf(own)
		if name == "" || taken[name] {
			name = strconv.Itoa(i + 1)
		}
		articles, taken[name] = append(articles, Article{name, []byte(prologue + own)}), true
	}
	return articles
}

func nameOf(article string) string {
	front, _, _ := strings.Cut(article, "</article-meta>")
	ids := map[string]string{}
	for _, id := range archiveID.FindAllStringSubmatch(front, -1) {
		kind := strings.ToUpper(strings.Replace(id[1], "pmcid", "pmc", 1))
		ids[kind] = cmp.Or(ids[kind], kind+id[2])
	}
	return cmp.Or(ids["PMC"], ids["PMID"])
}
