package diff

import (
	"context"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/diff/edits"
)

// corpusComparison gathers the differences that belong to no one paper.
type corpusComparison struct{ schemas.CorpusDiff }

// compareCorpus returns nil if the synthesis and the settings say the same.
func compareCorpus(ctx context.Context, base, head state) (*schemas.CorpusDiff, error) {
	before, err := base.synthesis(ctx)
	if err != nil {
		return nil, err
	}
	after, err := head.synthesis(ctx)
	if err != nil {
		return nil, err
	}
	var c corpusComparison
	c.syntheses(before, after)
	c.pooled(base.pooledEstimates(), head.pooledEstimates())
	if base.workspace != nil && head.workspace != nil {
		c.settings(base.workspace.Settings(), head.workspace.Settings())
		was, now := base.otherPages(ctx), head.otherPages(ctx)
		if was.Report != nil && now.Report == nil { // Words that have all gone need no reading.
			was.Report, was.Draft = nil, []string{"The whole report"}
		}
		c.edit("", edits.Between(was, now, nil))
	}
	if c.Reworded = partsOf(c.Edits); len(c.Changes)+len(c.Edits) == 0 {
		return nil, ctx.Err()
	}
	return &c.CorpusDiff, ctx.Err()
}

// otherPages is what the site shows that comes from no audit, the synthesis and the settings aside.
type otherPages struct {
	Report *reportWords
	// Draft is by paragraph, and is there only if the report passes its gates.
	Draft       []string
	Conclusions []schemas.Conclusion
	Validation  []schemas.Diagnostic
}

// otherPages does without what cannot be read, which the side's own build reports.
func (s state) otherPages(ctx context.Context) (pages otherPages) {
	if report, _ := site.ReportOf(ctx, s.workspace); report != nil {
		pages.Report, pages.Draft = wordsOf(report), strings.Split(report.Markdown, "\n\n")
	}
	if worded, _ := jsonfile.LoadIfThere[schemas.Conclusions](s.workspace.Folder(), paths.Conclusions); worded != nil {
		for _, key := range slices.Sorted(maps.Keys(worded.Conclusions)) {
			pages.Conclusions = append(pages.Conclusions, worded.Conclusions[key])
		}
	}
	validation, _ := s.workspace.Validate(ctx)
	pages.Validation = validation.Public().WorkspaceDiagnostics
	return pages
}

func (c *corpusComparison) add(change schemas.CorpusChange) {
	if change.Before != change.After || len(change.Added)+len(change.Removed) > 0 {
		change.Text = brief(change.Text)
		c.Changes = append(c.Changes, change)
	}
}

// edit adds the edits of one thing that belongs to no paper.
func (c *corpusComparison) edit(of string, found []schemas.Edit) {
	for _, edit := range found {
		edit.Part, edit.Weight = wording.Join(" ", of, edit.Part), schemas.EditWritten
		if strings.HasPrefix(edit.Part, "report gates") || strings.Contains(edit.Part, " sources") && strings.HasPrefix(edit.Part, "report") {
			edit.Weight = schemas.EditDerived
		}
		c.Edits = append(c.Edits, edit)
	}
}

func (c *corpusComparison) settings(was, now workspace.Settings) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(was.Synonyms)), maps.Keys(now.Synonyms))
	for _, name := range lists.SortedSet(names) {
		before, after := was.Synonyms[name], now.Synonyms[name]
		c.add(schemas.CorpusChange{Kind: schemas.CorpusChangeSynonyms, Text: name, Added: onlyIn(after, before), Removed: onlyIn(before, after)})
	}
	was.Synonyms, now.Synonyms, was.SchemaVersion = nil, nil, now.SchemaVersion
	c.edit("settings", edits.Between(was, now, nil))
}

// onlyIn is what the list has and the other lacks, sorted.
func onlyIn(list, other []string) []string {
	other = lists.SortedSet(other)
	return slices.DeleteFunc(lists.SortedSet(list), func(item string) bool {
		_, shared := slices.BinarySearch(other, item)
		return shared
	})
}
