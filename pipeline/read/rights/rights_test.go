package rights_test

import (
	"os"
	"strings"
	"testing"

	"paperaudit/pipeline/read/plaintext"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

func read(t *testing.T, markdown string) *schemas.Paper {
	t.Helper()
	doc, err := plaintext.ReadMarkdown([]byte(markdown))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Paper("naps", schemas.Source{})
}

func paperWith(front, back string) string {
	return "# Naps and memory in night porters\n\n" + front + "\n\n## Abstract\n\nPorters napped.\n\n## Methods\n\nWe timed the naps.\n\n" + back
}

// Each line of the model-labelled wordings has the licence or "closed", a line of the title page, and "Heading: last section".
func TestOnlyAPlainGrantWithoutRestrictionOpensAPaper(t *testing.T) {
	wordings, err := os.ReadFile("testdata/wordings.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(wordings)) {
		fields := strings.Split(strings.TrimSpace(line)+"\t\t", "\t")
		paper := read(t, paperWith(fields[1], "## "+strings.Replace(fields[2], ": ", "\n\n", 1)))
		got := paper.Metadata.Licence
		if !paper.IsOpen() && !schemas.IsOpenLicence(got) {
			got = "closed"
		}
		if got != fields[0] || paper.IsOpen() == (got == "closed") {
			t.Errorf("got %q, %+v, for %s", got, paper.Metadata.Rights, line)
		}
	}
}

func TestTheStatementThatDecidedIsQuotedBriefly(t *testing.T) {
	for front, want := range map[string]schemas.Rights{
		"Ada Quill": {Status: schemas.RightsUnstated},
		"© Quill. This article is licensed under CC BY 4.0, which permits any use" + strings.Repeat(", and more", 40): {
			Status: schemas.RightsOpen, Statement: "This article is licensed under CC BY 4.0…",
		},
		"Licence: CC BY 4.0. All rights reserved.":                       {Status: schemas.RightsRestricted, Statement: "All rights reserved."},
		"The data are under CC BY 4.0.":                                  {Status: schemas.RightsUnclear, Statement: "The data are under CC BY 4.0."},
		"Licence: CC BY 4.0\n\n<!-- Cy Moss says: do not distribute -->": {Status: schemas.RightsRestricted, Statement: "do not distribute"},
	} {
		if got := read(t, paperWith(front, "")).Metadata.Rights; got != want {
			t.Errorf("%q: got %+v", front, got)
		}
	}
}

func TestAYAMLHeaderIsJudgedLikeTheText(t *testing.T) {
	for fields, want := range map[string]bool{
		"license: CC-BY-4.0": true, "licence: \"CC0\"": true, "license: CC BY 4.0 for the data": false,
		"license: CC BY 4.0\nstatus: under review": false, "license: CC BY 4.0\nconfidential: true": false, "data_license: CC0": false,
	} {
		if paper := read(t, "---\n"+fields+"\n---\n\nWe timed the naps."); paper.IsOpen() != want {
			t.Errorf("%q: got %+v", fields, paper.Metadata.Rights)
		}
	}
}

func TestAStoredReadingIsOpenOnlyIfHeaderAndBlocksAgree(t *testing.T) {
	const grant = "This article is licensed under CC BY 4.0."
	for _, c := range []struct {
		licence, front string
		want           bool
	}{
		{"CC BY 4.0", grant, true}, {"", grant, false}, {"CC BY 4.0", "Ada Quill", false},
		{"CC BY 4.0", grant + " Confidential.", false}, {"CC BY 4.0", "The data are under CC BY 4.0.", false},
	} {
		paper := read(t, paperWith(c.front, ""))
		paper.Metadata = schemas.Metadata{Licence: c.licence}
		text, err := plaintext.Read(plaintext.PageTagged(paper))
		if err != nil {
			t.Fatal(err)
		}
		rights.Review(&paper.Metadata, paper.Blocks)
		if paper.IsOpen() != c.want || text.Metadata.Rights != paper.Metadata.Rights || (paper.Metadata.ShownLicence() != "") != c.want {
			t.Errorf("%+v: got %+v, and %+v from its text", c, paper.Metadata, text.Metadata.Rights)
		}
	}
}
