package diff

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"paperaudit/pipeline/single"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/pipeline/audit/revision"
	"paperaudit/pipeline/checks"
	"paperaudit/schemas"
	"paperaudit/site/diff/side"
	"paperaudit/site/guard"
)

// File is a paper that was named on the command line.
type File struct {
	Path string
	Data []byte
}

// Revision compares two files as versions of one paper, whatever their names, titles and formats: its numbers, and then its issues.
// The rules of dir apply, as do those beside either file.
func Revision(ctx context.Context, dir string, files [2]File, options pipeline.Options) (_ *schemas.Diff, err error) {
	here, err := rulesOf(ctx, side.Origin{Label: dir, Folder: dir})
	if err != nil {
		return nil, err
	}
	rules := []guard.Rules{here}
	diff := &schemas.Diff{Base: filepath.Base(files[0].Path), Head: filepath.Base(files[1].Path), Revision: true}
	var audits [2]*schemas.Audit
	for i, file := range files {
		opened, failure := single.Open(file.Path, file.Data, options)
		if failure != nil {
			return nil, failure
		}
		defer func() { err = errors.Join(err, opened.Close()) }()
		if _, err := pipeline.Run(ctx, opened.Workspace, pipeline.Plan{Stages: pipeline.Build}); err != nil {
			return nil, err
		}
		if audits[i], err = opened.Audited(ctx); err != nil {
			return nil, err
		}
		own, err := rulesOf(ctx, side.Origin{Label: opened.Home, Folder: opened.Home})
		if err != nil {
			return nil, err
		}
		g := guard.Of(own)
		if g.Follow(opened.Workspace); len(g.SecretPaper(audits[i].ID)) > 0 {
			return nil, &guard.BlockedError{Dir: opened.Home, Diagnostics: g.SecretPaper(audits[i].ID)}
		}
		rules = append(rules, own)
	}
	paper, notes := compareVersions(audits[0], audits[1])
	diff.Papers, diff.Changed, diff.Notes = []schemas.PaperDiff{paper}, paper.Changed(), notes
	return diff, screenDiff(ctx, guard.Of(rules...), diff, nil)
}

func compareVersions(base, head *schemas.Audit) (_ schemas.PaperDiff, notes []string) {
	c := &comparison{base: analysisOf(base), head: analysisOf(head), revision: revision.Compare(base.Paper, head.Paper), listsAll: true}
	c.ID, c.Title, c.BaseState, c.HeadState = head.ID, brief(titleOf(head)), base.State, head.State
	c.base.record.Issues, c.head.record.Issues = c.base.issuesByCheck(), c.head.issuesByCheck()
	c.headID = pairing.Records(&c.base.record, &c.head.record)
	c.numbers()
	c.issues()
	c.sort()
	notes = []string{"Numbers are compared where a sentence or a row is in both files. Those of new or removed passages, and of pictures, are not."}
	if c.revision.Shared() < leastShared {
		notes = append(notes, "The two files have little text in common. Are they versions of one paper?")
	}
	if slices.ContainsFunc(slices.Concat(base.Paper.Blocks, head.Paper.Blocks), func(b schemas.Block) bool { return b.OCR }) {
		notes = append(notes, "Numbers that were recognised from a scan were not compared.")
	}
	return c.PaperDiff, notes
}

// issuesByCheck takes apart each issue that gathers several statistics, since a revision may mend one of them and break another.
func (a analysis) issuesByCheck() (issues []schemas.Issue) {
	for _, issue := range a.record.Issues {
		flagged := a.checksOf(&issue)
		if len(flagged) < 2 {
			issues = append(issues, issue)
			continue
		}
		for _, check := range flagged {
			meaning := checks.MeaningOf(check)
			if issue.Title = meaning.One + ": " + check.Reported; check.Query {
				issue.Title = meaning.Question + " " + check.Reported
			}
			issue.ID, issue.CheckIDs, issue.Description = check.ID, []string{check.ID}, prose.Literal(check.Result)
			issue.Quote, issue.Location, issue.Places = check.Quote, check.Location, check.Places
			issues = append(issues, issue)
		}
	}
	return issues
}

// leastShared is the share of its passages that even a heavy revision keeps.
const leastShared = 0.25

// mostQuoted is how many changed passages a workspace's diff quotes of a paper. It may be published, and must not add up to the text.
const mostQuoted = 12

func (c *comparison) numbers() {
	if c.revision == nil {
		return
	}
	listed := c.revision.Changes
	if !c.listsAll {
		listed = lists.First(listed, mostQuoted)
	}
	for _, change := range listed {
		was, now := change.Was, change.Now
		before, after := strings.Join(change.Before, "; "), strings.Join(change.After, "; ")
		if !c.listsAll {
			was.Quote, now.Quote, before, after = brief(was.Quote), brief(now.Quote), brief(before), brief(after)
		}
		c.Changes = append(c.Changes, schemas.Change{
			Kind: schemas.ChangeNumber, Name: brief(change.Size), Page: now.Location.Page, Before: before, After: after, Was: &was, Now: &now,
		})
	}
	if more := len(c.revision.Changes) - len(listed); more > 0 {
		reason := fmt.Sprintf("Numbers changed in %s. A diff of the two files lists them all.", wording.Count(more, "more passage"))
		c.Changes = append(c.Changes, schemas.Change{Kind: schemas.ChangeNumber, Reason: reason})
	}
}
