package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/webcheck"
	"paperaudit/pipeline/webcheck/retractions"
	"paperaudit/schemas"
	"paperaudit/site/guard"
)

type webcheckCommand struct {
	IDs         []string `arg:"" optional:"" name:"id" help:"The papers to check. Default: all."`
	CrossrefURL string   `name:"crossref-url" placeholder:"URL" help:"Ask Crossref at URL. Default: https://api.crossref.org."`
	OpenAlexURL string   `name:"openalex-url" placeholder:"URL" help:"Ask OpenAlex at URL. Default: https://api.openalex.org."`
	CtgovURL    string   `name:"ctgov-url" placeholder:"URL" help:"Ask ClinicalTrials.gov at URL. Default: https://clinicaltrials.gov, or nowhere if --crossref-url or --openalex-url is given."`
	Retractions string   `placeholder:"FILE" help:"Also search this copy of Retraction Watch's CSV."`
	Offline     bool     `help:"Send nothing, and search only --retractions. What the catalogues said before is kept."`
	Mailto      string   `placeholder:"ADDRESS" help:"Tell both catalogues where to reach you, for which Crossref allows more requests. It is not stored."`
	Refresh     bool     `help:"Ask again what has been answered before."`
	lookupTimeoutFlag
	modelFlags
	runFlags
	readFlags
}

func (webcheckCommand) Help() string {
	return `Looks each paper and its references up in Crossref and OpenAlex: whether the work is there, whether title, authors and year agree, and whether it has a retraction, a correction or another notice. It saves each trial's entry in ClinicalTrials.gov in registrations/. With --analyst, a model also compares each citing sentence with the cited work's abstract. Answers are kept in data/lookups/, so running again costs nothing. A key for OpenAlex may be given in OPENALEX_API_KEY.

A retraction is a result, and the exit status is 0. A failed look-up is marked not checked, and the exit status is 1. The next build shows the findings.

Example:

  paperaudit webcheck --mailto you@example.org
  paperaudit webcheck --offline --retractions retraction_watch.csv`
}

func (c *webcheckCommand) Run(in *invocation) error {
	switch err := c.check(); {
	case err != nil:
		return err
	case c.Offline && c.Retractions == "":
		return errors.New("--offline needs --retractions FILE, a copy of " + retractions.Address)
	case c.Offline && (c.Refresh || c.Analyst != "builtin"):
		return errors.New("--offline sends nothing, and so goes with neither --refresh nor --analyst")
	}
	config := webcheck.Config{
		CrossrefURL: c.CrossrefURL, OpenAlexURL: c.OpenAlexURL, RegistryURL: c.CtgovURL,
		Mailto: c.Mailto, Refresh: c.Refresh, Offline: c.Offline, Timeout: c.LookupTimeout,
	}
	if name := in.resolve(c.Retractions); c.Retractions != "" {
		var err error
		if config.Retractions, err = retractions.Open(name); err != nil {
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
		for _, warning := range config.Retractions.Warnings {
			in.notef("%s: warning: %s", name, warning)
		}
	}
	return in.inWorkspace("", c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		return in.withModel(workspace, c.modelFlags, false, func(model *llm.Client) error { return c.webcheck(in, workspace, config, model) })
	})
}

func (c *webcheckCommand) webcheck(in *invocation, workspace *pipeline.Workspace, config webcheck.Config, model *llm.Client) error {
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
	checked, err := workspace.Webcheck(in.ctx, pipeline.WebcheckOptions{IDs: ids, Model: model, Catalogues: config})
	if err != nil {
		return err
	}
	diagnostics := slices.Concat(extracted.Diagnostics, checked.Diagnostics)
	schemas.SortDiagnostics(diagnostics)
	diagnostics = slices.Compact(diagnostics)
	in.diagnose(in.log, workspace, diagnostics)
	for _, paper := range checked.Papers {
		in.printWebSummary(paper)
		for _, number := range paper.Trials {
			in.printf("    Registration %s: %s.", number, checked.Registrations[number].Note)
		}
	}
	in.printf("Looked up %s: %s sent, %d answered by kept responses.",
		wording.Count(len(checked.Papers), "paper"), wording.Count(checked.Sent, "request"), checked.Reused)
	return c.verdict(diagnostics)
}

func (t *terminal) printWebSummary(summary pipeline.WebSummary) {
	t.printf("%s: %s", summary.ID, summary.Paper.Notes())
	for _, notice := range summary.Paper.Notices {
		t.printf("    Notice: %s, %s, according to %s", wording.Spaced(notice.Type), cmp.Or(notice.Date, "undated"), notice.Source)
	}
	if searched := summary.Paper.SearchedIn(); searched == "" {
		t.printf("    Not checked for retractions or corrections.")
	} else if len(summary.Paper.Notices) == 0 {
		t.printf("    No notice found in %s.", searched)
	}
	var counts []string
	for _, outcome := range []schemas.LookupOutcome{
		schemas.LookupMatched, schemas.LookupDiffers, schemas.LookupElsewhere, schemas.LookupNotFound, schemas.LookupNotChecked,
	} {
		if n := summary.References[outcome]; n > 0 {
			counts = append(counts, fmt.Sprintf("%s %d", wording.Spaced(outcome), n))
		}
	}
	t.printf("    References: %s.", cmp.Or(strings.Join(counts, ", "), "none read"))
	if summary.Paper.List != nil && len(counts) > 0 {
		t.printf("    Notices could be looked for on %d of them.", summary.Searched)
	}
	for _, reference := range summary.Retracted {
		t.printf("    Cites a retracted work: %s", reference)
	}
}
