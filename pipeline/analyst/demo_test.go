package analyst

import (
	"os"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/read/pdf"
	"paperaudit/schemas"
)

func TestTheDemoIsJudgedAsPlanted(t *testing.T) {
	reader := pdf.NewReader(t.TempDir())
	for _, c := range []struct {
		id      string
		verdict schemas.Verdict
		// issues are a part of the title of each issue above minor.
		issues []string
	}{
		{"alder-2021-trial", schemas.VerdictWellSupported, nil},
		{"brandt-2022-trial", schemas.VerdictMostlySupported, []string{"abstract and the body"}},
		{"castell-2023-trial", schemas.VerdictPartiallySupported, []string{"call a trend"}},
		{"dunmore-2020-cohort", schemas.VerdictPartiallySupported, []string{"cause and effect"}},
		{"eklund-2022-experiment", schemas.VerdictMostlySupported, []string{"t(78) = 1.73"}},
		{"farrow-2019-essay", schemas.VerdictNotAssessed, nil},
	} {
		t.Run(c.id, func(t *testing.T) {
			data, err := os.ReadFile("../../testdata/demo/pdf/" + c.id + ".pdf")
			if err != nil {
				t.Fatal(err)
			}
			read, err := reader.Read(t.Context(), data, pdf.Options{})
			if err != nil {
				t.Fatal(err)
			}
			record := analyse(t, read.Paper(c.id, schemas.Source{Format: schemas.FormatPDF}))
			if c.issues == nil && len(record.Issues) > 0 {
				t.Errorf("a clean paper has issues: %+v", record.Issues)
			}
			for _, check := range study.Filter(record.VerificationChecks, isInconsistent) {
				if !slices.ContainsFunc(record.Issues, func(i schemas.Issue) bool { return slices.Contains(i.CheckIDs, check.ID) }) {
					t.Errorf("no issue reports %s", check.Reported)
				}
			}
			titles := each(study.Filter(record.Issues, func(i schemas.Issue) bool { return i.Severity != schemas.SeverityMinor }), func(i schemas.Issue) string { return i.Title })
			if !slices.EqualFunc(titles, c.issues, strings.Contains) {
				t.Errorf("issues = %q, want %q", titles, c.issues)
			}
			if record.Assessment.Verdict != c.verdict || len(record.Claims) < enoughClaims {
				t.Errorf("verdict %s on %d claims, want %s", record.Assessment.Verdict, len(record.Claims), c.verdict)
			}
		})
	}
}
