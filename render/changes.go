package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

// changeRow is one item of a diff, in plain text. The page and the Markdown both show a list of these.
type changeRow struct {
	topic changeTopic
	// paper is nil for what concerns the whole corpus.
	paper *schemas.PaperDiff
	// urgency orders the rows when not all of them fit. Lower is kept longer.
	urgency int
	// anchor is on the paper's page, or else on the corpus page. groupKey names a question.
	anchor, groupKey string

	Label, Href   string
	Before, After badge
	Text, Place   string
	// Note is a reason, or what a figure rests on.
	Note string
}

// changeTopic is a section of a diff. They are declared in the order in which they are shown.
type changeTopic int

const (
	topicJudgements changeTopic = iota
	topicIssues
	topicConsensus
	topicSynthesis
	topicArgument
	topicWording
)

var topicHeadings = []string{
	"Verdicts, scores and ratings", "Issues, checks and corrections", "Corpus consensus", "Synthesis and settings", "Claims and methodology", "Wording only",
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
	byPaper := make([][]changeRow, len(diff.Papers))
	for i := range diff.Papers {
		byPaper[i] = paperRows(&diff.Papers[i])
	}
	byPaper = slices.DeleteFunc(byPaper, func(rows []changeRow) bool { return len(rows) == 0 })
	slices.SortStableFunc(byPaper, func(a, b []changeRow) int { return a[0].urgency - b[0].urgency })
	// The rows of the corpus have no heading, so within a topic they must not follow those of a paper.
	rows = slices.Concat(mapSlice(diff.Consensus, consensusRow), corpusRows(diff.Corpus), slices.Concat(byPaper...))
	slices.SortStableFunc(rows, func(a, b changeRow) int { return int(a.topic - b.topic) })
	return rows
}

func paperRows(paper *schemas.PaperDiff) (rows []changeRow) {
	if paper.BaseState != paper.HeadState {
		rows = append(rows, stateRow(paper))
	}
	rows = append(rows, mapSlice(paper.Changes, rowOfChange)...)
	if len(rows) == 0 && len(paper.Causes) > 0 {
		row := changeRow{topic: topicWording, Label: "No judgement changed"}
		if paper.Causes[0].Kind == schemas.CausePaper {
			row.topic, row.urgency = topicJudgements, urgentScore
		}
		rows = append(rows, row)
	}
	if len(paper.Reworded) > 0 {
		rows = append(rows, changeRow{topic: topicWording, Label: "Reworded", Note: someOf(paper.Reworded)})
	}
	for i := range rows {
		rows[i].paper = paper
		rows[i].urgency += int(rows[i].topic) * urgencies
	}
	return rows
}

// someOf lists names, and counts the rest if there are many.
func someOf(names []string) string {
	const named = 30
	list := strings.Join(firstFew(names, named), ", ")
	if more := len(names) - named; more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return list
}

func stateRow(paper *schemas.PaperDiff) changeRow {
	row := changeRow{Label: "Audit", Before: stateBadge(paper.BaseState), After: stateBadge(paper.HeadState), Note: strings.Join(paper.Errors, "; ")}
	switch {
	case paper.HeadState == "":
		return changeRow{Label: "Paper removed", urgency: urgentVerdict}
	case paper.BaseState == "":
		row.Label = "Paper added"
	}
	if paper.HeadState == schemas.StateAudited {
		if row.urgency = urgentScore; paper.BaseState == "" {
			row.After = badge{}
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
	badge func(value string) badge
}

func badgesOf[S ~string](p palette[S]) func(string) badge {
	return func(value string) badge { return p.badge(S(value)) }
}

func plainBadge(value string) badge { return badge{label(value), toneNeutral} }

func lookOf(kind schemas.ChangeKind) changeLook {
	score := func(value string) badge { return judgementBadge(schemas.ActionScore, value) }
	switch kind {
	case schemas.ChangeNotice:
		return changeLook{topicJudgements, urgentState, "Notices", plainBadge}
	case schemas.ChangeVerdict:
		return changeLook{topicJudgements, urgentVerdict, "Verdict", badgesOf(verdicts)}
	case schemas.ChangeScore:
		return changeLook{topicJudgements, urgentScore, "", score}
	case schemas.ChangeIndex:
		return changeLook{topicJudgements, urgentScore, "", plainBadge}
	case schemas.ChangeRating:
		return changeLook{topicJudgements, urgentItem, "Rating of", badgesOf(ratings)}
	case schemas.ChangeSeverity:
		return changeLook{topicJudgements, urgentItem, "Severity of", badgesOf(severities)}
	case schemas.ChangeIssueNew:
		return changeLook{topicIssues, urgentVerdict, "New issue", badgesOf(severities)}
	case schemas.ChangeIssueResolved:
		return changeLook{topicIssues, urgentScore, "Resolved issue", badgesOf(severities)}
	case schemas.ChangeIssueDismissed:
		return changeLook{topicIssues, urgentScore, "Dismissed issue", badgesOf(severities)}
	case schemas.ChangeCheck:
		return changeLook{topicIssues, urgentItem, "Check", badgesOf(checkStatuses)}
	case schemas.ChangeCorrection:
		return changeLook{topicIssues, urgentScore, "Correction", plainBadge}
	case schemas.ChangeClaimAdded:
		return changeLook{topicArgument, urgentScore, "New claim", badgesOf(ratings)}
	case schemas.ChangeClaimRemoved:
		return changeLook{topicArgument, urgentScore, "Removed claim", badgesOf(ratings)}
	case schemas.ChangeRole:
		return changeLook{topicArgument, urgentScore, "Role of", plainBadge}
	case schemas.ChangeClaimType:
		return changeLook{topicArgument, urgentItem, "Type of", plainBadge}
	case schemas.ChangeExternal:
		return changeLook{topicArgument, urgentScore, "Outside sources on", badgesOf(externalStatuses)}
	case schemas.ChangeRelation:
		return changeLook{topicArgument, urgentItem, "Relation", plainBadge}
	default:
		return changeLook{topicArgument, urgentItem, "", badgesOf(findings)}
	}
}

func rowOfChange(change schemas.Change) changeRow {
	look := lookOf(change.Kind)
	row := changeRow{topic: look.topic, urgency: look.urgency, anchor: change.HeadID, Text: change.Text, Note: prose.Plain(change.Reason)}
	if change.Before != "" {
		row.Before = look.badge(change.Before)
	}
	if change.After != "" {
		row.After = look.badge(change.After)
	}
	if change.Page > 0 {
		row.Place = "page " + optional(change.Page)
	}
	if strings.HasPrefix(cmp.Or(change.HeadID, change.BaseID), "C") { // A statement is Markdown, unlike a title or a statistic.
		row.Text = prose.Plain(change.Text)
	}
	credit := "Corrected by "
	switch change.Kind {
	case schemas.ChangeVerdict, schemas.ChangeScore:
		row.anchor = "assessment"
	case schemas.ChangeIndex:
		row.After = cmp.Or(row.After, badge{notAvailable, toneUnknown})
	case schemas.ChangeNotice, schemas.ChangeRelation, schemas.ChangeExternal:
		row.After = cmp.Or(row.After, badge{"None", toneUnknown})
		if change.Kind == schemas.ChangeRelation {
			row.Before, look.label, row.Text = cmp.Or(row.Before, badge{"None", toneUnknown}), "Relation of "+change.Text, ""
		}
	case schemas.ChangeCheck:
		row.After = cmp.Or(row.After, badge{"No longer listed", toneUnknown})
		row.Note, credit = change.Reason, "Dismissed by "
	case schemas.ChangeIssueDismissed:
		credit = "Dismissed by "
	case schemas.ChangeCorrection:
		row.After, credit = cmp.Or(row.After, badge{"Withdrawn", toneUnknown}), "By "
		if look.label = "Correction (" + change.Name + ")"; change.Name == string(schemas.ActionReply) {
			look.label = "Authors' reply"
		}
	default:
	}
	if row.Label = joinKnown(" ", cmp.Or(look.label, label(change.Name)), itemName(change)); change.By != "" {
		row.Note = joinKnown(": ", credit+change.By+" on "+change.Date, row.Note)
	}
	return row
}

// itemName gives the head's id, which is the one on the pages, and the base's where that is another.
func itemName(change schemas.Change) string {
	if change.BaseID == "" || change.BaseID == change.HeadID {
		return change.HeadID
	}
	return joinKnown(" ", change.HeadID, "(was "+change.BaseID+")")
}
