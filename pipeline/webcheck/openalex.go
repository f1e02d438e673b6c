package webcheck

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/web"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// KeyVariable names the environment variable that may hold a key for OpenAlex.
const KeyVariable = "OPENALEX_API_KEY"

const (
	openAlex       = "OpenAlex"
	openAlexFields = "id,doi,display_name,type,publication_year,authorships,is_retracted,abstract_inverted_index,updated_date"
)

type openAlexWork struct {
	ID, DOI, Type string
	Title         string `json:"display_name"`
	Year          int    `json:"publication_year"`
	Authorships   []struct {
		Author struct {
			Name string `json:"display_name"`
		}
	}
	IsRetracted bool             `json:"is_retracted"`
	Abstract    map[string][]int `json:"abstract_inverted_index"`
	Updated     string           `json:"updated_date"`
}

func openAlexEntry(doi string) request {
	return request{path: "/works/doi:" + escapeDOI(doi) + "?select=" + openAlexFields, about: "entry for " + doi, mayBeMissing: true,
		reduce: func(body []byte, answer *schemas.KeptLookup) error {
			var work openAlexWork
			if json.Unmarshal(body, &work) != nil || work.ID == "" {
				return errUnknownShape
			}
			answer.Works = []schemas.Work{work.reduced()}
			return nil
		}}
}

// openAlexSearch sends bare small-letter words, since marks and capitals such as NOT are operators there.
func openAlexSearch(title string) request {
	words := strings.Join(words.Split(strings.ToLower(title)), " ")
	query := url.Values{"search": {fmt.Sprintf("%.*s", longestQuery, words)}, "per-page": {strconv.Itoa(candidates)}}
	return request{path: "/works?" + query.Encode() + "&select=" + openAlexFields, about: searchFor(title),
		reduce: func(body []byte, answer *schemas.KeptLookup) error {
			var list struct{ Results []openAlexWork }
			if json.Unmarshal(body, &list) != nil || list.Results == nil {
				return errUnknownShape
			}
			for _, work := range list.Results {
				answer.Works = append(answer.Works, work.reduced())
			}
			return nil
		}}
}

func (w openAlexWork) reduced() schemas.Work {
	work := schemas.Work{DOI: document.NormaliseDOI(w.DOI), Title: withoutMarkup(w.Title), Preprint: w.Type == "preprint", Abstract: uninverted(w.Abstract)}
	work.Revised, _, _ = strings.Cut(w.Updated, "T")
	for _, authorship := range w.Authorships {
		if name := words.Clean(authorship.Author.Name); name != "" {
			work.Authors = append(work.Authors, name)
		}
	}
	if w.Year > 0 {
		work.Years = []int{w.Year}
	}
	// The flag is also set on the notice of a retraction, which is not itself retracted.
	if w.IsRetracted && w.Type != "retraction" && w.Type != "erratum" {
		work.UpdatedBy = []schemas.Notice{{Type: "retraction", Source: openAlex}}
	}
	return work
}

// uninverted restores an abstract from the positions of each of its words.
func uninverted(index map[string][]int) string {
	wordAt := map[int]string{}
	for word, positions := range index {
		for _, position := range positions {
			wordAt[position] = max(wordAt[position], word)
		}
	}
	var words []string
	for _, position := range slices.Sorted(maps.Keys(wordAt)) {
		words = append(words, wordAt[position])
	}
	return withoutMarkup(strings.Join(words, " "))
}

var badKey = regexp.MustCompile(`(?i)invalid[^."]*key|key[^."]*(?:invalid|not valid|required)`)

// amendOpenAlex knows that a 403 is a limit on speed, and that searches are paid from a daily allowance and then from any prepaid balance.
func amendOpenAlex(in pool, r *web.Response) {
	prepaid, _ := strconv.ParseFloat(r.Header.Get("X-Ratelimit-Prepaid-Remaining-Usd"), 64)
	switch {
	case r.Status == http.StatusForbidden:
		r.IsPassing = !badKey.Match(r.Body)
	case r.Status == http.StatusTooManyRequests && in == searches && r.Header.Get("X-Ratelimit-Remaining") == "0" && prepaid <= 0:
		r.IsPassing = false
	}
}

// explainOpenAlex never repeats the body, which may echo the key.
func explainOpenAlex(response web.Response) string {
	switch status := response.Status; {
	case status == http.StatusForbidden && response.IsPassing:
		return "that is its limit on speed; run again later"
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return "set " + KeyVariable + " to a valid key"
	case status == http.StatusTooManyRequests:
		return "its allowance is renewed at midnight UTC, and is larger with a key in " + KeyVariable
	}
	return ""
}
