package render

import (
	"paperaudit/render/changes"
	"paperaudit/render/corpus"
	"paperaudit/render/view"
)

// pages are the files about the whole corpus, in the order of their tabs. Add a row, and the page is written,
// has its tab on every page, is in the sitemap, and is withdrawn when a build no longer has it.
var pages = []struct {
	// tab and file are empty for what is reached by other links.
	tab, file string
	// write is nil for a page that is written at another time.
	write func(view.Site, *corpus.Corpus) error
}{
	{write: corpus.WriteTables},
	{tab: "Papers", file: view.IndexFile, write: corpus.WriteIndex},
	{tab: "Issues", file: view.IssuesFile, write: corpus.WriteIssues},
	{tab: "Evidence", file: view.EvidenceIndexFile},
	{tab: "Validation", file: view.ValidationFile, write: corpus.WriteValidation},
	{tab: "Method", file: view.MethodFile, write: corpus.WriteMethod},
	{write: corpus.WriteLibrary},
	{write: corpus.WriteBias},
	{write: writeChanges},
	{write: corpus.WriteNotFound},
	{write: corpus.WriteSitemap},
	{write: corpus.WriteAssets},
	{tab: "Search", file: view.SearchFile, write: corpus.WriteSearch},
}

func writeChanges(site view.Site, c *corpus.Corpus) error {
	return changes.Write(site, changes.Targets{Papers: c.Papers, Questions: c.Evidence.Pages, Synthesis: c.Validation.Corpus != nil})
}
