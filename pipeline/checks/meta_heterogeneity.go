package checks

import (
	"slices"
	"strconv"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/pooled"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var iSquaredCheck = check{
	id:    "i_squared",
	title: "I² against Q and its degrees of freedom",
	doc: "I² is (Q − df)/Q, or zero. Some programs take it from τ² instead, which gives another value, so a mismatch is an error only in the " +
		"form that RevMan prints (Chi², df, I²). Otherwise a gap of over ten points is a query, unless the paper names such a method.",
	run:     checkISquared,
	meaning: Meaning{One: "I² does not follow from Q", Several: "values of I² do not follow from Q", Question: "How was this I² obtained?"},
}

var heterogeneityCheck = check{
	id:    "heterogeneity",
	title: "A pooled estimate over studies that disagree",
	doc: "An I² of 75% or more is what the Cochrane Handbook calls considerable. It is one concern for the paper, where it is that of a result in the " +
		"abstract, of the first pooled result, or of a third of them. So is an I² above 50% in a sentence that pools by a fixed effect. " +
		"Thresholds in the methods, and tests of differences between subgroups, do not count.",
	run: checkHeterogeneity,
	meaning: Meaning{
		One: "The pooled studies disagree widely", Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true,
		Impact: "The pooled figure averages results that differ by far more than chance, so it may describe no one setting.",
		Remedy: "Give a prediction interval, look for the sources of the differences, and word the conclusion to allow for them.",
	},
}

func inHeterogeneity(h pooled.Heterogeneity) finding {
	if h.Sheet != nil {
		return inCells(h.Sheet, h.Row, h.Columns...)
	}
	return inSentence(h.In, h.Words)
}

var (
	fromTau    = cue.Of(`reml|metafor|jamovi|jasp|multilevel|paule|sidik|bayesian, maximum likelihood, three|multi level`)
	revManForm = pattern.MustCompile(`^Chi\S* ?= ?[\d.]+, df ?= ?\d+ \(P`)
)

func checkISquared(s *subject) (findings []finding) {
	const grossGap = 10
	for _, h := range pooled.Heterogeneities(s.study.Source, s.Sheets) {
		if h.DF == 0 {
			continue
		}
		from := func(q float64) float64 { return stats.ISquared(q, float64(h.DF)) }
		found, value := inHeterogeneity(h), from(h.Q.Value)
		found.input("Q", h.Q.String())
		found.input("df", strconv.Itoa(h.DF))
		found.input("I²", h.I2.String()+"%")
		found.Assumption = "I² was worked out from this Q."
		found.recomputed(value)
		found.decide(h.Q.Range().Map(from).Overlaps(h.I2.LooseRange()), "Q = %s on %d degrees of freedom gives I² = %s%%; the paper prints %s%%.",
			h.Q, h.DF, notation.Format(value, 1), h.I2)
		found.gross = max(value-h.I2.Value, h.I2.Value-value) > grossGap
		if found.isOpen() && !revManForm.MatchString(h.Words) {
			if stated := study.First(s.study.Sentences, func(s *study.Sentence) bool { return fromTau.In(s.Text) }); stated != nil {
				found.explain("the paper's method takes I² from τ², and not from Q", stated.Passage().Sentence)
			}
			if h.Counted {
				found.question("the studies may have given more estimates than their number")
			}
			found.question("some programs take I² from τ², and not from Q")
		}
		findings = append(findings, found)
	}
	return findings
}

var (
	// setsThreshold says what a value would mean, and not what was found.
	setsThreshold  = cue.Of(`if|threshold*|cutoff*, cut off, considered|regarded|defined|interpreted|classified|taken as, values of`)
	tellsOfPooling = cue.Of(`heterogen*|pooled|smd|wmd|studies|trials, meta analys*, random effect|effects`)
	fixedEffect    = cue.Of(`fixed|common effect|effects`)
	randomEffects  = cue.Of(`random effect|effects`)
)

func checkHeterogeneity(s *subject) []finding {
	const considerable, substantial, mostListed = 75, 50, 8
	own := lists.Filter(pooled.Heterogeneities(s.study.Source, s.Sheets), func(h pooled.Heterogeneity) bool { return isOwnResult(s, h) })
	if slices.ContainsFunc(own, func(h pooled.Heterogeneity) bool { return h.Sheet == nil }) {
		// A table's subgroups count only where it is all that there is.
		own = lists.Filter(own, func(h pooled.Heterogeneity) bool { return h.Sheet == nil || h.Row.Start == h.Sheet.Rows[0].Start })
	}
	high := lists.Filter(own, func(h pooled.Heterogeneity) bool {
		text := cue.Split(h.In.Text)
		return h.I2.Value >= considerable || h.I2.Value > substantial && fixedEffect.Affirms(text) && !randomEffects.In(text) &&
			lists.Count(own, func(other pooled.Heterogeneity) bool { return other.In == h.In }) == 1
	})
	// Iodine and electric currents are I2 too.
	isOfPooling := func(h pooled.Heterogeneity) bool {
		return h.DF > 0 || tellsOfPooling.In(cue.Split(h.In.Block.Caption+" "+h.In.Block.Text))
	}
	if high == nil || !s.study.Design.Kind.Synthesises() && !slices.ContainsFunc(own, isOfPooling) {
		return nil
	}
	head, first := high[0], slices.IndexFunc(own, func(h pooled.Heterogeneity) bool { return h.In.Block.SectionType != schemas.SectionAbstract })
	isFirst := first >= 0 && own[first].In == head.In && own[first].I2 == head.I2
	if head.In.Block.SectionType != schemas.SectionAbstract && !isFirst && 3*len(high) < len(own) {
		return nil
	}
	found := inHeterogeneity(head)
	found.input("I²", head.I2.String()+"%")
	found.concern("Studies are pooled with I² = %s%%: that much of the variation between their results is beyond chance.", head.I2)
	if head.I2.Value < considerable {
		found.Result += " A fixed-effect model assumes that there is none."
	}
	others := lists.Map(lists.Groups(high, func(h pooled.Heterogeneity) float64 { return h.I2.Value })[1:],
		func(same []pooled.Heterogeneity) string { return same[0].I2.String() + "%" })
	if len(others) > 0 {
		found.Result += " Other analyses have " + wording.List(lists.First(others, mostListed)...) + "."
	}
	for _, h := range lists.First(high[1:], mostListed) {
		found.cite(schemas.PlaceContext, h.In)
	}
	return []finding{found}
}

var declinesToPool = cue.Of(`not ~2 pool*|combin*, no meta analysis, not ~2 meta analys*, preclud*, narrative*`)

func isOwnResult(s *subject, h pooled.Heterogeneity) bool {
	switch section := h.In.Block.SectionType; {
	case h.OfSubgroups:
		return false
	case h.In.Block.ContentKind == schemas.KindTable || h.In.Block.Role == schemas.BlockFigureText:
		return !ofReviews.MatchString(h.In.Block.Caption)
	case section == schemas.SectionMethods || section == schemas.SectionIntroduction || section == schemas.SectionRelatedWork ||
		section == schemas.SectionDiscussion && (cites.MatchString(h.In.Text) || !s.study.Design.Kind.Synthesises()):
		return false
	}
	text := cue.Split(h.In.Text)
	return !setsThreshold.In(text) && !declinesToPool.In(text) && !earlierReview.In(text)
}

var (
	ofReviews     = pattern.MustCompile(`(?i)(?:previous|published|earlier|included) (?:systematic )?(?:reviews|meta-analyses)`)
	earlierReview = cue.Of(`previous|earlier|prior|recent|published|another ~1 meta|review|reviews`)
)
