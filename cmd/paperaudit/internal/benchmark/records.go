package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"paperaudit/schemas"
)

// vocabularySize and the Zipf law give the search index about as many different words as real papers would.
const vocabularySize = 200_000

// author makes up one record, of about 56 KB. No two have the same words or the same argument map.
type author struct {
	*rand.Rand
	words *rand.Zipf
}

func writeRecord(dir string, number, edition int) error {
	random := rand.New(rand.NewPCG(uint64(number), uint64(edition)))
	record := author{random, rand.NewZipf(random, 1.2, 2, vocabularySize)}.record(fmt.Sprintf("paper-%05d", number))
	data, err := schemas.Encode(record)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "json", record.ID+".json"), data, 0o666)
}

func (a author) word() string { return wordOfRank(a.words.Uint64()) }

func wordOfRank(rank uint64) string {
	const consonants, vowels = "tnsrldmcpfgbvk", "eaiou"
	var word strings.Builder
	for n := rank + 20; n > 0; n /= 14 * 5 {
		word.WriteString(string([]byte{consonants[n%14], vowels[n/14%5]}))
	}
	return word.String() + []string{"", "ng", "tion"}[word.Len()/2%3]
}

func (a author) sentence(words int) string {
	list := many(words/2+a.IntN(words), func(int) string { return a.word() })
	return strings.ToUpper(list[0][:1]) + strings.Join(list, " ")[1:] + "."
}

func (a author) prose() string { return a.sentence(22) + " *" + a.word() + "* " + a.sentence(18) }

func (a author) list() []string { return many(3, func(int) string { return a.sentence(20) }) }

func (a author) location() schemas.Location {
	return schemas.Location{Page: schemas.OptionalInt(1 + a.IntN(12)), Section: "Results"}
}

func many[T any](n int, one func(number int) T) (list []T) {
	for i := range n {
		list = append(list, one(i+1))
	}
	return list
}

func pick[T any](a author, choices ...T) T { return choices[a.IntN(len(choices))] }

func (a author) record(id string) *schemas.Record {
	const evidence = 12
	claims := 14 + a.IntN(9)
	record := &schemas.Record{
		ID:         id,
		Provenance: schemas.Provenance{Analyst: schemas.Analyst{Kind: schemas.AnalystModel, Name: "benchmark"}, AccessMode: schemas.DocumentOnly},
		Bibliographic: schemas.Bibliographic{
			Title: "Fiction: " + a.sentence(12), Authors: many(4, func(int) string { return a.word() + " " + a.word() }),
			Year: schemas.OptionalInt(1990 + a.IntN(35)), Venue: "Made-up Records", DOI: "10.5555/" + id, Pages: 12,
		},
		Summary:     schemas.Summary{Abstract: a.prose() + " " + a.prose(), ResearchQuestions: a.list(), Contribution: a.prose(), ArgumentOutline: a.list()},
		Methodology: schemas.Methodology{Approach: a.prose(), Design: a.sentence(10), Methods: a.list(), Scope: a.prose(), AcknowledgedLimitations: a.list()},
		Concepts: many(4, func(n int) schemas.Concept {
			return schemas.Concept{ID: fmt.Sprint("K", n), Term: a.word(), Definition: a.prose(), Origin: "borrowed", Location: a.location(), Quote: a.sentence(24)}
		}),
		Evidence: many(evidence, func(n int) schemas.Evidence {
			return schemas.Evidence{
				ID: fmt.Sprint("E", n), Kind: "statistic", Description: a.prose(), Location: a.location(), Quote: a.sentence(28),
				KeyValues: []schemas.KeyValue{{Label: "n", Value: fmt.Sprint(a.IntN(900))}, {Label: "p", Value: ".03"}},
			}
		}),
		Claims:             many(claims, func(n int) schemas.Claim { return a.claim(n, evidence) }),
		VerificationChecks: many(10+a.IntN(20), a.check),
		Relations: many(claims-1, func(n int) schemas.Relation {
			return schemas.Relation{
				From: fmt.Sprint("C", n+1), To: fmt.Sprint("C", 1+a.IntN(n)), Type: schemas.RelationSupports,
				Strength: pick[schemas.Strength](a, "strong", "moderate", "weak"),
			}
		}),
		Assessment: schemas.Assessment{
			EvaluationFrame: a.prose(), Verdict: schemas.VerdictMostlySupported, VerdictRationale: a.prose(), Strengths: a.list(),
			Weaknesses: a.list(), WouldStrengthen: a.list(),
		},
	}
	record.Issues = many(2+a.IntN(5), func(n int) schemas.Issue {
		claim := &record.Claims[a.IntN(claims)]
		claim.IssueIDs = append(claim.IssueIDs, fmt.Sprint("I", n))
		return schemas.Issue{
			ID: fmt.Sprint("I", n), Title: a.sentence(9), Description: a.prose(), Severity: pick(a, schemas.Severities()[1:]...),
			Category: pick(a, "overreach", "statistical_reporting", "design"), Location: a.location(), Quote: a.sentence(24),
			ClaimIDs: []string{claim.ID}, Impact: a.prose(),
		}
	})
	for _, score := range record.Assessment.Scores.All() {
		*score = schemas.Score{Score: schemas.OptionalInt(2 + a.IntN(4)), Rationale: a.prose()}
	}
	return record
}

func (a author) claim(n, evidence int) schemas.Claim {
	claim := schemas.Claim{
		ID: fmt.Sprint("C", n), Statement: a.sentence(24), Type: "empirical_causal", Role: pick[schemas.ClaimRole](a, "main", "supporting", "supporting"),
		Location: a.location(), Quote: a.sentence(28), EvidenceIDs: []string{fmt.Sprint("E", 1+a.IntN(evidence))},
		Support: schemas.Support{Rating: pick(a, schemas.RatingStrong, schemas.RatingAdequate, schemas.RatingPartial), Rationale: a.prose()},
	}
	if n == 1 {
		claim.Role = schemas.RoleThesis
	}
	return claim
}

func (a author) check(n int) schemas.Check {
	part, whole := 1+a.IntN(90), 100+a.IntN(400)
	share := 100 * float64(part) / float64(whole)
	return schemas.Check{
		ID: fmt.Sprint("V", n), Check: "percentage", Scope: schemas.ScopeInternal, Reported: fmt.Sprintf("%d of %d (%.1f%%)", part, whole, share),
		Inputs: []schemas.KeyValue{{Label: "count", Value: fmt.Sprint(part)}, {Label: "total", Value: fmt.Sprint(whole)}},
		Result: fmt.Sprintf("%d of %d is %.2f%%.", part, whole, share), Recomputed: &share, Status: schemas.Consistent, Location: a.location(), Quote: a.sentence(16),
	}
}
