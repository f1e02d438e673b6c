package checks

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/shown"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var equivalenceCheck = check{
	id:    "spin_equivalence",
	title: "No difference read as equivalence",
	doc: "Finds a conclusion that calls treatments equivalent, or says flatly that there is no effect, where the result is only that a test was not " +
		"significant and the paper names no margin. An interval behind “no effect” clears it, since that shows how much is ruled out. " +
		"“No effect” is a query, and only with under 100 subjects and no power calculation.",
	run: checkEquivalence,
	meaning: Meaning{
		One: "A conclusion reads a non-significant result as no difference", Question: "How large a difference is ruled out?",
		Category: Overreach, Severity: schemas.SeverityModerate, Lowers: true,
		Impact: "That no difference was detected does not show that there is none. One that matters may have been missed.",
		Remedy: "Give the interval of the difference, or test it against a margin.",
	},
}

// smallSample is a size below which two groups have under 70% power for a difference of half a standard deviation.
const smallSample = 100

func checkEquivalence(s *subject) []finding {
	results := s.study.Shown()
	for _, claim := range s.concludes(shown.Sameness) {
		behind := shown.In(shown.Overall, results.Behind(claim))
		if claim.General && len(behind) == 0 {
			behind = results.PrimaryFindings()
		}
		null := shown.Best(behind, shown.Null)
		if null == nil || s.study.TestsEquivalence() || s.study.Design.Kind.Synthesises() {
			continue
		}
		sample, _ := s.study.Sample()
		for _, size := range s.study.Sizes() {
			sample.Size = max(sample.Size, size.N)
		}
		isSmall := sample.Size > 0 && sample.Size < smallSample && s.study.Setup().Power == nil
		hasInterval := slices.ContainsFunc(behind, func(f shown.Finding) bool { return f.HasInterval })
		if !claim.General && (hasInterval || !isSmall || !null.HasFigures) {
			continue
		}
		found := inConclusion(claim)
		found.concern("The result behind this conclusion is that no difference was detected. The paper sets no margin within which the two would count as the same.")
		if found.citeFinding(schemas.PlaceContext, null); hasInterval || claim.Hedged {
			found.question("the conclusion is hedged, or the interval may be narrow enough")
		} else if !claim.General {
			found.question("the words may mean no more than that no effect was found")
		}
		return []finding{found}
	}
	return nil
}

var missingPrimaryCheck = check{
	id:    "primary_unreported",
	title: "A primary outcome that the results never give",
	doc: "Asks where the result is, when nearly all of the words that name a trial's primary outcome, by weight, are in no result, table or caption, " +
		"and the results never speak of a primary outcome. Reports that call themselves secondary, interim or pilot analyses are left alone.",
	run:     checkMissingPrimary,
	meaning: Meaning{Question: "Where is the result for the primary outcome?", Category: Overreach, OfStudy: true},
}

var (
	reportedElsewhere = cue.Of(`secondary|interim|hoc|exploratory|ancillary analys*|report|study, substudy|pilot|feasibility, sub study,
		reported|published|described ~1 elsewhere|previously|separately, previously reported|published, parent|main|original trial|study`)
	speaksOfPrimary = cue.Of(`primary|main ?efficacy outcome*|endpoint*|end`)
)

func checkMissingPrimary(s *subject) []finding {
	const mostOfName = 0.2
	isPartial := func(sentence *study.Sentence) bool {
		return sentence.Part != study.Discussion && reportedElsewhere.In(sentence.Text)
	}
	if !s.isControlled() || len(s.study.Body(study.Results)) == 0 || slices.ContainsFunc(s.study.Sentences, isPartial) {
		return nil
	}
	lexicon := s.study.Lexicon()
	var reported []string
	for _, block := range s.study.Whole.Blocks {
		isProse := block.ContentKind == schemas.KindParagraph
		if isProse && block.SectionType != schemas.SectionResults || block.ContentKind == schemas.KindReference || block.ContentKind == schemas.KindMetadata {
			continue
		}
		text := cue.Split(block.SectionTitle + " " + block.Text)
		if reported = append(reported, lexicon.Terms(text).Stems...); speaksOfPrimary.In(text) {
			return nil
		}
	}
	reported = study.Union(reported, nil)
	for _, primary := range s.study.Shown().Primaries {
		declared := study.First(s.study.Sentences, func(sentence *study.Sentence) bool { return sentence.Raw == primary.Declared.Quote })
		if declared != nil && len(primary.Findings) == 0 && lexicon.Coverage(primary.Stems, reported) < mostOfName {
			found := inSentence(declared.Passage().Sentence, declared.Raw)
			found.ask("it may be given under another name, in a figure or in a supplement",
				"The paper names “%s” as a primary outcome. No result, table or caption was found that speaks of it.", primary.Name)
			return []finding{found}
		}
	}
	return nil
}

var trendCheck = check{
	id:    "spin_trend",
	title: "A conclusion that states a trend as a finding",
	doc:   "Finds a conclusion that states without a hedge a difference in an outcome on which no result is significant, and which the results call a trend.",
	run:   checkTrends,
	meaning: Meaning{
		One:      "A conclusion states as a finding what the results call a trend",
		Category: Overreach, Severity: schemas.SeverityModerate, Lowers: true,
		Impact: "This part of the conclusion is a possibility that the study leaves open, not something that it shows.",
		Remedy: "Say in the conclusion that the result was not significant.",
	},
}

func checkTrends(s *subject) []finding {
	results := s.study.Shown()
	for _, claim := range slices.Concat(s.concludes(shown.Benefit), s.concludes(shown.Difference)) {
		null := results.OnlyNull(claim)
		if null == nil || claim.Hedged || claim.In.Statistics.Inferential() || s.study.TestsEquivalence() ||
			results.NullPrimary() != nil && results.NamesPrimary(claim) {
			continue
		}
		if _, isTrend := stance.Trend(cue.Split(null.In.Text)); !isTrend {
			continue
		}
		found := inConclusion(claim)
		found.concern("The conclusion states this as a finding, but the only test of it that was found is not significant.")
		found.citeFinding(schemas.PlaceConflict, null)
		return []finding{found}
	}
	return nil
}
