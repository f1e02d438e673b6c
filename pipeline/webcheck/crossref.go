package webcheck

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/web"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

const (
	// candidates is how many results of a search are compared. A work that is there at all ranks near the top.
	candidates = 5
	// mostNotices is far above what any work has.
	mostNotices = 50
	// longestQuery, in characters, holds any reference and keeps the address within what servers take.
	longestQuery = 600
)

type crossrefWork struct {
	DOI, Type, Abstract string
	Title, Subtitle     []string
	Author              []struct{ Given, Family, Name string }
	Issued, Deposited   crossrefDate
	Print               crossrefDate     `json:"published-print"`
	Online              crossrefDate     `json:"published-online"`
	UpdatedBy           []crossrefUpdate `json:"updated-by"`
	UpdateTo            []crossrefUpdate `json:"update-to"`
}

type crossrefUpdate struct {
	DOI, Type, Source string
	Updated           crossrefDate
}

type crossrefDate struct {
	// Parts may be [[null]], which decodes as zero.
	Parts [][]int `json:"date-parts"`
}

// String is as much of YYYY-MM-DD as is known.
func (d crossrefDate) String() (date string) {
	if len(d.Parts) == 0 {
		return ""
	}
	for i, part := range d.Parts[0][:min(len(d.Parts[0]), 3)] {
		if part < []int{1000, 1, 1}[i] || part > []int{9999, 12, 31}[i] {
			break
		}
		date += fmt.Sprintf("-%02d", part)
	}
	return strings.TrimPrefix(date, "-")
}

func crossrefEntry(doi string) request {
	return request{path: "/works/" + escapeDOI(doi), about: "entry for " + doi, mayBeMissing: true,
		reduce: func(body []byte, answer *schemas.KeptLookup) error {
			var envelope struct{ Message crossrefWork }
			if json.Unmarshal(body, &envelope) != nil || envelope.Message.DOI == "" {
				return errUnknownShape
			}
			answer.Works = []schemas.Work{envelope.Message.reduced()}
			return nil
		}}
}

// crossrefAgency asks who registered a DOI, since Crossref answers 404 for every other agency's.
func crossrefAgency(doi string) request {
	return request{path: "/works/" + escapeDOI(doi) + "/agency", about: "registration agency of " + doi, mayBeMissing: true,
		reduce: func(body []byte, answer *schemas.KeptLookup) error {
			var envelope struct {
				Message struct{ Agency struct{ ID, Label string } }
			}
			err := json.Unmarshal(body, &envelope)
			if answer.Agency = cmp.Or(envelope.Message.Agency.Label, envelope.Message.Agency.ID); err != nil || answer.Agency == "" {
				return errUnknownShape
			}
			return nil
		}}
}

func crossrefSearch(reference string) request {
	query := url.Values{"query.bibliographic": {fmt.Sprintf("%.*s", longestQuery, reference)}, "rows": {strconv.Itoa(candidates)}}
	return request{path: "/works?" + query.Encode(), about: searchFor(reference), reduce: reduceCrossrefList}
}

// crossrefNotices asks for the notices that name a work, since its own entry is not always marked. The DOI must have no comma, which would end the filter.
func crossrefNotices(doi string) request {
	query := url.Values{"filter": {"updates:" + doi}, "rows": {strconv.Itoa(mostNotices)}}
	return request{path: "/works?" + query.Encode(), about: "notices that name " + doi, reduce: reduceCrossrefList}
}

func searchFor(text string) string {
	const shown = 80
	if short := fmt.Sprintf("%.*s", shown, text); short != text {
		text = short + "…"
	}
	return "search for “" + text + "”"
}

func reduceCrossrefList(body []byte, answer *schemas.KeptLookup) error {
	var envelope struct {
		Message struct{ Items []crossrefWork }
	}
	if json.Unmarshal(body, &envelope) != nil || envelope.Message.Items == nil {
		return errUnknownShape
	}
	for _, item := range envelope.Message.Items {
		answer.Works = append(answer.Works, item.reduced())
	}
	return nil
}

func (w crossrefWork) reduced() schemas.Work {
	work := schemas.Work{
		DOI: document.NormaliseDOI(w.DOI), Title: withoutMarkup(cmp.Or(w.Title...)), Subtitle: withoutMarkup(cmp.Or(w.Subtitle...)),
		Preprint: w.Type == "posted-content", Abstract: withoutMarkup(w.Abstract), Revised: w.Deposited.String(),
		UpdatedBy: asNotices(w.UpdatedBy), Updates: asNotices(w.UpdateTo),
	}
	for _, author := range w.Author {
		if name := words.Clean(cmp.Or(author.Family, author.Name)); name != "" {
			work.Authors = append(work.Authors, name)
		}
		if author.Given != "" {
			work.GivenNames = append(work.GivenNames, words.Clean(author.Given))
		}
	}
	for _, date := range []crossrefDate{w.Issued, w.Print, w.Online} {
		if date.String() != "" && !slices.Contains(work.Years, date.Parts[0][0]) {
			work.Years = append(work.Years, date.Parts[0][0])
		}
	}
	return work
}

func asNotices(updates []crossrefUpdate) (notices []schemas.Notice) {
	for _, update := range updates {
		source := "Crossref"
		if update.Source != "" {
			source += " (" + strings.Replace(words.Clean(update.Source), "retraction-watch", retractionWatch, 1) + ")"
		}
		notices = append(notices, schemas.Notice{
			Type: cmp.Or(words.Clean(update.Type), "update"), Date: update.Updated.String(), DOI: document.NormaliseDOI(update.DOI), Source: source,
		})
	}
	return notices
}

var (
	blockTag = pattern.MustCompile(`</?(?:jats:)?(?:p|sec|title|br|list-item)\b[^<>]*>`)
	anyTag   = pattern.MustCompile(`</?[a-zA-Z][\w:.-]*(?:\s+[\w:-]+="[^"<>]*")*\s*/?>`)
)

// withoutMarkup is the text of a title or an abstract, which publishers deposit with JATS or HTML tags.
func withoutMarkup(text string) string {
	return words.Clean(html.UnescapeString(anyTag.ReplaceAllString(blockTag.ReplaceAllString(text, " "), "")))
}

// explainCrossref reads the list of faults that a 400 has where a success has an object. Other failures are plain text or HTML.
func explainCrossref(response web.Response) string {
	var envelope struct{ Message []struct{ Message string } }
	if json.Unmarshal(response.Body, &envelope) != nil || len(envelope.Message) == 0 {
		return ""
	}
	return fmt.Sprintf("%.200s", envelope.Message[0].Message)
}
