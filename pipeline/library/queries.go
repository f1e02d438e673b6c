package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/suggest"
	"paperaudit/schemas"
)

// Query is a saved query with its name.
type Query struct {
	Name string `json:"name"`
	schemas.SavedQuery
}

func (l *Library) queriesFile() sharedFile[schemas.SavedQueries] {
	return sharedFile[schemas.SavedQueries]{
		place: l.queries, schema: schemas.SavedQueriesSchema,
		stamp: func(state *schemas.SavedQueries) { state.UpdatedAt = l.stamp() },
		settle: func(state *schemas.SavedQueries) {
			if state.Queries == nil {
				state.Queries = map[string]schemas.SavedQuery{}
			}
		},
	}
}

// Queries lists the saved queries by name, ignoring case.
func (l *Library) Queries() (queries []Query, err error) {
	state, _, err := l.queriesFile().load()
	if err != nil {
		return nil, err
	}
	for name, query := range state.Queries {
		queries = append(queries, Query{name, query})
	}
	slices.SortFunc(queries, func(a, b Query) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	return queries, nil
}

// Filter returns a saved query's filter.
func (l *Library) Filter(name string) (schemas.FilterSpec, error) {
	state, _, err := l.queriesFile().load()
	if err != nil {
		return schemas.FilterSpec{}, err
	}
	return state.Queries[name].Filter, checkSaved(state, name)
}

func checkSaved(state *schemas.SavedQueries, name string) error {
	if _, saved := state.Queries[name]; saved {
		return nil
	}
	return fmt.Errorf("there is no saved query %q. %s", name,
		suggest.Remedy(name, slices.Sorted(maps.Keys(state.Queries)), "`paperaudit query list` shows those there are."))
}

// SaveQuery stores a filter, in place of any of that name.
func (l *Library) SaveQuery(ctx context.Context, name string, filter schemas.FilterSpec) error {
	if !isName(name) {
		return errors.New("a query needs a name that is not blank and has no control characters")
	}
	if err := checkYears(filter); err != nil {
		return err
	}
	return l.queriesFile().update(ctx, func(state *schemas.SavedQueries) error {
		now := l.stamp()
		state.Queries[name] = schemas.SavedQuery{Filter: filter, CreatedAt: cmp.Or(state.Queries[name].CreatedAt, now), UpdatedAt: now}
		return nil
	})
}

// DeleteQuery deletes a saved query.
func (l *Library) DeleteQuery(ctx context.Context, name string) error {
	return l.queriesFile().update(ctx, func(state *schemas.SavedQueries) error {
		err := checkSaved(state, name)
		delete(state.Queries, name)
		return err
	})
}
