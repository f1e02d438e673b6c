package diff

import (
	"context"
	"maps"
	"slices"

	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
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
	if base.workspace != nil && head.workspace != nil {
		c.settings(base.workspace.Settings(), head.workspace.Settings())
	}
	if len(c.Changes)+len(c.Reworded) == 0 {
		return nil, ctx.Err()
	}
	return &c.CorpusDiff, ctx.Err()
}

func (c *corpusComparison) add(change schemas.CorpusChange) {
	if change.Before != change.After || len(change.Added)+len(change.Removed) > 0 {
		change.Text = brief(change.Text)
		c.Changes = append(c.Changes, change)
	}
}

func (c *corpusComparison) reword(part, was, now string) {
	if gist(was) != gist(now) {
		c.Reworded = append(c.Reworded, part)
	}
}

func (c *corpusComparison) settings(was, now workspace.Settings) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(was.Synonyms)), maps.Keys(now.Synonyms))
	for _, name := range asSet(names) {
		before, after := was.Synonyms[name], now.Synonyms[name]
		c.add(schemas.CorpusChange{Kind: schemas.CorpusChangeSynonyms, Text: name, Added: onlyIn(after, before), Removed: onlyIn(before, after)})
	}
	c.reword("site's title", was.Title, now.Title)
	c.reword("site's introduction", was.Introduction, now.Introduction)
	c.reword("site's address", was.BaseURL, now.BaseURL)
}

func asSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

// onlyIn is what the list has and the other lacks, sorted.
func onlyIn(list, other []string) []string {
	other = asSet(other)
	return slices.DeleteFunc(asSet(list), func(item string) bool {
		_, shared := slices.BinarySearch(other, item)
		return shared
	})
}
