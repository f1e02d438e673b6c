package design

import (
	"cmp"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

const (
	analysing = settingOut | study.Results
	analysed  = `analysed|analyzed|analysis|analyses|compared`
)

var (
	asAllocated = []way{
		{name: "by intention to treat", unless: cue.Of(`rather than, instead of`), words: cue.Of(`intention|intent to treat, itt|mitt`)},
		{name: "all as allocated", spans: true, unless: cue.Of(`safety, only ~4 complete*`), words: cue.Of(`full analysis set,
			all ~2 randomised|randomized ~4 included|analysed|analyzed, analys*|analyz* ~6 included|comprised all ~2 randomised|randomized,
			analysed|analyzed|analyses|analysis ~3 according to ~2 randomi*|allocated|assigned|allocation, analysed|analyzed as randomi*|allocated|assigned,
			analysed|analyzed ~4 group|groups|arm to which ~3 randomi*|allocated|assigned|randomly`)},
	}
	imputed    = way{name: "with missing values filled in", words: cue.Of(`locf|imputed, multiple imputation*, carried forward, full information maximum`)}
	completers = []way{
		{name: "not by intention to treat", denies: true, words: cue.Of(`not|no ~4 intention|intent to treat, not|no ~3 itt,
			intention|intent to treat ~3 not, than ?an|by intention|intent to treat, instead of ?an intention|intent to treat`),
			unless: cue.Of(`differ*|chang*|similar|significan*|principle*|results of`)},
		{name: "per protocol", unless: cue.Of(`sensitivity|also|additional*|secondary`), words: cue.Of(`per protocol ~2 analy*|population|set|basis|approach|study,
			` + analysed + ` ~4 per protocol, as treated analy*|basis`)},
		{name: "on those who completed", unless: cue.Of(`sensitivity|also|additional*|baseline|noncompleters, non completers`), words: cue.Of(
			`complete case|cases ~1 analy*|basis|approach|only, completer|completers ~1 analy*|only, listwise deletion, ` + analysed + ` ~8 completers,
			` + analysed + ` ~9 who|that ?had completed|finished|adhered|complied, only ~6 complete|completed|completing|finished|completers ~9 ` + analysed + `,
			` + analysed + ` ~3 restricted|limited|confined to ~4 complete*|completing,
			dropouts|withdrew|dropped|lost|discontinued|noncompliant|missed ~9 excluded|removed|omitted from ~3 analysis|analyses,
			dropouts|withdrew|dropped|lost|discontinued|noncompliant|missed ~9 not included in ~3 analysis|analyses,
			who ?had completed|filled|provided|returned ~1 both|all ~9 ~2 were included in ~2 analysis|analyses,
			not complete|finish ~9 excluded|removed|omitted from ~3 analysis|analyses`)},
	}
)

// AllAnalysed answers whether some analysis kept those who left, or who did not keep to their treatment.
func AllAnalysed(paper *study.Paper) *Said {
	if said := find(paper, lookingBack, study.No, completers[0]); said != nil {
		return said
	}
	if said := cmp.Or(find(paper, analysing, study.Yes, asAllocated...), find(paper, analysing, study.Yes, imputed)); said != nil {
		return said
	}
	return find(paper, analysing, study.No, completers[1:]...)
}

const (
	oneAtATime = `univariate|univariable|bivariate|bivariable|unadjusted|crude|univariately`
	entered    = `entered|included|inclusion|introduced|selected|considered|retained|candidates|added|carried|subjected|incorporated|put|taken|advanced|fitted|
		examined|tested|analysed|analyzed|used|evaluated|assessed`
)

var (
	modelling  = cue.Of(`regression*|model|models|modelling|modeling|multivaria*|logistic|cox|predictors|covariates|variables|discriminant`)
	selections = []way{
		{name: "stepwise", with: modelling, unless: cue.Of(`hierarchical*|bootstrap*, cross validat*`), words: cue.Of(
			`stepwise ~3 algorithm|approach|regression*|selection|elimination|logistic|cox|multivaria*|method|procedure|model*|analysis|removal|backward*|forward,
			step wise ~3 regression*|selection|elimination|logistic|cox|multivaria*|method|procedure|model*|analysis,
			regression|selected|entered|removed|eliminated|model|models|selection ~4 stepwise, backward|backwards|forward stepwise,
			backward|backwards|forward ~2 selection|elimination|deletion, backward|forward ?conditional|wald|lr|logistic method|procedure|regression,
			backward|forward likelihood ratio, backward|forward lr|wald|conditional,
			removing|dropping|eliminating ~2 significant|nonsignificant|insignificant ~3 one|sequentially|successively,
			 stepaic, least|non significant ~3 removed|dropped|eliminated ~4 one|sequentially|successively|until`)},
		{name: "by testing them one at a time", with: cue.Of(`multivaria*|multiple|final|adjusted|regression|model`),
			unless: cue.Of(`regardless|irrespective|whatever|whether|remained`), words: cue.Of(
				`significan*|p|associated ~9 ` + oneAtATime + ` ~9 ` + entered + `,
			` + oneAtATime + ` ~4 significan*|p ~9 ` + entered + `,
			entered|included|selected|retained ~9 significan*|p ~7 in|on|at|by ?the ` + oneAtATime)},
	}
)

// Selection finds that a model's predictors were chosen by their significance in the same data.
func Selection(paper *study.Paper) *Said { return find(paper, analysing, study.No, selections...) }

const multiplicity = `multiple|multiplicity ?statistical|hypothesis comparison*|test|tests|testing|outcomes|endpoints`

var uncorrected = way{name: "not corrected", denies: true, unless: cue.Of(`survive*|remain*|significant after|following, nominal|secondary,
	further analysis|analyses`), words: cue.Of(
	`no|not|without|nor ~4 adjust*|correct*|control*|account*|allowance ~6 ` + multiplicity + `,
	no|not|without|nor ~4 adjust*|correct*|control*|account*|allowance ~6 multiplicity, no multiplicity ~1 adjust*|correct*,
	no ` + multiplicity + ` adjust*|correct*, adjustment*|correction* for ` + multiplicity + ` ~2 not, adjustment*|correction* for multiplicity ~2 not,
	unadjusted|uncorrected for multiple|multiplicity, no|without ~1 bonferroni, not ~2 a|the|any bonferroni, not apply|use bonferroni,
	bonferroni ~1 was|were not applied|used|made|performed`)}

// Uncorrected finds that the paper says that it did not allow for the number of its tests.
func Uncorrected(paper *study.Paper) *Said { return find(paper, lookingBack, study.No, uncorrected) }

var chanceFindings = way{name: "open to chance findings", denies: true,
	with:   cue.Of(`number of ~1 comparisons|tests|outcomes|analyses, many|numerous|multiple ?statistical comparisons|tests|testing|analyses, multiplicity`),
	unless: cue.Of(`bonferroni|holm|fdr|hochberg|tukey|corrected|unlikely, to control|reduce|avoid|limit|minimi*|account|protect|guard`),
	words:  cue.Of(`type 1|i error*, false positive*, chance finding*, by|to chance, spurious`)}

// ChanceFindingsFeared finds the authors' own warning that some of their many tests may be significant by chance.
func ChanceFindingsFeared(paper *study.Paper) *Said {
	return find(paper, study.Discussion|study.Conclusion, study.No, chanceFindings)
}
