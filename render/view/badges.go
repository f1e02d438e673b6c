package view

import (
	"cmp"
	"strconv"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Tone names a colour of the stylesheet. It always goes with a word or a number.
type Tone string

// The tones, from best to worst, and then those that are no judgement.
const (
	Best     Tone = "best"
	Good     Tone = "good"
	Middling Tone = "middling"
	Poor     Tone = "poor"
	Worst    Tone = "worst"
	Neutral  Tone = "neutral"
	// Unknown is drawn hollow and dashed, so that what was not judged never looks like a pass.
	Unknown Tone = "unknown"
	// Asking is drawn hollow, since a query is no fault and no pass.
	Asking Tone = "asking"
	// A direction is neither good nor bad, so it has colours of its own.
	toneUp   Tone = "up"
	toneDown Tone = "down"
)

// Badge is a word or a number in a colour.
type Badge struct {
	Label string
	Tone  Tone
}

// Badge shows a label in this tone.
func (t Tone) Badge(label string) Badge { return Badge{label, t} }

// Palette colours the values of one scale. A value that it leaves out is Unknown.
type Palette[S ~string] map[S]Tone

// Badge shows a value in words, and in its colour.
func (p Palette[S]) Badge(value S) Badge {
	return Badge{Label: Label(value), Tone: cmp.Or(p[value], Unknown)}
}

// The palettes of a record's scales.
var (
	Ratings = Palette[schemas.Rating]{
		schemas.RatingStrong: Best, schemas.RatingAdequate: Good, schemas.RatingPartial: Middling,
		schemas.RatingWeak: Poor, schemas.RatingUnsupported: Worst, schemas.RatingNotApplicable: Neutral,
	}
	Verdicts = Palette[schemas.Verdict]{
		schemas.VerdictWellSupported: Best, schemas.VerdictMostlySupported: Good,
		schemas.VerdictPartiallySupported: Middling, schemas.VerdictWeaklySupported: Poor,
		schemas.VerdictUnsupported: Worst,
	}
	Severities = Palette[schemas.Severity]{
		schemas.SeverityCritical: Worst, schemas.SeverityMajor: Poor,
		schemas.SeverityModerate: Middling, schemas.SeverityMinor: Neutral, schemas.Queried: Asking,
	}
	Signals = Palette[schemas.SignalFinding]{
		schemas.FindingStated: Good, schemas.FindingRestricted: Middling, schemas.FindingNotApplicable: Neutral,
	}
	Answers = Palette[schemas.CriterionAnswer]{
		schemas.CriterionMet: Best, schemas.CriterionConcern: Poor, schemas.CriterionNotApplicable: Neutral,
	}
	ExternalStatuses = Palette[schemas.ExternalStatus]{
		schemas.ExternalCorroborated: Best, schemas.ExternalPartiallyCorroborated: Middling,
		schemas.ExternalContradicted: Worst,
	}
	Levels = Palette[schemas.Level]{
		schemas.LevelError: Worst, schemas.LevelWarning: Middling, schemas.LevelNote: Neutral,
	}
)

// FallsShort is for a criterion that is not met by what was found on it, such as data on request.
var FallsShort = Unknown.Badge("Falls short")

// OutcomeBadge shows what a check came to. Only a result that was recomputed looks like a pass.
func OutcomeBadge(outcome schemas.CheckOutcome) Badge {
	tones := map[schemas.CheckOutcome]Tone{
		schemas.OutcomeConsistent: Best, schemas.OutcomeSanity: Neutral, schemas.OutcomeQuery: Asking, schemas.OutcomeInconsistent: Worst,
		schemas.OutcomeConcern: Poor,
	}
	return cmp.Or(tones[outcome], Unknown).Badge(wording.Capitalised(outcome.Words()))
}

// ScoreBadge shows a rubric score from 1 to 5, or zero for none.
func ScoreBadge(score schemas.OptionalInt) Badge {
	tones := map[schemas.OptionalInt]Tone{1: Worst, 2: Poor, 3: Middling, 4: Good, 5: Best}
	return Badge{Label: cmp.Or(Optional(score), NotAvailable), Tone: cmp.Or(tones[score], Unknown)}
}

// DirectionBadge shows which way an effect goes.
func DirectionBadge(direction schemas.Direction) Badge {
	return cmp.Or(map[schemas.Direction]Badge{
		schemas.DirectionIncrease: toneUp.Badge("↑ Higher"), schemas.DirectionDecrease: toneDown.Badge("↓ Lower"),
		schemas.DirectionNoEffect: Neutral.Badge("No difference found"), schemas.DirectionMixed: Middling.Badge("↕ Mixed"),
	}[direction], Unknown.Badge("No direction read"))
}

// ConsensusBadge shows how far the papers agree.
func ConsensusBadge(level schemas.Consensus) Badge {
	return cmp.Or(map[schemas.Consensus]Badge{
		schemas.ConsensusStrong: Best.Badge("Strong consensus"), schemas.ConsensusModerate: Good.Badge("Moderate consensus"),
		schemas.ConsensusWeak: Neutral.Badge("Weak consensus"), schemas.ConsensusMixed: Middling.Badge("No consensus"),
	}[level], Unknown.Badge("Too few papers"))
}

// RankBadge is sparing with colour: a low rank is no fault of the paper.
func RankBadge(rank schemas.Rank) Badge {
	return cmp.Or(map[schemas.Rank]Badge{
		schemas.RankReject: Unknown.Badge("Not counted"), schemas.RankA: Good.Badge("Rank A"),
	}[rank], Neutral.Badge("Rank "+string(rank)))
}

// StateBadge shows whether a paper was audited, or why not.
func StateBadge(state schemas.AuditState) Badge {
	return map[schemas.AuditState]Badge{
		schemas.StateAudited:    Best.Badge("Record valid"),
		schemas.StateInvalid:    Unknown.Badge("Record has errors"),
		schemas.StateUnreadable: Unknown.Badge("Could not be read"),
		schemas.StatePending:    Unknown.Badge("Not analysed yet"),
	}[state]
}

// JudgementBadge shows the value that a correction sets. It has no label for a dismissal, a reply or no value.
func JudgementBadge(action schemas.CorrectionAction, value string) Badge {
	switch {
	case value == "":
	case action == schemas.ActionRating:
		return Ratings.Badge(schemas.Rating(value))
	case action == schemas.ActionSeverity:
		return Severities.Badge(schemas.Severity(value))
	case action == schemas.ActionVerdict:
		return Verdicts.Badge(schemas.Verdict(value))
	case action == schemas.ActionScore:
		score, _ := strconv.Atoi(value) // Zero stands for no score.
		return ScoreBadge(schemas.OptionalInt(score))
	}
	return Badge{}
}

// NoticeBadge names a retraction, correction or the like of the paper itself.
func NoticeBadge(notice schemas.Notice) Badge {
	label := wording.Shorten(cmp.Or(Label(notice.Type), "Notice"), SectionLength)
	if notice.Retracts {
		return Worst.Badge(label)
	}
	return Middling.Badge(label)
}

// Grade is a badge with what it means, or why it was given.
type Grade struct {
	Badge   Badge
	Meaning string
}

// Means explains a badge.
func (b Badge) Means(meaning string) Grade { return Grade{b, meaning} }
