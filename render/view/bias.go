package view

import (
	"slices"

	"paperaudit/schemas"
)

// BiasDomain is a source of bias in a trial, and the criterion that answers for it.
type BiasDomain struct {
	Criterion, Name string
}

// BiasDomains are in the order of Cochrane's table.
var BiasDomains = []BiasDomain{
	{"sequence_generation", "Sequence"}, {"allocation_concealment", "Concealment"}, {"blinding", "Blinding"},
	{"missing_outcomes", "Missing outcomes"}, {"selective_reporting", "Selective reporting"},
}

// Risk is the risk of bias in one domain.
type Risk int

// The risks, in the order of a legend.
const (
	LowRisk Risk = iota
	SomeConcerns
	HighRisk
	NoInformation
)

// Light is a risk as a traffic light. The signs are those of robvis.
type Light struct {
	Grade
	Sign string
}

// Lights are by risk.
var Lights = []Light{
	LowRisk:       {Best.Badge("Low").Means("The criterion is met."), "+"},
	SomeConcerns:  {Middling.Badge("Some concerns").Means("An error or a concern stands against it."), "−"},
	HighRisk:      {Worst.Badge("High").Means("A major or critical issue stands against it."), "×"},
	NoInformation: {Unknown.Badge("No information").Means("Nothing was found that settles it. This is neither a pass nor a fault."), "?"},
}

// RisksOf has a risk for each domain. It is nil unless rules held the paper to the checklist for trials.
func RisksOf(record *schemas.Record) (risks []Risk) {
	for _, domain := range BiasDomains {
		criterion := record.Assessment.Criterion(domain.Criterion)
		if criterion == nil || record.Provenance.Analyst.Kind != schemas.AnalystBuiltin {
			return nil
		}
		risks = append(risks, riskOf(criterion, record.Issues))
	}
	return risks
}

func riskOf(criterion *schemas.Criterion, issues []schemas.Issue) Risk {
	isGrave := func(issue schemas.Issue) bool {
		return slices.Contains(criterion.ItemIDs, issue.ID) && (issue.Standing() == schemas.SeverityMajor || issue.Standing() == schemas.SeverityCritical)
	}
	switch {
	case criterion.Answer == schemas.CriterionMet:
		return LowRisk
	case criterion.Answer != schemas.CriterionConcern:
		return NoInformation
	case slices.ContainsFunc(issues, isGrave):
		return HighRisk
	}
	return SomeConcerns
}
