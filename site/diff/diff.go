// Package diff says how the audits of two workspaces differ.
//
// Items are paired by their place in the paper and their text, so that numbering and order count for nothing. What changed in the
// judgements is put in its own terms. Then everything that pages are made of is compared word by word, so that nothing is missed.
// Each audit is first reduced to a hash, and only the papers whose hashes differ are read again, one pair at a time.
package diff

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/render/view"
	"paperaudit/schemas"
	"paperaudit/site/diff/edits"
	"paperaudit/site/guard"
)

// digest is what it takes to tell that a paper needs no closer look.
type digest struct {
	ID, Sum              string
	Audited              bool
	HasText, HasFindings bool
}

// digested is the result of the stage that makes a digest.
type digested struct {
	Digest  digest
	Answers []schemas.PaperAnswer
}

// state is a workspace with its digests. It is empty for a side without papers.
type state struct {
	workspace *pipeline.Workspace
	// withholds says what the side's own site would keep back.
	withholds pipeline.Withholds
	digests   map[string]digest
	answers   map[string][]schemas.PaperAnswer
}

// compareStates compares two sides, either of which may be empty.
func compareStates(ctx context.Context, before, after state) (_ *schemas.Diff, err error) {
	diff := &schemas.Diff{}
	if err := comparePapers(ctx, diff, before, after); err != nil {
		return nil, err
	}
	if err := compareEvidence(diff, before, after); err != nil {
		return nil, err
	}
	if diff.Corpus, err = compareCorpus(ctx, before, after); err != nil {
		return nil, err
	}
	if after.workspace != nil {
		withhold(diff, after.workspace)
	}
	diff.Changed = len(diff.Consensus) > 0 || slices.ContainsFunc(diff.Papers, schemas.PaperDiff.Changed) || diff.Corpus != nil
	return diff, nil
}

// read takes the choice of sources that a build was given, if any.
func read(ctx context.Context, workspace *pipeline.Workspace, sources schemas.Sources) (state, error) {
	if workspace == nil {
		return state{}, nil
	}
	s := state{workspace, func(string, *schemas.Paper) bool { return true }, map[string]digest{}, map[string][]schemas.PaperAnswer{}}
	choice := ""
	if g, err := guard.Open(workspace); err == nil { // Rules that are damaged let nothing out whole.
		if sources == "" && workspace.RememberedSources() == schemas.SourcesNone {
			sources = schemas.SourcesNone
		}
		g.Choose(cmp.Or(sources, schemas.SourcesAuto))
		s.withholds, choice = g.Withholds, g.Choice()
	}
	all, err := pipeline.EachAudit(ctx, workspace, pipeline.AuditStage[digested]{Name: "digest", Settings: choice, Run: s.digestOf})
	if err != nil {
		return state{}, err
	}
	ids, err := workspace.Select()
	for _, id := range ids {
		s.digests[id] = digest{ID: id} // It stays so for a paper on which a stage failed.
	}
	for _, d := range all {
		if s.digests[d.Digest.ID] = d.Digest; len(d.Answers) > 0 {
			s.answers[d.Digest.ID] = d.Answers
		}
	}
	return s, err
}

func (s state) digestOf(_ context.Context, audit *schemas.Audit) (digested, error) {
	err := s.workspace.AddOutline(audit)
	sum := edits.Sum(publishedOf(audit)) + fmt.Sprintf("%q", s.whole(audit))
	if audit.Record != nil {
		sum += audit.Record.Provenance.Seal
	}
	return digested{digest{audit.ID, sum, audit.Record != nil, audit.ChecksRun, audit.Evidence != nil}, audit.Answers}, err
}

// whole names what of a paper goes out whole: its text, as "", its PDF and its supplements.
func (s state) whole(audit *schemas.Audit) (names []string) {
	if audit == nil || audit.Record == nil || audit.Paper == nil || s.withholds(audit.ID, audit.Paper) {
		return nil
	}
	for _, supplement := range audit.Paper.Supplements {
		if !s.withholds(audit.ID, audit.Paper.Part(supplement.Name)) {
			names = append(names, supplement.Name)
		}
	}
	if audit.SourceFile != "" && audit.Paper.Source.Format == schemas.FormatPDF {
		names = append(names, view.PDFFile)
	}
	return append(names, "")
}

// audit is nil for a paper that the side does not have.
func (s state) audit(ctx context.Context, id string) (*schemas.Audit, error) {
	if _, has := s.digests[id]; !has {
		return nil, nil
	}
	audit, err := s.workspace.Audit(ctx, id)
	if err != nil {
		failure := schemas.Diagnostic{Severity: schemas.LevelError, Message: err.Error()}
		audit = &schemas.Audit{ID: id, State: schemas.StateUnreadable, Diagnostics: []schemas.Diagnostic{failure}}
	}
	return audit, ctx.Err()
}

func comparePapers(ctx context.Context, diff *schemas.Diff, base, head state) error {
	ids := slices.AppendSeq(slices.Collect(maps.Keys(base.digests)), maps.Keys(head.digests))
	var textless []string
	for _, id := range lists.SortedSet(ids) {
		was, now := base.digests[id], head.digests[id]
		if now.ID != "" && (was.Audited && !was.HasText || now.Audited && !now.HasText) {
			textless = append(textless, id)
		}
		if was == now {
			diff.Unchanged++
			continue
		}
		paper, err := comparePaper(ctx, id, base, head)
		if err != nil {
			return err
		}
		if paper.Changed() {
			diff.Papers = append(diff.Papers, paper)
		} else {
			diff.Unchanged++
		}
	}
	note(diff, textless, "On one side or both there is no text of %s, so quotes were not verified there, and only the records' own checks were compared.")
	return nil
}

func comparePaper(ctx context.Context, id string, base, head state) (schemas.PaperDiff, error) {
	before, _ := base.audit(ctx, id) // Its only error is the context's, which the next call returns too.
	after, err := head.audit(ctx, id)
	if err != nil {
		return schemas.PaperDiff{}, err
	}
	was, now := outgoing(ctx, base, head, before, after)
	var headID map[string]string
	if was != nil && was.Record != nil && now.Record != nil && before.Excerpted != after.Excerpted {
		// Hidden rows that read alike would be paired by quotes that only one side has.
		headID = pairing.Records(new(analysisOf(was).record), new(analysisOf(now).record))
	}
	c := compareAudits(before, after, headID)
	c.publication(base.whole(before), head.whole(after))
	if was != nil {
		c.words(was, now)
	}
	return c.PaperDiff, ctx.Err()
}

// outgoing gives two audits as both sides would publish them, so that the diff shows no more of a paper than either does.
// Both are nil if they are not in the same state, or if a stage failed on the paper, as its errors say.
func outgoing(ctx context.Context, base, head state, before, after *schemas.Audit) (was, now *schemas.Audit) {
	if before == nil || after == nil || before.State != after.State {
		return nil, nil
	}
	withholds := func(id string, paper *schemas.Paper) bool {
		return base.withholds(id, paper) || head.withholds(id, paper) || before.HidesQuotes() || after.HidesQuotes() ||
			before.Paper != nil && after.Paper != nil && (base.withholds(id, before.Paper) || head.withholds(id, after.Paper))
	}
	was, baseErr := base.workspace.OutgoingAudit(ctx, before.ID, withholds)
	now, headErr := head.workspace.OutgoingAudit(ctx, after.ID, withholds)
	if baseErr != nil || headErr != nil {
		return nil, nil
	}
	return was, now
}

// publication notes what newly goes out whole, and what no longer does.
func (c *comparison) publication(was, now []string) {
	if c.HeadState != schemas.StateAudited {
		return
	}
	if slices.Contains(was, "") != slices.Contains(now, "") { // The PDF goes without saying.
		was, now = onlyIn(was, []string{view.PDFFile}), onlyIn(now, []string{view.PDFFile})
	}
	for _, name := range onlyIn(now, was) {
		c.add(schemas.Change{Kind: schemas.ChangePublished, File: name, Before: map[bool]string{true: "excerpts"}[c.BaseState != ""], After: "whole"})
	}
	for _, name := range onlyIn(was, now) {
		c.add(schemas.Change{Kind: schemas.ChangePublished, File: name, Before: "whole", After: "excerpts"})
	}
	c.sort()
}

// note adds a sentence about some papers, unless there are none.
func note(diff *schemas.Diff, ids []string, format string) {
	const named = 3
	if len(ids) > 0 {
		diff.Notes = append(diff.Notes, fmt.Sprintf(format, wording.Some(ids, named)))
	}
}
