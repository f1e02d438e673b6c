package render

import (
	"html/template"
	"strings"
)

// maxDescriptionLength is as much as a link's preview shows.
const maxDescriptionLength = 280

// frame is what the layout around every page needs.
type frame struct {
	SiteTitle string
	Title     string
	// Root leads from the page to the site's root: empty, or ending in a slash.
	Root       string
	Navigation []tab
	// Address is the page's own. It is empty unless the site's is known.
	Address     string
	Description string
	// Style is set, with its hash, for a page that cannot reach the site's stylesheet.
	Style     template.CSS
	StyleHash string
}

// tab is an entry of a row of links, of which one may be to the page at hand.
type tab struct {
	Label, Href string
	Current     bool
}

func (r *Renderer) frame(name, title string) frame {
	f := frame{
		SiteTitle: r.site.Title, Title: shorten(title, maxTitleLength), Root: rootFrom(name), Address: r.address(name),
		Description: "Audits of research papers: what each claims, what its evidence shows, and whether its numbers agree.",
	}
	for _, section := range r.tabs {
		// Later pages of a list are named like issues-2.html.
		section.Current = strings.HasPrefix(name, strings.TrimSuffix(section.Href, ".html"))
		f.Navigation = append(f.Navigation, section)
	}
	return f
}

func (r *Renderer) address(name string) string {
	if r.site.BaseURL == "" {
		return ""
	}
	return r.site.BaseURL + link(name)
}
