package webcheck

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/webcheck/retractions"
	"paperaudit/schemas"
)

// keyLetters of a title's start index it. A shorter title is too little to go by.
const keyLetters = 12

// index finds works in Retraction Watch's list. It is safe for concurrent use.
type index struct {
	list                   *retractions.List
	byDOI, byPMID, byTitle map[string][]int
	// titles has each entry's, in compact form.
	titles []string
}

func newIndex(list *retractions.List) *index {
	x := &index{list: list, byDOI: map[string][]int{}, byPMID: map[string][]int{}, byTitle: map[string][]int{}}
	for i, entry := range list.Entries {
		title := words.Compact(standingMark.ReplaceAllString(entry.Title, ""))
		x.titles, x.byDOI[entry.DOI], x.byPMID[entry.PMID] = append(x.titles, title), append(x.byDOI[entry.DOI], i), append(x.byPMID[entry.PMID], i)
		if len(title) >= keyLetters {
			x.byTitle[title[:keyLetters]] = append(x.byTitle[title[:keyLetters]], i)
		}
	}
	delete(x.byDOI, "")
	delete(x.byPMID, "")
	return x
}

// source describes the list as it was read on a day.
func (x *index) source(accessed string) schemas.ExternalSource {
	return schemas.ExternalSource{
		Title: "Retraction Watch's list, read from a file", URL: retractions.Address, Accessed: accessed,
		Reliability: "Gathered by Retraction Watch, which misses some retractions and most corrections. The user supplied the copy, which was not compared with the one at this address.",
		Version: fmt.Sprintf("%s, the latest dated %s; SHA-256 %.12s",
			wording.Count(len(x.list.Entries), "notice"), cmp.Or(x.list.Latest, "nowhere"), x.list.SHA256),
	}
}

// listing is what the list has on one work.
type listing struct {
	// doi is that of the work, if it is listed with one.
	doi     string
	notices []schemas.Notice
	// search is nil if the list was never searched for the work.
	search *schemas.ListSearch
}

var printedPMID = pattern.MustCompile(`(?i)\bPMID:? ?0*(\d+)`)

// find takes the DOI under which the work has been identified, if it has. A DOI that is merely printed may be misread, and its entry must agree.
func (x *index) find(r reference, identified, today string) listing {
	found := listing{search: &schemas.ListSearch{Until: min(cmp.Or(x.list.Latest, today), today)}}
	rows, doubt := x.byDOI[identified], ""
	if len(rows) == 0 && identified == "" {
		rows, doubt = x.byIdentifier(r)
	}
	if len(rows) == 0 && doubt == "" {
		rows, doubt = x.byWording(r, identified != "")
	}
	switch {
	case doubt != "":
		found.search = &schemas.ListSearch{Note: doubt + " As it may be another work, no notice on it is reported."}
	case len(rows) == 0 && identified == "" && len(r.dois) == 0 && !printedPMID.MatchString(r.text) && (!r.isSearchable() || len(x.byTitle) == 0):
		found.search = &schemas.ListSearch{Note: "Not searched for in " + schemas.ListName + ": that needs a DOI, or else a title and a year on both sides."}
	}
	for _, row := range rows {
		entry := x.list.Entries[row]
		found.doi = cmp.Or(found.doi, entry.DOI)
		found.notices = append(found.notices, schemas.Notice{Type: cmp.Or(entry.Nature, "notice"), Date: entry.Date, DOI: entry.NoticeDOI, Source: schemas.ListName})
	}
	return found
}

func (x *index) compare(r reference, row int) comparison {
	entry := x.list.Entries[row]
	work := schemas.Work{Title: entry.Title}
	if entry.FirstAuthor != "" {
		work.Authors = []string{entry.FirstAuthor}
	}
	if entry.Year > 0 {
		work.Years = []int{entry.Year}
	}
	return compare(r, work)
}

func (x *index) byIdentifier(r reference) (rows []int, doubt string) {
	var candidates [][]int
	for _, doi := range r.dois {
		candidates = append(candidates, x.byDOI[doi])
	}
	if match := printedPMID.FindStringSubmatch(r.text); match != nil {
		candidates = append(candidates, x.byPMID[match[1]])
	}
	for _, rows := range candidates {
		for _, row := range rows {
			// Where either side has no title, only a name or a year can speak against the identifier.
			c := x.compare(r, row)
			if c.identifies() || c.title == unknown && len(c.differences()) == 0 {
				return rows, ""
			}
			doubt = fmt.Sprintf("Under the identifier that we read, %s has a work with %s.", schemas.ListName, wording.List(c.differences()...))
		}
	}
	return nil, doubt
}

// byWording needs the journal too, since a paper is often retracted for being a copy of a sound one, with the same title and authors.
func (x *index) byWording(r reference, isIdentified bool) (rows []int, doubt string) {
	rest := words.Compact(r.text)
	for word := range strings.FieldsSeq(words.Fold(r.text)) {
		for _, row := range x.byTitle[rest[:min(len(rest), keyLetters)]] {
			entry := x.list.Entries[row]
			if !strings.HasPrefix(rest, x.titles[row]) || isIdentified && entry.DOI != "" || !x.compare(r, row).firm() {
				continue
			}
			switch alike := "A work of this title, first author and year is in " + schemas.ListName; {
			case len(r.dois) > 0 && entry.DOI != "":
				doubt = fmt.Sprintf("%s, but under the DOI %s.", alike, entry.DOI)
			case !r.namesJournal(entry):
				doubt = fmt.Sprintf("%s, but from %s.", alike, entry.Journal)
			default:
				rows = append(rows, row)
			}
		}
		rest = rest[len(word):]
	}
	if len(rows) > 0 {
		return rows, ""
	}
	return nil, doubt
}

// namesJournal holds if most words of any of the journal's names are printed, whole or cut short, beside the title's own.
func (r reference) namesJournal(entry retractions.Entry) bool {
	printed := words.Fold(r.journal)
	if r.title == "" {
		_, byline := findTitle(r.text, schemas.Work{Title: entry.Title})
		printed = strings.Replace(words.Fold(address.ReplaceAllString(r.text[len(byline):], " ")), words.Fold(entry.Title), "", 1)
	}
	if entry.Journal == "" || r.title != "" && r.journal == "" {
		return true
	}
	return slices.ContainsFunc(strings.FieldsFunc(entry.Journal, func(r rune) bool { return strings.ContainsRune(":()=", r) }), func(name string) bool {
		balance := 0
		for word := range strings.FieldsSeq(words.Fold(name)) {
			switch {
			case slices.Contains([]string{"the", "journal", "of", "and", "for", "in", "on", "de"}, word):
			case slices.ContainsFunc(strings.Fields(printed), func(short string) bool { return abbreviates(short, word, name) }):
				balance++
			default:
				balance--
			}
		}
		return balance > 0
	})
}

// abbreviates lets a lone letter stand for a word only in a long name, as in "U S A".
func abbreviates(short, word, name string) bool {
	const longName = 4
	return short == word || strings.HasPrefix(word, short) && (len(short) > 1 || short != "j" && len(strings.Fields(name)) >= longName)
}

// withoutList takes apart what the catalogues found on a work, and what the list added under the source with this id.
func withoutList(check schemas.WorkCheck, sourceID string) (schemas.WorkCheck, listing) {
	if check.List == nil {
		return check, listing{}
	}
	listed := listing{search: check.List, doi: check.DOI}
	var others []schemas.Notice
	for _, notice := range check.Notices {
		if rest, isListed := strings.CutSuffix(notice.Source, schemas.ListName); isListed {
			notice.Source = schemas.ListName
			listed.notices, notice.Source = append(listed.notices, notice), strings.TrimSuffix(rest, " and ")
		}
		if notice.Source != "" {
			others = append(others, notice)
		}
	}
	if check.List.Alone {
		check.NoticesChecked = ""
	}
	if check.Outcome != schemas.LookupMatched && check.Outcome != schemas.LookupDiffers {
		check.DOI = ""
	}
	check.Notices, check.List = settle(check.DOI, others), nil
	check.SourceIDs = slices.DeleteFunc(slices.Clone(check.SourceIDs), func(id string) bool { return id == sourceID })
	return check, listed
}

// addTo undoes [withoutList].
func (l listing) addTo(check *schemas.WorkCheck, sourceID string) {
	if l.search == nil {
		return
	}
	search := *l.search
	search.Alone = check.NoticesChecked == ""
	check.List, check.NoticesChecked, check.DOI = &search, cmp.Or(check.NoticesChecked, search.Until), cmp.Or(check.DOI, l.doi)
	check.Notices, check.SourceIDs = settle(check.DOI, slices.Concat(check.Notices, l.notices)), append(slices.Clip(check.SourceIDs), sourceID)
}

// listed is the list's share of one paper's results.
type listed struct {
	// source is zero if no list was read.
	source schemas.ExternalSource
	paper  listing
	// references are by their printed text.
	references map[string]listing
}

// separate returns a copy of the results with only what the catalogues said, and the rest.
func separate(results schemas.WebResults) (*schemas.WebResults, listed) {
	l := listed{references: map[string]listing{}}
	if i := slices.IndexFunc(results.Sources, func(s schemas.ExternalSource) bool { return s.URL == retractions.Address }); i >= 0 {
		l.source, results.Sources = results.Sources[i], slices.Delete(slices.Clone(results.Sources), i, i+1)
	}
	results.Paper, l.paper = withoutList(results.Paper, l.source.ID)
	results.References = slices.Clone(results.References)
	for i, check := range results.References {
		results.References[i], l.references[check.Printed] = withoutList(check, l.source.ID)
	}
	return &results, l
}

// search replaces an earlier list's findings, since Retraction Watch mends its own mistakes. The same file keeps its date.
func (x *index) search(own reference, results *schemas.WebResults, earlier listed, today string) listed {
	if x.source(earlier.source.Accessed).Version == earlier.source.Version {
		today = earlier.source.Accessed
	}
	l := listed{source: x.source(today), paper: x.find(own, results.Paper.DOI, today), references: map[string]listing{}}
	for _, check := range results.References {
		l.references[check.Printed] = x.find(parseReference(check.Printed), check.DOI, today)
	}
	return l
}

func (l listed) addTo(results *schemas.WebResults) {
	if l.source.URL == "" {
		return
	}
	l.source.ID = "S" + strconv.Itoa(len(results.Sources)+1)
	results.Sources = append(results.Sources, l.source)
	l.paper.addTo(&results.Paper, l.source.ID)
	for i, check := range results.References {
		l.references[check.Printed].addTo(&results.References[i], l.source.ID)
	}
}
