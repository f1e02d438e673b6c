package guard

import (
	"fmt"
	"maps"
	"slices"

	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
)

// Clearance is what may leave the workspace of one paper. Each value includes those before it.
type Clearance int

// The clearances.
const (
	// Nothing is for a paper that is withdrawn, confidential or unknown. Not even its name goes out.
	Nothing Clearance = iota
	// Quotes are its audit, its bibliographic facts and the sentences that the audit quotes.
	Quotes
	// Whole adds its file and its full text.
	Whole
)

// Choose sets whose full text goes out, which is nobody's until then. The settings can only narrow the choice.
func (g *Guard) Choose(sources schemas.Sources) {
	g.sources = sources.Within(g.workspace.Settings().Sources)
}

// Sources is the choice that applies, or "" before one is made.
func (g *Guard) Sources() schemas.Sources { return g.sources }

// Clear is the one judge of what goes out of a paper, to a site, a snapshot, a diff, a report or a database.
// The paper is nil if its text has not been read. Only its own words can open it, never a record's.
// A supplement is asked about in its paper's place, and goes out whole only if both may.
func (g *Guard) Clear(id string, paper *schemas.Paper) Clearance {
	switch restriction := g.restricted[id]; {
	case !g.workspace.Stands(id) || restriction == passport.Secret:
		return Nothing
	case restriction > passport.Unrestricted, paper != nil && g.onSupplements(id, paper.Source.SHA256) > passport.Unrestricted:
		return Quotes
	case g.sources == schemas.SourcesAll:
		return Whole
	case g.sources == schemas.SourcesAuto && paper != nil && paper.IsOpen():
		return Whole
	}
	return Quotes
}

// Withholds is [Guard.Clear] as the pipeline asks it.
func (g *Guard) Withholds(id string, paper *schemas.Paper) bool { return g.Clear(id, paper) < Whole }

// Choice changes whenever what [Guard.Clear] goes by does, apart from the paper. It must not be published.
func (g *Guard) Choice() string {
	var restricted []string
	for _, id := range slices.Sorted(maps.Keys(g.restricted)) {
		restricted = append(restricted, fmt.Sprint(id, g.restricted[id]))
	}
	return fmt.Sprint(g.sources, g.Fingerprint(), restricted)
}

// MayLookUp reports whether a paper's title and references may be sent to an outside catalogue.
func (g *Guard) MayLookUp(id string) bool {
	return g.Clear(id, nil) > Nothing && g.TermIn(g.workspace.Registry[id].Title) == 0
}
