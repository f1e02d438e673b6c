package docx

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/xmltree"
	"paperaudit/schemas"
)

// A field has an instruction, which is never shown, and a result. That of a reference manager describes the works
// that it cites, with their abstracts and the author's own notes. Only their DOIs are taken from it.

type fieldKind int

const (
	otherField fieldKind = iota
	citation
	bibliography
	tableOfContents
)

type field struct {
	instruction []byte
	kind        fieldKind
	// shown is set once the result has begun.
	shown bool
}

// deepestField is more than Word allows.
const deepestField = 32

// These match an instruction, or the tag of a content control, of Zotero, Mendeley, EndNote, Citavi or Word itself.
var (
	bibliographyField = pattern.MustCompile(`^\s*(?:ADDIN (?:ZOTERO_BIBL|Mendeley Bibliography|EN\.REFLIST|CitaviBibliography)|MENDELEY_BIBLIOGRAPHY|BIBLIOGRAPHY)`)
	citationField     = pattern.MustCompile(`^\s*(?:ADDIN (?:ZOTERO_ITEM|CSL_CITATION|EN\.CITE|CitaviPlaceholder)|MENDELEY_CITATION|CITATION|NOTEREF)`)
	contentsField     = pattern.MustCompile(`^\s*TOC\b`)
)

func (r *reader) fieldMark(mark *node) {
	kind, last := mark.Attr("fldCharType"), len(r.fields)-1
	switch {
	case kind == "begin" && last < deepestField:
		r.fields = append(r.fields, field{})
		r.learnWorks(decoded(mark.Child("fldData").Content()))
	case last < 0:
	case mark.Name == "instrText":
		r.fields[last].instruction = append(r.fields[last].instruction, mark.Content()...)
	case kind == "separate":
		r.fields[last] = r.result(string(r.fields[last].instruction))
	case kind == "end":
		r.fields = r.fields[:last]
	}
}

// result returns the field that an instruction makes.
func (r *reader) result(instruction string) field {
	switch {
	case bibliographyField.MatchString(instruction):
		return field{kind: bibliography, shown: true}
	case citationField.MatchString(instruction):
		if _, packed, found := strings.Cut(instruction, "MENDELEY_CITATION_v3_"); found {
			instruction = decoded(packed)
		}
		r.learnWorks(instruction)
		return field{kind: citation, shown: true}
	case contentsField.MatchString(instruction):
		return field{kind: tableOfContents, shown: true}
	}
	return field{shown: true}
}

// inField reads the result of a field that is one element.
func (r *reader) inField(instruction string, read func()) {
	own, at := r.result(instruction), len(r.fields)
	if own.kind == otherField {
		read()
		return
	}
	r.fields = append(r.fields, own)
	read()
	r.fields = r.fields[:min(at, len(r.fields))]
}

// inControl reads a content control, unless it still shows its prompt.
func (r *reader) inControl(control *node, read func()) {
	if properties := control.Child("sdtPr"); !isOn(properties.Child("showingPlcHdr")) || citationField.MatchString(properties.Child("tag").Attr("val")) {
		r.inField(properties.Child("tag").Attr("val"), read)
	}
}

// fieldKind is that of the outermost field that has one, and whether text at this place is shown.
func (r *reader) fieldKind() (kind fieldKind, shown bool) {
	for _, f := range r.fields {
		if !f.shown {
			return kind, false
		}
		if kind == otherField {
			kind = f.kind
		}
	}
	return kind, true
}

func decoded(text string) string {
	data, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), "")) // What is damaged describes no work.
	return string(data)
}

// learnWorks reads the works in EndNote's XML, or in the CSL JSON of Zotero and Mendeley.
func (r *reader) learnWorks(data string) {
	if start, end := strings.Index(data, "<EndNote>"), strings.LastIndex(data, "</EndNote>"); 0 <= start && start < end {
		root, _ := xmltree.Parse(data[start:end]+"</EndNote>", nil) // What is damaged describes no work.
		for _, record := range root.All("record") {
			r.learnWork(record.First("title").Content(), record.First("electronic-resource-num").Content())
		}
	} else if start := strings.IndexByte(data, '{'); start >= 0 {
		var cited struct {
			CitationItems []struct{ ItemData struct{ Title, DOI string } }
		}
		_ = json.NewDecoder(strings.NewReader(data[start:])).Decode(&cited) // What is damaged describes no work.
		for _, item := range cited.CitationItems {
			r.learnWork(item.ItemData.Title, item.ItemData.DOI)
		}
	}
}

// shortestTitle, in letters, is what it takes to know a reference by.
const shortestTitle = 20

func (r *reader) learnWork(title, doi string) {
	title = words.Letters(title)
	if dois := document.FindDOIs(doi); len(title) >= shortestTitle && len(dois) == 1 {
		if known, seen := r.works[title]; seen && known != dois[0] {
			dois[0] = "" // A paper and its preprint.
		}
		r.works[title] = dois[0]
	}
}

// addDOIs gives a reference that prints no DOI that of its work, if the title fits no other reference, and the reference no other title.
func (r *reader) addDOIs(blocks []schemas.Block) {
	byStart, holders, titlesIn := map[string][]string{}, map[string]int{}, map[int][]string{}
	for _, title := range slices.Sorted(maps.Keys(r.works)) {
		byStart[title[:shortestTitle]] = append(byStart[title[:shortestTitle]], title)
	}
	for i, block := range blocks {
		if block.ContentKind != schemas.KindReference || len(byStart) == 0 {
			continue
		}
		for rest := words.Letters(block.Text); len(rest) >= shortestTitle; rest = rest[1:] {
			for _, title := range byStart[rest[:shortestTitle]] {
				if strings.HasPrefix(rest, title) {
					holders[title], titlesIn[i] = holders[title]+1, append(titlesIn[i], title)
				}
			}
		}
	}
	for i, titles := range titlesIn {
		if len(titles) == 1 && holders[titles[0]] == 1 {
			blocks[i].Text = document.WithDOI(blocks[i].Text, r.works[titles[0]])
		}
	}
}
