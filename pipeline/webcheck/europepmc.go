package webcheck

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/web"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/jats"
	"paperaudit/schemas"
)

// Archive fetches open papers from Europe PMC. It keeps no answer.
type Archive struct{ service *service }

// NewArchive checks the address, which is empty for the service's own, and sends nothing yet.
func NewArchive(address string, timeout time.Duration) (*Archive, error) {
	s := &service{name: "Europe PMC", flag: "--europepmc-url", usualRate: 10, amend: amendEuropePMC}
	return &Archive{s}, s.open(address, "https://www.ebi.ac.uk/europepmc/webservices/rest", Config{Timeout: timeout, Now: time.Now}, nil)
}

// amendEuropePMC knows that a closed article's text is refused with a 500, which is no outage.
func amendEuropePMC(_ pool, r *web.Response) {
	if bytes.Contains(r.Body[:min(len(r.Body), 1000)], []byte("is not open access")) && !jats.Is(r.Body) {
		r.Status, r.IsPassing = http.StatusNotFound, false
	}
}

// Article is a paper that Europe PMC lists.
type Article struct {
	PMID, PMCID, DOI, Title string
	// IsOpenAccess is Y for a paper whose text is served. Having a PMCID is not enough.
	IsOpenAccess string
}

var (
	pmcid = pattern.MustCompile(`^PMC\d{1,9}$`)

	errClosed = errors.New("it is not in Europe PMC's open-access set, so its text cannot be fetched. If you may read it, put its PDF in the workspace")
)

func (a Article) isOpen() bool { return a.IsOpenAccess == "Y" && pmcid.MatchString(a.PMCID) }

// Find returns the open article that an identifier names. For a closed one it returns the article and an error.
func (a *Archive) Find(ctx context.Context, id Identifier) (Article, error) {
	// mostPages is far above the few records that one paper has.
	const mostPages = 5
	query := `DOI:"` + strings.ReplaceAll(id.DOI, `\`, `\\`) + `"`
	if id.PMID != "" {
		query = "EXT_ID:" + id.PMID + " AND SRC:MED"
	} else if id.PMCID != "" {
		query = "PMCID:" + id.PMCID
	}
	var closed *Article
	parameters := url.Values{"query": {query}, "format": {"json"}, "cursorMark": {"*"}}
	for range mostPages {
		articles, next, err := a.search(ctx, parameters)
		if err != nil {
			return Article{}, err
		}
		for _, article := range articles {
			article.DOI, article.Title = document.NormaliseDOI(article.DOI), withoutMarkup(article.Title)
			switch id {
			case Identifier{DOI: article.DOI}, Identifier{PMID: article.PMID}, Identifier{PMCID: article.PMCID}:
				if closed = &article; article.isOpen() {
					return article, nil
				}
			}
		}
		if len(articles) == 0 || next == "" || next == parameters.Get("cursorMark") {
			break
		}
		parameters.Set("cursorMark", next)
	}
	if closed != nil {
		return *closed, errClosed
	}
	return Article{}, errors.New("it was not found in Europe PMC, which lists the life sciences. Check the identifier, or put the paper's PDF in the workspace")
}

func (a *Archive) search(ctx context.Context, parameters url.Values) (articles []Article, next string, err error) {
	var page struct {
		HitCount       *int
		NextCursorMark string
		ResultList     struct{ Result []Article }
	}
	_, err = a.service.fetch(ctx, request{path: "/search?" + parameters.Encode(), reduce: func(body []byte, _ *schemas.KeptLookup) error {
		if json.Unmarshal(body, &page) != nil || page.HitCount == nil {
			return errUnknownShape
		}
		return nil
	}})
	return page.ResultList.Result, page.NextCursorMark, err
}

// Text returns the JATS of an article that [Archive.Find] gave, as it is served, once that has proved whole.
func (a *Archive) Text(ctx context.Context, article Article) (text []byte, err error) {
	_, err = a.service.fetch(ctx, request{
		path: "/" + article.PMCID + "/fullTextXML", accept: "application/xml", mayBeMissing: true,
		reduce: func(body []byte, _ *schemas.KeptLookup) error {
			if text = body; !jats.Is(body) {
				return errUnknownShape
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	} else if text == nil {
		return nil, errClosed
	}
	read, err := jats.Read(text)
	if unreadable, ok := errors.AsType[*document.UnreadableError](err); ok {
		return nil, fmt.Errorf("what Europe PMC sent cannot be read: %s", unreadable.Cause)
	} else if err == nil && read.AbstractOnly {
		return nil, errors.New("its XML in Europe PMC has no more than the abstract. Put its PDF in the workspace")
	}
	return text, err
}
