package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/schemas"
)

// FoundRetracted is what a source notes of a paper that a ledger claim calls retracted.
const FoundRetracted = "retracted"

var levels = []schemas.SupportLevel{schemas.SupportStrong, schemas.SupportModerate, schemas.SupportWeak, schemas.SupportUnsupported}

// Exceeds reports whether a is a higher level of support than b.
func Exceeds(a, b schemas.SupportLevel) bool {
	return slices.Index(levels, a) < slices.Index(levels, b)
}

// Standing is what one source comes to today.
type Standing struct {
	// Level is the most that the source allows, and Reason says why, as a clause that names the source.
	Level  schemas.SupportLevel
	Reason string
	// ItemID is the id that its claim, issue or check has now, if it has one.
	ItemID string
}

// Allowed returns the highest support that a claim's audited sources allow today, which is that of the
// weakest, with its reason and its index among them. The index is -1 if none holds the claim below strong.
func (a *Audits) Allowed(claim schemas.LedgerClaim) (level schemas.SupportLevel, reason string, source int) {
	level, source = schemas.SupportStrong, -1
	for i, s := range claim.AuditedSources {
		if standing := a.StandingOf(s); Exceeds(level, standing.Level) {
			level, reason, source = standing.Level, standing.Reason, i
		}
	}
	return level, reason, source
}

// StandingOf looks for a source in today's audits.
func (a *Audits) StandingOf(source schemas.AuditedSource) Standing {
	switch source.Kind {
	case schemas.SourceTally:
		return unchanged(source, strconv.Itoa(a.Tallies[source.Tally]), "the count "+source.Tally, schemas.SupportStrong)
	case schemas.SourceGroup:
		return a.groupStanding(source)
	default:
		return a.auditStanding(source)
	}
}

func standing(level schemas.SupportLevel, format string, args ...any) Standing {
	return Standing{Level: level, Reason: fmt.Sprintf(format, args...)}
}

// unchanged allows the level while the audit still finds what the source noted.
func unchanged(source schemas.AuditedSource, now, subject string, level schemas.SupportLevel) Standing {
	if source.Found != "" && source.Found != now {
		return standing(schemas.SupportUnsupported, "%s was %s and is now %s", subject, wording.Spaced(source.Found), wording.Spaced(now))
	}
	return standing(level, "%s is %s", subject, wording.Spaced(now))
}

// What a source can note of a group besides its direction, under the name of a tally.
const (
	GroupVotes  = "votes"
	GroupPooled = "pooled_estimate"
)

// GroupFinding is what a group shows: its votes, its pooled estimate, or else its direction.
func GroupFinding(group *schemas.GeneralEvidence, tally string) string {
	switch pooled := group.PooledEstimate; {
	case tally == GroupVotes:
		return votes(group)
	case tally == GroupPooled && pooled == nil:
		return "absent"
	case tally == GroupPooled:
		return interval(pooled)
	case group.ConsensusLevel == schemas.ConsensusMixed: // Whichever direction leads.
		return string(schemas.DirectionMixed)
	default:
		return string(group.DominantDirection)
	}
}

// votes is compared with what a ledger has stored, so its words must stay as they are when the evidence is reworded.
func votes(group *schemas.GeneralEvidence) string {
	var parts []string
	for _, vote := range []struct {
		direction schemas.Direction
		found     string
	}{
		{schemas.DirectionIncrease, "an increase"}, {schemas.DirectionDecrease, "a decrease"},
		{schemas.DirectionNoEffect, "no difference"}, {schemas.DirectionMixed, "mixed results"},
	} {
		if n := group.StudyDirectionDistribution[vote.direction]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d of %d found %s", n, group.StudyCount, vote.found))
		}
	}
	return cmp.Or(strings.Join(parts, "; "), "No study reports a result")
}

// interval gives all three numbers as many decimals as show two digits of the interval's width.
func interval(p *schemas.PooledEstimate) string {
	const mostDecimals = 6
	decimals := int(min(max(1-math.Floor(math.Log10(math.Abs(p.Upper-p.Lower))), 0), mostDecimals))
	return strings.ReplaceAll(fmt.Sprintf("%.*f (95%% CI %.*f to %.*f)", decimals, p.Estimate, decimals, p.Lower, decimals, p.Upper), "-", "−")
}

func (a *Audits) groupStanding(source schemas.AuditedSource) Standing {
	group, paperIDs := a.Group(source.GroupKey)
	if group == nil || group.Status == schemas.GroupRejected {
		return standing(schemas.SupportUnsupported, "the evidence no longer has the question %s", source.GroupKey)
	}
	for _, id := range paperIDs {
		if paper := a.Paper(id); paper == nil || paper.Retracted() {
			return standing(schemas.SupportUnsupported, "the evidence on %s still counts %s, which is withdrawn or retracted", source.GroupKey, id)
		}
	}
	result := unchanged(source, GroupFinding(group, source.Tally), "the evidence on "+source.GroupKey, schemas.SupportWeak)
	switch {
	case result.Level == schemas.SupportUnsupported:
		return result
	case group.Status == schemas.GroupNeedsReview:
		return standing(schemas.SupportWeak, "the evidence on %s needs review", source.GroupKey)
	case group.ConsensusLevel == schemas.ConsensusStrong:
		result.Level = schemas.SupportStrong
	case group.ConsensusLevel == schemas.ConsensusModerate:
		result.Level = schemas.SupportModerate
	}
	return standing(result.Level, "the consensus on %s is %s", source.GroupKey, group.ConsensusLevel)
}

func (a *Audits) auditStanding(source schemas.AuditedSource) Standing {
	paper := a.Paper(source.PaperID)
	switch {
	case paper == nil:
		return standing(schemas.SupportUnsupported, "the workspace has no paper %s", source.PaperID)
	case source.Found == FoundRetracted && paper.Retracted():
		return standing(schemas.SupportStrong, "%s is retracted", paper.ID)
	case source.Found == FoundRetracted:
		return standing(schemas.SupportUnsupported, "no notice retracts %s", paper.ID)
	case paper.Record == nil:
		return standing(schemas.SupportUnsupported, "%s has no valid audit", paper.ID)
	case source.Target.Kind == schemas.TargetPaper:
		return paper.verdictStanding(source)
	case source.Target.Kind == schemas.TargetScore:
		return standing(schemas.SupportUnsupported, "a claim cannot rest on a score of %s, only on a claim, an issue, a check or the verdict", paper.ID)
	}
	id := pairing.NewFinder(paper.Record).Find(source.Target)
	if id == "" {
		dismissed := &schemas.Record{Issues: paper.Dismissed.Issues, VerificationChecks: paper.Dismissed.Checks}
		if id = pairing.NewFinder(dismissed).Find(source.Target); id != "" {
			return standing(schemas.SupportUnsupported, "%s %s of %s has been dismissed", source.Target.Kind, id, paper.ID)
		}
		return standing(schemas.SupportUnsupported, "the audit of %s no longer has the %s %.60q", paper.ID, source.Target.Kind, source.Target.Text)
	}
	result := paper.itemStanding(source, id)
	if match := paper.Anchors[id].Match; match == schemas.MatchNotFound && Exceeds(result.Level, schemas.SupportWeak) {
		result = standing(schemas.SupportWeak, "the quote of %s %s of %s is not in the paper", source.Target.Kind, id, paper.ID)
	}
	result.ItemID = id
	return result
}

// verdictStanding is that of a claim that repeats the verdict, or else of one that leans on the paper as a whole.
func (p *Paper) verdictStanding(source schemas.AuditedSource) Standing {
	verdict, level := p.Record.Assessment.Verdict, schemas.SupportWeak
	switch {
	case source.Found != "":
		level = schemas.SupportModerate
	case p.Retracted():
		return standing(schemas.SupportUnsupported, "%s is retracted", p.ID)
	case verdict == schemas.VerdictUnsupported:
		level = schemas.SupportUnsupported
	case p.UnderConcern():
		return standing(schemas.SupportWeak, "%s is under an expression of concern", p.ID)
	case verdict == schemas.VerdictWellSupported || verdict == schemas.VerdictMostlySupported:
		level = schemas.SupportModerate
	}
	return unchanged(source, string(verdict), "the verdict on "+p.ID, level)
}

func (p *Paper) itemStanding(source schemas.AuditedSource, id string) Standing {
	subject := fmt.Sprintf("%s %s of %s", source.Target.Kind, id, p.ID)
	switch {
	case source.Target.Kind == schemas.TargetClaim:
		return p.claimStanding(p.Claim(id), schemas.Rating(source.Found), subject)
	case source.Target.Kind == schemas.TargetIssue: // An issue is a judgement, where a check is arithmetic.
		return unchanged(source, string(p.Issue(id).Standing()), "the severity of "+subject, schemas.SupportModerate)
	case slices.Contains(p.OwnCheckIDs, id):
		return unchanged(source, string(p.Check(id).Status), subject, schemas.SupportStrong)
	default:
		return unchanged(source, string(p.Check(id).Status), subject+", which rests on the analyst's word,", schemas.SupportWeak)
	}
}

func levelOf(rating schemas.Rating) schemas.SupportLevel {
	switch rating {
	case schemas.RatingStrong:
		return schemas.SupportStrong
	case schemas.RatingAdequate:
		return schemas.SupportModerate
	case schemas.RatingUnsupported:
		return schemas.SupportUnsupported
	default:
		return schemas.SupportWeak
	}
}

func (p *Paper) claimStanding(claim schemas.Claim, was schemas.Rating, subject string) Standing {
	now := claim.Support.Rating
	level := levelOf(now)
	switch {
	case p.Retracted():
		return standing(schemas.SupportUnsupported, "%s is retracted", p.ID)
	case was != "" && was != now && level == schemas.SupportWeak && levelOf(was) == level && now != schemas.RatingPartial:
		// Several ratings allow weak support, so the level alone would hide a fall among them.
		return standing(schemas.SupportUnsupported, "%s was rated %s and is now rated %s", subject, wording.Spaced(was), wording.Spaced(now))
	case !Exceeds(level, schemas.SupportWeak):
	case p.UnderConcern():
		return standing(schemas.SupportWeak, "%s is under an expression of concern", p.ID)
	case claim.ExternalStatus == schemas.ExternalContradicted:
		return standing(schemas.SupportWeak, "outside sources contradict %s", subject)
	}
	return standing(level, "%s is rated %s", subject, wording.Spaced(now))
}
