package render

import (
	"fmt"

	"paperaudit/schemas"
)

// Rubric is the scales of the method page, in Markdown.
func Rubric() []byte {
	text := fmt.Appendf(nil, "# Rubric, version %s\n", schemas.RubricVersion)
	heading := func(title string) { text = fmt.Appendf(text, "\n## %s\n\n", title) }
	item := func(name, meaning string) { text = fmt.Appendf(text, "- %s: %s\n", name, meaning) }

	heading("Support of a claim, with its points in the indices")
	for _, rating := range schemas.Ratings() {
		item(fmt.Sprintf("%s (%s)", rating, pointsOf(rating)), ratingMeanings[rating])
	}
	heading("Dimensions, each scored from 1 to 5")
	for _, d := range (schemas.Scores{}).Dimensions() {
		item(d.Name, dimensionWording[d.Name].Question)
	}
	heading("Severity of an issue")
	for _, severity := range schemas.Severities() {
		item(string(severity), severityMeanings[severity])
	}
	heading("Verdict")
	for _, verdict := range schemas.Verdicts() {
		item(string(verdict), verdictMeanings[verdict])
	}
	return text
}
