package analysis

import "paperaudit/internal/lang/cue"

// Topic is something that a paper can say of its analysis and that changes how its numbers must be read. Several are joined with |.
type Topic uint32

// The topics. The table below says what each means.
const (
	OneTailed Topic = 1 << iota
	TwoTailed
	Multiplicity
	Sphericity
	ResampledP
	AlteredP
	OtherP
	ExactTest
	RankTest
	RankCorrelation
	PartialCorrelation
	OwnDistribution
	Multivariate
	StudentTest
	IndependentSamples
	CountTest
	Modelled
	Transformed
	ShiftedNull
	UnusualInterval
	IntervalLevel
	EstimatedShares
	SurvivalShares
	OwnBase
	OtherShares
	RoundedCounts
	OverlappingParts
)

type rule struct {
	topic Topic
	// name and appliesTo are shown to readers.
	name, appliesTo string
	// beside are the phrases that count beside a result.
	beside *cue.List
	// anywhere are those that count for other results too. They are narrower, since a word such as "resampled" or "missing" may be said of anything.
	anywhere *cue.List
}

const (
	tests       = "p-values"
	estimates   = "intervals"
	comparisons = "comparisons of groups"
	shares      = "percentages"
)

// plain is for phrases that can only be about the analysis. Some more may count beside a result.
func plain(topic Topic, name, appliesTo, phrases, alsoBeside string) rule {
	return rule{topic, name, appliesTo, cue.Of(phrases + "," + alsoBeside), cue.Of(phrases)}
}

// A subscript is fused with its p, as in "pone-tailed".
var rules = []rule{
	plain(OneTailed, "One-tailed tests", tests,
		`one|1|single|pone|p1 tail*|sided, left|right|upper|lower tail*, onetail*|unicaudal|tost, directional test*|hypothes*|prediction*,
		test*|hypothes* ~2 directional, equivalence|unilateral test*`,
		`alternative greater|less, directional`),
	plain(TwoTailed, "Two-tailed tests", tests,
		`two|2|ptwo|p2 tail*|sided`,
		``),
	plain(Multiplicity, "Correction for multiple comparisons", tests,
		`bonferroni*|holm|tukey*|sidak*|šidák|šídák|scheff*|dunnett*|benjamini|hochberg|hommel|nemenyi, dunn s|test*|post, games howell,
		newman keuls, steel dwass, false discovery, q value|values, p # q #, storey, fdr*|pfdr|qfdr|fwe*|pfwe*|familywise, family wise,
		for multiple compar*|test*|hypothes*, for multiplicity, romano wolf, westfall young, corrected p|pairwise|post, adjusted p, p adj*,
		padj*|pcorr*|pbonf*|pholm|ptukey|psidak`,
		`corrected|duncan*|pairwise, post hoc, for ~2 comparisons|tests|contrasts, genome|experiment wide|wise, look elsewhere, global significance`),
	plain(Sphericity, "Correction for sphericity", "F tests of repeated measures",
		`greenhouse geisser, geisser|huynh|sphericity|nonsphericity`,
		`epsilon|ε|gg|hf, lower bound`),
	plain(ResampledP, "P-values found by resampling", tests,
		`permutation*|bootstrap*|resampl*|randomization|randomisation|carlo ?based test*|p|inference|anova|t, permanova*|pmcmc,
		# ?random permutations, p|significance ~9 permut*|bootstrap*|resampl*|carlo`,
		`permut*|bootstrap*|resampl*|mcmc*|simulated|randomisations|randomizations|shuffl*|surrogate*, monte carlo, null model*`),
	plain(AlteredP, "P-values or degrees of freedom that are altered", tests,
		`p ?value|values ~4 were|was|are ~1 corrected|adjusted|multiplied|inflated, freedom ~5 were|was|are ~1 corrected|adjusted|reduced,
		effective degrees|df, effective sample size*, genomic control, design based f|test*|chi|p, rao scott`,
		`for ~1 autocorrelation, design effect, scaled|mixture, overdispers*, phylogenetic*`),
	{
		OtherP, "P-values found by another method", tests,
		cue.Of(`p ?value|values are|were|refer*|compare*|tests|come|reflect*, null|reference distribution*, critical value*,
			correction|adjustment|method|procedure|approximation|distribution|estimator|robust|conservative|boundary|penali*|clustered|multiplied|
			divided|halved`),
		cue.Of(`p value|values, symbol p, significance|inference|tests is|was|are|were based on,
			significance ~3 was|is ~1 assessed|evaluated|judged|obtained against, null|reference distribution*, critical values`),
	},
	plain(ExactTest, "Exact tests", tests,
		`exact test*|probabilit*|permutation|poisson|significance|mcnemar, fisher ?s exact, mid p`,
		`exact`),
	plain(RankTest, "Rank tests", comparisons,
		`wilcoxon*|kruskal*|friedman*|spearman*|kendall*|nonparametric*, mann whitney, signed rank*, rank sum*, non parametric*`,
		``),
	plain(RankCorrelation, "Rank correlations", "correlations",
		`spearman*|kendall*`,
		`rank correlation*`),
	plain(PartialCorrelation, "Partial correlations", "correlations",
		`partial|semipartial|multilevel correlation*, repeated measures correlation*|rmcorr`,
		`partial*|semipartial, controlling|adjusting|controlled|adjusted for, pooled|meta`),
	plain(OwnDistribution, "Tests with distributions of their own", tests,
		`rayleigh|dickey|kpss|hotelling*, mantel test*|r|correlation*|statistic, phillips perron, unit root, chi bar`,
		`kolmogorov|smirnov*|shapiro|lilliefors|durbin|grubbs|dixon*|studentized|studentised|adf|johansen|cointegrat*, tukey ?s q|hsd, k s z`),
	plain(Multivariate, "Multivariate tests", "effect sizes",
		`manova*|mancova*|pillai*|wilks*, multivariate analysis of variance|covariance`,
		`multivariate`),
	plain(StudentTest, "t tests", "means",
		`t test*, student ?s t, welch*`,
		``),
	plain(IndependentSamples, "Independent samples", "means",
		`independent sample|samples|t|two, unpaired, two sample t, between subjects t`,
		``),
	plain(CountTest, "χ² or Fisher’s exact tests", "counts",
		`chi square*|test*, chi2|χ|χ2, fisher ?s exact|test*`,
		`fisher*`),
	plain(Modelled, "Models with covariates, pairs or clusters", comparisons,
		`adjusted|adjusting|adjustment|controlling for, ancova*|mancova*|covariance*|covariate*|mcnemar*|mmrm|gee, mixed ?effect|effects model*,
		generalized|generalised estimating, paired ?sample|samples|student ?s t, repeated measures, for ~2 cluster*, cluster randomi*|robust,
		mantel haenszel, stratified test*|analys*|chi, log rank`,
		`regression*|cluster*|paired|matched|stratified|adjusted, mixed model*|effect*, change|changes from`),
	plain(Transformed, "Transformed values", comparisons,
		`log|ln|root|back|logarithmically|arcsine|logit|cox transform*, transformed ~3 log*, geometric mean*, natural logarithm*`,
		`logarithm*|logged, log scale`),
	plain(ShiftedNull, "Tests against a margin or another null value", tests,
		`non inferior*, noninferior*|bioequivalence|tost, equivalence test*|margin*|bound*|trial, performance goal`,
		`equivalen*|bioequivalen*|margin|margins|unity|isometr*|benchmark|chance|historical, no|not worse|inferior, unit elastic*|slope|root,
		null hypothesis|value, from|than|to|against one|1 $,
		from|than|against ?the predicted|expected|theoretical|hypothesi*|nominal|target|threshold, h 0, h0`),
	plain(UnusualInterval, "Exact, bootstrap, profile or credible intervals", estimates,
		`exact|profile|adjusted|bootstrap*|percentile ci|cis|confidence|interval*, exact|profile|bootstrap* 90|95|97.5|99,
		exact binomial|logistic|method*, mid p, profile likelihood*, wilson score, repeated confidence, bias corrected,
		clopper|credible|bayesian|firth*|hodges|newcombe*|fieller*|miettinen|bca, simultaneous ?# ?% confidence|ci|cis|interval*,
		ci|cis|interval* ~9 bootstrap*|resampl*, bootstrap* ~9 ci|cis|interval*`,
		`adjusted 90|95|97.5|99, boot|bootstrap*|cri|hdi|posterior|simultaneous*|wilson`),
	plain(IntervalLevel, "Level of confidence", estimates,
		`# % ?two ?sided ci|cis|confidence`,
		``),
	plain(EstimatedShares, "Weighted, imputed or estimated percentages", shares,
		`percent*|proportion|proportions|prevalence*|% ~3 weighted|imputed|standardi*, estimate*|analys*|data|results were|are ~1 weighted,
		weighted percent*|prevalence*|proportion*|estimate*|%, weighted to ~3 population*|census|represent*|distribution*,
		sample|sampling|survey|probability|design|stratification weight*, complex sampl*|survey, ponderad*|unweighted|raked|raking,
		age standardi*|adjusted ~1 prevalence*|rate*|percent*|proportion|proportions|incidence|estimate*,
		percent*|proportion|proportions ~6 imputation*|model*|adjusted`,
		`weighted|weighting|standardised|standardized|estimated|imputed|pooled|predicted|modelled|modeled|posterior|macro|averaged,
		model based, multiple imputation*, corrected|correction for !multiple|continuity, corrected percent*|prevalence*|proportion*|rate*,
		random|fixed effect*,
		meta analy*, average|mean across|over, adjusted|adjustment for|percent*|prevalence*|proportion*|rate*|#|%`),
	plain(SurvivalShares, "Kaplan–Meier or cumulative estimates", "percentages of events over time",
		`kaplan|actuarial, cumulative incidence*, life table*`,
		`cumulative|km|probability, # year|month|day ~3 risk|rate|rates|incidence|survival|mortality`),
	plain(OwnBase, "Percentages with bases of their own", shares,
		`denominator*|nonmissing|substudy|subsample*, valid percent*, non missing, missing data|values|responses|answers|information|for,
		data ~3 missing|unavailable, percent*|proportion|proportions ~3 based|calculated|computed|exclud*|refer*|relative|among, available data,
		data ~2 available for, not ~1 answer*|respond*`,
		`missing*|unknown*|evaluable|unevaluable|nonevaluable|assessable|blank|unanswered, not available|recorded|reported|known, non respon*,
		at risk, per lesion|eye|tooth|site|cycle|episode|visit|100|1000|1,000, percentages|proportions are|use,
		percent*|proportion|proportions of those|responses|responders|respondents, are|is out of, row|column percent*, subset,
		events|episodes ~2 % of`),
	plain(OtherShares, "Percentages found by another method", shares,
		`percentages|proportions|prevalences are|were !compared|presented|used|reported|given|shown|expressed|analysed|analyzed|calculated|
		described|summari*|similar|higher|lower|not|also|significantly|computed|tested|recorded|assessed|low|high,
		percentages|proportions use|reflect|account|allow|take, we give|report|present the percentage of,
		rates|risks|prevalence|figures ~1 are|were|is|was ~3 estimates|model*|smooth*|shrunk*|adjusted|standardi*|predict*|project*`,
		`estimate|estimates|smoothed|extrapolat*|projected|scaled|net|annual*|equivalent, by|from|in ?the|a ~2 model`),
	plain(RoundedCounts, "Counts that are rounded or weighted", "counts",
		`count*|number*|frequenc*|totals ~4 rounded|perturbed|suppressed, weighted count*|number*|n|frequenc*, disclosure control`,
		`rounded|rounding`),
	plain(OverlappingParts, "Parts that overlap, or are not all shown", "totals",
		`counted ?only once, not mutually exclusive, multiple answers|responses`,
		`more than one|once, total*|overall ~3 include*|exclude*|differ*|exceed*|may|count*, included in ?the total*,
		not ~1 sum|add|shown|total|listed, overlap*|unique|distinct|deduplicat*|crossover, missing|unknown, at least one`),
}
