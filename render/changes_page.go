package render

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/schemas"
)

const changesFile = "changes.html"

var changesTemplate = pageTemplate("changes.html")

type changesPage struct {
	frame
	Base, Summary string
	Notes         []string
	Sections      []changeSection
	Pager         pager
}

func (r *Renderer) writeChanges(corpus Corpus, sink Sink) error {
	diff := r.site.Changes
	if diff == nil {
		return nil
	}
	papers := byID(corpus.Papers)
	rows := changeRows(diff)
	for i, row := range rows {
		if file := questionFile(row.groupKey); row.paper == nil && corpus.Evidence.Pages[file] {
			rows[i].Href = link(file)
		} else if row.paper != nil && row.anchor != "" && papers[row.paper.ID].Results != nil {
			rows[i].Href = itemLink(row.paper.ID, row.anchor)
		} else if row.paper == nil && row.anchor != "" && corpus.Validation.Corpus != nil {
			rows[i].Href = IndexFile + "#" + row.anchor
		}
	}
	for _, page := range paginate(changesFile, len(rows), pageSize) {
		view := changesPage{
			frame: r.frame(page.File, page.title("Changes")), Base: diff.Base, Summary: changeSummary(diff), Notes: diff.Notes,
			Sections: changeSections(rows[page.First-1 : page.Last]), Pager: page,
		}
		for _, section := range view.Sections {
			for i, group := range section.Groups {
				section.Groups[i].Href = papers[group.ID].ref().Href
			}
		}
		if err := r.writePage(sink, page.File, changesTemplate(), view); err != nil {
			return err
		}
	}
	return nil
}

// ChangesOf is how a paper differs from the base, or nil. Its pages depend on it.
func (r *Renderer) ChangesOf(id string) *schemas.PaperDiff {
	if r.site.Changes == nil {
		return nil
	}
	papers := r.site.Changes.Papers
	if i, found := slices.BinarySearchFunc(papers, id, func(paper schemas.PaperDiff, id string) int { return cmp.Compare(paper.ID, id) }); found {
		return &papers[i]
	}
	return nil
}

// changeMark says how a claim or an issue differs from the base: in a word or two, and in full.
type changeMark struct {
	Brief, Full string
}

// paperChanges is what a paper's own page shows of a diff.
type paperChanges struct {
	// Notice is empty if the paper is as it was.
	Notice string
	marks  map[string]changeMark
}

func paperChangesOf(paper *schemas.PaperDiff) paperChanges {
	if paper == nil || !paper.Changed() {
		return paperChanges{}
	}
	if paper.BaseState != schemas.StateAudited {
		return paperChanges{Notice: "This audit is new in this preview."}
	}
	changes := paperChanges{marks: map[string]changeMark{}}
	changes.Notice = joinKnown(" ", "This preview has "+count(len(paper.Changes), "change")+" to this audit.", strings.Join(mapSlice(paper.Causes, causeSentence), " "))
	for _, change := range paper.Changes {
		var mark changeMark
		switch was := words(change.Before); change.Kind {
		case schemas.ChangeClaimAdded, schemas.ChangeIssueNew:
			mark = changeMark{"New", "New"}
		case schemas.ChangeRating, schemas.ChangeSeverity:
			mark = changeMark{"Changed: was " + was, "Changed: was " + was}
		case schemas.ChangeRole, schemas.ChangeClaimType, schemas.ChangeExternal:
			mark = changeMark{"Changed " + strings.TrimPrefix(words(change.Kind), "claim "), "Changed " + words(change.Kind) + ": was " + was}
		default:
			continue
		}
		earlier := changes.marks[change.HeadID]
		changes.marks[change.HeadID] = changeMark{cmp.Or(earlier.Brief, mark.Brief), joinKnown(" · ", earlier.Full, mark.Full)}
	}
	return changes
}
