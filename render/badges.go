package render

import (
	"cmp"

	"paperaudit/schemas"
)

// tone names a colour of the stylesheet. It always goes with a word or a number.
type tone string

const (
	toneBest     tone = "best"
	toneGood     tone = "good"
	toneMiddling tone = "middling"
	tonePoor     tone = "poor"
	toneWorst    tone = "worst"
	toneNeutral  tone = "neutral"
	// toneUnknown is drawn hollow and dashed, so that what was not judged never looks like a pass.
	toneUnknown tone = "unknown"
	// A direction is neither good nor bad, so it has colours of its own.
	toneUp   tone = "up"
	toneDown tone = "down"
)

type badge struct {
	Label string
	Tone  tone
}

// palette colours the values of one scale. A value that it leaves out is toneUnknown.
type palette[S ~string] map[S]tone

func (p palette[S]) badge(value S) badge {
	return badge{Label: label(value), Tone: cmp.Or(p[value], toneUnknown)}
}

var (
	ratings = palette[schemas.Rating]{
		schemas.RatingStrong: toneBest, schemas.RatingAdequate: toneGood, schemas.RatingPartial: toneMiddling,
		schemas.RatingWeak: tonePoor, schemas.RatingUnsupported: toneWorst, schemas.RatingNotApplicable: toneNeutral,
	}
	verdicts = palette[schemas.Verdict]{
		schemas.VerdictWellSupported: toneBest, schemas.VerdictMostlySupported: toneGood,
		schemas.VerdictPartiallySupported: toneMiddling, schemas.VerdictWeaklySupported: tonePoor,
		schemas.VerdictUnsupported: toneWorst,
	}
	severities = palette[schemas.Severity]{
		schemas.SeverityCritical: toneWorst, schemas.SeverityMajor: tonePoor,
		schemas.SeverityModerate: toneMiddling, schemas.SeverityMinor: toneNeutral,
	}
	checkStatuses = palette[schemas.CheckStatus]{schemas.Consistent: toneBest, schemas.Inconsistent: toneWorst}
	findings      = palette[schemas.SignalFinding]{
		schemas.FindingStated: toneGood, schemas.FindingRestricted: toneMiddling, schemas.FindingNotApplicable: toneNeutral,
	}
	externalStatuses = palette[schemas.ExternalStatus]{
		schemas.ExternalCorroborated: toneBest, schemas.ExternalPartiallyCorroborated: toneMiddling,
		schemas.ExternalContradicted: toneWorst,
	}
	levels = palette[schemas.Level]{
		schemas.LevelError: toneWorst, schemas.LevelWarning: toneMiddling, schemas.LevelNote: toneNeutral,
	}
)

var checkOrder = []schemas.CheckStatus{schemas.Inconsistent, schemas.NotCheckable, schemas.Consistent}

// scoreBadge shows a rubric score from 1 to 5, or zero for none.
func scoreBadge(score schemas.OptionalInt) badge {
	tones := map[schemas.OptionalInt]tone{1: toneWorst, 2: tonePoor, 3: toneMiddling, 4: toneGood, 5: toneBest}
	return badge{Label: cmp.Or(optional(score), notAvailable), Tone: cmp.Or(tones[score], toneUnknown)}
}

func directionBadge(direction schemas.Direction) badge {
	return cmp.Or(map[schemas.Direction]badge{
		schemas.DirectionIncrease: {"↑ Higher", toneUp}, schemas.DirectionDecrease: {"↓ Lower", toneDown},
		schemas.DirectionNoEffect: {"No difference found", toneNeutral}, schemas.DirectionMixed: {"↕ Mixed", toneMiddling},
	}[direction], badge{"No direction read", toneUnknown})
}

func consensusBadge(level schemas.Consensus) badge {
	return cmp.Or(map[schemas.Consensus]badge{
		schemas.ConsensusStrong: {"Strong consensus", toneBest}, schemas.ConsensusModerate: {"Moderate consensus", toneGood},
		schemas.ConsensusWeak: {"Weak consensus", toneNeutral}, schemas.ConsensusMixed: {"No consensus", toneMiddling},
	}[level], badge{"Too few papers", toneUnknown})
}

// rankBadge is sparing with colour: a low rank is no fault of the paper.
func rankBadge(rank schemas.Rank) badge {
	switch rank {
	case schemas.RankReject:
		return badge{"Not counted", toneUnknown}
	case schemas.RankA:
		return badge{"Rank A", toneGood}
	default:
		return badge{"Rank " + string(rank), toneNeutral}
	}
}

func stateBadge(state schemas.AuditState) badge {
	return map[schemas.AuditState]badge{
		schemas.StateAudited:    {"Record valid", toneBest},
		schemas.StateInvalid:    {"Record has errors", toneUnknown},
		schemas.StateUnreadable: {"Could not be read", toneUnknown},
		schemas.StatePending:    {"Not analysed yet", toneUnknown},
	}[state]
}

func analystLabel(kind schemas.AnalystKind, edited bool) string {
	switch {
	case kind != schemas.AnalystBuiltin:
		return label(kind)
	case edited:
		return "Rule-based, edited"
	default:
		return "Rule-based"
	}
}
