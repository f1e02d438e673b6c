package main

import (
	"fmt"
	"io"

	"paperaudit/pipeline"
	"paperaudit/render/paper"
	"paperaudit/site/note"
)

type noteCommand struct {
	ID string `arg:"" name:"id" help:"The paper."`
}

func (noteCommand) Help() string {
	return `Prints a note for the paper's authors, in Markdown: the study, major and minor points, numbered questions, and what was not checked. Each point has its place and its quote. Corrections are applied, and our own findings are added where the record has no issue for them. The site offers the same note as papers/<id>/note.md.

Example:

  paperaudit note smith-2020 > note.md`
}

func (c *noteCommand) Run(in *invocation) error {
	return in.inWorkspace("", runFlags{}, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		if err := in.run(workspace, pipeline.Extract, c.ID); err != nil {
			return err
		}
		audit, err := workspace.Audit(in.ctx, c.ID)
		if err != nil {
			return err
		}
		if audit.Record == nil {
			in.diagnose(in.log, workspace, audit.Diagnostics)
			return fmt.Errorf("%s has no sound audit to draft a note from; `paperaudit build` writes one", c.ID)
		}
		if err := workspace.AddOutline(audit); err != nil {
			return err
		}
		_, err = io.WriteString(in.out, note.Draft(paper.Input{Audit: audit, FullText: !audit.Excerpted}))
		return err
	})
}
