package gate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

// mostRounds ends a review, after which the best draft stands with whatever remains.
const mostRounds = 3

// rounds is a review so far. A round's files are written before the history names it, and
// a restoration is noted only once it is complete, so a run that is killed is finished by the next.
type rounds struct {
	files   *folder.Folder
	history schemas.ReviewHistory
}

const roundsFolder = "report/reviews/rounds"

// RoundFolder holds a round's scorecard and its drafts.
func RoundFolder(round int) string { return fmt.Sprintf("%s/%d", roundsFolder, round) }

func scorecardOf(round int) string { return RoundFolder(round) + "/scorecard.json" }

func draftsIn(round int) string { return RoundFolder(round) + "/drafts" }

func readRounds(files *folder.Folder) (*rounds, []schemas.Diagnostic) {
	file, err := jsonfile.Open[schemas.ReviewHistory](files, report.ReviewHistoryFile, schemas.ReviewHistorySchema)
	if err != nil {
		file.Problems = []schemas.Diagnostic{unreadable(files, report.ReviewHistoryFile, err)}
	}
	return &rounds{files, *cmp.Or(file.Valid(), &schemas.ReviewHistory{})}, file.Problems
}

// last is the zero round before any review.
func (r *rounds) last() (last schemas.ReviewRound) {
	if all := r.history.Rounds; len(all) > 0 {
		last = all[len(all)-1]
	}
	return last
}

// best is the latest of those that score highest.
func (r *rounds) best() (best schemas.ReviewRound) {
	for _, round := range r.history.Rounds {
		if round.Overall >= best.Overall {
			best = round
		}
	}
	return best
}

// awaits reports whether a scorecard is that of a round that can still be recorded.
func (r *rounds) awaits(card *schemas.Scorecard) bool {
	return card != nil && r.last().Round < card.Round && card.Round <= mostRounds
}

// hashesIn has the hashes of a folder's files, by their names within it.
func (r *rounds) hashesIn(dir string) (map[string]string, error) {
	names, err := r.files.Walk(dir)
	hashes := map[string]string{}
	for _, name := range names {
		hashes[strings.TrimPrefix(name, dir+"/")] = r.files.Hash(name)
	}
	return hashes, err
}

func (r *rounds) copyFile(from, to string) error {
	data, err := r.files.Read(from)
	if err == nil {
		_, err = r.files.Keep(to, data)
	}
	return err
}

// mirror makes one folder hold just what another does. It stops at the first error.
func (r *rounds) mirror(from, to string) error {
	wanted, err := r.hashesIn(from)
	if err == nil && len(wanted) == 0 {
		err = fmt.Errorf("there is no draft in %s", r.files.Path(from))
	}
	present, listErr := r.hashesIn(to)
	err = errors.Join(err, listErr)
	for name := range wanted {
		if err == nil {
			err = r.copyFile(from+"/"+name, to+"/"+name)
		}
	}
	for name := range present {
		if _, stays := wanted[name]; err == nil && !stays {
			err = r.files.Remove(to + "/" + name)
		}
	}
	return err
}

// setAside keeps a file that is about to be replaced, unless one of the rounds has it under the given name.
func (r *rounds) setAside(name, inRound string) error {
	hash := r.files.Hash(name)
	for _, round := range r.history.Rounds {
		if hash == r.files.Hash(RoundFolder(round.Round)+"/"+inRound) {
			return nil
		}
	}
	if !r.files.Exists(name) {
		return nil
	}
	data, err := r.files.Read(name)
	if err != nil {
		return err
	}
	return r.files.KeepCopy(r.files.Path(name), fmt.Sprintf("%s/unreviewed/%.12s-%s", roundsFolder, hash, path.Base(name)), data)
}

func (r *rounds) record(card *schemas.Scorecard, data []byte) error {
	if err := r.mirror(report.Drafts, draftsIn(card.Round)); err != nil {
		return err
	}
	if _, err := r.files.Keep(scorecardOf(card.Round), data); err != nil {
		return err
	}
	r.history.Rounds = append(r.history.Rounds, schemas.ReviewRound{Round: card.Round, Overall: card.Scores.Overall})
	if err := jsonfile.Keep(r.files, report.ReviewHistoryFile, &r.history); err != nil {
		return err
	}
	return r.adoptScorecard(card.Round)
}

func (r *rounds) adoptScorecard(round int) error {
	if err := r.setAside(schemas.ScorecardFile, path.Base(schemas.ScorecardFile)); err != nil {
		return err
	}
	return r.copyFile(scorecardOf(round), schemas.ScorecardFile)
}

// restore brings back the best draft, with its scorecard, if the last round scored lower and that has not been done.
func (r *rounds) restore() (restored bool, err error) {
	best := r.best().Round
	if last := r.last(); last.Round == best || last.RevertedTo != 0 {
		return false, nil
	}
	current, err := r.hashesIn(report.Drafts)
	for name := range current {
		err = errors.Join(err, r.setAside(report.Drafts+"/"+name, "drafts/"+name))
	}
	if err != nil {
		return false, err
	}
	if err := r.mirror(draftsIn(best), report.Drafts); err != nil {
		return false, err
	}
	if err := r.adoptScorecard(best); err != nil {
		return false, err
	}
	r.history.Rounds[len(r.history.Rounds)-1].RevertedTo = best
	return true, jsonfile.Keep(r.files, report.ReviewHistoryFile, &r.history)
}

// settleRounds records a scorecard that was written straight into its place, and restores a better draft. Gate G reports whatever is damaged.
func settleRounds(files *folder.Folder) (restored bool, err error) {
	r, problems := readRounds(files)
	if len(problems) > 0 {
		return false, nil
	}
	drafts, _ := r.hashesIn(report.Drafts) // Gate F reports that.
	if card := load[schemas.Scorecard](files, schemas.ScorecardFile).Valid(); r.awaits(card) && len(drafts) > 0 {
		data, err := files.Read(schemas.ScorecardFile)
		if err == nil {
			err = r.record(card, data)
		}
		if err != nil {
			return false, err
		}
	}
	return r.restore()
}

// Review records a scorecard, the content of the named file, with today's drafts, and restores a better draft if there is one.
// Problems with the scorecard or the history come back as diagnostics, and nothing is then written.
func Review(files *folder.Folder, name string, data []byte) (schemas.ReviewRound, []schemas.Diagnostic, error) {
	file := jsonfile.Read[schemas.Scorecard](name, data, schemas.ManifestSchemas()[schemas.ScorecardFile])
	r, problems := readRounds(files)
	for i := range problems {
		problems[i].File = files.Path(problems[i].File)
	}
	if problems = append(problems, file.Problems...); len(problems) > 0 {
		return schemas.ReviewRound{}, problems, nil
	}
	if _, err := r.restore(); err != nil {
		return schemas.ReviewRound{}, nil, err
	}
	card, last := file.Value, r.last()
	if recorded, _ := files.Read(scorecardOf(last.Round)); card.Round == last.Round && bytes.Equal(recorded, data) {
		return last, nil, nil
	}
	if !r.awaits(card) {
		message, remedy := fmt.Sprintf("this is round %d, and the next is round %d", card.Round, last.Round+1), "Mend the number. A recorded round is never replaced."
		if last.Round >= mostRounds {
			message, remedy = "all three rounds have been held", "The best draft stands; its scorecard says what remains."
		}
		return schemas.ReviewRound{}, []schemas.Diagnostic{file.Diagnostic("/round", ruleRound, message, remedy)}, nil
	}
	err := r.record(card, data)
	if err == nil {
		_, err = r.restore()
	}
	return r.last(), nil, err
}
