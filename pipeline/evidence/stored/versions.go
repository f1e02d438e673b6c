package stored

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/identity"
	"paperaudit/pipeline/evidence/upgrade"
	"paperaudit/schemas"
)

// maps lists the sound versions of the paper's map, each once, with the one in use first.
func (d *Directory) maps() (all []schemas.ExperimentMap, err error) {
	names, err := d.files.List(d.path(paths.EarlierMaps))
	for _, name := range append([]string{d.path(paths.MapFile)}, names...) {
		m := read[schemas.ExperimentMap](d, strings.TrimPrefix(name, d.path("")), schemas.ExperimentMapSchema, upgrade.Map(d.id)).Valid()
		if m != nil && !slices.ContainsFunc(all, func(other schemas.ExperimentMap) bool { return identity.Map(other) == identity.Map(*m) }) {
			all = append(all, *m)
		}
	}
	return all, err
}

func (d *Directory) decisions() (*schemas.MapDecisions, error) {
	if !d.files.Exists(paths.MapDecisions(d.id)) {
		return &schemas.MapDecisions{}, nil
	}
	return jsonfile.LoadValid[schemas.MapDecisions](d.files, paths.MapDecisions(d.id), schemas.MapDecisionsSchema, "Or delete the file.")
}

// MapVersions lists the versions of the paper's map, with what was last decided of each.
func (d *Directory) MapVersions(paper *schemas.Paper) (versions []schemas.MapVersion, err error) {
	all, err := d.maps()
	file, unreadable := d.decisions()
	if err = errors.Join(err, unreadable); err != nil {
		return nil, err
	}
	for i, m := range all {
		id := identity.Map(m)
		version := schemas.MapVersion{
			PaperID: d.id, MapDecision: schemas.MapDecision{ExperimentMapID: id}, InUse: i == 0 && id == identity.Map(d.storedMap()),
			Scopes: len(m.ExperimentScopes), FitsText: fits(m, paper),
		}
		for _, decision := range file.Decisions {
			if decision.ExperimentMapID == id {
				version.MapDecision = decision
			} else if decision.Status == schemas.MapPromoted && version.Status == schemas.MapPromoted {
				version.MapDecision = schemas.MapDecision{ExperimentMapID: id}
			}
		}
		versions = append(versions, version)
	}
	return versions, nil
}

func fits(m schemas.ExperimentMap, paper *schemas.Paper) bool {
	isGone := func(id string) bool {
		return !slices.ContainsFunc(paper.Blocks, func(b schemas.Block) bool { return b.BlockID == id })
	}
	return paper != nil && !slices.ContainsFunc(m.ExperimentScopes, func(s schemas.Scope) bool { return slices.ContainsFunc(s.SourceBlockIDs, isGone) })
}

// promotedMap reports false where no version is promoted, or the paper has changed under it.
func (d *Directory) promotedMap(paper *schemas.Paper) (m schemas.ExperimentMap, found bool, err error) {
	if !d.files.Exists(paths.MapDecisions(d.id)) {
		return m, false, nil
	}
	versions, err := d.MapVersions(paper)
	at := slices.IndexFunc(versions, func(v schemas.MapVersion) bool { return v.Status == schemas.MapPromoted && v.FitsText })
	if at < 0 {
		return m, false, err
	}
	all, err := d.maps()
	return all[at], true, err
}

// DecideOnMap records a decision on the version whose id starts as the decision's does, and returns it with the whole id. [Directory.Update] carries it out.
func (d *Directory) DecideOnMap(paper *schemas.Paper, decision schemas.MapDecision) (schemas.MapDecision, error) {
	versions, err := d.MapVersions(paper)
	if err != nil {
		return decision, err
	}
	versions = slices.DeleteFunc(versions, func(v schemas.MapVersion) bool {
		return !strings.HasPrefix(v.ExperimentMapID, decision.ExperimentMapID) && !strings.HasPrefix(v.ExperimentMapID, "experiment_map_"+decision.ExperimentMapID)
	})
	if len(versions) != 1 {
		return decision, fmt.Errorf("%d maps of %s have an id that starts with %.80q; `paperaudit maps list %[2]s` gives the ids", len(versions), d.id, decision.ExperimentMapID)
	}
	version, promotes := versions[0], decision.Status == schemas.MapPromoted
	switch {
	case promotes && !version.FitsText:
		return decision, fmt.Errorf("that map names blocks that the text of %s no longer has; promote another", d.id)
	case !promotes && version.InUse && version.Status != schemas.MapPromoted:
		return decision, errors.New("that map is in use; promote another first")
	case promotes != version.InUse && d.isForeign(paths.FindingsFile):
		return decision, fmt.Errorf("a person or a model wrote %s for the map in use; move it away first", d.files.Path(d.path(paths.FindingsFile)))
	}
	// Someone's own map is never replaced where it stands, so it moves among the versions.
	if (promotes || version.InUse) && !d.isForeign(paths.FindingsFile) && d.isForeign(paths.MapFile) {
		if err := errors.Join(d.setAsideMap(nil), d.files.Remove(d.path(paths.MapFile))); err != nil {
			return decision, err
		}
	}
	file, err := d.decisions()
	if err != nil {
		return decision, err
	}
	decision.ExperimentMapID = version.ExperimentMapID
	file.Decisions = append(file.Decisions, decision)
	return decision, jsonfile.Keep(d.files, paths.MapDecisions(d.id), file)
}

// setAsideMap keeps the map in use if another is to replace it, since findings elsewhere may still name it.
func (d *Directory) setAsideMap(replacement []byte) error {
	earlier, err := d.files.Read(d.path(paths.MapFile))
	if err != nil || contentHash(earlier) == contentHash(replacement) {
		return nil //nolint:nilerr // There is no earlier map to keep.
	}
	_, err = d.files.Keep(d.earlierMap(d.storedMap()), earlier)
	return err
}

func (d *Directory) earlierMap(m schemas.ExperimentMap) string {
	return d.path(paths.EarlierMaps + "/" + identity.Map(m) + ".json")
}

// chooseMap prefers a promoted version. The built-in map is still made and kept beside it, so that it can be promoted in turn.
func (u *update) chooseMap(paper *schemas.Paper, generate func() (schemas.ExperimentMap, error)) (schemas.ExperimentMap, error) {
	promoted, found, err := u.promotedMap(paper)
	if err != nil || found && u.paid {
		return promoted, err
	}
	generated, err := generate()
	if err != nil || !found || identity.Map(generated) == identity.Map(promoted) {
		return generated, err
	}
	return promoted, jsonfile.Keep(u.files, u.earlierMap(generated), &generated)
}
