package analyst

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/prose"
	"paperaudit/schemas"
)

const (
	maxConclusions = 3
	maxFindings    = 6
	// minOverlap is the share of a claim's words that a sentence must have to count as being about it.
	minOverlap = 0.4
)

var (
	concludes = regexp.MustCompile(`(?i)\b(?:in conclusion|we conclude|in summary|taken together|overall|we (?:argue|propose|show|found)|` +
		`(?:results|findings|data|study|analysis|evidence) (?:\w+ )?(?:suggest|indicate|show|demonstrate|support|reveal|highlight|confirm))`)
	reportsResult = regexp.MustCompile(`(?i)\bp ?[=<>≤]|\bCI\b|\d ?%|\bsignificant|\b(?:higher|lower|increased|decreased|reduced|associated)\b`)
	contentWord   = regexp.MustCompile(`\pL{5,}|\d+\.\d+`)
)

// addArgument finds the thesis, the conclusions and findings under it, and their evidence.
func addArgument(record *schemas.Record, paper *schemas.Paper) {
	abstract := sentencesOf(paper, schemas.SectionAbstract)
	closing := slices.Concat(sentencesOf(paper, schemas.SectionConclusion), matching(sentencesOf(paper, schemas.SectionDiscussion), concludes))
	results := matching(sentencesOf(paper, schemas.SectionResults), reportsResult)

	candidates := slices.Concat(matching(abstract[len(abstract)/2:], concludes), abstract[max(0, len(abstract)-1):], closing,
		matching(sentencesOf(paper, schemas.SectionUnknown), concludes))
	if len(candidates) == 0 {
		return
	}
	thesis := addClaim(record, candidates[0], schemas.RoleThesis, results)
	add := func(sentences []prose.Sentence, role schemas.ClaimRole, limit int) {
		for _, sentence := range sentences {
			if limit > 0 && !slices.ContainsFunc(record.Claims, func(claim schemas.Claim) bool { return claim.Quote == sentence.Text }) {
				id := addClaim(record, sentence, role, results)
				record.Relations = append(record.Relations, schemas.Relation{From: id, To: thesis, Type: schemas.RelationSupports, Strength: schemas.StrengthModerate})
				limit--
			}
		}
	}
	add(candidates[1:], schemas.RoleConclusion, maxConclusions)
	add(slices.Concat(matching(abstract, reportsResult), results), schemas.RoleMain, maxFindings)
}

func addClaim(record *schemas.Record, sentence prose.Sentence, role schemas.ClaimRole, results []prose.Sentence) string {
	claim := schemas.Claim{
		ID: "C" + strconv.Itoa(len(record.Claims)+1), Statement: literal(sentence.Text), Type: schemas.ClaimInterpretive, Role: role,
		Location: sentence.Location(), Quote: sentence.Text, Support: schemas.Support{Rating: schemas.RatingNotAssessed, Rationale: notJudged},
	}
	if role == schemas.RoleMain {
		claim.Type = schemas.ClaimEmpiricalDescriptive
	}
	if len(results) > 0 {
		best := slices.MaxFunc(results, func(a, b prose.Sentence) int {
			return int(1000 * (overlap(sentence.Text, a.Text) - overlap(sentence.Text, b.Text)))
		})
		if overlap(sentence.Text, best.Text) >= minOverlap {
			claim.EvidenceIDs = []string{addEvidence(record, best)}
		}
	}
	record.Claims = append(record.Claims, claim)
	return claim.ID
}

func addEvidence(record *schemas.Record, sentence prose.Sentence) string {
	if known := slices.IndexFunc(record.Evidence, func(e schemas.Evidence) bool { return e.Quote == sentence.Text }); known >= 0 {
		return record.Evidence[known].ID
	}
	id := "E" + strconv.Itoa(len(record.Evidence)+1)
	record.Evidence = append(record.Evidence, schemas.Evidence{
		ID: id, Kind: "excerpt", Description: "A result in “" + literal(sentence.Block.SectionTitle) + "”.", Location: sentence.Location(), Quote: sentence.Text,
	})
	return id
}

func addCheckIssues(record *schemas.Record) {
	for _, check := range record.VerificationChecks {
		if check.Status != schemas.Inconsistent {
			continue
		}
		issue := schemas.Issue{
			ID: "I" + strconv.Itoa(len(record.Issues)+1), Title: "Printed numbers disagree: " + check.Reported, Description: literal(check.Result),
			Severity: schemas.SeverityMinor, Category: "statistical_reporting", Location: check.Location, Quote: check.Quote, CheckIDs: []string{check.ID},
		}
		if check.DecisionError {
			issue.Severity, issue.Impact = schemas.SeverityModerate, "The recomputed result falls on the other side of 0.05."
		}
		record.Issues = append(record.Issues, issue)
	}
}

func sentencesOf(paper *schemas.Paper, section schemas.SectionType) (sentences []prose.Sentence) {
	for i := range paper.Blocks {
		if block := &paper.Blocks[i]; block.SectionType == section && block.ContentKind == schemas.KindParagraph {
			sentences = append(sentences, prose.Sentences(block)...)
		}
	}
	return slices.DeleteFunc(sentences, func(s prose.Sentence) bool { return strings.Count(s.Text, " ") < 6 || !document.EndsSentence(s.Text) })
}

func matching(sentences []prose.Sentence, cue *regexp.Regexp) []prose.Sentence {
	return slices.DeleteFunc(slices.Clone(sentences), func(s prose.Sentence) bool { return !cue.MatchString(s.Text) })
}

// overlap is the share of the claim's longer words that the other sentence has too.
func overlap(claim, other string) float64 {
	words, shared := contentWord.FindAllString(strings.ToLower(claim), -1), 0
	for _, word := range words {
		if strings.Contains(strings.ToLower(other), word) {
			shared++
		}
	}
	return float64(shared) / float64(max(len(words), 1))
}

var markdownEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "<", `\<`, "&", `\&`, "#", `\#`, "~", `\~`)

// literal makes the paper's words safe to put in a Markdown field.
func literal(text string) string { return markdownEscaper.Replace(text) }
