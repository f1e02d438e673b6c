package study

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
)

// Mention is something that the paper names, with the sentence that names it.
type Mention struct {
	Name  string
	Shown *Sentence
	// Cue is the words of Shown that name it.
	Cue cue.Match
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
			match, _ := rule.phrases.Affirmed(shown.Text)
			found = append(found, Mention{rule.name, shown, match})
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

func (p *Paper) inMethods(lists []*cue.List) *Sentence {
	sentences := slices.Concat(p.methods(), p.Abstract(Methods|Unlabelled))
	for _, phrases := range lists {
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

// strengths and rebuttals stand among limitations, and are none.
var strengths = cue.Of(`strength|strengths|advantage|advantages, despite ~2 limitations, ^nevertheless|nonetheless|notwithstanding, in conclusion|summary,
	minimal|negligible ~2 impact|effect|bias, cannot|not|unlikely ?to be explained, to limit|minimi*|avoid|overcome ~3 influence|bias|this|these|confound*, is|was appropriate`)

var inPassing = cue.Of(`due|owing to ~1 limitation*, because of ~1 limitation*`)

// Limitations returns the sentences in which the authors name a weakness of their own work.
func (p *Paper) Limitations() (found []*Sentence) {
	var passage *Sentence // The latest sentence to speak of limitations; its paragraph is taken to go on with them.
	for _, sentence := range p.Body(Discussion | Conclusion | Unlabelled | Results) {
		headed := stance.NamesLimitations(sentence.Heading)
		isOnOwnWork := sentence.Part&(Discussion|Conclusion) != 0 || ownWork.In(sentence.Text)
		if stance.NamesLimitations(sentence.Text) && !stance.SpeaksOfOthers(sentence.Text) && !inPassing.In(sentence.Text) && isOnOwnWork {
			passage = sentence
		}
		needed := stance.PlainAdmission
		if headed || passage != nil && (passage.Block == sentence.Block || passage.Index == sentence.Index-1) {
			needed = stance.PossibleAdmission
		} else if sentence.Part&(Discussion|Conclusion) == 0 || stance.Cites(sentence.Text) {
			continue
		}
		if stance.ReadAdmission(sentence.Text) >= needed && !stance.AnnouncesLimitations(sentence.Text) &&
			!strengths.In(sentence.Text) && !stance.IsFutureWork(sentence.Text) {
			found = append(found, sentence)
		}
	}
	return found
}

// Definition is a term that the paper defines.
type Definition struct {
	Term string
	// Coined is set when the authors give the name themselves.
	Coined bool
	Shown  *Sentence
}

var (
	definedAfter  = cue.Of(`was|were|is|are ?operationally|here defined as, refers to`)
	definedWithin = cue.Of(`we|i define|defined ~6 as, ^by ~5 we|i mean`)
	coinedAfter   = cue.Of(`we|i call|term ~3 the|a|an, we|i refer to ~4 as, what we|i call|term`)
	notInTerm     = cue.Of(`this|these|it|they|that|which|who|and|or|if|when|as|was|were|is|are|we|their|while|each|one|endpoint|outcome|outcomes|#`)
	articles      = cue.Of(`a|an|the`)
)

// Definitions lists the terms that the paper defines in so many words, each once.
func (p *Paper) Definitions() (found []Definition) {
	const longestTerm = 6
	for _, sentence := range p.Body(Introduction | Methods | Unlabelled | Results) {
		term, coined := definedTerm(sentence.Text)
		if articles.IsAt(sentence.Text, term.From) {
			term.From++
		}
		for term.To > term.From && sentence.Words[term.To-1].Aside {
			term.To--
		}
		words := sentence.Slice(term.From, term.To)
		breaksOff := func(w cue.Word) bool { return w.Pause || w.Aside }
		if len(words.Words) == 0 || len(words.Words) > longestTerm || notInTerm.In(words) || slices.ContainsFunc(words.Words[1:], breaksOff) {
			continue
		}
		name := sentence.Printed(term)
		if !slices.ContainsFunc(found, func(d Definition) bool { return strings.EqualFold(d.Term, name) }) {
			found = append(found, Definition{name, coined, sentence})
		}
	}
	return found
}

func definedTerm(text cue.Text) (term cue.Match, coined bool) {
	if match, found := definedAfter.Find(text); found {
		return cue.Match{From: match.From - len(text.Before(match, match.From).Words), To: match.From}, false
	}
	if match, found := definedWithin.Find(text); found {
		if text.At(match.From) == "by" {
			return cue.Match{From: 1, To: match.To - 2}, true
		}
		return cue.Match{From: match.From + 2, To: match.To - 1}, false
	}
	if match, found := coinedAfter.Find(text); found {
		end := match.To
		for end < len(text.Words) && !text.Words[end].Pause && !text.Words[end].Aside {
			end++
		}
		return cue.Match{From: match.To, To: end}, true
	}
	return cue.Match{}, false
}
