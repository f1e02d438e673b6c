package analyst

import (
	"cmp"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// criterion is one question of the rubric. It is a concern if any of its checks raises an error or a concern, and otherwise as its function says.
type criterion struct {
	id, dimension, title string
	designs              designs
	// met says what meets it, and remedy what the authors could do.
	met, remedy string
	answer      answerer
	concerns    []string
	// counts is set where the statement is found nine times in ten, so that missing it can lower a score.
	counts bool
}

// The dimensions that rules can see.
const (
	coherence       = "logical_coherence"
	support         = "evidential_support"
	rigour          = "methodological_rigor"
	transparency    = "transparency"
	proportionality = "proportionality"
)

// stated is a criterion that a signal of the same name meets.
func stated(topic, dimension string, of designs, title, remedy string, concerns ...string) criterion {
	return criterion{topic, dimension, title, of, "The paper says so", remedy, states(topic), concerns, false}
}

// onlyAgainst is a criterion that cannot be seen to be met, and applies only where a check finds against it.
func onlyAgainst(id, dimension, title string, concerns ...string) criterion {
	return criterion{id: id, dimension: dimension, title: title, concerns: concerns}
}

func (c criterion) seldomMissed() criterion { c.counts = true; return c }

// criteria follow CONSORT for trials, STROBE for observational studies, PRISMA for reviews and ARRIVE for laboratory and animal work.
var criteria = []criterion{
	{
		"conclusion_traced", coherence, "The main conclusion follows from a result", anyDesign,
		"The thesis is tied to a result", "Point from the conclusion to the result that it rests on.", (*review).thesisIsTraced, nil, false,
	},
	{
		"results_repeated", coherence, "A result is the same wherever it is printed", anyDesign,
		"The body has the numbers of the abstract", "Give the abstract's numbers in the results too.", (*review).abstractIsRepeated,
		[]string{"abstract", "printed_twice"}, false,
	},
	{
		"words_fit_numbers", coherence, "The words agree with the numbers beside them", anyDesign,
		"A claim's words and its test go the same way", "Give the test beside each claim of a difference.", (*review).wordsFitTests,
		[]string{"significance_words", "stars"}, false,
	},
	{
		"counts_add_up", coherence, "Counts, percentages and dates fit together", anyDesign,
		"Three percentages or totals recompute", "Give each percentage with its count and base.", (*review).countsAddUp,
		[]string{"percentage", "total", "flow", "flow_diagram", "periods", "exceeds_whole"}, false,
	},

	{
		"primary_tested", support, "The primary result has a test", anyDesign,
		"It has a p-value or an interval", "Give a test or an interval for the main result.", (*review).primaryIsTested, nil, false,
	},
	{
		"primary_interval", support, "The primary result has an interval", anyDesign,
		"It has a confidence or credible interval", "Give the size of the main effect, with its interval.", (*review).primaryHasInterval, nil, false,
	},
	{
		"primary_recomputed", support, "The primary result follows from other printed numbers", anyDesign,
		"A check recomputes it", "Print the numbers that the main test was made from.", (*review).primaryIsRecomputed, nil, false,
	},
	{
		"tests_recompute", support, "Tests, intervals and effects fit their numbers", anyDesign,
		"Three of them recompute", "Print each test with its statistic, or with the groups' numbers.", recomputes(inferences...), inferences, false,
	},
	onlyAgainst("values_possible", support, "Every value is possible", "impossible_value", "grim", "out_of_range", "impossible_sd"),

	stated("sequence_generation", rigour, trials|animals, "The allocation sequence was random",
		"Say how the sequence was generated.", "allocation", "not_randomised").seldomMissed(),
	stated("allocation_concealment", rigour, trials, "Allocation was concealed", "Say how the next allocation was hidden from those who enrolled.", "concealment"),
	stated(string(study.Randomisation), rigour, experiments, "Conditions were assigned at random", "Say how conditions were assigned."),
	stated(string(study.Blinding), rigour, trials|animals, "Participants or assessors were blinded", "Say who was blinded.", "blinding").seldomMissed(),
	stated(string(study.PowerAnalysis), rigour, trials|experiments|observational|animals, "The size of the sample is justified",
		"Give the calculation of the sample size.", "small_sample", "shortfall").seldomMissed(),
	{
		"missing_outcomes", rigour, "Few outcomes are missing, and all who were assigned are analysed", trials,
		"Nine tenths of those randomised are analysed, or the analysis is by intention to treat", "Give the numbers randomised and analysed in each arm.",
		(*review).fewAreMissing, []string{"attrition", "completers_only"}, false,
	},
	{
		"selective_reporting", rigour, "The primary outcome was fixed in advance, and is reported", trials,
		"The trial is registered, and its primary outcome is named and has a result", "Register the trial before it starts, and name its primary outcome.",
		(*review).primaryWasFixed, []string{"late_registration"}, false,
	},
	stated("control_group", rigour, experiments|animals|laboratory, "There is a control", "Describe the control.", "no_control"),
	stated("eligibility", rigour, observational|reviews, "Who or what was eligible is stated", "Give the criteria for inclusion.", "convenience_sample"),
	stated("adjustment_for_confounders", rigour, observational, "Confounders were adjusted for", "Say which confounders were adjusted for."),
	stated("missing_data", rigour, observational, "Missing data are accounted for", "Say how much was missing, and how it was handled."),
	stated("sensitivity_analysis", rigour, observational, "The result was tested under other assumptions", "Add a sensitivity analysis."),
	stated("search_strategy", rigour, reviews, "The search is described", "Name the databases and the dates."),
	stated("independent_raters", rigour, reviews, "Two people chose the studies or took their data", "Say who screened and extracted."),
	stated("risk_of_bias_assessment", rigour, reviews, "The studies' risk of bias was assessed", "Assess each study with a named tool."),
	stated("heterogeneity", rigour, pooling, "The pooled studies agree, as far as was tested", "Report I², and explore what lies behind it.", "heterogeneity"),
	stated("publication_bias", rigour, pooling, "Publication bias was looked for", "Assess whether small studies with null results are missing."),
	stated("replicates", rigour, animals|laboratory, "The number of animals or replicates is given", "Give the n of each experiment."),
	stated("statistical_test", rigour, experiments|animals|laboratory, "The tests are named", "Name the test behind each comparison."),
	stated("held_out_validation", rigour, computational, "Performance is measured on data that were held out", "Evaluate on data that no tuning saw."),
	stated("baseline_comparison", rigour, computational, "Other methods are compared on the same data", "Add a baseline."),
	stated("repeated_runs", rigour, computational, "Variation between runs or samples is reported", "Give intervals, or the spread over several runs."),
	onlyAgainst("analysis_planned", rigour, "The analysis guards against chance findings", "selection", "multiplicity", "clustering"),

	stated(string(study.DataAvailability), transparency, anyDesign, "The data are open",
		"Deposit the data in a repository, as far as consent and law allow.").seldomMissed(),
	stated(string(study.CodeAvailability), transparency, computational, "The code is open", "Deposit the code in a repository."),
	stated(string(study.Registration), transparency, trials|reviews, "The study was registered", "Give the registry and the number.", "late_registration").seldomMissed(),
	stated(string(study.Ethics), transparency, trials|experiments|observational|animals, "Ethical approval or consent is stated",
		"Name the committee that approved the study.").seldomMissed(),
	stated(string(study.Funding), transparency, anyDesign, "Funding is stated", "Say who paid for the work.").seldomMissed(),
	stated(string(study.Conflicts), transparency, anyDesign, "Competing interests are stated", "Declare any interests, or that there are none.").seldomMissed(),
	onlyAgainst("independence", rigour, "The maker of what was tested had no part in the study", "maker"),

	{
		"conclusion_fits_result", proportionality, "The conclusion says what the primary result shows", anyDesign,
		"The thesis rests on the primary result, and goes the same way", "Lead the conclusion with the main result.", (*review).thesisFitsPrimary,
		[]string{"spin_null_primary", "spin_secondary", "spin_within_arm", "spin_trend", "spin_equivalence"}, false,
	},
	{
		"wording_fits_design", proportionality, "Cause is claimed only where the design can show it", anyDesign,
		"Allocation was random, or the thesis is worded as an association", "Word the conclusion as an association.", (*review).wordingFitsDesign,
		[]string{causalWording}, false,
	},
	{
		"size_in_abstract", proportionality, "The abstract says how large and how sure the effect is", trials | observational | pooling,
		"It gives an estimate with its interval", "Give the main effect with its interval in the abstract.", (*review).abstractGivesSize, nil, false,
	},
	stated(topicLimitation, proportionality, anyDesign, "Limitations are acknowledged", "Say what limits the study."),
}

var inferences = []string{
	"p_value", "interval", "interval_symmetry", "group_comparison", "effect_estimate", "effect_size", "accuracy", "pooled_estimate", "i_squared",
}

// Criteria documents the rubric.
func Criteria() []schemas.CriterionDoc {
	return lists.Map(criteria, func(c criterion) schemas.CriterionDoc {
		return schemas.CriterionDoc{ID: c.id, Dimension: c.dimension, Title: c.title, Designs: c.designs.names(), Met: c.met, Concerns: c.concerns, Counts: c.counts}
	})
}

// designs is a set of the kinds of paper that have checklists of their own.
type designs uint

const (
	trials designs = 1 << iota
	experiments
	observational
	reviews
	pooling
	animals
	laboratory
	computational
	otherDesign

	anyDesign = otherDesign<<1 - 1
)

func (d designs) names() (names []string) {
	if d == anyDesign {
		return []string{"all"}
	}
	for i, name := range []string{
		"trials", "experiments", "observational studies", "reviews", "meta-analyses", "animal work", "laboratory work", "computational work",
	} {
		if d&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func designOf(design study.Design) designs {
	return cmp.Or(map[study.Kind]designs{
		study.RandomisedTrial: trials, study.Trial: trials, study.Experiment: experiments, study.SystematicReview: reviews, study.MetaAnalysis: reviews | pooling,
		study.Cohort: observational, study.CaseControl: observational, study.CrossSectional: observational, study.Observational: observational,
		study.AnimalExperiment: animals, study.Laboratory: laboratory, study.Computational: computational,
	}[design.Kind], otherDesign)
}
