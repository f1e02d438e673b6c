package plaintext

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestAYAMLHeaderIsReadAsPeopleWriteIt(t *testing.T) {
	for _, header := range []string{
		"---\ntitle: Naps: a trial\nauthor: [Ada Quill\n---", "---\ntitle: \"Naps: a trial\nauthor: Ada Quill", "title: Naps: a trial\nauthor: Ada Quill\n---",
		"---\n\n# Draft\n\"title\" : 'Naps: a trial'\nauthor: Ada Quill\n----", "---\n  title: Naps: a trial\n  author: Ada Quill\n...",
		"---\nshort-title: Naps\ntitle: >-\n  Naps: a\n  trial\n\nauthor:\n- name: Ada Quill\n  title: Dr\n---",
	} {
		doc := mustRead(t, ReadMarkdown, header+"\n\n## Results\n\nThey slept.\n\n---\n\nThey woke.\n")
		hasBody := slices.ContainsFunc(doc.Blocks, func(block schemas.Block) bool { return block.Text == "They slept." })
		if doc.Metadata.Title != "Naps: a trial" || strings.Join(doc.Metadata.Authors, ";") != "Ada Quill" || !hasBody {
			t.Errorf("%q gives %q by %q; body kept: %v", header, doc.Metadata.Title, doc.Metadata.Authors, hasBody)
		}
	}
	const ruled = "---\n\nNote: they slept.\n\nThey woke.\n\n---\n"
	if lines, rest := yamlLines(ruled); lines != nil || rest != ruled {
		t.Errorf("text between two rules was taken for a header: %q", lines)
	}
}
