package identity

import (
	"encoding/json"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

func TestIDsAreThoseThatOtherProducersDerive(t *testing.T) {
	question := schemas.Question{ExposureID: "exposure.egg", OutcomeID: "outcome.bmi", Organism: schemas.OrganismHuman, PopulationScope: "adults <65 años"}
	for got, want := range map[string]string{
		Map(schemas.ExperimentMap{PaperID: "p1", UnmappedBlockIDs: []string{"p1:b0"}}):  "experiment_map_3db1a5beb66767ae5d47c8895349718a4817415d6e51a94f843b39b4372cf818",
		Projection("build_1", "ev_1", question):                                         "projection_d93310bdd3aede35a7f9abd3e582e998fad308095270d991b8b28a94618e493a",
		Group("build_1", question):                                                      "general_evidence_e6208eb4ac914d3ecdd0fb766948c52c3269356e1ab716729f4587f386112b53",
		Projection("", "ev_1", schemas.Question{ExposureID: "exposure.egg"}):            "projection_" + folder.Sum([]byte(`["ev_1","exposure.egg",null]`)),
		Finding("p1", "s1", 2, map[string]any{"canonical_evidence_id": "x", "b": true}): "canonical_evidence_" + folder.Sum([]byte(`["p1","s1",2,{"b":true}]`)),
		Build([][]byte{[]byte("1"), []byte("2")}, nil, nil):                             "evidence_build_" + folder.Sum([]byte(`[[1,2],[]]`)),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCompactEscapesOnlyWhatItMust(t *testing.T) {
	got := string(Compact(map[string]any{"b": []any{json.Number("1.0"), nil, []any{}}, "a": "<&>\u2028é\"\n\x01,"}))
	if want := "{\"a\":\"<&>\u2028é\\\"\\n\\u0001,\",\"b\":[1.0,null,[]]}"; got != want {
		t.Errorf("got %s", got)
	}
}
