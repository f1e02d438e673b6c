package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
)

// anchor is a word or two that compares.
type anchor struct {
	cue.Match
	kind anchorKind
	// sign is +1 for more or better, −1 for less or worse, and 0 where the words do not say.
	sign int
	// ofWorth is set when the sign says better or worse, and not more or less.
	ofWorth bool
}

type anchorKind int

const (
	// comparative sets one group above another: "higher".
	comparative anchorKind = iota
	changeVerb
	changeNoun
	// differenceNoun takes its outcome after it: "a difference in pain".
	differenceNoun
	// predicate takes its outcome before it: "pain was similar".
	predicate
	relation
)

func (a anchor) isNoun() bool { return a.kind == changeNoun || a.kind == differenceNoun }

func (a anchor) isComparative() bool { return a.kind == comparative }

func (a anchor) isChange() bool { return a.kind == changeVerb || a.kind == changeNoun }

// anchorWords are tried in order.
var anchorWords = []struct {
	anchor
	words *cue.List
}{
	{anchor{kind: comparative, sign: +1, ofWorth: true}, cue.Of(`better|superior, more effective|effectively|efficacious|favourable|favorable|beneficial|successful, outperformed`)},
	{anchor{kind: comparative, sign: -1, ofWorth: true}, cue.Of(`worse|poorer|inferior, less effective|effectively|efficacious|favourable|favorable|beneficial|successful`)},
	{anchor{kind: comparative, sign: +1}, cue.Of(`higher|greater|larger|bigger|stronger|heavier|highest|longest|faster|quicker|thicker|deeper|wider|steeper|exceeded|commoner,
longer, above that|those, twice that|those, later than, later in|at|with ~6 than|compared,
		more !than|than ?likely|often|frequently|frequent|common|commonly|pronounced|prevalent|marked|rapidly|rapid|quickly|severe|intense|evident|substantially|robust, twice as ?likely|high|many|often`)},
	{anchor{kind: comparative, sign: -1}, cue.Of(`lower !limb|limbs|extremity|extremities|back|body|leg|respiratory|urinary|abdominal|limit|bound, smaller|fewer|shorter|weaker|lowest|smallest|shortest|slower|thinner|lighter|milder|sooner|lesser|rarer,
		earlier than|in|with, below that|those, less ?likely|often|frequently|frequent|common|commonly|pronounced|prevalent|marked|severe|intense, more slowly`)},
	{anchor{kind: changeVerb, sign: +1, ofWorth: true}, cue.Of(`improved|improves|improve|improving|ameliorated|alleviated|alleviating|relieved|relieving|benefited`)},
	{anchor{kind: changeVerb, sign: -1, ofWorth: true}, cue.Of(`worsened|worsens|deteriorated|impaired|aggravated|exacerbated`)},
	{anchor{kind: changeNoun, sign: +1, ofWorth: true}, cue.Of(`improvement|improvements|benefit|benefits|advantage|advantages|superiority|amelioration`)},
	{anchor{kind: changeNoun, sign: -1, ofWorth: true}, cue.Of(`worsening|deterioration`)},
	{anchor{kind: changeVerb, sign: +1}, cue.Of(`increased|increasing|rose|raised|raises|elevated|enhanced|enhances|enhance|prolonged|prolongs|lengthened|doubled|augmented|upregulated|boosted|gained|promoted|delayed !type|onset|recall`)},
	{anchor{kind: changeVerb, sign: -1}, cue.Of(`decreased|decreasing|reduced|reduces|reduce|reducing|declined|lowered|lowers|preventing|fell !asleep, dropped !out, shortened|shortens|attenuated|attenuates|diminished|suppressed|inhibited|prevented|prevents|halved|downregulated|blunted|lessened|abolished`)},
	{anchor{kind: changeNoun, sign: +1}, cue.Of(`increase|increases|rise|elevation|elevations|enhancement|increment|prolongation, gains`)},
	{anchor{kind: changeNoun, sign: -1}, cue.Of(`decrease|decreases|reduction|reductions|decline|declines|decrement|attenuation, drop|fall in|of`)},
	{anchor{kind: relation}, cue.Of(`associated|correlated|related|linked|correlates|unrelated with|to, association|associations|correlation|correlations|relationship|relationships|relation between|of|with, predicted|predicts,
		predictor|predictors of|for, risk factor|factors for`)},
	{anchor{kind: differenceNoun}, cue.Of(`difference|differences|interaction|interactions|influence, impact !of, effect|effects !size|sizes`)},
	{anchor{kind: predicate}, cue.Of(`differ|differs|differed|different|similar|similarly|comparable|equivalent|identical|equal|equally|unchanged|unaffected|affected|affect|altered|alter|changed|influenced|varied|stable|noninferior|evenly, the same, as effective|efficacious as`)},
}

var (
	// notAnchors begin with an anchor's word and compare nothing.
	notAnchors = cue.Of(`more|less|greater|higher|lower|fewer|longer|shorter than #|one|two|three|half|or, or more|less|greater|higher|longer|equal, no longer, side|adverse|fixed|random|mixed|ceiling effect|effects,
		^similarly, similar to previous|other|earlier, at|in|from|with|of|for|the|two|three|four different, higher|lower scores|score|values indicat*|represent*|reflect*|mean`)
	infinitive = cue.Of(`not|to|significantly|can|may|also`)
)

var plainDegrees = map[string]int{"high": +1, "later": +1, "low": -1, "earlier": -1}

func (s *sentence) findAnchors() (anchors []anchor) {
	for at := 0; at < len(s.Words); at++ {
		if match, found := notAnchors.At(s.Text.Text, at); found {
			at = match.To - 1
		} else if found, ok := s.anchorAt(at); ok {
			anchors, at = append(anchors, found), found.To-1
		}
	}
	return anchors
}

func (s *sentence) anchorAt(at int) (anchor, bool) {
	// The words of a quoted question compare nothing.
	if before := s.Raw[:s.Words[at].Start]; s.claimed[at] || strings.LastIndex(before, "“") > strings.LastIndex(before, "”") && strings.Contains(s.Raw, "?”") {
		return anchor{}, false
	}
	// "Significantly low" compares, where "low" alone does not.
	if sign := plainDegrees[s.At(at)]; sign != 0 && s.At(at-1) == "significantly" && !s.Joined(at+1) {
		return anchor{Match: cue.Match{From: at, To: at + 1}, kind: comparative, sign: sign}, true
	}
	for _, candidate := range anchorWords {
		match, found := candidate.words.At(s.Text.Text, at)
		if !found {
			continue
		}
		a := candidate.anchor
		// Only "more likely" and its like are two words. The other phrases look ahead to what is not theirs.
		if a.Match = match; a.kind != relation && !slices.Contains([]string{"more", "less", "the", "twice"}, s.At(at)) {
			a.To = at + 1
		}
		if a.kind == changeNoun && strings.Contains(s.At(at), "crease") && infinitive.IsAt(s.Text.Text, at-1) {
			a.kind = changeVerb
		}
		if a.kind == differenceNoun && strings.HasPrefix(s.At(at), "i") && infinitive.IsAt(s.Text.Text, at-1) {
			a.kind = predicate // "did not influence"
		}
		return a, !s.Joined(a.To) && (!s.Joined(at) || s.At(at-1) == "group" || s.At(at-1) == "fold")
	}
	return anchor{}, false
}
