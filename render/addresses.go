package render

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"html/template"
)

// maxSitemapPages is the limit of the sitemap protocol.
const maxSitemapPages = 50000

type sitemap struct {
	XMLName xml.Name       `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	Pages   []sitemapEntry `xml:"url"`
}

type sitemapEntry struct {
	Address string `xml:"loc"`
}

// writeSitemap lists the site's sections, report and audits, from which links lead to everything else.
func (r *Renderer) writeSitemap(corpus Corpus, sink Sink) error {
	if r.site.BaseURL == "" {
		return nil
	}
	pages := mapSlice(standingTabs(), func(section tab) sitemapEntry { return sitemapEntry{r.address(section.Href)} })
	if corpus.Report == ReportPublished {
		pages = append(pages, sitemapEntry{r.address(reportFile)})
	}
	if corpus.Report != NoReport {
		pages = append(pages, sitemapEntry{r.address(gatesFile)})
	}
	for _, paper := range audited(corpus.Papers) {
		pages = append(pages, sitemapEntry{r.address(paperFile(paper.ID, IndexFile))})
	}
	data, err := xml.MarshalIndent(sitemap{Pages: firstFew(pages, maxSitemapPages)}, "", " ")
	if err != nil {
		return fmt.Errorf("encoding the sitemap: %w", err)
	}
	return sink("sitemap.xml", fmt.Appendf(nil, "%s%s\n", xml.Header, data))
}

var notFoundTemplate = pageTemplate("404.html")

// writeNotFound writes a page that a server shows at any depth, where no relative
// link holds. So it carries its own style, and its links start from the site's address if that is known.
func (r *Renderer) writeNotFound(_ Corpus, sink Sink) error {
	page := r.frame(notFoundFile, "Page not found")
	hash := sha256.Sum256([]byte(r.frameStyle))
	page.Root, page.Address = r.site.BaseURL, ""
	page.Style, page.StyleHash = template.CSS(r.frameStyle), base64.StdEncoding.EncodeToString(hash[:])
	return r.writePage(sink, notFoundFile, notFoundTemplate(), page)
}
