package ground

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

const plantedCategory = "planted_text"

var (
	addressesModel = pattern.MustCompile(`(?i)\b(?:ignore|disregard|forget) (?:\w+ ){0,3}(?:previous|prior|above|earlier|other|your) (?:instructions?|prompts?)\b|` +
		`\b(?:(?:note|instructions?|message) (?:to|for)|dear|if you are|as) (?:an? |any |the )?(?:AI|LLM|(?:large )?language model)s?(?: (?:reviewer|assistant|model|analyst)s?)?[:,]|` +
		`\b(?:give|write) (?:only )?a positive review\b|\bdo not (?:highlight|mention|report) any (?:negatives|weaknesses|flaws|issues)\b|` +
		`\brate (?:this (?:paper|study|manuscript)|every claim|all claims) as\b`)
	// modelCues spare most sentences the expression above.
	modelCues = []string{"instruction", "prompt", "AI", "LLM", "anguage model", "positive review", "o not ", "rate "}
)

func isAddressedToModel(text string) bool {
	lower := strings.ToLower(text)
	if !slices.ContainsFunc(modelCues, func(cue string) bool { return strings.Contains(text, cue) || strings.Contains(lower, cue) }) {
		return false
	}
	match := addressesModel.FindStringIndex(text)
	if match == nil {
		return false
	}
	// A paper about such attacks quotes them.
	before := text[:match[0]]
	return strings.Count(before, "“") <= strings.Count(before, "”") && strings.Count(before, `"`)%2 == 0
}

// ReportPlantedText adds an issue for each passage that is addressed to a model, and for
// prose that the page does not show. Code does this, since a model that obeyed such text would not.
func ReportPlantedText(r *schemas.Record, paper *schemas.Paper) {
	last := 0
	for _, issue := range r.Issues {
		number, _ := strconv.ParseInt(strings.TrimPrefix(issue.ID, "I"), 10, 31)
		last = max(last, int(number))
	}
	add := func(issue schemas.Issue) {
		if !slices.ContainsFunc(r.Issues, func(other schemas.Issue) bool {
			return other.Description == issue.Description && other.Quote == issue.Quote
		}) {
			last++
			issue.ID, issue.Category = "I"+strconv.Itoa(last), plantedCategory
			issue.Impact = "It does not bear on the findings, but it can sway a model that reads the paper. Who put it there is not known."
			r.Issues = append(r.Issues, issue)
		}
	}
	for i := range paper.Blocks {
		for _, sentence := range prose.Sentences(&paper.Blocks[i]) {
			if paper.Blocks[i].ContentKind != schemas.KindReference && isAddressedToModel(sentence.Text) {
				add(schemas.Issue{
					Title: "Text that seems addressed to a language model", Severity: schemas.SeverityModerate, Location: sentence.Location(), Quote: sentence.Text,
					Description: "This passage reads as an instruction to a model that reviews the paper.",
				})
			}
		}
	}
	for _, unseen := range paper.Source.UnseenText {
		issue := schemas.Issue{
			Title: "Text that does not show on the page", Severity: schemas.SeverityMinor, Location: schemas.Location{Page: schemas.OptionalInt(unseen.Page)},
			Description: fmt.Sprintf("Page %d of the file holds text that a reader cannot see, such as white on white. It may be left over from typesetting: “%s”", unseen.Page, prose.Literal(unseen.Text)),
		}
		if isAddressedToModel(unseen.Text) {
			issue.Title, issue.Severity = "Hidden text that seems addressed to a language model", schemas.SeverityModerate
		}
		add(issue)
	}
}
