package shown

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

// Answer is the one that a finding must have to bear the conclusion out.
func (c Conclusion) Answer() Answer {
	return map[Says]Answer{Benefit: Differs, Difference: Differs, NoDifference: Null, Sameness: Null}[c.Says]
}

// NamesPrimary reports whether a conclusion is about a primary outcome, or says only that something works.
func (s *Shown) NamesPrimary(c Conclusion) bool {
	const half = 0.45
	return c.OnlyGeneral || slices.ContainsFunc(s.Primaries, func(p Primary) bool { return s.lexicon.Coverage(p.Stems, c.Stems) >= half })
}

// Behind lists every finding that a conclusion could rest on: those that share a word with it, apart from the words for the arms.
func (s *Shown) Behind(c Conclusion) []Finding {
	if c.OnlyGeneral && len(s.Primaries) > 0 {
		return s.Primaries[0].Findings
	}
	own := s.withoutArms(c.Stems)
	return lists.Filter(s.Findings, func(f Finding) bool { return len(study.Shared(own, f.Stems)) > 0 })
}

// withoutArms keeps all where nothing would be left, since an arm's name may have been read too widely.
func (s *Shown) withoutArms(stems []string) []string {
	if rest := lists.Filter(stems, func(stem string) bool { return !slices.Contains(s.ofArms, stem) }); len(rest) > 0 {
		return rest
	}
	return stems
}

// OnlyNull finds a null result on an outcome that a conclusion names, where no result on that outcome is significant.
func (s *Shown) OnlyNull(c Conclusion) *Finding {
	const mostOfSubject = 0.4
	var elsewhere []string
	for _, f := range s.Findings {
		if f.Answer&Differs != 0 {
			elsewhere = append(elsewhere, f.Stems...)
		}
	}
	own := lists.Filter(c.Stems, func(stem string) bool { return !slices.Contains(s.ofArms, stem) && !slices.Contains(elsewhere, stem) })
	return Best(lists.Filter(In(Overall, s.Findings), func(f Finding) bool {
		return f.HasFigures && f.In.Text != c.In.Raw && s.lexicon.Coverage(s.withoutArms(f.Stems), own) >= mostOfSubject
	}), Null)
}

// Bearing lists the findings that are plainly about what a conclusion is about, whatever they came to, the closest first.
// One must name an outcome that the conclusion names, or have most of those of its words that any finding has.
func (s *Shown) Bearing(c Conclusion) []Finding {
	const namedOutcome, primaryWorth, armsWorth, leastScore = 0.7, 0.3, 0.3, 0.55
	const fewWords, someWords = 0.25, 0.45
	all := s.withoutArms(c.Stems)
	own := study.Shared(all, s.reported)
	named := lists.Filter(s.outcomes, func(name []string) bool { return s.lexicon.Coverage(name, c.Stems) >= namedOutcome })
	var primary []Finding
	if s.NamesPrimary(c) && s.assigned || c.General && len(named) == 0 {
		primary = s.PrimaryFindings()
	}
	scores := map[string]float64{}
	bearing := lists.Filter(s.Findings, func(f Finding) bool {
		// Where nothing is assigned the exposure must be named too, so that an outcome alone is not enough.
		score, isOnOutcome := s.lexicon.Coverage(own, f.Stems), slices.ContainsFunc(named, func(name []string) bool {
			return s.lexicon.Coverage(name, f.Stems) >= namedOutcome
		})
		switch {
		case slices.ContainsFunc(primary, f.is):
			score += leastScore + primaryWorth
		case s.lexicon.Coverage(all, f.Stems) < fewWords || s.nameOthers(c.Words, f.Words):
			return false
		case isOnOutcome && s.assigned:
			score += leastScore
		case len(study.Shared(own, f.Stems)) < min(2, len(all)) || s.lexicon.Coverage(all, f.Stems) < someWords:
			return false
		}
		scores[f.Words] = score + armsWorth*float64(lists.OneIf(s.assigned && f.NamesArms))
		return score >= leastScore && f.In.Text != c.In.Raw
	})
	slices.SortStableFunc(bearing, func(a, b Finding) int { return cmp.Compare(scores[b.Words], scores[a.Words]) })
	return bearing
}

// Headline is what the main conclusion sums up, even in fresh words: the findings that are closest to it, of those that the authors put first.
// One that only says that something works sums up the primary findings, or else those of the abstract if most agree.
func (s *Shown) Headline(c Conclusion) []Finding {
	const leastInAbstract, leastInBody, nearly = 0.15, 0.35, 0.7
	overall := lists.Filter(In(Overall, s.Findings), func(f Finding) bool { return f.In.Text != c.In.Raw })
	own, isFinding := study.Shared(s.withoutArms(c.Stems), s.reported), len(overall) < len(In(Overall, s.Findings))
	closeness := func(f Finding) float64 {
		if f.InAbstract {
			return s.lexicon.Coverage(own, f.Stems) / leastInAbstract
		}
		return s.lexicon.Coverage(own, f.Stems) / leastInBody
	}
	slices.SortStableFunc(overall, func(a, b Finding) int { return cmp.Compare(closeness(b), closeness(a)) })
	closest := lists.Filter(overall, func(f Finding) bool {
		return closeness(f) >= max(1, nearly*closeness(overall[0])) && (s.assigned || len(study.Shared(own, f.Stems)) > 1)
	})
	switch primary := s.PrimaryFindings(); {
	case len(closest) > 0 && (!c.OnlyGeneral || !s.assigned):
		return closest
	case !s.assigned || isFinding && c.Says == NoDifference:
		return nil
	case len(primary) > 0:
		return primary
	}
	chosen := lists.Filter(overall, func(f Finding) bool { return f.InAbstract })
	for _, alike := range lists.Groups(chosen, func(f Finding) Answer { return f.Answer }) {
		if 2*len(alike) > len(chosen) {
			return alike
		}
	}
	return closest
}

func (f Finding) is(other Finding) bool { return f.In == other.In && f.Words == other.Words }

// nameOthers reports whether two clauses each name a measure by its initials, and no measure in common: "CNR" and "SNR".
func (s *Shown) nameOthers(a, b string) bool {
	first, second := s.initialsIn(a), s.initialsIn(b)
	return len(first) == 1 && len(second) == 1 && first[0] != second[0]
}

// initialsIn leaves out what stands in brackets, and the names of the arms.
func (s *Shown) initialsIn(clause string) (found []string) {
	for _, word := range cue.Split(clause).WithoutAsides().Words {
		raw := clause[word.Start:word.End]
		if len(raw) > 2 && raw == strings.ToUpper(raw) && !word.IsNumber() && !slices.Contains(found, raw) &&
			len(study.Shared(s.lexicon.Terms(cue.Split(raw)).Stems, s.ofArms)) == 0 {
			found = append(found, raw)
		}
	}
	return found
}
