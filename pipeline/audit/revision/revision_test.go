package revision

import (
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

func paperOf(t *testing.T, results string) *schemas.Paper {
	t.Helper()
	doc, err := plaintext.ReadMarkdown([]byte("# Mulch\n\n## Methods\n\nThis was a randomised controlled trial.\n\n## Results\n\n" + results))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Paper("mulch", schemas.Source{})
}

func table(rows ...string) string {
	return "Table 1. Yield\n\n|Crop|Mulch|Soil|\n|-|-|-|\n|" + strings.Join(rows, "|\n|") + "|"
}

func TestChangedNumbersAreToldFromAnotherTypesetting(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"in place", "Beans grew by 4.1 cm (p = .04).", "Beans grew by 4.6 cm (p = .04).", "4.1>4.6"},
		{"reworded", "Beans under mulch grew by 4.1 cm in the first summer.", "On average beans under mulch grew 4.6 cm in the first summer.", "4.1>4.6"},
		{"sign", "The change in height was −0.3 cm.", "The change in height was 0.3 cm.", "−0.3>0.3"},
		{"in words", "Twenty-nine beds were flooded in May.", "Twenty-seven beds were flooded in May.", "Twenty-nine>Twenty-seven"},
		{"one of two places", "Beans grew by 4.1 cm. It rained. Beans grew by 4.1 cm.", "Beans grew by 4.1 cm. It rained. Beans grew by 4.6 cm.", "4.1>4.6"},
		{"a size, first", "Beans grew by 4.1 cm. We randomised 925 adults.", "Beans grew by 4.6 cm. After the spring thaw, a total of 905 adults were randomised.",
			"the sample, randomised 925>905, 4.1>4.6"},
		{"a labelled size", "Slugs were counted in May (n = 41).", "Slugs were counted in May (n = 38).", "a group 41>38"},
		{"respaced", "It fell (−0.9 to −0.2), F 2,95.3=4.1.", "It fell (−0.9 to − 0.2), F2,95.3=4.1.", ""},
		{"rows with one label", table("Beans||", "Yes|12|14", "Peas||", "Yes|7|9"), table("Beans||", "Yes|12|14", "Peas||", "Yes|8|11"), "7 9>8 11"},
		{"an indented row", table("Peas|7|9"), table("|Peas|7 9"), ""},
		{"an indented row, changed", table("Peas|7|"), table("|Peas|8"), "7>8"},
		{"spelling", "Twelve of 1,204 beds had a ratio of 0.50.", "12 of 1 204 beds had a ratio of 0·5.", ""},
		{"renumbered", "Beans grew well [3, 4], as Table 2 and Fig. 1 show (12).", "Beans grew well [5, 6], as Table 3 and Fig. 2 show (14).", ""},
		{"sentences swapped", "Beans grew by 4 cm. Peas grew by 6 cm.", "Peas grew by 6 cm. Beans grew by 4 cm.", ""},
		{"a sentence broken", "Beans grew by 4 cm; beans grew by 6 cm a year.", "Beans grew by 4 cm. Beans grew by 6 cm a year.", ""},
		{"an unread sign", "The change in height was −0.3 cm.", "The change in height was \uFFFD0.3 cm.", ""},
		{"another sentence", "Beans grew by 4 cm.", "Slugs ate 6 of the leeks.", ""},
	} {
		changes := lists.Map(Compare(paperOf(t, c.before), paperOf(t, c.after)).Changes, func(change Change) string {
			return strings.TrimSpace(change.Size + " " + strings.Join(change.Before, " ") + ">" + strings.Join(change.After, " "))
		})
		if got := strings.Join(changes, ", "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
