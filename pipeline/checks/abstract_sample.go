package checks

import (
	"math"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

// sampleSize asks about a number of subjects in the abstract that the body neither prints nor adds up to.
func (r *repeats) sampleSize() []finding {
	const near = 0.2
	sizes := r.study.Sizes()
	for _, stated := range flow.Of(sizes, nil) {
		if stated.Inferred || stated.In.Block.SectionType != schemas.SectionAbstract {
			continue
		}
		inBody := lists.Filter(sizes, func(size flow.Size) bool { return size.In.Block.SectionType != schemas.SectionAbstract })
		at := slices.IndexFunc(inBody, func(size flow.Size) bool {
			return size.Arm == nil && !size.Inferred && size.Stage == stated.Stage && math.Abs(float64(size.N-stated.N)) <= near*float64(stated.N)
		})
		addsUp := slices.ContainsFunc(inBody, func(a flow.Size) bool {
			return a.N == stated.N || slices.ContainsFunc(inBody, func(b flow.Size) bool { return a.Arm != b.Arm && a.N+b.N == stated.N })
		})
		if at < 0 || addsUp || slices.ContainsFunc(r.study.Source.Blocks, func(b schemas.Block) bool {
			return b.SectionType != schemas.SectionAbstract && b.ContentKind != schemas.KindReference && printed.Mentions(b.Text, stated.N)
		}) {
			continue
		}
		found := inSentence(stated.In.Sentence, stated.In.Text)
		found.ask("the two may count different stages of the study",
			"The abstract gives the sample as %d. The body gives %d, and has %[1]d nowhere.", stated.N, inBody[at].N)
		found.cite(schemas.PlaceConflict, inBody[at].In.Sentence)
		return []finding{found}
	}
	return nil
}

// sharesOfSample asks about the one percentage of an abstract's sentence, where the results give a count on that subject which makes another.
func (r *repeats) sharesOfSample() (findings []finding) {
	const nearPoints = 10
	for _, a := range lists.Filter(r.lines, inAbstract) {
		share := a.Figures[0]
		if len(a.Figures) > 1 || share.Kind != numbered.Percent || a.Sheet != nil || approximate.In(cue.Split(a.Text)) ||
			len(r.study.Arms().Mentions(phrase.Read(a.Text))) > 0 {
			continue
		}
		var found []finding
		for _, b := range r.linesOnRarestWord(a) {
			count, base, ok := r.countOfSample(b)
			if b.Has(share) || ok && share.IsShareOf(int(count.Value), base) {
				found = nil
				break
			}
			if percent := 100 * count.Value / float64(base); ok && math.Abs(percent-share.Value) <= nearPoints {
				f, other := onFigure(a, share), onFigure(b, count)
				f.ask("the percentage may be of one group, or have another base",
					"The abstract has %s where the text has %s of %d, which is %.1f%%.", share, count, base, percent)
				f.Places = []schemas.Place{other.place(schemas.PlaceConflict)}
				found = []finding{f}
			}
		}
		findings = append(findings, found...)
	}
	return findings
}

var approximate = cue.Of(`about|approximately|nearly|almost|over|around|than|roughly|up|least|by|worldwide|estimated`)

// linesOnRarestWord lists the results' sentences that have a word of the line's, if very few do.
func (r *repeats) linesOnRarestWord(a *numbered.Line) (best []*numbered.Line) {
	const most = 2
	results := lists.Filter(r.lines, func(l *numbered.Line) bool {
		return l.Sheet == nil && l.Block.SectionType == schemas.SectionResults && r.overlap(a, l) > 0
	})
	for _, stem := range r.stems[a] {
		if with := lists.Filter(results, func(l *numbered.Line) bool { return slices.Contains(r.stems[l], stem) }); len(with) <= most {
			best = append(best, with...)
		}
	}
	return best
}

// countOfSample reads a sentence's first figure as "55 of 90", or as "55 of the patients" of a sample that has one size.
func (r *repeats) countOfSample(line *numbered.Line) (count numbered.Figure, base int, ok bool) {
	count = line.Figures[0]
	if len(line.Passage.Fractions) == 1 {
		return count, line.Passage.Fractions[0].Base, line.Passage.Fractions[0].Count == int(count.Value)
	}
	after := cue.Split(line.Passage.Normal.Plain[count.Span.End:])
	if !count.IsWhole() || count.Kind != numbered.Plain {
		return count, 0, false
	}
	if len(line.Figures) > 1 && line.Figures[1].Tied && line.Figures[1].IsWhole() && line.Figures[1].Kind == numbered.Plain {
		return count, int(line.Figures[1].Value), line.Figures[1].Value > count.Value
	}
	sizes := flow.Of(r.study.Sizes(), nil)
	if len(lists.Groups(sizes, func(size flow.Size) int { return size.N })) != 1 {
		return count, 0, false
	}
	return count, sizes[0].N, (phrase.IsSubjects(after.At(0)) || after.At(0) == "of" && after.At(1) == "the" && phrase.IsSubjects(after.At(2)))
}
