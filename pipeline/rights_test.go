package pipeline_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"paperaudit/pipeline"
	"paperaudit/schemas"
)

// A model's reading is kept while its file stays the same, and XML states its licence outside the blocks.
func TestAKeptReadingWithoutRightsTakesThoseOfItsFile(t *testing.T) {
	const licence = `<permissions><license href="https://creativecommons.org/licenses/by/4.0/"/></permissions>`
	for meta, want := range map[string]bool{licence: true, "<supplementary-material>" + licence + "</supplementary-material>": false} {
		dir := t.TempDir()
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		stored := filepath.Join(dir, "data/runtime/04-evidence/naps/paper.processed.json")
		extract := func() (paper schemas.Paper) {
			workspace, err := pipeline.Open(dir, pipeline.Options{})
			must(err)
			_, err = pipeline.Run(t.Context(), workspace, pipeline.Plan{Stages: pipeline.Extract})
			must(err)
			must(workspace.Close())
			data, err := os.ReadFile(stored)
			must(err)
			must(json.Unmarshal(data, &paper))
			return paper
		}
		article := "<article><front><article-meta>" + meta + "</article-meta></front><body><p>Porters napped.</p></body></article>"
		must(os.WriteFile(filepath.Join(dir, "naps.xml"), []byte(article), 0o600))

		paper := extract()
		paper.Source.StructuredBy, paper.Metadata.Licence, paper.Metadata.Rights = "a model", "CC BY 4.0", schemas.Rights{}
		data, err := schemas.Encode(&paper)
		must(err)
		must(os.WriteFile(stored, data, 0o600))
		if paper = extract(); paper.IsOpen() != want || paper.Source.StructuredBy == "" {
			t.Errorf("%s: got %+v and %+v", meta, paper.Metadata, paper.Source)
		}
	}
}
