package intake

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"paperaudit/internal/folder"
)

func TestSupplementsAreKnownByTheirNames(t *testing.T) {
	for paper, names := range map[string]struct{ own, others []string }{
		"Quill 2020.pdf": {
			own: []string{
				"Quill 2020 supplement.pdf", "quill-2020_Supplementary_Material.docx", "Quill 2020 (Appendix B).pdf", "Quill 2020_SI.pdf", "Quill 2020.S1.xlsx",
				"Quill 2020 - S2 Table.csv", "Quill 2020_TableS3.xlsx", "Quill 2020Supplement2.pdf", "Quill 2020 supporting information.pdf", "Quill 2020.supp.txt",
				"Supplement to Quill 2020.pdf", "SI_Quill_2020.pdf", "Quill 2020 Additional file 1 - the questionnaire.doc", "Quill 2020 eAppendix.pdf",
				"Quill 2020 online supplement.md", "Quill 2020_si_001.pdf", "Quill 2020-sup-0001-tables.docx", "supplements/Quill 2020 S1.pdf",
				"storage/ABCD1234/Quill 2020 appendix.pdf", "Supplementary Material.docx", "S1_File.pdf", "mmc1.xlsx",
			},
			others: []string{
				"Quill 2020 supplement trial.pdf", "Quill 2020 supplementation.pdf", "Quill 2020 appendix removal in adults.pdf", "Quill 2020si.pdf", "Quill 2020 silage.pdf",
				"Quill 2021 supplement.pdf", "Quill 2020 supplement 2019.pdf", "s1.pdf", "Supplement use in fictional athletes.pdf", "other/Supplement.pdf",
			},
		},
		"1-s2.0-S0000000000-main.pdf":     {own: []string{"1-s2.0-S0000000000-mmc2.xlsx"}},
		"journal.pone.0000001.pdf":        {own: []string{"pone.0000001.s003.docx", "journal.pone.0000001.s001.pdf"}, others: []string{"pone.0000002.s003.docx"}},
		"s10000-020-01234-x.pdf":          {own: []string{"10000_2020_1234_MOESM1_ESM.docx"}},
		"pdf/10000_2020_Article_1234.pdf": {own: []string{"10000_2020_1234_MOESM2_ESM.xlsx"}},
		"mulch_manuscript.docx":           {own: []string{"mulch_supplement.docx"}},
	} {
		var owners Owners
		owners.Add(paper, "it")
		for _, name := range slices.Concat(names.own, names.others) {
			if got, want := owners.Of(name) == "it", slices.Contains(names.own, name); got != want {
				t.Errorf("%s is a supplement of %s: got %t", name, paper, got)
			}
		}
	}
}

func TestSupplementsBesideOneFile(t *testing.T) {
	dir := t.TempDir()
	want := []string{"mulch S1.xlsx", "supplements/Mulch/tables/a.csv"}
	for _, name := range append([]string{"mulch.pdf", "~$mulch S1.xlsx", "straw.pdf", "straw SI.pdf", "Supplement.pdf", "supplements/straw/b.csv"}, want...) {
		name = filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(name), 0o777) != nil || os.WriteFile(name, nil, 0o666) != nil {
			t.Fatal("cannot write", name)
		}
	}
	files, err := folder.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	if got := SupplementsBeside(files, "mulch.pdf"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
