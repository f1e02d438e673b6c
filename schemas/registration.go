package schemas

import (
	"reflect"
	"slices"
)

// RegistryStudy is what is read of a reply of ClinicalTrials.gov's v2 API: registrations/<NCT number>.json. A reply may lack any part.
type RegistryStudy struct {
	Protocol struct {
		Identification struct {
			Number string `json:"nctId"`
			Title  string `json:"briefTitle"`
			// Aliases are the numbers of entries that were merged into this one.
			Aliases []string `json:"nctIdAliases"`
		} `json:"identificationModule"`
		Status struct {
			Submitted string       `json:"studyFirstSubmitDate"`
			Start     RegistryDate `json:"startDateStruct"`
			Updated   RegistryDate `json:"lastUpdatePostDateStruct"`
		} `json:"statusModule"`
		Design struct {
			Enrolment struct {
				Count int    `json:"count"`
				Type  string `json:"type"`
			} `json:"enrollmentInfo"`
			Info struct {
				Allocation string `json:"allocation"`
				Masking    struct {
					Level string `json:"masking"`
				} `json:"maskingInfo"`
			} `json:"designInfo"`
		} `json:"designModule"`
		Arms struct {
			Groups []struct {
				Label         string   `json:"label"`
				Interventions []string `json:"interventionNames"`
			} `json:"armGroups"`
			Interventions []struct {
				Name       string   `json:"name"`
				OtherNames []string `json:"otherNames"`
			} `json:"interventions"`
		} `json:"armsInterventionsModule"`
		Outcomes struct {
			Primary   []RegistryOutcome `json:"primaryOutcomes"`
			Secondary []RegistryOutcome `json:"secondaryOutcomes"`
		} `json:"outcomesModule"`
	} `json:"protocolSection"`
	Derived struct {
		Misc struct {
			// Served is the date of the registry's data when it gave the reply.
			Served string `json:"versionHolder"`
		} `json:"miscInfoModule"`
	} `json:"derivedSection"`
}

// IsEmpty holds for JSON that is not a study.
func (s RegistryStudy) IsEmpty() bool { return reflect.ValueOf(s.Protocol).IsZero() }

// IsOf reports whether the entry may be that of a number, which may have been merged into it.
func (s RegistryStudy) IsOf(number string) bool {
	named := s.Protocol.Identification
	return named.Number == "" || named.Number == number || slices.Contains(named.Aliases, number)
}

// RegistryDate is YYYY-MM-DD or YYYY-MM. Its type is ACTUAL or ESTIMATED, if it has one.
type RegistryDate struct {
	Date string `json:"date"`
	Type string `json:"type"`
}

// RegistryOutcome is a registered outcome. Its measure may be an abbreviation, or a whole objective.
type RegistryOutcome struct {
	Measure     string `json:"measure"`
	Description string `json:"description"`
	TimeFrame   string `json:"timeFrame"`
}

// RegisteredOutcomeCheck is the kind of check that looks for a registered primary outcome.
const RegisteredOutcomeCheck = "registered_outcome"
