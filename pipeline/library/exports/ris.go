package exports

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

const risTags = `TY|ER|ID|T[I1-3T]|[BCS]T|J[FOA12]|PB|VL|IS|[SE]P|A[BUDN1-4]|ED|PY|Y[12R]|D[AOIBP]|DOI|UR|L[KA1-4]|[MNUC]\d|KW|SN|CY`

func risRecord(t tags) record {
	r := record{
		key: t.first("ID"), itemType: itemType(t.first("TY")), title: t.first("TI", "T1", "CT"),
		venue:  t.first("JF", "T2", "JO", "BT", "JA", "J2", "J1", "PB"),
		volume: t.first("VL"), pages: strings.Trim(t.first("SP")+"-"+t.first("EP"), "-"), abstract: strings.Join(t.all("AB"), " "),
		authors: people(t.listed("AU", "A1")), editors: people(t.listed("A2", "ED")), otherCreators: people(t.listed("A3", "A4")),
		// Y2 is the date of access, or of a conference.
		dates: t.ranked("PY", "Y1", "YR", "DA"), dois: t.ranked("DO", "DOI", "DI"), urls: t.listed("UR", "LK", "L2"),
		// Mendeley, Ovid and EBSCO put the DOI in these.
		notes: t.ranked("M3", "L3", "M1", "M2", "N1", "U1", "U2"),
		tags:  t.listed("KW"), files: t.paths("L1", "L4", "L2", "UR"),
	}
	r.abstract = cmp.Or(r.abstract, t.first("N2"))
	if r.title == "" && slices.Contains([]string{"book", "manuscript"}, r.itemType) {
		r.title, r.venue = t.first("BT"), t.first("PB")
	}
	if r.itemType == "book" { // Its T2 and A2 are the series and the series' editors.
		r.venue, r.editors = t.first("PB"), people(t.listed("A3", "ED"))
		r.otherCreators = people(t.listed("A2", "A4"))
	}
	if doi, _ := findDOI([]string{r.key}, "", nil); doi != "" {
		r.dois = append(r.dois, doi)
	}
	if webAddress.MatchString(r.key) {
		r.key = ""
	}
	return r
}

// pubMedRecord reads the MEDLINE format, which PubMed sends to citation managers as .nbib.
func pubMedRecord(t tags) record {
	r := record{
		itemType: "journalArticle", title: t.first("TI", "BTI", "TT"), venue: t.first("JT", "TA", "PB"), volume: t.first("VI"), pages: t.first("PG"),
		abstract: t.first("AB"), authors: people(t.all("FAU")), editors: people(t.all("FED")), dates: t.ranked("DP", "DEP"),
		urls: []string{"https://pubmed.ncbi.nlm.nih.gov/" + t.first("PMID") + "/"}, tags: t.all("OT", "MH"),
	}
	if len(r.authors) == 0 {
		r.authors = people(t.all("AU"))
	}
	for _, group := range t.all("CN") {
		r.authors = append(r.authors, schemas.Creator{Family: group})
	}
	for _, id := range t.all("LID", "AID") {
		if doi, found := strings.CutSuffix(id, "[doi]"); found {
			r.dois = append(r.dois, strings.ReplaceAll(doi, "\n", ""))
		}
	}
	for i, tag := range r.tags {
		r.tags[i] = strings.ReplaceAll(tag, "*", "") // The star marks a main topic.
	}
	if book := t.first("BTI"); book == r.title && book != "" {
		r.itemType = "book"
	} else if book != "" {
		r.itemType, r.venue = "bookSection", book
	}
	return r
}

// endNoteRecord reads EndNote's tagged format, which Google Scholar offers as .enw.
func endNoteRecord(t tags) record {
	return record{
		key: t.first("%F"), itemType: itemType(t.first("%0")), title: t.first("%T"), venue: t.first("%J", "%B", "%I"),
		volume: t.first("%V"), pages: t.first("%P"), abstract: t.first("%X"),
		authors: people(t.listed("%A")), editors: people(t.listed("%E")), dates: t.ranked("%D", "%8"),
		dois: t.all("%R"), urls: t.listed("%U"), notes: t.all("%Z"), tags: t.listed("%K"), files: t.paths("%>"),
	}
}

func people(names []string) []schemas.Creator { return lists.Map(names, parseName) }
