package shown

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

var (
	// ofOneArm and ofArms tell a change over time from a comparison of changes.
	ofOneArm = cue.Of(`paired|intragroup, within ~1 group*|arm*|subject*, within the ~3 group|arm,
		from|than|to|with|over|versus|vs ?the|their|at baseline|pretest|pre|before, from # ~6 to #, in both|all|each ~2 groups|arms|group,
		both ~1 groups|arms improved|increased|decreased, over time, effect of|for time, time effect,
		between # min|minutes|h|hours|days|weeks|months ~3 and #, from mid ~1 to`)
	ofArms = cue.Of(`between ~4 groups|arms|group|conditions|treatments, intergroup|interaction|placebo|versus|vs|favour*|favor*|superior*, group difference*,
		than|compared|relative|comparison ~1 !baseline|pre|before|pretest ~6 group|groups|arm|arms|control|controls|care, odds|hazard|risk ratio,
		factor group|condition|treatment, main effect of|for group|condition|treatment,
		comparing ~8 two ?treatment groups|arms|treatments|programs|programmes, significantly greater|larger|smaller for|in|with`)
	setsAgainst   = cue.Of(`than, compared with|to !baseline|pre|pretest|before`)
	namesSubgroup = cue.Of(`subgroup*|subset*, sub group*, sensitivity analys*, analysis|analyses ~1 restricted|limited`)
	ofSubgroups   = cue.Of(`subgroup*|subset*|subsample*|exploratory|stratum|strata, sub group*, post hoc subgroup|analys*, per protocol,
		looked|looking|considered|considering|analysed|analyzed only`)
	// ofSome opens words on whom a result is of, and ofAll says that they are everybody or an arm.
	ofSome = cue.Of(`^among, ^in|for women|men|girls|boys|older|younger|those,
		^in|for ?the patients|participants|subjects|children|adults with|who|aged|under|over,
		^for ?the !the ~1 patients|participants|subjects|children`)
	ofAll = cue.Of(`all|both|these|randomi*|enrolled|group|groups|arm|arms|outcomes|endpoints, ^among ?the #`)
	// An interaction with anything but time says in whom a treatment worked.
	interacts = cue.Of(`interaction between ~4 and`)
	ofTime    = cue.Of(`time*|visit*|week*|session*|occasion*|phase*|month*|day|days|period*|assessment*`)

	ofBaseline = cue.Of(`at ?the baseline|entry|randomi*|enrol*|pretest, at pre test, ^preoperatively, ^the baseline, sociodemographic|demographic data,
		baseline|demographic|pretreatment ~1 characteristic*|values|variables|data|scores|differences,
		before ?the intervention|treatment, in|on|regarding ?terms ?of ?mean age`)
	ofMakeUp = cue.Of(`difference* ~2 in ?their gender|sex|age !at|of|related|specific|adjusted`)
	ofChange = cue.Of(`change*|improve*|decreas*|increas*|reduc*|after|from|fell|rose|post|posttest|follow`)
)

func isOfBaseline(text cue.Text) bool {
	return ofBaseline.In(text) && !ofChange.In(text) || ofMakeUp.In(text)
}

// comparesArms reports whether a clause says that groups are compared, or sets one arm against another by name.
func (s *Shown) comparesArms(clause cue.Text) bool {
	return ofArms.In(clause) || s.assigned && setsAgainst.In(clause) && len(arms.Named(s.arms.Mentions(phrase.Read(clause.Raw)))) > 1
}

// opensOnSome finds the "Among night workers," that is neither an arm nor the people whom the title names.
func (s *Shown) opensOnSome(text cue.Text) bool {
	if !ofSome.In(text) {
		return false
	}
	const longest = 8
	end := 2
	for end < min(longest, len(text.Words)) && !text.Words[end].Pause {
		end++
	}
	opening := stretch(text, 0, min(end, len(text.Words)))
	stems := s.subjectOf(opening)
	isTitled := len(stems) > 0 && len(study.Shared(stems, s.title)) == len(stems)
	return !ofAll.In(opening) && !isTitled && (!givenArm.In(opening) || len(s.arms.Mentions(phrase.Read(opening.Raw))) == 0)
}

var givenArm = cue.Of(`given|receiv*|assigned|allocated|treated|taking|took|on|underwent`)

func (s *Shown) scopeOf(clause, sentence cue.Text) Scope {
	switch {
	case namesSubgroup.In(sentence) && (s.intervenes || s.pools):
		return Subgroup
	case !s.intervenes:
		return Overall
	case ofSubgroups.In(sentence) || s.opensOnSome(sentence) || s.opensOnSome(clause) || interacts.In(clause) && !ofTime.In(clause):
		return Subgroup
	case ofOneArm.In(clause) && !s.comparesArms(clause):
		return WithinArm
	}
	return Overall
}
