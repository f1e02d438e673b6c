package picker

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"paperaudit/schemas"
)

// request is what a reader asks for. The address says what to show, so any view can be bookmarked; a posted form says what to change.
type request struct {
	Address, Posted url.Values
}

func requestOf(r *http.Request) request { return request{r.URL.Query(), r.PostForm} }

// BatchID is the batch that is open.
func (r request) BatchID() string { return r.Address.Get("batch") }

// With is the address of this view with one value changed, on its first page unless the value is the page.
func (r request) With(name, value string) string {
	address := maps.Clone(r.Address)
	address.Del("page")
	address.Set(name, value)
	return "?" + address.Encode()
}

// Here is the address of this view.
func (r request) Here() string { return "?" + r.Address.Encode() }

// Applying is the address that shows a saved filter. One that suggests does so for the open batch, whichever it was saved with.
func (r request) Applying(name string, filter schemas.FilterSpec) string {
	address := url.Values{"collection": filter.Collection, "query": {name}}
	set := func(name, value string, is bool) {
		if is && value != "" {
			address.Set(name, value)
		}
	}
	set("batch", r.BatchID(), true)
	set("batch", filter.SuggestFor, r.BatchID() == "")
	set("q", filter.Q, true)
	set("item_type", filter.ItemType, true)
	set("year_from", fmt.Sprint(int(filter.YearFrom)), filter.YearFrom != 0)
	set("year_to", fmt.Sprint(int(filter.YearTo)), filter.YearTo != 0)
	set("only_with_pdf", "on", filter.OnlyWithPDF)
	set("suggest", "on", filter.SuggestFor != "")
	return "?" + address.Encode()
}

func (r request) filter() (schemas.FilterSpec, error) {
	filter := schemas.FilterSpec{
		Q: r.Address.Get("q"), Collection: r.Address["collection"], ItemType: r.Address.Get("item_type"), OnlyWithPDF: r.Address.Has("only_with_pdf"),
	}
	if r.Address.Has("suggest") {
		filter.SuggestFor = r.BatchID()
	}
	for i, year := range []*schemas.OptionalInt{&filter.YearFrom, &filter.YearTo} {
		if typed := strings.TrimSpace(r.Address.Get([]string{"year_from", "year_to"}[i])); typed != "" {
			number, err := strconv.ParseUint(typed, 10, 16)
			if err != nil {
				return filter, fmt.Errorf("%q is not a year; type one such as 2015", typed)
			}
			*year = schemas.OptionalInt(number)
		}
	}
	return filter, nil
}

// text is a posted text, with the line ends that it had before a browser sent it.
func (r request) text(name string) string { return asShown(r.Posted.Get(name)) }

var asShown = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace
