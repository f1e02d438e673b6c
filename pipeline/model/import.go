package model

import (
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/audit"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/model/ground"
	"paperaudit/schemas"
)

// Import reads an outside analyst's answer, as it was pasted into the named file, and completes it.
// The record is nil if any of the problems is an error. Nothing of it is dropped but a model's own arithmetic, header and abstract.
func Import(name string, answer []byte, paper *schemas.Paper, ours []schemas.Check) (*schemas.Record, []schemas.Diagnostic, error) {
	if text, err := textenc.Decode(answer); err == nil {
		answer = []byte(jsonfile.Embedded(text))
	}
	file := validate.ReadRecord(name, answer, supplyOmitted(paper))
	if file.Value == nil {
		return nil, file.Problems, nil
	}
	record, held := file.Value, ground.NewPaper(paper, ours)
	if record.Provenance.Seal = ""; record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		record.Provenance.Analyst.Kind = schemas.AnalystModel // Whatever it copied, the built-in analyst did not write this.
	}
	problems := file.Problems
	if record.Provenance.Analyst.Kind == schemas.AnalystModel {
		problems = append(problems, replaceArithmetic(record, held, file.Source)...)
	}
	held.Complete(record)
	found, err := held.Problems(record, name)
	for _, problem := range found {
		// The answer's own schema errors are listed already, and the lines that count are the answer's.
		if problem.Rule != jsonfile.RuleSchema {
			placed := file.Diagnostic(problem.Pointer, problem.Rule, problem.Message, problem.Remedy)
			placed.Severity = problem.Severity
			problems = append(problems, placed)
		}
	}
	if schemas.SortDiagnostics(problems); schemas.CountLevel(problems, schemas.LevelError) > 0 {
		record = nil
	}
	return record, problems, err
}

// supplyOmitted fills in what the prompt says may be left out, so that the schema passes.
func supplyOmitted(paper *schemas.Paper) jsonfile.Upgrade {
	return func(root jsonfile.Object) {
		jsonfile.Default(root, "id", paper.PaperID)
		if root["bibliographic"] == nil {
			var header schemas.Record
			ground.NewPaper(paper, nil).Complete(&header)
			data, _ := schemas.Encode(&header.Bibliographic)
			root["bibliographic"], _ = jsonfile.Tree(data)
		}
		for _, claim := range jsonfile.Objects(root, "claims") {
			jsonfile.Default(claim, "location", jsonfile.Object{})
		}
	}
}

// replaceArithmetic puts our own check in the place of a model's.
// Arithmetic that we do not confirm is left on the record as not checkable.
func replaceArithmetic(r *schemas.Record, paper *ground.Paper, source *jsonfile.Source) (notes []schemas.Diagnostic) {
	for i := range r.VerificationChecks {
		theirs := &r.VerificationChecks[i]
		if theirs.Scope != schemas.ScopeInternal || !isArithmetic(theirs) {
			continue
		}
		if ours, found := counterpart(*theirs, paper.Checks); found {
			ours.ID = theirs.ID
			*theirs = ours
		} else if theirs.Outcome() != schemas.OutcomeNotCheckable || theirs.Recomputed != nil || len(theirs.Working) > 0 ||
			len(paper.Numbers.Invented(theirs.Result)) > 0 {
			theirs.Status, theirs.Recomputed, theirs.Inputs = schemas.NotCheckable, nil, nil
			theirs.DecisionError, theirs.OppositeSides, theirs.Query, theirs.Concern, theirs.Sanity, theirs.Working = false, false, false, false, false, nil
			theirs.Assumption, theirs.Result = "", "The model's own arithmetic is not shown, and code could not repeat it."
			note := source.Diagnostic("/verification_checks", validate.Invented.ID, "code could not repeat "+theirs.ID+", so it is stored as not checkable", "Nothing needs to be done.")
			note.Severity = schemas.LevelNote
			notes = append(notes, note)
		}
	}
	return notes
}

// isArithmetic tells a sum, under whatever name, from a comparison of two statements in words.
func isArithmetic(check *schemas.Check) bool {
	return check.Recomputed != nil || check.DecisionError || len(check.Working) > 0 || decimal.MatchString(check.Reported+" "+check.Result) ||
		slices.ContainsFunc(checks.Docs(), func(kind schemas.CheckDoc) bool { return kind.ID == check.Check })
}

var decimal = pattern.MustCompile(`\.\d|\d ?%`)

// counterpart is our check of the same statistic, on the same page if the paper prints it twice.
func counterpart(theirs schemas.Check, ours []schemas.Check) (best schemas.Check, found bool) {
	for _, check := range ours {
		if audit.SameStatistic(check, theirs) && (!found || check.Location.Page == theirs.Location.Page && best.Location.Page != theirs.Location.Page) {
			best, found = check, true
		}
	}
	return best, found
}
