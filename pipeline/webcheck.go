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
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/paper"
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
	// Registrations says, by number, what came of asking for each trial's entry.
	Registrations map[string]webcheck.Fetched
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
	// Searched counts the references on which notices could be looked for.
	Searched int
	// Trials are the numbers that the paper gives as its own.
	Trials []string
}

// webchecked is the webcheck stage's result.
type webchecked struct {
	Files    written
	Summary  WebSummary
	Failures []string
}

// Webcheck looks papers and their references up in Crossref and OpenAlex, writes each one's
// web.json, and fetches the trials' registrations. A paper without text is looked up by what its record says of it.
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
			return append(w.hashes(paths.Processed(id), paths.SupplementText(id), paths.Text(id), paths.Record(id)), settings...)
		},
		Run: func(ctx context.Context, id string) (webchecked, error) { return w.webcheck(ctx, client, id) },
		Fresh: func(c webchecked) bool {
			return !options.Catalogues.Refresh && len(c.Failures) == 0 && w.unchanged(c.Files)
		},
	}, ids)
	if err != nil {
		return WebOutcome{}, err
	}

	outcome := WebOutcome{Registrations: map[string]webcheck.Fetched{}}
	for _, id := range ids {
		outcome.Diagnostics = append(outcome.Diagnostics, w.failures[id]...)
	}
	for _, result := range results {
		if outcome.Papers = append(outcome.Papers, result.Value.Summary); len(result.Value.Failures) > 0 {
			outcome.Diagnostics = append(outcome.Diagnostics, validate.About(validate.StageFailed, w.MainFile(result.ID),
				fmt.Sprintf("some look-ups for %s failed: %s", result.ID, strings.Join(result.Value.Failures, "; ")),
				"Run again, which asks only what has no answer yet. Until then those works are not checked, or keep their earlier answers."))
		}
		if err := w.fetchRegistrations(ctx, client, result.Value.Summary, &outcome); err != nil {
			return outcome, err
		}
	}
	outcome.Sent, outcome.Reused = client.Requests()
	// A retraction takes a paper out of the consensus at once.
	if w.files.Exists(paths.CurrentBuild) && !slices.Equal(w.retractedAmong(ids), retractedBefore) {
		err = w.buildCorpus(ctx, nil)
	}
	return outcome, err
}

// fetchRegistrations asks once for a trial that several papers report. It is no stage, since those papers share the file.
func (w *Workspace) fetchRegistrations(ctx context.Context, client *webcheck.Client, summary WebSummary, outcome *WebOutcome) (err error) {
	for _, number := range summary.Trials {
		if _, isAsked := outcome.Registrations[number]; !isAsked {
			if outcome.Registrations[number], err = client.FetchRegistration(ctx, number); err != nil {
				return err
			}
		}
		if fetched := outcome.Registrations[number]; fetched.Failed {
			outcome.Diagnostics = append(outcome.Diagnostics, validate.About(validate.StageFailed, w.MainFile(summary.ID),
				fmt.Sprintf("the entry of %s could not be fetched: %s", number, fetched.Note),
				fmt.Sprintf("Run again, or save the registry's JSON as %s yourself.", paths.Registration(number))))
		}
	}
	return nil
}

func (w *Workspace) retractedAmong(ids []string) []string {
	return lists.Filter(ids, func(id string) bool { return webcheck.IsRetracted(w.files, id) })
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
	settings = []string{config.CrossrefURL, config.OpenAlexURL, fmt.Sprint(config.Offline)}
	if list := config.Retractions; list != nil {
		settings = append(settings, list.SHA256)
	}
	if model := options.Model; model != nil {
		settings = append(settings, fmt.Sprint(model.Analyst(), model.Room("")))
	}
	client, err := webcheck.New(config, w.files, options.Model)
	return client, settings, err
}

func (w *Workspace) webcheck(ctx context.Context, client *webcheck.Client, id string) (checked webchecked, err error) {
	whole, err := w.ReadPaper(id)
	if err != nil {
		return checked, err
	}
	summary := WebSummary{ID: id, References: map[schemas.LookupOutcome]int{}}
	if whole != nil {
		summary.Trials = paper.Read(whole).TrialNumbers()
	}
	main := whole.Main()
	earlier := webcheck.Load(w.files, id, main).Results
	if main == nil {
		if main, err = w.paperOfRecord(id); err != nil {
			return checked, err
		}
	}
	// Without the paper's file, the results still belong to the one that they were first made of.
	if _, atHand := w.Sources[id]; !atHand && earlier != nil {
		main.Source.SHA256 = earlier.SourceSHA256
	}
	results, failures, err := client.Check(ctx, main, earlier)
	if err != nil {
		return checked, err
	}
	summary.Paper = results.Paper
	for _, reference := range results.References {
		summary.References[reference.Outcome]++
		summary.Searched += lists.OneIf(reference.NoticesChecked != "")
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
