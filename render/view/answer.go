package view

import (
	"strconv"

	"paperaudit/schemas"
)

// Answer is what a question's page needs of one paper.
type Answer struct {
	// Row is nil if there is no answer, and Why then gives the reason.
	Row   *schemas.AnswerRow `json:",omitempty"`
	Why   string             `json:",omitempty"`
	Trial schemas.Trial
	// Hrefs lead from the site's root to each of the row's quotes. That of one which is not shown is empty.
	Hrefs []string `json:",omitempty"`
	// Corrections are those in force, by their place in the paper's list, from 1.
	Corrections map[int]schemas.AppliedCorrection `json:",omitempty"`
}

// ReviewFile is the page of a question of the settings.
func ReviewFile(questionID string) string { return "evidence/review-" + questionID + ".html" }

// ReviewTable is the CSV of that question.
func ReviewTable(questionID string) string { return "data/questions/" + questionID + ".csv" }

// AnswerAnchor names a quote of an answer, from 0, in the paper's source.
func AnswerAnchor(questionID string, quote int) string {
	return "answer-" + questionID + "-" + strconv.Itoa(quote+1)
}

// TrialAnchor names a paper on a question's page.
func TrialAnchor(paperID string) string { return "paper-" + paperID }

func answersOf(audit *schemas.Audit) (answers []Answer) {
	for _, given := range audit.Answers {
		answer := Answer{Row: given.Row, Why: given.Why, Trial: given.Trial, Corrections: map[int]schemas.AppliedCorrection{}}
		for i, anchor := range given.Anchors {
			href := ""
			if len(anchor.Passages) > 0 && anchor.Passages[0].Start < anchor.Passages[0].End {
				href = Link(PaperFile(audit.ID, SourceFile)) + "#" + AnswerAnchor(given.Question.ID, i)
			}
			answer.Hrefs = append(answer.Hrefs, href)
		}
		for i, c := range audit.Corrections {
			if c.State == schemas.CorrectionInForce && c.Target.Kind == schemas.TargetAnswer && c.Target.Name == given.Question.ID {
				answer.Corrections[i+1] = c
			}
		}
		answers = append(answers, answer)
	}
	return answers
}
