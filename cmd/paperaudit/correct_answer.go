package main

import (
	"errors"
	"fmt"
	"strings"

	"paperaudit/pipeline"
	"paperaudit/schemas"
)

func (c *correctCommand) checkAnswerFlags() error {
	switch isOfAnswer := c.Exclude || len(c.Set) > 0; {
	case isOfAnswer && c.Question == "":
		return errors.New("say which question that is for: add --question NAME")
	case !isOfAnswer && c.Question != "":
		return errors.New("--question goes with --set or --exclude")
	case isOfAnswer && c.Item != "":
		return fmt.Errorf("an answer has no items, so leave out %.30q", c.Item)
	}
	return nil
}

// correctAnswer makes a correction of each number, or one that excludes the paper.
func (c *correctCommand) correctAnswer(in *invocation, workspace *pipeline.Workspace, signed schemas.Correction) error {
	var list []schemas.Correction
	if c.Exclude {
		list = append(list, signed)
	}
	for _, pair := range c.Set {
		field, value, found := strings.Cut(pair, "=")
		if !found {
			return fmt.Errorf("--set takes a field and a value, as in exposure.n=78, and not %.30q", pair)
		}
		signed.Target.Text, signed.Value = strings.ToLower(strings.TrimSpace(field)), strings.ReplaceAll(strings.TrimSpace(value), "−", "-")
		list = append(list, signed)
	}
	if err := workspace.CorrectAnswer(in.ctx, c.ID, c.Question, list); err != nil {
		return err
	}
	audit, err := workspace.Audit(in.ctx, c.ID)
	if err != nil {
		return err
	}
	for _, made := range audit.Corrections[len(audit.Corrections)-len(list):] {
		in.printf("Recorded for %s: %s.", audit.ID, describeCorrection(made))
	}
	in.sayHowToPublish()
	return nil
}
