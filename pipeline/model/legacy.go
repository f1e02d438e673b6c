package model

import (
	"cmp"

	"paperaudit/internal/jsonfile"
	"paperaudit/pipeline/evidence/upgrade"
	"paperaudit/schemas"
)

// A server that does not enforce our schema may answer in an older shape of the same contract.

// upgradeBatch reads a section's older fields, and other spellings of section types.
func upgradeBatch(root jsonfile.Object) {
	sections := append(jsonfile.Objects(root, "section_registry"), jsonfile.Objects(root, "updated_section_registry")...)
	if current, ok := root["current_section"].(jsonfile.Object); ok {
		sections = append(sections, current)
	}
	for _, section := range sections {
		field := func(key string) string { return jsonfile.Text(section, key) }
		title := cmp.Or(field("canonical_title"), field("original_title"), field("title"))
		section["original_title"], section["canonical_title"] = cmp.Or(field("original_title"), field("title"), title), title
		section["section_type"] = upgrade.SectionType(cmp.Or(field("section_type"), field("type"), string(schemas.SectionUnknown)))
		jsonfile.KeepOnly[wireSection](section)
	}
	for _, block := range jsonfile.Objects(root, "blocks") {
		block["section_type"] = upgrade.SectionType(jsonfile.Text(block, "section_type"))
		jsonfile.KeepOnly[wireBlock](block)
	}
	if end, ok := root["batch_end"].(jsonfile.Object); ok {
		end["last_section_type"] = upgrade.SectionType(cmp.Or(jsonfile.Text(end, "last_section_type"), string(schemas.SectionUnknown)))
		jsonfile.Default(end, "cut_off_type", "none")
	}
	// The contract leaves the fields of these two open.
	if metadata, ok := root["metadata"].(jsonfile.Object); ok {
		jsonfile.KeepOnly[wireMetadata](metadata)
	}
	if semantics, ok := root["document_semantics"].(jsonfile.Object); ok {
		jsonfile.KeepOnly[wireSemantics](semantics)
	}
}

// upgradeMapping drops a mapper's labels, and its list of unmapped blocks, which code works out.
func upgradeMapping(root jsonfile.Object) {
	delete(root, "unmapped_block_ids")
	for _, scope := range jsonfile.Objects(root, "experiment_scopes") {
		jsonfile.KeepOnly[wireScope](scope)
		jsonfile.Default(scope, "study_design", schemas.DesignUnclear)
		jsonfile.Default(scope, "study_role_in_paper", schemas.StudyUnclear)
	}
}
