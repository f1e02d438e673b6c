package guard

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"paperaudit/pipeline"
	"paperaudit/pipeline/pipelinetest"
	"paperaudit/schemas"
)

func TestMain(m *testing.M) { pipelinetest.Main(m) }

const licence = "This article is licensed under a Creative Commons Attribution 4.0 International License."

func paper(title, notice string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("# " + title + "\n\n" + notice + "\n\n## Abstract\n\nWe argue that fictional gardens need hoes.\n")}
}

// workspaceWith has an open paper and a closed one, and more files by name.
func workspaceWith(t *testing.T, more map[string]string) *pipeline.Workspace {
	t.Helper()
	files := fstest.MapFS{"open.md": paper("Mulch in town gardens", licence), "closed.md": paper("Straw under hedges", "All rights reserved.")}
	for name, content := range more {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return pipelinetest.Analysed(t, dir)
}

func open(t *testing.T, ws *pipeline.Workspace) *Guard {
	t.Helper()
	g, err := Open(ws)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func passportOf(material, classification, use string) map[string]string {
	return map[string]string{schemas.MaterialsPassportFile: fmt.Sprintf(`{"materials": [{"material_id": %q, "source_type": "literature",
		"classification": %q, "allowed_use": %q, "redaction_required": false}]}`, material, classification, use)}
}

func TestClearanceIsTheLeastThatLicenceChoiceSettingsAndPassportAllow(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		// want has the clearances of the open and the closed paper, with no choice and then under none, auto and all.
		want string
	}{
		"by the licence":   {nil, "11 11 21 22"},
		"setting of auto":  {map[string]string{"paperaudit.toml": `sources = "auto"`}, "11 11 21 21"},
		"setting of all":   {map[string]string{"paperaudit.toml": `sources = "all"`}, "11 11 21 22"},
		"only to be cited": {passportOf("../open.md", "public", "cite"), "11 11 11 12"},
		"embedded":         {passportOf("../closed.md", "public", "embed"), "11 11 21 22"},
		"confidential":     {passportOf("closed", "confidential", "embed"), "10 10 20 20"},
		"by its old file":  {passportOf("../pdf/Open.pdf", "confidential", "cite"), "01 01 01 02"},
	} {
		ws := workspaceWith(t, c.files)
		g := open(t, ws)
		var got []string
		for _, choice := range []schemas.Sources{"", schemas.SourcesNone, schemas.SourcesAuto, schemas.SourcesAll} {
			if choice != "" {
				g.Choose(choice)
			}
			openPaper, _ := ws.ReadPaper("open")
			closedPaper, _ := ws.ReadPaper("closed")
			got = append(got, fmt.Sprintf("%d%d", g.Clear("open", openPaper), g.Clear("closed", closedPaper)))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestNothingIsClearedOfAWithdrawnOrUnknownPaper(t *testing.T) {
	ws := workspaceWith(t, nil)
	if _, err := ws.Remove(t.Context(), "open"); err != nil {
		t.Fatal(err)
	}
	g := open(t, ws)
	if g.Choose(schemas.SourcesAll); g.Clear("open", nil) != Nothing || g.Clear("stranger", nil) != Nothing || g.MayLookUp("open") {
		t.Error("something was cleared")
	}
}

func zipOf(t *testing.T, name string, data []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	if err := errors.Join(archive.AddFS(fstest.MapFS{name: {Data: data}}), archive.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestATermIsFoundInContainersAndNeverRepeated(t *testing.T) {
	g := open(t, workspaceWith(t, map[string]string{schemas.IPPolicyFile: `{"forbidden_terms": ["Blue Finch"], "redline_exceptions": ["blue finch song"]}`}))
	secret := []byte("The results of Blue Finch are in, and they are better than anyone here had hoped.")
	deep := []byte("plain")
	for range deepest + 1 {
		deep = zipOf(t, "inner.zip", deep)
	}
	for name, c := range map[string]struct {
		data []byte
		rule string
	}{
		"plain.txt":      {secret, RuleTerm},
		"blue-finch.txt": {[]byte("nothing"), RuleTerm},
		"packed.zip":     {zipOf(t, "inner.zip", zipOf(t, "a.txt", secret)), RuleTerm},
		"encoded.html":   {[]byte(`<a href="data:text/plain;base64,` + base64.StdEncoding.EncodeToString(secret) + `">`), RuleTerm},
		"deep.zip":       {deep, ruleUnscreened},
		"excepted.txt":   {[]byte("We heard a blue finch song."), ""},
	} {
		problems := g.CheckOutput(t.Context(), name, c.data)
		if rule := append(problems, schemas.Diagnostic{})[0].Rule; rule != c.rule {
			t.Errorf("%s: got %v, want the rule %q", name, problems, c.rule)
		}
		if strings.Contains(strings.ToLower(fmt.Sprint(problems)), "finch") {
			t.Errorf("%s: the term is repeated in %v", name, problems)
		}
	}
}

func TestADamagedPolicyBlocksWithoutQuotingItself(t *testing.T) {
	for _, policy := range []string{`{"forbidden_terms": "Blue Finch"}`, `{"forbiden_terms": ["Blue Finch"]}`, `{"forbidden_terms": ["Blue Finch"`} {
		_, err := Open(workspaceWith(t, map[string]string{schemas.IPPolicyFile: policy}))
		if blocked := Blocked(err); blocked == nil || strings.Contains(fmt.Sprint(blocked.Diagnostics), "Finch") {
			t.Errorf("%s: got %v", policy, err)
		}
	}
}

func TestABarredMaterialIsKnownUnderAnotherName(t *testing.T) {
	files := passportOf("inputs/raw_materials/memo.md", "confidential", "reference")
	const memo = "The board has decided to close the northern nursery before the end of next spring, and to tell nobody."
	files["report/inputs/raw_materials/memo.md"] = memo
	g := open(t, workspaceWith(t, files))
	for name, text := range map[string]string{"report/figures/copy.md": memo, "report/drafts/paper.md": "# Draft\n\n" + memo + " So we hear."} {
		if problems := g.Check(t.Context(), name, []byte(text)); len(problems) == 0 || problems[0].Rule != RulePassport {
			t.Errorf("%s: got %v", name, problems)
		}
	}
	if problems := g.Check(t.Context(), "report/drafts/paper.md", []byte("The nursery is in the north.")); len(problems) > 0 {
		t.Errorf("got %v", problems)
	}
}

func TestAFileOfNoKnownEncodingIsStillScreened(t *testing.T) {
	g := open(t, workspaceWith(t, map[string]string{schemas.IPPolicyFile: `{"forbidden_terms": ["Émeraude"]}`}))
	for data, want := range map[string]bool{
		"name\nProjet \xc9meraude\n":  true,
		"5 \xb1 2\nProjet Émeraude\n": true,
		"name\nProjet \xc9meri\n":     false,
	} {
		if problems := g.Check(t.Context(), "report/tables/a.csv", []byte(data)); len(problems) > 0 != want {
			t.Errorf("%q: got %+v", data, problems)
		}
	}
}
