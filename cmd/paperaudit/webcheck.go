package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/webcheck"
	"paperaudit/schemas"
	"paperaudit/site/guard"
)

type webcheckCommand struct {
	IDs           []string      `arg:"" optional:"" name:"id" help:"The papers to check. Default: all."`
	CrossrefURL   string        `name:"crossref-url" placeholder:"URL" help:"Ask Crossref at URL. Default: https://api.crossref.org."`
	OpenAlexURL   string        `name:"openalex-url" placeholder:"URL" help:"Ask OpenAlex at URL. Default: https://api.openalex.org."`
	Mailto        string        `placeholder:"ADDRESS" help:"Tell both services where to reach you, for which Crossref allows more requests. It is not stored."`
	Refresh       bool          `help:"Ask again what has been answered before."`
	LookupTimeout time.Duration `placeholder:"DURATION" help:"How long to wait for each look-up. Default: 30s."`
	modelFlags
	runFlags
	readFlags
}

func (webcheckCommand) Help() string {
	return `Looks each paper and its references up in Crossref and OpenAlex: whether the work is there, whether title, authors and year agree, and whether it has a retraction, a correction or another notice. With --analyst, a model also compares each citing sentence with the cited work's abstract. Answers are kept in data/lookups/, so running again costs nothing. A key for OpenAlex may be given in OPENALEX_API_KEY.

A retraction is a result, and the exit status is 0. A failed look-up is marked not checked, and the exit status is 1. The next build shows the findings.

Example:

  paperaudit webcheck --mailto you@example.org`
}

func (c *webcheckCommand) Run(in *invocation) error {
	if c.LookupTimeout < 0 {
		return errors.New("--lookup-timeout cannot be negative")
	}
	return in.inWorkspace("", c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		return in.withModel(workspace, c.modelFlags, false, func(model *llm.Client) error { return c.webcheck(in, workspace, model) })
	})
}

func (c *webcheckCommand) webcheck(in *invocation, workspace *pipeline.Workspace, model *llm.Client) error {
	extracted, err := pipeline.Run(in.ctx, workspace, pipeline.Plan{Stages: pipeline.Extract, IDs: c.IDs})
	if err != nil {
		return err
	}
	ids, err := workspace.Select(c.IDs...)
	g, guardErr := guard.Open(workspace)
	if err = cmp.Or(err, guardErr); err != nil {
		return err
	}
	ids = slices.DeleteFunc(ids, func(id string) bool {
		if !g.MayLookUp(id) {
			in.notef("Skipped %s, which the passport or the IP policy keeps back.", id)
		}
		return !g.MayLookUp(id)
	})
	checked, err := workspace.Webcheck(in.ctx, pipeline.WebcheckOptions{IDs: ids, Model: model, Catalogues: webcheck.Config{
		CrossrefURL: c.CrossrefURL, OpenAlexURL: c.OpenAlexURL, Mailto: c.Mailto, Refresh: c.Refresh, Timeout: c.LookupTimeout,
	}})
	if err != nil {
		return err
	}
	diagnostics := slices.Concat(extracted.Diagnostics, checked.Diagnostics)
	schemas.SortDiagnostics(diagnostics)
	diagnostics = slices.Compact(diagnostics)
	in.diagnose(in.log, workspace, diagnostics)
	for _, paper := range checked.Papers {
		in.printWebSummary(paper)
	}
	in.printf("Looked up %s: %s sent, %d answered by kept responses.",
		wording.Count(len(checked.Papers), "paper"), wording.Count(checked.Sent, "request"), checked.Reused)
	return c.verdict(diagnostics)
}

func (t *terminal) printWebSummary(summary pipeline.WebSummary) {
	spaced := strings.NewReplacer("_", " ").Replace
	t.printf("%s: %s", summary.ID, summary.Paper.Note)
	for _, notice := range summary.Paper.Notices {
		t.printf("    Notice: %s, %s, according to %s", spaced(notice.Type), cmp.Or(notice.Date, "undated"), notice.Source)
	}
	if date := summary.Paper.NoticesChecked; date == "" {
		t.printf("    Not checked for retractions or corrections.")
	} else if len(summary.Paper.Notices) == 0 {
		t.printf("    No notice found on %s.", date)
	}
	var counts []string
	for _, outcome := range []schemas.LookupOutcome{
		schemas.LookupMatched, schemas.LookupDiffers, schemas.LookupElsewhere, schemas.LookupNotFound, schemas.LookupNotChecked,
	} {
		if n := summary.References[outcome]; n > 0 {
			counts = append(counts, fmt.Sprintf("%s %d", spaced(string(outcome)), n))
		}
	}
	t.printf("    References: %s.", cmp.Or(strings.Join(counts, ", "), "none read"))
	for _, reference := range summary.Retracted {
		t.printf("    Cites a retracted work: %s", reference)
	}
}
