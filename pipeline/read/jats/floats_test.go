package jats

import (
	"testing"

	"paperaudit/schemas"
)

func TestATableInTheReferenceListIsTakenOutOfIt(t *testing.T) {
	doc, err := Read([]byte(`<article><front/><back><ref-list><ref><mixed-citation>Quill A. Naps.</mixed-citation></ref>` +
		`<table-wrap><table><tr><td>Walk</td><td>10</td></tr></table></table-wrap></ref-list></back></article>`))
	if err != nil {
		t.Fatal(err)
	}
	blocks := doc.Paper("paper", schemas.Source{}).Blocks
	if len(blocks) != 2 || blocks[0].SectionType != schemas.SectionReferences || blocks[1].SectionType != schemas.SectionSupplementary {
		t.Errorf("got %+v", blocks)
	}
}
