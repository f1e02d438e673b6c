package builtin

import (
	"context"
	"fmt"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

type classifier struct{}

// genre is what a kind of work is called in the evidence contracts.
type genre struct {
	family    schemas.PaperFamily
	paperType string
	design    schemas.StudyDesign
}

var genres = map[study.Kind]genre{
	study.Protocol:         {schemas.FamilyMethodological, "study_protocol", schemas.DesignUnclear},
	study.MetaAnalysis:     {schemas.FamilyEvidenceSynthesis, "meta_analysis", schemas.DesignMetaAnalysis},
	study.SystematicReview: {schemas.FamilyEvidenceSynthesis, "systematic_review", schemas.DesignSystematicReview},
	study.CaseReport:       {schemas.FamilyCaseBased, "case_report", schemas.DesignUnclear},
	study.RandomisedTrial:  {schemas.FamilyPrimaryResearch, "randomized_controlled_trial", schemas.DesignRCT},
	study.Trial:            {schemas.FamilyPrimaryResearch, "controlled_trial", schemas.DesignUnclear},
	study.Experiment:       {schemas.FamilyPrimaryResearch, "experiment", schemas.DesignUnclear},
	study.AnimalExperiment: {schemas.FamilyPrimaryResearch, "animal_experiment", schemas.DesignAnimalExperiment},
	study.Laboratory:       {schemas.FamilyPrimaryResearch, "laboratory_study", schemas.DesignUnclear},
	study.CaseControl:      {schemas.FamilyPrimaryResearch, "case_control_study", schemas.DesignCaseControl},
	study.Cohort:           {schemas.FamilyPrimaryResearch, "cohort_study", schemas.DesignProspectiveCohort},
	study.CrossSectional:   {schemas.FamilyPrimaryResearch, "cross_sectional_study", schemas.DesignCrossSectional},
	study.Observational:    {schemas.FamilyPrimaryResearch, "observational_study", schemas.DesignUnclear},
	study.Qualitative:      {schemas.FamilyPrimaryResearch, "qualitative_study", schemas.DesignUnclear},
	study.Computational:    {schemas.FamilyPrimaryResearch, "computational_study", schemas.DesignUnclear},
	study.Empirical:        {schemas.FamilyPrimaryResearch, "unknown", schemas.DesignUnclear},
	study.Essay:            {schemas.FamilyOpinionOrTheory, "perspective", schemas.DesignUnclear},
}

var modes = map[schemas.PaperFamily]schemas.GenerationMode{
	schemas.FamilyPrimaryResearch:   schemas.ModeGeneratesOriginalData,
	schemas.FamilyEvidenceSynthesis: schemas.ModeSynthesizesExistingEvidence,
	schemas.FamilyMethodological:    schemas.ModeProposesMethod,
	schemas.FamilyCaseBased:         schemas.ModeReportsCases,
	schemas.FamilyOpinionOrTheory:   schemas.ModeArguesOrInterprets,
	schemas.FamilyUnknown:           schemas.ModeUnclear,
}

// Confidence follows from where the design is named. The figures are an order, not probabilities.
const (
	namedInAbstract = 0.9
	namedInBody     = 0.75
	inferred        = 0.5
)

func (classifier) Classify(_ context.Context, paper *paper.Study, _ schemas.BlockSet) (schemas.Classification, error) {
	genre, shown := genreOf(paper)
	class := schemas.Classification{
		PaperFamily:              genre.family,
		EvidenceGenerationMode:   modes[genre.family],
		PaperType:                genre.paperType,
		HasOriginalExperiments:   genre.family == schemas.FamilyPrimaryResearch,
		ClassificationConfidence: inferred,
		QualityFlags:             qualityFlags(paper, genre),
		RoutingEvidence:          []string{},
		ReasoningSummary:         fmt.Sprintf("No sentence names a design. Going by its sections, the paper is read as: %s.", paper.Design.Name),
	}
	class.HasSystematicSearch = slices.Contains(class.QualityFlags, flagSearch)
	class.HasMetaAnalysis = slices.Contains(class.QualityFlags, flagMetaAnalysis)
	class.RiskFlags = riskFlags(paper, class)
	if shown != nil {
		class.RoutingEvidence, class.ClassificationConfidence = []string{shown.Raw}, namedInBody
		class.ReasoningSummary = fmt.Sprintf("Going by its own words, the paper is read as: %s.", paper.Design.Name)
		if shown.InAbstract || shown.Raw == paper.Title.Raw {
			class.ClassificationConfidence = namedInAbstract
		}
	}
	return class, nil
}

var (
	crossover     = cue.Of(`crossover, cross over`)
	retrospective = cue.Of(`retrospective*, historical cohort`)
	// essayTypes tell apart the papers that have no results of their own.
	essayTypes = []struct {
		genre genre
		words *cue.List
	}{
		{genre{schemas.FamilyOpinionOrTheory, "editorial", schemas.DesignUnclear}, cue.Of(`^editorial, this editorial`)},
		{genre{schemas.FamilyOpinionOrTheory, "commentary", schemas.DesignUnclear}, cue.Of(`^commentary|comment|letter|reply, this commentary|comment|letter`)},
		{genre{schemas.FamilyEvidenceSynthesis, "narrative_review", schemas.DesignUnclear}, cue.Of(`this|present|narrative|literature|mini|critical|integrative ~1 review, we ~1 review|summari*, a ~1 review of|$, ^review ?article $`)},
	}
)

// genreOf also returns the sentence that shows the genre, or nil.
func genreOf(paper *paper.Study) (genre, *study.Sentence) {
	found, shown := genres[paper.Design.Kind], paper.Design.Shown
	if paper.Design.Kind == study.Essay && paper.Design.Name != study.AbstractOnly {
		body := paper.Body(study.Introduction | study.Unlabelled | study.Statements)
		opening := slices.Concat([]*study.Sentence{{Text: paper.Title}}, paper.Abstract(study.Anywhere), body)
		for _, essay := range essayTypes {
			if sentence := study.First(opening, func(s *study.Sentence) bool { return essay.words.In(s.Text) && !stance.Cites(s.Text) }); sentence != nil {
				return essay.genre, sentence
			}
		}
	}
	switch {
	case paper.Design.Kind == study.Essay && (!paper.English || len(paper.Sentences) == 0), paper.Design.Name == study.AbstractOnly:
		return genre{schemas.FamilyUnknown, "unknown", schemas.DesignUnclear}, nil
	case paper.Design.Kind == study.RandomisedTrial && says(paper, crossover):
		found.paperType = "crossover_trial"
	case paper.Design.Kind == study.Cohort && says(paper, retrospective):
		found.design = schemas.DesignRetrospectiveCohort
	}
	return found, shown
}

// says reports whether the title, the abstract or the methods affirm a phrase of the paper's own work.
func says(paper *paper.Study, phrases *cue.List) bool {
	own := slices.Concat(paper.Abstract(study.Methods|study.Unlabelled), paper.Body(study.Methods))
	return phrases.In(paper.Title) || slices.ContainsFunc(own, func(s *study.Sentence) bool {
		return phrases.Affirms(s.Text) && !stance.SpeaksOfOthers(s.Text)
	})
}

const (
	flagSearch       = "systematic_search_reported"
	flagMetaAnalysis = "meta_analysis_performed"
	flagRegistered   = "registered_protocol"
	flagRandomised   = "randomization_reported"
)

var flagWords = []struct {
	flag        string
	ofSynthesis bool
	words       *cue.List
}{
	{flagSearch, true, cue.Of(`search* ~9 pubmed|medline|embase|scopus|database*|cochrane, pubmed|medline|embase|scopus|databases ~9 searched, systematic* ~1 search*`)},
	{"prisma_reported", true, cue.Of(`prisma`)},
	{flagMetaAnalysis, true, cue.Of(`meta analys*, metaanalys*, pooled ~3 estimate*|effect*|ratio*|prevalence`)},
	{flagRandomised, false, cue.Of(`randomi*, randomly ~1 assigned|allocated|divided, random assignment|allocation|order`)},
	{"control_group_reported", false, cue.Of(`control|comparison|placebo|sham group|groups|arm|condition, placebo|controls, usual|standard care`)},
	{"blinding_reported", false, cue.Of(`double|single|triple blind*|masked, were|was ~1 blinded|masked`)},
	{"longitudinal_design", false, cue.Of(`longitudinal, follow up, followed ~4 for|until`)},
}

var registration = cue.Of(`prospero|clinicaltrials|isrctn*|nct0*|actrn*|chictr*|eudract|umin*, trial registration, was|is ~1 registered|preregistered`)

func qualityFlags(paper *paper.Study, genre genre) []string {
	flags := []string{}
	for _, rule := range flagWords {
		applies := genre.family == schemas.FamilyPrimaryResearch
		if rule.ofSynthesis {
			applies = genre.family == schemas.FamilyEvidenceSynthesis
		}
		if applies && says(paper, rule.words) {
			flags = append(flags, rule.flag)
		}
	}
	if paper.Design.Kind != study.Essay && slices.ContainsFunc(paper.Sentences, func(s *study.Sentence) bool { return registration.Affirms(s.Text) }) {
		flags = append(flags, flagRegistered)
	}
	if genre.family == schemas.FamilyPrimaryResearch && organismOf(paper) == schemas.OrganismHuman {
		flags = append(flags, "human_population")
	}
	return flags
}

func riskFlags(paper *paper.Study, class schemas.Classification) []string {
	flags := []string{}
	add := func(flag string, applies bool) {
		if applies {
			flags = append(flags, flag)
		}
	}
	registers := paper.Design.Kind == study.RandomisedTrial || paper.Design.Kind.Synthesises()
	add("unclear_design", paper.Design.Kind == study.Empirical)
	add("no_methods_section", len(paper.Body(study.Methods)) == 0)
	add("protocol_not_found", registers && !slices.Contains(class.QualityFlags, flagRegistered))
	add("narrative_synthesis_only", class.PaperFamily == schemas.FamilyEvidenceSynthesis && !class.HasMetaAnalysis)
	add("insufficient_information", class.PaperFamily == schemas.FamilyUnknown)
	add("not_in_english", !paper.English)
	return flags
}
