package diff

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
	"paperaudit/site/diff/edits"
)

// synthesis is a side's json/_corpus.json.
type synthesis struct {
	// Corpus is nil unless the site shows it.
	*schemas.Corpus
	state  string
	claims func(paperID string) []schemas.Claim
}

func (s state) synthesis(ctx context.Context) (synthesis, error) {
	if s.workspace == nil || !s.workspace.Folder().Exists(paths.Corpus) {
		return synthesis{state: "none"}, nil
	}
	validation, err := s.workspace.Validate(ctx)
	if validation.Corpus == nil {
		return synthesis{state: "invalid"}, err
	}
	return synthesis{validation.Corpus, "valid", func(paperID string) []schemas.Claim {
		// Its only error is the context's, which the comparison returns.
		if audit, _ := s.audit(ctx, paperID); audit != nil && audit.Record != nil {
			return audit.Record.Claims
		}
		return nil
	}}, err
}

// findingMention is apart from [mention], since in a paper "F1" is a measure.
var findingMention = pattern.MustCompile(`\bF[1-9][0-9]*\b`)

// gist is the [essence] of a text that may mention findings.
func gist(text string) string { return essence(findingMention.ReplaceAllString(text, "#")) }

func (c *corpusComparison) syntheses(base, head synthesis) {
	c.add(schemas.CorpusChange{Kind: schemas.CorpusChangeSynthesis, Before: base.state, After: head.state})
	if head.Corpus == nil {
		return
	}
	var earlier []schemas.CorpusFinding
	if base.Corpus != nil {
		earlier = base.Findings
		c.add(schemas.CorpusChange{Kind: schemas.CorpusChangeAnalyst, Before: analystName(base.Analyst), After: analystName(head.Analyst)})
	}
	idOf := func(f *schemas.CorpusFinding) string { return f.ID }
	headID := pairFindings(earlier, head.Findings)
	eachPair(headID, earlier, head.Findings, idOf, func(was, now *schemas.CorpusFinding) {
		c.add(findingChange(was, now))
	})
	if base.Corpus != nil {
		c.edit("synthesis", edits.Between(base.withClaims(), head.withClaims(), headID))
	} else {
		c.edit("synthesis", edits.Between(schemas.Corpus{}, head.withClaims(), nil))
	}
}

func unordered(texts []string) string {
	return strings.Join(lists.SortedSet(lists.Map(texts, gist)), "\n")
}

func citedPapers(finding *schemas.CorpusFinding) []string {
	return lists.Map(finding.Papers, func(cited schemas.CorpusCitation) string { return cited.PaperID })
}

// findingChange takes nil for the side that lacks the finding.
func findingChange(was, now *schemas.CorpusFinding) schemas.CorpusChange {
	change := schemas.CorpusChange{Kind: schemas.CorpusChangeFinding, Text: cmp.Or(now, was).Title}
	if was == nil {
		change.Kind, was = schemas.CorpusChangeFindingAdded, &schemas.CorpusFinding{}
	} else if now == nil {
		change.Kind, now = schemas.CorpusChangeFindingRemoved, &schemas.CorpusFinding{}
	}
	change.BaseID, change.HeadID, change.Before, change.After = was.ID, now.ID, string(was.Kind), string(now.Kind)
	change.Added, change.Removed = onlyIn(citedPapers(now), citedPapers(was)), onlyIn(citedPapers(was), citedPapers(now))
	return change
}

// pairFindings gives the head's id for each of the base's findings that kept its title or its description.
// One that kept neither is shown as removed and new, so that the reviewer reads it.
func pairFindings(base, head []schemas.CorpusFinding) map[string]string {
	keys := []func(*schemas.CorpusFinding) string{
		func(f *schemas.CorpusFinding) string {
			return unordered(append(citedPapers(f), f.Title, f.Description, string(f.Kind)))
		},
		func(f *schemas.CorpusFinding) string { return gist(f.Title) },
		func(f *schemas.CorpusFinding) string { return gist(f.Description) },
	}
	headID, taken := map[string]string{}, map[string]bool{}
	for _, key := range keys {
		free := map[string][]string{}
		for i := range head {
			if text := key(&head[i]); text != "" && !taken[head[i].ID] {
				free[text] = append(free[text], head[i].ID)
			}
		}
		for i := range base {
			if text := key(&base[i]); headID[base[i].ID] == "" && len(free[text]) > 0 {
				headID[base[i].ID], taken[free[text][0]], free[text] = free[text][0], true, free[text][1:]
			}
		}
	}
	return headID
}

// withClaims has the statements of the cited claims in place of their numbers, which each paper gives out for itself.
func (s synthesis) withClaims() schemas.Corpus {
	corpus := *s.Corpus
	lists.Edit(&corpus.Findings, func(finding *schemas.CorpusFinding) {
		lists.Edit(&finding.Papers, func(cited *schemas.CorpusCitation) {
			claims := s.claims(cited.PaperID)
			lists.Edit(&cited.ClaimIDs, func(id *string) {
				if at := slices.IndexFunc(claims, func(claim schemas.Claim) bool { return claim.ID == *id }); at >= 0 {
					*id = brief(claims[at].Statement)
				}
			})
		})
	})
	return corpus
}
