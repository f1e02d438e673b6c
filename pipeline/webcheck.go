package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"paperaudit/internal/clock"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/webcheck"
	"paperaudit/schemas"
)

// WebcheckOptions say what [Workspace.Webcheck] does.
type WebcheckOptions struct {
	// IDs are the papers to check.
	IDs        []string
	Catalogues webcheck.Config
	// Model, if set, compares the citing sentences with the cited works' abstracts.
	Model *llm.Client
}

// WebOutcome is what [Workspace.Webcheck] came to.
type WebOutcome struct {
	Papers []WebSummary
	// Sent counts the look-ups that went to a catalogue, and Reused those that a kept answer served.
	Sent, Reused int
	// Diagnostics say which papers could not be checked in full, and why.
	Diagnostics []schemas.Diagnostic
}

// WebSummary is the gist of one paper's web check.
type WebSummary struct {
	ID    string
	Paper schemas.WorkCheck
	// References counts the references by outcome.
	References map[schemas.LookupOutcome]int
	// Retracted are the cited works that are retracted, as printed.
	Retracted []string
}

// webchecked is the webcheck stage's result.
type webchecked struct {
	Files    written
	Summary  WebSummary
	Failures []string
}

// Webcheck looks papers and their references up in Crossref and OpenAlex, and writes
// each one's web.json. A paper without text is looked up by what its record says of it.
func (w *Workspace) Webcheck(ctx context.Context, options WebcheckOptions) (WebOutcome, error) {
	client, settings, err := w.catalogueClient(options)
	if err != nil {
		return WebOutcome{}, err
	}
	w.findings = nil
	ids := slices.DeleteFunc(slices.Clone(options.IDs), func(id string) bool { return len(w.failures[id])+len(w.ReadFailure(id)) > 0 })
	retractedBefore := w.retractedAmong(ids)
	results, err := runStage(ctx, w, driver.Stage[webchecked]{
		Name: "webcheck",
		Inputs: func(id string) []string {
			return append(w.hashes(paths.Processed(id), paths.Text(id), paths.Record(id)), settings...)
		},
		Run: func(ctx context.Context, id string) (webchecked, error) { return w.webcheck(ctx, client, id) },
		Fresh: func(c webchecked) bool {
			return !options.Catalogues.Refresh && len(c.Failures) == 0 && w.unchanged(c.Files)
		},
	}, ids)
	if err != nil {
		return WebOutcome{}, err
	}

	var outcome WebOutcome
	outcome.Sent, outcome.Reused = client.Requests()
	for _, id := range ids {
		outcome.Diagnostics = append(outcome.Diagnostics, w.failures[id]...)
	}
	for _, result := range results {
		if outcome.Papers = append(outcome.Papers, result.Value.Summary); len(result.Value.Failures) > 0 {
			outcome.Diagnostics = append(outcome.Diagnostics, validate.About(validate.StageFailed, w.MainFile(result.ID),
				fmt.Sprintf("some look-ups for %s failed: %s", result.ID, strings.Join(result.Value.Failures, "; ")),
				"Run again, which asks only what has no answer yet. Until then those works are not checked, or keep their earlier answers."))
		}
	}
	// A retraction takes a paper out of the consensus at once.
	if w.files.Exists(paths.CurrentBuild) && !slices.Equal(w.retractedAmong(ids), retractedBefore) {
		err = w.buildCorpus(ctx, nil)
	}
	return outcome, err
}

func (w *Workspace) retractedAmong(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !webcheck.IsRetracted(w.files, id) })
}

// catalogueClient also returns the settings that the results depend on.
func (w *Workspace) catalogueClient(options WebcheckOptions) (_ *webcheck.Client, settings []string, err error) {
	config := options.Catalogues
	config.OpenAlexKey = cmp.Or(config.OpenAlexKey, strings.TrimSpace(os.Getenv(webcheck.KeyVariable)))
	if config.Now == nil {
		now, err := clock.Now()
		if err != nil {
			return nil, nil, err
		}
		config.Now = func() time.Time { return now }
	}
	settings = []string{config.CrossrefURL, config.OpenAlexURL}
	if model := options.Model; model != nil {
		settings = append(settings, fmt.Sprint(model.Analyst(), model.Room("")))
	}
	client, err := webcheck.New(config, w.files, options.Model)
	return client, settings, err
}

func (w *Workspace) webcheck(ctx context.Context, client *webcheck.Client, id string) (checked webchecked, err error) {
	paper, err := w.ReadPaper(id)
	paper = paper.Main()
	if err != nil {
		return checked, err
	}
	earlier := webcheck.Load(w.files, id, paper).Results
	if paper == nil {
		if paper, err = w.paperOfRecord(id); err != nil {
			return checked, err
		}
	}
	// Without the paper's file, the results still belong to the one that they were first made of.
	if _, atHand := w.Sources[id]; !atHand && earlier != nil {
		paper.Source.SHA256 = earlier.SourceSHA256
	}
	results, failures, err := client.Check(ctx, paper, earlier)
	if err != nil {
		return checked, err
	}
	summary := WebSummary{ID: id, Paper: results.Paper, References: map[schemas.LookupOutcome]int{}}
	for _, reference := range results.References {
		summary.References[reference.Outcome]++
		if _, retracted := reference.Retraction(); retracted {
			summary.Retracted = append(summary.Retracted, reference.Printed)
		}
	}
	hash, err := jsonfile.Write(w.files, paths.Web(id), results)
	return webchecked{written{paths.Web(id): hash}, summary, failures}, err
}

// paperOfRecord is a paper without blocks, with the header that its record gives.
func (w *Workspace) paperOfRecord(id string) (*schemas.Paper, error) {
	data, err := w.files.Read(paths.Record(id))
	if err != nil {
		return nil, err
	}
	record, err := validate.DecodeRecord(data)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", paths.Record(id), err)
	}
	header := record.Bibliographic
	return &schemas.Paper{
		PaperID: id, Source: schemas.Source{SHA256: record.Provenance.SourceSHA256},
		Metadata: schemas.Metadata{Title: header.Title, Authors: header.Authors, Year: header.Year, DOI: header.DOI},
	}, nil
}
