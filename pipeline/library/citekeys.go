package library

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
)

// A made key has so many words of the title, as Better BibTeX's have, each of at most so many letters.
const (
	keyWords      = 3
	maxKeyWordLen = 24
)

// smallWords are those that a key leaves out of a title.
const smallWords = " a an and are as at by das de der die do does for from in is la le les of on or the to with "

// madeKey depends on the entry alone: "okaforSleepMemoryAdults2020".
func madeKey(entry *Entry) string {
	key, words := "", 0
	if len(entry.Authors) > 0 {
		key = fmt.Sprintf("%.*s", maxKeyWordLen, strings.ReplaceAll(fold(entry.Authors[0].Family), " ", ""))
	}
	for word := range strings.FieldsSeq(fold(entry.Title)) {
		if words < keyWords && !strings.Contains(smallWords, " "+word+" ") {
			letters := []rune(word)
			if key != "" {
				letters[0] = unicode.ToUpper(letters[0])
			}
			key, words = key+string(lists.First(letters, maxKeyWordLen)), words+1
		}
	}
	if key = cmp.Or(key, "untitled"); entry.Year != 0 {
		key += strconv.Itoa(int(entry.Year))
	}
	return key
}

// fingerprint tells apart works that would get one key, whatever their order in the export.
func (k known) fingerprint() string {
	return shortHash(cmp.Or(k.doi, k.shortDOI, fmt.Sprintln(k.title, k.surname, k.year, k.position)))
}

func shortHash(text string) string { return folder.Sum([]byte(text))[:6] }

// keyring counts how often each key has been asked for.
type keyring map[string]int

// claim returns the key if it is free, and otherwise one like it.
func (r keyring) claim(key string, entry known) string {
	if r[key] > 0 {
		key += "-" + entry.fingerprint()
	}
	for base := key; r[key] > 0; {
		r[base]++
		key = base + "-" + strconv.Itoa(r[base])
	}
	r[key]++
	return key
}

func (r keyring) reserve(keys []string) {
	for _, key := range keys {
		r[key] = max(r[key], 1)
	}
}
