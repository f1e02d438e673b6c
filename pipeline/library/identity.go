package library

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
)

// rowNumber matches the keys that only count a file's records. They say nothing of which work an entry is.
var rowNumber = pattern.MustCompile(`(?i)^(?:RN|ITEM-|ref)?\d{1,6}$`)

// identity is what tells one work from another, in a form that every format agrees on.
type identity struct {
	doi, shortDOI, title, surname string
	year                          int
	// position is where in which volume of which journal the work starts, if all that is known.
	position string
}

func identityOf(entry *Entry) identity {
	id := identity{doi: entry.RegisteredDOI(), title: fold(entry.Title), surname: surname(entry), year: int(entry.Year)}
	if entry.DOI != id.doi {
		id.shortDOI = entry.DOI
	}
	firstPage, _, _ := strings.Cut(fold(entry.Pages), " ")
	id.position = signature(fold(entry.Venue), fold(entry.Volume), firstPage)
	return id
}

// surname is the last word of the first author's family name, which no way of filing particles changes.
func surname(entry *Entry) string {
	if len(entry.Authors) == 0 {
		return ""
	}
	family := fold(entry.Authors[0].Family)
	return family[strings.LastIndexByte(family, ' ')+1:]
}

// signature joins parts, or is "" when one is missing.
func signature(parts ...string) string {
	if slices.Contains(parts, "") {
		return ""
	}
	return strings.Join(parts, "\x00")
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

func agree(a, b string) bool { return a != "" && a == b }

func (a identity) compactTitle() string { return strings.ReplaceAll(a.title, " ", "") }

// similarTitle holds when over half the words of the longer title are in the other, or one starts with the other.
func (a identity) similarTitle(b identity) bool {
	if strings.HasPrefix(a.compactTitle(), b.compactTitle()) || strings.HasPrefix(b.compactTitle(), a.compactTitle()) {
		return true
	}
	first, second := distinct(strings.Fields(a.title)), distinct(strings.Fields(b.title))
	shared, _ := partition(first, second)
	return 2*len(shared) > max(len(first), len(second))
}

func (a identity) sameDOI(b identity) bool {
	return agree(a.doi, b.doi) || agree(a.shortDOI, b.shortDOI)
}

func (a identity) otherDOI(b identity) bool {
	return !a.sameDOI(b) && (differ(a.doi, b.doi) || differ(a.shortDOI, b.shortDOI))
}

// same is strict enough to make one entry of two that an export gives under one key.
func (a identity) same(b identity) bool {
	return !a.otherDOI(b) && a.compactTitle() == b.compactTitle() && (a.sameDOI(b) || !differ(a.surname, b.surname) && a.year == b.year)
}

// edited is lenient: under one key, an entry is the same work unless its title and something else say otherwise.
func (a identity) edited(b identity) bool {
	return a.sameDOI(b) || a.similarTitle(b) || !a.otherDOI(b) && !differ(a.surname, b.surname)
}

// numeral matches what tells the parts of a series apart.
var numeral = pattern.MustCompile(`\d+|\b[ivx]+\b`)

// retitled holds when b could be a with its title edited, and is not the next of a series.
func (a identity) retitled(b identity) bool {
	return !a.otherDOI(b) && !differ(a.position, b.position) && a.similarTitle(b) &&
		slices.Equal(numeral.FindAllString(a.title, -1), numeral.FindAllString(b.title, -1))
}

// known is an entry with its identity.
type known struct {
	*Entry
	identity
}

func knownOf(entry *Entry) known { return known{entry, identityOf(entry)} }

// telling lists the keys that say which work an entry is.
func (k known) telling() []string {
	return slices.DeleteFunc(append([]string{k.Citekey}, k.FormerKeys...), rowNumber.MatchString)
}

// keyless is the signature of an entry to which no export gave a telling key, and "" for any other.
func (k known) keyless(parts ...string) string {
	if k.Citekey != "" && !k.KeyMade && !rowNumber.MatchString(k.Citekey) {
		return ""
	}
	return signature(parts...)
}

// A clue pairs entries that share a signature and pass its test.
type clue struct {
	signatures func(known) []string
	holds      func(a, b identity) bool
}

// clues are tried in order, surest first. A key alone comes late, since keys such
// as "smith2020a" change places as a library grows, and two libraries can share one.
var clues = []clue{
	{func(k known) []string { return []string{k.Citekey} }, identity.same},
	{known.telling, identity.same},
	{func(k known) []string { return []string{k.ItemKey} }, func(_, _ identity) bool { return true }},
	{func(k known) []string { return []string{signature(k.doi, k.title), signature(k.shortDOI, k.title)} }, identity.sameDOI},
	// The chapters of a book may all be given its DOI.
	{func(k known) []string { return []string{k.doi, k.shortDOI} }, func(a, b identity) bool { return a.similarTitle(b) || !differ(a.surname, b.surname) }},
	{func(k known) []string { return []string{signature(k.compactTitle(), k.position)} }, identity.same},
	{func(k known) []string {
		return []string{signature(k.compactTitle(), fmt.Sprint(k.year), k.surname+".")}
	}, func(a, b identity) bool {
		// One author's editorials may all have one title.
		return a.same(b) && (strings.Count(a.title, " ") >= shortTitle || !differ(a.position, b.position))
	}},
	{known.telling, identity.edited},
	{func(k known) []string { return []string{signature(k.surname, k.position)} }, func(a, b identity) bool { return !a.otherDOI(b) && a.similarTitle(b) }},
	// A year or an author that was missing has been added, or a preprint's year has moved on.
	{func(k known) []string { return []string{k.compactTitle()} }, func(a, b identity) bool {
		return !a.otherDOI(b) && !differ(a.surname, b.surname) && !differ(a.position, b.position) &&
			(a.year*b.year == 0 || a.year == b.year || strings.Count(a.title, " ") >= shortTitle && max(a.year-b.year, b.year-a.year) == 1)
	}},
	{func(k known) []string {
		return []string{k.keyless(k.surname, k.Abstract), k.keyless(k.surname, k.URL)}
	}, identity.retitled},
	// An entry with no title has only its address or its key to go by.
	{func(k known) []string { return []string{cmp.Or(k.URL, k.Citekey)} }, func(a, b identity) bool { return a.title == "" && a.same(b) }},
	{func(k known) []string { return []string{signature(k.surname, k.Abstract+".")} }, func(a, b identity) bool { return a.title == "" && a == b }},
}

// replacement is too weak for an export of other works. But where an export mostly repeats the
// catalogue, an entry that has come in place of one with the same people, year and venue is an edit of it.
var replacement = clue{func(k known) []string {
	return []string{k.keyless(fold(strings.Join(k.Bylines(), " ")), fmt.Sprint(k.year), fold(k.Venue)+".")}
}, identity.retitled}

// shortTitle is the most words that titles such as "Letter to the editor" have.
const shortTitle = 4

// maxCandidates bounds the entries that are tried for one signature, so that time stays linear.
const maxCandidates = 64

// pair finds, for each arriving entry, the stored one that is the same work, or nil. No stored entry is given twice:
// a library that holds a work under two keys keeps both.
func pair(arriving, stored []known) []*Entry {
	pairs, taken := make([]*Entry, len(arriving)), map[*Entry]bool{}
	for _, clue := range clues {
		clue.pair(arriving, stored, pairs, taken)
	}
	if 2*len(taken) >= len(arriving) {
		replacement.pair(arriving, stored, pairs, taken)
	}
	return pairs
}

// pair fills in those of the missing pairs that the clue finds.
func (c clue) pair(arriving, stored []known, pairs []*Entry, taken map[*Entry]bool) {
	index := map[string][]known{}
	for _, old := range stored {
		if !taken[old.Entry] {
			for _, signature := range c.signatures(old) {
				index[signature] = append(index[signature], old)
			}
		}
	}
	delete(index, "")
	for i, entry := range arriving {
		if pairs[i] == nil {
			pairs[i] = c.take(entry, index, taken)
		}
	}
}

func (c clue) take(entry known, index map[string][]known, taken map[*Entry]bool) *Entry {
	for _, signature := range c.signatures(entry) {
		for len(index[signature]) > 0 && taken[index[signature][0].Entry] {
			index[signature] = index[signature][1:]
		}
		for _, old := range lists.First(index[signature], maxCandidates) {
			if !taken[old.Entry] && c.holds(entry.identity, old.identity) {
				taken[old.Entry] = true
				return old.Entry
			}
		}
	}
	return nil
}

// fold reduces text to lower-case words without accents, one space apart.
func fold(text string) string { return words.Fold(words.Unaccented(text)) }
