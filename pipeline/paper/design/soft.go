package design

import (
	"cmp"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

var (
	mainOutcome = cue.Of(`primary|main|principal ~2 outcome*|endpoint*|end|measure|variable`)
	secondary   = cue.Of(`secondary`)
	selfReports = cue.Of(`self report*|rated|assessed|rating, patient|parent|participant reported|rated, questionnaire*|diary|diaries|satisfaction|pain|
		nausea|fatigue|anxiety|depressive|depression|distress|wellbeing|comfort|discomfort|itch*|craving|loneliness|vas|nrs|qol|hrqol,
		subjective !ranking|rating|grading|scale|score|scoring|assessment|evaluation,
		quality of life, visual analog*, well being, sleep quality, symptom* score*|severity|scale, perceived stress|exertion,
		inventory|womac|koos|oswestry|phq|bdi|hads|psqi|promis|sf, eq 5, self efficacy|esteem`)
	bySelfReport = way{name: "reported by the participants", unless: secondary, words: cue.Of(`self report* outcome*, outcome* ~4 self report*,
		rely|relied|reliance ~1 on self report*`)}
	answered   = cue.Of(`questionnaire*, self report*`)
	rated      = cue.Of(assessors + `|rating|rated|graded|ranking|clinician*|physician*|investigator*|clinical`)
	judgements = cue.Of(`rating|rated|graded|grading, global ~1 grade|assessment, investigator|clinician|physician|observer assessed|reported|global,
		clinical global|cure|improvement|success,
		score|scores|scale`)
)

func onMainOutcome(paper *study.Paper) []*study.Sentence {
	return lists.Filter(paper.Sentences, func(s *study.Sentence) bool { return s.Part&settingOut != 0 && mainOutcome.In(s.Text) && isOwn(s) })
}

// NamesMainOutcome reports whether the methods put some outcome first.
func NamesMainOutcome(paper *study.Paper) bool { return len(onMainOutcome(paper)) > 0 }

// Soft are the outcomes that knowing the group can sway: one that participants report, and one that somebody rates.
type Soft struct{ SelfReported, Judged *Said }

// SoftOutcomes looks at the primary outcome, or at the abstract where the paper names none.
func SoftOutcomes(paper *study.Paper) (soft Soft) {
	sentences := onMainOutcome(paper)
	if len(sentences) == 0 {
		sentences = paper.Abstract(settingOut | study.Results)
	}
	first := func(how string, words *cue.List) *Said {
		for _, s := range sentences {
			text := s.Text
			main, _ := mainOutcome.Find(text)
			if other, found := secondary.Find(text); found && other.From > main.From {
				text = text.Slice(0, other.From)
			}
			if match, found := words.Find(text); found {
				return saidIn(s, match, study.Yes, how)
			}
		}
		return nil
	}
	soft = Soft{cmp.Or(first(bySelfReport.name, selfReports), find(paper, lookingBack, study.Yes, bySelfReport)), first("a matter of judgement", judgements)}
	// A scale that nobody is said to rate is the participants' own, if the abstract has them answer questionnaires.
	if soft.SelfReported == nil && soft.Judged != nil && !rated.In(soft.Judged.In.Text) {
		sentences = paper.Abstract(settingOut)
		soft.SelfReported = first(bySelfReport.name, answered)
	}
	return soft
}
