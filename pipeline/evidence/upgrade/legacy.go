// Package upgrade brings evidence files of other producers and older shapes into
// today's, in memory. Each function is a [jsonfile.Upgrade], and leaves a file
// that is already in today's shape as it is. What it cannot mend, the schema reports.
package upgrade

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"paperaudit/internal/jsonfile"
	"paperaudit/pipeline/evidence/identity"
	"paperaudit/schemas"
)

type object = jsonfile.Object

// Classification writes as text whatever another producer gave as routing evidence.
func Classification(root object) {
	items, _ := root["routing_evidence"].([]any)
	for i, item := range items {
		if _, isText := item.(string); !isText {
			items[i] = string(identity.Compact(item))
		}
	}
}

// Map fills in what a bare mapper's output lacks, and drops its labels.
func Map(paperID string) jsonfile.Upgrade {
	return func(root object) {
		for i, scope := range jsonfile.Objects(root, "experiment_scopes") {
			jsonfile.KeepOnly[schemas.Scope](scope)
			jsonfile.Default(scope, "study_id", cmp.Or(jsonfile.Text(scope, "experiment_scope_id"), fmt.Sprintf("study_%d", i+1)))
			jsonfile.Default(scope, "experiment_scope_id", scope["study_id"])
			jsonfile.Default(scope, "study_design", "unclear")
			jsonfile.Default(scope, "study_role_in_paper", "unclear")
		}
		jsonfile.Default(root, "paper_id", paperID)
		jsonfile.Default(root, "unmapped_block_ids", []any{})
		var m schemas.ExperimentMap
		if _, hasID := root["experiment_map_id"]; !hasID {
			_ = json.Unmarshal(identity.Compact(root), &m) // The schema reports what does not fit.
			root["experiment_map_id"] = identity.Map(m)
		}
	}
}

var (
	oldKeys       = map[string]string{"intervention_or_exposure": "raw_exposure", "outcomes": "raw_outcomes", "direction": "effect_direction"}
	oldDirections = map[string]string{"no_change": "no_effect", "positive_association": "increase", "negative_association": "decrease"}
	oldTypes      = map[string]bool{
		"association": true, "correlation": true, "subgroup_result": true, "mechanistic_result": true,
		"null_result": true, "adverse_effect": true, "descriptive_result": true,
	}
)

// Findings renames old keys and values, and fills in defaults and ids. It notes
// in assumedRole the ids of the findings that are primary only by default.
func Findings(paperID string, assumedRole map[string]bool) jsonfile.Upgrade {
	return func(root object) {
		positions := map[string]int{}
		for _, finding := range jsonfile.Objects(root, "canonical_evidence") {
			upgradeValues(finding)
			roleGiven := finding["evidence_role_in_paper"] != nil
			fillDefaults(finding)
			jsonfile.Default(finding, "paper_id", paperID)
			jsonfile.Default(finding, "study_id", cmp.Or(jsonfile.Text(finding, "experiment_scope_id"), "study_1"))

			study := jsonfile.Text(finding, "study_id")
			packet := cmp.Or(jsonfile.Text(finding, "experiment_scope_id"), study)
			if jsonfile.Text(finding, "canonical_evidence_id") == "" {
				finding["canonical_evidence_id"] = identity.Finding(jsonfile.Text(finding, "paper_id"), study, positions[packet], finding)
			}
			positions[packet]++
			if !roleGiven && finding["evidence_role_in_paper"] == string(schemas.AsPrimaryResult) {
				assumedRole[jsonfile.Text(finding, "canonical_evidence_id")] = true
			}
		}
	}
}

func upgradeValues(finding object) {
	for old, current := range oldKeys {
		if value, present := finding[old]; present {
			jsonfile.Default(finding, current, value)
			delete(finding, old)
		}
	}
	if direction, isOld := oldDirections[jsonfile.Text(finding, "effect_direction")]; isOld {
		finding["effect_direction"] = direction
	}
	if oldTypes[jsonfile.Text(finding, "evidence_type")] {
		finding["evidence_type"] = string(schemas.EvidenceOther)
	}
	if data, ok := finding["quantitative_data"].(object); ok {
		for _, quantity := range jsonfile.Objects(data, "values") {
			jsonfile.NumberAsText(quantity, "value")
		}
	}
}

func fillDefaults(finding object) {
	role, assertion := schemas.AsPrimaryResult, schemas.AssertsUnclear
	switch schemas.EvidenceType(jsonfile.Text(finding, "evidence_type")) {
	case schemas.EvidenceSpecificityOrSelectivityResult:
		role, assertion = schemas.AsMechanisticResult, schemas.AssertsMechanisticLink
	case schemas.EvidenceFeasibilityResult:
		role = schemas.AsSecondaryResult
	case schemas.EvidenceBetweenGroupResult:
		assertion = schemas.AssertsComparativeEffect
	}
	if finding["effect_direction"] == string(schemas.DirectionNoEffect) {
		assertion = schemas.AssertsNoAssociation
	}
	jsonfile.Default(finding, "evidence_role_in_paper", string(role))
	jsonfile.Default(finding, "assertion_type", string(assertion))
	jsonfile.Default(finding, "canonical_evidence_status", string(schemas.ReviewAccepted))
	jsonfile.Default(finding, "quantitative_data", object{"summary": nil, "values": []any{}})
}

func wholeNumber(n int) json.Number { return json.Number(strconv.Itoa(n)) }
