package changes

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

// changeRow is one item of a diff, in plain text. The page and the Markdown both show a list of these.
type changeRow struct {
	topic changeTopic
	// paper is nil for what concerns the whole corpus.
	paper *schemas.PaperDiff
	// urgency is within the topic.
	urgency int
	// anchor is on the paper's page, or else on the corpus page. groupKey names a question.
	anchor, groupKey string

	Label, Href   string
	Before, After view.Badge
	Text, Place   string
	// Note is a reason, or what a figure rests on.
	Note string
	// Versions are the old and the new words.
	Versions []version
}

// rank orders the rows when not all of them fit. Lower is kept longer.
func (r changeRow) rank() int { return int(r.topic)*urgencies + r.urgency }

// changeTopic is a section of a diff. They are declared in the order in which they are shown.
type changeTopic int

const (
	topicPublished changeTopic = iota
	topicNumbers
	topicJudgements
	topicIssues
	topicConsensus
	topicWording
	topicSynthesis
	topicArgument
	topicDetails
)

var topicHeadings = []string{
	"What goes out whole", "Numbers that changed", "Verdicts, scores and ratings", "Issues, checks and corrections", "Pooled estimates and consensus",
	"Other words", "Synthesis and settings", "Claims and methodology", "What the program read and worked out",
}

// Within a topic, what a reviewer can least afford to miss.
const (
	urgentState = iota
	urgentVerdict
	urgentScore
	urgentItem
	urgencies
)

// changeRows lists a diff by topic, and within each by paper, the most urgent paper first.
func changeRows(diff *schemas.Diff) (rows []changeRow) {
	byPaper := lists.Map(diff.Papers, func(paper schemas.PaperDiff) []changeRow { return paperRows(&paper) })
	byPaper = slices.DeleteFunc(byPaper, func(rows []changeRow) bool { return len(rows) == 0 })
	slices.SortStableFunc(byPaper, func(a, b []changeRow) int { return a[0].rank() - b[0].rank() })
	// The rows of the corpus have no heading, so within a topic they must not follow those of a paper.
	rows = slices.Concat(lists.Map(diff.Consensus, consensusRow), corpusRows(diff.Corpus), slices.Concat(byPaper...))
	slices.SortStableFunc(rows, func(a, b changeRow) int { return int(a.topic - b.topic) })
	return rows
}

func paperRows(paper *schemas.PaperDiff) (rows []changeRow) {
	if paper.BaseState != paper.HeadState {
		rows = append(rows, stateRow(paper))
	}
	rows = append(rows, lists.Map(paper.Changes, rowOfChange)...)
	if len(rows) == 0 && len(paper.Causes) > 0 {
		row := changeRow{topic: topicDetails, Label: "No judgement changed"}
		if paper.Causes[0].Kind == schemas.CausePaper {
			row.topic, row.urgency = topicJudgements, urgentScore
		}
		rows = append(rows, row)
	}
	rows = append(rows, editRows(paper.Edits)...)
	slices.SortStableFunc(rows, func(a, b changeRow) int { return int(a.topic - b.topic) })
	lists.Edit(&rows, func(row *changeRow) { row.paper = paper })
	return rows
}

var topicOfEdit = map[schemas.EditWeight]changeTopic{
	schemas.EditAccusing: topicIssues, schemas.EditWritten: topicWording, schemas.EditDerived: topicDetails,
}

// editRows has a row for each part that was edited.
func editRows(all []schemas.Edit) (rows []changeRow) {
	for _, ofPart := range lists.Groups(all, func(edit schemas.Edit) string { return edit.Part + string(edit.Weight) }) {
		row := changeRow{topic: topicOfEdit[ofPart[0].Weight], urgency: urgentItem, Label: wording.Capitalised(ofPart[0].Part)}
		if ofPart[0].Weight == schemas.EditAccusing {
			row.urgency = urgentVerdict
		}
		for _, edit := range ofPart {
			switch {
			case edit.Before == "":
				row.Versions = append(row.Versions, version{When: "Added", Rest: edit.After})
			case edit.After == "":
				row.Versions = append(row.Versions, version{When: "Removed", Rest: edit.Before})
			default:
				row.Versions = append(row.Versions, versions("Was", edit.Before, "Now", edit.After)...)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func stateRow(paper *schemas.PaperDiff) changeRow {
	row := changeRow{topic: topicJudgements, Label: "Audit", Note: strings.Join(paper.Errors, "; ")}
	row.Before, row.After = view.StateBadge(paper.BaseState), view.StateBadge(paper.HeadState)
	switch {
	case paper.HeadState == "":
		return changeRow{topic: topicJudgements, Label: "Paper removed", urgency: urgentVerdict}
	case paper.BaseState == "":
		row.Label = "Paper added"
	}
	if paper.HeadState == schemas.StateAudited {
		if row.urgency = urgentScore; paper.BaseState == "" {
			row.After = view.Badge{}
		}
	}
	return row
}

// changeLook is how one kind of change is shown.
type changeLook struct {
	topic   changeTopic
	urgency int
	// label is followed by the item's id, if it has one. Without it, the change's name is the label.
	label string
	badge func(value string) view.Badge
}

func badgesOf[S ~string](p view.Palette[S]) func(string) view.Badge {
	return func(value string) view.Badge { return p.Badge(S(value)) }
}

func plainBadge(value string) view.Badge { return view.Neutral.Badge(view.Label(value)) }

func outcomeBadge(value string) view.Badge { return view.OutcomeBadge(schemas.CheckOutcome(value)) }

func scoreBadge(value string) view.Badge { return view.JudgementBadge(schemas.ActionScore, value) }

var looks = map[schemas.ChangeKind]changeLook{
	schemas.ChangePublished:        {topicPublished, urgentState, "File and full text", plainBadge},
	schemas.ChangeNotice:           {topicJudgements, urgentState, "Notices", plainBadge},
	schemas.ChangeVerdict:          {topicJudgements, urgentVerdict, "Verdict", badgesOf(view.Verdicts)},
	schemas.ChangeScore:            {topicJudgements, urgentScore, "", scoreBadge},
	schemas.ChangeIndex:            {topicJudgements, urgentScore, "", plainBadge},
	schemas.ChangeRating:           {topicJudgements, urgentItem, "Rating of", badgesOf(view.Ratings)},
	schemas.ChangeSeverity:         {topicJudgements, urgentItem, "Severity of", badgesOf(view.Severities)},
	schemas.ChangeIssueNew:         {topicIssues, urgentVerdict, "New issue", badgesOf(view.Severities)},
	schemas.ChangeIssueResolved:    {topicIssues, urgentScore, "Resolved issue", badgesOf(view.Severities)},
	schemas.ChangeIssueUnconfirmed: {topicIssues, urgentScore, "Not confirmed as resolved", badgesOf(view.Severities)},
	schemas.ChangeIssueRemaining:   {topicIssues, urgentItem, "Remaining issue", badgesOf(view.Severities)},
	schemas.ChangeIssueMerged:      {topicIssues, urgentScore, "Merged into", badgesOf(view.Severities)},
	schemas.ChangeIssueDismissed:   {topicIssues, urgentScore, "Dismissed issue", badgesOf(view.Severities)},
	schemas.ChangeCheck:            {topicIssues, urgentItem, "Check", outcomeBadge},
	schemas.ChangeCorrection:       {topicIssues, urgentScore, "Correction", plainBadge},
	schemas.ChangeClaimAdded:       {topicArgument, urgentScore, "New claim", badgesOf(view.Ratings)},
	schemas.ChangeClaimRemoved:     {topicArgument, urgentScore, "Removed claim", badgesOf(view.Ratings)},
	schemas.ChangeRole:             {topicArgument, urgentScore, "Role of", plainBadge},
	schemas.ChangeClaimType:        {topicArgument, urgentItem, "Type of", plainBadge},
	schemas.ChangeExternal:         {topicArgument, urgentScore, "Outside sources on", badgesOf(view.ExternalStatuses)},
	schemas.ChangeRelation:         {topicArgument, urgentItem, "Relation", plainBadge},
	schemas.ChangeSignal:           {topicArgument, urgentItem, "", badgesOf(view.Signals)},
	schemas.ChangeCriterion:        {topicJudgements, urgentItem, "", badgesOf(view.Answers)},
	schemas.ChangePrimaryResult:    {topicJudgements, urgentScore, "Primary result", plainBadge},
}

func rowOfChange(change schemas.Change) changeRow {
	if change.Kind == schemas.ChangeNumber {
		return numberRow(change)
	}
	look := looks[change.Kind]
	row := changeRow{topic: look.topic, urgency: look.urgency, anchor: change.HeadID, Text: change.Text, Note: markup.Plain(change.Reason)}
	if change.Before != "" {
		row.Before = look.badge(change.Before)
	}
	if change.After != "" {
		row.After = look.badge(change.After)
	}
	if change.Page > 0 {
		row.Place = "page " + view.Optional(change.Page)
	}
	row.Place = wording.Join(", ", change.File, row.Place)
	if strings.HasPrefix(cmp.Or(change.HeadID, change.BaseID), "C") { // A statement is Markdown, unlike a title or a statistic.
		row.Text = markup.Plain(change.Text)
	}
	if cmp.Or(change.Before, change.After) == string(schemas.Queried) {
		look.label = strings.Replace(look.label, " issue", " query", 1)
	}
	credit := "Corrected by "
	switch change.Kind {
	case schemas.ChangeVerdict, schemas.ChangeScore:
		row.anchor = "assessment"
	case schemas.ChangeIndex:
		row.After = cmp.Or(row.After, view.Unknown.Badge(view.NotAvailable))
	case schemas.ChangeNotice, schemas.ChangeRelation, schemas.ChangeExternal:
		row.After = cmp.Or(row.After, view.Unknown.Badge("None"))
		if change.Kind == schemas.ChangeRelation {
			row.Before, look.label, row.Text = cmp.Or(row.Before, view.Unknown.Badge("None")), "Relation of "+change.Text, ""
		}
	case schemas.ChangeCheck:
		row.After = cmp.Or(row.After, view.Unknown.Badge("No longer listed"))
		row.Note, credit = change.Reason, "Dismissed by "
	case schemas.ChangeIssueDismissed:
		credit = "Dismissed by "
	case schemas.ChangeCorrection:
		row.After, credit = cmp.Or(row.After, view.Unknown.Badge("Withdrawn")), "By "
		if look.label = "Correction (" + change.Name + ")"; change.Name == string(schemas.ActionReply) {
			look.label = "Authors' reply"
		}
	default:
	}
	if row.Label = wording.Join(" ", cmp.Or(look.label, view.Label(change.Name)), itemName(change)); change.By != "" {
		row.Note = wording.Join(": ", credit+change.By+" on "+change.Date, row.Note)
	}
	return row
}

// itemName gives the head's id, which is the one on the pages, and the base's where that is another.
func itemName(change schemas.Change) string {
	if change.BaseID == "" || change.BaseID == change.HeadID {
		return change.HeadID
	}
	return wording.Join(" ", change.HeadID, "(was "+change.BaseID+")")
}
