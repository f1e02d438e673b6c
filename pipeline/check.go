package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// checking is the check stage's result.
type checking struct {
	Files written
	// Others has the papers that the checks name, and whether each was absent.
	Others map[string]bool `json:",omitempty"`
}

// runChecks brings study.json and checks.json up to date for each of the papers, whoever wrote its record.
func (w *Workspace) runChecks(ctx context.Context, ids []string) error {
	if err := w.relatePapers(ctx); err != nil {
		return err
	}
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return len(w.failures[id]) > 0 })
	_, err := runStage(ctx, w, driver.Stage[checking]{
		// What is kept of an absent paper's comparisons depends on papers that a worker is not told of.
		Name: "check", Portable: len(w.kin.absent) == 0,
		Inputs: func(id string) []string {
			own := w.hashes(paths.Processed(id), paths.SupplementText(id), paths.SupplementData(id), paths.Text(id))
			return slices.Concat(own, w.standInInputs(id), w.linkInputs(id))
		},
		Run: func(_ context.Context, id string) (checking, error) { return w.check(id, w.linksOf(id)) },
		Fresh: func(c checking) bool {
			for other, wasAbsent := range c.Others {
				if !w.mayName(other) || w.kin.absent[other] != wasAbsent {
					return false
				}
			}
			return w.unchanged(c.Files)
		},
	}, ids)
	for id := range w.failures {
		err = errors.Join(err, w.dropNames(id))
	}
	return err
}

func (w *Workspace) namesTooMuch(check schemas.Check) bool {
	return check.Against.PaperID != "" && !w.mayName(check.Against.PaperID)
}

// dropNames is for a paper on which a stage has failed, whose files are still those of an earlier run.
func (w *Workspace) dropNames(id string) (err error) {
	if standIn, _ := excerpt.Load(w.files, id); standIn != nil { // Validation reports a damaged file.
		err = standIn.DropChecks(w.files, w.namesTooMuch)
	}
	if results, _ := jsonfile.Load[schemas.CheckResults](w.files, paths.Checks(id)); results != nil && slices.ContainsFunc(results.Checks, w.namesTooMuch) {
		results.Checks = slices.DeleteFunc(results.Checks, w.namesTooMuch)
		_, writeErr := jsonfile.Write(w.files, paths.Checks(id), results)
		err = errors.Join(err, writeErr)
	}
	return err
}

// check reads the study once for both files. Excerpts are too little to read one from, so they leave a paper without.
func (w *Workspace) check(id string, links []link) (checking, error) {
	files := written{paths.Study(id): "", paths.Checks(id): ""}
	done := checking{Files: files, Others: map[string]bool{}}
	words, err := w.ReadWording(id)
	if words.Paper == nil {
		return done, errors.Join(err, w.files.Remove(paths.Study(id)), w.files.Remove(paths.Checks(id)))
	}
	results := schemas.CheckResults{PaperID: id}
	if words.StandIn != nil {
		err = errors.Join(w.files.Remove(paths.Study(id)), words.StandIn.DropChecks(w.files, w.namesTooMuch))
		results.Checks = words.StandIn.Checks
	} else {
		study, outside := paper.Read(words.Paper), checks.Outside{Papers: w.readOthers(links)}
		if outside.Registrations, err = w.registrationsOf(study, files); err != nil {
			return done, err
		}
		if outside.Data, err = w.ReadData(id); err != nil {
			return done, err
		}
		outside.Kept = w.keptChecks(id, words.Paper, outside.Data)
		results.Checks = checks.RunWith(study, outside)
		files[paths.Study(id)], err = jsonfile.Write(w.files, paths.Study(id), study.File())
	}
	for _, check := range results.Checks {
		if other := check.Against.PaperID; other != "" {
			done.Others[other] = w.kin.absent[other]
		}
	}
	if err == nil {
		files[paths.Checks(id)], err = jsonfile.Write(w.files, paths.Checks(id), &results)
	}
	return done, err
}

// keptChecks cannot be made again, since a snapshot or a clone lacks the other paper's text, or the raw data.
func (w *Workspace) keptChecks(id string, own *schemas.Paper, data []schemas.DataTable) []schemas.Check {
	isGone := func(s schemas.Supplement) bool {
		return s.DataTables > 0 && !slices.ContainsFunc(data, func(table schemas.DataTable) bool { return table.File == s.Name })
	}
	if len(w.kin.absent) == 0 && !slices.ContainsFunc(own.Supplements, isGone) {
		return nil
	}
	earlier, err := jsonfile.Load[schemas.CheckResults](w.files, paths.Checks(id))
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(earlier.Checks, func(check schemas.Check) bool {
		other := check.Against.PaperID
		isAbsent := w.kin.absent[other] && w.mayName(other) && w.mayName(id)
		return !isAbsent && !isGone(own.Supplement(check.Against.File))
	})
}

// maxRegistered bounds the primary outcomes and arms of an entry, each of which is looked for in the whole paper.
const maxRegistered = 1000

// registrationsOf reads the entries that are at hand of a paper's own numbers, and notes in seen which files it looked for.
func (w *Workspace) registrationsOf(study *paper.Study, seen written) (entries []*schemas.RegistryStudy, err error) {
	for _, number := range study.TrialNumbers() {
		name := paths.Registration(number)
		if seen[name] = w.files.Hash(name); !w.files.Exists(name) {
			continue
		}
		entry, err := jsonfile.Load[schemas.RegistryStudy](w.files, name)
		if err != nil {
			return nil, err
		}
		if entry.IsEmpty() {
			return nil, fmt.Errorf("%s has no protocolSection; save one study as the registry's v2 API serves it, or delete the file", w.files.Path(name))
		} else if !entry.IsOf(number) {
			return nil, fmt.Errorf("%s is the entry of %.20q; give it that name, or delete it", w.files.Path(name), entry.Protocol.Identification.Number)
		}
		if listed := len(entry.Protocol.Outcomes.Primary) + len(entry.Protocol.Arms.Groups); listed > maxRegistered {
			return nil, fmt.Errorf("%s has %d primary outcomes and arms, and the limit is %d; delete the file", w.files.Path(name), listed, maxRegistered)
		}
		entry.Protocol.Identification.Number = number
		entries = append(entries, entry)
	}
	return entries, nil
}
