package pipeline_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/read"
	"paperaudit/schemas"
)

// tally reads text as standard input is read, and counts the results that were recomputed, and those called inconsistent or queried.
func tally(t *testing.T, text string) (recomputed, flagged int) {
	t.Helper()
	response, err := read.Read(read.Request{Format: read.Sniff([]byte(text)), Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range checks.Run(paper.Read(response.Document.Paper("pasted", schemas.Source{}))) {
		switch {
		case check.Query || check.Status == schemas.Inconsistent:
			flagged++
		case check.Status == schemas.Consistent && check.Check == "p_value":
			recomputed++
		}
	}
	return recomputed, flagged
}

func TestPastedOutputIsRecomputedHoweverItIsPasted(t *testing.T) {
	ways := map[string]func(string) string{
		"as it is":    func(text string) string { return text },
		"in a fence":  func(text string) string { return "# Results\n\n```\n" + text + "```\n" },
		"in Markdown": func(text string) string { return "# Results\n\n" + text },
		"by knitr":    func(text string) string { return "```\n## " + strings.ReplaceAll(text, "\n", "\n## ") + "\n```\n" },
		"unindented":  func(text string) string { return regexp.MustCompile(`(?m)^ +`).ReplaceAllString(text, "") },
		"squeezed":    func(text string) string { return regexp.MustCompile(` {3,}`).ReplaceAllString(text, "   ") },
	}
	for _, c := range []struct {
		file       string
		recomputed int
		// right is a p in the file, and wrong what it is changed to.
		right, wrong string
	}{
		{"r-lm", 6, "0.015542", "0.415542"}, {"r-lm-small", 4, "0.7656", "0.0156"}, {"r-glm", 3, "0.00987", "0.40987"},
		{"r-coxph", 3, "0.012405", "0.412405"}, {"r-aov", 3, "0.0361", "0.4361"}, {"r-strata", 3, "0.0855", "0.0055"},
		{"r-t", 1, "0.461", "0.011"}, {"r-other-tails", 0, "", ""},
		{"stata-regress", 3, "0.0152", "0.4152"}, {"stata-t", 1, "0.0203", "0.4203"}, {"stata-anova", 1, "", ""}, {"stata-bonferroni", 1, "", ""},
		{"spss-logistic", 3, ".012", ".412"}, {"spss-t", 2, "38\t,020", "38\t,420"}, {"spss-chi", 3, ".046", ".446"},
		{"statsmodels", 2, "0.016", "0.416"},
	} {
		data, err := os.ReadFile("testdata/pasted/" + c.file + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for way, paste := range ways {
			if recomputed, flagged := tally(t, paste(string(data))); recomputed != c.recomputed || flagged > 0 {
				t.Errorf("%s %s: %d recomputed and %d flagged, want %d and none", c.file, way, recomputed, flagged, c.recomputed)
			}
			if _, flagged := tally(t, paste(strings.Replace(string(data), c.right, c.wrong, 1))); c.wrong != "" && flagged == 0 {
				t.Errorf("%s %s: p = %s was not flagged", c.file, way, c.wrong)
			}
		}
	}
}
