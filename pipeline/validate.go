package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/library/lake"
	"paperaudit/pipeline/webcheck"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// Rules documents every validation rule.
func Rules() []schemas.RuleDoc {
	return slices.Concat(validate.Rules(), webcheck.Rules(), []schemas.RuleDoc{corrections.Invalid, corrections.Unmatched})
}

// findings is the validate stage's result.
type findings struct {
	Files       written
	State       schemas.AuditState
	Diagnostics []schemas.Diagnostic
	Outcomes    jsonfile.Packed[[]schemas.RuleOutcome]
	Cited       validate.Cited
	// seal stands for all of the above, and for everything that they were made from.
	seal string
	// analyst is known only while the paper is being validated, and rules gathers the outcomes until then.
	analyst schemas.AnalystKind
	rules   []schemas.RuleOutcome
}

// Validate applies every rule to every paper, and to the corpus synthesis. It
// also reports the stages that have failed since the workspace was opened.
func (w *Workspace) Validate(ctx context.Context) (schemas.Validation, error) {
	if err := w.validatePapers(ctx); err != nil {
		return schemas.Validation{}, err
	}
	intakeProblems, err := w.validateIntake(ctx)
	if err != nil {
		return schemas.Validation{}, err
	}
	public, private := w.workspaceDiagnostics()
	corpus, problems, outcome := w.validateCorpus()
	if w.SynthesisNamesWithdrawn() {
		private = append(append(private, problems...), validate.About(validate.CorpusReference, paths.Corpus,
			"the synthesis speaks of a paper that has been withdrawn, so none of it is published", "Delete all that it says of that paper."))
		corpus, problems, outcome = nil, nil, noSynthesis
	}
	validation := schemas.Validation{Corpus: corpus, Private: append(private, intakeProblems...), PublicNames: w.PublicNames(), WorkspaceRules: []schemas.RuleOutcome{
		outcome, validate.FollowingOutcome(outcome, problems),
		validate.NotRun(validate.IntakeRecord.ID, "the library is private, so only `paperaudit validate` reports on it"),
	}}
	validation.WorkspaceDiagnostics = slices.Concat(public, problems, validation.Private)
	for _, rule := range []schemas.RuleDoc{validate.PaperIDClash, validate.DuplicatePaper, validate.RecordName, validate.StageFailed} {
		validation.WorkspaceRules = append(validation.WorkspaceRules, validate.Outcome(rule.ID, append(public, problems...)))
	}

	validation.Diagnostics = slices.Clone(validation.WorkspaceDiagnostics)
	for _, found := range w.findings {
		validation.Diagnostics = append(validation.Diagnostics, found.Diagnostics...)
		if found.State == schemas.StateAudited || found.State == schemas.StateInvalid {
			validation.Records++
		}
	}
	schemas.SortDiagnostics(validation.WorkspaceDiagnostics)
	schemas.SortDiagnostics(validation.Diagnostics)
	return validation, nil
}

func (w *Workspace) validateIntake(ctx context.Context) ([]schemas.Diagnostic, error) {
	if !slices.ContainsFunc(lake.Files(), w.files.Exists) {
		return nil, nil
	}
	return runOnce(ctx, w, driver.Stage[[]schemas.Diagnostic]{
		Name: "intake", Inputs: func(string) []string { return w.hashes(lake.Files()...) },
		Run: func(context.Context, string) ([]schemas.Diagnostic, error) { return lake.Validate(w.files), nil },
	})
}

func (w *Workspace) workspaceDiagnostics() (public, private []schemas.Diagnostic) {
	public, private = w.SortOut(slices.Concat(w.Problems(), w.stageFailures(), w.CorpusProblems(), w.manifestProblems()))
	return public, append(private, w.StrayCorrections()...)
}

var noSynthesis = validate.NotRun(validate.CorpusReference.ID, "there is no synthesis")

func (w *Workspace) validatePapers(ctx context.Context) error {
	if w.findings != nil {
		return nil
	}
	if err := errors.Join(w.followCitations(), w.runChecks(ctx, w.IDs())); err != nil {
		return err
	}
	if err := w.keepExcerpts(ctx, w.IDs()); err != nil {
		return err
	}
	results, err := runStage(ctx, w, driver.Stage[findings]{
		Name: "validate", Portable: !w.hasQuestions(),
		Inputs: w.auditInputs,
		Run:    w.validate,
		Fresh:  func(f findings) bool { return w.unchanged(f.Files) },
	}, w.IDs())
	if err != nil {
		return err
	}
	w.findings = map[string]findings{}
	for _, result := range results {
		result.Value.seal = result.Seal
		w.findings[result.ID] = result.Value
	}
	return nil
}

// auditInputs is everything that a paper's findings and its audit depend on.
func (w *Workspace) auditInputs(id string) []string {
	hashes := w.hashes(append(paths.EvidenceFiles(id), paths.Processed(id), paths.ReadFailure(id), paths.Checks(id), paths.Web(id), paths.Excerpts(id),
		paths.Study(id), paths.SupplementText(id), paths.Record(id), paths.Text(id), paths.Corrections(id))...)
	hashes = append(append(hashes, w.answerInputs(id)...), w.Registry[id].SHA256, w.LeftOut[id].SHA256)
	entry := w.Registry[id]
	hashes = append(hashes, w.Listing(id, entry.Header()).Fingerprint(), fmt.Sprint(w.ValidateListing(id)))
	hashes = append(hashes, fmt.Sprint(entry.Header(), entry.FormerTitles), entry.Citekey, fmt.Sprint(w.Supplements[id]))
	return append(hashes, w.Sources[id].File, w.Sources[id].SHA256, strconv.FormatBool(w.files.Exists(paths.Record(id))))
}

func (w *Workspace) validate(_ context.Context, id string) (findings, error) {
	words, err := w.ReadWording(id)
	if err != nil {
		return findings{}, err
	}
	found, err := w.validateRecord(id, words)
	if err != nil {
		return findings{}, err
	}
	problems, outcomes := words.Evidence(w.files, id).Validate(words.Paper)
	web := webcheck.Load(w.files, id, words.Paper)
	found.Diagnostics, found.rules = slices.Concat(found.Diagnostics, words.Problems, problems, web.Problems), slices.Concat(found.rules, outcomes, web.Outcomes)
	problems = w.unreadSupplements(id, words.Paper)
	found.Diagnostics, found.rules = append(found.Diagnostics, problems...), append(found.rules, validate.Outcome(validate.UnreadSupplement.ID, problems))
	problems, listed := w.ValidateListing(id)
	found.Diagnostics, found.rules = append(found.Diagnostics, problems...), append(found.rules, listed)
	if err = w.validateCorrections(id, &found); err == nil {
		err = w.validateVerdict(id, &found, words)
	}
	found.Outcomes, found.rules = jsonfile.Pack(found.rules), nil
	return found, err
}

func (w *Workspace) validateRecord(id string, words workspace.Wording) (found findings, err error) {
	found = w.validateSource(id, words)
	input := validate.Input{PaperID: id, File: paths.Record(id), Paper: words.Paper, SourceSHA256: words.Source.SHA256}
	if input.Data, err = w.files.Read(input.File); errors.Is(err, fs.ErrNotExist) {
		found.rules = append(found.rules, validate.RecordRulesNotRun("there is no record")...)
		return found, nil
	} else if err != nil {
		return findings{}, errors.New(w.files.Describe(err)) // Whatever the cause, it concerns this one file.
	}
	if words.StandIn != nil {
		input.Excerpts, input.TextSHA256 = words.StandIn, words.StandIn.Hashes.Text
	} else if words.Paper != nil {
		if input.TextSHA256 = workspace.TextHash(words.Paper); mayHaveStubs(words.Paper, input.Data) {
			input.Excerpts = excerpt.NewFinder(words.Paper, w.excerptsOf(id, words.Paper))
		}
	}

	result := validate.Record(input)
	found.Diagnostics, found.rules = append(found.Diagnostics, result.Diagnostics...), append(found.rules, result.Rules...)
	if found.Cited.Unparsed = result.Record == nil; result.Record != nil {
		found.analyst = result.Record.Provenance.Analyst.Kind
		for _, claim := range result.Record.Claims {
			found.Cited.ClaimIDs = append(found.Cited.ClaimIDs, claim.ID)
		}
	}
	if found.State = schemas.StateAudited; schemas.CountLevel(result.Diagnostics, schemas.LevelError) > 0 {
		found.State = schemas.StateInvalid
		return found, w.files.Remove(paths.Quotes(id))
	}
	if words.Paper == nil {
		return found, w.files.Remove(paths.Quotes(id)) // No quote was looked for.
	}
	hash, err := jsonfile.Write(w.files, paths.Quotes(id), &schemas.QuoteResults{PaperID: id, Quotes: result.Quotes})
	found.Files = written{paths.Quotes(id): hash}
	return found, err
}

func (w *Workspace) validateSource(id string, words workspace.Wording) findings {
	found := findings{State: schemas.StatePending, Diagnostics: w.ReadFailure(id)}
	readable, complete := validate.UnreadableSource.ID, validate.UnreadPages.ID
	source, paper := words.Source, words.Paper
	reason := ""
	switch {
	case len(found.Diagnostics) > 0:
		found.State = schemas.StateUnreadable
		found.rules = []schemas.RuleOutcome{validate.Outcome(readable, found.Diagnostics), validate.NotRun(complete, "the paper could not be read")}
		return found
	case source.File == "":
		reason = "the paper's file is not at hand"
	case paper == nil || paper.Source.SHA256 != source.SHA256:
		reason = "the paper's file has not been read yet"
	case paper.Source.AbstractOnly:
		found.Diagnostics = append(found.Diagnostics, validate.About(validate.UnreadPages, source.File,
			"abstract only: the file lacks the paper's text, so nothing else was read or checked", "Replace it with the paper's PDF or full-text XML."))
	case len(paper.Source.UnreadPages) > 0:
		pages := strings.Join(strings.Fields(strings.Trim(fmt.Sprint(paper.Source.UnreadPages), "[]")), ", page ")
		found.Diagnostics = append(found.Diagnostics, validate.About(validate.UnreadPages, source.File,
			"nothing was read or checked where there are only pictures: page "+pages, "If those show text, build with --ocr."))
	}
	found.rules = []schemas.RuleOutcome{validate.Outcome(readable, nil), validate.Outcome(complete, found.Diagnostics)}
	if reason != "" {
		found.rules = []schemas.RuleOutcome{validate.NotRun(readable, reason), validate.NotRun(complete, reason)}
	}
	return found
}

func (w *Workspace) stageFailures() (failures []schemas.Diagnostic) {
	for _, id := range w.IDs() {
		failures = append(failures, w.failures[id]...)
	}
	return failures
}

func (w *Workspace) validateCorpus() (*schemas.Corpus, []schemas.Diagnostic, schemas.RuleOutcome) {
	data, err := w.files.Read(paths.Corpus)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, noSynthesis
	}
	if err != nil {
		problem := validate.About(validate.StageFailed, paths.Corpus, "cannot read the synthesis: "+folder.Cause(err).Error(), "Mend or delete the file.")
		return nil, []schemas.Diagnostic{problem}, validate.NotRun(validate.CorpusReference.ID, "the synthesis could not be read")
	}
	papers := map[string]validate.Cited{}
	for id, entry := range w.Registry {
		cited := w.findings[id].Cited
		cited.Withdrawn = entry.Withdrawn
		cited.Followed = w.citations[id]
		papers[id] = cited
	}
	return validate.Corpus(paths.Corpus, data, papers)
}

// manifestProblems are the syntax and schema errors of the report's manifests, in no order. What they say is for the gates to judge.
func (w *Workspace) manifestProblems() (problems []schemas.Diagnostic) {
	for name, schema := range schemas.ManifestSchemas() {
		if !w.files.Exists(name) {
			continue
		}
		if data, err := w.files.Read(name); err == nil {
			problems = append(problems, jsonfile.Read[json.RawMessage](name, data, schema).Problems...)
		} else {
			problems = append(problems, schemas.Diagnostic{
				Severity: schemas.LevelError, Rule: jsonfile.RuleSyntax, File: name,
				Message: "cannot be read: " + folder.Cause(err).Error(), Remedy: "Mend or delete the file.",
			})
		}
	}
	return problems
}

func (w *Workspace) followCitations() (err error) {
	w.citations, err = w.FollowCitations()
	return err
}
