package stance

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
)

// CauseClass is the strength of the link that a sentence asserts.
type CauseClass int

// The classes, as in the literature on causal language in research conclusions.
const (
	NoRelation CauseClass = iota
	Causal
	HedgedCausal
	Correlational
)

// Cause is what a sentence says of cause and effect.
type Cause struct {
	Class CauseClass
	// Words are those that decided the class, as printed.
	Words string
	// Plain is set when no reader could take the words for anything but an unhedged statement that one thing changes another.
	Plain bool
}

var (
	// changeVerbs are causal with an object ("reduced pain"), and merely descriptive without ("pain was reduced").
	changeVerbs = cue.Of(`increase|increases|increased|decrease|decreases|decreased|reduce|reduces|reduced|improve|improves|improved|lowers|lowered|raise|raises|raised|
		enhance|enhances|enhanced|worsen|worsens|worsened|shorten|shortens|shortened|prolong|prolongs|prolonged|impair|impairs|impaired|alter|alters|altered|elevate|elevates|elevated|
		attenuate|attenuates|attenuated|delay|delays|delayed|accelerate|accelerates|accelerated|diminish|diminishes|diminished|modify|modifies|modified|slows|slowed|doubles|boost*|strengthens|weakens,
		may|might|could|can|to|not|significantly lower|change|limit|slow|benefit|impact|influence|control`)
	causalVerbs = cue.Of(`causes|caused|causing, can|may|might|could|not|to cause, lead|leads|led|leading to, result|resulted|resulting in, results in !a|the|this|our|patients, prevent|prevents|prevented,
		protect|protects|protected, induce|induces, promote|promotes|promoted, undermine|undermines|undermined, affect|affects|affected, influences|influenced|impacts|impacted, contribute|contributes|contributed ?more|most|significantly|substantially to|towards,
		alleviat*|ameliorat*|exacerbate*|aggravate*|suppresses|suppressed|inhibits|inhibited|inhibit|relieves|relieved|relieve|restores|restored|restore|triggers|triggered|drives|mitigate|mitigates|harms`)
	// milderVerbs are causal too, but have other senses, so they never make a sentence plain.
	milderVerbs = cue.Of(`suppress|predispose*|precipitates|attenuat*|accelerat*|counteract*|abolish*|augment*|disrupt*|compromises|potentiat*|stimulate|stimulated|activates|activated|normali*|stabili*|optimi*|
		upregulat*|downregulat*|regulate|modulate|modulated|mediate|avert|averts|avoids|enhanc*|hinder*|hamper*|impede*|foster|fosters|elicit|elicits|elicited|evoke*|confer|confers|conferred|translate|translates|translated|exert|exerts|exerted,
		may|might|could|can help|aid|assist|facilitate|enable|explain|produce|reverse|drive|trigger|preserve|maintain|alleviate`)
	looseCauses = cue.Of(`effective|efficacious|beneficial|ineffective|protective|detrimental|harmful|helpful, is|are|was|were|be ~1 involved, of benefit, successful|useful in|at ~1 reducing|improving|increasing|preventing|lowering, key|important|critical|crucial|central role, positively|negatively|adversely impact*,
		improved|reduced|increased|enhanced|decreased|achieved|prevented by !#|about|approximately, appear*|seem*|prove|may ~3 useful|favorable|favourable, advantage|advantages over,
		has|have|had|exert*|show*|demonstrat*|produce*|with|without ~4 effect|effects|impact|influence|benefit|benefits|efficacy, play|plays|played ~4 role|part, due|attributable to, responsible for, because of,
		facilitate|facilitates|facilitated|enable|enables|enabled|helps|helped|regulates|modulates|mediates|mediated|stimulates|produces|produced|confer*|reverses|reversed|eliminates|preserves|preserved|minimi*,
		provide|provides|provided|offer|offers|offered|yields|yielded ~3 benefit*|relief|protection|improvement*|better|greater|advantage*|control, benefit|benefits|benefited from, depend|depends|depended|depending on|upon,
		induced|driven|explained|determined|influenced|modulated|regulated by, be|is|are ~2 cause|causes|determinant*|contributor*|driver*, no ~3 effect|effects|impact|influence|benefit,
		effect|effects|impact|influence of ~9 on, effect|effects|impact on, favorable|favourable|positive|negative|adverse|differential|therapeutic|inhibitory|direct effect|impact|influence, benefit|benefits of|to, thereby, is|are|was|were|be ~1 crucial|critical|central|fundamental|key for|in, strategy|approach|way|means|method|alternative|option|tool to reduce|improve|prevent|lower|increase, in reducing|improving|preventing|lowering, underlie|underlies, the cause of, be|is|are ?the|a result|consequence of, contribution|contributions, dependent on|upon`)
	associations = cue.Of(`associat*|correlat*|relationship*|predict*|linked|link|relation|interrelat*, related to|with, prognostic role|value|significance|factor|factors, ^risk factors, important|independent|major|main|modifiable|significant risk factor*, is|are ~1 at risk, relate|relates to, is|are|was|were|be|as ~4 risk|prognostic factor*, is|are|was|were|be|as ~4 marker*|biomarker*|indicator|indicators|indicative,
		more|less ~1 likely|often|common*|frequent*|prevalent|prone, at increased|higher|high|greater|lower|elevated risk, increased|higher|greater|lower|elevated|reduced|decreased risk|odds|incidence|prevalence, have|had|has|at ?a high|low|particular|reduced, accompanied by, coincid*, odds`)
	differences = cue.Of(`higher|lower|greater|larger|smaller|fewer|better|worse|poorer|longer|shorter|faster|slower|stronger|weaker|highest|lowest|differ|differs|differed|difference|differences|outperform*|
		comparable|elevated|increased|decreased|reduced|improved|declined|rose|fell|superior, compared to|with, was|were|is|are ~1 similar|different, similar !to, more|less ~4 than !#|half|one|two, more|less !than|research|studies|attention|of|so, significant ~1 increase*|decrease*|reduction*|improvement*|change*`)
	// groupDifferences are those that seldom mean anything but that one group differs from another.
	groupDifferences = cue.Of(`higher|lower|poorer|worse|shorter|longer|fewer|differed|differences|difference|elevated|increased|decreased|declined, compared to|with, more|less|greater|better|larger|smaller|younger|older|earlier|later|faster|slower ~6 than !#|half|one|two,
		was|were|is|are ~1 different, significant|significantly ~1 increase*|decrease*|reduc*|improve*|change*|more|less|greater|better, vary|varies|varied, increase*|decrease*|decline*|reduction*|improvement* ~6 observed|seen|occurred,
		differ|differs, is|are|was|were|be ~2 more|less|greater|larger|smaller|highest|lowest|better, had|have|has|experienced|showed|exhibit* ~1 more|less|greater|larger|smaller|better, there ~4 increase|decrease|reduction|decline|improvement*,
		tend|tends|tended to, than in|those|among|for`)

	beforeAdjective   = cue.Of(`a|an|the|of|with|in|for|to|by|at|had|have|has|having|show*|exhibit*|display*|experienc*|report*|their|its|this|these|that|from|on|via|through|no|despite|is|are|was|were|be|been|being|include*|reveal*|demonstrat*|indicate*|reflect*|found|observed|identified|significant|between`)
	afterIntransitive = cue.Of(`in|with|from|by|after|during|over|at|among|as|to|when|similarly|markedly|following|between|for|of|and|or|but|compared|on|across|more|slightly|only|within|throughout|was|were|is|are|than`)
	adverbs           = cue.Of(`significantly|also|markedly|substantially|greatly|further|only|slightly|strongly|statistically|both|considerably|dramatically|independently|directly`)
	modals            = cue.Of(`may|might|could|can|will|would|not|did|does|do|shown|found|appear*|seem*|able|tend*|likely|potential|failed|helps|help|sufficient|enough`)
	softeners         = cue.Of(`suggest*|can|which|means|if|whether|hypothes*|assum*|perceived|believed|reported|felt|said|stated|thought|tend*|model|models|adjust*|variable*|respondents|participants`)
	perfects          = cue.Of(`has|have|had contributed|led|resulted|caused`)
	infinitives       = cue.Of(`to ?further|better|help`)
)

// ReadCause classes a sentence by the causal wording of its main clause or, if that has none, of the whole.
func ReadCause(text cue.Text) Cause {
	main := mainClause(text)
	if defers(main) {
		return Cause{}
	}
	cause, decided := readClause(main)
	if !decided && len(main.Words) < len(text.Words) {
		cause, _ = readClause(text)
	}
	// What is plain must be so in the whole sentence, whatever its main clause says.
	verb, hasVerb := firstCausalVerb(text)
	cause.Plain = cause.Class == Causal && hasVerb && cause.Words == text.Printed(verb) && !milderVerbs.IsAt(text, verb.From) &&
		!associations.In(text) && !cue.Negated(text, verb) && !softeners.In(text.Slice(0, verb.From)) && !hedges.In(text)
	return cause
}

// readClause weighs the cues against each other. It has decided nothing if it met none.
func readClause(text cue.Text) (cause Cause, decided bool) {
	causal, hasVerb := firstCausalVerb(text)
	hasCause := hasVerb
	if !hasVerb {
		causal, hasCause = looseCause(text)
	}
	association, associates := assertedAssociation(text)
	difference, differs := groupDifferences.Find(text)
	switch {
	case !hasCause && !associates && !differs:
		return Cause{}, false
	case urgesBefore(text, causal, association, difference):
		return Cause{}, true
	case associates && (!hasVerb || association.From < causal.From):
		return Cause{Class: Correlational, Words: text.Printed(association)}, true
	case hasCause && doubts.In(text.Slice(0, causal.To)):
		return Cause{Class: HedgedCausal, Words: text.Printed(causal)}, true
	case hasCause:
		return Cause{Class: Causal, Words: text.Printed(causal)}, true
	}
	return Cause{Class: Correlational, Words: text.Printed(difference)}, true
}

var (
	// doubts hedge a cause. Unlike [hedges] they leave out "potentially" and "promising", which mostly qualify a noun.
	doubts = cue.Of(`may|might|could|possibly|probably|perhaps|presumably|would|seem*|appear|appears|appeared, potential to|for, potential ~1 role|benefit*|effect*, potentially reduc*|improv*|prevent*|lead*|contribut*|increas*, is|are|was|were|most ?very likely|unlikely|possible, likely to be|due, likely cause*|contribut*`)
	// givesReason is cause only where it is what the sentence asserts: "the rise is due to", but not "admissions due to falls".
	givesReason = cue.Of(`due|attributable to, because of`)
	// namedEffects are only a topic in a heading, or where the sentence is about studying them.
	namedEffects = cue.Of(`effect|effects|impact|influence of|on`)
	enquiries    = cue.Of(`studies|research|investigat*|examin*|evaluat*|assess*|merit*|estimat*|determine|understand*|unclear|unknown`)
)

func looseCause(text cue.Text) (cue.Match, bool) {
	for match := range looseCauses.All(text) {
		if givesReason.IsAt(text, match.From) && !followsCopula(text, match) || namedEffects.IsAt(text, match.From) && (match.From == 0 || enquiries.In(text)) {
			continue
		}
		return match, true
	}
	return cue.Match{}, false
}

var (
	participles = cue.Of(`associated|related|linked|predicting`)
	copulas     = cue.Of(`is|are|was|were|be|been|being|not|remain*|found|appear*|seem*|and|but|nor`)
	linkNouns   = cue.Of(`association|associations|relationship|relationships|relation|correlation|correlations|correlates|link|prediction`)
	assertions  = cue.Of(`there|found|find|observed|show*|reveal*|suggest*|indicat*|demonstrat*|support*|confirm*|identif*|evidence|no|exist*|significant*|strong*|positive|negative|inverse|independent*|has|have|had|detected|seen|was|were`)
)

func followsCopula(text cue.Text, match cue.Match) bool {
	return strings.HasSuffix(text.At(match.From-1), "ly") || copulas.In(text.Slice(match.From-4, match.From))
}

// assertedAssociation passes over one that is only named, as in "the costs associated with care" and "this association needs study".
func assertedAssociation(text cue.Text) (cue.Match, bool) {
	for match := range associations.All(text) {
		onlyNames := linkNouns.IsAt(text, match.From) && (deferrals.In(text) || advice.In(text)) && !assertions.In(text)
		if participles.IsAt(text, match.From) && !followsCopula(text, match) || onlyNames {
			continue
		}
		return match, true
	}
	return cue.Match{}, false
}

func firstCausalVerb(text cue.Text) (cue.Match, bool) {
	for i, word := range text.Words {
		if word.Aside || strings.HasSuffix(text.Raw[:word.Start], "-") {
			continue
		}
		if match, found := causalVerbs.At(text, i); found && (actsAsVerb(text, match) || perfects.IsAt(text, i-1)) {
			return match, true
		}
		if match, found := milderVerbs.At(text, i); found && actsAsVerb(text, match) && hasObject(text, match) && !isNounForm(word.Text) {
			return match, true
		}
		if match, found := changeVerbs.At(text, i); found && actsAsVerb(text, match) && hasObject(text, match) {
			return match, true
		}
	}
	return cue.Match{}, false
}

func isNounForm(word string) bool {
	endings := []string{"ion", "ions", "ment", "ments", "ing", "ity", "or", "er"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// actsAsVerb tells "walking reduced pain" from "had reduced pain" and from the purpose in "efforts to reduce pain".
func actsAsVerb(text cue.Text, match cue.Match) bool {
	previous := match.From - 1
	for adverbs.IsAt(text, previous) {
		previous--
	}
	switch {
	case previous < 0, text.Words[previous+1].Pause && strings.HasSuffix(text.At(match.From), "ed") &&
		!strings.Contains(text.Raw[:text.Words[previous].Start], ","):
		return false // A lone comma does not part a subject from its verb: "in women, increased weight was".
	case infinitives.IsAt(text, match.From):
		return modals.IsAt(text, previous)
	case text.At(previous) == "to":
		return modals.IsAt(text, previous-1)
	case text.At(match.To) == "by":
		return true
	}
	return !beforeAdjective.IsAt(text, previous)
}

func hasObject(text cue.Text, match cue.Match) bool {
	next := match.To
	for adverbs.IsAt(text, next) {
		next++
	}
	if next >= len(text.Words) {
		return false
	}
	word := text.Words[next]
	isAmount := word.IsNumber() && !strings.HasPrefix(text.Raw[word.End:], "-") // "24-h pressure" is an object.
	return !word.Pause && !word.Aside && !isAmount && !afterIntransitive.IsAt(text, next)
}

var questions = cue.Of(`^do|does|did|can|is|are|how|what|why|which|who|when, factors|determinants|predictors|variables`)

// Asserts reports whether a title is a statement, and not a question or the name of a subject.
func Asserts(title cue.Text) bool { return !questions.In(title) && !strings.Contains(title.Raw, "?") }

// Compares reports whether a sentence speaks of a difference, an association or an effect.
func Compares(text cue.Text) bool { return differences.In(text) || ReadCause(text).Class != NoRelation }
