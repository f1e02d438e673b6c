package corpus

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"

	"paperaudit/render/view"
)

var siteStyle = view.Stylesheet(
	"colours.css", "map.css", "base.css", "parts.css", "corpus.css", "paper.css", "source.css", "evidence.css", "changes.css", "report.css",
	"controls.css",
)

// WriteAssets writes the style, script and icon of every page. The script is a classic one, since a module does not load from file://.
func WriteAssets(site view.Site, _ *Corpus) error {
	return errors.Join(
		site.Write("assets/site.css", []byte(siteStyle())),
		site.Write("assets/site.js", view.Static("page.js", "query.js", "shards.js", "controls.js", "lists.js", "map.js", "preview.js", "search.js")),
		site.Write("assets/icon.svg", view.Static("icon.svg")),
	)
}

var (
	notFoundTemplate = view.PageTemplate("404.html")
	notFoundStyle    = view.Stylesheet("colours.css", "base.css", "parts.css")
)

// WriteNotFound writes a page that a server shows at any depth, where no relative
// link holds. So it carries its own style, and its links start from the site's address if that is known.
func WriteNotFound(site view.Site, _ *Corpus) error {
	page := site.Frame("404.html", "Page not found")
	hash := sha256.Sum256([]byte(notFoundStyle()))
	page.Root, page.Address = site.BaseURL, ""
	page.Style, page.StyleHash = notFoundStyle(), base64.StdEncoding.EncodeToString(hash[:])
	return site.WritePage(notFoundTemplate, page)
}

// maxSitemapPages is the limit of the sitemap protocol.
const maxSitemapPages = 50000

type sitemap struct {
	XMLName xml.Name       `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	Pages   []sitemapEntry `xml:"url"`
}

type sitemapEntry struct {
	Address string `xml:"loc"`
}

// WriteSitemap lists the site's sections, report and audits, from which links lead to everything else.
func WriteSitemap(site view.Site, c *Corpus) error {
	if site.BaseURL == "" {
		return nil
	}
	var pages []sitemapEntry
	add := func(there bool, name string) {
		if there && len(pages) < maxSitemapPages {
			pages = append(pages, sitemapEntry{site.Address(name)})
		}
	}
	for _, section := range site.Tabs {
		add(section.Href != view.ChangesFile, section.Href)
	}
	add(c.Report == view.ReportPublished, view.ReportFile)
	add(c.Report != view.NoReport, view.GatesFile)
	for _, question := range site.Questions {
		add(true, view.ReviewFile(question.ID))
	}
	for _, paper := range c.audited {
		add(true, view.PaperFile(paper.ID, view.IndexFile))
	}
	data, err := xml.MarshalIndent(sitemap{Pages: pages}, "", " ")
	if err != nil {
		return fmt.Errorf("encoding the sitemap: %w", err)
	}
	return site.Write("sitemap.xml", fmt.Appendf(nil, "%s%s\n", xml.Header, data))
}
