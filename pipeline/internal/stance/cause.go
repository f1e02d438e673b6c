package stance

import (
	"strings"

	"paperaudit/pipeline/internal/cue"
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
		protect|protects|protected, induce|induces, promote|promotes, undermine|undermines|undermined, affect|affects|affected, influences|influenced|impacts|impacted, contribute|contributes|contributed to|towards,
		alleviat*|ameliorat*|exacerbate*|aggravate*|suppresses|suppressed|inhibits|inhibited|inhibit|relieves|relieved|relieve|restores|restored|restore|triggers|triggered|drives|mitigate|mitigates|harms`)
	looseCauses = cue.Of(`effective|efficacious|beneficial|ineffective|protective|detrimental|harmful|helpful, is|are|was|were|be ~1 involved, of benefit, successful|useful in|at ~1 reducing|improving|increasing|preventing|lowering, key|important|critical|crucial|central role, dependence of, positively|negatively|adversely impact*,
		improved|reduced|increased|enhanced|decreased|achieved|prevented by !#|about|approximately, appear*|seem*|prove|may ~3 useful|favorable|favourable, advantage|advantages over,
		has|have|had|exert*|show*|demonstrat*|produce*|with|without ~4 effect|effects|impact|influence|benefit|benefits|efficacy, play|plays|played ~4 role|part, due|attributable to, responsible for, because of,
		facilitate|facilitates|facilitated|enable|enables|enabled|helps|helped|regulates|modulates|mediates|mediated|stimulates|produces|produced|confer*|reverses|reversed|eliminates|preserves|preserved|minimi*,
		provide|provides|provided|offer|offers|offered|yields|yielded ~3 benefit*|relief|protection|improvement*|better|greater|advantage*|control, benefit|benefits|benefited from, depend|depends|depended|depending on|upon,
		induced|driven|explained|determined|influenced|modulated|regulated by, be|is|are ~2 cause|causes|determinant*|contributor*|driver*, no ~2 effect|effects|impact|influence|benefit`)
	associations = cue.Of(`associat*|correlat*|relationship*|predict*|linked|link|relation|interrelat*, related to|with, relate|relates to, is|are|was|were|be|as ~4 risk|prognostic factor*, is|are|was|were|be|as ~4 marker*|biomarker*|indicator|indicators|indicative,
		more|less ~1 likely|often|common*|frequent*|prevalent|prone, at increased|higher|high|greater|lower|elevated risk, increased|higher|greater|lower|elevated|reduced|decreased risk|odds|incidence|prevalence, have|had|has|at ?a high|low|particular|reduced, accompanied by, coincid*, odds`)
	differences = cue.Of(`higher|lower|greater|larger|smaller|fewer|better|worse|poorer|longer|shorter|faster|slower|stronger|weaker|highest|lowest|differ|differs|differed|difference|differences|outperform*|
		comparable|elevated|increased|decreased|reduced|improved|declined|rose|fell|superior, compared to|with, was|were|is|are ~1 similar|different, similar !to, more|less ~4 than !#|half|one|two, more|less !than|research|studies|attention|of|so, significant ~1 increase*|decrease*|reduction*|improvement*|change*`)
	// groupDifferences are those that seldom mean anything but that one group differs from another.
	groupDifferences = cue.Of(`higher|lower|poorer|worse|shorter|longer|fewer|differed|differences|difference|elevated|increased|decreased|declined, compared to|with, more|less|greater|better|larger|smaller ~6 than !#|half|one|two,
		was|were|is|are ~1 different, significant|significantly ~1 increase*|decrease*|reduc*|improve*|change*|more|less|greater|better, vary|varies|varied, increase*|decrease*|decline*|reduction*|improvement* ~6 observed|seen|occurred`)

	beforeAdjective   = cue.Of(`a|an|the|of|with|in|for|to|by|at|had|have|has|having|show*|exhibit*|display*|experienc*|report*|their|its|this|these|that|from|on|via|through|no|despite|is|are|was|were|be|been|being|include*|reveal*|demonstrat*|indicate*|reflect*|found|observed|significant|between`)
	afterIntransitive = cue.Of(`in|with|from|by|after|during|over|at|among|as|to|when|similarly|markedly|following|between|for|of|and|or|but|compared|on|across|more|slightly|only|within|throughout|was|were|is|are|than`)
	adverbs           = cue.Of(`significantly|also|markedly|substantially|greatly|further|only|slightly|strongly|statistically|both|considerably|dramatically|independently|directly`)
	modals            = cue.Of(`may|might|could|can|will|would|not|did|does|do|shown|found|appear*|seem*|able|tend*|likely|potential|failed|helps|help|sufficient|enough`)
	softeners         = cue.Of(`suggest*|can|which|means|if|whether|hypothes*|assum*|perceived|believed|reported|felt|said|stated|thought|tend*|model|models|adjust*|variable*|respondents|participants`)
	infinitives       = cue.Of(`to ?further|better|help`)
)

// ReadCause classes a sentence by its causal wording.
func ReadCause(text cue.Text) Cause {
	verb, hasVerb := firstCausalVerb(text)
	loose, hasLoose := looseCauses.Find(text)
	association, associates := assertedAssociation(text)
	cause, hasCause := verb, hasVerb || hasLoose
	if !hasVerb {
		cause = loose
	}
	switch {
	case defers(text), (hasCause || associates) && (opensWith(futureWork, text, cause, association) || opensWith(advice, text, cause, association)):
		return Cause{}
	case associates && (!hasVerb || association.From < verb.From):
		return Cause{Class: Correlational, Words: text.Printed(association)}
	case hasCause && hedges.In(text.Slice(0, cause.To)):
		return Cause{Class: HedgedCausal, Words: text.Printed(cause)}
	case hasCause:
		plain := hasVerb && !associates && !cue.Negated(text, verb) && !softeners.In(text.Slice(0, verb.From)) && !hedges.In(text)
		return Cause{Class: Causal, Words: text.Printed(cause), Plain: plain}
	}
	if difference, differs := groupDifferences.Find(text); differs && !opensWith(advice, text, difference) && !opensWith(futureWork, text, difference) {
		return Cause{Class: Correlational, Words: text.Printed(difference)}
	}
	return Cause{}
}

var (
	deferrals = cue.Of(`remain* to, merit*|deserve*|require*|need*|warrant* ~1 further|additional|confirmation|investigation, should|must|to be ~1 investigated|evaluated|confirmed|elucidated|studied|explored|considered`)
	clauses   = cue.Of(`and|but|although|though|which|while|however|so|thus|therefore`)
)

// defers reports whether the main verb of a sentence puts its subject off: "the effect of X on Y remains to be seen".
func defers(text cue.Text) bool {
	match, found := deferrals.Find(text)
	return found && !clauses.In(text.Before(match, 3)) && !finiteVerbs.In(text.Slice(0, match.From))
}

var finiteVerbs = cue.Of(`is|are|was|were|has|have|had|may|can|suggest*|show*|did`)

var (
	participles = cue.Of(`associated|related|linked|predicting`)
	beforeMain  = cue.Of(`is|are|was|were|be|been|being|not|remain*|found|appear*|seem*|and|but|nor`)
)

// assertedAssociation passes over one that only names a thing, as in "the costs associated with care are high".
func assertedAssociation(text cue.Text) (cue.Match, bool) {
	for match := range associations.All(text) {
		if !participles.IsAt(text, match.From) || strings.HasSuffix(text.At(match.From-1), "ly") || beforeMain.In(text.Slice(match.From-3, match.From)) {
			return match, true
		}
	}
	return cue.Match{}, false
}

// opensWith reports whether one of the list's phrases comes before all the matches that were made.
func opensWith(list *cue.List, text cue.Text, matches ...cue.Match) bool {
	first, found := list.Find(text)
	for _, match := range matches {
		found = found && (match.To == 0 || first.From <= match.From)
	}
	return found
}

func firstCausalVerb(text cue.Text) (cue.Match, bool) {
	for i, word := range text.Words {
		if word.Aside {
			continue
		}
		if match, found := causalVerbs.At(text, i); found && actsAsVerb(text, match) {
			return match, true
		}
		if match, found := changeVerbs.At(text, i); found && actsAsVerb(text, match) && hasObject(text, match) {
			return match, true
		}
	}
	return cue.Match{}, false
}

// actsAsVerb tells "walking reduced pain" from "had reduced pain" and from the purpose in "efforts to reduce pain".
func actsAsVerb(text cue.Text, match cue.Match) bool {
	previous := match.From - 1
	for adverbs.IsAt(text, previous) {
		previous--
	}
	switch {
	case previous < 0:
		return false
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
	return !word.Pause && !word.Aside && !word.IsNumber() && !afterIntransitive.IsAt(text, next)
}

var questions = cue.Of(`^do|does|did|can|is|are|how|what|why|which|who|when, factors|determinants|predictors|variables`)

// Asserts reports whether a title is a statement, and not a question or the name of a subject.
func Asserts(title cue.Text) bool { return !questions.In(title) && !strings.Contains(title.Raw, "?") }

// Compares reports whether a sentence speaks of a difference, an association or an effect.
func Compares(text cue.Text) bool { return differences.In(text) || ReadCause(text).Class != NoRelation }
