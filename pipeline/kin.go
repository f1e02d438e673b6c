package pipeline

import (
	"context"
	"fmt"
	"slices"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/kin"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/pipeline/workspace/passport"
)

// kinship is how the papers bear on each other. A duplicate has no part in it, since another id stands for it.
type kinship struct {
	kin.Relations
	// absent has the papers of which only excerpts are at hand, and keptBack those that the passport restricts.
	absent, keptBack map[string]bool
}

// link is all that a paper's checks know of another, besides its text.
type link struct {
	kin.Link

	SharesAuthors bool
}

// fingerprint is that stage's result.
type fingerprint struct {
	kin.Print
	Absent bool `json:",omitempty"`
}

// relatePapers takes in every paper, whichever the run is for.
func (w *Workspace) relatePapers(ctx context.Context) error {
	if w.kin != nil {
		return nil
	}
	results, err := runStage(ctx, w, driver.Stage[fingerprint]{
		Name: "fingerprint",
		Inputs: func(id string) []string {
			return append(w.hashes(paths.Processed(id), paths.Text(id)), w.standInInputs(id)...)
		},
		Run: w.fingerprint,
	}, slices.DeleteFunc(w.IDs(), w.IsDuplicate))
	if err != nil {
		return err
	}
	found := &kinship{absent: map[string]bool{}, keptBack: passport.KeptBack(w.Contents)}
	prints, seals := map[string]kin.Print{}, make([]string, len(results))
	for i, result := range results {
		if prints[result.ID], seals[i] = result.Value.Print, result.Seal; result.Value.Absent {
			found.absent[result.ID] = true
		}
	}
	found.Relations, err = runOnce(ctx, w, driver.Stage[kin.Relations]{
		Name: "relate", Inputs: func(string) []string { return seals },
		Run: func(context.Context, string) (kin.Relations, error) { return kin.Relate(prints), nil },
	})
	if err == nil {
		w.kin = found
	}
	return err
}

func (w *Workspace) fingerprint(_ context.Context, id string) (fingerprint, error) {
	words, _ := w.ReadWording(id) // The checks report a text that is damaged.
	switch {
	case words.Paper == nil:
		return fingerprint{}, nil
	case words.StandIn == nil:
		return fingerprint{Print: kin.Of(words.Paper.Main())}, nil
	case words.StandIn.Outline == nil:
		return fingerprint{Absent: true}, nil
	}
	return fingerprint{kin.Print{Trials: kin.Trials(words.StandIn.Outline.Study.Design.Registrations)}, true}, nil
}

// mayName reports whether other papers' checks may speak of a paper. They hold nothing of one that is withdrawn or kept back, so nothing can leak from them.
func (w *Workspace) mayName(id string) bool {
	return w.Stands(id) && !w.IsDuplicate(id) && !w.kin.keptBack[id]
}

// linksOf lists the papers that one is to be held against now.
func (w *Workspace) linksOf(id string) (links []link) {
	for _, to := range w.kin.Links[id] {
		if !w.mayName(id) || !w.mayName(to.ID) || w.kin.absent[to.ID] {
			continue
		}
		own, other := w.Registry[id].Header(), w.Registry[to.ID].Header()
		sharesAuthors := slices.ContainsFunc(own.Authors, func(name string) bool { return match.AuthorsAgree([]string{name}, other.Authors) })
		to.SharesCells = to.SharesCells && match.Relate(own, other) < match.Related // They may be versions of one paper.
		links = append(links, link{to, sharesAuthors})
	}
	return links
}

func (w *Workspace) linkInputs(id string) (inputs []string) {
	for _, to := range w.linksOf(id) {
		inputs = append(append(inputs, fmt.Sprint(to)), w.hashes(paths.Processed(to.ID), paths.Text(to.ID))...)
	}
	return inputs
}

// readOthers leaves out a paper that cannot be read, whose own checks say so.
func (w *Workspace) readOthers(links []link) (others []checks.Other) {
	for _, to := range links {
		if other, _ := w.ReadPaper(to.ID); other != nil {
			others = append(others, checks.Other{Link: to.Link, Study: paper.Read(other.Main()), SharesAuthors: to.SharesAuthors})
		}
	}
	return others
}
