package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// The places in the schema that list the values of a block.
const (
	sectionTypes = schemas.PaperSchema + "#/$defs/section_type"
	contentKinds = schemas.PaperSchema + "#/$defs/block/properties/content_kind"
)

var sectionAliases = map[string]schemas.SectionType{
	"frontmatter": schemas.SectionFrontMatter, "metadata": schemas.SectionFrontMatter,
	"method": schemas.SectionMethods, "material_and_methods": schemas.SectionMethods, "materials_and_methods": schemas.SectionMethods,
	"publisher_note": schemas.SectionDisclosure, "author_contributions": schemas.SectionAcknowledgements, "abbreviations": schemas.SectionSupplementary,
}

// sectionType resolves the other spellings and names of a section type. What it does not know it leaves for the caller to refuse.
func sectionType(name string) schemas.SectionType {
	name = strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(name)))
	return cmp.Or(sectionAliases[name], schemas.SectionType(name))
}

// Paper reads another producer's paper.processed.json, which is the named file. Its blocks keep their ids and their text.
func Paper(paperID, file string) jsonfile.Upgrade {
	return func(root object) {
		jsonfile.KeepOnly[schemas.Paper](root)
		root["paper_id"] = paperID
		root["source"] = object{"file": file, "format": string(schemas.FormatText), "sha256": ""}
		delete(root, "sections") // The blocks' paths say the same, in a shape that does not vary.
		jsonfile.Default(root, "metadata", object{})
		if metadata, ok := root["metadata"].(object); ok {
			upgradeMetadata(metadata)
		}
		for i, block := range jsonfile.Objects(root, "blocks") {
			upgradeBlock(block, paperID, i)
		}
	}
}

func upgradeMetadata(metadata object) {
	jsonfile.KeepOnly[schemas.Metadata](metadata)
	delete(metadata, "rights") // Another producer's word opens no paper.
	jsonfile.Default(metadata, "authors", []any{})
	authors, _ := metadata["authors"].([]any)
	for i, author := range authors {
		if named, ok := author.(object); ok {
			authors[i] = jsonfile.Text(named, "name")
		}
	}
	if text, isText := metadata["year"].(string); isText {
		if year, err := strconv.Atoi(text); err == nil && year > 0 {
			metadata["year"] = wholeNumber(year)
		} else {
			delete(metadata, "year")
		}
	}
}

func upgradeBlock(block object, paperID string, position int) {
	jsonfile.KeepOnly[schemas.Block](block)
	jsonfile.Default(block, "block_id", fmt.Sprintf("%s:b%d", paperID, position))
	block["paper_id"], block["order"], block["content_hash"] = paperID, wholeNumber(position), document.ContentHash(jsonfile.Text(block, "text"))
	path, _ := block["section_path"].([]any)
	if len(path) == 0 {
		path = []any{cmp.Or(jsonfile.Text(block, "section_title"), document.UntitledSection)}
		block["section_path"] = path
	}
	jsonfile.Default(block, "section_title", path[len(path)-1])

	section := sectionType(jsonfile.Text(block, "section_type"))
	if !slices.Contains(jsonfile.Enum(sectionTypes), string(section)) {
		section = schemas.SectionUnknown
	}
	kind := schemas.ContentKind(jsonfile.Text(block, "content_kind"))
	if !slices.Contains(jsonfile.Enum(contentKinds), string(kind)) {
		kind = schemas.KindParagraph
	}
	block["section_type"], block["content_kind"] = string(section), string(kind)
}
