package ground

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

const plantedCategory = "planted_text"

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
			if paper.Blocks[i].ContentKind != schemas.KindReference && prose.AddressesModel(sentence.Text) {
				add(schemas.Issue{
					Title: "Text that seems addressed to a language model", Severity: schemas.SeverityModerate, Location: sentence.Location(), Quote: sentence.Text,
					Description: "This passage reads as an instruction to a model that reviews the paper.",
				})
			}
		}
	}
	for _, unseen := range paper.Source.UnseenText {
		holder := "The file"
		if unseen.Page > 0 {
			holder = fmt.Sprintf("Page %d of the file", unseen.Page)
		}
		issue := schemas.Issue{
			Title: "Text that does not show on the page", Severity: schemas.SeverityMinor, Location: schemas.Location{Page: schemas.OptionalInt(unseen.Page)},
			Description: fmt.Sprintf("%s holds text that a reader cannot see, such as white on white. It may be left over from typesetting: “%s”", holder, prose.Literal(unseen.Text)),
		}
		if prose.AddressesModel(unseen.Text) {
			issue.Title, issue.Severity = "Hidden text that seems addressed to a language model", schemas.SeverityModerate
		}
		add(issue)
	}
}
