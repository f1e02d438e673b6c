package render

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

// correctionView is a person's word, shown beside what it concerns and again in the page's list of them all.
type correctionView struct {
	Anchor, Heading, By, Date string
	// Was and Now have no label for a dismissal or a reply. Was has none either if the target is gone.
	Was, Now badge
	// Confirms is set when the analyst has come to the same judgement.
	Confirms      bool
	Reply, Reason template.HTML
	// About leads to the target, and Lost is its text if it is gone.
	About ref
	Lost  string
	// Lapsed says why the correction does not count; empty if it does.
	Lapsed string
}

// correctionsView is what people have changed in the audit.
type correctionsView struct {
	All []correctionView
	// Notice tells the first screen that the figures are not the analyst's alone.
	Notice          string
	DismissedIssues []issueView
	DismissedChecks []checkView
	// DismissedPassages were taken out of the verdict's rationale, the weaknesses and the summary.
	DismissedPassages []template.HTML
}

// wholePaper is the subject of the verdict, and of replies to the whole audit.
const wholePaper = "verdict"

var correctionHeadings = map[schemas.CorrectionAction]string{
	schemas.ActionRating: "Rating corrected", schemas.ActionScore: "Score corrected", schemas.ActionSeverity: "Severity corrected",
	schemas.ActionVerdict: "Verdict corrected", schemas.ActionDismiss: "Dismissed", schemas.ActionReply: "The authors' reply",
}

var lapses = map[schemas.CorrectionState]string{
	schemas.CorrectionSuperseded: "A later correction replaces this one.",
	schemas.CorrectionUnmatched:  "The present audit has nothing that this surely refers to, so it counts nowhere.",
}

// addCorrections follows addItems, so that the analyst's mentions of what was dismissed still lead somewhere, and say so.
func (v *viewer) addCorrections() {
	v.dismissed = map[string]bool{}
	for _, issue := range v.Audit.Dismissed.Issues {
		v.items[issue.ID], v.dismissed[issue.ID] = shorten("Dismissed: "+issue.Title, maxPreviewLength), true
	}
	for _, check := range v.Audit.Dismissed.Checks {
		v.items[check.ID], v.dismissed[check.ID] = shorten("Dismissed: "+check.Reported, maxPreviewLength), true
	}
	v.corrected = map[string][]correctionView{}
	for i, c := range v.Audit.Corrections {
		if c.State == schemas.CorrectionInForce {
			v.corrected[subjectOf(c)] = append(v.corrected[subjectOf(c)], v.correction(i, c))
		}
	}
}

// subjectOf is the id of the element that shows a correction's target.
func subjectOf(c schemas.AppliedCorrection) string {
	if c.Target.Kind == schemas.TargetScore {
		return scoreAnchor(c.Target.Name)
	}
	return cmp.Or(c.ItemID, wholePaper)
}

func scoreAnchor(dimension string) string { return "score-" + dimension }

func (v *viewer) correction(index int, c schemas.AppliedCorrection) correctionView {
	view := correctionView{
		Anchor: "correction-" + strconv.Itoa(index+1), Heading: correctionHeadings[c.Action], By: shorten(c.By, maxBylineLength), Date: c.Date,
		Was: judgementBadge(c.Action, c.Original), Now: judgementBadge(c.Action, c.Value), Lapsed: lapses[c.State],
		// Ids in a person's words are those of the analysis that they read, so they are not linked to today's.
		Reason: prose.HTML(c.Reason, nil),
	}
	if c.Original != "" && c.Original == c.Value {
		view.Heading, view.Was = label(c.Action)+" confirmed", badge{}
		view.Confirms = true
	}
	if c.Action == schemas.ActionReply {
		view.Reply = prose.HTML(c.Value, nil)
	}
	switch {
	case c.State == schemas.CorrectionUnmatched:
		view.Lost = label(c.Target.Kind) + ": " + shorten(prose.Plain(c.Target.Text), maxPreviewLength)
	case c.ItemID != "":
		view.About = v.ref(c.ItemID)
		view.About.Dismissed = view.About.Dismissed && c.Action != schemas.ActionDismiss // The heading says so.
	case c.Target.Kind == schemas.TargetScore:
		view.About = ref{ID: label(c.Target.Name), Href: "#" + subjectOf(c)}
	}
	return view
}

func judgementBadge(action schemas.CorrectionAction, value string) badge {
	switch {
	case value == "":
	case action == schemas.ActionRating:
		return ratings.badge(schemas.Rating(value))
	case action == schemas.ActionSeverity:
		return severities.badge(schemas.Severity(value))
	case action == schemas.ActionVerdict:
		return verdicts.badge(schemas.Verdict(value))
	case action == schemas.ActionScore:
		score, _ := strconv.Atoi(value) // Zero stands for no score.
		return scoreBadge(schemas.OptionalInt(score))
	}
	return badge{}
}

func (v *viewer) corrections() correctionsView {
	view := correctionsView{DismissedPassages: v.proseList(v.Audit.Dismissed.Passages)}
	for i, c := range v.Audit.Corrections {
		view.All = append(view.All, v.correction(i, c))
	}
	for _, issue := range v.Audit.Dismissed.Issues {
		issue.Quote = v.permitted(issue.Quote)
		view.DismissedIssues = append(view.DismissedIssues, v.issue(issue))
	}
	for _, check := range v.Audit.Dismissed.Checks {
		check.Quote, check.Reported = v.permitted(check.Quote), v.permitted(check.Reported)
		view.DismissedChecks = append(view.DismissedChecks, v.check(check, slices.Contains(v.Audit.OwnCheckIDs, check.ID)))
	}
	if changes := correctionsInForce(v.Audit); changes > 0 {
		view.Notice = "People have corrected " + count(changes, "judgement") + " of this audit. The figures count their corrections; the analyst's reasons were written before them."
	}
	if slices.ContainsFunc(v.Audit.Corrections, func(c schemas.AppliedCorrection) bool { return c.Action == schemas.ActionReply }) {
		view.Notice = joinKnown(" ", view.Notice, "The authors have replied.")
	}
	return view
}

// correctionsInForce counts the judgements that are a person's and not the analyst's.
func correctionsInForce(audit *schemas.Audit) (n int) {
	for _, c := range audit.Corrections {
		n += oneIf(c.State == schemas.CorrectionInForce && c.Action != schemas.ActionReply)
	}
	return n
}

// unreportedSlips counts the inconsistent checks, less those of an issue that was dismissed.
func (v *viewer) unreportedSlips() (n int) {
	for _, check := range v.record.VerificationChecks {
		reports := func(issue schemas.Issue) bool { return slices.Contains(issue.CheckIDs, check.ID) }
		n += oneIf(check.Status == schemas.Inconsistent && !slices.ContainsFunc(v.Audit.Dismissed.Issues, reports))
	}
	return n
}

// verdictCorrections leaves the replies to the whole audit, which may be long, for the list.
func (v *viewer) verdictCorrections() []correctionView {
	return slices.DeleteFunc(slices.Clone(v.corrected[wholePaper]), func(c correctionView) bool { return c.Reply != "" })
}

type publishedCorrections struct {
	SchemaVersion schemas.Version       `json:"schema_version"`
	Corrections   []publishedCorrection `json:"corrections"`
}

// publishedCorrection goes beside the published record, whose corrected values would otherwise pass for the analyst's.
type publishedCorrection struct {
	Action schemas.CorrectionAction `json:"action"`
	State  schemas.CorrectionState  `json:"state"`
	Kind   schemas.TargetKind       `json:"kind"`
	// Item is today's id of the claim, issue or check, or the score's dimension.
	Item     schemas.OptionalString `json:"item"`
	Original schemas.OptionalString `json:"original"`
	Value    schemas.OptionalString `json:"value"`
	By       string                 `json:"by"`
	Date     string                 `json:"date"`
	Reason   string                 `json:"reason"`
}

func (v *viewer) writeCorrections(sink Sink) error {
	if len(v.Audit.Corrections) == 0 {
		return nil
	}
	data, err := schemas.Encode(&publishedCorrections{Corrections: mapSlice(v.Audit.Corrections, func(c schemas.AppliedCorrection) publishedCorrection {
		item := c.ItemID
		if c.Target.Kind == schemas.TargetScore {
			item = c.Target.Name
		}
		return publishedCorrection{
			c.Action, c.State, c.Target.Kind, schemas.OptionalString(item), schemas.OptionalString(c.Original), schemas.OptionalString(c.Value), c.By, c.Date, c.Reason,
		}
	})})
	if err != nil {
		return err
	}
	return sink(paperFile(v.Audit.ID, correctionsFile), escapeHidden(data))
}
