package guard

import (
	"context"
	"maps"
	"slices"

	"paperaudit/pipeline"
	"paperaudit/schemas"
)

// pictureReach is how many bytes of text a picture may show on either side of its passage: two lines of a wide page.
const pictureReach = 300

// Pictured is the checks of one paper whose pictures would show a forbidden term.
type Pictured struct {
	PaperID string
	Checks  []string
}

// ScreenPictures judges the pictures of printed spots by the text around each spot, which even a withheld paper's picture shows.
func (g *Guard) ScreenPictures(ctx context.Context) ([]Pictured, error) {
	if !g.HasPolicy() {
		return nil, nil
	}
	papers, err := pipeline.EachAudit(ctx, g.workspace, pipeline.AuditStage[Pictured]{Name: "screen", Settings: g.Fingerprint(), Run: g.pictured})
	return slices.DeleteFunc(papers, func(p Pictured) bool { return len(p.Checks) == 0 }), err
}

func (g *Guard) pictured(_ context.Context, audit *schemas.Audit) (Pictured, error) {
	found := map[string]bool{}
	if audit.Record == nil || audit.Paper == nil {
		return Pictured{}, nil
	}
	for _, check := range audit.Record.VerificationChecks {
		isPictured := check.IsFlagged() && audit.Paper.Part(check.Location.File).Source.Format == schemas.FormatPDF
		if passages := audit.Anchors[check.ID].Passages; isPictured && len(passages) > 0 && g.TermIn(around(audit.Paper, passages[0])) > 0 {
			found[check.ID] = true
		}
	}
	return Pictured{audit.ID, slices.Sorted(maps.Keys(found))}, nil
}

// around is the text within reach of a passage, in its block and those on either side.
func around(paper *schemas.Paper, passage schemas.Passage) string {
	before, after := paper.Blocks[passage.Block].Text[:passage.Start], paper.Blocks[passage.Block].Text[passage.Start:]
	if passage.Block > 0 {
		before = paper.Blocks[passage.Block-1].Text + "\n" + before
	}
	if passage.Block+1 < len(paper.Blocks) {
		after += "\n" + paper.Blocks[passage.Block+1].Text
	}
	return before[max(0, len(before)-pictureReach):] + after[:min(len(after), passage.End-passage.Start+pictureReach)]
}

// PictureProblem is the error for a paper whose pictures would show a term.
func (g *Guard) PictureProblem(paper Pictured) schemas.Diagnostic {
	d := problem(RuleTerm, g.workspace.SourceFile(paper.PaperID), "the picture of check "+paper.Checks[0]+" would show a term of the IP policy",
		"Withdraw the paper with `paperaudit remove "+paper.PaperID+"`, or add an exception.")
	return g.MaskAll([]schemas.Diagnostic{d})[0]
}
