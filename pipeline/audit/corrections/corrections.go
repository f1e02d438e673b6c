// Package corrections lets a person overrule an analyst without editing the record.
//
// A correction describes its target instead of naming its id, and is matched anew
// against each audit, so it outlives re-analysis. One that matches nothing changes
// nothing, and is reported.
package corrections

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/suggest"
	"paperaudit/schemas"
)

// The rules on corrections. A file with an error keeps its audit off the site, which could
// otherwise repeat an accusation that someone has dismissed.
var (
	Invalid   = schemas.RuleDoc{ID: "correction_invalid", Level: schemas.LevelError, Doc: "Each correction gives a name, a date, a reason, and a value that suits its target."}
	Unmatched = schemas.RuleDoc{ID: "correction_unmatched", Level: schemas.LevelWarning, Doc: "Each correction still matches exactly one thing in a paper's audit."}
)

// File is a paper's corrections as they were read.
type File struct {
	// List is empty if there is no file, or it has Problems.
	List     []schemas.Correction
	Problems []schemas.Diagnostic
	// Foreign is set, and List empty, if they were made for another paper.
	Foreign bool
	source  *jsonfile.Source
}

// Load reads a paper's corrections.
func Load(files *folder.Folder, paper schemas.RegistryEntry) File {
	name := paths.Corrections(paper.ID)
	read, err := jsonfile.Open[schemas.Corrections](files, name, schemas.CorrectionsSchema)
	if read.Missing {
		return File{}
	}
	if err != nil {
		return File{Problems: []schemas.Diagnostic{{
			Severity: Invalid.Level, Rule: Invalid.ID, File: name, Message: files.Describe(err), Remedy: "Put a readable copy of the file in its place.",
		}}}
	}
	file := File{Problems: read.Problems, source: read.Source}
	if len(file.Problems) == 0 {
		file.check(paper.ID, read.Value)
	}
	for i := range file.Problems {
		file.Problems[i].Rule = Invalid.ID
	}
	if len(file.Problems) == 0 {
		file.List, file.Foreign = inherit(files, read.Value, paper)
	}
	return file
}

func (f *File) check(id string, stored *schemas.Corrections) {
	report := func(pointer string, problem Fault) {
		f.Problems = append(f.Problems, f.source.Diagnostic(pointer, Invalid.ID, problem.Message, problem.Remedy))
	}
	if stored.PaperID != id {
		report("/paper_id", Fault{Message: fmt.Sprintf("these are the corrections of %.60q", stored.PaperID), Remedy: fmt.Sprintf("Set paper_id to %q, or rename the file.", id)})
	}
	for i, correction := range stored.Corrections {
		for _, fault := range Faults(correction) {
			report(fmt.Sprintf("/corrections/%d/%s", i, fault.Field), fault)
		}
	}
}

// Warnings reports the corrections that found no target.
func (f File) Warnings(id string, applied []schemas.AppliedCorrection) (warnings []schemas.Diagnostic) {
	for i, correction := range applied {
		if correction.State != schemas.CorrectionUnmatched {
			continue
		}
		cause := fmt.Sprintf("matches no single %s of the audit", correction.Target.Kind)
		if correction.Target.Kind == schemas.TargetAnswer {
			cause = fmt.Sprintf("was made for the question %.80q, which is gone, or is now asked or answered otherwise", correction.Target.Name)
		} else if !IsItem(correction.Target) {
			cause = fmt.Sprintf("was made for a paper with another title, %.80q", correction.Target.Text)
		}
		warning := f.source.Diagnostic(fmt.Sprintf("/corrections/%d/target", i), Unmatched.ID,
			fmt.Sprintf("the correction by %.60s %s, so it changes nothing", correction.By, cause),
			fmt.Sprintf("If it still applies, make it again with `paperaudit correct`. Then delete this one: paperaudit correct %s --delete %d", id, i+1))
		warning.Severity = Unmatched.Level
		warnings = append(warnings, warning)
	}
	return warnings
}

// Fault is what is wrong with one field of a correction.
type Fault struct{ Field, Message, Remedy string }

// Faults holds a correction to what its schema does not say.
func Faults(c schemas.Correction) (faults []Fault) {
	require := func(holds bool, field, message, remedy string) {
		if !holds {
			faults = append(faults, Fault{field, message, remedy})
		}
	}
	_, dateErr := time.Parse(time.DateOnly, c.Date)
	require(!isBlank(c.By), "by", "the correction has no name", "Say who makes it.")
	require(dateErr == nil, "date", fmt.Sprintf("%.30q is no date", c.Date), "Write it as YYYY-MM-DD.")
	require(!isBlank(c.Reason) || c.Action == schemas.ActionReply, "reason", "the correction has no reason", "Say why; the reason is published.")

	does := actions[c.Action]
	require(slices.Contains(does.targets, c.Target.Kind), "target", fmt.Sprintf("%q does not apply to this %s", c.Action, c.Target.Kind), does.hint)
	switch {
	case does.values != nil:
		require(slices.Contains(does.values, c.Value), "value", fmt.Sprintf("%.30q is no %s", c.Value, c.Action), oneOf(c.Value, does.values))
	case c.Action == schemas.ActionNumber:
		faults = append(faults, numberFaults(c)...)
	case c.Action == schemas.ActionReply:
		require(!isBlank(c.Value), "value", "the reply is empty", "Give the authors' words.")
	}
	switch c.Target.Kind {
	case schemas.TargetScore:
		require(slices.Contains(dimensions(), c.Target.Name), "target", fmt.Sprintf("the rubric has no %.30q", c.Target.Name), oneOf(c.Target.Name, dimensions()))
	case schemas.TargetClaim, schemas.TargetIssue, schemas.TargetCheck:
		require(!isBlank(c.Target.Text+c.Target.Quote), "target", "the target has neither text nor quote", "Let `paperaudit correct` write the correction.")
	}
	return faults
}

// DateFaults holds a new correction's date to the latest of the clocks, one of which may be pinned to another day.
// A stored one is not, since a clock would make two builds differ.
func DateFaults(date string, clocks ...time.Time) []Fault {
	const furthestAhead, firstDay = 14 * time.Hour, "1970-01-01" // No time zone is further ahead of UTC.
	switch {
	case date > slices.MaxFunc(clocks, time.Time.Compare).UTC().Add(furthestAhead).Format(time.DateOnly):
		return []Fault{{"date", date + " is in the future", "Give the day on which the correction was made, or leave --date out for today."}}
	case date < firstDay:
		return []Fault{{"date", date + " is before any audit was made", "Check the year."}}
	}
	return nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func oneOf(given string, allowed []string) string {
	return strings.TrimSpace(suggest.Remedy(given, slices.DeleteFunc(slices.Clone(allowed), func(value string) bool { return len(value) == 1 }), "") +
		" Use one of: " + strings.Join(allowed, ", ") + ".")
}

// action says what a kind of correction applies to, and which values it takes; nil for any.
type action struct {
	targets []schemas.TargetKind
	values  []string
	hint    string
}

// notScored is the value of a score that the analyst, or the person, could not give.
const notScored = "not_assessed"

var actions = map[schemas.CorrectionAction]action{
	schemas.ActionRating: {[]schemas.TargetKind{schemas.TargetClaim}, names(schemas.Ratings()), "Only a claim, such as C1, has a rating."},
	schemas.ActionScore: {
		[]schemas.TargetKind{schemas.TargetScore}, []string{"1", "2", "3", "4", "5", notScored},
		"Only a dimension of the rubric, such as transparency, has a score.",
	},
	schemas.ActionSeverity: {[]schemas.TargetKind{schemas.TargetIssue}, names(schemas.Severities()), "Only an issue, such as I1, has a severity."},
	schemas.ActionVerdict:  {[]schemas.TargetKind{schemas.TargetPaper}, names(schemas.Verdicts()), "The verdict is that of the whole paper, so name no item."},
	schemas.ActionDismiss:  {[]schemas.TargetKind{schemas.TargetIssue, schemas.TargetCheck}, nil, "Only an issue or a check, such as I1 or V1, can be dismissed."},
	schemas.ActionNumber:   {[]schemas.TargetKind{schemas.TargetAnswer}, nil, "Only the answer to a question has numbers to mend."},
	schemas.ActionExclude:  {[]schemas.TargetKind{schemas.TargetAnswer}, nil, "A paper can be excluded only from a question."},
	schemas.ActionReply: {
		[]schemas.TargetKind{schemas.TargetPaper, schemas.TargetScore, schemas.TargetClaim, schemas.TargetIssue, schemas.TargetCheck}, nil, "",
	},
}

func names[S ~string](values []S) []string {
	return lists.Map(values, func(value S) string { return string(value) })
}

func dimensions() []string {
	return lists.Map(schemas.Scores{}.Dimensions(), func(dimension schemas.Dimension) string { return dimension.Name })
}
