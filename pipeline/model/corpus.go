package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/pipeline/model/ground"
	"paperaudit/pipeline/model/llm"
	"paperaudit/schemas"
)

// Brief is what a synthesis may know, and cite, of one audited paper.
type Brief struct {
	ID, Title string
	Claims    []BriefClaim
}

// BriefClaim is a core claim.
type BriefClaim struct {
	ID, Quote string
	Rating    schemas.Rating
}

// BriefOf takes a record's core claims.
func BriefOf(record *schemas.Record) Brief {
	brief := Brief{ID: record.ID, Title: record.Bibliographic.Title}
	for _, claim := range record.Claims {
		if claim.Role.IsCore() {
			brief.Claims = append(brief.Claims, BriefClaim{claim.ID, claim.Quote, claim.Support.Rating})
		}
	}
	return brief
}

const synthesiseTask = "You write a synthesis of audited research papers, from their main claims and each claim's rating. Say where papers agree, and check them against " +
	"each other: where two report the same thing differently, that is a disagreement. Each finding cites two or more papers, and their claims by id. " +
	"State only numbers that a quoted claim holds, use no causal wording that the claims do not, and blame no one."

type synthesis struct {
	Findings []struct {
		Papers []struct {
			PaperID  string   `json:"paper_id"`
			ClaimIDs []string `json:"claim_ids"`
		} `json:"papers"`
		Kind        schemas.CorpusFindingKind `json:"kind" enum:"corpus.schema.json#/properties/findings/items/properties/kind"`
		Title       string                    `json:"title"`
		Description string                    `json:"description"`
	} `json:"findings"`
	OpenQuestions []string `json:"open_questions"`
	Summary       string   `json:"summary"`
}

// Synthesise writes the corpus synthesis. A finding that cites what does not exist, or gives a number or a quotation that no claim holds, is dropped.
func Synthesise(ctx context.Context, client *llm.Client, briefs []Brief) (corpus *schemas.Corpus, dropped int, err error) {
	var text strings.Builder
	exists, quotes := map[string]bool{}, &schemas.Paper{}
	for _, brief := range briefs {
		fmt.Fprintf(&text, "Paper %s: %q\n", brief.ID, brief.Title)
		quotes.Blocks = append(quotes.Blocks, schemas.Block{Text: brief.Title})
		for _, claim := range brief.Claims {
			exists[claim.ID] = true // Prose names a claim without its paper.
			fmt.Fprintf(&text, "- %s (%s): %q\n", claim.ID, claim.Rating, claim.Quote)
			exists[brief.ID+" "+claim.ID], quotes.Blocks = true, append(quotes.Blocks, schemas.Block{Text: claim.Quote})
		}
		text.WriteString("\n")
	}
	given := ground.NewPaper(quotes, nil)
	corpus = &schemas.Corpus{Analyst: client.Analyst()}
	parts := split(text.String(), client.Room(synthesiseTask))
	var summaries []string
	if len(parts) > 1 {
		summaries = append(summaries, fmt.Sprintf("The papers were read in %d batches, and compared only within each.", len(parts)))
	}
	for _, part := range parts {
		answer, err := llm.Ask(ctx, client, llm.Question[synthesis]{
			Step: "synthesise", Instructions: synthesiseTask, Material: asData(part),
			Check: func(s *synthesis) []string {
				_, problems := s.sound(exists, given)
				return problems
			},
		})
		if err != nil {
			return nil, 0, err
		}
		findings, _ := answer.sound(exists, given)
		corpus.Findings, dropped = append(corpus.Findings, findings...), dropped+len(answer.Findings)-len(findings)
		summaries = append(summaries, given.Without(answer.Summary, exists))
		for _, question := range answer.OpenQuestions {
			if len(given.Inventions(question, exists)) == 0 {
				corpus.OpenQuestions = append(corpus.OpenQuestions, question)
			}
		}
	}
	for i := range corpus.Findings {
		corpus.Findings[i].ID = "F" + strconv.Itoa(i+1)
	}
	corpus.Summary = cmp.Or(strings.TrimSpace(strings.Join(summaries, "\n\n")), "The model gave no summary that could be kept.")
	return corpus, dropped, nil
}

// sound returns the findings that hold, and what is wrong with the rest.
func (s *synthesis) sound(exists map[string]bool, claims *ground.Paper) (findings []schemas.CorpusFinding, problems []string) {
	for i, given := range s.Findings {
		finding, before := schemas.CorpusFinding{Kind: given.Kind, Title: given.Title, Description: given.Description}, len(problems)
		if given.Kind == "" || given.Title == "" || given.Description == "" || len(given.Papers) == 0 {
			problems = append(problems, fmt.Sprintf("/findings/%d: give a kind, a title, a description and papers", i))
		}
		for _, cited := range given.Papers {
			if len(cited.ClaimIDs) == 0 || slices.ContainsFunc(cited.ClaimIDs, func(id string) bool { return !exists[cited.PaperID+" "+id] }) {
				problems = append(problems, fmt.Sprintf("/findings/%d: cite %.80q by claims that are listed for it", i, cited.PaperID))
			}
			finding.Papers = append(finding.Papers, schemas.CorpusCitation(cited))
		}
		for _, made := range claims.Inventions(given.Title+" . "+given.Description, exists) {
			problems = append(problems, fmt.Sprintf("/findings/%d: %s", i, made.Fault))
		}
		if len(problems) == before {
			findings = append(findings, finding)
		}
	}
	return findings, problems
}

const concludeTask = "You word the conclusion of a group of research findings, for a reader who is no specialist. Say no more than the facts below, and give no statistics. " +
	"Use causal verbs only if causal wording is allowed. Call conflicting findings conflicting, and preclinical ones preclinical."

type conclusion struct {
	Claim string `json:"claim" about:"One sentence."`
	Plain string `json:"plain_language" about:"Two or three sentences."`
}

// Conclude words a group's conclusion. The caller holds it to the same check again, since it may still fail.
func Conclude(ctx context.Context, client *llm.Client, g schemas.GeneralEvidence, check func(text string) []string) (schemas.Conclusion, error) {
	facts := fmt.Sprintf("Question: %q\nFinding: %q\nVotes: %q\nConsensus: %s\nCausal wording allowed: %t\nCaveats: %q",
		g.QuestionText, g.ConclusionClaim, g.EvidenceBalanceSummary, g.ConsensusLevel, g.CausalLanguageAllowed, g.Caveats)
	// The question lets a conclusion name vitamin K2.
	given := ground.NewPaper(&schemas.Paper{Blocks: []schemas.Block{{Text: g.QuestionText}}}, nil)
	answer, err := llm.Ask(ctx, client, llm.Question[conclusion]{
		Step: "conclude", Instructions: concludeTask, Material: facts,
		Check: func(c *conclusion) []string {
			return slices.Concat(check(c.Claim), check(c.Plain))
		},
	})
	if err != nil {
		return schemas.Conclusion{}, err
	}
	return schemas.Conclusion{Model: client.Analyst().Name, Claim: given.Without(answer.Claim, nil), PlainLanguage: given.Without(answer.Plain, nil)}, nil
}
