package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/textenc"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
)

type correctCommand struct {
	ID   string `arg:"" name:"id" help:"The paper."`
	Item string `arg:"" optional:"" help:"A claim, issue or check as the paper's page numbers it (C3, I1, V2), or a dimension of the rubric. Default: the whole paper."`

	Rating    string   `xor:"action" placeholder:"RATING" help:"Rate the claim strong, adequate, partial, weak, unsupported, not_applicable or not_assessed."`
	Score     string   `xor:"action" placeholder:"N" help:"Score the dimension from 1 to 5, or not_assessed."`
	Severity  string   `xor:"action" placeholder:"SEVERITY" help:"Call the issue critical, major, moderate or minor."`
	Verdict   string   `xor:"action" placeholder:"VERDICT" help:"Change the verdict, such as to mostly_supported."`
	Dismiss   bool     `xor:"action" help:"Dismiss the issue or the check."`
	Reply     string   `xor:"action" placeholder:"TEXT" help:"Add the authors' reply, in Markdown."`
	ReplyFile string   `xor:"action" placeholder:"FILE" help:"Add the authors' reply from a file, or - for standard input."`
	Set       []string `xor:"action" sep:"none" placeholder:"FIELD=VALUE" help:"Mend a number of the answer to --question, as in exposure.n=78: an arm's events, n, mean or sd, the units, or the design. Repeat the flag for more."`
	Exclude   bool     `xor:"action" help:"Exclude the paper from --question."`
	List      bool     `xor:"action" help:"List the paper's corrections."`
	Delete    int      `xor:"action" placeholder:"N" help:"Delete the correction that --list gives this number."`

	Question string `placeholder:"NAME" help:"The question of the settings that --set or --exclude is for."`
	By       string `placeholder:"NAME" help:"Who makes the correction, or gives the reply. It is published."`
	Reason   string `placeholder:"TEXT" help:"Why, in Markdown. It is published."`
	Date     string `placeholder:"YYYY-MM-DD" help:"When; not in the future. Default: today."`
}

func (correctCommand) Help() string {
	return `Writes corrections/<id>.json and leaves the record alone. A correction finds its claim, issue or check again after re-analysis or a revision, however it is numbered or worded then, and lapses if its numbers or its meaning change. The site shows it beside the analyst's judgement, and counts it in the indices.

Example:

  paperaudit correct smith-2020 C3 --rating adequate --by "Your Name" --reason "Table 2 gives the test."`
}

func (c *correctCommand) Run(in *invocation) error {
	correction, err := c.correction(in)
	if err != nil {
		return err
	}
	return in.inWorkspace("", runFlags{}, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		if _, err := workspace.Select(c.ID); err != nil {
			return err
		}
		if c.Delete != 0 {
			deleted, err := workspace.DeleteCorrection(c.ID, c.Delete)
			if err == nil {
				in.printf("Deleted the %s by %s of %s.", deleted.Action, deleted.By, deleted.Date)
				in.sayHowToPublish()
			}
			return err
		}
		if err := in.run(workspace, pipeline.Extract, c.ID); err != nil {
			return err
		}
		if c.Question != "" {
			return c.correctAnswer(in, workspace, correction)
		}
		if !c.List {
			if err := workspace.Correct(in.ctx, c.ID, c.Item, correction); err != nil {
				return err
			}
		}
		audit, err := workspace.Audit(in.ctx, c.ID)
		if err != nil {
			return err
		}
		if c.List {
			return in.listCorrections(workspace, audit)
		}
		in.reportCorrection(audit)
		return nil
	})
}

func (c *correctCommand) correction(in *invocation) (schemas.Correction, error) {
	correction := schemas.Correction{By: strings.TrimSpace(c.By), Date: c.Date, Reason: strings.TrimSpace(c.Reason)}
	for action, value := range map[schemas.CorrectionAction]string{
		schemas.ActionRating: c.Rating, schemas.ActionScore: c.Score, schemas.ActionSeverity: c.Severity, schemas.ActionVerdict: c.Verdict,
	} {
		if value != "" {
			// People type the words that the page shows.
			correction.Action, correction.Value = action, strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(value))
		}
	}
	if err := c.checkAnswerFlags(); err != nil {
		return correction, err
	}
	switch {
	case c.List || c.Delete != 0:
		return correction, nil
	case c.Exclude:
		correction.Action = schemas.ActionExclude
	case len(c.Set) > 0:
		correction.Action = schemas.ActionNumber
	case c.Dismiss:
		correction.Action = schemas.ActionDismiss
	case c.Reply != "":
		correction.Action, correction.Value = schemas.ActionReply, strings.TrimSpace(c.Reply)
	case c.ReplyFile != "":
		text, err := in.readText(c.ReplyFile)
		if err != nil {
			return correction, err
		}
		correction.Action, correction.Value = schemas.ActionReply, strings.TrimSpace(text)
	case correction.Action == "":
		return correction, errors.New("say what to do: --rating, --score, --severity, --verdict, --dismiss, --reply, --set, --exclude, --list or --delete")
	}
	if correction.By == "" || correction.Reason == "" && correction.Action != schemas.ActionReply {
		return correction, errors.New("a correction is published with a name and a reason: add --by NAME and --reason TEXT")
	}
	return correction, nil
}

func (in *invocation) readText(path string) (string, error) {
	name, data, err := in.readFile(path)
	if err != nil {
		return "", err
	}
	text, err := textenc.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w. Save it as plain text in UTF-8", name, err)
	}
	return text, nil
}

func (in *invocation) listCorrections(workspace *pipeline.Workspace, audit *schemas.Audit) error {
	if audit.Record == nil {
		in.diagnose(in.log, workspace, audit.Diagnostics)
		return fmt.Errorf("%s has no sound audit to match corrections with", audit.ID)
	}
	for i, correction := range audit.Corrections {
		in.printf("%d. %s, by %s on %s [%s]",
			i+1, describeCorrection(correction), correction.By, correction.Date, wording.Spaced(correction.State))
	}
	if len(audit.Corrections) == 0 {
		in.printf("%s has no corrections.", audit.ID)
	}
	return nil
}

// reportCorrection says what the last correction did.
func (in *invocation) reportCorrection(audit *schemas.Audit) {
	last := audit.Corrections[len(audit.Corrections)-1]
	in.printf("Recorded for %s: %s.", audit.ID, describeCorrection(last))
	if last.Action == schemas.ActionDismiss {
		in.reportDismissal(audit, last.ItemID)
	}
	in.sayHowToPublish()
}

// reportDismissal says what goes with a dismissed item, and what stays although it may rest on it or say the same.
func (in *invocation) reportDismissal(audit *schemas.Audit, id string) {
	gone := []string{id}
	for _, issue := range audit.Dismissed.Issues {
		standing := slices.DeleteFunc(slices.Clone(audit.Record.VerificationChecks), func(check schemas.Check) bool {
			return !slices.Contains(issue.CheckIDs, check.ID)
		})
		if slices.Contains(issue.CheckIDs, id) && len(standing) == 0 {
			gone = append(gone, issue.ID)
			in.printf("%s rests on dismissed checks alone, and is dismissed with them.", issue.ID)
		}
		for _, check := range standing {
			if issue.ID == id && check.IsFlagged() {
				in.printf("Its check %s still counts as %s; dismiss that too if it is wrong.", check.ID, check.Outcome().Words())
			}
		}
	}
	if audit.IsByRules() {
		in.printf("The rules now judge without it, and the verdict is %s. To give a judgement of your own, use --rating, --score or --verdict.",
			wording.Spaced(audit.Record.Assessment.Verdict))
		return
	}
	citing := slices.DeleteFunc(slices.Sorted(maps.Keys(audit.Dismissed.CitedBy)), func(item string) bool {
		isCriterion := strings.HasPrefix(item, schemas.CriterionAnchor("")) // It is corrected through its score.
		return isCriterion || !slices.ContainsFunc(audit.Dismissed.CitedBy[item], func(cited string) bool { return slices.Contains(gone, cited) })
	})
	citing = append(citing, "the scores and the verdict")
	in.printf("These were judged before the dismissal; correct them too if they rest on it: %s.", strings.Join(citing, ", "))
}

func describeCorrection(c schemas.AppliedCorrection) string {
	if c.Target.Kind == schemas.TargetAnswer {
		return c.OfAnswer()
	}
	subject := cmp.Or(c.ItemID, c.Target.Name, "the paper")
	if c.State == schemas.CorrectionUnmatched {
		subject = fmt.Sprintf("the %s %.50q", c.Target.Kind, c.Target.Text)
		if c.Target.Kind == schemas.TargetScore {
			subject = fmt.Sprintf("%s in the paper %.50q", c.Target.Name, c.Target.Text)
		}
	}
	switch {
	case c.Action == schemas.ActionDismiss:
		return subject + " dismissed"
	case c.Action == schemas.ActionReply:
		return "a reply on " + subject
	case c.Original == "":
		return fmt.Sprintf("the %s of %s to %s", c.Action, subject, c.Value)
	}
	return fmt.Sprintf("the %s of %s from %s to %s", c.Action, subject, c.Original, c.Value)
}
