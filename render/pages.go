package render

// corpusPage is a page about the whole corpus. Add one to [corpusPages], and it is written, has its
// tab on every page, is in the sitemap, and is withdrawn when a build no longer has it.
type corpusPage struct {
	file string
	// tab is empty for a page that is reached by other links.
	tab string
	// write is nil for a page that has an exported method of its own, or comes last.
	write func(*Renderer, Corpus, Sink) error
}

// corpusPages are in the order of their tabs.
var corpusPages = []corpusPage{
	{file: IndexFile, tab: "Papers"},
	{file: issuesFile, tab: "Issues", write: (*Renderer).writeIssues},
	{file: evidenceIndexFile, tab: "Evidence"},
	{file: validationFile, tab: "Validation", write: (*Renderer).writeValidation},
	{file: methodFile, tab: "Method", write: (*Renderer).writeMethod},
	{file: searchFile, tab: "Search", write: (*Renderer).writeSearch},
	{file: libraryFile, write: (*Renderer).writeLibrary},
	{file: changesFile, write: (*Renderer).writeChanges},
	{file: reportFile},
	{file: gatesFile},
	{file: notFoundFile, write: (*Renderer).writeNotFound},
}

// standingTabs are those that every site has.
func standingTabs() (tabs []tab) {
	for _, page := range corpusPages {
		if page.tab != "" {
			tabs = append(tabs, tab{Label: page.tab, Href: page.file})
		}
	}
	return tabs
}

// tabsOf puts a preview's changes first.
func tabsOf(site Site) []tab {
	if site.Changes == nil {
		return standingTabs()
	}
	return append([]tab{{Label: "Changes", Href: changesFile}}, standingTabs()...)
}
