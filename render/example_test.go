package render_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"

	"paperaudit/render"
	"paperaudit/schemas"
)

// noTools leaves the argument map to the built-in layout. An open pipeline.Workspace has the real tools.
type noTools struct{}

func (noTools) LayOutGraph(context.Context, []byte) ([]byte, error) {
	return nil, errors.ErrUnsupported
}

func (noTools) Picture(context.Context, *schemas.Audit, schemas.Check) ([]byte, error) {
	return nil, nil
}

// The record here is known to be valid. Any other should come from package pipeline, which validates it and verifies its quotes.
func Example() {
	audit := &schemas.Audit{ID: "cohort", State: schemas.StateAudited}
	data, err := os.ReadFile("../testdata/demo/json/dunmore-2020-cohort.json")
	if err = errors.Join(err, json.Unmarshal(data, &audit.Record)); err != nil {
		log.Fatal(err)
	}
	renderer, err := render.New(render.Site{Title: "Walking and sleep"})
	if err != nil {
		log.Fatal(err)
	}
	_, _, err = renderer.Paper(context.Background(), render.Paper{Audit: audit}, noTools{}, func(name string, _ []byte) error {
		fmt.Println(name)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Unordered output:
	// data/records/cohort.json
	// data/maps/cohort.dot
	// data/maps/cohort.svg
	// papers/cohort/evidence.html
	// papers/cohort/index.html
}
