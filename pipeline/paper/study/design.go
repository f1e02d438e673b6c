package study

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
)

// Kind is a study design or a genre.
type Kind string

// The kinds.
const (
	Protocol         Kind = "protocol"
	MetaAnalysis     Kind = "meta_analysis"
	SystematicReview Kind = "systematic_review"
	CaseReport       Kind = "case_report"
	RandomisedTrial  Kind = "randomised_trial"
	// Trial is an intervention in people that is not said to be randomised.
	Trial            Kind = "trial"
	Experiment       Kind = "experiment"
	AnimalExperiment Kind = "animal_experiment"
	Laboratory       Kind = "laboratory"
	CaseControl      Kind = "case_control"
	Cohort           Kind = "cohort"
	CrossSectional   Kind = "cross_sectional"
	Observational    Kind = "observational"
	Qualitative      Kind = "qualitative"
	Computational    Kind = "computational"
	// Empirical reports methods and results of no design that was recognised.
	Empirical Kind = "empirical"
	// Essay is any paper without methods and results of its own: an essay, a commentary, a narrative review.
	Essay Kind = "essay"
)

// Design is the kind of work that a paper reports.
type Design struct {
	Kind Kind
	// Name is the kind in words, such as "cohort study".
	Name string
	// Shown is the sentence that names the design. It is nil where the kind follows from the paper's sections.
	Shown *Sentence
	// Observational is set when the paper only observes, and names no method for drawing causes from observations.
	Observational bool
}

// AbstractOnly names the design of a paper whose file lacks its body. Its kind is [Essay], of which nothing is expected.
const AbstractOnly = "not known (abstract only)"

// HasResults reports whether papers of this kind report results of their own.
func (k Kind) HasResults() bool { return k != Essay && k != Protocol }

// Intervenes reports whether the researchers set the conditions that they compare.
func (k Kind) Intervenes() bool {
	return k == RandomisedTrial || k == Trial || k == Experiment || k == AnimalExperiment
}

// Synthesises reports whether the data are other studies.
func (k Kind) Synthesises() bool { return k == MetaAnalysis || k == SystematicReview }

// IsFirstHand reports whether papers of this kind report results from data of their own.
func (k Kind) IsFirstHand() bool { return k.HasResults() && !k.Synthesises() }

func (k Kind) observes() bool {
	return k == Cohort || k == CaseControl || k == CrossSectional || k == Observational
}

type designRule struct {
	kind Kind
	name string
	// named phrases name the design outright; implied ones count only when no design is named.
	named, implied *cue.List
}

// RandomAllocation is the ways of saying that groups were formed at random.
var RandomAllocation = cue.Of(`randomly ~2 assigned|allocated|divided|distributed|separated|split|placed, assigned|allocated|divided ~3 randomly, assigned|allocated ~3 at random, random assignment|allocation,
	were|was|we|been|then ~1 randomised|randomized, randomised|randomized to|into, randomisation|randomization was|sequence|list|procedure|schedule`)

const animals = `mice|rats|rabbits|piglets|pigs|zebrafish|hamsters|lambs|sheep|ewes|goats|cows|calves|heifers|dogs|horses|chickens|broilers|hens|monkeys|
	macaques|ferrets|gerbils|alpacas|llamas|sows`

// designRules are in order of precedence: a meta-analysis of trials is a meta-analysis.
var designRules = []designRule{
	{Protocol, "study protocol", cue.Of(`protocol for|of a|an|the ~9 trial|study|review, study|trial protocol $, this protocol describes|outlines, will be ~1 randomi*|recruited|enrolled|randomly`), nil},
	{MetaAnalysis, "meta-analysis", cue.Of(`meta analysis|analytic, metaanalysis`), nil},
	{SystematicReview, "systematic review", cue.Of(`systematic|scoping|umbrella ?literature review, systematically searched|reviewed`), cue.Of(`searched ~6 pubmed|medline|embase|scopus`)},
	{CaseReport, "case report", cue.Of(`case report|series, report|present|describe ~3 case|cases of, ^a|an ~1 case of`), cue.Of(`# year|month old ~2 man|woman|male|female|boy|girl|patient ~4 presented|admitted|referred`)},
	{RandomisedTrial, "randomised trial", cue.Of(`randomised|randomized ~7 trial|study|trials|design, rct, randomised|randomized controlled|double|placebo|crossover|clinical`), nil},
	{Trial, "trial, not described as randomised", cue.Of(`single|one arm, non randomised|randomized, nonrandomi*, quasi experiment*, open label ~3 trial|study, phase 1|2|i|ii ~2 trial|study, before and after study|design, pre post ~1 design|study`), nil},
	{CaseControl, "case-control study", cue.Of(`case control|cohort`), nil},
	{Cohort, "cohort study", cue.Of(`cohort study|analysis|design, prospective|retrospective|longitudinal|birth|based ~2 cohort, longitudinal study|survey,
		prospective|retrospective ~1 follow up study`), nil},
	{CrossSectional, "cross-sectional study", cue.Of(`cross sectional ~3 study|survey|design|analysis|data|sample`), nil},
	{Observational, "observational study", cue.Of(`observational|retrospective|ecological|correlational ~2 study|analysis|design|review, 
		retrospectively ~1 reviewed|analysed|analyzed|collected|enrolled|evaluated|studied|identified, reviewed|analysed|analyzed retrospectively,
		population|register|registry based ~1 study|analysis, chart|record review, case crossover, diagnostic accuracy study`), nil},
	{Qualitative, "qualitative or mixed-methods study", cue.Of(`qualitative ~1 study|research|design|approach|interviews, mixed method|methods, ethnograph*`), cue.Of(`focus group*, semi structured interview*, informant|depth interviews, thematic analysis, grounded theory`)},
	{AnimalExperiment, "animal experiment", nil, cue.Of(animals + ` ~6 divided|treated|injected|received|fed|exposed|assigned|allocated|randomi*|administered|sacrificed|euthani*,
		animals ~3 divided|assigned|allocated|randomi*|sacrificed`)},
	{Experiment, "experiment", nil, cue.Of(`randomly ~2 assigned|allocated|divided, were ~1 randomised|randomized, within|between subject|subjects|participant|participants ~1 design|factor*|experiment*, counterbalanced, we ~1 manipulated, experimental conditions|manipulation|design`)},
	{Computational, "computational study", nil, cue.Of(`neural network*, machine|deep learning, we ~1 train|trained|simulated, training set|data, language model*`)},
	{Laboratory, "laboratory study", nil, cue.Of(`in vitro, cell line|lines|culture*, cells were ~1 cultured|incubated|seeded, chromatograph*|spectrometr*|electrophoresis|centrifuged|incubated|sequencing|pcr|assay|assays`)},
	{CrossSectional, "survey", nil, cue.Of(`online|household|national|web|questionnaire survey, completed ~3 survey, representative survey|surveys`)},
	{Observational, "observational study", nil, cue.Of(`odds|hazard ratio*, risk factors, prevalence|incidence|predictors|determinants of, medical records,
		association|associations|relationship|correlation|linkage between, associated|correlated with, were followed, logistic|cox|linear|squares regression`)},
}

var (
	// Genes are among these because they are allotted before any confounder or outcome.
	causalMethods = cue.Of(`instrumental variable*, mendelian, polymorphism*|allele*, difference|differences in differences|difference, regression discontinuity, target trial, natural experiment, marginal structural, synthetic control, interrupted time`)
	trialWords    = cue.Of(`randomi*|rct|rcts|trial|trials|placebo`)
	studyKinds    = cue.Of(`cohort|observational|epidemiologic* studies, case control`)
	ownWork       = cue.Of(`we|our|this|present|current|here, was|is a|an, was|were ~1 conducted|performed|used|carried|employed|undertaken|done|designed|randomi*|randomly, will`)
)

// readDesign classifies the paper. The title is believed first, then the abstract, then the methods.
func (p *Paper) readDesign() Design {
	if p.Source.Source.AbstractOnly {
		return Design{Kind: Essay, Name: AbstractOnly}
	}
	own := slices.Concat(p.Abstract(Anywhere), p.Body(Methods))
	design := p.asTrial(p.namedDesign())
	has := func(list *cue.List) bool {
		return slices.ContainsFunc(own, func(s *Sentence) bool { return list.Affirms(s.Text) })
	}
	switch {
	case design.Kind.observes():
		design.Observational = !has(causalMethods) && !has(RandomAllocation)
	case design.Kind.Synthesises():
		design.Observational = has(studyKinds) && !has(causalMethods) && !has(trialWords)
	}
	return design
}

func (p *Paper) namedDesign() Design {
	if design, found := firstDesign([]*Sentence{{Text: p.Title}}, false); found {
		// Where the title is not among the sentences, as in XML, the text must show the design.
		design.Shown = p.TitleSentence()
		own := lists.Filter(slices.Concat(p.Abstract(Anywhere), p.methods()), isOwn)
		if again, found := firstDesign(own, false); design.Shown == nil && found && again.Kind == design.Kind {
			design.Shown = again.Shown
		}
		return design
	}
	abstract := lists.Filter(p.Abstract(Methods|Unlabelled|Introduction), func(s *Sentence) bool {
		return isOwn(s) && (s.Part == Methods || ownWork.In(s.Text))
	})
	if design, found := firstDesign(abstract, false); found &&
		(design.Kind == CaseReport || design.Kind.Synthesises() && len(p.Body(Methods)) > 0 || p.reportsStudy()) {
		return design
	}
	if !p.reportsStudy() {
		return Design{Kind: Essay, Name: "essay, commentary or narrative review"}
	}
	methods := lists.Filter(p.methods(), isOwn)
	if design, found := firstDesign(lists.Filter(methods, func(s *Sentence) bool { return ownWork.In(s.Text) }), false); found {
		return design
	}
	for _, sentences := range [][]*Sentence{abstract, methods} {
		// Every kind of study speaks of associations, so the methods are heard first.
		if design, found := firstDesign(sentences, true); found && design.Kind != Observational {
			return design
		}
	}
	own := slices.Concat(lists.Filter(p.Abstract(Anywhere), isOwn), methods)
	if design, found := firstDesign(own, true); found && design.Kind == Observational && First(slices.Concat(p.Abstract(Methods), methods), affirms(intervening)) == nil {
		return design
	}
	return Design{Kind: Empirical, Name: "empirical study of a design that was not recognised"}
}

func firstDesign(sentences []*Sentence, implied bool) (Design, bool) {
	for _, rule := range designRules {
		phrases := rule.named
		if implied {
			phrases = rule.implied
		}
		if phrases == nil {
			continue
		}
		// Studies of every kind run an assay or fit a model, so one mention does not make the design.
		needed := 1
		if rule.kind == Laboratory || rule.kind == Computational {
			needed = 3
		} else if implied && rule.kind == Observational {
			needed = 2
		}
		if shown := lists.Filter(sentences, func(s *Sentence) bool { return phrases.Affirms(s.Text) }); len(shown) >= needed {
			return Design{Kind: rule.kind, Name: rule.name, Shown: shown[0]}, true
		}
	}
	return Design{}, false
}

func isOwn(s *Sentence) bool { return !stance.SpeaksOfOthers(s.Text) && !stance.IsFutureWork(s.Text) }

// methods returns the methods section or, where none is headed so, the text that may hold it.
func (p *Paper) methods() []*Sentence {
	if methods := p.Body(Methods); len(methods) > 0 {
		return methods
	}
	return p.Body(Unlabelled | Results)
}

func hasOwnFigures(s *Sentence) bool { return stance.HasQuantity(s.Text) && !stance.Cites(s.Text) }

var ownResults = cue.Of(`results ~1 show*|indicat*|suggest*|reveal*, we found|find|show`)

var reviews = cue.Of(`this|our|present ?brief|short|narrative|mini review|commentary|perspective|essay|editorial|viewpoint !of|included|identified|found, narrative review, we review, we|article ~1 provide* an overview`)

// reportsStudy looks for methods and results or, failing that, for several tests of the paper's own.
func (p *Paper) reportsStudy() bool {
	const leastTests = 3
	if slices.ContainsFunc(p.Abstract(Anywhere), func(s *Sentence) bool { return reviews.In(s.Text) }) {
		return false
	}
	if results := p.Body(Results); len(results) > 0 && len(p.Body(Methods)) > 0 || lists.Count(results, hasOwnFigures) >= leastTests {
		return true
	}
	if len(p.Body(Results)) > 0 && slices.ContainsFunc(p.Abstract(Anywhere), func(s *Sentence) bool { return ownResults.In(s.Text) }) {
		return true
	}
	tests := lists.Filter(p.Sentences, func(s *Sentence) bool {
		return s.Part&(Unlabelled|Methods|Results|Discussion) != 0 && s.Statistics.Inferential() && !stance.Cites(s.Text)
	})
	// A review quotes tests too, so the abstract, if there is one, must own some result.
	abstract := p.Abstract(Anywhere)
	ownsResult := len(abstract) == 0 || slices.ContainsFunc(abstract, func(s *Sentence) bool { return hasOwnFigures(s) || ownResults.In(s.Text) })
	return len(tests) >= leastTests && ownsResult || len(p.Body(Methods)) > 0 && len(p.Abstract(Results)) > 0
}
