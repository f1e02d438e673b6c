package design

import (
	"cmp"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/study"
)

const (
	databases = `pubmed|medline|embase|scopus|cochrane|cinahl|psycinfo|cnki|lilacs|eric|scholar|science|databases`
	reviewers = `reviewers|authors|investigators|researchers|raters|assessors|coders|members|us`
	judged    = `assess*|evaluat*|apprais*|rated|judged|graded|scored|examined`
	repeats   = `experiments|replicates|replications|repeats|repetitions|preparations|cultures`
)

var sifting = cue.Of(`screen*|extract*|abstracted|text|texts|titles|abstracts|articles|studies|trials|papers|records|citations|quality|bias|search*|eligib*`)

// safeguards are the ways of stating each guard against error, the plainest first. The name of a tool or a database is not enough: it must be put to use.
var safeguards = map[study.Topic][]way{
	"control_group": {
		{words: cue.Of(`control|placebo|comparison|sham|vehicle|untreated group|groups|arm|condition|conditions|animals|rats|mice|cells|wells|treatment,
			placebo|sham controlled, healthy|matched|negative|positive|vehicle|untreated|normal|solvent|blank control|controls,
			as ?a|the ~1 control|controls, sham operated`)},
		{words: cue.Of(`within subject|subjects|participant|participants ~1 design|factor*|manipulation, neutral|baseline condition*`)},
	},
	"adjustment_for_confounders": {{spans: true, unless: cue.Of(`for multiple|multiplicity|clustering`), words: cue.Of(
		`adjusted|adjusting|adjustment*|adjust|controlled|controlling ~2 for|over, control|account for ~2 confound*, propensity score*, as ~1 covariates|confounders,
		inverse probability, covariates|confounders ~3 included|were|entered`)},
		{words: cue.Of(`multivariable|multivariate ~3 regression*|model*, multiple ?linear|logistic regression*, matched ~2 for|on|by age|sex`)}},
	"missing_data": {{denies: true, spans: true, words: cue.Of(`missing|incomplete ~9 imput*|excluded|removed|replaced|handled|omitted|dropped|deleted|coded|treated|left,
		excluded|excluding|removed|exclusion|omitted ~9 missing|incomplete !consent, imput* ~6 missing, multiple imputation*, complete case*, listwise|pairwise deletion,
		no missing data|values, full information maximum, data|values|information ~3 missing for|in|where|when, missing data|values ~6 %, # ~3 lost to follow`)}},
	"sensitivity_analysis": {{words: cue.Of(`sensitivity analys*, robustness check*|test*|analys*, test|assess|check|examine|evaluate the robustness,
		analyses|analysis|models ~2 repeated|rerun ~2 excluding|after|without, repeated|reran ~2 analys* ~1 excluding|after|without, leave one out analys*`)}},
	"multiple_comparisons": {{words: cue.Of(`bonferroni|holm|tukey|hochberg|sidak|dunnett, false discovery, corrected|correction|adjusted for multiple`)}},

	"search_strategy": {{spans: true, words: cue.Of(`search* ~9 ~9 ` + databases + `, ` + databases + ` ~9 ~9 searched|search|queried,
		identified|retrieved ~6 pubmed|medline|embase|scopus`)}},
	"independent_raters": {{spans: true, with: sifting, words: cue.Of(`two|three|2|both|pairs ~9 ~4 independently|separately, independently ~9 by two|three|2|both,
		two|three|2 independent ` + reviewers + `, in duplicate, by two|three|2 ~1 ` + reviewers + `, checked|verified by a second|another, we independently,
		two|three|2 ` + reviewers + ` ~6 screened|extracted|selected|assessed|reviewed`)}},
	"risk_of_bias_assessment": {{spans: true, unless: cue.Of(`searched`), words: cue.Of(`risk|risks of bias ~9 ~4 ` + judged + `|tool, ` + judged + ` ~6 risk|risks of bias,
		quality ~9 was|were ~1 ` + judged + `, ` + judged + ` ~3 quality of ~3 stud*|trials|articles|rcts|papers, ` + judged + ` ~1 methodological|study quality,
		using|used|with|by|applied ~5 newcastle|jadad|robins|quadas|amstar|joanna|jbi|casp, using|used|with|by ~9 pedro ~2 scale|score, quality assessment ~3 performed|conducted|done`)}},
	"heterogeneity": {{denies: true, spans: true, words: cue.Of(`heterogeneity ~9 ~5 i|i2|q|tau*|τ*, i2|cochran*|q ~9 ~5 heterogeneity,
		i ?2|squared|square statistic*|index, i2 statistic*|test|index`)},
		{words: cue.Of(`heterogeneity ~4 ` + judged + `|tested|quantified, ` + judged + `|test* ~3 heterogeneity`)}},
	"publication_bias": {
		{denies: true, spans: true, unless: cue.Of(`not ?be assess*|evaluat*|test*|perform*|examin*|possible|conducted`),
			words: cue.Of(`funnel plot*, egger*|begg*, trim and fill, fail safe, publication bias ~4 ` + judged + `|tested, ` + judged + ` ~3 publication bias`)},
	},

	"replicates": {{spans: true, words: cue.Of(`in triplicate*|duplicate*|quadruplicate*, independent|biological|technical|separate ` + repeats + `,
		three|four|five|six|# ` + repeats + `, repeated ~3 twice|times, groups|group ~3 n #, n # ~2 per|each, groups of #|five|six|seven|eight|ten|twelve,
		#|five|six|seven|eight|ten|twelve ~1 animals|rats|mice ?in per|each`)},
		{words: cue.Of(`#|twelve|twenty|thirty|forty|fifty|sixty ~5 animals|rats|mice|rabbits|pigs|goats|sheep ~6 used|divided|assigned|obtained|randomly|purchased`)}},
	"statistical_test": {{words: cue.Of(`t test|tests, anova*|ancova*|manova*|permanova|wilcoxon|kruskal|friedman|mcnemar, analysis|analyses of variance|covariance,
		chi square*, χ|χ2|χ² test*, fisher ?s exact, mann whitney, log rank, permutation test*, linear|logistic|poisson|multilevel ~1 regression*,
		mixed ?effect|effects ?linear|regression model*, pearson|spearman ~3 correlation*, likelihood ratio test*`)}},

	"held_out_validation": {{words: cue.Of(`cross validat*, held|hold out, holdout, test|testing set|sets|dataset*|split, external|independent validation|test,
		training ~3 and test|testing, unseen data`)}},
	"baseline_comparison": {{spans: true, words: cue.Of(`compare*|comparison* ~9 baseline|baselines, compare* ~4 with|against|to ~3 existing|state|competing|conventional,
		outperform* ~6 baseline*|state|existing, baseline method*|model*|system*, as ?a|our baseline|baselines, benchmarked against`)}},
	"repeated_runs": {{words: cue.Of(`random|different seeds|initiali*, averaged|average|mean|deviation* over|across|of ~2 runs|seeds|folds|repetitions,
		#|three|five|ten ?independent runs, repeated ~3 times, bootstrap*, confidence interval*, 95 % ci`)}},
}

// safeguard asks the methods first. The results may show that a thing was done, and the discussion only speaks of it.
func safeguard(paper *study.Paper, topic study.Topic) *Said {
	ways := safeguards[topic]
	return cmp.Or(search(paper, settingOut, study.Yes, tellsMethod, ways), search(paper, study.Results, study.Yes, tellsMethod, ways))
}

var (
	deniedAfter = cue.Of(`^was|were|could not, ^analysis|analyses|correction|adjustment|test|tests was|were not`)
	// anItem is one of a list of what was looked for in other studies, or a piece of advice.
	anItem = cue.Of(`should|recommended, items|criteria|domains ~3 follow*|include*|namely, whether ~6 studies|authors|trials, ^if`)
)

// tellsMethod is for matters on which the methods cite others, or speak of the studies that they review, and still say what was done here.
func tellsMethod(s *study.Sentence, match cue.Match) bool {
	lead := s.Slice(0, match.From)
	if anItem.In(lead) || deniedAfter.In(s.Slice(match.To, len(s.Words))) {
		return false
	}
	if partOf(s) == study.Methods {
		return !stance.SpeaksOfOthers(lead) || drawingOn.In(lead) || ours.In(lead)
	}
	return !stance.SpeaksOfOthers(s.Text) && !stance.IsFutureWork(s.Text) && (!stance.Cites(s.Text) || ours.In(s.Text) || s.Part == study.Results)
}

var drawingOn = cue.Of(`based on, basis of, according to, ^following|using|from|given|assuming|as`)
