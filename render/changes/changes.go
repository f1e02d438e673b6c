// Package changes renders a diff: as the page of a preview, and as Markdown for a pull request.
package changes

import (
	"paperaudit/render/view"
)

var changesTemplate = view.PageTemplate("changes.html")

type changesPage struct {
	view.List
	Base, Summary string
	Notes         []string
	Sections      []changeSection
}

// Targets are the pages that a change may link to.
type Targets struct {
	Papers []view.Summary
	// Questions has the files of those that have a page.
	Questions map[string]bool
	// Synthesis is set when the front page shows a written one.
	Synthesis bool
}

// Write writes the page of a preview's changes. Any other site has none.
func Write(site view.Site, targets Targets) error {
	diff := site.Changes
	if diff == nil {
		return nil
	}
	papers, all := view.ByID(targets.Papers), changeRows(diff)
	for i, row := range all {
		switch question := view.QuestionFile(row.groupKey); {
		case row.paper == nil && targets.Questions[question]:
			all[i].Href = view.Link(question)
		case row.paper != nil && row.anchor != "" && papers[row.paper.ID].Results != nil:
			all[i].Href = view.ItemLink(row.paper.ID, row.anchor)
		case row.paper == nil && row.anchor != "" && targets.Synthesis:
			all[i].Href = view.IndexFile + "#" + row.anchor
		}
	}
	return view.WriteList(site, view.ChangesFile, "Changes", all, view.PageSize, func(list view.List, rows []changeRow) error {
		page := changesPage{List: list, Base: diff.Base, Summary: changeSummary(diff), Notes: diff.Notes, Sections: changeSections(rows)}
		for _, section := range page.Sections {
			for i, group := range section.Groups {
				section.Groups[i].Href = papers[group.ID].Ref().Href
			}
		}
		return site.WritePage(changesTemplate, page)
	})
}
