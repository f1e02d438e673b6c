package study

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
)

// Mention is something that the paper names, with the sentence that names it.
type Mention struct {
	Name  string
	Shown *Sentence
}

type mentionRule struct {
	name    string
	phrases *cue.List
}

var techniques = []mentionRule{
	{"t test", cue.Of(`t test|tests`)},
	{"Analysis of variance or covariance", cue.Of(`anova*|ancova*|manova*, analysis|analyses of variance|covariance`)},
	{"Chi-squared test", cue.Of(`chi square*, χ|χ2 test*`)},
	{"Fisher’s exact test", cue.Of(`fisher ?s exact`)},
	{"Rank test", cue.Of(`mann whitney, wilcoxon|kruskal, rank sum`)},
	{"Correlation", cue.Of(`pearson|spearman ~3 correlation*`)},
	{"Linear regression", cue.Of(`linear|multiple|ols|squares regression*`)},
	{"Logistic regression", cue.Of(`logistic ~1 regression*|model*`)},
	{"Count regression", cue.Of(`poisson|binomial regression*|model*`)},
	{"Survival analysis", cue.Of(`cox ~2 regression*|model*, kaplan meier, log rank`)},
	{"Mixed or multilevel model", cue.Of(`mixed ?effect|effects ?linear|regression model*, multilevel, estimating equation*`)},
	{"Mediation or structural equation model", cue.Of(`mediation analys*|model*, structural equation`)},
	{"Pooling of studies", cue.Of(`random|fixed effect|effects meta, dersimonian, mantel haenszel`)},
	{"Bayesian analysis", cue.Of(`bayesian|bayes`)},
	{"Bootstrap or permutation", cue.Of(`bootstrap*, permutation test*`)},
	{"Multiple imputation", cue.Of(`multiple imputation*`)},
	{"Thematic or content analysis", cue.Of(`thematic|content analysis, grounded theory`)},
}

// Techniques lists the methods of analysis that the paper names.
func (p *Paper) Techniques() []Mention { return mentions(p.methods(), techniques) }

func mentions(sentences []*Sentence, rules []mentionRule) (found []Mention) {
	for _, rule := range rules {
		shown := First(sentences, func(s *Sentence) bool {
			match, affirmed := rule.phrases.Affirmed(s.Text)
			return affirmed && !deniedAfter.IsAt(s.Text, match.To) && isOwn(s) && !asides.In(s.Text)
		})
		if shown != nil {
			found = append(found, Mention{rule.name, shown})
		}
	}
	return found
}

var asides = cue.Of(`further details|information, it should be noted`)

var deniedAfter = cue.Of(`was|were|could not, analysis|analyses|correction|adjustment was|were not`)

var sources = []mentionRule{
	{"Literature search", cue.Of(`searched|search|searches ~9 pubmed|medline|embase|scopus|cochrane|databases, pubmed|medline|embase ~9 searched`)},
	{"Existing data", cue.Of(`data|dataset|datasets|information ~5 obtained|drawn|taken|came|come|derived|retrieved|downloaded|extracted from ~9 database*|registry|register*|survey|biobank|census|bank|organization|study|cohort, used|use|analysed|analyzed ~1 data from`)},
	{"Medical records", cue.Of(`medical|health|hospital|clinical records|charts`)},
	{"Recruited participants", cue.Of(`were ~1 recruited|enrolled, we ~1 recruited|enrolled, took part in`)},
	{"Interviews or focus groups", cue.Of(`interviews|discussions were ~1 conducted|held|carried, were interviewed, conducted ~4 interviews`)},
	{"Questionnaire", cue.Of(`completed|administered|filled|answered ~5 questionnaire*|survey, questionnaire*|survey was|were ~1 administered|used|distributed|sent`)},
	{"Specimens", cue.Of(`samples|specimens|blood|tissue*|leaves ~3 were|was collected|obtained|taken|drawn`)},
	{"Animals", cue.Of(`mice|rats|animals ~9 purchased|housed|obtained`)},
}

// Sources lists where the paper says that its data come from.
func (p *Paper) Sources() []Mention { return mentions(p.methods(), sources) }

const outcomes = `outcome|outcomes|endpoint|endpoints|end|variable|variables|measure|measures`

var (
	// primaryOutcomes and eligibility are in order of how plainly they say it.
	primaryOutcomes = []*cue.List{
		cue.Of(`primary|main|principal|coprimary ?efficacy|study|clinical|safety|effectiveness|dependent|trial|composite ` + outcomes + ` ?measure|measures|variable|variables|parameter|point|points was|were|is|are|included|comprised|
			consisted|will !also|analys*|analyz*|compared|assessed|tested|reported|available|performed|examined|evaluated|calculated|made|statistically|significant,
			primary|main|principal ?efficacy|study|clinical ` + outcomes + ` ?measure|measures|variable|point of|in|for !both|that|their ~6 was|were|is|are !analys*|analyz*|compared|tested|performed,
			was|were the|our ?co primary|main ?efficacy|study|clinical ` + outcomes),
		cue.Of(`as ?the|our|a ?co primary|main ?efficacy|study|clinical ` + outcomes),
		cue.Of(`primary|main ?efficacy|study outcome|outcomes|endpoint|endpoints ~4 was|were|is|are|included, primary ?efficacy end point*`),
		cue.Of(`primary ~1 outcome|endpoint, two|co|coprimary ?primary outcomes|endpoints`),
	}
	eligibility = []*cue.List{
		cue.Of(`inclusion|eligibility|entry|enrolment|enrollment|selection ?and ?exclusion criteria|criterion were|was|included|are|comprised|consisted|required !met|parallel|similar|identical|changed,
			inclusion|eligibility criteria for|of|in ~6 were|was|included|are,
			following ~3 criteria, were|was|are ?considered|deemed eligible if|when|for|to|provided, to be eligible, ^to be included,
			^eligible ~2 were|had|included !assigned|allocated|randomi*|randomly|then|invited|sent|asked|identified|approached|informed|contacted|recruited,
			criteria for ?study inclusion|eligibility|entry, were ~1 included|enrolled|recruited|invited|selected ~4 if, for eligibility ~2 had to,
			patients|participants|subjects|women|studies ~1 had|required|needed to be|have|meet, we included ~3 studies|trials|patients|adults that|who|if|with|aged`),
		cue.Of(`were|was eligible, inclusion|eligibility|exclusion criteria|criterion !and, were ~1 excluded ~4 if, we excluded ~3 who|with|if|that, exclusions were|included,
			patients|participants|subjects|women|adults|children|men ~2 aged|who|with|from|between ~9 ~9 were ~1 included|enrolled|recruited|excluded !in|from,
			patients|participants|subjects|women|adults|children|men ~2 aged|who|with|from|between ~9 ~9 were ~1 included|enrolled in this|the study|trial|clinical`),
		cue.Of(`inclusion|eligibility criteria, eligible ~4 aged`),
	}
	equivalence = cue.Of(`equivalence|noninferiority|tost, non inferiority, bayes factor*, smallest effect`)
)

// PrimaryOutcome returns the sentence that names the main outcome, or nil.
func (p *Paper) PrimaryOutcome() *Sentence { return p.inMethods(primaryOutcomes) }

// Eligibility returns the sentence that says who could take part, or nil.
func (p *Paper) Eligibility() *Sentence { return p.inMethods(eligibility) }

// TestsEquivalence reports whether the paper names a method that can show an effect to be negligible.
func (p *Paper) TestsEquivalence() bool {
	return slices.ContainsFunc(p.Sentences, func(s *Sentence) bool { return equivalence.In(s.Text) })
}

func (p *Paper) inMethods(wordings []*cue.List) *Sentence {
	sentences := slices.Concat(p.methods(), p.Abstract(Methods|Unlabelled))
	for _, phrases := range wordings {
		if found := First(sentences, func(s *Sentence) bool {
			match, found := phrases.Find(s.Text)
			return found && !stance.SpeaksOfOthers(s.Slice(0, match.To)) && !elsewhere.In(s.Text)
		}); found != nil {
			return found
		}
	}
	return nil
}

// elsewhere marks a sentence that only points to the matter, or that uses it for a calculation.
var elsewhere = cue.Of(`published|described|reported elsewhere|previously, been published, sample size, # % power`)
