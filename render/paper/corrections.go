package paper

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

// correctionView is a person's word, shown beside what it concerns and again in the page's list of them all.
type correctionView struct {
	Anchor, Heading, By, Date string
	// Was and Now have no label for a dismissal or a reply. Was has none either if the target is gone.
	Was, Now view.Badge
	// Confirms is set when the analyst has come to the same judgement.
	Confirms      bool
	Reply, Reason template.HTML
	// About leads to the target, and Lost is its text if it is gone, or is on another page.
	About view.Ref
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
	schemas.ActionNumber: "Number corrected", schemas.ActionExclude: "Excluded from a question",
}

var lapses = map[schemas.CorrectionState]string{
	schemas.CorrectionSuperseded: "A later correction replaces this one.",
	schemas.CorrectionUnmatched:  "The present audit has nothing that this surely refers to, so it counts nowhere.",
}

// addCorrections follows addItems, so that the analyst's mentions of what was dismissed still lead somewhere, and say so.
func (v *viewer) addCorrections() {
	v.dismissed = map[string]bool{}
	for _, issue := range v.Audit.Dismissed.Issues {
		v.items[issue.ID], v.dismissed[issue.ID] = wording.Shorten("Dismissed: "+issue.Title, view.PreviewLength), true
	}
	for _, check := range v.Audit.Dismissed.Checks {
		v.items[check.ID], v.dismissed[check.ID] = wording.Shorten("Dismissed: "+check.Reported, view.PreviewLength), true
	}
	v.corrected = map[string][]correctionView{}
	for i, c := range v.Audit.Corrections {
		if c.State == schemas.CorrectionInForce && c.Target.Kind != schemas.TargetAnswer {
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
	shown := correctionView{
		Anchor: "correction-" + strconv.Itoa(index+1), Heading: correctionHeadings[c.Action],
		By: wording.Shorten(c.By, maxBylineLength), Date: c.Date,
		Was: view.JudgementBadge(c.Action, c.Original), Now: view.JudgementBadge(c.Action, c.Value), Lapsed: lapses[c.State],
		// Ids in a person's words are those of the analysis that they read, so they are not linked to today's.
		Reason: markup.HTML(c.Reason, nil),
	}
	if c.Original != "" && c.Original == c.Value {
		shown.Heading, shown.Was = view.Label(c.Action)+" confirmed", view.Badge{}
		shown.Confirms = true
	}
	if c.Action == schemas.ActionReply {
		shown.Reply = markup.HTML(c.Value, nil)
	}
	switch {
	case c.Target.Kind == schemas.TargetAnswer:
		if shown.Lost = wording.Shorten(c.OfAnswer(), view.TitleLength); c.State != schemas.CorrectionUnmatched {
			shown.About = view.Ref{ID: "The question", Href: "../../" + view.ReviewFile(c.Target.Name)}
		}
	case c.State == schemas.CorrectionUnmatched:
		shown.Lost = view.Label(c.Target.Kind) + ": " + wording.Shorten(markup.Plain(c.Target.Text), view.PreviewLength)
	case c.ItemID != "":
		shown.About = v.ref(c.ItemID)
		shown.About.Dismissed = shown.About.Dismissed && c.Action != schemas.ActionDismiss // The heading says so.
	case c.Target.Kind == schemas.TargetScore:
		shown.About = view.Ref{ID: view.Label(c.Target.Name), Href: "#" + subjectOf(c)}
	}
	return shown
}

func (v *viewer) corrections() correctionsView {
	shown := correctionsView{DismissedPassages: v.proseList(v.Audit.Dismissed.Passages)}
	for i, c := range v.Audit.Corrections {
		shown.All = append(shown.All, v.correction(i, c))
	}
	for _, issue := range v.Audit.Dismissed.Issues {
		issue.Quote = v.permitted(issue.Quote)
		shown.DismissedIssues = append(shown.DismissedIssues, v.issue(issue))
	}
	for _, check := range v.Audit.Dismissed.Checks {
		check.Quote, check.Reported = v.permitted(check.Quote), v.permitted(check.Reported)
		shown.DismissedChecks = append(shown.DismissedChecks, v.check(check))
	}
	if changes := v.summary.Results.Corrections; changes > 0 {
		shown.Notice = "People have corrected " + wording.Count(changes, "judgement") + " of this audit. " +
			"The figures count their corrections; the analyst's reasons were written before them."
	}
	if slices.ContainsFunc(v.Audit.Corrections, func(c schemas.AppliedCorrection) bool { return c.Action == schemas.ActionReply }) {
		shown.Notice = wording.Join(" ", shown.Notice, "The authors have replied.")
	}
	return shown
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
	// Item is today's id of the claim, issue or check, the score's dimension, or the question's id with the answer's field.
	Item     schemas.OptionalString `json:"item"`
	Original schemas.OptionalString `json:"original"`
	Value    schemas.OptionalString `json:"value"`
	By       string                 `json:"by"`
	Date     string                 `json:"date"`
	Reason   string                 `json:"reason"`
}

func (v *viewer) writeCorrections() error {
	if len(v.Audit.Corrections) == 0 {
		return nil
	}
	var file publishedCorrections
	for _, c := range v.Audit.Corrections {
		item := c.ItemID
		switch c.Target.Kind {
		case schemas.TargetScore:
			item = c.Target.Name
		case schemas.TargetAnswer:
			item = wording.Join(" ", c.Target.Name, c.Target.Text)
		default:
		}
		file.Corrections = append(file.Corrections, publishedCorrection{
			c.Action, c.State, c.Target.Kind, schemas.OptionalString(item),
			schemas.OptionalString(c.Original), schemas.OptionalString(c.Value), c.By, c.Date, c.Reason,
		})
	}
	data, err := view.JSON(&file)
	if err != nil {
		return err
	}
	return v.site.Write(v.file("corrections.json"), data)
}
