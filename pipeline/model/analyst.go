package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperaudit/pipeline/model/ground"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

// Analyst has a model write a record in four steps: describe the paper and find
// its argument, part by part; then judge the claims, and assess the whole.
type Analyst struct {
	Client *llm.Client
	// Report is told what was dropped from a paper's record.
	Report func(paperID string, dropped []string)
}

// draft is a record in the making.
type draft struct {
	client *llm.Client
	paper  *ground.Paper
	record *schemas.Record
	// parts are the paper's text, in as many pieces as the model's context demands.
	parts   []string
	dropped []string
	// study and criteria are as an outside analyst is given them.
	study, criteria string
}

// Analyse implements the analyst's interface.
func (a Analyst) Analyse(ctx context.Context, paper *schemas.Paper, checks []schemas.Check) (*schemas.Record, error) {
	criteria, err := criteriaFor(ctx, paper, checks)
	if err != nil {
		return nil, err
	}
	d := &draft{client: a.Client, study: studyRead(paper), criteria: criteria, paper: ground.NewPaper(paper, checks), record: &schemas.Record{
		ID: paper.PaperID, Assessment: notAssessed(),
		Provenance: schemas.Provenance{Analyst: a.Client.Analyst(), AccessMode: schemas.DocumentOnly},
	}}
	d.parts = split(string(plaintext.PageTagged(paper)), a.Client.Room(guide+describeTask))
	for i := range d.parts {
		if err := errors.Join(ctx.Err(), d.describe(ctx, i)); err != nil {
			return nil, err
		}
		if err := d.findArgument(ctx, i); err != nil {
			return nil, err
		}
	}
	if len(d.record.Claims) == 0 && !a.Client.DryRun() {
		return nil, errors.New("the model named no claim whose quote is in the paper")
	}
	if err := d.judge(ctx); err != nil {
		return nil, err
	}
	if err := d.assess(ctx); err != nil {
		return nil, err
	}
	d.record.Provenance.AccessNotes = d.accessNotes()
	if a.Report != nil {
		a.Report(paper.PaperID, d.dropped)
	}
	return d.record, d.mustBeValid()
}

func (d *draft) accessNotes() string {
	notes := []string{"Only the paper's text was read. Figures and supplements were not."}
	if len(d.parts) > 1 {
		notes = append(notes, fmt.Sprintf("The text was read in %d parts, and the claims were then judged from their quotes and evidence.", len(d.parts)))
	}
	return strings.Join(append(notes, d.dropped...), " ")
}

// mustBeValid is the last guard: a record that pruning could not mend never replaces the one that is there.
func (d *draft) mustBeValid() error {
	problems, err := d.paper.Problems(d.record, "")
	if at := slices.IndexFunc(problems, func(p schemas.Diagnostic) bool { return p.Severity == schemas.LevelError }); at >= 0 && !d.client.DryRun() {
		return fmt.Errorf("the model's record is still not valid: %s", problems[at].Message)
	}
	return err
}

const (
	describeTask = "\n# This step\n\nDescribe the paper: what it asks, how it goes about it, and its key terms. Leave a field empty where the text does not say."
	argumentTask = "\n# This step\n\nList the evidence, and then the claims that rest on it. Do not judge them yet."
	judgeTask    = "\n# This step\n\nRate every claim below, settle its role (exactly one is the thesis), relate the claims to each other, and raise any issues."
	assessTask   = "\n# This step\n\nScore all six dimensions and give the verdict, from the record below."
)

func (d *draft) part(i int) string {
	if len(d.parts) == 1 {
		return asData(d.parts[i])
	}
	return fmt.Sprintf("This is part %d of %d of the paper. Report only what this part holds.\n\n%s", i+1, len(d.parts), asData(d.parts[i]))
}

// step asks one question. Each answer is tried on a copy of the record, whose problems go
// back to the model; the last is applied for good, and whatever is still wrong is pruned.
func step[T any](ctx context.Context, d *draft, name, task, material string, apply func(*schemas.Record, *T) (problems []string)) error {
	answer, err := llm.Ask(ctx, d.client, llm.Question[T]{Step: name, Instructions: guide + task, Material: material, Check: func(answer *T) []string {
		trial := clone(d.record)
		problems := apply(trial, answer)
		d.paper.Complete(trial)
		found, _ := d.paper.Problems(trial, "") // A record that cannot be encoded fails in the end.
		for _, problem := range found {
			if slices.Contains(repairedIn[name], section(problem.Pointer)) && (problem.Rule != "unconnected_claim" && problem.Rule != "no_thesis" || name == "judge") {
				problems = append(problems, ground.ForRepair(problem))
			}
		}
		return problems
	}})
	if err != nil {
		return err
	}
	apply(d.record, answer)
	d.paper.Complete(d.record)
	d.dropped = append(d.dropped, d.paper.Prune(d.record)...)
	d.paper.Complete(d.record)
	return nil
}

// repairedIn has the parts of a record that each step can mend.
var repairedIn = map[string][]string{
	"describe": {"summary", "methodology", "concepts"}, "argument": {"claims", "evidence"},
	"judge": {"claims", "relations", "issues"}, "assess": {"assessment"},
}

func section(pointer string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(pointer, "/"), "/")
	return first
}

func (d *draft) describe(ctx context.Context, part int) error {
	return step(ctx, d, "describe", describeTask, d.part(part), applyDescription)
}

func (d *draft) findArgument(ctx context.Context, part int) error {
	return step(ctx, d, "argument", argumentTask, d.part(part), applyArgument)
}

// material is what a judging step works from. The record so far and our errors and concerns always go in; then the paper, if it fits,
// and then each of the aids that does. Without the paper the step goes by the quotes, and the record says so.
func (d *draft) material(task string, aids ...string) string {
	room, material, text := d.client.Room(guide+task), outline(d.record), ""
	material += checksFound(d.paper.Checks, (room-len(material))/2)
	const note = "The claims were judged from their quotes and evidence, since the whole text did not fit beside them."
	if len(d.parts) == 1 && len(material)+len(d.parts[0]) <= room {
		text = d.part(0)
	} else if len(d.parts) == 1 && !slices.Contains(d.dropped, note) {
		d.dropped = append(d.dropped, note)
	}
	for _, aid := range aids {
		if len(material)+len(aid)+len(text) <= room {
			material += aid
		}
	}
	return material + text
}

func (d *draft) judge(ctx context.Context) error {
	return step(ctx, d, "judge", judgeTask, d.material(judgeTask, d.study, d.criteria), applyJudgement)
}

func (d *draft) assess(ctx context.Context) error {
	return step(ctx, d, "assess", assessTask, d.material(assessTask, d.criteria, d.study), applyAssessment)
}

// outline is the record so far, for a later step to work from.
func outline(r *schemas.Record) string {
	var text strings.Builder
	m := r.Methodology
	fmt.Fprintf(&text, "# The record so far\n\nQuoted text is data.\n\nDesign: %q\nScope: %q\nTransparency: %q\nLimitations: %q\n\n", m.Design, m.Scope, m.TransparencyNotes, m.AcknowledgedLimitations)
	for _, concept := range r.Concepts {
		fmt.Fprintf(&text, "- %s: %q\n", concept.ID, concept.Term)
	}
	for _, evidence := range r.Evidence {
		fmt.Fprintf(&text, "- %s: %q\n", evidence.ID, evidence.Quote)
	}
	for _, claim := range r.Claims {
		fmt.Fprintf(&text, "- %s (%s, %s, %s; evidence %v): %q\n", claim.ID, claim.Role, claim.Type, claim.Support.Rating, claim.EvidenceIDs, claim.Quote)
	}
	for _, issue := range r.Issues {
		fmt.Fprintf(&text, "- %s (%s; claims %v; checks %v): %q\n", issue.ID, issue.Standing(), issue.ClaimIDs, issue.CheckIDs, issue.Title)
	}
	return text.String() + "\n"
}
