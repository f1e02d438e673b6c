package webcheck

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"paperaudit/pipeline/model/llm"
	"paperaudit/schemas"
)

const (
	finding     = "We found no sign that broth shortened colds (p = 0.4)."
	hasAbstract = `"abstract":"<jats:title>Abstract</jats:title><jats:p>We ran a trial. We found no sign that <jats:italic>broth</jats:italic> shortened colds (p = 0.4).</jats:p>"`
)

// modelSaying gives one answer, to requests that hold both the citing sentence and the abstract.
func (c *catalogues) modelSaying(status int, answer reading) *llm.Client {
	c.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); !strings.Contains(string(body), "Lichen broth shortens them [1].") || !strings.Contains(string(body), finding) {
			c.Errorf("the model was sent %s", body)
		}
		content, _ := json.Marshal(answer)
		w.WriteHeader(status)
		fmt.Fprintf(w, `{"message":{"content":%q},"done_reason":"stop"}`, content)
	}))
	c.Cleanup(server.Close)
	model, err := llm.New(llm.Config{Vendor: "ollama", Model: "tiny", Endpoint: server.URL}, c.files)
	if err != nil {
		c.Fatal(err)
	}
	return model
}

func TestAModelsReadingCountsOnlyWithTheAbstractsOwnWords(t *testing.T) {
	for name, test := range map[string]struct {
		answer reading
		status schemas.ExternalStatus
		quote  string
	}{
		"a true quote":       {reading{"no sign that broth shortened colds", "says_otherwise"}, schemas.ExternalContradicted, finding},
		"a cropped negation": {reading{"that broth shortened colds", "says_so"}, schemas.ExternalCorroborated, finding},
		"an invented quote":  {reading{"broth made every cold worse", "says_otherwise"}, schemas.ExternalNotChecked, ""},
		"a changed p-value":  {reading{"broth shortened colds (p = 0.04)", "says_so"}, schemas.ExternalNotChecked, ""},
		"a single word":      {reading{"broth", "says_part"}, schemas.ExternalNotChecked, ""},
		"an unknown finding": {reading{finding, "fraud"}, schemas.ExternalNotChecked, ""},
		"silence":            {reading{finding, "silent"}, schemas.ExternalNotChecked, ""},
	} {
		t.Run(name, func(t *testing.T) {
			c, paper := newCatalogues(t), paperCiting(citedWithDOI)
			c.inCrossref(citedDOI, citedTitle, hasAbstract)
			results, _ := c.check(paper, nil, c.modelSaying(http.StatusOK, test.answer))
			got := results.References[0].Citations[0]
			if got.Status != test.status || got.AbstractQuote != test.quote || got.Model != "tiny" {
				t.Errorf("got %+v", got)
			}
			if later, _ := c.check(paper, results, nil); later.References[0].Citations[0] != got {
				t.Errorf("a run without a model left %+v", later.References[0].Citations)
			}
		})
	}
}

func TestOpenAlexsAbstractServesWhenCrossrefHasNone(t *testing.T) {
	c, index := newCatalogues(t), map[string][]int{}
	for position, word := range strings.Fields("We ran a trial. " + finding) {
		index[word] = append(index[word], position)
	}
	inverted, _ := json.Marshal(index)
	c.inCrossref(citedDOI, citedTitle)
	c.inOpenAlex(citedDOI, citedTitle, `"abstract_inverted_index":`+string(inverted))
	results, _ := c.check(paperCiting(citedWithDOI), nil, c.modelSaying(http.StatusOK, reading{finding, "says_otherwise"}))
	if got := results.References[0].Citations[0]; got.AbstractQuote != finding {
		t.Errorf("got %+v", got)
	}
}

func TestWithoutAnAbstractOrAnAnswerASentenceIsNotChecked(t *testing.T) {
	for fields, note := range map[string]string{`"volume":"3"`: "No abstract", hasAbstract: "no usable answer"} {
		t.Run(note, func(t *testing.T) {
			c := newCatalogues(t)
			c.inCrossref(citedDOI, citedTitle, fields)
			results, failures := c.check(paperCiting(citedWithDOI), nil, c.modelSaying(http.StatusUnprocessableEntity, reading{}))
			if got := results.References[0].Citations[0]; got.Status != schemas.ExternalNotChecked || !strings.Contains(got.Note, note) || (failures != nil) != (fields == hasAbstract) {
				t.Errorf("got %+v, with failures %q", got, failures)
			}
		})
	}
}
